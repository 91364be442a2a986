//! One map to be made, and its exact value at any point.

use formula::{Evaluation, NodeId, Phase, Step, ValueRef};
use model::analysis::sampling::Samples;
use model::scenario::Scenario;
use model::whatif::{Settings, Shown, Side};

/// The grids and sample counts of the quick maps that stand in for a long one.
const DRAFTS: [(usize, usize); 3] = [(32, 512), (128, 1024), (256, 4096)];
/// A draft is worth making only if it is this many times less work than its map.
const DRAFT_SAVING: f64 = 8.0;
/// A map of no more evaluations than this appears at once.
const INSTANT: f64 = 1.1e6;
/// About how many evaluations on an engine one run of a solver costs.
const SOLVER: f64 = 1000.0;

#[derive(Clone, Debug)]
pub enum Measure {
    /// A step's value.
    Value(&'static Step),
    /// The % of samples in which the decision, or a risk's shortfall, is above zero.
    Chance(ValueRef, Samples),
}

#[derive(Clone)]
pub struct Job {
    pub now: Evaluation<'static>,
    pub x: Side,
    pub y: Side,
    pub grid: usize,
    pub measure: Measure,
}

impl Job {
    /// `samples` are the scenario's. An axis overrides its input's range.
    pub fn new(scenario: &Scenario, settings: &Settings, samples: &Samples) -> Self {
        let &Settings {
            x, y, grid, shown, ..
        } = settings;
        let chance_of =
            |result| Measure::Chance(result, samples.narrowed(samples.count, &[x.input, y.input]));
        let measure = match shown {
            Shown::Step(step) => Measure::Value(step),
            Shown::Chance => chance_of(scenario.calculator.decision),
            Shown::Risk(risk) => chance_of(risk.shortfall),
        };
        Self {
            now: scenario.evaluate(),
            x,
            y,
            grid,
            measure,
        }
    }

    /// Another map over the same axes.
    pub fn of(&self, measure: Measure, grid: usize) -> Self {
        Self {
            now: self.now.clone(),
            x: self.x,
            y: self.y,
            grid,
            measure,
        }
    }

    /// The step that it is a map of, or whose chance it is a map of.
    pub fn result(&self) -> NodeId {
        match &self.measure {
            Measure::Value(step) => step.node,
            Measure::Chance(decision, _) => decision.node(),
        }
    }

    pub fn needs_solver(&self) -> bool {
        self.now.model.needs_solver(self.result())
    }

    fn runs_months(&self) -> bool {
        self.now.model.phases[self.result()] == Phase::After
    }

    /// How many times each cell is evaluated.
    pub fn samples(&self) -> usize {
        match &self.measure {
            Measure::Chance(_, samples) if !samples.columns.is_empty() => samples.count,
            _ => 1,
        }
    }

    pub fn evaluations(&self) -> f64 {
        let each = match self.runs_months() {
            true if self.needs_solver() => SOLVER,
            true => f64::from(self.now.last_month() + 1),
            false => 1.0,
        };
        (self.grid * self.grid) as f64 * self.samples() as f64 * each
    }

    /// Coarser versions of this map, the quickest first.
    pub fn drafts(&self) -> impl Iterator<Item = Job> {
        let drafts = DRAFTS
            .into_iter()
            .filter(|_| self.evaluations() > INSTANT)
            .map(|(grid, count)| {
                let measure = match &self.measure {
                    Measure::Chance(decision, samples) => {
                        Measure::Chance(*decision, samples.narrowed(count, &[]))
                    }
                    other => other.clone(),
                };
                self.of(measure, grid.min(self.grid))
            });
        drafts.take_while(|draft| draft.evaluations() * DRAFT_SAVING <= self.evaluations())
    }

    /// Closed forms take part of a month, but the months themselves are whole.
    fn as_taken(&self, side: Side, value: f64) -> f64 {
        let is_whole = self.runs_months() && self.now.model[side.input].whole;
        if is_whole { value.round() } else { value }
    }

    /// The scenario with the two axes' inputs set.
    pub fn point(&self, x: f64, y: f64) -> Evaluation<'static> {
        let changes = [(self.x, x), (self.y, y)]
            .map(|(side, value)| (side.input, self.as_taken(side, value)));
        self.now.with(&changes)
    }

    /// The map's value at a point, in f64.
    pub fn exact(&self, x: f64, y: f64) -> Option<f64> {
        match &self.measure {
            Measure::Value(step) => self.point(x, y).get(step.handle()),
            Measure::Chance(decision, samples) => {
                Some(samples.chance(&self.point(x, y), *decision))
            }
        }
    }

    pub fn why_none(&self, x: f64, y: f64) -> Option<&'static str> {
        match &self.measure {
            Measure::Value(step) => self.point(x, y).why_none(step),
            Measure::Chance(..) => None,
        }
    }

    pub fn centres(&self, side: Side) -> Vec<f64> {
        (0..self.grid)
            .map(|cell| self.as_taken(side, side.centre(cell, self.grid)))
            .collect()
    }

    /// One row of cells, in f64.
    pub fn exact_row(&self, row: usize) -> Vec<Option<f64>> {
        let (xs, y) = (self.centres(self.x), self.y.centre(row, self.grid));
        match &self.measure {
            Measure::Value(step) => {
                let mut probe = self.point(xs[0], y).probe(&[self.x.input], step.handle());
                xs.into_iter().map(|x| probe.at(&[x])).collect()
            }
            Measure::Chance(..) => xs.into_iter().map(|x| self.exact(x, y)).collect(),
        }
    }
}
