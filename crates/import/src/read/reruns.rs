//! Logs of several machines that were joined into one file. With no host or UUID, their GPUs look like one machine's,
//! and the only sign is that a GPU's readings run through the same time again with other samples.

use crate::doubt::MATERIAL;
use crate::records::Series;
use crate::samples::merge;

/// Shorter runs on average mean rows in no order, as after sorting by another column.
const SHORTEST_RUN: u64 = 8;

pub const WARNING: &str = "The log runs through the same time more than once, and names no host. If it joins several \
    machines' logs, drop them as separate files: as it is, they count as one machine.";

pub fn has_reruns(series: &Series) -> bool {
    let gpu = &series.subject;
    let is_hostless = gpu.uuid.is_empty() && gpu.serial.is_empty() && gpu.host.is_empty();
    if !is_hostless || !series.timed {
        return false;
    }
    let mut runs = series.samples.rising_runs();
    let count = series.samples.count();
    if runs.len() < 2 || runs.len() as u64 * SHORTEST_RUN > count {
        return false;
    }
    runs.sort_unstable();
    let (mut shared, mut reached) = (Vec::new(), i64::MIN);
    for (start, end) in runs {
        if start < reached {
            shared.push(start..=end.min(reached));
        }
        reached = reached.max(end);
    }
    let mut unmatched = 0;
    merge([&series.samples], |points| {
        let is_copied = points.len() > 1 && points.iter().all(|it| it.value == points[0].value);
        let begun = shared.partition_point(|span| *span.start() <= points[0].time);
        let is_shared = shared[..begun]
            .last()
            .is_some_and(|span| span.contains(&points[0].time));
        unmatched += u64::from(is_shared && !is_copied);
    });
    unmatched >= SHORTEST_RUN && unmatched as f64 > MATERIAL * count as f64
}
