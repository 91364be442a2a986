//! The window that a list of jobs was exported for. A scheduler lists the jobs that ran within it, and some of those
//! began before it or ended after it. The other jobs of that time are not listed, so it is unknown and not idle.

use super::period::{Covered, LEAST_PAUSE, choose_between};
use crate::calendar::{DAY, Month, Period};
use crate::doubt::{Doubt, MATERIAL, Topic};
use crate::records::Job;
use crate::screen::Action;

/// Fewer starts do not show how long a list usually goes without one.
const FEWEST_STARTS: usize = 10;

/// The time that one list covers, and all the time that its jobs reach.
pub struct Listed {
    pub window: Covered,
    pub reach: Covered,
}

impl Listed {
    pub fn of(jobs: &[Job]) -> Self {
        let mut spans: Vec<_> = jobs.iter().filter_map(Job::span).collect();
        spans.sort_by_key(|span| span.start);
        let bursts: Vec<_> = Period::joined(spans.iter().copied())
            .into_iter()
            .map(|burst| {
                let before = |time: i64| spans.partition_point(|span| span.start < time);
                (burst, (before(burst.end + 1) - before(burst.start)) as u64)
            })
            .collect();
        let reach = Covered::of_bursts(Topic::Jobs, &bursts);
        let window = match *reach.stretches.as_slice() {
            [whole] => Covered::certain(vec![window(&spans, whole)]),
            _ => reach.clone(),
        };
        Self { window, reach }
    }
}

fn window(by_start: &[Period], whole: Period) -> Period {
    let ends = || by_start.iter().map(|span| span.end);
    let starts = || by_start.iter().map(|span| span.start);
    let first_end = ends().min().unwrap_or(whole.end);
    // No listed job ended before the window opened, so the last start before the first end is about when it did.
    let opening = starts().rfind(|&start| start < first_end);
    let opening = opening.unwrap_or(whole.start);
    let lead_in = opening - whole.start;
    let is_long = lead_in > LEAST_PAUSE && lead_in as f64 > MATERIAL * whole.length() as f64;
    let start = if is_long { opening } else { whole.start };

    let mut later: Vec<_> = starts().filter(|&start| start >= opening).collect();
    later.dedup();
    let pauses = later.windows(2).map(|pair| pair[1] - pair[0]);
    let Some(pause) = pauses.max().filter(|_| later.len() >= FEWEST_STARTS) else {
        return Period { start, ..whole };
    };
    // `sacct -T` cuts every job that crosses an edge of the window to that edge.
    let is_cut = starts().filter(|&it| it == whole.start).count() > 1
        && ends().filter(|&it| it == whole.end).count() > 1;
    let month = Month::of(first_end).period().start;
    let opens_a_month = !is_cut && month > whole.start && first_end - month <= pause;
    let window = Period {
        start: if opens_a_month { month } else { start },
        end: match is_cut || Month::of(whole.end).period().start == whole.end {
            true => whole.end,
            false => closing(later[later.len() - 1], pause, whole.end),
        },
    };
    window.within(whole).unwrap_or(whole)
}

/// The window was still open at the last start, and is not known to be for longer than the longest `pause` between
/// starts. Exports are asked for by dates, so a midnight in that time is where it closed.
fn closing(last_start: i64, pause: i64, last_end: i64) -> i64 {
    let midnight = (last_start / DAY + 1) * DAY;
    if midnight < last_end && midnight - last_start <= pause {
        midnight
    } else if last_end - last_start <= pause.max(LEAST_PAUSE) {
        last_end
    } else {
        last_start
    }
}

/// A doubt, if the time outside the lists' windows would move the number of GPUs that jobs held on average.
pub fn doubt(jobs: &[Job], window: &Covered, reach: &Covered) -> Option<Doubt> {
    let spans = || {
        jobs.iter()
            .filter_map(|job| Some((job.span()?, f64::from(job.gpus))))
    };
    let mean_held = |time: &Covered| {
        let held = spans().map(|(span, gpus)| gpus * time.overlap(span) as f64);
        Some(held.sum::<f64>() / time.overlap(time.period()?) as f64)
    };
    if window.stretches == reach.stretches {
        return None;
    }
    let (inside, all) = (mean_held(window)?, mean_held(reach)?);
    if (inside - all).abs() <= MATERIAL * inside {
        return None;
    }
    let crossing = spans().filter(|(span, _)| window.overlap(*span) < span.length());
    let (period, whole) = (window.period()?, reach.period()?);
    let words = format!(
        "The jobs seem to be listed for {}, but some began earlier or ended later ({} in all). Other jobs of that \
         time are not listed, so shares and sizing leave it out as unknown.",
        period.name(),
        crossing.count()
    );
    Some(match window.stretches.len() {
        1 => choose_between(Topic::Jobs, words, &[period, whole]),
        // As one period, the time between the lists would be idle.
        _ => choose_between(Topic::Jobs, words, &[whole])
            .or("Leave it out", Action::AcceptPeriod(Topic::Jobs)),
    })
}
