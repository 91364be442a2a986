//! The fleet follows its user from one calculator to the next, into each input that they have not
//! set there.

use super::carry::carry;
use super::{Entry, Scenario, Source};
use crate::parts::Cost;

/// How much a scenario takes from another.
#[derive(Clone, Copy, PartialEq)]
pub enum Taking {
    /// What an hour costs, at the size that it has.
    Cost,
    SizeAndCost,
    /// The two ask the same question.
    EveryInput,
}

fn is_listed(entry: &Entry) -> bool {
    matches!(entry.source, Source::Catalogue(_))
}

impl Scenario {
    /// One server's cost has no hours, and is no fleet's.
    pub fn fleet_cost(&self) -> Option<Cost> {
        self.calculator.cost.filter(|cost| cost.hours.is_some())
    }

    /// Whether it says anything of its fleet that is no example, and that `to` did not tell it.
    pub fn has_a_fleet_for(&self, to: &Scenario) -> bool {
        let (Some(cost), Some(_)) = (self.fleet_cost(), to.fleet_cost()) else {
            return false;
        };
        let of_the_fleet = self.of_the_fleet(cost);
        self.entries().any(|(input, entry)| {
            of_the_fleet[input.handle.node()]
                && entry.source != Source::Example
                && entry.carried_from != Some(to.calculator.id)
        })
    }

    pub fn has_its_own_amounts(&self) -> bool {
        self.entries()
            .any(|(input, entry)| input.unit.is_money() && entry.is_own())
    }

    /// By node: the fleet's size, its hours, and its cost in either form.
    fn of_the_fleet(&self, cost: Cost) -> Vec<bool> {
        let mut marked = self.calculator.model.may_feed(cost.annual.node());
        for size in [Some(cost.gpus), cost.hours].into_iter().flatten() {
            marked[size.node()] = true;
        }
        marked
    }

    /// Takes `from`'s GPU, unless one was picked here. `refill` gives it its figures.
    pub fn take_the_gpu(&mut self, from: &Scenario, refill: &dyn Fn(&mut Scenario)) {
        if self.entries.iter().any(|it| is_listed(it) && it.is_own()) {
            return;
        }
        let before = self.picks.clone();
        self.take_the_picks(from);
        if self.picks != before {
            refill(self);
            for entry in self.entries.iter_mut().filter(|entry| is_listed(entry)) {
                entry.carried_from = Some(from.calculator.id);
            }
        }
    }

    pub fn take_the_fleet(&mut self, from: &Scenario, taking: Taking) {
        let is_the_same_question = taking == Taking::EveryInput;
        let (Some(source), Some(cost)) = (from.calculator.cost, self.calculator.cost) else {
            return;
        };
        // A fleet of another size here still costs the same an hour.
        let mut resized = from.clone();
        let size_came_from_here = from[source.gpus].carried_from == Some(self.calculator.id);
        if self[cost.gpus].is_own() || size_came_from_here || taking == Taking::Cost {
            resized.entries[source.gpus.index()].value = self[cost.gpus].value;
            for follower in from.followers(source.gpus) {
                if let Some(scaled) = resized.scaled(follower.handle, from[source.gpus].value) {
                    resized.entries[follower.handle.index()].value = scaled;
                }
            }
        }
        let Ok(mut carried) = carry(&resized, self) else {
            return;
        };
        if is_the_same_question {
            carried.entries = resized.entries;
        }
        // Switching would set aside the cost that was typed here.
        let own_form = match self[cost.itemised].value {
            0.0 => cost.one_figure,
            _ => cost.price_per_gpu,
        };
        let keeps_its_form = self[own_form].is_own();
        let of_the_fleet = self.of_the_fleet(cost);
        for (input, mut entry) in self.calculator.model.inputs.iter().zip(carried.entries) {
            let own = &self[input.handle];
            let is_wanted = (is_the_same_question || of_the_fleet[input.handle.node()])
                && (from.currency == self.currency || !input.unit.is_money())
                && !(keeps_its_form && input.handle == cost.itemised);
            let is_as_it_is = (entry.value - own.value).abs() <= 1e-12 * own.value.abs()
                && entry.source == own.source;
            let came_from_here = entry.carried_from == Some(self.calculator.id);
            if is_wanted && !own.is_own() && !is_as_it_is && !came_from_here {
                entry.carried_from = entry.carried_from.or(Some(from.calculator.id));
                self.entries[input.handle.index()] = entry;
            }
        }
    }
}
