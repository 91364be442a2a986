//! One axis of a map.

use formula::{Input, InputRef, Text, figure, text};

use crate::analysis::span::{round_up, usual_span};
use crate::report::Axis;
use crate::report::messages::quoted;
use crate::scenario::{Scenario, decimal};

/// About how many places along an axis a pointer can rest on.
const STOPS: f64 = 500.0;

/// An input, and the stretch of it that a map covers, in its shown unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Side {
    pub input: InputRef,
    pub from: f64,
    pub to: f64,
}

impl Side {
    pub fn usual(scenario: &Scenario, input: InputRef) -> Self {
        let (from, to) = usual_span(scenario.input(input), scenario[input].value);
        Self { input, from, to }
    }

    /// The value `share` of the way along it.
    pub fn at(&self, share: f64) -> f64 {
        self.from + (self.to - self.from) * share
    }

    pub fn share(&self, value: f64) -> f64 {
        (value - self.from) / (self.to - self.from)
    }

    pub fn centre(&self, cell: usize, grid: usize) -> f64 {
        // Dividing last keeps a centre whole where it should be, as a count of months must.
        self.from + (self.to - self.from) * (cell as f64 + 0.5) / grid as f64
    }

    /// The round value that lies `stops` places on from the one nearest to `value`. The input can take it.
    pub fn stop(&self, input: &Input, value: f64, stops: f64) -> f64 {
        let gap =
            round_up((self.to - self.from) / STOPS).max(if input.whole { 1.0 } else { 1e-12 });
        let count = (value / gap).round() + stops;
        // Dividing by a whole number gives 0.3 where multiplying by 0.1 would not.
        let round = if gap < 1.0 {
            count / gap.recip().round()
        } else {
            count * gap
        };
        let inside = round.max(self.from).min(self.to).max(input.lowest());
        (if input.whole { inside.round() } else { inside }) + 0.0
    }

    pub fn axis(&self, scenario: &Scenario) -> Axis {
        let input = scenario.input(self.input);
        let has_unit = !input.suffix.is_empty() && input.suffix != "%";
        let mut label = scenario.label(self.input);
        if has_unit {
            label += &[" (", input.suffix, ")"].concat().replace("(/", "(per");
        }
        Axis::new(&label, input.unit, self.from, self.to)
    }

    /// As a link holds it: `rate:1:4`.
    pub fn write(&self, scenario: &Scenario) -> String {
        [
            scenario.input(self.input).id,
            ":",
            &decimal::write(self.from),
            ":",
            &decimal::write(self.to),
        ]
        .concat()
    }

    pub fn read(scenario: &Scenario, written: &str) -> Result<Self, Text> {
        let (id, ends) = written
            .split_once(':')
            .map_or((written, None), |(id, ends)| (id, Some(ends)));
        let declared = scenario.calculator.model.find_input(id);
        let input = declared
            .ok_or_else(|| text!("this calculator has no input {}", quoted(id)))?
            .handle;
        if !scenario.evaluate().is_lever(input) {
            return Err(text!(
                "“{id}” sets the size of the problem, so it cannot be an axis"
            ));
        }
        let Some(ends) = ends else {
            return Ok(Self::usual(scenario, input));
        };
        let ends = ends
            .split_once(':')
            .and_then(|(from, to)| decimal::read(from).zip(decimal::read(to)));
        let (from, to) = ends.ok_or("an axis is an input and two numbers, as in rate:1:4")?;
        Self { input, from, to }.checked(scenario)
    }

    pub fn checked(self, scenario: &Scenario) -> Result<Self, Text> {
        let Input {
            min,
            max,
            unit,
            label,
            ..
        } = *scenario.input(self.input);
        if self.from < min || self.to > max {
            Err(text!(
                "{label} runs only from {} to {}",
                figure(min, unit),
                figure(max, unit)
            ))
        } else if self.to - self.from <= 1e-9 * self.to.abs().max(1.0) {
            Err("an axis must end above where it starts".into())
        } else {
            Ok(self)
        }
    }
}
