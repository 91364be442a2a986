//! The reference evaluator, in f64. Every other back end is tested against it.

use super::{Model, Node, NodeId, Notice, Role, Step, Unit};

/// Every node's value, for one set of inputs.
#[derive(Clone, Debug)]
pub struct Evaluation<'m> {
    pub model: &'m Model,
    /// By node, with shares as fractions.
    pub values: Vec<Option<f64>>,
}

impl Model {
    /// `inputs` are in their shown units, in the order of their declaration.
    pub fn evaluate(&self, inputs: &[f64]) -> Evaluation<'_> {
        let mut values = vec![None; self.nodes.len()];
        for (input, value) in self.inputs.iter().zip(inputs) {
            values[input.node] = Some(value / input.unit.scale());
        }
        let mut evaluation = Evaluation {
            model: self,
            values,
        };
        (0..self.nodes.len()).for_each(|node| evaluation.compute(node));
        evaluation
    }
}

impl<'m> Evaluation<'m> {
    /// Recomputes one node from its operands.
    pub fn compute(&mut self, node: NodeId) {
        let values = &mut self.values;
        values[node] = match self.model.nodes[node] {
            Node::Input(_) => return,
            Node::Constant(value) => Some(value),
            Node::None => None,
            Node::Step { formula, .. } => values[formula],
            Node::Binary(operation, a, b) => operation.apply(values[a], values[b]),
            Node::Select { condition, yes, no } => {
                values[condition].and_then(|on| values[if on != 0.0 { yes } else { no }])
            }
        };
    }

    /// An input or a step, in its shown unit.
    pub fn get(&self, id: &str) -> Option<f64> {
        let named = self.model.named(id);
        debug_assert!(named.is_some(), "no input or step is called {id}");
        let (node, unit) = named?;
        self.values[node].map(|value| value * unit.scale())
    }

    /// An input, or a step that always has a result.
    pub fn number(&self, id: &str) -> f64 {
        self.get(id).unwrap_or(0.0)
    }

    /// Whether a switch is on, or any other value is not zero.
    pub fn is_set(&self, id: &str) -> bool {
        self.number(id) != 0.0
    }

    /// The node that stands in for `node` once the switches have chosen their branches.
    pub fn through_switches(&self, node: NodeId) -> NodeId {
        match self.model.nodes[node] {
            Node::Select { condition, yes, no } if self.is_switch(condition) => self
                .through_switches(if self.values[condition] == Some(0.0) {
                    no
                } else {
                    yes
                }),
            _ => node,
        }
    }

    fn is_switch(&self, node: NodeId) -> bool {
        matches!(self.model.nodes[node], Node::Input(index) if self.model.inputs[index].unit == Unit::Switch)
    }

    /// By node: whether `roots` are computed from it, with the switches as they are set.
    pub fn feeding(&self, roots: &[NodeId]) -> Vec<bool> {
        let mut feeds = vec![false; self.values.len()];
        roots.iter().for_each(|&root| feeds[root] = true);
        for node in (0..feeds.len()).rev() {
            match self.model.nodes[node] {
                _ if !feeds[node] => {}
                Node::Select { condition, yes, no } if self.is_switch(condition) => {
                    feeds[condition] = true;
                    feeds[if self.values[condition] == Some(0.0) {
                        no
                    } else {
                        yes
                    }] = true;
                }
                other => other.operands().for_each(|operand| feeds[operand] = true),
            }
        }
        feeds
    }

    /// By node: whether any output is computed from it. The rest is switched off, and the page leaves it out.
    pub fn in_use(&self) -> Vec<bool> {
        self.feeding(
            &self
                .model
                .outputs()
                .map(|step| step.node)
                .collect::<Vec<_>>(),
        )
    }

    /// By input: whether a form offers it. It is in use, or it is the fleet's size, which every reader wants to see.
    pub fn shown_inputs(&self) -> Vec<bool> {
        let in_use = self.in_use();
        self.model
            .inputs
            .iter()
            .map(|input| input.id == "gpus" || in_use[input.node])
            .collect()
    }

    /// Whether this input may be marked with flip points, advised on, ranged or swept.
    pub fn is_lever(&self, input: usize) -> bool {
        match self.model.inputs[input].role {
            Role::Lever => true,
            Role::Size => false,
            Role::LeverWith(switch) => self.is_set(switch),
        }
    }

    /// The levers that the step at `target` is computed from.
    pub fn levers_of(&self, target: NodeId) -> Vec<usize> {
        let (feeds, inputs) = (self.feeding(&[target]), &self.model.inputs);
        (0..inputs.len())
            .filter(|&input| feeds[inputs[input].node] && self.is_lever(input))
            .collect()
    }

    /// Why a step has no result: the reason of the first step on its way that had none.
    pub fn why_none(&self, step: &Step) -> Option<&'static str> {
        self.values[step.node]
            .is_none()
            .then(|| self.cause(step.node))
            .flatten()
    }

    fn cause(&self, node: NodeId) -> Option<&'static str> {
        let node = self.model.nodes[self.through_switches(node)];
        let earlier = node
            .operands()
            .filter(|&operand| self.values[operand].is_none())
            .find_map(|none| self.cause(none));
        match node {
            Node::Step { step, .. } => earlier.or(self.model.steps[step].why_none),
            _ => earlier,
        }
    }

    /// The words of each notice whose condition holds.
    pub fn notices(&self) -> impl Iterator<Item = &'static str> {
        self.model
            .notices
            .iter()
            .filter(|notice| self.holds(notice))
            .map(|notice| notice.words)
    }

    pub fn caution(&self, step: &Step) -> Option<&'static str> {
        step.cautions
            .iter()
            .find(|caution| self.holds(caution))
            .map(|caution| caution.words)
    }

    pub fn holds(&self, notice: &Notice) -> bool {
        self.values[notice.condition].is_some_and(|value| value != 0.0)
    }

    /// The same model with some inputs changed, by id. The values need not be within their limits.
    pub fn with(&self, changes: &[(&str, f64)]) -> Evaluation<'m> {
        let mut changed = self.clone();
        for &(id, value) in changes {
            if let Some((node, unit)) = self.model.named(id) {
                changed.values[node] = Some(value / unit.scale());
            }
        }
        (0..self.values.len()).for_each(|node| changed.compute(node));
        changed
    }

    /// Follows one step as one input moves.
    pub fn probe(&self, input: usize, target: &Step) -> Probe<'m> {
        let between = self.model.moved_by(&[input], &self.feeding(&[target.node]));
        let input = &self.model.inputs[input];
        Probe {
            evaluation: self.clone(),
            input: (input.node, input.unit),
            target: (target.node, target.unit),
            between,
        }
    }
}

/// One step as a function of one input. It recomputes only the nodes between the two.
pub struct Probe<'m> {
    evaluation: Evaluation<'m>,
    input: (NodeId, Unit),
    target: (NodeId, Unit),
    between: Vec<NodeId>,
}

impl Probe<'_> {
    /// Both the argument and the result are in their shown units.
    pub fn at(&mut self, value: f64) -> Option<f64> {
        self.evaluation.values[self.input.0] = Some(value / self.input.1.scale());
        self.between
            .iter()
            .for_each(|&node| self.evaluation.compute(node));
        self.evaluation.values[self.target.0].map(|value| value * self.target.1.scale())
    }
}
