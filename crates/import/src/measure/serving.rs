//! A model server's gauges and counters to its duty and its tokens, with each engine counted once.

use std::collections::{BTreeMap, HashSet};

use super::timeline::{Mean, Timeline, Use};
use super::weigh::{Track, usual_step};
use super::{Named, Origin, Tokens};
use crate::calendar::Period;
use crate::metrics::Meaning;
use crate::records::{Records, Series};
use crate::samples::{THOUSANDTHS, merge};

pub struct Serving {
    pub engines: usize,
    /// `duty` is the time with a request in flight.
    pub total: Use,
    /// Requests in flight, over the time with any.
    running: Mean,
    pub tokens: Tokens,
    pub restarts: usize,
    /// Whether a router's copies of the engines' series were set aside.
    pub ignored_router: bool,
    pub origin: Origin,
    pub timeline: Option<Timeline>,
}

impl Serving {
    pub fn mean_running(&self) -> Option<f64> {
        self.running.value()
    }
}

pub fn measure(files: &[Named]) -> Option<Serving> {
    let holds = |records: &Records| {
        records
            .series
            .iter()
            .any(|series| series.meaning.is_serving())
    };
    files.iter().find(|(_, records)| holds(records))?;
    let mut ignored_router = false;
    let mut of = |meaning| engines(files, meaning, &mut ignored_router);
    let (gauges, outputs, inputs) = (
        of(Meaning::Running),
        of(Meaning::OutputTokens),
        of(Meaning::InputTokens),
    );

    let engines = gauges.len().max(outputs.len());
    let tracks: Vec<_> = gauges.into_iter().map(Track::new).collect();
    let step = usual_step(tracks.iter());
    let period = Period::covering(
        tracks
            .iter()
            .filter_map(|track| track.period(track.step.or(step).unwrap_or(0.0))),
    );
    let mut timeline = period.filter(|_| step.is_some()).map(Timeline::new);
    let (mut total, mut running) = (Use::default(), Mean::default());
    for track in &tracks {
        track.weigh(step, |from, to, reading| {
            let serves = reading.value > 0.0;
            let rate = Use {
                observed: 1.0,
                duty: Mean::of(Some(100.0 * f64::from(serves))),
                ..Use::default()
            };
            total.add(&rate, to - from);
            running.add(Mean::of(serves.then_some(reading.value)), to - from);
            timeline
                .iter_mut()
                .for_each(|timeline| timeline.add(from, to, &rate));
        });
    }

    // One engine's counter runs on through a gap in its samples.
    let counted_by = |engine: &Vec<&Series>| {
        let ranges = engine
            .iter()
            .filter(|series| series.timed)
            .filter_map(|series| series.samples.range());
        Period::covering(ranges.map(|(start, end)| Period { start, end }))
            .filter(|period| period.length() > 0)
    };
    let counted = Period::joined(outputs.iter().chain(&inputs).filter_map(counted_by));
    let mut restarts = 0;
    let mut increase = |engines: &[Vec<&Series>]| {
        let increases: Vec<_> = engines
            .iter()
            .filter_map(|copies| increase(copies))
            .collect();
        restarts = restarts.max(increases.iter().map(|(_, restarts)| restarts).sum());
        (!increases.is_empty()).then(|| increases.iter().map(|(tokens, _)| tokens).sum())
    };
    let tokens = Tokens {
        output: increase(&outputs),
        input: increase(&inputs),
        origin: Origin::over(files, holds, &counted),
    };
    let mut origin = Origin::new(files, holds, period.or(tokens.origin.period));
    let possible = timeline
        .as_ref()
        .map(|timeline| timeline.period.length() as f64 * tracks.len() as f64);
    origin.coverage = possible.map(|possible| (100.0 * total.observed / possible).min(100.0));
    Some(Serving {
        engines,
        total,
        running,
        tokens,
        restarts,
        ignored_router,
        origin,
        timeline,
    })
}

/// The series of each engine for one metric.
fn engines<'a>(
    files: &[Named<'a>],
    meaning: Meaning,
    ignored_router: &mut bool,
) -> Vec<Vec<&'a Series>> {
    let mut all: Vec<_> = files
        .iter()
        .flat_map(|(_, records)| &records.series)
        .filter(|series| series.meaning == meaning)
        .collect();
    if all.iter().any(|series| series.timed) {
        all.retain(|series| series.timed);
    }
    let hosts = |routed| -> HashSet<_> {
        all.iter()
            .filter(|series| series.subject.routed == routed)
            .map(|series| series.subject.host.as_str())
            .collect()
    };
    let (own, routed) = (hosts(false), hosts(true));
    // A router may know an engine by another address. Only if it names every engine as the engine names itself are
    // the rest of its addresses further engines.
    let comparable = own.is_subset(&routed);
    let mut engines = BTreeMap::<_, Vec<_>>::new();
    for series in all {
        if series.subject.routed && (!comparable || own.contains(series.subject.host.as_str())) {
            *ignored_router = true;
        } else {
            engines
                .entry(series.subject.engine)
                .or_default()
                .push(series);
        }
    }
    engines.into_values().collect()
}

/// One engine's tokens and restarts. Copies are scraped at different moments, so each is followed alone.
fn increase(series: &[&Series]) -> Option<(f64, usize)> {
    let mut copies = BTreeMap::<_, Vec<_>>::new();
    series.iter().for_each(|series| {
        copies
            .entry(series.subject.copy)
            .or_default()
            .push(&series.samples)
    });
    let follow = |copy: Vec<_>| {
        let (mut last, mut total, mut restarts) = (None, None, 0);
        merge(copy, |points| {
            let value = points.iter().map(|point| point.value).max().unwrap_or(0);
            if let Some(last) = last.replace(value) {
                restarts += usize::from(value < last);
                *total.get_or_insert(0.0) +=
                    value.checked_sub(last).unwrap_or(value) as f64 / THOUSANDTHS;
            }
        });
        Some((total?, restarts))
    };
    copies
        .into_values()
        .filter_map(follow)
        .max_by(|a: &(f64, _), b| a.0.total_cmp(&b.0))
}
