//! A finished declaration, and what can be told from its shape alone.

use std::ops::Index;

use crate::rows::LABEL_JOINT;
use crate::{
    Condition, Evaluation, Fold, Input, InputRef, MonthlyRef, Node, NodeId, Operation, PartialRef,
    Phase, Row, RowRef, Text, Unit,
};

/// A named result.
#[derive(Debug)]
pub struct Step {
    pub id: &'static str,
    pub label: &'static str,
    pub unit: Unit,
    /// The heading that it stands under in the working.
    pub topic: &'static str,
    pub row: Option<RowRef>,
    /// Outputs are public, with fixed ids. Other steps only make the working readable.
    pub is_output: bool,
    /// Whether it is a value at which the decision flips.
    pub is_threshold: bool,
    pub may_be_none: bool,
    /// Why it is none, where its own formula is the cause. The first that holds counts.
    pub reasons: Vec<Caution>,
    /// How to read it, where it would mislead at face value. The first that holds counts.
    pub cautions: Vec<Caution>,
    /// Its [`Node::Step`].
    pub node: NodeId,
    pub formula: NodeId,
}

impl Step {
    pub fn handle(&self) -> PartialRef {
        PartialRef(self.node)
    }

    /// Whether it is a threshold that cannot be reached once it is above 100%.
    pub fn is_share_threshold(&self) -> bool {
        self.is_threshold && matches!(self.unit, Unit::Percent | Unit::Points)
    }
}

/// Words that belong beside a step while their condition holds, or always if they have none.
#[derive(Debug)]
pub struct Caution {
    pub condition: Option<Condition>,
    pub words: &'static str,
}

pub(crate) type Sentence = Box<dyn Fn(&Evaluation) -> Text + Send + Sync>;

/// Inputs that fold away together.
pub struct Group {
    pub title: &'static str,
    /// Sums up its values while it is folded.
    pub summary: Option<Sentence>,
}

/// A remark on values that are odd but possible.
pub struct Notice {
    pub condition: Condition,
    pub words: Sentence,
}

/// The months run from 0 to the value of `last`, which is never above `longest`.
#[derive(Clone, Copy, Debug)]
pub struct Months {
    pub last: NodeId,
    pub longest: u32,
}

/// What an input or a step is called.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Name {
    pub id: &'static str,
    pub label: &'static str,
    pub unit: Unit,
}

#[derive(Default)]
pub struct Model {
    pub nodes: Vec<Node>,
    /// By node.
    pub phases: Vec<Phase>,
    pub inputs: Vec<Input>,
    pub steps: Vec<Step>,
    pub groups: Vec<Group>,
    pub rows: Vec<Row>,
    pub notices: Vec<Notice>,
    /// What an input cannot be, given the others. While one holds, no result is current.
    pub conflicts: Vec<(InputRef, Notice)>,
    /// What is said beside an input's field, such as its total for the fleet.
    pub asides: Vec<(InputRef, Sentence)>,
    pub months: Option<Months>,
    /// The monthly steps that [`Node::Previous`] refers to.
    pub carried: Vec<NodeId>,
}

impl Index<InputRef> for Model {
    type Output = Input;

    fn index(&self, input: InputRef) -> &Input {
        &self.inputs[input.index]
    }
}

impl Model {
    /// For an id from outside: a link, a file or a host.
    pub fn find_input(&self, id: &str) -> Option<&Input> {
        self.inputs.iter().find(|input| input.id == id)
    }

    /// For an id from outside.
    pub fn find_step(&self, id: &str) -> Option<&Step> {
        self.steps.iter().find(|step| step.id == id)
    }

    pub fn step_at(&self, node: NodeId) -> Option<&Step> {
        match self.nodes[node] {
            Node::Step { step, .. } => Some(&self.steps[step]),
            _ => None,
        }
    }

    /// The name of a handle's node.
    pub fn name(&self, node: NodeId) -> Name {
        match self.nodes[node] {
            Node::Input(input) => {
                let Input {
                    id, label, unit, ..
                } = self.inputs[input];
                Name { id, label, unit }
            }
            Node::Step { step, .. } => {
                let Step {
                    id, label, unit, ..
                } = self.steps[step];
                Name { id, label, unit }
            }
            _ => unreachable!("only inputs and steps have handles"),
        }
    }

    pub fn row(&self, row: RowRef) -> &Row {
        &self.rows[row.0]
    }

    /// The label of an input or a step as it reads within a row, which need not name itself.
    pub fn heading(&self, label: &'static str, row: Option<RowRef>) -> &'static str {
        let own = row.and_then(|row| {
            label
                .strip_prefix(self.row(row).label)?
                .strip_prefix(LABEL_JOINT)
        });
        own.unwrap_or(label)
    }

    /// Whether a condition asks how many rows are in use.
    pub(crate) fn counts_rows(&self, condition: NodeId) -> bool {
        let Node::Binary(Operation::Less, _, count) = self.nodes[condition] else {
            return false;
        };
        matches!(self.nodes[count], Node::Input(input) if self.inputs[input].counts_rows)
    }

    pub fn outputs(&self) -> impl Iterator<Item = &Step> {
        self.steps.iter().filter(|step| step.is_output)
    }

    /// The step's handle, if it has a value in each month.
    pub fn monthly(&self, step: &Step) -> Option<MonthlyRef> {
        (self.phases[step.node] == Phase::During).then_some(MonthlyRef(step.node))
    }

    /// All that a node's value depends on directly: its operands, and what time adds to them.
    pub fn needs(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let through_time = match self.nodes[node] {
            Node::Previous(carried) => Some(self.carried[carried]),
            Node::Fold(..) => self.months.map(|months| months.last),
            _ => None,
        };
        self.nodes[node].operands().chain(through_time)
    }

    /// By node: whether `roots` are computed from it, where each node needs what `needs` gives.
    pub(crate) fn reach(
        &self,
        roots: &[NodeId],
        needs: impl Fn(NodeId, &mut Vec<NodeId>),
    ) -> Vec<bool> {
        let mut reached = vec![false; self.nodes.len()];
        let mut waiting = roots.to_vec();
        while let Some(node) = waiting.pop() {
            if !std::mem::replace(&mut reached[node], true) {
                needs(node, &mut waiting);
            }
        }
        reached
    }

    /// By node: whether `root` is computed from it, with the switches in any position.
    pub fn may_feed(&self, root: NodeId) -> Vec<bool> {
        self.reach(&[root], |node, waiting| waiting.extend(self.needs(node)))
    }

    /// Whether a node is computed from a rate of return, which only the scalar back end and the
    /// workbook can search for.
    pub fn needs_solver(&self, node: NodeId) -> bool {
        let mut nodes = self.nodes.iter().zip(self.may_feed(node));
        nodes.any(|(node, feeds)| feeds && matches!(node, Node::Fold(Fold::RateOfReturn, _)))
    }

    /// By node: whether it is computed from any of `inputs`.
    pub fn moves_with(&self, inputs: &[InputRef]) -> Vec<bool> {
        let mut moves = vec![false; self.nodes.len()];
        for input in inputs {
            moves[input.node] = true;
        }
        // A previous value looks ahead in the list, so it may be found to move only in a later pass.
        let mut from = Some(0);
        while let Some(first) = from {
            for node in first..self.nodes.len() {
                moves[node] = moves[node] || self.needs(node).any(|needed| moves[needed]);
            }
            from = (0..self.nodes.len()).find(|&node| {
                matches!(self.nodes[node], Node::Previous(step) if !moves[node] && moves[self.carried[step]])
            });
        }
        moves
    }

    /// Of the nodes before the months that `wanted` marks: those that `inputs` move, in order.
    pub fn moved_by(&self, inputs: &[InputRef], wanted: &[bool]) -> Vec<NodeId> {
        let moves = self.moves_with(inputs);
        let is_computed = |node: NodeId| !matches!(self.nodes[node], Node::Input(_));
        let before = self.nodes_in(Phase::Before);
        Vec::from_iter(before.filter(|&node| wanted[node] && moves[node] && is_computed(node)))
    }

    pub fn nodes_in(&self, phase: Phase) -> impl Iterator<Item = NodeId> {
        (0..self.nodes.len()).filter(move |&node| self.phases[node] == phase)
    }

    /// Whether some inputs within their limits leave a node without a result.
    pub fn may_be_none(&self, node: NodeId) -> bool {
        match self.nodes[node] {
            Node::None | Node::Fold(Fold::RateOfReturn, _) => true,
            Node::Step { step, .. } => self.steps[step].may_be_none,
            Node::Binary(Operation::Otherwise, a, b) => self.may_be_none(a) && self.may_be_none(b),
            Node::Binary(operation, _, b) if operation.divides() && !self.is_positive(b) => true,
            other => other.operands().any(|operand| self.may_be_none(operand)),
        }
    }

    /// Whether the inputs' limits keep a node above zero, wherever it has a result.
    pub fn is_positive(&self, node: NodeId) -> bool {
        use Operation::{Divide, DivideUp, Max, Min, Multiply, Otherwise, Power, Series};
        match self.nodes[node] {
            Node::Constant(value) => value > 0.0,
            Node::Input(input) => self.inputs[input].lowest() > 0.0,
            Node::Step { formula, .. } => self.is_positive(formula),
            Node::Binary(Power, ..) => true,
            Node::Binary(Operation::Add, a, b) => {
                let is_not_negative =
                    matches!(self.nodes[a], Node::Input(input) if self.inputs[input].min >= 0.0);
                is_not_negative && self.is_positive(b)
            }
            Node::Binary(Divide | DivideUp, a, _) => self.is_positive(a),
            Node::Binary(Max, a, b) => self.is_positive(b) || self.is_positive(a),
            Node::Binary(Multiply | Min | Series | Otherwise, a, b) => {
                self.is_positive(a) && self.is_positive(b)
            }
            Node::Select { yes, no, .. } => self.is_positive(yes) && self.is_positive(no),
            _ => false,
        }
    }
}
