//! The change in the decision from one scenario to another, input by input.
//!
//! The inputs are changed one at a time, so the steps add up to the whole change. Where two inputs multiply, the
//! later one is credited with their joint effect.

use crate::formula::{Role, Unit};
use crate::scenario::{Scenario, Source};

/// One input's change, and the decision on each side of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    pub input: usize,
    pub from: f64,
    pub to: f64,
    pub before: f64,
    pub after: f64,
}

/// The moves that change the decision. Both scenarios are of one calculator.
pub fn bridge(from: &Scenario, to: &Scenario) -> Vec<Move> {
    let decision = from.calculator.decision();
    let feeds = from.evaluate().feeding(&[decision.node]);
    // Sizes go first and take their followers along, as on the page, so that more GPUs are not shown as free.
    // What the switches have set aside goes before the switches, so that no step passes through an unused value.
    let turn = |input: usize| match &from.inputs()[input] {
        declared if declared.unit == Unit::Switch => 2,
        declared if declared.role == Role::Size => 0,
        declared if !feeds[declared.node] => 1,
        _ => 3,
    };
    let order =
        (0..4).flat_map(|now| (0..from.inputs().len()).filter(move |&input| turn(input) == now));

    let (mut between, mut moves) = (from.clone(), Vec::new());
    let mut before = from.evaluate().number(decision.id);
    for input in order {
        let (was, wanted) = (between.entries()[input].value, to.entries()[input].value);
        if was == wanted {
            continue;
        }
        if between.edit(input, wanted, Source::Typed).is_err()
            && between.set(input, wanted, Source::Typed).is_err()
        {
            continue;
        }
        let now = between.evaluate();
        let after = now.number(decision.id);
        let noise = 1e-12 * now.number(from.calculator.about.stake).max(after.abs());
        if (after - before).abs() > noise {
            moves.push(Move {
                input,
                from: was,
                to: wanted,
                before,
                after,
            });
            before = after;
        }
    }
    moves
}
