//! The year to date: its closed months, and the one on screen.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::rounding::money;
use crate::{Bill, Books, Charges, Closed, Grouping, Month, Standing};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Year {
    pub by: Grouping,
    pub currency: String,
    pub first: Month,
    pub last: Month,
    pub months: Vec<YearMonth>,
    /// The largest first.
    pub groups: Vec<YearGroup>,
    /// Months between the first counted and the last that have no figures by this grouping and in this currency.
    pub gaps: Vec<Month>,
}

/// Amounts are in cents.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct YearMonth {
    pub month: Month,
    pub is_closed: bool,
    pub is_whole: bool,
    pub has_warnings: bool,
    pub cost: i64,
    pub subsidy: i64,
    pub charged: i64,
    pub hours: f64,
    pub weighted_hours: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct YearGroup {
    pub name: String,
    /// Its hours and its cents in each of the year's months.
    pub months: Vec<(f64, i64)>,
}

/// All that the statements, the ledger and the workbook are written from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Papers {
    pub charges: Charges,
    pub bill: Bill,
    pub year: Year,
    /// Whether the month was closed with other figures. Those are the ones in `year`, if they are in its currency.
    pub differs_from_closed: bool,
}

impl Papers {
    pub fn new(charges: Charges, bill: Bill, books: &Books) -> Self {
        let shown = Closed::of(&charges, &bill);
        Self {
            year: Year::up_to(&shown, books),
            differs_from_closed: books.standing(&shown) == Standing::ClosedWithOtherFigures,
            charges,
            bill,
        }
    }
}

impl Year {
    /// Up to the last closed month, by this grouping if any was.
    pub fn of_closed(by: &str, books: &Books) -> Option<Self> {
        let last = books.closed().iter().rfind(|it| it.by.id == by);
        Some(Self::up_to(last.or(books.closed().last())?, books))
    }

    /// If the month of `last` is closed, the closed figures count in its place.
    fn up_to(last: &Closed, books: &Books) -> Self {
        let first = last.month.first_of_year(books.year_offset);
        let counts = |it: &&Closed| {
            (first..=last.month).contains(&it.month)
                && it.by.id == last.by.id
                && it.currency == last.currency
        };
        let mut counted: Vec<_> = books
            .closed()
            .iter()
            .filter(counts)
            .map(|it| (it, true))
            .collect();
        if counted
            .last()
            .is_none_or(|(closed, _)| closed.month != last.month)
        {
            counted.push((last, false));
        }
        let months: Vec<_> = counted
            .iter()
            .map(|(it, is_closed)| YearMonth::of(it, *is_closed))
            .collect();
        let uncounted = |month: &Month| months.iter().all(|it| it.month != *month);
        let of_year = books
            .closed()
            .iter()
            .map(|it| it.month)
            .find(|month| *month >= first);
        Self {
            by: last.by.clone(),
            currency: last.currency.clone(),
            first,
            last: last.month,
            gaps: (of_year.unwrap_or(last.month).0..last.month.0)
                .map(Month)
                .filter(uncounted)
                .collect(),
            groups: groups(counted.iter().map(|(it, _)| *it), books),
            months,
        }
    }

    pub fn group(&self, name: &str) -> Option<&YearGroup> {
        self.groups.iter().find(|group| group.name == name)
    }

    pub fn charged(&self) -> i64 {
        self.months.iter().map(|month| month.charged).sum()
    }

    /// The fixed rate that would recover the cost next year, if cost and use are as in these months.
    pub fn breakeven_rate(&self) -> Option<f64> {
        let to_recover = self.months.iter().map(|it| it.cost - it.subsidy).sum();
        let hours: f64 = self.months.iter().map(|it| it.weighted_hours).sum();
        (hours > 0.0).then(|| money(to_recover) / hours)
    }
}

impl YearMonth {
    fn of(closed: &Closed, is_closed: bool) -> Self {
        Self {
            month: closed.month,
            is_closed,
            is_whole: closed.is_whole,
            has_warnings: !closed.warnings.is_empty(),
            cost: closed.cost,
            subsidy: closed.subsidy,
            charged: closed.charged(),
            hours: closed.hours(),
            weighted_hours: closed.weighted_hours,
        }
    }
}

impl YearGroup {
    pub fn hours(&self) -> f64 {
        self.months.iter().map(|(hours, _)| hours).sum()
    }

    pub fn charged(&self) -> i64 {
        self.months.iter().map(|(_, charge)| charge).sum()
    }
}

fn groups<'a>(months: impl ExactSizeIterator<Item = &'a Closed>, books: &Books) -> Vec<YearGroup> {
    let count = months.len();
    let mut by_name = BTreeMap::<&str, Vec<(f64, i64)>>::new();
    for (place, month) in months.enumerate() {
        for line in &month.lines {
            let name = books.present_name(&month.by.id, line);
            let (hours, charge) =
                &mut by_name.entry(name).or_insert_with(|| vec![(0.0, 0); count])[place];
            *hours += line.hours;
            *charge += line.charge;
        }
    }
    let group = |(name, months): (&str, _)| YearGroup {
        name: name.into(),
        months,
    };
    let mut groups: Vec<_> = by_name.into_iter().map(group).collect();
    groups.sort_by_key(|group| (group.name.is_empty(), -group.charged()));
    groups
}
