//! Prints a step's formula for people. It gives tokens, so that one printing serves both the line
//! of names and the line of numbers. Branches that a switch has turned off are left out.

use crate::{Evaluation, Fold, Name, Node, NodeId, Operation, PartialRef, Phase, Step};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token {
    Symbol(&'static str),
    Constant(f64),
    /// An input or a step with one value.
    Name(PartialRef),
    /// A step with a value in each month.
    Monthly(Name),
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

fn rounded(division: Operation) -> &'static str {
    match division {
        Operation::DivideUp => ", rounded up",
        _ => ", rounded down",
    }
}

struct Printer<'e> {
    evaluation: &'e Evaluation<'e>,
    tokens: Vec<Token>,
}

impl Printer<'_> {
    fn node(&mut self, node: NodeId, least: Binding) {
        use Binding::{Atom, Phrase, Power, Product, Sum};
        let model = self.evaluation.model;
        let node = self.evaluation.through_switches(node);
        match model.nodes[node] {
            Node::Constant(value) => self.tokens.push(Token::Constant(value)),
            Node::None => self.tokens.push(Token::Symbol("none")),
            Node::Input(_) | Node::Step { .. } => self.tokens.push(match model.phases[node] {
                Phase::During => Token::Monthly(model.name(node)),
                Phase::Before | Phase::After => Token::Name(PartialRef(node)),
            }),
            Node::Month => self.tokens.push(Token::Symbol("0, 1, 2, …")),
            Node::Previous(carried) => self.phrase(
                false,
                &[("last month’s ", model.carried[carried], Atom)],
                "",
            ),
            Node::Fold(fold, step) => {
                let before = match fold {
                    Fold::Sum => "sum of every month’s ",
                    Fold::Least => "least of every month’s ",
                    Fold::Greatest => "greatest of every month’s ",
                    Fold::RateOfReturn => {
                        "the yearly rate that discounts to zero the sum of every month’s "
                    }
                };
                self.phrase(least > Sum, &[(before, step, Atom)], "");
            }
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
            Node::Binary(rounding @ (Operation::DivideDown | Operation::DivideUp), a, b)
                if model.nodes[b] == Node::Constant(1.0) =>
            {
                self.phrase(least > Phrase, &[("", a, Sum)], rounded(rounding));
            }
            Node::Binary(operation, a, b) => {
                let (binding, [before, between, after], left, right) = match operation {
                    Operation::Add => (Sum, ["", " + ", ""], Sum, Sum),
                    Operation::Subtract => (Sum, ["", " − ", ""], Sum, Product),
                    Operation::Multiply => (Product, ["", " × ", ""], Product, Product),
                    Operation::Divide => (Product, ["", " ÷ ", ""], Product, Power),
                    Operation::DivideDown | Operation::DivideUp => {
                        (Phrase, ["", " ÷ ", rounded(operation)], Product, Power)
                    }
                    Operation::Power => (Power, ["", " ^ ", ""], Atom, Atom),
                    Operation::Min => (Atom, ["lesser of (", " and ", ")"], Sum, Sum),
                    Operation::Max => (Atom, ["greater of (", " and ", ")"], Sum, Sum),
                    Operation::Series => (
                        Atom,
                        [
                            "(",
                            ", added up with its square, its cube and so on, to the power of ",
                            ")",
                        ],
                        Sum,
                        Sum,
                    ),
                    Operation::Less => (Phrase, ["", " is below ", ""], Sum, Sum),
                    Operation::Equal => (Phrase, ["", " is ", ""], Sum, Sum),
                    Operation::Otherwise => {
                        (Phrase, ["", ", or if that has no result, ", ""], Sum, Sum)
                    }
                };
                self.phrase(
                    least > binding,
                    &[(before, a, left), (between, b, right)],
                    after,
                );
            }
        }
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
