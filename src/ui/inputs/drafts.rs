//! What is being typed or dragged, before it settles into the scenario.

use leptos::prelude::*;

use crate::locale;
use crate::report::{Text, messages, text};
use crate::scenario::{Scenario, Source};

/// A field's text while it has the focus, or for as long as it is at fault.
#[derive(Clone, PartialEq)]
pub struct Draft {
    input: usize,
    pub typed: String,
    pub fault: Option<Text>,
}

/// An unbroken run of changes to one input. Each is made to the scenario from before the run, so that the "1" and "12"
/// on the way to "128" leave no trace in a range or in an input that follows it.
struct Run {
    input: usize,
    before: Scenario,
    after: Scenario,
}

#[derive(Clone, Copy)]
pub struct Drafts {
    scenario: RwSignal<Scenario>,
    all: RwSignal<Vec<Draft>>,
    run: StoredValue<Option<Run>>,
}

impl Drafts {
    pub fn new(scenario: RwSignal<Scenario>) -> Self {
        Self {
            scenario,
            all: RwSignal::default(),
            run: StoredValue::new(None),
        }
    }

    pub fn get(self, input: usize) -> Option<Draft> {
        self.all
            .read()
            .iter()
            .find(|draft| draft.input == input)
            .cloned()
    }

    /// The inputs whose fields hold no usable value.
    pub fn faulty(self) -> Vec<usize> {
        self.all
            .read()
            .iter()
            .filter(|draft| draft.fault.is_some())
            .map(|draft| draft.input)
            .collect()
    }

    pub fn clear(self) {
        self.all.set(Vec::new());
    }

    pub fn type_in(self, input: usize, typed: String) {
        let value = self
            .scenario
            .with(|scenario| locale::read(&scenario.inputs()[input], &typed, &scenario.currency));
        let fault = self.apply(input, value).err();
        self.discard(input);
        self.all.write().push(Draft {
            input,
            typed,
            fault,
        });
    }

    /// Takes a value from a slider, a switch or a button.
    pub fn choose(self, input: usize, value: f64) {
        self.discard(input);
        if let Err(fault) = self.apply(input, Ok(value)) {
            let typed = locale::write_for_field(&self.scenario.read().inputs()[input], value);
            self.all.write().push(Draft {
                input,
                typed,
                fault: Some(fault),
            });
        }
    }

    /// The focus has left the field. A fault stays, with its text, until it is put right.
    pub fn settle(self, input: usize) {
        self.run.set_value(None);
        if self.get(input).is_some_and(|draft| draft.fault.is_none()) {
            self.discard(input);
        }
    }

    pub fn discard(self, input: usize) {
        self.all.write().retain(|draft| draft.input != input);
    }

    /// On a fault the scenario goes back to how it was before the run.
    fn apply(self, input: usize, value: Result<f64, Text>) -> Result<(), Text> {
        let current = self.scenario.get();
        let run = self
            .run
            .write_value()
            .take()
            .filter(|run| run.input == input && run.after == current);
        let before = run.map_or(current, |run| run.before);
        let mut after = before.clone();
        let outcome = value.and_then(|value| {
            after
                .edit(input, value, Source::Typed)
                .map_err(|(culprit, fault)| {
                    let declared = &before.inputs()[culprit];
                    let reason = messages::fault(declared, fault);
                    match culprit == input {
                        true => reason,
                        false => text(
                            "That would take “{}” past its limit. {}",
                            &[declared.label.into(), reason],
                        ),
                    }
                })
        });
        self.scenario.set(after.clone());
        self.run.set_value(Some(Run {
            input,
            before,
            after,
        }));
        outcome
    }
}
