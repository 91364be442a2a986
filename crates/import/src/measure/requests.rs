//! Request logs to counts of requests and tokens.

use super::timeline::drawn_width;
use super::{Named, Origin, Tokens};
use crate::calendar::{MINUTE, Period, SECOND};
use crate::samples::{Samples, merge};

/// A log holds only each request's start, so the share of time in use depends on the bin.
const BINS: [(i64, &str); 3] = [
    (SECOND, "1 second"),
    (10 * SECOND, "10 seconds"),
    (MINUTE, "1 minute"),
];

pub struct Requests {
    pub count: u64,
    pub tokens: Tokens,
    /// Each bin's width in words, and the % of such bins in which a request arrived.
    pub duty_by_bin: Vec<(&'static str, f64)>,
    /// The start of each stretch of time, and its requests a minute.
    pub timeline: Vec<(i64, f64)>,
}

pub fn measure(files: &[Named]) -> Option<Requests> {
    let logs: Vec<_> = files
        .iter()
        .filter_map(|(_, records)| records.requests.as_ref())
        .collect();
    let inputs: Vec<_> = logs.iter().map(|log| &log.input).collect();
    let outputs: Vec<_> = logs.iter().map(|log| &log.output).collect();
    let ranges = inputs
        .iter()
        .chain(&outputs)
        .filter_map(|samples| samples.range());
    let ranges = ranges.map(|(start, end)| Period { start, end });
    // Logs of a single moment, such as a week's totals, show no pace of their own to tell a gap by.
    let stretches = match ranges.clone().all(|range| range.length() > 0) {
        true => Period::joined(ranges),
        false => Vec::from_iter(Period::covering(ranges)),
    };
    let seen = Period::covering(stretches.iter().copied())?;

    let count_of = |side: &[&Samples]| side.iter().map(|samples| samples.count()).sum::<u64>();
    let width = drawn_width(seen);
    let mut per_slot = vec![0u64; (seen.length() / width + 1) as usize];
    let (mut count, mut moments, mut bins) = (0, 0, [(i64::MIN, 0u64); BINS.len()]);
    let mut note = |time: i64, requests: u64| {
        (count, moments) = (count + requests, moments + 1);
        per_slot[((time - seen.start) / width) as usize] += requests;
        for ((width, _), (last, used)) in BINS.iter().zip(&mut bins) {
            *used += u64::from(std::mem::replace(last, time / width) != time / width);
        }
    };
    let (input, output) = match count_of(&inputs) >= count_of(&outputs) {
        true => (total(&inputs, &mut note), total(&outputs, |_, _| ())),
        false => (total(&inputs, |_, _| ()), total(&outputs, &mut note)),
    };
    // The last row stands for as long as the others do on average, which matters for daily totals.
    let logged: i64 = stretches.iter().map(|stretch| stretch.length()).sum();
    let spacing = logged / (moments - stretches.len() as i64).max(1);
    let covered = Period::joined(stretches.iter().map(|&stretch| Period {
        end: stretch.end + spacing,
        ..stretch
    }));
    let duty = |(&(width, name), (_, used)): (&(i64, _), (i64, u64))| {
        let bins: i64 = stretches
            .iter()
            .map(|stretch| stretch.end / width - stretch.start / width + 1)
            .sum();
        (name, 100.0 * used as f64 / bins as f64)
    };
    let per_minute = |(index, requests): (usize, u64)| {
        (
            seen.start + index as i64 * width,
            requests as f64 * MINUTE as f64 / width as f64,
        )
    };
    Some(Requests {
        count,
        tokens: Tokens {
            output,
            input,
            origin: Origin::over(files, |records| records.requests.is_some(), &covered),
        },
        duty_by_bin: BINS.iter().zip(bins).map(duty).collect(),
        timeline: per_slot.into_iter().enumerate().map(per_minute).collect(),
    })
}

/// The tokens in several logs, telling `note` how many requests came at each time. A request that two logs hold,
/// with the same time and the same count, is one.
fn total(logs: &[&Samples], mut note: impl FnMut(i64, u64)) -> Option<f64> {
    let (mut tokens, mut sorted) = (None, Vec::new());
    merge(logs.iter().copied(), |points| {
        sorted.clear();
        sorted.extend(points.iter().map(|point| (point.value, point.stream)));
        sorted.sort_unstable();
        let mut requests = 0;
        for same_count in sorted.chunk_by(|a, b| a.0 == b.0) {
            let copies = same_count
                .chunk_by(|a, b| a.1 == b.1)
                .map(<[_]>::len)
                .max()
                .unwrap_or(0) as u64;
            *tokens.get_or_insert(0.0) += same_count[0].0 as f64 * copies as f64;
            requests += copies;
        }
        note(points[0].time, requests);
    });
    tokens
}
