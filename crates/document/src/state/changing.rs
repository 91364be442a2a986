//! How any edit reaches the document: as a step that can be undone.

use model::scenario::{Scenario, Source};

use super::State;
use super::under_way::LeftBehind;
use crate::Item;

impl State {
    /// Changes the document as part of this action's step.
    pub(super) fn change(&mut self, key: &str, item: Option<Item>) {
        let before = self.write(key, item);
        let shows = (key == self.key_of(self.calculator)).then(|| (self.calculator, key.into()));
        self.history.record(key, before, shows);
    }

    /// Makes `scenario` the work of its calculator, as a step that can be undone.
    pub(super) fn edit(&mut self, scenario: Scenario) {
        let before = self.own_scenario(scenario.calculator);
        if scenario != before {
            let key = self.key_of(scenario.calculator).to_owned();
            self.note_what_is_left_behind(&key, &before, &scenario);
            self.change(&key, Some(self.work(scenario, true)));
        }
    }

    fn note_what_is_left_behind(&mut self, key: &str, before: &Scenario, after: &Scenario) {
        for (input, entry) in after.entries() {
            let (follower, Some(follows)) = (input.handle, after.follows(input.handle)) else {
                continue;
            };
            let is_this = |left: &LeftBehind| left.work == key && left.follower == follower;
            let size = before[follows.leader()].value;
            if entry.source == Source::Example || entry.value != before[follower].value {
                self.left_behind.retain(|left| !is_this(left));
            } else if size != after[follows.leader()].value && !self.left_behind.iter().any(is_this)
            {
                self.left_behind.push(LeftBehind {
                    work: key.into(),
                    follower,
                    size,
                });
            }
        }
    }

    /// What a host has locked stays as it is.
    pub(super) fn refill(&self, scenario: &mut Scenario) {
        let before = scenario.clone();
        self.host.refill(scenario);
        for input in self.locked() {
            _ = scenario.set_range(input, before[input].range);
            _ = scenario.set(input, before[input].value, before[input].source.clone());
        }
    }
}
