//! Request logs to counts of requests and tokens.

use std::collections::BTreeMap;

use super::Covered;
use super::origin::{Named, Origin};
use super::overlap::ask;
use super::peak::Load;
use super::period::LONG_PAUSE;
use super::timeline::drawn_width;
use super::tokens::Tokens;
use crate::calendar::{MINUTE, Period, SECOND};
use crate::doubt::{Decisions, MATERIAL, Overlap, Topic};
use crate::problem::excerpt;
use crate::records::RequestLog;
use crate::samples::{Point, Samples, merge};

/// A log holds only each request's start, so the share of time in use depends on the bin.
const BINS: [(i64, &str); 3] = [
    (SECOND, "1 second"),
    (10 * SECOND, "10 seconds"),
    (MINUTE, "1 minute"),
];

pub struct Requests {
    pub tokens: Tokens,
    /// Each bin's width in words, and the % of such bins in which a request arrived. Totals give none.
    pub duty_by_bin: Vec<(&'static str, f64)>,
    /// The start of each stretch of time, and its requests a minute.
    pub timeline: Vec<(i64, f64)>,
}

struct Log<'a> {
    file: u32,
    name: &'a str,
    rows: &'a RequestLog,
    /// What it does to earlier logs, at a time that they hold too.
    way: Overlap,
}

pub fn measure(files: &[Named], decisions: &Decisions) -> Option<Requests> {
    let logs = files.iter().filter_map(|&(name, records)| {
        Some(Log {
            file: records.file,
            name,
            rows: records.requests.as_ref()?,
            way: decisions.overlap(records.file).unwrap_or(Overlap::Merges),
        })
    });
    let logs: Vec<_> = logs.collect();
    logs.first()?;
    let are_totals = logs.iter().all(|log| log.rows.holds_totals);
    let covered = match are_totals {
        true => Covered::of_dates(Topic::Requests, &dates(&logs)),
        false => Covered::of_files(None, logs.iter().map(|log| covered(log.rows))),
    };
    let covered = covered.decided(Topic::Requests, decisions);
    let mut origin = Origin::covering(files, |records| records.requests.is_some(), &covered);
    for (earlier, later) in clashes(&logs) {
        if decisions.overlap(later.file).is_none() {
            origin
                .doubts
                .push(ask(later.file, later.name, earlier.name, later.way));
        }
    }

    origin.cautions.extend(mix_of_models(&logs));

    let sum = |pick: fn(&RequestLog) -> &Samples| total(&logs, pick, |_, _| ());
    let mut arrivals = covered.period().filter(|_| !are_totals).map(Arrivals::new);
    let note = |time, requests| arrivals.iter_mut().for_each(|all| all.add(time, requests));
    let count = total(&logs, |log| &log.requests, note);
    let (duty_by_bin, timeline) = match arrivals {
        Some(arrivals) => (arrivals.duty_by_bin(&covered), arrivals.per_minute()),
        None => (Vec::new(), Vec::new()),
    };
    let mut load = Load::default();
    let output = total(
        &logs,
        |log| &log.output,
        |time, tokens| load.add(time, tokens),
    );
    let has_totals = logs.iter().any(|log| log.rows.holds_totals);
    Some(Requests {
        tokens: Tokens {
            output,
            input: sum(|log| &log.input),
            cached: sum(|log| &log.cached),
            requests: count.filter(|_| logs.iter().all(|log| log.rows.requests.count() > 0)),
            peak_ratio: load.peak_ratio(origin.hours()).filter(|_| !has_totals),
            origin,
        },
        duty_by_bin,
        timeline,
    })
}

/// A caution, if more than a trifle of the tokens are not the main model's.
fn mix_of_models(logs: &[Log]) -> Option<String> {
    let mut by_model = BTreeMap::<&[u8], f64>::new();
    for (model, tokens) in logs.iter().flat_map(|log| &log.rows.models) {
        *by_model.entry(model).or_default() += tokens;
    }
    let (main, most) = by_model.iter().max_by(|a, b| a.1.total_cmp(b.1))?;
    let share = most / by_model.values().sum::<f64>();
    (share < 1.0 - MATERIAL).then(|| {
        format!(
            "The tokens are of {} models, {:.0}% of them {}. One price and one speed are applied to all: use their \
             average, or export one model.",
            by_model.len(),
            100.0 * share,
            excerpt(main)
        )
    })
}

/// The side that has a sample for every row.
fn fullest(log: &RequestLog) -> &Samples {
    match log.input.count() > log.output.count() {
        true => &log.input,
        false => &log.output,
    }
}

fn dates(logs: &[Log]) -> BTreeMap<i64, f64> {
    let mut dates = BTreeMap::new();
    total(logs, fullest, |time, tokens| _ = dates.insert(time, tokens));
    dates
}

/// From a log's first request to its last, and as long again as one request follows another.
fn covered(log: &RequestLog) -> Covered {
    let Some((first, last)) = fullest(log).range() else {
        return Covered::default();
    };
    let long_pause = (LONG_PAUSE * (last - first) as f64) as i64;
    let (mut bursts, mut moments) = (Vec::<(Period, u64)>::new(), 0);
    merge([fullest(log)], |points| {
        let (time, rows) = (points[0].time, points.len() as u64);
        moments += 1;
        match bursts.last_mut() {
            Some(burst) if time - burst.0.end <= long_pause => {
                burst.0.end = time;
                burst.1 += rows;
            }
            _ => bursts.push((
                Period {
                    start: time,
                    end: time,
                },
                rows,
            )),
        }
    });
    let mut covered = Covered::of_bursts(Topic::Requests, &bursts);
    let logged: i64 = covered.stretches.iter().map(|it| it.length()).sum();
    let spacing = logged / (moments - covered.stretches.len() as i64).max(1);
    covered
        .stretches
        .iter_mut()
        .for_each(|it| it.end += spacing);
    covered
}

/// Pairs of logs whose totals for one time differ, or that are equal under two names. Single requests need no such
/// care: one that two logs share is the same request, and any other is another.
fn clashes<'a>(logs: &'a [Log]) -> Vec<(&'a Log<'a>, &'a Log<'a>)> {
    let clash = |earlier: &Log, later: &Log| {
        let (mut differ, mut alone) = (false, false);
        merge([fullest(earlier.rows), fullest(later.rows)], |points| {
            let [before, after] = [0, 1].map(|stream| values_of(points, stream));
            let is_shared = !before.is_empty() && !after.is_empty();
            alone |= !is_shared;
            differ |= is_shared && before != after;
        });
        differ || (!alone && earlier.name != later.name)
    };
    let totals: Vec<_> = logs.iter().filter(|log| log.rows.holds_totals).collect();
    let pairs = totals.iter().enumerate().filter_map(|(at, later)| {
        let earlier = totals[..at].iter().find(|earlier| clash(earlier, later))?;
        Some((*earlier, *later))
    });
    pairs.collect()
}

fn values_of(points: &[Point], stream: usize) -> Vec<u64> {
    let own = points.iter().filter(|point| point.stream == stream);
    let mut values: Vec<_> = own.map(|point| point.value).collect();
    values.sort_unstable();
    values
}

/// The sum of one column over all logs, telling `note` the sum at each time.
fn total(
    logs: &[Log],
    pick: fn(&RequestLog) -> &Samples,
    mut note: impl FnMut(i64, f64),
) -> Option<f64> {
    let mut total = None;
    merge(logs.iter().map(|log| pick(log.rows)), |points| {
        let is_one_log = points.iter().all(|point| point.stream == points[0].stream);
        let sum: f64 = match is_one_log {
            true => points.iter().map(|point| point.value as f64).sum(),
            false => combined(logs, points)
                .iter()
                .map(|&value| value as f64)
                .sum(),
        };
        *total.get_or_insert(0.0) += sum;
        note(points[0].time, sum);
    });
    total
}

/// The values that count at a time that several logs hold.
fn combined(logs: &[Log], points: &[Point]) -> Vec<u64> {
    let mut kept = Vec::new();
    for (stream, log) in logs.iter().enumerate() {
        let values = values_of(points, stream);
        match log.way {
            Overlap::Replaces if !values.is_empty() => kept.clear(),
            Overlap::Merges => {
                for value in &values {
                    let repeated = kept.iter().position(|other| other == value);
                    repeated.map(|at| kept.swap_remove(at));
                }
            }
            _ => {}
        }
        kept.extend(values);
    }
    kept
}

/// When requests came.
struct Arrivals {
    period: Period,
    width: i64,
    per_slot: Vec<f64>,
    /// For each of [`BINS`], the last one used and how many have been.
    bins: [(i64, u64); BINS.len()],
    last: i64,
}

impl Arrivals {
    fn new(period: Period) -> Self {
        let width = drawn_width(period);
        Self {
            period,
            width,
            per_slot: vec![0.0; (period.length() / width + 1) as usize],
            bins: [(i64::MIN, 0); BINS.len()],
            last: period.start,
        }
    }

    fn add(&mut self, time: i64, requests: f64) {
        if !self.period.holds(time) {
            return;
        }
        self.last = time;
        self.per_slot[((time - self.period.start) / self.width) as usize] += requests;
        for ((width, _), (last, used)) in BINS.iter().zip(&mut self.bins) {
            *used += u64::from(std::mem::replace(last, time / width) != time / width);
        }
    }

    fn duty_by_bin(&self, covered: &Covered) -> Vec<(&'static str, f64)> {
        let duty = |(&(width, name), (_, used)): (&(i64, _), (i64, u64))| {
            let bins = |it: &Period| (it.end.min(self.last) / width - it.start / width + 1).max(1);
            let all: i64 = covered.stretches.iter().map(bins).sum();
            (name, (100.0 * used as f64 / all as f64).min(100.0))
        };
        BINS.iter().zip(self.bins).map(duty).collect()
    }

    fn per_minute(&self) -> Vec<(i64, f64)> {
        let starts = (self.period.start..=self.last).step_by(self.width as usize);
        let rates = self
            .per_slot
            .iter()
            .map(|count| count * MINUTE as f64 / self.width as f64);
        starts.zip(rates).collect()
    }
}
