//! What a link asks a map to be: its `x`, `y`, `z`, `grid`, `samples` and `engine`.
//!
//! Reading never fails as a whole. An option that cannot be used gets a notice, and its default.

use crate::analysis::sampling::DEFAULT_SAMPLES;
use crate::analysis::span::{round_up, usual_span};
use crate::formula::{Input, Step, Unit};
use crate::report::cash_outputs::cash_outputs;
use crate::report::messages::quoted;
use crate::report::{Axis, Text, figure, text};
use crate::scenario::{Scenario, decimal};

const MOST_GRID: usize = 4096;
pub const MOST_SAMPLES: usize = 1 << 20;
/// About how many places along an axis a pointer can rest on.
const STOPS: f64 = 500.0;

/// An input, and the stretch of it that a map covers, in its shown unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Side {
    pub input: usize,
    pub from: f64,
    pub to: f64,
}

impl Side {
    pub fn usual(scenario: &Scenario, input: usize) -> Self {
        let (from, to) = usual_span(&scenario.inputs()[input], scenario.entries()[input].value);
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
        self.at((cell as f64 + 0.5) / grid as f64)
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
        let input = &scenario.inputs()[self.input];
        let has_unit = !input.suffix.is_empty() && input.suffix != "%";
        let label = if has_unit {
            [input.label, " (", input.suffix, ")"].concat()
        } else {
            input.label.into()
        };
        Axis::new(&label.replace("(/", "(per"), input.unit, self.from, self.to)
    }

    /// As a link holds it: `rate:1:4`.
    pub fn write(&self, scenario: &Scenario) -> String {
        [
            scenario.inputs()[self.input].id,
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
        let input = scenario
            .index(id)
            .ok_or_else(|| text("this calculator has no input {}", &[quoted(id)]))?;
        if !scenario.evaluate().is_lever(input) {
            return Err(text(
                "“{}” sets the size of the problem, so it cannot be an axis",
                &[id.into()],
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
        } = scenario.inputs()[self.input];
        if self.from < min || self.to > max {
            Err(text(
                "{} runs only from {} to {}",
                &[label.into(), figure(min, unit), figure(max, unit)],
            ))
        } else if self.to - self.from <= 1e-9 * self.to.abs().max(1.0) {
            Err("an axis must end above where it starts".into())
        } else {
            Ok(self)
        }
    }
}

/// Where a cell's value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Step,
    Chance,
    /// The monthly cash table, which each cell builds for itself.
    Cash,
}

impl Kind {
    /// Cells a side: by default, and at most.
    pub fn grids(self) -> (usize, usize) {
        match self {
            Kind::Step => (512, MOST_GRID),
            Kind::Chance => (256, MOST_GRID),
            Kind::Cash => (128, 512),
        }
    }
}

/// What the colours stand for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shown {
    pub id: &'static str,
    pub label: &'static str,
    pub unit: Unit,
    pub kind: Kind,
}

impl Shown {
    pub const CHANCE: Self = Self {
        id: "chance",
        label: "Chance of paying",
        unit: Unit::Percent,
        kind: Kind::Chance,
    };

    pub fn step(step: &Step) -> Self {
        Self {
            id: step.id,
            label: step.label,
            unit: step.unit,
            kind: Kind::Step,
        }
    }

    /// All that a calculator can map, its decision first.
    pub fn all(scenario: &Scenario) -> Vec<Self> {
        let decision = scenario.calculator.decision();
        let mut all = vec![Self::step(decision), Self::CHANCE];
        all.extend(
            scenario
                .calculator
                .model
                .outputs()
                .filter(|step| step.id != decision.id)
                .map(Self::step),
        );
        for output in cash_outputs(&scenario.evaluate()) {
            all.push(Self {
                id: output.id,
                label: output.label,
                unit: output.unit,
                kind: Kind::Cash,
            });
        }
        all
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Auto,
    Cpu,
    /// Even a software adapter.
    Gpu,
}

impl Choice {
    pub const ALL: [Self; 3] = [Choice::Auto, Choice::Cpu, Choice::Gpu];

    pub fn label(self) -> &'static str {
        match self {
            Choice::Auto => "The faster",
            Choice::Cpu => "CPU",
            Choice::Gpu => "GPU",
        }
    }

    pub fn id(self) -> &'static str {
        match self {
            Choice::Auto => "auto",
            Choice::Cpu => "cpu",
            Choice::Gpu => "gpu",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub x: Side,
    pub y: Side,
    pub shown: Shown,
    /// Cells a side.
    pub grid: usize,
    pub samples: usize,
    pub engine: Choice,
}

impl Settings {
    /// The settings, and a notice for each option that was left out.
    pub fn read(scenario: &Scenario, options: &[(String, String)]) -> (Self, Vec<Text>) {
        let mut options = Options {
            options,
            notices: Vec::new(),
        };
        let shown = options.read("z", &|id| {
            let known = Shown::all(scenario)
                .into_iter()
                .find(|shown| shown.id == id);
            known.ok_or("this calculator has no such result".into())
        });
        let shown = shown.unwrap_or(Shown::step(scenario.calculator.decision()));

        let x = options.read("x", &|written| Side::read(scenario, written));
        let y = options.read("y", &|written| match Side::read(scenario, written)? {
            y if x.is_some_and(|x| x.input == y.input) => {
                Err("a map needs two different inputs".into())
            }
            y => Ok(y),
        });
        let beside = |other: Option<Side>| {
            Side::usual(
                scenario,
                partner(scenario, shown, other.map(|side| side.input)),
            )
        };
        let x = x.unwrap_or_else(|| beside(y));
        let y = y.unwrap_or_else(|| beside(Some(x)));

        let (usual_grid, most_grid) = shown.kind.grids();
        let grid = options
            .read("grid", &|written| count(written, most_grid))
            .unwrap_or(usual_grid);
        let samples = options
            .read("samples", &|written| count(written, MOST_SAMPLES))
            .unwrap_or(DEFAULT_SAMPLES);
        let engine = options.read("engine", &|id| {
            let known = Choice::ALL.into_iter().find(|choice| choice.id() == id);
            known.ok_or("the engine is auto, cpu or gpu".into())
        });
        (
            Self {
                x,
                y,
                shown,
                grid,
                samples,
                engine: engine.unwrap_or(Choice::Auto),
            },
            options.notices,
        )
    }
}

struct Options<'o> {
    options: &'o [(String, String)],
    notices: Vec<Text>,
}

impl Options<'_> {
    fn read<T>(&mut self, key: &str, read: &dyn Fn(&str) -> Result<T, Text>) -> Option<T> {
        let (_, written) = self.options.iter().find(|(known, _)| known == key)?;
        read(written)
            .map_err(|why| self.refuse(key, written, why))
            .ok()
    }

    fn refuse(&mut self, key: &str, written: &str, why: Text) {
        let option = quoted(&[key, "=", written].concat());
        self.notices.push(text(
            "{} was refused: {}. The default is used.",
            &[option, why],
        ));
    }
}

fn count(written: &str, most: usize) -> Result<usize, Text> {
    let count = decimal::read(written)
        .filter(|count| count.fract() == 0.0 && (1.0..=most as f64).contains(count));
    let limit = || figure(most as f64, Unit::Count);
    count
        .map(|count| count as usize)
        .ok_or_else(|| text("it must be a whole number from 1 to {}", &[limit()]))
}

/// The best input to set against `other`. A map tells most when it sets money against something else, such as hours.
/// The choice ignores their values, so that a map keeps its axes while a slider moves.
fn partner(scenario: &Scenario, shown: Shown, other: Option<usize>) -> usize {
    let (now, decision) = (scenario.evaluate(), scenario.calculator.decision());
    let is_money = |input: usize| scenario.inputs()[input].unit.is_money();
    let best_for = |step: &Step| {
        let levers = now.levers_of(step.node);
        let leading = scenario
            .calculator
            .about
            .leading
            .iter()
            .filter_map(|id| scenario.index(id));
        let ranked = leading
            .filter(|input| levers.contains(input))
            .chain(levers.iter().copied());
        let mut free = ranked.filter(|input| Some(*input) != other);
        free.clone()
            .find(|input| other.is_none_or(|other| is_money(other) != is_money(*input)))
            .or(free.next())
    };
    now.model
        .step(shown.id)
        .and_then(best_for)
        .or_else(|| best_for(decision))
        .unwrap_or_default()
}
