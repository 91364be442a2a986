//! The scalar back end's loop over the months.
//!
//! Each monthly node in use has a column of months, and is computed a whole column at a time. Only
//! the nodes that wait for last month's value of a later step go month by month.

use std::mem::replace;

use crate::{Node, NodeId, Operation};

/// Where a node's value in month 0 is, and how far on each next month's is.
#[derive(Clone, Copy, Default)]
struct Place {
    start: usize,
    stride: usize,
}

#[derive(Clone, Copy)]
enum Work {
    Count,
    Copy,
    Binary(Operation),
    Select,
}

#[derive(Clone, Copy)]
struct Task {
    node: NodeId,
    work: Work,
    column: usize,
    operands: [Place; 3],
    /// Tasks that have the same one go month by month together.
    cycle: Option<NodeId>,
}

#[derive(Clone)]
pub(crate) struct Timeline {
    /// Every node's value before the months, and then the columns. NaN stands for none. A zero
    /// stands before each column, so that last month's values are the same column, a cell earlier.
    cells: Vec<f64>,
    /// By node. One that is not in use has its own cell, which is none.
    places: Vec<Place>,
    tasks: Vec<Task>,
    pub months: usize,
}

impl Timeline {
    /// `in_use` gives the monthly nodes in order, each with the branch that a switch has chosen for
    /// it. `before` holds every node's value before the months.
    pub fn new(
        nodes: &[Node],
        carried_steps: &[NodeId],
        in_use: impl Iterator<Item = (NodeId, Option<NodeId>)>,
        before: &[Option<f64>],
        months: usize,
    ) -> Self {
        let mut timeline = Self {
            cells: Vec::new(),
            places: Vec::from_iter((0..nodes.len()).map(|start| Place { start, stride: 0 })),
            tasks: Vec::new(),
            months,
        };
        let columns = timeline.schedule(nodes, carried_steps, in_use);
        timeline.cells = vec![0.0; timeline.column(columns)];
        timeline.run(before);
        timeline
    }

    fn column(&self, index: usize) -> usize {
        self.places.len() + index * (self.months + 1) + 1
    }

    /// Gives each node in use its place and its task, and counts the columns.
    fn schedule(
        &mut self,
        nodes: &[Node],
        carried_steps: &[NodeId],
        in_use: impl Iterator<Item = (NodeId, Option<NodeId>)>,
    ) -> usize {
        let mut columns = carried_steps.len();
        let (mut waits, mut waiting) = (vec![false; nodes.len()], Vec::new());
        // The last step that a waiting node looks back to.
        let mut cycle_end = 0;
        for (node, chosen) in in_use {
            let (work, operands) = match (nodes[node], chosen) {
                (_, Some(only)) | (Node::Step { formula: only, .. }, _) => (Work::Copy, [only; 3]),
                (Node::Binary(operation, a, b), _) => (Work::Binary(operation), [a, b, b]),
                (Node::Select { condition, yes, no }, _) => (Work::Select, [condition, yes, no]),
                (Node::Previous(carried), _) => {
                    let (start, step) = (self.column(carried) - 1, carried_steps[carried]);
                    self.places[node] = Place { start, stride: 1 };
                    waits[node] = step > node || waits[step];
                    cycle_end = cycle_end.max(step);
                    continue;
                }
                _ => (Work::Count, [node; 3]),
            };
            waits[node] = operands.iter().any(|&operand| waits[operand]);
            let operands = operands.map(|operand| self.places[operand]);
            let carried = carried_steps.iter().position(|&step| step == node);
            if let (Work::Copy, None) = (work, carried) {
                self.places[node] = operands[0];
                continue;
            }
            let start = self.column(carried.unwrap_or(columns));
            columns += usize::from(carried.is_none());
            self.places[node] = Place { start, stride: 1 };
            let queue = if waits[node] {
                &mut waiting
            } else {
                &mut self.tasks
            };
            queue.push(Task {
                node,
                work,
                column: start,
                operands,
                cycle: None,
            });
            if node == cycle_end {
                for mut task in waiting.drain(..) {
                    task.cycle = Some(node);
                    self.tasks.push(task);
                }
                waits.fill(false);
            }
        }
        columns
    }

    /// From now on, runs only the nodes that `wanted` marks. The others keep their months.
    pub fn keep_running(&mut self, wanted: &[bool]) {
        self.tasks.retain(|task| wanted[task.node]);
    }

    pub fn run(&mut self, before: &[Option<f64>]) {
        for (cell, value) in self.cells.iter_mut().zip(before) {
            *cell = value.unwrap_or(f64::NAN);
        }
        for together in self.tasks.chunk_by(Task::goes_with) {
            run_together(together, &mut self.cells, self.months);
        }
    }

    /// Runs only the nodes that are computed from a value which differs from the last run's.
    pub fn update(&mut self, before: &[Option<f64>]) {
        let mut is_new = vec![false; self.cells.len()];
        for (node, value) in before.iter().enumerate() {
            let value = value.unwrap_or(f64::NAN);
            is_new[node] = replace(&mut self.cells[node], value).to_bits() != value.to_bits();
        }
        for together in self.tasks.chunk_by(Task::goes_with) {
            let mut operands = together.iter().flat_map(|task| &task.operands);
            if operands.any(|place| is_new[place.start]) {
                run_together(together, &mut self.cells, self.months);
                for task in together {
                    is_new[task.column - 1..=task.column].fill(true);
                }
            }
        }
    }

    pub fn of(&self, node: NodeId) -> Vec<Option<f64>> {
        let Place { start, stride } = self.places[node];
        let months = (0..self.months).map(|month| self.cells[start + month * stride]);
        // Adding zero turns -0 into 0.
        Vec::from_iter(months.map(|value| value.is_finite().then_some(value + 0.0)))
    }
}

fn run_together(tasks: &[Task], cells: &mut [f64], months: usize) {
    let at_a_time = tasks[0].cycle.map_or(months, |_| 1);
    for first in (0..months).step_by(at_a_time) {
        for task in tasks {
            task.run(cells, first, first + at_a_time);
        }
    }
}

impl Task {
    fn goes_with(&self, next: &Self) -> bool {
        self.cycle.is_some() && self.cycle == next.cycle
    }

    fn run(&self, cells: &mut [f64], first: usize, end: usize) {
        use Operation::{Add, Less, Multiply, Subtract};
        let [a, b, c] = self.operands;
        // The commonest operations each get a loop with no choice left in it.
        macro_rules! each_month {
            ($month:ident => $value:expr) => {{
                let mut $month = first;
                while $month < end {
                    cells[self.column + $month] = $value;
                    $month += 1;
                }
            }};
        }
        match self.work {
            Work::Count => each_month!(m => m as f64),
            Work::Copy => each_month!(m => cells[a.at(m)]),
            Work::Binary(Add) => each_month!(m => Add.of(cells[a.at(m)], cells[b.at(m)])),
            Work::Binary(Subtract) => each_month!(m => Subtract.of(cells[a.at(m)], cells[b.at(m)])),
            Work::Binary(Multiply) => each_month!(m => Multiply.of(cells[a.at(m)], cells[b.at(m)])),
            Work::Binary(Less) => each_month!(m => Less.of(cells[a.at(m)], cells[b.at(m)])),
            Work::Binary(other) => each_month!(m => other.of(cells[a.at(m)], cells[b.at(m)])),
            Work::Select => each_month!(m => match cells[a.at(m)] {
                0.0 => cells[c.at(m)],
                condition if condition.is_nan() => condition,
                _ => cells[b.at(m)],
            }),
        }
    }
}

impl Place {
    #[inline(always)]
    fn at(self, month: usize) -> usize {
        self.start + month * self.stride
    }
}
