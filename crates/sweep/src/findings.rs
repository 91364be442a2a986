//! What a map says in words: its title, its labels, a reading at a point, its table, and which engine made it.

use formula::{Style, Text, Tone, Unit, figure, text};
use model::analysis::flips::flips;
use model::report::messages::and_suffix;
use model::report::{Block, Section, Table, percent};
use model::whatif::{Shown, Side};

use super::contour::Point;
use super::engines::{Map, Ran};
use super::gpu::Fault;
use super::job::Measure;
use super::subject::Subject;
use super::tiles::{Host, Stopped};

const NO_REASON: &str = "it cannot be worked out";
/// The chance, in %, that the title counts as safe.
const SAFE: f32 = 90.0;
/// Labels keep this share of the map away from its edges.
const MARGIN: f64 = 0.15;
/// The room that a label needs across and up, as shares of the smallest map.
const LABEL: Point = [0.36, 0.17];

impl Subject {
    pub fn file_name(&self, extension: &str) -> String {
        format!(
            "{}-{}-map.{extension}",
            self.scenario.calculator.id,
            self.shown.name().id
        )
    }

    /// The `data-value` of the `data-sweep` hook.
    pub fn summary(&self, map: &Map) -> f64 {
        match self.shown {
            Shown::Chance | Shown::Risk(_) => map.mean(),
            Shown::Step(_) => map.percent_above(0.0),
        }
    }

    pub fn title(&self, map: &Map) -> Text {
        let safe = percent(SAFE.into());
        match self.shown {
            Shown::Chance => match map.percent_above(SAFE) {
                0.0 => text!("Nowhere on this map is the chance of paying above {safe}"),
                share => text!(
                    "The chance of paying is above {safe} on {} of this map",
                    percent(share)
                ),
            },
            Shown::Risk(risk) => {
                let small = percent((100.0 - SAFE).into());
                text!(
                    "{risk.label}: above {small} on {} of this map",
                    percent(map.percent_above(100.0 - SAFE))
                )
            }
            _ if self.is_decision() => self.where_it_flips(map),
            Shown::Step(_) => self.extremes(map),
        }
    }

    fn where_it_flips(&self, map: &Map) -> Text {
        let decision = self.scenario.calculator.decision;
        let flip = |side: Side| {
            let flip = flips(&self.job.now, side.input, decision)
                .nearest(self.scenario[side.input].value)?;
            let is_in_sight = self.own_point().is_some() && (side.from..=side.to).contains(&flip);
            is_in_sight.then(|| self.setting(side, flip))
        };
        let flips = [self.job.x, self.job.y].into_iter().filter_map(flip);
        let flips = flips.reduce(|first, second| text!("{first}, or {second}"));
        match (flips, map.percent_above(0.0)) {
            (_, 0.0) => "It pays nowhere on this map".into(),
            (_, 100.0) => "It pays everywhere on this map".into(),
            (Some(flips), _) => text!("It breaks even with {flips}"),
            (None, paying) => text!("It pays on {} of this map", percent(paying)),
        }
    }

    fn extremes(&self, map: &Map) -> Text {
        let (mut least, mut most) = ((f32::INFINITY, 0), (f32::NEG_INFINITY, 0));
        for (index, &cell) in map.cells.iter().enumerate() {
            least = if cell < least.0 { (cell, index) } else { least };
            most = if cell > most.0 { (cell, index) } else { most };
        }
        let name = self.shown.name();
        let exact = |(_, index): (f32, usize)| {
            let x = self.job.x.centre(index % map.grid, map.grid);
            let y = self.job.y.centre(index / map.grid, map.grid);
            figure(self.job.exact(x, y), name.unit)
        };
        if least.0 > most.0 {
            let why = self.job.why_none(self.job.x.at(0.5), self.job.y.at(0.5));
            text!(
                "{name.label} has no result on this map: {}",
                why.unwrap_or(NO_REASON)
            )
        } else if least.0 == most.0 {
            text!(
                "{name.label} is {} wherever this map has a result",
                exact(least)
            )
        } else {
            text!(
                "{name.label} runs from {} to {} on this map",
                exact(least),
                exact(most)
            )
        }
    }

    /// "Rate at $2.04 / GPU-h".
    fn setting(&self, side: Side, value: f64) -> Text {
        let input = self.scenario.input(side.input);
        let value = and_suffix(figure(value, input.unit), input);
        text!("{} at {value}", self.scenario.label(side.input))
    }

    /// What the reader should know before trusting the colours.
    pub fn caveat(&self) -> Text {
        let feeds = self.job.now.feeding(&[self.job.result()]);
        let axes = [self.job.x.input, self.job.y.input];
        let label = |input| self.scenario.label(input);
        let sampled = match &self.job.measure {
            Measure::Chance(_, samples) => Some(Vec::from_iter(
                samples.columns.iter().map(|(input, _)| *input),
            )),
            Measure::Value(_) => None,
        };
        let outside = self.scenario.outside_their_ranges();
        let stray = sampled
            .iter()
            .flatten()
            .find(|input| outside.contains(input));
        if let Some(idle) = axes.into_iter().find(|input| !feeds[input.node()]) {
            text!("{} has no effect on this result.", label(idle))
        } else if let Some(&stray) = stray {
            text!(
                "“{}” lies outside its range. The map uses the range, with its peak at the nearer end.",
                label(stray)
            )
        } else if sampled.is_some_and(|sampled| sampled.is_empty()) {
            "No input beside these two has a range, so every chance is 0% or 100%. Add ranges below.".into()
        } else if self.own_point().is_none() {
            "Your own point lies outside this map.".into()
        } else {
            Text::default()
        }
    }

    /// The exact figures at a point.
    pub fn reading(&self, x: f64, y: f64) -> Text {
        let name = self.shown.name();
        let value = match self.job.exact(x, y) {
            Some(value) => figure(value, name.unit).toned(Tone::Strong),
            None => text!(
                "*none*, as {}",
                self.job.why_none(x, y).unwrap_or(NO_REASON)
            ),
        };
        let [at_x, at_y] = [(self.job.x, x), (self.job.y, y)]
            .map(|(side, at)| self.setting(side, at).styled(Style::Exact));
        text!("{name.label}: {value}, with {at_x} and {at_y}.")
    }

    /// The exact values at the axes' ticks.
    pub async fn table(&self, host: &impl Host) -> Result<Section, Stopped> {
        let [(x_axis, xs), (y_axis, ys)] = [self.job.x, self.job.y].map(|side| {
            let (axis, input) = (side.axis(&self.scenario), self.scenario.input(side.input));
            let ticks: Vec<f64> = axis
                .ticks()
                .into_iter()
                .filter(|tick| input.check(*tick).is_ok())
                .collect();
            (axis, ticks)
        });
        let mut header = vec![text!("{y_axis.label} down, {x_axis.label} across")];
        header.extend(xs.iter().map(|x| figure(*x, x_axis.unit)));
        let mut rows = Vec::new();
        for &y in ys.iter().rev() {
            let mut row = vec![figure(y, y_axis.unit)];
            for &x in &xs {
                host.pause(1.0).await?;
                row.push(figure(self.job.exact(x, y), self.shown.name().unit));
            }
            rows.push(row);
        }
        Ok(Section::folded(
            "The map as a table".into(),
            vec![Block::Table(Table { header, rows })],
        ))
    }

    /// Words to stand on the map, clear of each other and of the user's point.
    pub fn labels(&self, map: &Map, line: &[[Point; 2]]) -> Vec<(Point, &'static str)> {
        let mut taken = Vec::from_iter(self.own_point());
        let on_line: Vec<Point> = line.iter().step_by(4).map(|stroke| stroke[0]).collect();
        let mut labels = Vec::new();

        let level = self.level().unwrap_or(0.0) as f32;
        let (level, [below, above]) = match (self.shown, self.risk()) {
            (Shown::Chance, _) => (50.0, ["Unlikely to pay", "Likely to pay"]),
            (Shown::Risk(_), _) => (50.0, ["Unlikely", "Likely"]),
            (_, Some(risk)) => (level, risk.sides),
            _ if self.is_decision() => (level, ["Does not pay", "Pays"]),
            _ => (level, ["", ""]),
        };
        let zones = [(true, above), (false, below)]
            .into_iter()
            .filter(|(_, words)| !words.is_empty());
        let lattice = (0..81).map(|at| {
            [
                0.22 + 0.07 * f64::from(at % 9),
                0.1 + 0.1 * f64::from(at / 9),
            ]
        });
        for (is_above, words) in zones {
            let inside = lattice.clone().filter(|&[across, up]| {
                !map.at(across, up).is_nan() && (map.at(across, up) > level) == is_above
            });
            let place = clearest(inside, &taken, &on_line);
            labels.extend(place.map(|point| (point, words)));
            taken.extend(place);
        }
        let inside = on_line
            .iter()
            .copied()
            .filter(|point| point.iter().all(|at| (MARGIN..1.0 - MARGIN).contains(at)));
        let name = self.risk().map_or("Break-even", |risk| risk.name);
        labels.extend(clearest(inside, &taken, &[]).map(|point| (point, name)));
        labels
    }

    pub fn engine(&self, map: &Map) -> Text {
        let engine = match map.ran {
            Ran::Gpu => "on your GPU",
            Ran::SoftwareGpu => "by the GPU engine, on a software adapter and not a real GPU",
            Ran::Cpu => "on your CPU",
            Ran::CpuInstead(Fault::NoAdapter) => "on your CPU, since this browser offers no GPU",
            Ran::CpuInstead(Fault::Software) => {
                "on your CPU, since this browser only imitates a GPU"
            }
            Ran::CpuInstead(Fault::FailedToStart) => "on your CPU, since the GPU did not start",
            Ran::CpuInstead(Fault::Lost) => "on your CPU, since the GPU stopped answering",
        };
        let count = |count: usize| figure(count as f64, Unit::Count);
        let samples = match self.job.samples() {
            1 => Text::default(),
            samples => text!(" of {} samples each", count(samples)),
        };
        let time = match map.milliseconds {
            ..1000.0 => text!(
                "{} ms",
                figure(map.milliseconds.ceil().max(1.0), Unit::Count)
            ),
            _ => text!("{} s", figure(map.milliseconds / 1000.0, Unit::Number)),
        };
        let line = if self.job.samples() > 1 {
            " The line has each input at its likeliest value."
        } else {
            ""
        };
        let side = count(map.grid);
        text!("{side} × {side} cells{samples}, worked out in {time} {engine}.{line}")
    }
}

/// Of the candidates that overlap no other words, the one furthest from them and from the line.
fn clearest(
    candidates: impl Iterator<Item = Point>,
    words: &[Point],
    line: &[Point],
) -> Option<Point> {
    let is_apart =
        |a: &Point, b: &Point| (0..2).any(|axis| (a[axis] - b[axis]).abs() > LABEL[axis]);
    let candidates = candidates.filter(|point| words.iter().all(|other| is_apart(point, other)));
    let obstacles = [words, line].concat();
    let distance = |a: &Point, b: &Point| (a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2);
    let clearance = |point: &Point| {
        obstacles
            .iter()
            .map(|other| distance(point, other))
            .fold(f64::INFINITY, f64::min)
    };
    candidates
        .map(|point| (clearance(&point), point))
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, point)| point)
}
