//! The steps that can be undone and redone. A step holds what each key that it changed held before it.

use model::Calculator;

use crate::Item;

const MOST_STEPS: usize = 500;

#[derive(Default)]
pub(super) struct History {
    pub undo: Vec<Step>,
    pub redo: Vec<Step>,
    /// Whether further changes join the last step.
    is_open: bool,
}

pub(super) struct Step {
    pub before: Vec<(String, Option<Item>)>,
    /// The work to bring on screen, so that the user sees it change.
    pub shows: Option<(&'static Calculator, String)>,
}

impl History {
    /// Adds a change to this action's step.
    pub fn record(
        &mut self,
        key: &str,
        before: Option<Item>,
        shows: Option<(&'static Calculator, String)>,
    ) {
        self.redo.clear();
        if !std::mem::replace(&mut self.is_open, true) {
            if self.undo.len() == MOST_STEPS {
                self.undo.remove(0);
            }
            self.undo.push(Step {
                before: Vec::new(),
                shows: None,
            });
        }
        if let Some(step) = self.undo.last_mut()
            && step.before.iter().all(|(changed, _)| changed != key)
        {
            step.before.push((key.into(), before));
            step.shows = step.shows.take().or(shows);
        }
    }

    /// Typing that has come back to where it began leaves no step.
    pub fn end_action(&mut self, is_as_before: bool) {
        if std::mem::take(&mut self.is_open) && is_as_before {
            self.undo.pop();
        }
    }

    /// This action goes on from the last, as the next key in a field does.
    pub fn continue_step(&mut self) {
        self.is_open = !self.undo.is_empty();
    }

    /// Another tab's edit is not this one's to undo.
    pub fn forget(&mut self, key: &str) {
        for steps in [&mut self.undo, &mut self.redo] {
            steps.retain(|step| step.shows.as_ref().is_none_or(|(_, shown)| shown != key));
            for step in steps.iter_mut() {
                step.before.retain(|(changed, _)| changed != key);
            }
            steps.retain(|step| !step.before.is_empty());
        }
    }
}
