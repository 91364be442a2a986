//! What the period cost: as typed, else from the fleet's cost, else as an earlier month did. Never an example's.

use serde::{Deserialize, Serialize};

use crate::rounding::{MOST_MONEY, cents, money};
use crate::{Books, Fleet, Month, Period};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cost {
    pub amount: f64,
    pub source: CostSource,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum CostSource {
    Typed,
    /// While the files covered more or less of the month than they now do.
    TypedForAnotherPeriod,
    /// With the cost of a year.
    Fleet(f64),
    Earlier(Month),
}

impl Cost {
    pub(crate) fn of(period: &Period, books: &Books, fleet: &Fleet) -> Option<Self> {
        let typed = books.costs.iter().find(|it| it.month == period.month);
        let typed = typed.map(|typed| match typed.share == period.share_of_month() {
            true => Self::new(typed.amount, CostSource::Typed),
            false => Self::new(typed.amount, CostSource::TypedForAnotherPeriod),
        });
        let of_fleet = Self::of_fleet(period, books, fleet).filter(|_| !fleet.is_partly_assumed);
        typed
            .or(of_fleet)
            .or_else(|| Self::as_earlier(period, books))
    }

    /// A month is a twelfth of a year.
    pub fn of_fleet(period: &Period, books: &Books, fleet: &Fleet) -> Option<Self> {
        let yearly = fleet.yearly_cost?;
        let amount = yearly / 12.0 * period.share_of_month();
        (books.currency_beside(fleet) == fleet.currency && amount <= MOST_MONEY)
            .then(|| Self::new(amount, CostSource::Fleet(yearly)))
    }

    fn as_earlier(period: &Period, books: &Books) -> Option<Self> {
        let whole_months = books.costs.iter().filter(|it| it.share == 1.0);
        let typed = whole_months.map(|it| (it.month, it.amount));
        let closed = books
            .closed
            .iter()
            .filter(|it| it.is_whole && books.currency.as_ref() == Some(&it.currency));
        let (month, amount) = closed
            .map(|it| (it.month, money(it.cost)))
            .chain(typed)
            .filter(|(month, _)| *month <= period.month)
            .max_by_key(|(month, _)| *month)?;
        Some(Self::new(
            amount * period.share_of_month(),
            CostSource::Earlier(month),
        ))
    }

    fn new(amount: f64, source: CostSource) -> Self {
        let amount = money(cents(amount));
        Self { amount, source }
    }
}
