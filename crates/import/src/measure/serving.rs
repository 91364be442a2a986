//! A model server's gauges and counters to its duty and its tokens, with each engine counted once.

use std::collections::{BTreeMap, HashSet};

use super::timeline::{Mean, Timeline, Use};
use super::weigh::{Track, usual_step};
use super::{Named, Origin, Tokens};
use crate::calendar::Period;
use crate::doubt::{Decisions, Topic};
use crate::metrics::{Meaning, Thing};
use crate::records::{Records, Series, Stage};
use crate::samples::{Samples, THOUSANDTHS, merge};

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

pub fn measure(files: &[Named], decisions: &Decisions) -> Option<Serving> {
    let holds = |records: &Records| {
        records
            .series
            .iter()
            .any(|series| series.meaning.thing() == Thing::Engine)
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
    let tracks: Vec<_> = gauges.into_iter().map(Track::of).collect();
    let step = usual_step(tracks.iter());
    let period = Period::covering(tracks.iter().filter_map(|track| track.period(step)));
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
    let window = period.and(decisions.period(Topic::Readings).or(period));
    let mut origin = Origin::new(files, holds, window.or(tokens.origin.period));
    origin.coverage = step.and(window).map(|window| {
        let possible = window.length() as f64 * tracks.len() as f64;
        (100.0 * total.observed / possible).min(100.0)
    });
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
    if meaning != Meaning::Running {
        drop_prefill_counts(&mut all);
    }
    let is_routed = |series: &Series| series.subject.stage == Stage::Router;
    let hosts = |routed| -> HashSet<_> {
        all.iter()
            .filter(|series| is_routed(series) == routed)
            .map(|series| series.subject.host.as_str())
            .collect()
    };
    let (own, routed) = (hosts(false), hosts(true));
    // A router may know an engine by another address. Only if it names every engine as the engine names itself are
    // the rest of its addresses further engines.
    let comparable = own.is_subset(&routed);
    let mut engines = BTreeMap::<_, Vec<_>>::new();
    for series in all {
        if is_routed(series) && (!comparable || own.contains(series.subject.host.as_str())) {
            *ignored_router = true;
        } else {
            engines
                .entry(series.subject.group)
                .or_default()
                .push(series);
        }
    }
    engines.into_values().collect()
}

/// Where prefill and decode run apart, both count each request's tokens, and only decode counts them all.
fn drop_prefill_counts(all: &mut Vec<&Series>) {
    let decoded: HashSet<_> = all
        .iter()
        .filter(|series| series.subject.stage == Stage::Decode)
        .map(|series| series.subject.model.clone())
        .collect();
    all.retain(|series| {
        series.subject.stage != Stage::Prefill || !decoded.contains(&series.subject.model)
    });
}

/// One engine's tokens and restarts: of its total where it has one, or else of the lines of its breakdown.
fn increase(series: &[&Series]) -> Option<(f64, usize)> {
    let mut parts = BTreeMap::<_, BTreeMap<_, Vec<_>>>::new();
    for series in series {
        let part = series.subject.part.map(|part| part.id);
        let copies = parts.entry(part).or_default();
        let copy = copies.entry(series.subject.member).or_default();
        copy.push(&series.samples);
    }
    let of_copies = |copies: BTreeMap<_, _>| increase_of_copies(copies.into_values().collect());
    let total = parts.remove(&None).and_then(of_copies);
    let lines = parts.into_values().filter_map(of_copies);
    let summed = lines.reduce(|a, b| (a.0 + b.0, a.1.max(b.1)));
    // A counter with no label may also be an empty line of the breakdown itself.
    total
        .into_iter()
        .chain(summed)
        .max_by(|a, b| a.0.total_cmp(&b.0))
}

/// Copies are scraped at different moments, so each is followed alone. The one that counted most is used, and the
/// others only for time that it does not cover.
fn increase_of_copies(copies: Vec<Vec<&Samples>>) -> Option<(f64, usize)> {
    let mut ranked: Vec<_> = copies
        .iter()
        .filter_map(|copy| Some((follow(copy, &[])?, copy)))
        .collect();
    ranked.sort_by(|a, b| b.0.0.total_cmp(&a.0.0));
    let (mut tokens, restarts) = ranked.first()?.0;
    let mut covered = Vec::new();
    for (_, copy) in ranked {
        if !covered.is_empty() {
            tokens += follow(copy, &covered)?.0;
        }
        let ranges = copy.iter().filter_map(|samples| samples.range());
        let span = Period::covering(ranges.map(|(start, end)| Period { start, end }));
        covered.extend(span);
    }
    Some((tokens, restarts))
}

/// A counter's increase and restarts, without the steps that fall within `covered`. `None` for a single sample.
fn follow(copy: &[&Samples], covered: &[Period]) -> Option<(f64, usize)> {
    let (mut last, mut total, mut restarts) = (None, None, 0);
    merge(copy.iter().copied(), |points| {
        let end = points[0].time;
        let value = points.iter().map(|point| point.value).fold(0, u64::max);
        let Some((start, before)) = last.replace((end, value)) else {
            return;
        };
        restarts += usize::from(value < before);
        let step = Period { start, end };
        let is_new = covered.iter().all(|span| span.overlap(step) == 0);
        let tokens = value.checked_sub(before).unwrap_or(value);
        *total.get_or_insert(0.0) += f64::from(is_new) * tokens as f64 / THOUSANDTHS;
    });
    Some((total?, restarts))
}
