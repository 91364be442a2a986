//! Lowers a job's formula graph to a plan.

use std::iter::once;

use formula::{Evaluation, Fold, InputRef, Node, NodeId, Operation};

use crate::job::{Job, Measure};
use crate::plan::{
    COLUMN, Cell, FOLDED, MONTH, Months, ONCE, Plan, ROW, SAMPLE, Source, Value, ValueId, Varies,
};
use crate::sums;
use crate::values::Values;

impl Plan {
    /// Nothing, for a result that takes a solver.
    pub fn new(job: &Job) -> Option<Self> {
        if job.needs_solver() {
            return None;
        }
        let nodes = job.now.model.nodes.len();
        let mut lowering = Lowering {
            now: &job.now,
            values: Values::default(),
            lowered: vec![None; nodes],
            looking_back: Vec::new(),
            moved_by: vec![ONCE; nodes],
        };
        lowering.vary(COLUMN, &[(job.x.input, job.centres(job.x))]);
        lowering.vary(ROW, &[(job.y.input, job.centres(job.y))]);
        let cell = match &job.measure {
            Measure::Value(step) => {
                let value = lowering.node(step.node);
                let scale = lowering.values.constant(step.unit.scale());
                Cell::Value(lowering.values.binary(Operation::Multiply, value, scale))
            }
            Measure::Chance(decision, samples) => {
                lowering.vary(SAMPLE, &samples.columns);
                let decision = lowering.node(decision.node());
                match lowering.values[decision].varies & SAMPLE {
                    0 => all_or_nothing(&mut lowering.values, decision),
                    _ => sums::above_zero(&mut lowering.values, decision),
                }
            }
        };
        let months = lowering.months();
        let plan = Self {
            grid: job.grid,
            samples: job.samples(),
            values: lowering.values.all,
            months,
            cell,
        };
        Some(plan.pruned())
    }
}

/// The chance, in %, of a decision that no sample moves.
fn all_or_nothing(values: &mut Values, decision: ValueId) -> Cell {
    let [zero, hundred] = [0.0, 100.0].map(|value| values.constant(value));
    let known = values.binary(Operation::Otherwise, decision, zero);
    let pays = values.binary(Operation::Less, zero, known);
    Cell::Value(values.binary(Operation::Multiply, pays, hundred))
}

struct Lowering<'j> {
    now: &'j Evaluation<'j>,
    values: Values,
    /// By node.
    lowered: Vec<Option<ValueId>>,
    /// Each previous value, and the step that it has yet to be tied to.
    looking_back: Vec<(ValueId, NodeId)>,
    /// By node: the axes and samples that it is computed from.
    moved_by: Vec<Varies>,
}

impl Lowering<'_> {
    fn vary(&mut self, varies: Varies, columns: &[(InputRef, Vec<f64>)]) {
        let model = self.now.model;
        for (input, shown) in columns {
            let scale = model[*input].unit.scale();
            let table = shown.iter().map(|value| value / scale).collect();
            self.lowered[input.node()] = Some(self.values.table(varies, table));
        }
        let inputs = Vec::from_iter(columns.iter().map(|(input, _)| *input));
        for (moved_by, moves) in self.moved_by.iter_mut().zip(model.moves_with(&inputs)) {
            *moved_by |= if moves { varies } else { ONCE };
        }
    }

    /// What moves a node, or the number of months that it runs for.
    fn months_moved_by(&self, node: NodeId) -> Varies {
        let last = self.now.model.months.map(|months| months.last);
        self.moved_by[node] | last.map_or(ONCE, |last| self.moved_by[last])
    }

    /// The last month that any cell reaches.
    fn longest(&self) -> u32 {
        match self.now.model.months {
            Some(months) if self.moved_by[months.last] != ONCE => months.longest,
            _ => self.now.last_month(),
        }
    }

    /// Ties each previous value to its step, which may bring in more of both.
    fn months(&mut self) -> Option<Months> {
        while let Some((previous, step)) = self.looking_back.pop() {
            let step = self.node(step);
            self.values.all[previous].source = Source::Previous(self.values.as_a_step(step));
        }
        Some(Months {
            last: self.node(self.now.model.months?.last),
            longest: self.longest(),
        })
    }

    fn node(&mut self, node: NodeId) -> ValueId {
        if let Some(id) = self.lowered[node] {
            return id;
        }
        let chosen = self.now.through_switches(node);
        let id = match self.now.model.nodes[node] {
            _ if chosen != node => self.node(chosen),
            Node::Step { formula, .. } => match self.settled_months(node) {
                Some(months) => self.values.table(MONTH, months),
                None => self.node(formula),
            },
            Node::Binary(operation, a, b) => {
                let (a, b) = (self.node(a), self.node(b));
                let value = self.values.binary(operation, a, b);
                match operation {
                    Operation::Add | Operation::Subtract => {
                        sums::regrouped(&mut self.values, value)
                    }
                    _ => value,
                }
            }
            Node::Select { condition, yes, no } => {
                let condition = self.node(condition);
                let known = self.values.as_constant(condition);
                match known.filter(|known| !known.is_nan()) {
                    Some(known) => self.node(if known == 0.0 { no } else { yes }),
                    None => {
                        let [yes, no] = [yes, no].map(|branch| self.node(branch));
                        self.values.select([condition, yes, no])
                    }
                }
            }
            Node::Fold(fold, step) if self.months_moved_by(step) != ONCE => self.fold(fold, step),
            Node::Input(_) | Node::Constant(_) | Node::None | Node::Fold(..) => {
                self.values.constant(self.now.raw(node).unwrap_or(f64::NAN))
            }
            Node::Month => {
                let months = (0..=self.longest()).map(f64::from).collect();
                self.values.table(MONTH, months)
            }
            Node::Previous(carried) => self.previous(self.now.model.carried[carried]),
        };
        *self.lowered[node].insert(id)
    }

    /// The months of a step that nothing moves.
    fn settled_months(&self, node: NodeId) -> Option<Vec<f64>> {
        let model = self.now.model;
        let step = model.monthly(model.step_at(node)?)?;
        let or_nan = |month: &Option<f64>| month.unwrap_or(f64::NAN);
        let is_settled = self.months_moved_by(node) == ONCE;
        is_settled.then(|| self.now.raw_months(step).iter().map(or_nan).collect())
    }

    fn previous(&mut self, step: NodeId) -> ValueId {
        if let Some(months) = self.settled_months(step) {
            let a_month_later = once(0.0).chain(months).collect();
            return self.values.table(MONTH, a_month_later);
        }
        let id = self.values.all.len();
        self.looking_back.push((id, step));
        self.values.push(Value {
            varies: self.months_moved_by(step) | MONTH,
            may_be_none: false,
            source: Source::Previous(id),
        })
    }

    fn fold(&mut self, fold: Fold, step: NodeId) -> ValueId {
        let monthly = self.node(step);
        self.values.push(Value {
            varies: self.months_moved_by(step) | FOLDED,
            may_be_none: self.values[monthly].may_be_none,
            source: Source::Fold(fold, monthly),
        })
    }
}
