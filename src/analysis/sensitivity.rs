//! What matters most: each lever moves alone between a low and a high, and is ranked by how far the decision follows.

use super::flips::{Flips, flips};
use super::span::usual_span;
use crate::formula::Input;
use crate::scenario::{Moves, Range, Scenario};

/// How far an input with no range is moved each way, as a share of its value.
pub const USUAL_MOVE: f64 = 0.2;
/// How far an input at zero is moved, as a share of its slider.
const MOVE_FROM_ZERO: f64 = 0.1;
const SUGGESTED_RANGES: usize = 4;

/// What one input does to the decision. Values are in their shown units.
#[derive(Clone, Debug, PartialEq)]
pub struct Swing {
    /// An index into the calculator's inputs.
    pub input: usize,
    pub low: f64,
    pub high: f64,
    /// Whether `low` and `high` are the user's own range.
    pub is_ranged: bool,
    /// The decision at `low` and at `high`.
    pub at_low: f64,
    pub at_high: f64,
    /// The least and the most that the decision is on the way. It can turn between the two ends.
    pub least: f64,
    pub most: f64,
    pub flips: Flips,
}

impl Swing {
    pub fn size(&self) -> f64 {
        self.most - self.least
    }
}

/// The levers that move the decision or can flip it, the largest swing first.
pub fn swings(scenario: &Scenario) -> Vec<Swing> {
    const STEPS: u32 = 32;
    let (now, decision) = (scenario.evaluate(), scenario.calculator.decision());
    let today = now.number(decision.id);
    let mut ranked: Vec<Swing> = Vec::new();
    for input in now.levers_of(decision.node) {
        let entry = &scenario.entries()[input];
        let own = entry.range.filter(|range| range.low < range.high);
        let Range { low, high, .. } =
            own.unwrap_or_else(|| usual_range(&scenario.inputs()[input], entry.value));
        let mut probe = now.probe(input, decision);
        let mut at = |value: f64| probe.at(value).unwrap_or(today);
        let (at_low, at_high) = (at(low), at(high));
        let between =
            (1..STEPS).map(|step| at(low + (high - low) * f64::from(step) / f64::from(STEPS)));
        let (least, most) = between
            .chain([at_low, at_high])
            .fold((today, today), |(least, most), value| {
                (value.min(least), value.max(most))
            });
        let flips = flips(scenario.calculator, &now, input);
        let swing = Swing {
            input,
            low,
            high,
            is_ranged: own.is_some(),
            at_low,
            at_high,
            least,
            most,
            flips,
        };
        // An input that cancels out still leaves rounding error.
        let noise = 1e-9 * now.number(scenario.calculator.about.stake).max(today.abs());
        if swing.size() > noise || !swing.flips.points.is_empty() {
            let place = ranked
                .iter()
                .take_while(|earlier| earlier.size() >= swing.size() - noise)
                .count();
            ranked.insert(place, swing);
        }
    }
    ranked
}

/// A range around `value` for an input that has none, within its limits.
pub fn usual_range(input: &Input, value: f64) -> Range {
    let reach = if value == 0.0 {
        usual_span(input, value).1 * MOVE_FROM_ZERO
    } else {
        value.abs() * USUAL_MOVE
    };
    // Two digits of the move are kept, so that the ends read as typed numbers do.
    let scale = if input.whole {
        1.0
    } else {
        10f64.powf((1.0 - reach.log10().floor()).max(0.0))
    };
    let end = |end: f64| {
        input
            .check(super::span::within(
                (end * scale).round() / scale,
                input.lowest(),
                input.max,
            ))
            .unwrap_or(value)
    };
    Range {
        low: end(value - reach).min(value),
        high: end(value + reach).max(value),
        moves: Moves::Alone,
    }
}

/// Ranges for the inputs that matter most and have none. An input left at zero is taken to be out of use.
pub fn suggested_ranges(scenario: &Scenario) -> Vec<(usize, Range)> {
    let in_use = swings(scenario)
        .into_iter()
        .filter(|swing| scenario.entries()[swing.input].value != 0.0);
    let wanting = in_use
        .take(SUGGESTED_RANGES)
        .filter(|swing| !swing.is_ranged);
    wanting
        .map(|swing| {
            (
                swing.input,
                Range {
                    low: swing.low,
                    high: swing.high,
                    moves: Moves::Alone,
                },
            )
        })
        .collect()
}
