//! The hours that workloads held, from telemetry. They are those of the import's `allocated`, shared out: workloads on
//! one GPU or one slice have equal parts of it.

use std::collections::BTreeMap;

use charges::{Loss, Usage, Warning};

use super::inquiry::Inquiry;
use super::months::{self, Hours, Months, Sums};
use crate::calendar::{HOUR, Period};
use crate::doubt::{MATERIAL, Topic};
use crate::measure::allocation::Allocation;
use crate::measure::gpus::{self, GpuUse};
use crate::measure::weigh::{Strand, Track, value_of};
use crate::metrics::Meaning;
use crate::samples::Point;

/// An export seldom starts on the stroke of midnight.
const LATE_START: i64 = 3 * HOUR;

#[derive(Clone, Default)]
struct MonthOfReadings<'a> {
    sums: Sums<'a>,
    observed: Option<Period>,
    observed_hours: f64,
    cards: BTreeMap<&'a str, f64>,
}

struct Tally<'a> {
    months: Months,
    by_month: Vec<MonthOfReadings<'a>>,
    step: Option<f64>,
    /// Only if the readings are of utilization.
    idle_threshold: Option<f64>,
    free: f64,
    unknown: f64,
    outside: f64,
}

pub fn usage(gpus: &GpuUse, inquiry: &Inquiry) -> Usage {
    let Some(bounds) = gpus.origin.period.filter(|period| period.is_dated()) else {
        let obstacle = "These readings have no dates, so they belong to no month.".into();
        return Usage {
            obstacle,
            ..Usage::default()
        };
    };
    let allocation = Allocation::of(inquiry.files, inquiry.decisions.unlabelled);
    let (cards, _) = gpus::by_card(
        inquiry.files,
        inquiry.decisions,
        &allocation,
        &mut Vec::new(),
    );
    let leading = gpus::leading(&cards);
    let months = Months::within(bounds);
    let mut tally = Tally {
        by_month: vec![MonthOfReadings::default(); months.0.len()],
        months,
        step: gpus.step,
        idle_threshold: (leading == Some(Meaning::Busy)).then(|| inquiry.settings.threshold()),
        free: 0.0,
        unknown: 0.0,
        outside: 0.0,
    };
    for track in cards.iter().filter_map(|tracks| tracks.get(&leading?)) {
        tally.add(track, inquiry);
    }
    let is_set = inquiry.decisions.period(Topic::Readings).is_some();
    let months = tally.months.0.iter().zip(&tally.by_month);
    Usage {
        periods: months
            .filter_map(|(part, month)| month.period(is_set.then_some(*part)))
            .collect(),
        loss: tally.idle_threshold.map(|_| Loss::LeftIdle),
        hours_read: gpus.total.hours(),
        left_out: vec![
            ("Idle: held by no workload".into(), tally.free),
            ("On hosts that name no workload".into(), tally.unknown),
            ("Outside the period that you set".into(), tally.outside),
        ],
        ..Usage::default()
    }
}

impl<'a> Tally<'a> {
    /// One GPU.
    fn add(&mut self, track: &Track<'a>, inquiry: &Inquiry<'a>) {
        let mut by_month = BTreeMap::<usize, (Period, Vec<Hours>)>::new();
        let read = |points: &[Point]| {
            (
                track.reading(points).allocated,
                shares(track, points, self.idle_threshold),
            )
        };
        track.stand(self.step, read, |from, to, (allocated, shares)| {
            let span = Period {
                start: from as i64,
                end: to as i64,
            };
            let mut outside = span.length();
            for (place, part) in self.months.cut(span) {
                let new_month = || (part, vec![Hours::default(); track.strands.len()]);
                let (observed, by_strand) = by_month.entry(place).or_insert_with(new_month);
                (observed.end, outside) = (part.end, outside - part.length());
                self.by_month[place].observed_hours += part.hours();
                match allocated {
                    Some(held) => self.free += (1.0 - held) * part.hours(),
                    None => self.unknown += part.hours(),
                }
                for &(strand, share) in &shares {
                    by_strand[strand].add(share, allocated.unwrap_or(0.0) * part.hours());
                }
            }
            self.outside += outside as f64 / HOUR as f64;
        });
        let model = gpus::model_of(track.strands.iter());
        for (place, (observed, by_strand)) in by_month {
            let month = &mut self.by_month[place];
            month.observed = Period::covering(month.observed.into_iter().chain([observed]));
            *month.cards.entry(model).or_default() += 1.0;
            for (strand, hours) in track.strands.iter().zip(by_strand) {
                let group = inquiry.value(strand.series.tags, &inquiry.by);
                month
                    .sums
                    .entry((group, model))
                    .or_default()
                    .add(hours, 1.0);
            }
        }
    }
}

/// The strands that hold the GPU at one moment, each with its share of all that is held.
fn shares(track: &Track, points: &[Point], idle_threshold: Option<f64>) -> Vec<(usize, Hours)> {
    let strand = |point: &Point| -> &Strand { &track.strands[point.stream] };
    let is_sliced = points.iter().any(|point| strand(point).part.is_some());
    let mut holders: Vec<&Point> = Vec::new();
    for point in points {
        let own = strand(point);
        // Two scrapers, or two files, may report one workload.
        let is_copy = |other: &&Point| {
            (strand(other).part, strand(other).series.tags) == (own.part, own.series.tags)
        };
        if own.allocated == Some(true)
            && own.part.is_some() == is_sliced
            && !holders.iter().any(is_copy)
        {
            holders.push(point);
        }
    }
    let size = |point: &Point| {
        let part = strand(point).part;
        let sharers = holders.iter().filter(|other| strand(other).part == part);
        part.map_or(1.0, |part| part.share) / sharers.count() as f64
    };
    let held: f64 = holders.iter().map(|point| size(point)).sum();
    let share = |point: &&Point| {
        let busy = if strand(point).reads_whole {
            track.reading(points).value
        } else {
            value_of(point)
        };
        let is_idle = idle_threshold.is_some_and(|threshold| busy <= threshold);
        (point.stream, Hours::of(size(point) / held, is_idle))
    };
    holders.iter().map(share).collect()
}

impl MonthOfReadings<'_> {
    /// `set` is its part of the user's period.
    fn period(&self, set: Option<Period>) -> Option<charges::Period> {
        let (covered, slack) = match set {
            Some(set) => (self.observed.and(Some(set))?, 0),
            None => (self.observed?, LATE_START),
        };
        let mut period = months::period(&[covered], slack, &self.sums)?;
        period.cards = self
            .cards
            .iter()
            .map(|(model, count)| (model.to_string(), *count))
            .collect();
        let coverage = self.observed_hours / (period.hours * self.cards.values().sum::<f64>());
        if coverage < 1.0 - MATERIAL {
            period.warnings.push(Warning::new(format!(
                "Readings cover {:.0}% of the GPUs’ time in this period. Who held them in the rest is unknown, so no group’s hours include it.",
                (100.0 * coverage).floor()
            )));
        }
        Some(period)
    }
}
