//! Debt cover, as the verdict and the charts give it.

use formula::{Evaluation, Figure, Style, Text, Unit, figure, text};
use model::report::digits::digits;

use super::Plan;

impl Plan {
    /// "1.07×".
    pub(super) fn times(&self, now: &Evaluation, cover: f64) -> Text {
        text!(
            "{}×",
            figure(cover, Unit::Number).styled(self.style_of(now, cover))
        )
    }

    /// Two decimals, on the side of the covenant that the cover is on.
    pub(super) fn style_of(&self, now: &Evaluation, cover: f64) -> Style {
        let covenant = now.value(self.terms.covenant);
        let nearest = (cover * 100.0).round() / 100.0;
        match (cover < covenant, nearest < covenant) {
            (true, false) => Style::HundredthsDown,
            // Only a covenant of more decimals does this.
            (false, true) => Style::Exact,
            _ => Style::Hundredths,
        }
    }

    /// The number that [`Plan::times`] shows.
    pub(super) fn rounded(&self, now: &Evaluation, cover: f64) -> f64 {
        let figure = Figure {
            style: self.style_of(now, cover),
            ..Figure::new(Some(cover), Unit::Number)
        };
        digits(&figure).map_or(cover, |shown| {
            let scale = 10f64.powf(shown.most_decimals.into());
            (shown.value * scale).round() / scale
        })
    }

    pub(super) fn covenant_in_words(&self, now: &Evaluation) -> Text {
        let covenant = now.value(self.terms.covenant);
        let style = match (covenant * 100.0).round() / 100.0 == covenant {
            true => Style::Hundredths,
            false => Style::Exact,
        };
        text!("{}×", figure(covenant, Unit::Number).styled(style))
    }

    /// The month in which the first quarter that is tested ends, if an earlier one goes untested.
    pub(super) fn late_first_test(&self, now: &Evaluation) -> Option<f64> {
        let covers = now.months(self.covenant.cover);
        let first = covers.iter().position(|cover| !cover.is_nan())?;
        (now.value(self.terms.covenant_from) > 3.0).then_some(first as f64)
    }

    /// A quarter that goes untested may be lower still.
    pub(super) fn lowest_of(&self, now: &Evaluation) -> &'static str {
        match self.late_first_test(now) {
            Some(_) => "Lowest tested",
            None => "Lowest",
        }
    }

    /// The month in which the first quarter with the lowest cover ends, and that cover.
    pub(super) fn lowest_cover(&self, now: &Evaluation) -> Option<(f64, f64)> {
        let lowest = now.get(self.covenant.min_cover)?;
        let month = now
            .months(self.covenant.cover)
            .iter()
            .position(|cover| *cover == lowest)?;
        Some((month as f64, lowest))
    }
}
