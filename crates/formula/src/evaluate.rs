//! The scalar back end: every node's value for one set of inputs, in f64.

use std::sync::OnceLock;

use crate::timeline::Timeline;
use crate::{Condition, InputRef, Model, Node, NodeId, PartialRef, Phase, Row, ValueRef};

#[derive(Clone)]
pub struct Evaluation<'m> {
    pub model: &'m Model,
    /// By row: what the user calls it. Only sentences read these, and there may be none.
    pub row_names: Vec<String>,
    /// By node, for those before the months. Shares are fractions.
    pub(crate) values: Vec<Option<f64>>,
    /// Most evaluations are asked nothing that needs the months, so they run on first use.
    pub(crate) timeline: OnceLock<Timeline>,
    /// The last month, where that is not the model's own.
    pub(crate) runs_to: Option<u32>,
}

impl PartialEq for Evaluation<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.model, other.model)
            && self.values == other.values
            && self.row_names == other.row_names
    }
}

impl Model {
    /// `inputs` are in their shown units, in the order of their declaration.
    pub fn evaluate(&self, inputs: &[f64]) -> Evaluation<'_> {
        let mut values = vec![None; self.nodes.len()];
        for (input, value) in self.inputs.iter().zip(inputs) {
            values[input.handle.node] = Some(value / input.unit.scale());
        }
        self.evaluate_from(values)
    }

    fn evaluate_from(&self, mut values: Vec<Option<f64>>) -> Evaluation<'_> {
        for node in self.nodes_in(Phase::Before) {
            values[node] = self.compute(node, |operand| values[operand]);
        }
        Evaluation {
            model: self,
            row_names: Vec::new(),
            values,
            timeline: OnceLock::new(),
            runs_to: None,
        }
    }

    /// A node's value from its operands'. Inputs and the nodes of time are set from outside.
    pub(crate) fn compute(
        &self,
        node: NodeId,
        value: impl Fn(NodeId) -> Option<f64>,
    ) -> Option<f64> {
        match self.nodes[node] {
            Node::Input(_) | Node::Month | Node::Previous(_) | Node::Fold(..) => value(node),
            Node::Constant(value) => Some(value),
            Node::None => None,
            Node::Step { formula, .. } => value(formula),
            Node::Binary(operation, a, b) => operation.apply(value(a), value(b)),
            Node::Select { condition, yes, no } => {
                value(if value(condition)? != 0.0 { yes } else { no })
            }
        }
    }
}

impl<'m> Evaluation<'m> {
    /// A node's value as the graph holds it, with a share as a fraction.
    pub fn raw(&self, node: NodeId) -> Option<f64> {
        match self.model.phases[node] {
            Phase::Before => self.values[node],
            Phase::During => self.timeline().of(node).pop()?,
            Phase::After => self.after_the_months(node),
        }
    }

    /// An input or a step, in its shown unit.
    pub fn get(&self, handle: impl Into<PartialRef>) -> Option<f64> {
        self.shown(handle.into().0)
    }

    /// The same, for one that always has a result. Inputs beyond their limits may give NaN.
    pub fn value(&self, handle: impl Into<ValueRef>) -> f64 {
        self.shown(handle.into().0).unwrap_or(f64::NAN)
    }

    fn shown(&self, node: NodeId) -> Option<f64> {
        Some(self.raw(node)? * self.model.name(node).unit.scale())
    }

    /// Whether a switch is on, or any other value is not zero.
    pub fn is_set(&self, handle: impl Into<ValueRef>) -> bool {
        self.value(handle) != 0.0
    }

    pub fn row_title(&self, row: Row) -> String {
        row.title(
            self.row_names
                .get(row.handle.index())
                .map_or("", |name| name),
        )
    }

    pub fn holds(&self, condition: Condition) -> bool {
        self.raw(condition.0).is_some_and(|value| value != 0.0)
    }

    /// The same model with some inputs changed. The values need not be within their limits.
    pub fn with(&self, changes: &[(InputRef, f64)]) -> Evaluation<'m> {
        let mut values = self.values.clone();
        for &(input, value) in changes {
            values[input.node] = Some(value / self.model[input].unit.scale());
        }
        self.model.evaluate_from(values)
    }

    /// Follows one step as some inputs move.
    pub fn probe(&self, inputs: &[InputRef], target: impl Into<PartialRef>) -> Probe<'m> {
        let target = target.into();
        let mut between = self.model.moves_with(inputs);
        for (moves, feeds) in between.iter_mut().zip(self.feeding(&[target.0])) {
            *moves &= feeds;
        }
        let before = self.model.nodes_in(Phase::Before);
        Probe {
            evaluation: self.with(&[]),
            inputs: inputs.to_vec(),
            target,
            before: before.filter(|&node| between[node]).collect(),
            between,
        }
    }
}

/// One step as a function of some inputs, none of them a switch. It recomputes only the nodes between.
pub struct Probe<'m> {
    evaluation: Evaluation<'m>,
    inputs: Vec<InputRef>,
    target: PartialRef,
    /// By node.
    between: Vec<bool>,
    /// Those of them that come before the months.
    before: Vec<NodeId>,
}

impl Probe<'_> {
    /// Takes a value for each input. Those and the result are in their shown units.
    pub fn at(&mut self, moved: &[f64]) -> Option<f64> {
        let now = &mut self.evaluation;
        let (model, values) = (now.model, &mut now.values);
        // Closed forms take part of a month, but the months themselves are whole.
        let runs_months = model.phases[self.target.0] != Phase::Before;
        for (&input, &value) in self.inputs.iter().zip(moved) {
            let is_whole = runs_months && model[input].whole;
            let value = if is_whole { value.round() } else { value };
            values[input.node] = Some(value / model[input].unit.scale());
        }
        for &node in &self.before {
            values[node] = model.compute(node, |operand| values[operand]);
        }
        let months = now.last_month() as usize + 1;
        match now.timeline.get_mut() {
            Some(timeline) if timeline.months == months => {
                timeline.keep_running(&self.between);
                timeline.run(&now.values);
            }
            _ => _ = now.timeline.take(),
        }
        now.get(self.target)
    }
}
