//! What one of the CPU engine's loops does before the months, in each of them, and after the last.
//!
//! Most conditions ask only which month it is, so they are settled here. A month then leaves out what only the other
//! branch reads, and a value that is read for the last time is moved instead of copied.

use formula::{Fold, Phase};

use crate::plan::{MONTH, ONCE, Plan, Source, ValueId};
use crate::stores::{Loop, Store};

#[derive(Clone, Copy)]
pub enum Task {
    /// From its operands, as its source says.
    Compute(ValueId),
    Copy {
        to: ValueId,
        from: ValueId,
    },
    /// Copies from the month before.
    Recall {
        to: ValueId,
        from: ValueId,
    },
    /// Leaves `from` spoiled.
    Move {
        to: ValueId,
        from: ValueId,
    },
    /// Takes this month's value into a fold.
    Fold {
        to: ValueId,
        from: ValueId,
        fold: Fold,
    },
}

pub struct Schedule {
    pub runs_in: Loop,
    pub before: Vec<Task>,
    /// Empty if the loop has nothing to do in any.
    pub months: Vec<Vec<Task>>,
    pub after: Vec<Task>,
}

impl Schedule {
    pub fn of(plan: &Plan, stores: &[Store], runs_in: Loop) -> Self {
        let [before, during, after] = [Phase::Before, Phase::During, Phase::After].map(|phase| {
            Vec::from_iter((0..plan.values.len()).filter(|&id| {
                let value = &plan.values[id];
                let is_step = !matches!(value.source, Source::Table(_));
                is_step && Loop::of(value) == runs_in && value.phase() == phase
            }))
        });
        let mut months = Vec::new();
        if let Some(all) = plan.months.filter(|_| during.len() + after.len() > 0) {
            let mut recalled = Vec::new();
            for number in (0..=all.longest as usize).rev() {
                let mut month = Month::new(plan, stores, number, &recalled);
                month.add_folds(&after);
                month.add_steps(&during);
                recalled = month.add_recalls(&during);
                months.push(Vec::from_iter(month.tasks.into_iter().rev()));
            }
            months.reverse();
        }
        let is_a_fold = |id: &ValueId| matches!(plan.values[*id].source, Source::Fold(..));
        let computed = |ids: Vec<ValueId>| {
            ids.into_iter()
                .filter(|id| !is_a_fold(id))
                .map(Task::Compute)
                .collect()
        };
        Self {
            runs_in,
            before: computed(before),
            months,
            after: computed(after),
        }
    }
}

/// A month's tasks are found from the last to the first, so that each knows what is still to be read.
struct Month<'p> {
    plan: &'p Plan,
    stores: &'p [Store],
    number: usize,
    is_read_later: Vec<bool>,
    /// Steps still to be computed that have been left no store, the soonest last.
    without_a_store: Vec<ValueId>,
    tasks: Vec<Task>,
}

impl<'p> Month<'p> {
    fn new(plan: &'p Plan, stores: &'p [Store], number: usize, recalled: &[ValueId]) -> Self {
        let mut is_read_later = Vec::from_iter(stores.iter().map(|store| !store.lasts_a_month));
        recalled.iter().for_each(|&id| is_read_later[id] = true);
        Self {
            plan,
            stores,
            number,
            is_read_later,
            without_a_store: Vec::new(),
            tasks: Vec::new(),
        }
    }

    fn add_folds(&mut self, after: &[ValueId]) {
        for &to in after {
            if let Source::Fold(fold, from) = self.plan.values[to].source {
                let is_none = self.known(from).is_some_and(f64::is_nan);
                let passes_over = is_none && self.number > 0 && fold != Fold::Sum;
                if !passes_over {
                    self.is_read_later[from] = true;
                    self.tasks.push(Task::Fold { to, from, fold });
                }
            }
        }
    }

    fn add_steps(&mut self, during: &[ValueId]) {
        for &to in during.iter().rev() {
            let source = &self.plan.values[to].source;
            if !self.is_read_later[to] || matches!(source, Source::Previous(_)) {
                continue;
            }
            let (task, reads) = match self.branch_taken(to) {
                Some(from) if !self.is_read_later[from] && self.may_move(to, from) => {
                    (Task::Move { to, from }, vec![from])
                }
                Some(from) => (Task::Copy { to, from }, vec![from]),
                None => (Task::Compute(to), source.operands()),
            };
            let is_moved = matches!(task, Task::Move { .. });
            for from in reads {
                if !std::mem::replace(&mut self.is_read_later[from], true) && !is_moved {
                    self.leave_the_store_of(from);
                }
            }
            self.tasks.push(task);
            self.without_a_store.extend((!is_moved).then_some(to));
        }
    }

    /// A value that is read for the last time leaves its store to the next step, since it is still in the nearest cache.
    fn leave_the_store_of(&mut self, from: ValueId) {
        let mut steps = self.without_a_store.iter();
        if let Some(place) = steps.rposition(|&to| self.may_move(to, from)) {
            let to = self.without_a_store.remove(place);
            self.tasks.push(Task::Move { to, from });
        }
    }

    /// Gives the steps that the month before must leave.
    fn add_recalls(&mut self, during: &[ValueId]) -> Vec<ValueId> {
        let mut recalled = Vec::new();
        for &to in during.iter().filter(|&&id| self.is_read_later[id]) {
            if let Source::Previous(from) = self.plan.values[to].source {
                let is_last_read = self.number > 0 && !recalled.contains(&from);
                self.tasks
                    .push(match is_last_read && self.may_move(to, from) {
                        true => Task::Move { to, from },
                        false => Task::Recall { to, from },
                    });
                recalled.push(from);
            }
        }
        recalled
    }

    fn may_move(&self, to: ValueId, from: ValueId) -> bool {
        self.stores[to].may_swap_with(&self.stores[from])
    }

    /// Of a choice whose condition is the same in every cell and sample.
    fn branch_taken(&self, id: ValueId) -> Option<ValueId> {
        let Source::Select([condition, yes, no]) = self.plan.values[id].source else {
            return None;
        };
        let known = self.known(condition).filter(|known| !known.is_nan())?;
        Some(if known != 0.0 { yes } else { no })
    }

    /// A value that is the same in every cell and sample. NaN stands for none.
    fn known(&self, id: ValueId) -> Option<f64> {
        let value = &self.plan.values[id];
        match (&value.source, value.varies) {
            (Source::Table(entries), ONCE) => Some(entries[0]),
            (Source::Table(entries), MONTH) => Some(entries[self.number]),
            _ => self.known(self.branch_taken(id)?),
        }
    }
}
