//! Prints a step's formula for people. It gives tokens, so that one printing serves both the line of names and the
//! line of numbers. Branches that a switch has turned off are left out.

use super::{Evaluation, Node, NodeId, Operation, Step};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token {
    Symbol(&'static str),
    Constant(f64),
    /// An input or a step.
    Name {
        id: &'static str,
        label: &'static str,
    },
}

/// How tightly a piece of formula holds together.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Phrase,
    Sum,
    Product,
    Power,
    Atom,
}

pub fn print(evaluation: &Evaluation, step: &Step) -> Vec<Token> {
    let mut printer = Printer {
        evaluation,
        tokens: Vec::new(),
    };
    printer.node(step.formula, Binding::Phrase);
    printer.tokens
}

struct Printer<'e> {
    evaluation: &'e Evaluation<'e>,
    tokens: Vec<Token>,
}

impl Printer<'_> {
    fn node(&mut self, node: NodeId, least: Binding) {
        use Binding::{Atom, Phrase, Power, Product, Sum};
        let model = self.evaluation.model;
        match model.nodes[self.evaluation.through_switches(node)] {
            Node::Constant(value) => self.tokens.push(Token::Constant(value)),
            Node::None => self.tokens.push(Token::Symbol("none")),
            Node::Input(input) => self.name(model.inputs[input].id, model.inputs[input].label),
            Node::Step { step, .. } => self.name(model.steps[step].id, model.steps[step].label),
            Node::Select { condition, yes, no } => {
                self.phrase(
                    least > Phrase,
                    &[
                        ("", yes, Sum),
                        (" if ", condition, Phrase),
                        (", else ", no, Sum),
                    ],
                    "",
                );
            }
            Node::Binary(operation, a, b) => {
                let (binding, [before, between, after], left, right) = match operation {
                    Operation::Add => (Sum, ["", " + ", ""], Sum, Sum),
                    Operation::Subtract => (Sum, ["", " − ", ""], Sum, Product),
                    Operation::Multiply => (Product, ["", " × ", ""], Product, Product),
                    Operation::Divide => (Product, ["", " ÷ ", ""], Product, Power),
                    Operation::Power => (Power, ["", " ^ ", ""], Atom, Atom),
                    Operation::Min => (Atom, ["lesser of (", " and ", ")"], Sum, Sum),
                    Operation::Max => (Atom, ["greater of (", " and ", ")"], Sum, Sum),
                    Operation::Series => {
                        (Atom, ["sum of powers of (", " from 1 to ", ")"], Sum, Sum)
                    }
                    Operation::Less => (Phrase, ["", " is below ", ""], Sum, Sum),
                    Operation::Otherwise => (Phrase, ["", ", or failing that ", ""], Sum, Sum),
                };
                self.phrase(
                    least > binding,
                    &[(before, a, left), (between, b, right)],
                    after,
                );
            }
        }
    }

    fn name(&mut self, id: &'static str, label: &'static str) {
        self.tokens.push(Token::Name { id, label });
    }

    fn phrase(
        &mut self,
        bracketed: bool,
        parts: &[(&'static str, NodeId, Binding)],
        end: &'static str,
    ) {
        let (open, close) = if bracketed { ("(", ")") } else { ("", "") };
        self.tokens.push(Token::Symbol(open));
        for &(before, node, least) in parts {
            self.tokens.push(Token::Symbol(before));
            self.node(node, least);
        }
        self.tokens
            .extend([Token::Symbol(end), Token::Symbol(close)]);
    }
}
