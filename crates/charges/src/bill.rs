//! The period's cost, divided to the cent.

use serde::{Deserialize, Serialize};

use crate::rounding::{MOST_MONEY, cents, largest_remainder};
use crate::{Charges, Closed, Line, Policy};

/// A share of a GPU is kept to seven digits, so a full fleet may seem to hold a trifle more than it has.
const FULL: f64 = 1.0 + 1e-6;

/// Amounts are in cents, and `subsidy`, `centre` and `charges` add up to `cost`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bill {
    pub cost: i64,
    pub subsidy: i64,
    /// What idle hours cost or, at a fixed rate, what is not recovered. It is negative if more is.
    pub centre: i64,
    /// One for each group.
    pub charges: Vec<i64>,
    /// For a weighted hour.
    pub rate: f64,
    /// Unrounded, and not in cents.
    pub to_recover: f64,
    /// The weighted hours that the cost is spread over.
    pub base: f64,
}

/// Why there is no bill yet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Missing {
    Cost,
    FleetSize,
    /// Of each type, since their weights differ.
    Counts,
    /// The GPUs of each type add up to more than the fleet has.
    FewerGpus,
    /// The groups held more hours than the fleet has.
    LargerFleet,
    /// The charges are too large to keep to the cent.
    LowerRate,
}

impl Charges {
    pub fn bill(&self) -> Result<Bill, Missing> {
        let cost = self.cost.ok_or(Missing::Cost)?.amount;
        let to_recover = cost * (1.0 - self.subsidy);
        let base = self.base()?;
        let rate = match self.policy {
            Policy::Fixed(rate) => rate,
            _ if base == 0.0 => 0.0,
            _ => to_recover / base,
        };
        if rate * base > 2.0 * MOST_MONEY {
            return Err(Missing::LowerRate);
        }
        let mut parts = self.round(cost, self.exact_parts(cost, rate, base));
        let charges = parts.split_off(2);
        Ok(Bill {
            cost: cents(cost),
            subsidy: parts[0],
            centre: parts[1],
            charges,
            rate,
            to_recover,
            base,
        })
    }

    fn base(&self) -> Result<f64, Missing> {
        let used = self.total(|group| group.weighted);
        match (self.policy, self.weighted_hours_paid_for()) {
            (Policy::Shared | Policy::Fixed(_), _) => Ok(used),
            (_, None) if self.needs_counts() => Err(Missing::Counts),
            (_, None) => Err(Missing::FleetSize),
            _ if self.uncounted_gpus().is_some_and(|gpus| gpus < 0.0) => Err(Missing::FewerGpus),
            (_, Some(paid)) if used > FULL * paid => Err(Missing::LargerFleet),
            (_, Some(paid)) => Ok(paid.max(used)),
        }
    }

    /// The subsidy, the centre's part and each charge, before rounding.
    pub fn exact_parts(&self, cost: f64, rate: f64, base: f64) -> Vec<f64> {
        let unheld = match base {
            0.0 => 1.0,
            _ => 1.0 - self.total(|group| group.weighted) / base,
        };
        let own = [cost * self.subsidy, cost * (1.0 - self.subsidy) * unheld];
        own.into_iter()
            .chain(self.groups.iter().map(|group| rate * group.weighted))
            .collect()
    }

    /// At a fixed rate each group can check its charge alone, so each is rounded alone.
    fn round(&self, cost: f64, parts: Vec<f64>) -> Vec<i64> {
        let Policy::Fixed(_) = self.policy else {
            return largest_remainder(cents(cost), &parts);
        };
        let mut rounded: Vec<_> = parts.into_iter().map(cents).collect();
        rounded[1] += cents(cost) - rounded.iter().sum::<i64>();
        rounded
    }
}

impl Bill {
    /// By all groups together.
    pub fn charged(&self) -> i64 {
        self.charges.iter().sum()
    }
}

impl Closed {
    pub fn of(charges: &Charges, bill: &Bill) -> Self {
        let lines = charges
            .groups
            .iter()
            .zip(&bill.charges)
            .map(|(group, &charge)| Line {
                name: group.name.clone(),
                members: match group.is_renamed() {
                    true => group.members.clone(),
                    false => Vec::new(),
                },
                hours: group.hours,
                charge,
            });
        Self {
            month: charges.period.month,
            by: charges.by.clone(),
            period: charges.period.title(),
            is_whole: charges.period.is_whole(),
            currency: charges.currency.clone(),
            cost: bill.cost,
            subsidy: bill.subsidy,
            centre: bill.centre,
            weighted_hours: charges.total(|group| group.weighted),
            lines: lines.collect(),
            warnings: charges.warnings.iter().map(|it| it.words.clone()).collect(),
        }
    }
}
