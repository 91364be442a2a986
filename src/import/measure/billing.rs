//! Charges to hours, revenue and rates: in total, by tier and by month.

use std::collections::{BTreeMap, BTreeSet};

use super::{Named, Origin, union};
use crate::import::calendar::{DAY, HOUR, HOURS_A_MONTH, Month, Period};
use crate::import::records::{Bill, Charge, Records};

#[derive(Clone, Copy, Debug, Default)]
pub struct Sales {
    pub billed_hours: f64,
    pub unbilled_hours: f64,
    /// Before credits.
    pub gross: f64,
    pub credits: f64,
}

impl Sales {
    fn add(&mut self, charge: &Charge) {
        if charge.amount > 0.0 {
            self.billed_hours += charge.gpu_hours;
            self.gross += charge.amount;
        } else if charge.amount < 0.0 {
            self.credits -= charge.amount;
        } else {
            self.unbilled_hours += charge.gpu_hours;
        }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            billed_hours: self.billed_hours + other.billed_hours,
            unbilled_hours: self.unbilled_hours + other.unbilled_hours,
            gross: self.gross + other.gross,
            credits: self.credits + other.credits,
        }
    }

    pub fn net(&self) -> f64 {
        self.gross - self.credits
    }

    pub fn rate(&self) -> Option<f64> {
        (self.billed_hours > 0.0).then(|| self.net() / self.billed_hours)
    }
}

#[derive(Default)]
pub struct Billing {
    pub total: Sales,
    /// The part of the total that is in committed tiers.
    pub committed: Sales,
    pub by_tier: BTreeMap<String, Sales>,
    pub by_month: BTreeMap<Month, Sales>,
    pub currency: Option<String>,
    /// How many months the rows stand for. `None` without dates.
    pub months: Option<f64>,
    /// Whether a credit row also has hours, which count as neither billed nor unbilled.
    pub has_credited_hours: bool,
    pub origin: Origin,
}

impl Billing {
    /// How many months the rows dated in `month` stand for: less than one where the period starts or ends in it.
    /// `None` for quarterly invoices, whose hours belong to no one month.
    pub fn months_dated_in(&self, month: Month) -> Option<f64> {
        let period = self.origin.period.filter(|period| self.by_month.contains_key(&Month::of(period.start)))?;
        let covered = period.overlap(month.period());
        Some(if covered == month.period().length() { 1.0 } else { covered as f64 / HOUR as f64 / HOURS_A_MONTH })
    }

    pub fn is_committed(tier: &str) -> bool {
        let starts = |starts: &[&str]| {
            tier.split([' ', '-', '_']).any(|word| starts.iter().any(|start| word.starts_with(start)))
        };
        starts(&["commit", "reserv", "contract", "prepaid", "savings", "vertrag"])
            && !starts(&["non"])
            && !tier.starts_with("no ")
    }
}

pub fn measure(files: &[Named], paid: bool) -> Option<Billing> {
    let holds = |records: &Records| records.bill.as_ref().is_some_and(|bill| bill.paid == paid);
    let bills: Vec<&Bill> = files.iter().filter(|file| holds(file.1)).filter_map(|file| file.1.bill.as_ref()).collect();
    let lists: Vec<_> = bills.iter().map(|bill| bill.charges.as_slice()).collect();
    let charges = union(&lists, |charge| charge.identity, |_, _| false);
    charges.first()?;
    let covered = covered(&charges.iter().filter_map(|charge| charge.date).collect());
    let mut billing = Billing {
        currency: bills.iter().find_map(|bill| bill.currency.clone()),
        months: covered.map(|(_, months)| months),
        origin: Origin::new(files, holds, covered.map(|(period, _)| period)),
        ..Billing::default()
    };
    for charge in charges {
        billing.total.add(charge);
        billing.by_tier.entry(charge.tier.to_string()).or_default().add(charge);
        billing.has_credited_hours |= charge.amount < 0.0 && charge.gpu_hours != 0.0;
        if Billing::is_committed(&charge.tier) {
            billing.committed.add(charge);
        }
        if let Some(date) = charge.date {
            billing.by_month.entry(Month::of(date)).or_default().add(charge);
        }
    }
    Some(billing)
}

/// The period that rows with these dates stand for, and its length in months. Rows at a steady hourly, daily or
/// weekly spacing stand for that long each. Any others are invoices, and stand for their calendar months.
fn covered(dates: &BTreeSet<i64>) -> Option<(Period, f64)> {
    let (first, last) = (*dates.first()?, *dates.last()?);
    let calendar = Period { start: Month::of(first).period().start, end: Month::of(last).period().end };
    let spacings = |unit: i64| {
        let distinct: Vec<_> = dates.iter().map(|date| date / unit).collect::<BTreeSet<_>>().into_iter().collect();
        distinct.windows(2).map(|pair| (pair[1] - pair[0]) * unit).collect::<Vec<_>>()
    };
    let steady = |unit: i64, step: i64, least: usize| {
        let all = spacings(unit);
        let period = Period { start: first / unit * unit, end: last / unit * unit + step };
        (all.len() >= least && all.iter().filter(|&&spacing| spacing == step).count() * 3 >= all.len() * 2)
            .then_some(period)
    };
    match steady(HOUR, HOUR, 3).or_else(|| steady(DAY, DAY, 1)).or_else(|| steady(DAY, 7 * DAY, 1)) {
        Some(period) if period != calendar => Some((period, period.hours() / HOURS_A_MONTH)),
        _ => {
            let quarterly = spacings(DAY).iter().min().is_some_and(|spacing| (89 * DAY..=92 * DAY).contains(spacing));
            let start = Month(Month::of(first).0 - if quarterly { 2 } else { 0 }).period().start;
            let period = Period { start, ..calendar };
            Some((period, period.months().count() as f64))
        }
    }
}
