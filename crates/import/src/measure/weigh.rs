//! The series of one GPU or engine, merged into one reading a timestamp, each with the time that it stands for.

use std::collections::BTreeMap;

use crate::calendar::Period;
use crate::metrics::Meaning;
use crate::records::Series;
use crate::samples::{Point, THOUSANDTHS, merge};

/// A sample stands until the next if that is at most this many steps away.
const LONGEST_STAND: f64 = 3.0;

#[derive(Clone, Copy)]
pub struct Reading {
    pub value: f64,
    /// The share of the GPU that workloads hold, from 0 to 1.
    pub allocated: Option<f64>,
    /// The series that it is attributed to.
    pub series: usize,
}

/// One metric of one GPU or engine.
pub struct Track<'a> {
    pub series: Vec<&'a Series>,
    /// The median spacing in milliseconds. A lone sample, or one with no time, has none.
    pub step: Option<f64>,
}

impl<'a> Track<'a> {
    pub fn new(series: Vec<&'a Series>) -> Self {
        let step = series
            .iter()
            .all(|series| series.timed)
            .then(|| median_spacing(&series))
            .flatten();
        Self { series, step }
    }

    /// From the first sample to the end of the last one's `step`.
    pub fn period(&self, step: f64) -> Option<Period> {
        let ranges = self
            .series
            .iter()
            .filter(|series| series.timed)
            .filter_map(|series| series.samples.range());
        Period::covering(ranges.map(|(start, last)| Period {
            start,
            end: last + step.ceil() as i64,
        }))
    }

    /// Calls `each` with every reading's start and end. Where no track has a step, every reading weighs 1.
    #[inline]
    pub fn weigh(&self, usual_step: Option<f64>, mut each: impl FnMut(f64, f64, Reading)) {
        let step = self.step.or(usual_step);
        let mut standing: Option<(f64, Reading)> = None;
        let mut close = |(from, reading): (f64, Reading), next: f64| {
            let to = step.map_or(from + 1.0, |step| {
                if next - from > LONGEST_STAND * step {
                    from + step
                } else {
                    next
                }
            });
            each(from, to, reading);
        };
        merge(self.series.iter().map(|series| &series.samples), |points| {
            let time = points[0].time as f64;
            if let Some(previous) = standing.replace((time, self.reading(points))) {
                close(previous, time);
            }
        });
        standing
            .into_iter()
            .for_each(|last| close(last, f64::INFINITY));
    }

    #[inline]
    fn reading(&self, points: &[Point]) -> Reading {
        match points {
            [only] if self.slice(only).is_none() => self.alone(only),
            _ => self.combined(points),
        }
    }

    #[inline]
    fn alone(&self, point: &Point) -> Reading {
        let allocated = self.series[point.stream].allocated.map(f64::from);
        Reading {
            value: point.value as i64 as f64 / THOUSANDTHS,
            allocated,
            series: point.stream,
        }
    }

    /// Power and plain utilization describe the whole board, whatever slice they are labelled with.
    #[inline]
    fn slice(&self, point: &Point) -> Option<(u64, f64)> {
        let series = self.series[point.stream];
        series
            .subject
            .slice
            .filter(|_| !matches!(series.meaning, Meaning::Power | Meaning::Busy))
    }

    /// The largest of the whole GPU's values, or else the sum of each slice's largest, by its share.
    fn combined(&self, points: &[Point]) -> Reading {
        let allocated = |point: &Point| self.series[point.stream].allocated;
        let largest = |slice| {
            let of_slice = || {
                points
                    .iter()
                    .filter(move |point| self.slice(point) == slice)
            };
            let holder = of_slice().max_by_key(|point| (allocated(point), point.value))?;
            Some(self.alone(&Point {
                value: of_slice().map(|point| point.value).max()?,
                ..*holder
            }))
        };
        if let Some(whole) = largest(None) {
            return whole;
        }
        let holder = points
            .iter()
            .max_by_key(|point| (allocated(point), point.value))
            .unwrap_or(&points[0]);
        let (mut value, mut held, mut counted) = (0.0, 0.0, Vec::new());
        for (id, share) in points.iter().filter_map(|point| self.slice(point)) {
            if let Some(reading) = (!counted.contains(&id))
                .then(|| largest(Some((id, share))))
                .flatten()
            {
                counted.push(id);
                value += reading.value * share;
                held += reading.allocated.unwrap_or(0.0) * share;
            }
        }
        Reading {
            value: f64::min(value, 100.0),
            allocated: allocated(holder).map(|_| f64::min(held, 1.0)),
            series: holder.stream,
        }
    }
}

/// The step that a lone sample borrows from the other tracks. `None` if all are single instants.
pub fn usual_step<'a>(tracks: impl Iterator<Item = &'a Track<'a>>) -> Option<f64> {
    let mut steps: Vec<_> = tracks.filter_map(|track| track.step).collect();
    steps.sort_by(f64::total_cmp);
    steps.get(steps.len() / 2).copied()
}

fn median_spacing(series: &[&Series]) -> Option<f64> {
    // Spacings take few distinct values, so nearly every count goes to this table and not to the map.
    let mut recent = [(0i64, 0u64); 61];
    let mut counts = BTreeMap::<i64, u64>::new();
    let mut previous = None;
    merge(series.iter().map(|series| &series.samples), |points| {
        let Some(spacing) = previous
            .replace(points[0].time)
            .map(|previous| points[0].time - previous)
        else {
            return;
        };
        let entry = &mut recent[spacing as u32 as usize % 61];
        if entry.0 != spacing {
            *counts.entry(entry.0).or_default() += entry.1;
            *entry = (spacing, 0);
        }
        entry.1 += 1;
    });
    recent
        .iter()
        .for_each(|&(spacing, count)| *counts.entry(spacing).or_default() += count);
    let total: u64 = counts.values().sum();
    let at = |rank: u64| {
        let mut passed = 0;
        counts.iter().find_map(|(&spacing, count)| {
            passed += count;
            (passed > rank).then_some(spacing as f64)
        })
    };
    Some((at(total.checked_sub(1)? / 2)? + at(total / 2)?) / 2.0)
}
