//! The time that a list of rows stands for. A total is scaled to a month or a year by it, so a wrong period is a wrong
//! figure. The user's own period wins; an inferred one that matters raises a doubt.

use std::collections::BTreeMap;

use crate::calendar::{DAY, HOUR, MINUTE, Month, Period};
use crate::doubt::{Decisions, Doubt, Kind, Topic};
use crate::screen::Action;

/// Rows that a long pause parts from the rest are strays if they are no more than this share of all rows.
const STRAY_ROWS: f64 = 0.2;
/// The pause is long if it is this share of the whole period.
pub const LONG_PAUSE: f64 = 0.25;
/// Work often rests for a few hours, and that is no sign of a stray row or of a window's edge.
pub const LEAST_PAUSE: i64 = 12 * HOUR;

/// Invoices this far apart are each a month's.
const A_MONTH_APART: i64 = 25 * DAY;
/// Irregular dates fill their months if they span this share of them.
const FILLED: f64 = 0.8;

#[derive(Clone, Debug, Default)]
pub struct Covered {
    /// In order. The time between them is unknown, not idle.
    pub stretches: Vec<Period>,
    pub doubt: Option<Doubt>,
}

impl Covered {
    pub fn certain(stretches: Vec<Period>) -> Self {
        Self {
            stretches,
            doubt: None,
        }
    }

    pub fn period(&self) -> Option<Period> {
        Period::covering(self.stretches.iter().copied())
    }

    /// The milliseconds of `span` that are covered.
    pub fn overlap(&self, span: Period) -> i64 {
        let parts = self.stretches.iter();
        parts.map(|stretch| stretch.overlap(span)).sum()
    }

    /// The user's period if there is one, or else that of each file's rows. Within a file, time without a row is idle.
    pub fn of_files(set: Option<Period>, files: impl Iterator<Item = Self>) -> Self {
        if let Some(period) = set {
            return Self::certain(vec![period]);
        }
        let (mut stretches, mut doubt) = (Vec::new(), None);
        for file in files {
            stretches.extend(file.stretches);
            doubt = doubt.or(file.doubt);
        }
        stretches.retain(|stretch| stretch.length() > 0);
        Self {
            stretches: Period::joined(stretches),
            doubt,
        }
    }

    /// For one file, from stretches in order and the number of rows in each.
    pub fn of_bursts(topic: Topic, bursts: &[(Period, u64)]) -> Self {
        let Some(whole) = Period::covering(bursts.iter().map(|(period, _)| *period)) else {
            return Self::default();
        };
        let rows = |bursts: &[(Period, u64)]| bursts.iter().map(|burst| burst.1).sum::<u64>();
        let is_long_pause = |before: &(Period, u64), after: &(Period, u64)| {
            let pause = after.0.start - before.0.end;
            pause > LEAST_PAUSE && pause as f64 > LONG_PAUSE * whole.length() as f64
        };
        let groups: Vec<_> = bursts
            .chunk_by(|before, after| !is_long_pause(before, after))
            .filter_map(|group| {
                let period = Period::covering(group.iter().map(|burst| burst.0))?;
                Some((period, rows(group)))
            })
            .collect();
        let Some(&(main, main_rows)) = groups.iter().max_by_key(|group| group.1) else {
            return Self::default();
        };
        let strays = rows(bursts) - main_rows;
        if strays == 0 || strays as f64 > STRAY_ROWS * rows(bursts) as f64 {
            return Self::certain(vec![whole]);
        }
        let words = format!(
            "Nearly all rows are from {}, and {strays} far from it. The time between is taken as unknown, not idle.",
            main.name()
        );
        Self {
            stretches: groups.iter().map(|group| group.0).collect(),
            doubt: Some(choose_between(topic, words, &[main, whole])),
        }
    }

    /// For totals that each bear a date and nothing says how long they stand for, from each date's quantity. At a
    /// steady hourly, daily or weekly spacing they stand for that long each. Any others stand for their months.
    pub fn of_dates(topic: Topic, dates: &BTreeMap<i64, f64>) -> Self {
        let Some((unit, step)) = steady_spacing(dates) else {
            return Self::of_months(topic, dates);
        };
        let spans = dates.keys().map(|date| Period {
            start: date / unit * unit,
            end: date / unit * unit + step,
        });
        let stretches = Period::joined(spans);
        let rows = |burst: &Period| dates.range(burst.start..burst.end).count() as u64;
        let bursts: Vec<_> = stretches
            .iter()
            .map(|burst| (*burst, rows(burst)))
            .collect();
        let doubt = Self::of_bursts(topic, &bursts).doubt;
        Self { stretches, doubt }
    }

    fn of_months(topic: Topic, dates: &BTreeMap<i64, f64>) -> Self {
        let closest = spacings(dates, DAY).into_iter().min();
        let is_quarterly = closest.is_some_and(|days| (89 * DAY..=92 * DAY).contains(&days));
        let mut months = BTreeMap::<Month, f64>::new();
        for (&date, quantity) in dates {
            *months.entry(Month::of(date)).or_default() += quantity;
        }
        let span = |month: &Month| Period {
            start: Month(month.0 - if is_quarterly { 2 } else { 0 })
                .period()
                .start,
            ..month.period()
        };
        let mut covered = Self::certain(Period::joined(months.keys().map(span)));
        let days = Period::covering(dates.keys().map(|date| Period {
            start: date / DAY * DAY,
            end: date / DAY * DAY + DAY,
        }));
        let Some((whole, days)) = covered.period().zip(days) else {
            return covered;
        };
        let largest = months.values().copied().fold(0.0, f64::max);
        let full = months
            .iter()
            .filter(|(_, quantity)| **quantity >= STRAY_ROWS * largest);
        let main = Period::covering(full.map(|(month, _)| span(month))).unwrap_or(whole);
        let is_monthly = closest.is_none_or(|spacing| spacing >= A_MONTH_APART);
        let is_filled = days.length() as f64 >= FILLED * whole.length() as f64;
        let (words, other) = if main != whole {
            let words = format!(
                "Nearly all is dated {}. The little outside it counts as whole months too",
                main.name()
            );
            (words, main)
        } else if !is_monthly && !is_filled {
            let words = format!(
                "The rows bear a few dates, from {}, which do not say what time they cover",
                days.name()
            );
            (words, days)
        } else {
            return covered;
        };
        let words = format!("{words}: the period is taken as {}.", whole.name());
        let doubt = choose_between(topic, words, &[other]);
        covered.doubt = Some(doubt.or(
            format!("Keep {}", whole.name()),
            Action::AcceptPeriod(topic),
        ));
        covered
    }

    /// With the user's word on it: their own period, or their leave to keep this one.
    pub fn decided(mut self, topic: Topic, decisions: &Decisions) -> Self {
        self.doubt
            .take_if(|_| decisions.accepted_periods.contains(&topic));
        decisions
            .period(topic)
            .map_or(self, |period| Self::certain(vec![period]))
    }
}

/// The time from each distinct hour or day to the next.
fn spacings(dates: &BTreeMap<i64, f64>, unit: i64) -> Vec<i64> {
    let mut distinct: Vec<_> = dates.keys().map(|date| date / unit).collect();
    distinct.dedup();
    let pairs = distinct.windows(2);
    pairs.map(|pair| (pair[1] - pair[0]) * unit).collect()
}

/// The unit that dates are rounded to, and the step at which two in three of them follow another.
fn steady_spacing(dates: &BTreeMap<i64, f64>) -> Option<(i64, i64)> {
    // With the number of steps that it takes to show each pace.
    let paces = [
        (MINUTE, MINUTE, 3),
        (HOUR, HOUR, 3),
        (DAY, DAY, 2),
        (DAY, 7 * DAY, 3),
    ];
    paces.into_iter().find_map(|(unit, step, least)| {
        let all = spacings(dates, unit);
        let steady = all.iter().filter(|&&spacing| spacing == step).count();
        (steady >= least && steady * 3 >= all.len() * 2).then_some((unit, step))
    })
}

/// A doubt that any of these periods settles.
pub fn choose_between(topic: Topic, words: String, periods: &[Period]) -> Doubt {
    periods
        .iter()
        .fold(Doubt::new(Kind::Period, words), |doubt, &period| {
            let label = format!("Use {}", period.name());
            doubt.or(
                label,
                Action::SetPeriod(topic, Some((period.start, period.end))),
            )
        })
}
