//! The results that are read off the cash table, each with its working and its reason for being none.

use super::{Content, Text, figure};
use crate::analysis::cash::{CashTable, NoIrr, NoPayback};
use crate::formula::{Evaluation, Unit};

pub const NEVER_UNDER_WATER: &str = "every month covers its accounting cost";

/// A result that is read off the cash table, and so is not a step of the formula graph.
#[derive(Clone, Debug, PartialEq)]
pub struct CashOutput {
    pub id: &'static str,
    pub label: &'static str,
    pub unit: Unit,
    pub value: Option<f64>,
    /// How it is worked out.
    pub working: &'static str,
    pub why_none: Option<&'static str>,
}

impl CashOutput {
    /// Its value, which opens its working.
    pub fn figure(&self) -> Text {
        let mut shown = figure(self.value, self.unit);
        if let Content::Figure(figure) = &mut shown.0[0].content {
            figure.step = Some(self.id.into());
        }
        shown
    }
}

impl NoPayback {
    pub fn words(self) -> &'static str {
        match self {
            NoPayback::NothingBought => "nothing is bought up front",
            NoPayback::Never => "cumulative cash ends its life below zero",
        }
    }
}

impl NoIrr {
    pub fn words(self) -> &'static str {
        match self {
            NoIrr::NothingBought => NoPayback::NothingBought.words(),
            NoIrr::NeverPositive => "no month brings in cash",
            NoIrr::Ambiguous => {
                "the monthly cash changes sign more than once, so no single rate describes it"
            }
            NoIrr::TooLow => "it is below −99% a year",
            NoIrr::TooHigh => "it is above 10,000% a year",
        }
    }
}

/// Empty for a calculator with no lifetime figures.
pub fn cash_outputs(now: &Evaluation) -> Vec<CashOutput> {
    CashTable::new(now)
        .map(|table| outputs(&table).into())
        .unwrap_or_default()
}

pub(super) fn outputs(table: &CashTable) -> [CashOutput; 4] {
    let output = |id, label, unit, outcome: Result<f64, &'static str>, working| CashOutput {
        id,
        label,
        unit,
        value: outcome.ok(),
        working,
        why_none: outcome.err(),
    };
    [
        output(
            "irr",
            "Internal rate of return",
            Unit::Percent,
            table.irr().map_err(NoIrr::words),
            "The yearly cost of capital at which the net present value would be zero",
        ),
        output(
            "payback_month",
            "Payback month",
            Unit::Count,
            table
                .payback_month()
                .map(|month| month as f64)
                .map_err(NoPayback::words),
            "The first month from which cumulative cash stays at or above zero",
        ),
        output(
            "peak_cash",
            "Peak cash needed",
            Unit::Money,
            Ok(table.peak_cash().1),
            "The furthest that cumulative cash falls below zero",
        ),
        output(
            "underwater_month",
            "First month under water",
            Unit::Count,
            table
                .underwater_month()
                .map(|month| month as f64)
                .ok_or(NEVER_UNDER_WATER),
            "The first month whose benefit, less its variable cost, is below a twelfth of the cost a year",
        ),
    ]
}
