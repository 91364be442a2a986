//! Changes to a calculator's scenario, other than by typing.

use calculators::listing::START;
use formula::{InputRef, text};
use model::choice::Choice;
use model::report::messages;
use model::scenario::carry::carry;
use model::scenario::{Currency, Proposal, Range, Scenario, Source};
use model::{Calculator, Preset};

use super::under_way::Run;
use super::{Page, State};
use crate::Control;
use crate::document::WORK;
use crate::link::Pairs;

impl State {
    /// What a value would be, had it kept pace with its size. Nothing, if that has not changed.
    pub fn rescaled(&self, follower: InputRef) -> Option<f64> {
        let key = self.key_of(self.calculator);
        let left = self
            .left_behind
            .iter()
            .find(|left| left.work == key && left.follower == follower)?;
        let scenario = self.scenario();
        let scaled = scenario.scaled(follower, left.size)?;
        (scaled != scenario[follower].value && !self.locked().contains(&follower)).then_some(scaled)
    }

    /// Whether turning a switch over would take an input that the host has locked out of use.
    pub fn would_set_a_lock_aside(&self, switch: InputRef) -> bool {
        self.locked().into_iter().any(|locked| {
            let now = self.scenario().evaluate();
            let switched = now.with(&[(switch, 1.0 - now.value(switch))]);
            now.in_use()[locked.node()] && !switched.in_use()[locked.node()]
        })
    }

    /// Replaces all that the fields show. If that overwrites a value of the user's, what was there
    /// becomes earlier work, which outlasts the tab as Undo does not.
    fn replace(&mut self, scenario: Scenario, status: &'static str) {
        self.stop_typing(|_| true);
        let before = self.scenario();
        let overwrites = before
            .entries()
            .any(|(input, entry)| entry.is_own() && entry.value != scenario[input.handle].value);
        if overwrites {
            let key = self.new_key(WORK);
            self.change(&key, Some(self.work(before, true)));
        }
        if scenario != self.scenario() {
            (self.outcome.status, self.outcome.offers_undo) = (Some(status), true);
        }
        self.edit(scenario);
    }

    fn take_values(&mut self, mut scenario: Scenario, values: &[(InputRef, f64)]) {
        let locked = self.locked();
        for &(input, value) in values.iter().filter(|(input, _)| !locked.contains(input)) {
            self.stop_typing(|control| control == Control::Value(input));
            if let Err(fault) = scenario.edit(input, value, Source::Typed, &locked) {
                let declared = scenario.input(input);
                let why = messages::fault(declared, fault);
                self.outcome.alerts =
                    Some(vec![text!("“{declared.label}” was not changed. {why}")]);
                return;
            }
        }
        self.edit(scenario);
    }

    pub(super) fn slide(&mut self, run: Run, input: InputRef, value: f64) {
        let before = self.join_run(run, Control::Value(input));
        self.take_values(before, &[(input, value)]);
    }

    pub(super) fn choose(&mut self, values: &[(InputRef, f64)]) {
        self.take_values(self.scenario(), values);
    }

    pub(super) fn pick(&mut self, choice: &Choice, option: &str) {
        let mut scenario = self.scenario();
        scenario.pick(choice, option);
        self.refill(&mut scenario);
        self.edit(scenario);
    }

    pub(super) fn rescale(&mut self, follower: InputRef) {
        if let Some(value) = self.rescaled(follower) {
            self.choose(&[(follower, value)]);
        }
    }

    pub(super) fn set_ranges(&mut self, ranges: &[(InputRef, Option<Range>)]) {
        let mut scenario = self.scenario();
        for &(input, range) in ranges {
            self.stop_typing(|control| {
                [Control::Low(input), Control::High(input)].contains(&control)
            });
            if let Err(fault) = scenario.set_range(input, range) {
                self.outcome.alerts =
                    Some(vec![messages::range_fault(scenario.input(input), fault)]);
                return;
            }
        }
        self.edit(scenario);
    }

    /// Work that is not stored yet takes the currency when it comes on screen.
    pub(super) fn set_currency(&mut self, currency: &Currency) {
        for calculator in calculators::loaded() {
            let is_stored = self.document.work(self.key_of(calculator)).is_some();
            if calculator == self.calculator || (is_stored && !START.is(calculator)) {
                let mut scenario = self.own_scenario(calculator);
                self.host.set_currency(&mut scenario, currency);
                self.edit(scenario);
            }
        }
        // The work on screen stays the latest, which is the one that a new tab opens.
        let key = self.key_of(self.calculator).to_owned();
        if self.document.work(&key).is_some() {
            self.write(&key, Some(self.work(self.scenario(), true)));
        }
    }

    pub(super) fn use_preset(&mut self, preset: &Preset) {
        let before = self.scenario();
        let mut scenario = self.host.example(self.calculator).with_preset(preset);
        (scenario.currency, scenario.name, scenario.notes) =
            (before.currency, before.name, before.notes);
        self.replace(scenario, "The example is in place");
    }

    pub(super) fn apply(&mut self, proposal: &Proposal) {
        if let Some(calculator) = calculators::find(&proposal.calculator) {
            self.go(Page::Calculator(calculator), Pairs::new());
            let before = self.scenario();
            let mut applied = proposal.applied_to(&before);
            if (&applied.currency, &applied.picks) != (&before.currency, &before.picks) {
                self.refill(&mut applied);
            }
            self.replace(applied, "Inputs marked “measured” now come from your data");
        }
    }

    pub(super) fn carry(&mut self, calculator: &'static Calculator) {
        match carry(&self.scenario(), &self.scenario_of(calculator)) {
            Ok(carried) => {
                self.go(Page::Calculator(calculator), Pairs::new());
                self.replace(carried, "The fleet’s size and cost came along");
            }
            Err((input, fault)) => {
                let input = &calculator.model[input];
                self.outcome.alerts = Some(vec![text!(
                    "The fleet was not carried: “{input.label}” would be outside its limits. {}",
                    messages::fault(input, fault)
                )]);
            }
        }
    }
}
