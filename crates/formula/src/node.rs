//! One node of the graph, and when it is computed.

use crate::{Fold, Operation};

/// A position in [`Model::nodes`](crate::Model::nodes).
pub type NodeId = usize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Node {
    Constant(f64),
    /// No result.
    None,
    /// An index into [`Model::inputs`](crate::Model::inputs).
    Input(usize),
    /// The value of `formula`, under the name of `Model::steps[step]`.
    Step {
        step: usize,
        formula: NodeId,
    },
    /// None if either operand is, except for [`Operation::Otherwise`].
    Binary(Operation, NodeId, NodeId),
    /// `yes` where `condition` is not zero, else `no`. The branch not taken may be none.
    Select {
        condition: NodeId,
        yes: NodeId,
        no: NodeId,
    },
    /// The month's number, from 0.
    Month,
    /// The value in the month before of the step at this index of [`Model::carried`](crate::Model::carried).
    Previous(usize),
    /// Of a monthly step.
    Fold(Fold, NodeId),
}

/// When a node is computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    Before,
    /// Once in each month.
    During,
    After,
}

impl Node {
    /// The earlier nodes that it is written with.
    pub fn operands(self) -> impl Iterator<Item = NodeId> {
        let operands = match self {
            Node::Constant(_) | Node::None | Node::Input(_) | Node::Month | Node::Previous(_) => {
                [None; 3]
            }
            Node::Step { formula: only, .. } | Node::Fold(_, only) => [Some(only), None, None],
            Node::Binary(_, a, b) => [Some(a), Some(b), None],
            Node::Select { condition, yes, no } => [Some(condition), Some(yes), Some(no)],
        };
        operands.into_iter().flatten()
    }
}
