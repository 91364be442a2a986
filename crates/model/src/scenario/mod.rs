//! A scenario: one calculator's values, with their ranges and sources. Every value in one is within
//! its limits.

pub mod carry;
mod choices;
pub mod decimal;
mod entry;
mod one_fleet;
mod picks;
mod proposal;
mod rows;
pub mod typed;

use std::ops::Index;

pub use entry::{Citation, Currency, Entry, Measurement, Moves, Range, RangeFault, Source};
use formula::{Evaluation, Fault, Follows, Input, InputRef, Role};
pub use one_fleet::Taking;
pub use picks::{EXCHANGE_RATE, Picks};
pub use proposal::{Proposal, Proposed};

use crate::measured_months::MeasuredMonths;
use crate::{Calculator, Preset};

#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub calculator: &'static Calculator,
    pub currency: Currency,
    /// The user's own words. They go into files, the memo and the workbook, and never into a link.
    pub name: String,
    pub notes: String,
    /// From the import that was last applied to it.
    pub months: Option<MeasuredMonths>,
    pub picks: Picks,
    entries: Vec<Entry>,
    /// By row: what the user calls it, or nothing.
    row_names: Vec<String>,
}

impl Index<InputRef> for Scenario {
    type Output = Entry;

    fn index(&self, input: InputRef) -> &Entry {
        &self.entries[input.index()]
    }
}

impl Scenario {
    /// The calculator's worked example.
    pub fn new(calculator: &'static Calculator) -> Self {
        let example = |input: &Input| Entry {
            value: input.default,
            source: Source::Example,
            range: input.range.map(|(low, high)| Range {
                low,
                high,
                moves: Moves::Alone,
            }),
            carried_from: None,
        };
        Self {
            calculator,
            currency: Currency::default(),
            name: String::new(),
            notes: String::new(),
            months: None,
            picks: Picks::default(),
            entries: calculator.model.inputs.iter().map(example).collect(),
            row_names: vec![String::new(); calculator.model.rows.len()],
        }
    }

    /// Itself with a preset's values laid over it.
    pub fn with_preset(self, preset: &Preset) -> Self {
        self.with_examples(preset.values.iter().copied())
    }

    /// Itself with other examples, which are within their limits.
    pub fn with_examples(mut self, values: impl Iterator<Item = (InputRef, f64)>) -> Self {
        for (input, value) in values {
            let entry = &mut self.entries[input.index()];
            (entry.value, entry.source) = (value, Source::Example);
        }
        self
    }

    pub fn input(&self, input: InputRef) -> &'static Input {
        &self.calculator.model[input]
    }

    /// The option that was picked, or else the default.
    pub fn choice(&self, id: &str) -> Option<&str> {
        let default = || self.calculator.find_choice(id)?.default;
        self.picks.get(id).or_else(default)
    }

    /// Each input with its entry, in the order of their declaration.
    pub fn entries(&self) -> impl Iterator<Item = (&'static Input, &Entry)> {
        self.calculator.model.inputs.iter().zip(&self.entries)
    }

    pub fn values(&self) -> Vec<f64> {
        self.entries.iter().map(|entry| entry.value).collect()
    }

    pub fn evaluate(&self) -> Evaluation<'static> {
        let mut now = self.calculator.model.evaluate(&self.values());
        now.row_names = self.row_names.clone();
        now
    }

    /// Whether the two have the same choices, values, ranges, sources and names of rows.
    pub fn has_entries_of(&self, other: &Self) -> bool {
        self.calculator == other.calculator
            && self.picks == other.picks
            && self.entries == other.entries
            && self.row_names == other.row_names
    }

    /// Takes one value as written. Nothing else changes.
    pub fn set(&mut self, input: InputRef, value: f64, source: Source) -> Result<(), Fault> {
        let value = self.input(input).check(value)?;
        let entry = &mut self.entries[input.index()];
        (entry.value, entry.source, entry.carried_from) = (value, source, None);
        Ok(())
    }

    pub fn mark_carried(&mut self, input: InputRef, from: &'static str) {
        self.entries[input.index()].carried_from = Some(from);
    }

    /// Takes one value as a control does. Examples that follow it are scaled, unless they are
    /// `locked` or would leave their limits. What a person typed or measured never moves.
    pub fn edit(
        &mut self,
        input: InputRef,
        value: f64,
        source: Source,
        locked: &[InputRef],
    ) -> Result<(), Fault> {
        let Entry {
            value: before,
            source: replaced,
            ..
        } = self[input].clone();
        self.set(input, value, source)?;
        if matches!(replaced, Source::Catalogue(citation) if citation.has_spread) {
            self.entries[input.index()].range = None;
        }
        for follower in self.followers(input) {
            let is_free = self[follower.handle].source == Source::Example
                && !locked.contains(&follower.handle);
            if let Some(scaled) = self.scaled(follower.handle, before).filter(|_| is_free) {
                self.entries[follower.handle.index()].value = scaled;
            }
        }
        Ok(())
    }

    /// What a follower would be if it had kept pace since its leader was `size`, if it can be that.
    pub fn scaled(&self, follower: InputRef, size: f64) -> Option<f64> {
        let declared = self.input(follower);
        let follows = self.follows(follower)?;
        let scaled = follows.scale(self[follower].value, size, self[follows.leader()].value);
        declared.check(scaled).ok()
    }

    /// How an input's example moves with a size. Once a GPU is chosen that goes for the staff and
    /// the other costs too, so that two GPUs do not bear the staff of a hundred.
    pub fn follows(&self, input: InputRef) -> Option<Follows> {
        let cost = self
            .calculator
            .cost
            .filter(|cost| cost.totals().contains(&input));
        match cost.filter(|_| !self.picks.chosen().is_empty()) {
            Some(cost) => Some(Follows::InProportion(cost.gpus)),
            None => self.input(input).follows,
        }
    }

    /// The inputs whose examples move with `leader`.
    pub fn followers(&self, leader: InputRef) -> Vec<&'static Input> {
        let inputs = self.calculator.model.inputs.iter();
        inputs
            .filter(|input| self.follows(input.handle).map(Follows::leader) == Some(leader))
            .collect()
    }

    /// For values that a host chose: the visitor has typed none of them.
    pub fn call_typed_values_examples(&mut self) {
        for entry in &mut self.entries {
            if entry.source == Source::Typed {
                entry.source = Source::Example;
            }
        }
    }

    pub fn set_range(&mut self, input: InputRef, range: Option<Range>) -> Result<(), RangeFault> {
        if let Some(Range { low, high, .. }) = range {
            let declared = self.input(input);
            if declared.role == Role::Size {
                return Err(RangeFault::NotAllowed);
            }
            declared
                .check(low)
                .and(declared.check(high))
                .map_err(RangeFault::End)?;
            if low > high {
                return Err(RangeFault::Backwards);
            }
        }
        let entry = &mut self.entries[input.index()];
        entry.range = range;
        if let Source::Catalogue(citation) = &mut entry.source {
            citation.has_spread = false;
        }
        Ok(())
    }

    /// The ranges that count: those of levers, with the switches as they are set.
    pub fn ranges(&self) -> Vec<(InputRef, Range)> {
        let now = self.evaluate();
        let ranged = self
            .entries()
            .filter_map(|(input, entry)| Some((input.handle, entry.range?)));
        ranged.filter(|&(input, _)| now.is_lever(input)).collect()
    }

    /// The levers that the decision, or a risk, is computed from.
    pub fn levers_of_its_chances(&self) -> Vec<InputRef> {
        let now = self.evaluate();
        let mut levers = now.levers_of(self.calculator.decision.node());
        if let Some(risk) = self.calculator.story.risk() {
            let mut more = now.levers_of(risk.shortfall.node());
            more.retain(|input| !levers.contains(input));
            levers.extend(more);
        }
        levers
    }

    /// The inputs that the chances rest on whose value lies outside their range.
    pub fn outside_their_ranges(&self) -> Vec<InputRef> {
        let levers = self.levers_of_its_chances();
        let is_outside = |entry: &Entry| entry.range.is_some_and(|range| !range.holds(entry.value));
        levers
            .into_iter()
            .filter(|&input| is_outside(&self[input]))
            .collect()
    }

    /// Whether an input stands for something that the user does not have, such as a discount of 0.
    pub fn is_left_at_zero(&self, input: InputRef) -> bool {
        let entry = &self[input];
        entry.value == 0.0 && entry.range.is_none() && !self.input(input).zero_counts
    }

    /// Its months, while any input still comes from an import.
    pub fn months_in_use(&self) -> Option<&MeasuredMonths> {
        let is_measured = self
            .entries
            .iter()
            .any(|entry| entry.source.measurement().is_some());
        self.months.as_ref().filter(|_| is_measured)
    }
}
