//! Time-weighted means, in total and in bins of time.

use crate::calendar::{DAY, HOUR, MINUTE, Month, Period, SECOND, hour_of_week};

/// Each divides the next, and the hour is one of them.
const WIDTHS: [i64; 10] = [
    SECOND,
    5 * SECOND,
    15 * SECOND,
    MINUTE,
    5 * MINUTE,
    15 * MINUTE,
    HOUR,
    6 * HOUR,
    DAY,
    7 * DAY,
];
const POINTS_DRAWN: i64 = 200;
const LEAST_COVERED: f64 = 0.25;

/// The narrowest round width that cuts `period` into at most `count` bins.
pub fn bin_width(period: Period, count: i64) -> i64 {
    WIDTHS
        .into_iter()
        .find(|width| period.length() / width < count)
        .unwrap_or(period.length() / count / DAY * DAY + DAY)
}

pub fn drawn_width(period: Period) -> i64 {
    bin_width(period, POINTS_DRAWN)
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Mean {
    pub sum: f64,
    /// Milliseconds for which there was a value.
    pub time: f64,
}

impl Mean {
    /// One millisecond at `value`.
    #[inline]
    pub fn of(value: Option<f64>) -> Self {
        value.map_or(Self::default(), |sum| Self { sum, time: 1.0 })
    }

    #[inline]
    pub fn add(&mut self, other: Self, times: f64) {
        self.sum += other.sum * times;
        self.time += other.time * times;
    }

    pub fn value(self) -> Option<f64> {
        (self.time > 0.0).then(|| self.sum / self.time)
    }
}

/// How some GPU time was used. Shares are percentages.
#[derive(Clone, Copy, Debug, Default)]
pub struct Use {
    /// Milliseconds.
    pub observed: f64,
    pub allocated: Mean,
    pub busy: Mean,
    pub duty: Mean,
    pub sm_active: Mean,
}

impl Use {
    #[inline]
    pub fn add(&mut self, other: &Self, times: f64) {
        self.observed += other.observed * times;
        self.allocated.add(other.allocated, times);
        self.busy.add(other.busy, times);
        self.duty.add(other.duty, times);
        self.sm_active.add(other.sm_active, times);
    }

    pub fn hours(&self) -> f64 {
        self.observed / HOUR as f64
    }
}

pub struct Timeline {
    pub period: Period,
    start: i64,
    width: i64,
    bins: Vec<Use>,
    /// The bin last added to, with its start and end. The next stretch is nearly always within it.
    last: (usize, f64, f64),
}

impl Timeline {
    pub fn new(period: Period) -> Self {
        let width = drawn_width(period).min(HOUR);
        let start = period.start.div_euclid(width) * width;
        Self {
            period,
            start,
            width,
            last: (0, 0.0, 0.0),
            bins: vec![Use::default(); ((period.end - start) / width + 1) as usize],
        }
    }

    /// Adds the stretch from `from` to `to`, each millisecond of which was used as `rate` says.
    #[inline(always)]
    pub fn add(&mut self, from: f64, to: f64, rate: &Use) {
        let (last, last_from, last_to) = self.last;
        if last_from <= from && to <= last_to {
            self.bins[last].add(rate, to - from);
        } else {
            self.spread(from, to, *rate);
        }
    }

    #[inline(never)]
    fn spread(&mut self, from: f64, to: f64, rate: Use) {
        let (start, width) = (self.start as f64, self.width as f64);
        let (mut from, mut index) = (from, ((from - start) / width) as usize);
        while let Some(bin) = self.bins.get_mut(index).filter(|_| from < to) {
            let end = start + (index + 1) as f64 * width;
            self.last = (index, end - width, end);
            index += 1;
            bin.add(&rate, if to < end { to } else { end } - from);
            from = end;
        }
    }

    /// The bins, each with its start, to be summed `width` at a time. A sum that the period barely reaches would
    /// pass a moment off as all of that time, so its bins are left out.
    fn bins_for(&self, width: i64) -> impl Iterator<Item = (i64, &Use)> {
        let starts = (0..).map(|index| self.start + index * self.width);
        starts.zip(&self.bins).filter(move |(time, _)| {
            let start = time.div_euclid(width) * width;
            let end = start + width;
            self.period.overlap(Period { start, end }) as f64 >= LEAST_COVERED * width as f64
        })
    }

    /// Few enough bins to draw, each with its start.
    pub fn drawn(&self) -> Vec<(i64, Use)> {
        let (width, mut points) = (drawn_width(self.period), Vec::<(i64, Use)>::new());
        for (time, bin) in self.bins_for(width) {
            match points.last_mut() {
                Some((start, sum)) if start.div_euclid(width) == time.div_euclid(width) => {
                    sum.add(bin, 1.0)
                }
                _ => points.push((time.max(self.period.start), *bin)),
            }
        }
        points
    }

    /// The width of a drawn bin, such as "6 hours".
    pub fn drawn_words(&self) -> String {
        let width = drawn_width(self.period);
        let units = [(DAY, "day"), (HOUR, "hour"), (MINUTE, "minute")];
        match units
            .into_iter()
            .find(|(unit, _)| width >= *unit)
            .unwrap_or((SECOND, "second"))
        {
            (unit, name) if width == unit => format!("each {name}"),
            (unit, name) => format!("{} {name}s", width / unit),
        }
    }

    pub fn by_hour_of_week(&self) -> Vec<Use> {
        let mut hours = vec![Use::default(); 7 * 24];
        self.bins_for(HOUR)
            .for_each(|(time, bin)| hours[hour_of_week(time)].add(bin, 1.0));
        hours
    }

    pub fn in_month(&self, month: Month) -> Use {
        let index = |time: i64| {
            ((time - self.start) / self.width).clamp(0, self.bins.len() as i64) as usize
        };
        let mut sum = Use::default();
        self.bins[index(month.period().start)..index(month.period().end)]
            .iter()
            .for_each(|bin| sum.add(bin, 1.0));
        sum
    }
}
