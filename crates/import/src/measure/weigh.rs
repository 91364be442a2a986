//! The series of one GPU or engine, merged into one reading a timestamp, each with the time that it stands for.

use std::collections::BTreeMap;

use crate::calendar::Period;
use crate::records::{Part, Series};
use crate::samples::{Point, Samples, THOUSANDTHS, in_batches, merge};

/// A sample stands until the next if that is at most this many steps away.
const LONGEST_STAND: f64 = 3.0;
/// Fewer show no pattern.
const ENOUGH_SPACINGS: u64 = 40;

#[derive(Clone, Copy)]
pub struct Reading {
    pub value: f64,
    /// The share of the GPU that workloads hold, from 0 to 1.
    pub allocated: Option<f64>,
    /// The strand that it is attributed to.
    pub strand: usize,
}

/// A series, and how it counts within its track.
#[derive(Clone, Copy)]
pub struct Strand<'a> {
    pub series: &'a Series,
    /// Whether a workload holds it, if that is known.
    pub allocated: Option<bool>,
    pub part: Option<Part>,
    /// Whether its values describe the whole, whatever part it is labelled with, as a board's power does.
    pub reads_whole: bool,
}

impl<'a> Strand<'a> {
    pub fn of(series: &'a Series) -> Self {
        Self {
            series,
            allocated: None,
            part: series.subject.part,
            reads_whole: series.subject.part.is_none(),
        }
    }
}

/// One metric of one GPU, engine or pod.
pub struct Track<'a> {
    pub strands: Vec<Strand<'a>>,
    /// The median spacing in milliseconds. A lone sample, or one with no time, has none.
    pub step: Option<f64>,
}

impl<'a> Track<'a> {
    pub fn new(strands: Vec<Strand<'a>>) -> Self {
        let samples: Vec<_> = strands.iter().map(|it| &it.series.samples).collect();
        let is_timed = strands.iter().all(|strand| strand.series.timed);
        let step = is_timed.then(|| step(&samples)).flatten();
        Self { strands, step }
    }

    pub fn of(series: Vec<&'a Series>) -> Self {
        Self::new(series.into_iter().map(Strand::of).collect())
    }

    /// From the first sample to the end of the last one's step.
    pub fn period(&self, usual_step: Option<f64>) -> Option<Period> {
        let step = self
            .step
            .or(usual_step)
            .map_or(0, |step| step.ceil() as i64);
        let ranges = self
            .strands
            .iter()
            .filter(|strand| strand.series.timed)
            .filter_map(|strand| strand.series.samples.range());
        Period::covering(ranges.map(|(start, last)| Period {
            start,
            end: last + step,
        }))
    }

    /// Calls `each` with every reading's start and end. Where no track has a step, every reading weighs 1.
    #[inline]
    pub fn weigh(&self, usual_step: Option<f64>, each: impl FnMut(f64, f64, Reading)) {
        self.stand(usual_step, |points| self.reading(points), each);
    }

    /// As [`Track::weigh`], with whatever `read` makes of each moment's points.
    #[inline]
    pub fn stand<T>(
        &self,
        usual_step: Option<f64>,
        read: impl Fn(&[Point]) -> T,
        mut each: impl FnMut(f64, f64, T),
    ) {
        let step = self.step.or(usual_step);
        let mut standing: Option<(f64, T)> = None;
        let mut close = |(from, reading): (f64, T), next: f64| {
            let to = step.map_or(from + 1.0, |step| {
                if next - from > LONGEST_STAND * step {
                    from + step
                } else {
                    next
                }
            });
            each(from, to, reading);
        };
        let streams = self.strands.iter().map(|strand| &strand.series.samples);
        merge(streams, |points| {
            let time = points[0].time as f64;
            if let Some(previous) = standing.replace((time, read(points))) {
                close(previous, time);
            }
        });
        standing
            .into_iter()
            .for_each(|last| close(last, f64::INFINITY));
    }

    #[inline(always)]
    pub fn reading(&self, points: &[Point]) -> Reading {
        match points {
            [only] if self.strands[only.stream].part.is_none() => Reading {
                value: value_of(only),
                allocated: self.strands[only.stream].allocated.map(f64::from),
                strand: only.stream,
            },
            _ => self.combined(points),
        }
    }

    /// What describes the whole wins, and the largest of those. Otherwise the parts add up.
    fn combined(&self, points: &[Point]) -> Reading {
        let strand = |point: &Point| &self.strands[point.stream];
        let held = |point: &Point| f64::from(strand(point).allocated == Some(true));
        let holder = points
            .iter()
            .max_by_key(|point| (strand(point).allocated, point.value))
            .unwrap_or(&points[0]);
        let of_whole = points.iter().filter(|point| strand(point).reads_whole);
        let value = of_whole.map(value_of).reduce(f64::max);
        let share_held = if points.iter().any(|point| strand(point).part.is_some()) {
            self.sum_of_parts(points, held).min(1.0)
        } else {
            held(holder)
        };
        Reading {
            value: value.unwrap_or_else(|| self.sum_of_parts(points, value_of)),
            allocated: strand(holder).allocated.map(|_| share_held),
            strand: holder.stream,
        }
    }

    /// Each part's largest amount, by its share.
    fn sum_of_parts(&self, points: &[Point], amount: impl Fn(&Point) -> f64) -> f64 {
        let part = |point: &Point| self.strands[point.stream].part;
        let mut sum = 0.0;
        for (position, point) in points.iter().enumerate() {
            let is_same = |other: &&Point| part(other) == part(point);
            let is_first = !points[..position].iter().any(|other| is_same(&other));
            if let Some(Part { share, .. }) = part(point).filter(|_| is_first) {
                let copies = points[position..].iter().filter(is_same);
                sum += share * copies.map(&amount).fold(0.0, f64::max);
            }
        }
        sum
    }
}

#[inline]
pub fn value_of(point: &Point) -> f64 {
    point.value as i64 as f64 / THOUSANDTHS
}

/// The step that a lone sample borrows from the other tracks. `None` if all are single instants.
pub fn usual_step<'a>(tracks: impl Iterator<Item = &'a Track<'a>>) -> Option<f64> {
    let mut steps: Vec<_> = tracks.filter_map(|track| track.step).collect();
    steps.sort_by(f64::total_cmp);
    steps.get(steps.len() / 2).copied()
}

/// The median spacing within each series, since replicas that scrape a moment apart would halve that of all together.
/// Only where every series is a single sample do the times between them count.
fn step(series: &[&Samples]) -> Option<f64> {
    let mut spacings = Spacings::default();
    for samples in series {
        spacings.count_in(&[samples]);
    }
    spacings.median().or_else(|| {
        spacings.count_in(series);
        spacings.median()
    })
}

#[derive(Default)]
struct Spacings(BTreeMap<i64, u64>);

impl Spacings {
    fn count_in(&mut self, streams: &[&Samples]) {
        // Spacings take few distinct values, so nearly every count goes to this table and not to the map.
        let mut recent = [(0i64, 0u64); 61];
        let mut previous = None;
        in_batches(streams, &mut |points| {
            let mut last = previous.unwrap_or(points.first().map_or(0, |first| first.time));
            for point in points {
                let spacing = point.time - std::mem::replace(&mut last, point.time);
                let entry = &mut recent[spacing as u32 as usize % 61];
                if entry.0 != spacing {
                    self.add(std::mem::replace(entry, (spacing, 0)));
                }
                entry.1 += 1;
            }
            previous = points.last().map(|point| point.time).or(previous);
        });
        recent.into_iter().for_each(|entry| self.add(entry));
    }

    fn add(&mut self, (spacing, count): (i64, u64)) {
        if spacing > 0 && count > 0 {
            *self.0.entry(spacing).or_default() += count;
        }
    }

    fn median(&self) -> Option<f64> {
        let total: u64 = self.0.values().sum();
        let at = |rank: u64| {
            let mut passed = 0;
            self.0.iter().find_map(|(&spacing, count)| {
                passed += count;
                (passed > rank).then_some(spacing as f64)
            })
        };
        let median = (at(total.checked_sub(1)? / 2)? + at(total / 2)?) / 2.0;
        // Two replicas that write to one series leave every other spacing short. The step is then a pair's.
        let above = at(total * 11 / 20)?;
        let alternates = total >= ENOUGH_SPACINGS && above > LONGEST_STAND * median;
        Some(if alternates { median + above } else { median })
    }
}
