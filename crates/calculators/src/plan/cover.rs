//! Debt cover, as the verdict and the charts give it.

use formula::{Evaluation, Style, Text, Unit, figure, text};

use super::Plan;

impl Plan {
    /// A cover, with the digits that tell it from the covenant.
    pub(super) fn times(&self, now: &Evaluation, cover: f64) -> Text {
        text!(
            "{}×",
            figure(cover, Unit::Number).styled(self.style_of(now, cover))
        )
    }

    pub(super) fn style_of(&self, now: &Evaluation, cover: f64) -> Style {
        match (cover - now.value(self.terms.covenant)).abs() < 0.01 {
            true => Style::Exact,
            false => Style::Rounded,
        }
    }

    pub(super) fn covenant_in_words(&self, now: &Evaluation) -> Text {
        self.times(now, now.value(self.terms.covenant))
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
