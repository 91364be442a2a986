//! Closed months, as totals by group.

use std::collections::BTreeMap;

use model::scenario::Currency;
use serde::{Deserialize, Serialize};

use crate::rounding::{MOST_MONEY, cents};
use crate::{Grouping, Month};

/// Two exports of a month agree if their hours are this close.
const SAME_HOURS: f64 = 1e-3;
const MOST_HOURS: f64 = 1e15;

/// Amounts are in cents.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Closed {
    pub month: Month,
    pub by: Grouping,
    /// The period's title.
    pub period: String,
    pub is_whole: bool,
    pub currency: String,
    pub cost: i64,
    pub subsidy: i64,
    pub centre: i64,
    pub weighted_hours: f64,
    pub lines: Vec<Line>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub name: String,
    /// Its names in the files, unless that is just `name`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) members: Vec<String>,
    pub hours: f64,
    pub charge: i64,
}

/// How the figures on screen stand to the closed months.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    Open,
    Closed,
    ClosedWithOtherFigures,
}

impl Line {
    pub(crate) fn members(&self) -> &[String] {
        match self.members.is_empty() {
            true => std::slice::from_ref(&self.name),
            false => &self.members,
        }
    }
}

impl Closed {
    pub fn charged(&self) -> i64 {
        self.lines.iter().map(|line| line.charge).sum()
    }

    pub fn hours(&self) -> f64 {
        self.lines.iter().fold(0.0, |sum, line| sum + line.hours)
    }

    pub(crate) fn key(&self) -> (Month, &str) {
        (self.month, &self.by.id)
    }

    /// Whatever the groups are called, and though some were merged in between. `name_of` gives a line's present name.
    pub(crate) fn agrees_with<'a>(
        &'a self,
        other: &'a Self,
        name_of: impl Fn(&'a Line) -> &'a str,
    ) -> bool {
        let mut differences = BTreeMap::<&str, (f64, i64)>::new();
        for (lines, sign) in [(&self.lines, 1), (&other.lines, -1)] {
            for line in lines {
                let (hours, charge) = differences.entry(name_of(line)).or_default();
                *hours += sign as f64 * line.hours;
                *charge += sign * line.charge;
            }
        }
        // Each merge rounds once where there were two roundings, which can move a cent.
        let merges = self.lines.len().abs_diff(other.lines.len()) as i64;
        let is_nil =
            |(hours, charge): &(f64, i64)| hours.abs() < SAME_HOURS && charge.abs() <= merges;
        self.key() == other.key()
            && (&self.currency, self.cost, self.subsidy)
                == (&other.currency, other.cost, other.subsidy)
            && differences.values().all(is_nil)
    }

    pub(crate) fn is_sound(&self) -> bool {
        let most = cents(3.0 * MOST_MONEY);
        let mut hours = self
            .lines
            .iter()
            .map(|line| line.hours)
            .chain([self.weighted_hours]);
        let mut amounts = self
            .lines
            .iter()
            .map(|line| line.charge)
            .chain([self.subsidy]);
        let shared_out = amounts.try_fold(0, |sum: i64, amount| {
            sum.checked_add(amount)
                .filter(|sum| amount >= 0 && *sum <= most)
        });
        Currency::parse(&self.currency).is_some()
            && hours.all(|hours| (0.0..MOST_HOURS).contains(&hours))
            && (0..=cents(MOST_MONEY)).contains(&self.cost)
            && shared_out.is_some_and(|sum| self.cost - sum == self.centre)
    }
}
