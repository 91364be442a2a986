//! How the cheapest way changes with the volume, where the owned fleet is sized anew for each.

use formula::Unit::Number;
use formula::{Evaluation, Text, figure, text};

use super::Serving;
use super::ways::{Way, by_cost};

/// Whole copies make the costs saw-toothed, so the search creeps at first, and strides once far off.
const FIRST_STRIDE: f64 = 0.04;
const STRIDE_GROWTH: f64 = 1.2;
/// Enough strides to reach a factor of a million.
const STRIDES: i32 = 27;
const HALVINGS: u32 = 12;

/// A volume at which another way becomes the cheapest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossing {
    pub volume: f64,
    pub to: Way,
}

impl Serving {
    /// The same scenario with so many million tokens a month.
    pub fn at_volume<'m>(&self, now: &Evaluation<'m>, volume: f64) -> Evaluation<'m> {
        let demand = self.demand;
        now.with(&[
            (demand.by_bill, 0.0),
            (demand.by_requests, 0.0),
            (demand.monthly_mtok, volume),
        ])
    }

    pub fn cheapest_at_best(&self, now: &Evaluation) -> Way {
        by_cost(self.costs_at_best(now))[0].0
    }

    /// The nearest crossing above the present volume, or below it.
    pub fn crossing(&self, now: &Evaluation, is_above: bool) -> Option<Crossing> {
        let here = self.cheapest_at_best(now);
        let mut near = now.value(self.demand.volume);
        for stride in 0..STRIDES {
            let factor = 1.0 + FIRST_STRIDE * STRIDE_GROWTH.powi(stride);
            let far = if is_above {
                near * factor
            } else {
                near / factor
            };
            if self.cheapest_at_best(&self.at_volume(now, far)) != here {
                return Some(self.crossing_between(now, here, near, far));
            }
            near = far;
        }
        None
    }

    /// `from` is the cheapest way at `near`, and is not at `far`.
    pub(super) fn crossing_between(
        &self,
        now: &Evaluation,
        from: Way,
        mut near: f64,
        mut far: f64,
    ) -> Crossing {
        let cheapest = |volume| self.cheapest_at_best(&self.at_volume(now, volume));
        for _ in 0..HALVINGS {
            let middle = near.midpoint(far);
            if cheapest(middle) == from {
                near = middle
            } else {
                far = middle
            }
        }
        Crossing {
            volume: far,
            to: cheapest(far),
        }
    }

    pub(super) fn on_the_volume(&self, now: &Evaluation) -> Text {
        let change = |side: &str, Crossing { volume, to }: Crossing| {
            let bill = self
                .at_volume(now, volume)
                .figure(self.demand.api_bill)
                .detached();
            let volume = figure(volume, Number);
            text!(
                "to {} {side} *{volume} million* tokens a month (an API bill of {bill})",
                to.name()
            )
        };
        let below = self
            .crossing(now, false)
            .map(|crossing| change("below", crossing));
        let above = self
            .crossing(now, true)
            .map(|crossing| change("above", crossing));
        let here = self.cheapest_at_best(now).name();
        match Vec::from_iter(below.into_iter().chain(above)) {
            changes if changes.is_empty() => {
                text!(
                    "With the fleet sized to the demand, {here} stays cheapest as the volume changes."
                )
            }
            changes => text!(
                "With the fleet sized to the demand, the cheapest way changes {}.",
                Text::list(changes)
            ),
        }
    }
}
