//! Prints the formula graph, and sentences with figures in them, as Excel formulas.
//!
//! "None" is a word in a cell, never an error: a formula first tests what could leave it without a result. Nothing is
//! wrapped in `IFERROR`, so a cell that someone breaks still shows it.

use super::Notation;
use crate::formula::{Model, Node, NodeId, Operation, Unit};
use crate::report::{Content, Figure, Span, Text, figure};

pub const NONE: &str = "\"none\"";
/// Excel refuses a longer piece of text in a formula.
const LONGEST_LITERAL: usize = 255;

/// The defined name of an input's or a step's cell.
pub fn name(model: &Model, id: &str) -> String {
    match model.step(id) {
        Some(step) if step.is_output => format!("out_{id}"),
        Some(_) => format!("step_{id}"),
        None => format!("in_{id}"),
    }
}

/// How tightly a piece of formula holds together.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Sum,
    Product,
    Power,
    Atom,
}

pub struct Printer<'a> {
    pub model: &'a Model,
    /// The cell that holds an input or a step, by its id.
    pub cell: &'a dyn Fn(&str) -> String,
}

impl Printer<'_> {
    /// A whole cell's formula: the node's value, or the word "none".
    pub fn result(&self, node: NodeId) -> String {
        match self.model.nodes[node] {
            Node::None => NONE.into(),
            Node::Select { condition, yes, no } => {
                let choice = format!(
                    "IF({},{},{})",
                    self.condition(condition),
                    self.result(yes),
                    self.result(no)
                );
                guarded(&self.guards(condition), choice, NONE)
            }
            _ => guarded(&self.guards(node), self.value(node, Binding::Sum), NONE),
        }
    }

    /// Whether a node has a result that is not zero.
    pub fn holds(&self, node: NodeId) -> String {
        guarded(&self.guards(node), self.condition(node), "FALSE")
    }

    pub fn may_be_none(&self, node: NodeId) -> bool {
        !self.guards(node).is_empty()
    }

    /// What must be true for a node to have a result. Each test is safe to make once those before it have passed.
    fn guards(&self, node: NodeId) -> Vec<String> {
        let all = match self.model.nodes[node] {
            Node::Constant(_) | Node::Input(_) => Vec::new(),
            Node::None => vec!["FALSE".into()],
            Node::Step { formula, .. } if !self.may_be_none(formula) => Vec::new(),
            Node::Step { .. } => vec![format!("ISNUMBER({})", self.value(node, Binding::Sum))],
            Node::Binary(Operation::Otherwise, a, b)
                if self.may_be_none(a) && self.may_be_none(b) =>
            {
                vec![format!("OR({},{})", self.has_result(a), self.has_result(b))]
            }
            Node::Binary(Operation::Otherwise, ..) => Vec::new(),
            Node::Binary(Operation::Divide, a, b) if !self.is_positive(b) => [
                self.guards(a),
                self.guards(b),
                vec![format!("{}>0", self.value(b, Binding::Sum))],
            ]
            .concat(),
            Node::Binary(_, a, b) => [self.guards(a), self.guards(b)].concat(),
            Node::Select { condition, yes, no }
                if self.may_be_none(yes) || self.may_be_none(no) =>
            {
                let taken = format!(
                    "IF({},{},{})",
                    self.condition(condition),
                    self.has_result(yes),
                    self.has_result(no)
                );
                [self.guards(condition), vec![taken]].concat()
            }
            Node::Select { condition, .. } => self.guards(condition),
        };
        let is_first = |(index, guard): &(usize, &String)| !all[..*index].contains(guard);
        all.iter()
            .enumerate()
            .filter(is_first)
            .map(|(_, guard)| guard.clone())
            .collect()
    }

    fn has_result(&self, node: NodeId) -> String {
        match self.guards(node).split_last() {
            Some((last, earlier)) => guarded(earlier, last.clone(), "FALSE"),
            None => "TRUE".into(),
        }
    }

    /// Whether the inputs' limits keep a node above zero, so that dividing by it needs no test.
    fn is_positive(&self, node: NodeId) -> bool {
        use Operation::{Divide, Min, Multiply, Otherwise, Power, Series};
        match self.model.nodes[node] {
            Node::Constant(value) => value > 0.0,
            Node::Input(input) => self.model.inputs[input].lowest() > 0.0,
            Node::Step { formula, .. } => self.is_positive(formula),
            Node::Binary(Power, ..) => true,
            Node::Binary(Divide, a, _) => self.is_positive(a),
            Node::Binary(Multiply | Min | Series | Otherwise, a, b) => {
                self.is_positive(a) && self.is_positive(b)
            }
            _ => false,
        }
    }

    fn condition(&self, node: NodeId) -> String {
        match self.model.nodes[node] {
            Node::Binary(Operation::Less, a, b) => {
                format!(
                    "{}<{}",
                    self.value(a, Binding::Sum),
                    self.value(b, Binding::Sum)
                )
            }
            Node::Input(input) if self.model.inputs[input].unit == Unit::Switch => {
                format!("{}=1", self.value(node, Binding::Sum))
            }
            _ => format!("{}<>0", self.value(node, Binding::Sum)),
        }
    }

    /// A node's value, given that its guards hold.
    fn value(&self, node: NodeId, least: Binding) -> String {
        let (binding, printed) = match self.model.nodes[node] {
            // Excel reads -x^2 as (-x)^2, so a negative number is bracketed wherever that could matter.
            Node::Constant(value) => (
                if value < 0.0 {
                    Binding::Product
                } else {
                    Binding::Atom
                },
                value.to_string(),
            ),
            Node::None => (Binding::Atom, NONE.into()),
            Node::Input(input) => (Binding::Atom, (self.cell)(self.model.inputs[input].id)),
            Node::Step { step, .. } => (Binding::Atom, (self.cell)(self.model.steps[step].id)),
            Node::Select { condition, yes, no } => {
                let (yes, no) = (self.value(yes, Binding::Sum), self.value(no, Binding::Sum));
                (
                    Binding::Atom,
                    format!("IF({},{yes},{no})", self.condition(condition)),
                )
            }
            Node::Binary(operation, a, b) => self.binary(node, operation, a, b),
        };
        if binding < least {
            format!("({printed})")
        } else {
            printed
        }
    }

    fn binary(
        &self,
        node: NodeId,
        operation: Operation,
        a: NodeId,
        b: NodeId,
    ) -> (Binding, String) {
        use Binding::{Atom, Power, Product, Sum};
        let infix =
            |left, sign, right| format!("{}{sign}{}", self.value(a, left), self.value(b, right));
        match operation {
            Operation::Add => (Sum, infix(Sum, "+", Product)),
            Operation::Subtract => (Sum, infix(Sum, "-", Product)),
            Operation::Multiply => (Product, infix(Product, "*", Power)),
            Operation::Divide => (Product, infix(Product, "/", Power)),
            Operation::Power => (Power, infix(Atom, "^", Atom)),
            Operation::Min => (Atom, format!("MIN({})", infix(Sum, ",", Sum))),
            Operation::Max => (Atom, format!("MAX({})", infix(Sum, ",", Sum))),
            Operation::Less => (Atom, format!("IF({},1,0)", self.condition(node))),
            Operation::Otherwise => (
                Atom,
                guarded(&self.guards(a), self.value(a, Sum), &self.value(b, Sum)),
            ),
            Operation::Series => {
                // The closed form loses its digits near a ratio of 1, where its first-order expansion is exact enough.
                let (r, n) = (self.value(a, Atom), self.value(b, Atom));
                (
                    Atom,
                    format!(
                        "IF(ABS({r}-1)<0.0000001,{n}*(1+({r}-1)*({n}+1)/2),{r}*({r}^{n}-1)/({r}-1))"
                    ),
                )
            }
        }
    }
}

fn guarded(guards: &[String], value: String, otherwise: &str) -> String {
    guards.iter().rev().fold(value, |inner, guard| {
        format!("IF({guard},{inner},{otherwise})")
    })
}

/// The product's own words as a piece of formula. Words from a user or a file go in cells of their own instead.
pub fn quoted(words: &str) -> String {
    let letters: Vec<char> = words.chars().collect();
    let literal = |piece: &[char]| format!("\"{}\"", String::from_iter(piece).replace('"', "\"\""));
    let pieces: Vec<String> = letters.chunks(LONGEST_LITERAL).map(literal).collect();
    if pieces.is_empty() {
        "\"\"".into()
    } else {
        pieces.join("&")
    }
}

/// A sentence whose amounts follow their cells, and how it reads now. It suits amounts that are not negative.
pub fn sentence(model: &Model, text: &Text, notation: &Notation) -> (String, String) {
    let piece = |span: &Span| match &span.content {
        Content::Words(words) => (quoted(words), words.clone()),
        Content::Figure(Figure {
            step: Some(step),
            value: Some(value),
            unit: Unit::Money,
            ..
        }) => {
            let (amount, size) = (format!("ABS({})", name(model, step)), value.abs());
            // Unlike TEXT, FIXED has no format code that Excel in another language would misread.
            let digits = format!("FIXED({amount},IF({amount}<10,2,0))");
            let shown = if size < 10.0 {
                figure((size * 100.0).round() / 100.0, Unit::Price)
            } else {
                figure(size, Unit::Money)
            };
            let formula = [quoted(&notation.before), digits, quoted(&notation.after)].join("&");
            (formula, shown.written(&|shown| notation.write(shown)))
        }
        Content::Figure(Figure {
            step: Some(step),
            value: Some(value),
            unit: Unit::Number | Unit::Count,
            ..
        }) => {
            let shown = figure(value.round(), Unit::Count).written(&|shown| notation.write(shown));
            (format!("FIXED({},0)", name(model, step)), shown)
        }
        Content::Figure(fixed) => (quoted(&notation.write(fixed)), notation.write(fixed)),
    };
    let (pieces, reads): (Vec<_>, String) = text.0.iter().map(piece).unzip();
    (pieces.join("&"), reads)
}
