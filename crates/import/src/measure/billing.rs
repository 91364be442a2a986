//! Charges to hours, revenue and rates: in total, by tier and by month.

use std::collections::{BTreeMap, BTreeSet};

use super::{Named, Origin, union};
use crate::calendar::{DAY, HOUR, Month, Period};
use crate::records::{Bill, Charge, Records};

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
    /// The time that the rows with hours stand for.
    stretches: Vec<Period>,
    /// Whether a credit row also has hours, which count as neither billed nor unbilled.
    pub has_credited_hours: bool,
    pub origin: Origin,
}

impl Billing {
    /// How many months the rows stand for. `None` without dates.
    pub fn months(&self) -> Option<f64> {
        self.stretches
            .iter()
            .map(|stretch| stretch.length_in_months())
            .reduce(|a, b| a + b)
    }

    /// How many months the rows dated in `month` stand for: less than one where the period starts or ends in it.
    /// `None` for quarterly invoices, whose hours belong to no one month.
    pub fn months_dated_in(&self, month: Month) -> Option<f64> {
        self.stretches
            .first()
            .filter(|first| self.by_month.contains_key(&Month::of(first.start)))?;
        let Period { start, end } = month.period();
        let parts = self.stretches.iter().map(|all| Period {
            start: all.start.max(start),
            end: all.end.min(end),
        });
        parts
            .filter(|part| part.length() > 0)
            .map(Period::length_in_months)
            .reduce(|a, b| a + b)
    }

    pub fn is_committed(tier: &str) -> bool {
        let starts = [
            "commit", "reserv", "contract", "prepaid", "savings", "vertrag",
        ];
        let words = || tier.split([' ', '-', '_']);
        words().any(|word| starts.iter().any(|start| word.starts_with(start)))
            && !words().any(|word| ["no", "non", "not", "without", "ohne"].contains(&word))
    }
}

pub fn measure(files: &[Named], paid: bool) -> Option<Billing> {
    let holds = |records: &Records| records.bill.as_ref().is_some_and(|bill| bill.paid == paid);
    let bills: Vec<&Bill> = files
        .iter()
        .filter(|file| holds(file.1))
        .filter_map(|file| file.1.bill.as_ref())
        .collect();
    let lists: Vec<_> = bills.iter().map(|bill| bill.charges.as_slice()).collect();
    let charges = union(&lists, |charge| charge.identity, |_, _| false);
    charges.first()?;
    // A credit or a fee may be dated in a month whose hours are not here.
    let with_hours = charges
        .iter()
        .filter(|charge| charge.gpu_hours > 0.0 && charge.amount >= 0.0);
    let stretches = covered(&with_hours.filter_map(|charge| charge.date).collect());
    let mut billing = Billing {
        currency: bills.iter().find_map(|bill| bill.currency.clone()),
        origin: Origin::over(files, holds, &stretches),
        stretches,
        ..Billing::default()
    };
    for charge in charges {
        billing.total.add(charge);
        billing
            .by_tier
            .entry(charge.tier.to_string())
            .or_default()
            .add(charge);
        billing.has_credited_hours |= charge.amount < 0.0 && charge.gpu_hours != 0.0;
        if Billing::is_committed(&charge.tier) {
            billing.committed.add(charge);
        }
        if let Some(date) = charge.date {
            billing
                .by_month
                .entry(Month::of(date))
                .or_default()
                .add(charge);
        }
    }
    Some(billing)
}

/// The time that rows with these dates stand for. Rows at a steady hourly, daily or weekly spacing stand for that long
/// each. Any others are invoices, and stand for their calendar months or quarters.
fn covered(dates: &BTreeSet<i64>) -> Vec<Period> {
    let spacings = |unit: i64| {
        let distinct: Vec<_> = dates
            .iter()
            .map(|date| date / unit)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect();
        distinct
            .windows(2)
            .map(|pair| (pair[1] - pair[0]) * unit)
            .collect::<Vec<_>>()
    };
    let is_steady = |&(unit, step, least): &(i64, i64, usize)| {
        let all = spacings(unit);
        all.len() >= least
            && all.iter().filter(|&&spacing| spacing == step).count() * 3 >= all.len() * 2
    };
    let steady = [(HOUR, HOUR, 3), (DAY, DAY, 1), (DAY, 7 * DAY, 1)]
        .into_iter()
        .find(is_steady);
    let quarterly = spacings(DAY)
        .iter()
        .min()
        .is_some_and(|spacing| (89 * DAY..=92 * DAY).contains(spacing));
    Period::joined(dates.iter().map(|&date| match steady {
        Some((unit, step, _)) => Period {
            start: date / unit * unit,
            end: date / unit * unit + step,
        },
        None => {
            let month = Month::of(date);
            Period {
                start: Month(month.0 - if quarterly { 2 } else { 0 })
                    .period()
                    .start,
                ..month.period()
            }
        }
    }))
}
