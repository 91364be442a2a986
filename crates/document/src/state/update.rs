//! Hands each action to the code that carries it out.

use model::scenario::Scenario;

use super::{Page, State};
use crate::storage::IMPORT_ANSWERS;
use crate::{Action, Control, Item, Outcome};

impl State {
    /// The only way to change it.
    pub fn update(&mut self, action: Action) -> Outcome {
        let run = self.run.take();
        match action {
            Action::Visit { fragment, work } => self.visit(&fragment, work),
            Action::Go(page, options) => self.go(page, options),
            Action::Ask(listing, options) => {
                if let Some(calculator) = listing.loaded() {
                    self.go(Page::Calculator(calculator), options);
                }
            }
            Action::SetOptions(changes) => self.set_options(&changes),
            Action::Open(key) => self.open(&key),
            Action::DismissReplaced => self.replaced = None,
            Action::Type(control, text, notation) => self.type_in(run, control, text, &notation),
            Action::Settle => self.typing.retain(|typing| typing.fault.is_some()),
            Action::Abandon(control) => self.stop_typing(|typed_in| typed_in == control),
            Action::Slide(input, value) => self.slide(run, input, value),
            Action::Choose(values) => self.choose(&values),
            Action::Pick(choice, option) => self.pick(choice, &option),
            Action::Rescale(input) => self.rescale(input),
            Action::SetRanges(ranges) => self.set_ranges(&ranges),
            Action::Revise(revision) => self.revise(*revision),
            Action::SetCurrency(currency) => self.set_currency(&currency),
            Action::UsePreset(preset) => self.use_preset(preset),
            Action::Apply(proposal) => self.apply(&proposal),
            Action::Carry(calculator) => self.carry(calculator),
            Action::Keep => self.keep_the_open_scenario(),
            Action::OpenFile(scenarios) => self.open_file(scenarios),
            Action::Delete(key) => self.delete(&key),
            Action::EraseAll => self.erase_all(),
            Action::Remember(answers) => _ = self.write(IMPORT_ANSWERS, Some(Item::Other(answers))),
            Action::SetCharges { text, goes_on } => self.set_charges(text, goes_on),
            Action::Undo => self.undo(),
            Action::Redo => self.redo(),
            Action::Stored(key, item) => {
                self.run = run.filter(|_| key != self.key_of(self.calculator));
                self.take_from_another_tab(&key, item);
            }
        }
        let is_as_before = |(_, before): &(Control, Scenario)| *before == self.scenario();
        self.history
            .end_action(self.run.as_ref().is_some_and(is_as_before));
        std::mem::take(&mut self.outcome)
    }
}
