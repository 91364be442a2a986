//! One map to be made, and its exact value at any point.

use super::settings::{Kind, Settings, Side};
use crate::analysis::sampling::Samples;
use crate::formula::{Evaluation, Step};
use crate::report::cash_outputs::{CashOutput, cash_outputs};
use crate::scenario::Scenario;

/// The grids and sample counts of the quick maps that stand in for a long one.
const DRAFTS: [(usize, usize); 3] = [(32, 512), (128, 1024), (256, 4096)];
/// A draft is worth making only if it is this many times less work than its map.
const DRAFT_SAVING: f64 = 8.0;
/// A map of no more evaluations than this appears at once.
const INSTANT: f64 = 1.1e6;
/// About how many evaluations of the graph one cash table costs.
const CASH_TABLE: f64 = 1000.0;

#[derive(Clone, Debug)]
pub enum Measure {
    /// A step's value.
    Value(&'static Step),
    /// The % of samples in which the decision is above zero.
    Chance(&'static Step, Samples),
    /// A result of the cash table, by id.
    Cash(&'static str),
}

#[derive(Clone, Debug)]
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
        let (
            calculator,
            &Settings {
                x, y, grid, shown, ..
            },
        ) = (scenario.calculator, settings);
        let measure = match shown.kind {
            Kind::Cash => Measure::Cash(shown.id),
            Kind::Chance => Measure::Chance(
                calculator.decision(),
                samples.narrowed(samples.count, &[x.input, y.input]),
            ),
            Kind::Step => Measure::Value(
                calculator
                    .model
                    .step(shown.id)
                    .unwrap_or(calculator.decision()),
            ),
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

    /// How many times each cell is evaluated.
    pub fn samples(&self) -> usize {
        match &self.measure {
            Measure::Chance(_, samples) if !samples.columns.is_empty() => samples.count,
            _ => 1,
        }
    }

    pub fn evaluations(&self) -> f64 {
        let for_a_cell = if matches!(self.measure, Measure::Cash(_)) {
            CASH_TABLE
        } else {
            self.samples() as f64
        };
        (self.grid * self.grid) as f64 * for_a_cell
    }

    /// Coarser versions of this map, the quickest first.
    pub fn drafts(&self) -> impl Iterator<Item = Job> {
        let drafts = DRAFTS
            .into_iter()
            .filter(|_| self.evaluations() > INSTANT)
            .map(|(grid, count)| {
                let measure = match &self.measure {
                    Measure::Chance(decision, samples) => {
                        Measure::Chance(decision, samples.narrowed(count, &[]))
                    }
                    other => other.clone(),
                };
                self.of(measure, grid.min(self.grid))
            });
        drafts.take_while(|draft| draft.evaluations() * DRAFT_SAVING <= self.evaluations())
    }

    /// The scenario with the two axes' inputs set.
    pub fn point(&self, x: f64, y: f64) -> Evaluation<'static> {
        let inputs = &self.now.model.inputs;
        self.now
            .with(&[(inputs[self.x.input].id, x), (inputs[self.y.input].id, y)])
    }

    /// The map's value at a point, in f64.
    pub fn exact(&self, x: f64, y: f64) -> Option<f64> {
        match &self.measure {
            Measure::Value(step) => self.point(x, y).get(step.id),
            Measure::Chance(decision, samples) => Some(samples.chance(&self.point(x, y), decision)),
            Measure::Cash(id) => self.cash(id, x, y)?.value,
        }
    }

    pub fn why_none(&self, x: f64, y: f64) -> Option<&'static str> {
        match &self.measure {
            Measure::Value(step) => self.point(x, y).why_none(step),
            Measure::Chance(..) => None,
            Measure::Cash(id) => self.cash(id, x, y)?.why_none,
        }
    }

    fn cash(&self, id: &str, x: f64, y: f64) -> Option<CashOutput> {
        // The graph's closed forms take part of a month, but the table has only whole ones.
        let whole = |side: Side, value: f64| {
            if self.now.model.inputs[side.input].whole {
                value.round()
            } else {
                value
            }
        };
        cash_outputs(&self.point(whole(self.x, x), whole(self.y, y)))
            .into_iter()
            .find(|output| output.id == id)
    }

    pub fn centres(&self, side: Side) -> Vec<f64> {
        (0..self.grid)
            .map(|cell| side.centre(cell, self.grid))
            .collect()
    }

    /// One row of cells, in f64.
    pub fn exact_row(&self, row: usize) -> Vec<Option<f64>> {
        let (xs, y) = (self.centres(self.x), self.y.centre(row, self.grid));
        match &self.measure {
            Measure::Value(step) => {
                let mut probe = self.point(xs[0], y).probe(self.x.input, step);
                xs.into_iter().map(|x| probe.at(x)).collect()
            }
            _ => xs.into_iter().map(|x| self.exact(x, y)).collect(),
        }
    }
}
