//! Times are milliseconds since 1970, in UTC.

use jiff::civil::{Date, DateTime};
use jiff::{Timestamp, tz::TimeZone};
use model::parts::HOURS_A_MONTH;
use serde::{Deserialize, Serialize};

pub const SECOND: i64 = 1000;
pub const MINUTE: i64 = 60 * SECOND;
pub const HOUR: i64 = 60 * MINUTE;
pub const DAY: i64 = 24 * HOUR;
pub const YEAR_2000: i64 = 946_684_800 * SECOND;
pub const YEAR_2100: i64 = 4_102_444_800 * SECOND;
/// A pause up to this long may be a holiday weekend. A longer one is missing data.
const LONGEST_PAUSE: i64 = 5 * DAY;
/// A log's last reading stands for a step, which may reach this far into a day that the log is not about.
const LONGEST_SPILL: i64 = 5 * MINUTE;

pub fn midnight(year: i64, month: i64, day: i64) -> Option<i64> {
    let date = Date::new(
        year.try_into().ok()?,
        month.try_into().ok()?,
        day.try_into().ok()?,
    )
    .ok()?;
    Some(date.duration_since(Date::constant(1970, 1, 1)).as_secs() * SECOND)
}

fn civil(time: i64) -> DateTime {
    TimeZone::UTC.to_datetime(Timestamp::from_millisecond(time).unwrap_or_default())
}

pub fn format(time: i64, pattern: &str) -> String {
    civil(time).strftime(pattern).to_string()
}

/// 0 is Monday from midnight to one.
pub fn hour_of_week(time: i64) -> usize {
    (time.div_euclid(HOUR) + 3 * 24).rem_euclid(7 * 24) as usize
}

/// Months since the year 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Month(pub i64);

impl Month {
    pub fn of(time: i64) -> Self {
        let date = civil(time);
        Self(i64::from(date.year()) * 12 + i64::from(date.month()) - 1)
    }

    pub fn period(self) -> Period {
        let start = |month: i64| midnight(month / 12, month % 12 + 1, 1).unwrap_or(i64::MAX);
        Period {
            start: start(self.0),
            end: start(self.0 + 1),
        }
    }

    pub fn name(self) -> String {
        format(self.period().start, "%b %Y")
    }
}

/// From `start` up to, not including, `end`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Period {
    pub start: i64,
    pub end: i64,
}

impl Period {
    pub fn covering(periods: impl IntoIterator<Item = Self>) -> Option<Self> {
        periods.into_iter().reduce(|a, b| Self {
            start: a.start.min(b.start),
            end: a.end.max(b.end),
        })
    }

    /// In order, with those that overlap, or have only a pause between them, made one.
    pub fn joined(periods: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut periods: Vec<_> = periods.into_iter().collect();
        periods.sort_by_key(|period| period.start);
        periods.dedup_by(|later, earlier| {
            let joins = later.start - earlier.end <= LONGEST_PAUSE;
            earlier.end = earlier.end.max(if joins { later.end } else { earlier.end });
            joins
        });
        periods
    }

    /// Calendar months if it holds only whole ones, and otherwise mean months.
    pub fn length_in_months(self) -> f64 {
        let is_whole = [self.start, self.end]
            .iter()
            .all(|&time| Month::of(time).period().start == time);
        if is_whole {
            self.months().count() as f64
        } else {
            self.hours() / HOURS_A_MONTH
        }
    }

    pub fn length(self) -> i64 {
        self.end - self.start
    }

    /// From the first day to the last, both written `2026-10-31` and both included.
    pub fn of_days(first: &str, last: &str) -> Option<Self> {
        let day = |text: &str| {
            let date: Date = text.trim().parse().ok()?;
            let time = midnight(date.year().into(), date.month().into(), date.day().into())?;
            (YEAR_2000..YEAR_2100).contains(&time).then_some(time)
        };
        let (start, end) = (day(first)?, day(last)? + DAY);
        (start < end).then_some(Self { start, end })
    }

    /// The first day and the last, as [`Period::of_days`] takes them.
    pub fn days(self) -> [String; 2] {
        [self.start, self.last_named()].map(|time| format(time, "%Y-%m-%d"))
    }

    fn last_named(self) -> i64 {
        let spill = Some(self.end.rem_euclid(DAY));
        let spill = spill.filter(|&spill| spill <= LONGEST_SPILL && self.length() >= DAY);
        self.start.max(self.end - spill.unwrap_or(0) - 1)
    }

    /// A log may count its time from its own start.
    pub fn is_dated(self) -> bool {
        self.start >= YEAR_2000
    }

    pub fn holds(self, time: i64) -> bool {
        (self.start..self.end).contains(&time)
    }

    pub fn hours(self) -> f64 {
        self.length() as f64 / HOUR as f64
    }

    pub fn overlap(self, other: Self) -> i64 {
        (self.end.min(other.end) - self.start.max(other.start)).max(0)
    }

    /// Its part that lies in `other`, if it has one.
    #[inline]
    pub fn within(self, other: Self) -> Option<Self> {
        let (start, end) = (self.start.max(other.start), self.end.min(other.end));
        (start < end).then_some(Self { start, end })
    }

    /// Whether each holds nine tenths of the other.
    pub fn matches(self, other: Self) -> bool {
        self.overlap(other) * 10 >= self.length().max(other.length()) * 9
    }

    pub fn months(self) -> impl Iterator<Item = Month> {
        (Month::of(self.start).0..=Month::of(self.start.max(self.end - 1)).0).map(Month)
    }

    pub fn name(self) -> String {
        let (first, last) = (self.start, self.last_named());
        let day = |time| format(time, "%-d %b %Y");
        let clock = |time| format(time, "%H:%M");
        if !self.is_dated() {
            format!("{:.1} hours with no dates", self.hours())
        } else if self.length() < SECOND {
            format!("{}, {} UTC", day(first), clock(first))
        } else if day(first) != day(last) {
            let from = if Month::of(first) == Month::of(last) {
                format(first, "%-d")
            } else {
                day(first)
            };
            format!("{from} to {}", day(last))
        } else if self.length() < DAY {
            let until = match self.end % DAY {
                0 => "midnight".into(),
                _ => clock(self.end),
            };
            format!("{}, {} to {until} UTC", day(first), clock(first))
        } else {
            day(first)
        }
    }

    /// For a period whose days alone would claim too much.
    pub fn name_to_the_minute(self) -> String {
        let moment = |time| format(time, "%-d %b %Y, %H:%M");
        format!("{} to {} UTC", moment(self.start), moment(self.end))
    }
}
