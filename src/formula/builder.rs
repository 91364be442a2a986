use std::cell::{Cell, RefCell};
use std::ops;

use super::{Evaluation, Group, Input, Model, Node, NodeId, Notice, Operation, Step, Unit};

/// Collects a model's declarations, in the order that the form and the working show them.
#[derive(Default)]
pub struct Builder {
    model: RefCell<Model>,
    topic: Cell<&'static str>,
}

/// A value in a model under construction. It combines with others, and with numbers, by ordinary operators.
#[derive(Clone, Copy)]
pub struct Expr<'b> {
    builder: &'b Builder,
    node: NodeId,
}

impl Builder {
    fn push(&self, node: Node) -> Expr<'_> {
        let nodes = &mut self.model.borrow_mut().nodes;
        let known = nodes.iter().position(|known| *known == node);
        let node = known.unwrap_or_else(|| {
            nodes.push(node);
            nodes.len() - 1
        });
        Expr {
            builder: self,
            node,
        }
    }

    pub fn constant(&self, value: f64) -> Expr<'_> {
        self.push(Node::Constant(value))
    }

    pub fn none(&self) -> Expr<'_> {
        self.push(Node::None)
    }

    /// Starts the group that the next inputs belong to.
    pub fn group(&self, title: &'static str, summary: fn(&Evaluation) -> &'static str) {
        self.model
            .borrow_mut()
            .groups
            .push(Group { title, summary });
    }

    pub fn input(&self, input: Input) -> Expr<'_> {
        let index = self.model.borrow().inputs.len();
        let expr = self.push(Node::Input(index));
        let mut model = self.model.borrow_mut();
        let group = model.groups.len().saturating_sub(1);
        model.inputs.push(Input {
            group,
            node: expr.node,
            ..input
        });
        expr
    }

    /// Starts the heading that the next steps stand under.
    pub fn topic(&self, topic: &'static str) {
        self.topic.set(topic);
    }

    /// Names a step that only makes the working readable.
    pub fn step(
        &self,
        unit: Unit,
        id: &'static str,
        label: &'static str,
        formula: Expr,
    ) -> Expr<'_> {
        let (step, formula) = (self.model.borrow().steps.len(), formula.node);
        let expr = self.push(Node::Step { step, formula });
        let topic = self.topic.get();
        let step = Step {
            id,
            label,
            unit,
            topic,
            is_output: false,
            why_none: None,
            cautions: Vec::new(),
            node: expr.node,
            formula,
        };
        self.model.borrow_mut().steps.push(step);
        expr
    }

    /// Names a public result.
    pub fn output(
        &self,
        unit: Unit,
        id: &'static str,
        label: &'static str,
        formula: Expr,
    ) -> Expr<'_> {
        self.step(unit, id, label, formula)
            .amend(|step| step.is_output = true)
    }

    pub fn notice(&self, condition: Expr, words: &'static str) {
        self.model.borrow_mut().notices.push(Notice {
            condition: condition.node,
            words,
        });
    }

    pub fn finish(self) -> Model {
        self.model.into_inner()
    }
}

/// An expression, or a number that stands for one.
pub trait Operand: Copy {
    fn node(self, builder: &Builder) -> NodeId;
}

impl Operand for f64 {
    fn node(self, builder: &Builder) -> NodeId {
        builder.constant(self).node
    }
}

impl Operand for Expr<'_> {
    fn node(self, _: &Builder) -> NodeId {
        self.node
    }
}

impl Expr<'_> {
    fn combine(self, operation: Operation, other: impl Operand) -> Self {
        self.builder
            .push(Node::Binary(operation, self.node, other.node(self.builder)))
    }

    fn amend(self, change: impl FnOnce(&mut Step)) -> Self {
        self.builder.model.borrow_mut().steps.last_mut().map(change);
        self
    }

    /// Gives the step just named its reason for being none.
    pub fn none_when(self, reason: &'static str) -> Self {
        self.amend(|step| step.why_none = Some(reason))
    }

    /// Gives the step just named words that stand beside it while `condition` holds.
    pub fn caution(self, condition: Expr, words: &'static str) -> Self {
        self.amend(|step| {
            step.cautions.push(Notice {
                condition: condition.node,
                words,
            })
        })
    }

    pub fn min(self, other: impl Operand) -> Self {
        self.combine(Operation::Min, other)
    }

    pub fn max(self, other: impl Operand) -> Self {
        self.combine(Operation::Max, other)
    }

    pub fn power(self, exponent: impl Operand) -> Self {
        self.combine(Operation::Power, exponent)
    }

    /// `self + self² + …`, to as many terms.
    pub fn series(self, terms: impl Operand) -> Self {
        self.combine(Operation::Series, terms)
    }

    pub fn below(self, other: impl Operand) -> Self {
        self.combine(Operation::Less, other)
    }

    pub fn above(self, other: impl Operand) -> Self {
        self.builder.push(Node::Binary(
            Operation::Less,
            other.node(self.builder),
            self.node,
        ))
    }

    pub fn otherwise(self, fallback: impl Operand) -> Self {
        self.combine(Operation::Otherwise, fallback)
    }

    /// `yes` where this switch is on or this comparison holds, else `no`.
    pub fn select(self, yes: impl Operand, no: impl Operand) -> Self {
        let (yes, no) = (yes.node(self.builder), no.node(self.builder));
        self.builder.push(Node::Select {
            condition: self.node,
            yes,
            no,
        })
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, $operation:ident) => {
        impl<T: Operand> ops::$name<T> for Expr<'_> {
            type Output = Self;
            fn $method(self, other: T) -> Self {
                self.combine(Operation::$operation, other)
            }
        }

        impl<'b> ops::$name<Expr<'b>> for f64 {
            type Output = Expr<'b>;
            fn $method(self, other: Expr<'b>) -> Expr<'b> {
                other
                    .builder
                    .constant(self)
                    .combine(Operation::$operation, other)
            }
        }
    };
}

operator!(Add, add, Add);
operator!(Sub, sub, Subtract);
operator!(Mul, mul, Multiply);
operator!(Div, div, Divide);
