//! Undo and redo.

use super::State;
use super::history::Step;
use crate::Item;
use crate::storage::CHARGES;

impl State {
    pub fn can_undo(&self) -> bool {
        !self.history.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.history.redo.is_empty()
    }

    /// Whether the last step removed something, which undoing it brings back.
    pub fn can_bring_back(&self) -> bool {
        let mut changed = self
            .history
            .undo
            .last()
            .into_iter()
            .flat_map(|step| &step.before);
        changed.any(|(key, before)| before.is_some() && self.document.get(key).is_none())
    }

    pub(super) fn undo(&mut self) {
        if let Some(step) = self.history.undo.pop() {
            self.outcome.status = Some(match step.shows {
                None if step.before.iter().all(|(key, _)| key != CHARGES) => {
                    "The last change to your scenarios is undone"
                }
                _ => "Undone",
            });
            let reverse = self.take_back(step);
            self.history.redo.push(reverse);
        }
    }

    pub(super) fn redo(&mut self) {
        if let Some(step) = self.history.redo.pop() {
            let reverse = self.take_back(step);
            self.history.undo.push(reverse);
            self.outcome.status = Some("Redone");
        }
    }

    /// Gives the step that would reverse it.
    fn take_back(&mut self, step: Step) -> Step {
        if let Some((calculator, key)) = &step.shows {
            self.bring_on_screen(calculator, key);
        }
        let mut reverse = Vec::new();
        for (key, mut item) in step.before {
            self.forget_typing_in(&key);
            if let Some(Item::Work(work)) = item
                .as_mut()
                .filter(|_| key == self.key_of(self.calculator))
            {
                work.touched = self.document.next_touch();
            }
            let undone = self.write(&key, item);
            reverse.push((key, undone));
        }
        Step {
            before: reverse,
            shows: step.shows,
        }
    }
}
