//! Fields that are being typed in. Each key is applied to the scenario from before the first, so
//! that the "1" and "12" on the way to "128" leave no trace.

use formula::{Evaluation, Input, InputRef, Text};
use model::report::messages;
use model::scenario::{EXCHANGE_RATE, Range, RangeFault, Scenario, Source, typed};
use model::whatif::with_other_end;

use super::State;
use super::under_way::{Run, Typing};
use crate::{Control, Notation, Revision};

impl Notation {
    /// The number in a field's text. The input's limits are not checked.
    pub fn read(&self, input: &Input, text: &str, scenario: &Scenario) -> Result<f64, Text> {
        let currency = [scenario.currency.code(), &self.symbol];
        typed::read(input, text, self.decimal_mark, &currency).map_err(messages::unreadable)
    }
}

impl State {
    pub fn typing(&self, control: Control) -> Option<&Typing> {
        self.typing_on_screen()
            .find(|typing| typing.control == control)
    }

    pub fn typed_in(&self) -> impl Iterator<Item = Control> {
        self.typing_on_screen().map(|typing| typing.control)
    }

    fn typing_on_screen(&self) -> impl Iterator<Item = &Typing> {
        self.typing
            .iter()
            .filter(|typing| typing.work == self.key_of(self.calculator))
    }

    fn faulty(&self) -> impl Iterator<Item = Control> {
        let faulty = self
            .typing_on_screen()
            .filter(|typing| typing.fault.is_some());
        faulty.map(|typing| typing.control)
    }

    /// An input in use whose field holds no usable value, or one that the others rule out. While
    /// there is one, no result is current. `now` is of the scenario on screen.
    pub fn input_at_fault(&self, now: &Evaluation) -> Option<InputRef> {
        let unusable = self.faulty().find_map(|control| {
            let Control::Value(input) = control else {
                return None;
            };
            let shown = self.calculator.shown_inputs(now);
            shown.contains(&input).then_some(input)
        });
        unusable.or_else(|| Some(now.conflicts().next()?.0))
    }

    /// An input whose low or high holds no usable value. While there is one, no chance is current.
    pub fn range_at_fault(&self) -> Option<InputRef> {
        self.faulty().find_map(|control| {
            let (Control::Low(input) | Control::High(input)) = control else {
                return None;
            };
            let ranges = self.scenario().ranges();
            ranges
                .iter()
                .any(|(ranged, _)| *ranged == input)
                .then_some(input)
        })
    }

    pub(super) fn stop_typing(&mut self, is_in: impl Fn(Control) -> bool) {
        let key = self.key_of(self.calculator).to_owned();
        self.typing
            .retain(|typing| typing.work != key || !is_in(typing.control));
    }

    pub(super) fn forget_typing_in(&mut self, key: &str) {
        self.typing.retain(|typing| typing.work != key);
        self.left_behind.retain(|left| left.work != key);
    }

    /// The scenario from before this run of actions on `control`.
    pub(super) fn join_run(&mut self, run: Run, control: Control) -> Scenario {
        let now = self.scenario();
        let before = match run {
            Some((running, before)) if running == control => before,
            _ => now.clone(),
        };
        if before != now {
            self.history.continue_step();
        }
        self.run = Some((control, before.clone()));
        before
    }

    pub(super) fn type_in(
        &mut self,
        run: Run,
        control: Control,
        text: String,
        notation: &Notation,
    ) {
        let mut scenario = self.join_run(run, control);
        match control {
            Control::Name => scenario.name = text,
            Control::Notes => scenario.notes = text,
            Control::ExchangeRate => {
                let rate = notation
                    .read(&EXCHANGE_RATE, &text, &scenario)
                    .and_then(|rate| {
                        EXCHANGE_RATE
                            .check(rate)
                            .map_err(|fault| messages::fault(&EXCHANGE_RATE, fault))
                    });
                if let Ok(rate) = rate {
                    scenario.picks.exchange_rate = Some(rate);
                    self.refill(&mut scenario);
                }
                self.show_typing(control, text, rate.err(), None);
            }
            Control::RowName(row) => scenario.name_row(row, text),
            Control::Value(input) if self.locked().contains(&input) => return,
            Control::Value(input) | Control::Low(input) | Control::High(input) => {
                self.type_a_number(&mut scenario, control, input, text, notation);
            }
        }
        self.edit(scenario);
    }

    pub(super) fn revise(&mut self, revision: Revision) {
        let Revision {
            mut scenario,
            texts,
            notation,
            status,
        } = revision;
        self.stop_typing(|_| true);
        for (input, text) in texts {
            self.type_a_number(&mut scenario, Control::Value(input), input, text, &notation);
        }
        self.typing.retain(|typing| typing.fault.is_some());
        self.outcome.status = Some(status);
        self.outcome.offers_undo = scenario != self.scenario();
        self.edit(scenario);
    }

    fn type_a_number(
        &mut self,
        scenario: &mut Scenario,
        control: Control,
        input: InputRef,
        text: String,
        notation: &Notation,
    ) {
        let number = notation.read(scenario.input(input), &text, scenario);
        let taken = number
            .clone()
            .and_then(|number| self.take(scenario, control, input, number));
        self.show_typing(control, text, taken.err(), number.ok());
        self.check_the_ends(scenario, input);
    }

    fn show_typing(
        &mut self,
        control: Control,
        text: String,
        fault: Option<Text>,
        number: Option<f64>,
    ) {
        self.stop_typing(|typed_in| typed_in == control);
        let work = self.key_of(self.calculator).into();
        self.typing.push(Typing {
            work,
            control,
            text,
            fault,
            number,
        });
    }

    fn take(
        &self,
        scenario: &mut Scenario,
        control: Control,
        input: InputRef,
        number: f64,
    ) -> Result<(), Text> {
        let declared = scenario.input(input);
        let Some(range) = scenario[input]
            .range
            .filter(|_| control != Control::Value(input))
        else {
            if control != Control::Value(input) {
                return Err("This input has no range.".into());
            }
            let edited = scenario.edit(input, number, Source::Typed, &self.locked());
            return edited.map_err(|fault| messages::fault(declared, fault));
        };
        let is_low = control == Control::Low(input);
        let (other, in_use) = match is_low {
            true => (Control::High(input), range.high),
            false => (Control::Low(input), range.low),
        };
        let waiting = self.typing(other).and_then(|typing| typing.number);
        let taken = with_other_end(waiting, in_use, |other| {
            let (low, high) = if is_low {
                (number, other)
            } else {
                (other, number)
            };
            scenario.set_range(input, Some(Range { low, high, ..range }))
        });
        taken.map_err(|fault| messages::range_fault(declared, fault))
    }

    /// An end's field is at fault exactly while its number is not the one in use.
    fn check_the_ends(&mut self, scenario: &Scenario, input: InputRef) {
        let Some(range) = scenario[input].range else {
            return;
        };
        let key = self.key_of(self.calculator).to_owned();
        for typing in self.typing.iter_mut().filter(|typing| typing.work == key) {
            let in_use = match typing.control {
                Control::Low(ranged) if ranged == input => range.low,
                Control::High(ranged) if ranged == input => range.high,
                _ => continue,
            };
            if typing.number == Some(in_use) {
                typing.fault = None;
            } else if typing.fault.is_none() {
                typing.fault = Some(messages::range_fault(
                    scenario.input(input),
                    RangeFault::Backwards,
                ));
            }
        }
    }
}
