use super::{Evaluation, Input, Unit};

/// A position in [`Model::nodes`].
pub type NodeId = usize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Node {
    Constant(f64),
    /// No result.
    None,
    /// An index into [`Model::inputs`].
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    /// None unless the denominator is above zero.
    Divide,
    Min,
    Max,
    /// The base is always above zero.
    Power,
    /// `a + a² + … + aᵇ`, for `a` above zero. One operation, so that each back end can keep it exact near `a = 1`.
    Series,
    /// 1 if `a < b`, else 0.
    Less,
    /// `a`, or `b` where `a` is none.
    Otherwise,
}

impl Operation {
    pub fn apply(self, a: Option<f64>, b: Option<f64>) -> Option<f64> {
        let value = match self {
            Self::Otherwise => a.or(b)?,
            Self::Add => a? + b?,
            Self::Subtract => a? - b?,
            Self::Multiply => a? * b?,
            Self::Divide => a? / b.filter(|denominator| *denominator > 0.0)?,
            Self::Min => a?.min(b?),
            Self::Max => a?.max(b?),
            Self::Power => a?.powf(b?),
            Self::Series => series(a?, b?),
            Self::Less => f64::from(a? < b?),
        };
        // Adding zero turns -0 into 0.
        value.is_finite().then_some(value + 0.0)
    }
}

fn series(ratio: f64, terms: f64) -> f64 {
    if ratio == 1.0 {
        terms
    } else {
        ratio * (terms * ratio.ln()).exp_m1() / (ratio - 1.0)
    }
}

impl Node {
    pub fn operands(self) -> impl Iterator<Item = NodeId> {
        let (ids, count) = match self {
            Node::Constant(_) | Node::None | Node::Input(_) => ([0; 3], 0),
            Node::Step { formula, .. } => ([formula, 0, 0], 1),
            Node::Binary(_, a, b) => ([a, b, 0], 2),
            Node::Select { condition, yes, no } => ([condition, yes, no], 3),
        };
        ids.into_iter().take(count)
    }
}

/// A named result.
#[derive(Debug)]
pub struct Step {
    pub id: &'static str,
    pub label: &'static str,
    pub unit: Unit,
    /// The heading that it stands under in the working.
    pub topic: &'static str,
    /// Outputs are public, with fixed ids. Other steps only make the working readable.
    pub is_output: bool,
    /// Why it is none, when its own formula is the cause.
    pub why_none: Option<&'static str>,
    /// How to read it, where it would mislead at face value. The first that holds counts.
    pub cautions: Vec<Notice>,
    /// Its [`Node::Step`].
    pub node: NodeId,
    pub formula: NodeId,
}

impl Step {
    /// Whether it is a value at which the decision flips.
    pub fn is_threshold(&self) -> bool {
        self.id.starts_with("breakeven") || self.id.ends_with("breakeven")
    }

    /// Whether it is a threshold that cannot be reached once it is above 100%.
    pub fn is_share_threshold(&self) -> bool {
        self.is_threshold() && matches!(self.unit, Unit::Percent | Unit::Points)
    }
}

/// Inputs that fold away together.
#[derive(Debug)]
pub struct Group {
    pub title: &'static str,
    /// Picks the template that sums up its values while it is folded.
    pub summary: fn(&Evaluation) -> &'static str,
}

/// A remark on values that are odd but possible.
#[derive(Debug)]
pub struct Notice {
    pub condition: NodeId,
    pub words: &'static str,
}

#[derive(Debug, Default)]
pub struct Model {
    pub nodes: Vec<Node>,
    pub inputs: Vec<Input>,
    pub steps: Vec<Step>,
    pub groups: Vec<Group>,
    pub notices: Vec<Notice>,
}

impl Model {
    pub fn input_index(&self, id: &str) -> Option<usize> {
        self.inputs.iter().position(|input| input.id == id)
    }

    pub fn step(&self, id: &str) -> Option<&Step> {
        self.steps.iter().find(|step| step.id == id)
    }

    pub fn outputs(&self) -> impl Iterator<Item = &Step> {
        self.steps.iter().filter(|step| step.is_output)
    }

    /// The node and unit of an input or a step.
    pub fn named(&self, id: &str) -> Option<(NodeId, Unit)> {
        let input = self
            .input_index(id)
            .map(|index| (self.inputs[index].node, self.inputs[index].unit));
        input.or_else(|| self.step(id).map(|step| (step.node, step.unit)))
    }

    /// The nodes, in order, that must be computed again when `inputs` move, of those that `wanted` marks.
    pub fn moved_by(&self, inputs: &[usize], wanted: &[bool]) -> Vec<NodeId> {
        let (mut moves, mut moved) = (vec![false; self.nodes.len()], Vec::new());
        inputs
            .iter()
            .for_each(|&input| moves[self.inputs[input].node] = true);
        for (node, formula) in self.nodes.iter().enumerate() {
            if wanted[node] && formula.operands().any(|operand| moves[operand]) {
                moves[node] = true;
                moved.push(node);
            }
        }
        moved
    }
}
