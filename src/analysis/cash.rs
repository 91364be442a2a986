//! The monthly cash table.
//!
//! A calculator's evaluation feeds [`month_model`], a small formula graph of its own, once for each month. The table
//! here and the workbook's live one both come from that graph. Payback and the rate of return are read off the table.

use std::sync::LazyLock;

use crate::calculators::price_level;
use crate::formula::Unit::{Money, Months, Number, Percent};
use crate::formula::{Builder, Evaluation, Input, Model};

/// The yearly rates of return that are reported, in %.
pub const IRR_LIMITS: (f64, f64) = (-99.0, 10_000.0);
/// An amount nearer to zero than this is what rounding left of a sum that is zero.
pub const NEGLIGIBLE: f64 = 1e-6;
const HALVINGS: u32 = 64;

/// One month's formulas. Its first input is the month; each of the others has the id of a calculator's input or step.
pub fn month_model() -> &'static Model {
    static MODEL: LazyLock<Model> = LazyLock::new(|| {
        let builder = Builder::default();
        declare(&builder);
        builder.finish()
    });
    &MODEL
}

fn declare(b: &Builder) {
    let given = |unit, id| b.input(Input::new(unit, id, id, 0.0, ""));
    let month = given(Months, "month");
    let (life, locked) = (given(Months, "life_months"), given(Months, "months_locked"));
    let is_running = month.above(0.0);

    let level = month
        .above(locked)
        .select(price_level(given(Percent, "price_change"), month), 1.0);
    let level = b.step(Number, "level", "Price level", level);
    let benefit = b.step(
        Money,
        "benefit",
        "Benefit",
        is_running.select(given(Money, "monthly_benefit") * level, 0.0),
    );
    let variable = is_running.select(given(Money, "monthly_variable_cost"), 0.0);
    let variable = b.step(Money, "variable_paid", "Variable cost", variable);
    let running = b.step(
        Money,
        "running_paid",
        "Running cost",
        is_running.select(given(Money, "running") / 12.0, 0.0),
    );
    let bought = b.step(
        Money,
        "bought",
        "Hardware bought",
        is_running.select(0.0, given(Money, "outlay")),
    );
    let sold = b.step(
        Money,
        "sold",
        "Hardware sold",
        month.below(life).select(0.0, given(Money, "end_value")),
    );
    let cash = b.step(
        Money,
        "cash",
        "Net cash",
        benefit - variable - running - bought + sold,
    );
    b.step(
        Money,
        "present_value",
        "Present value",
        cash * given(Number, "month_discount").power(month),
    );
    let full_cost = b.step(
        Money,
        "full_cost",
        "Accounting cost",
        is_running.select(given(Money, "annual") / 12.0, 0.0),
    );
    b.step(
        Money,
        "result",
        "Accounting result",
        benefit - variable - full_cost,
    );
}

#[derive(Clone, Debug)]
pub struct Month {
    /// Of [`month_model`].
    pub figures: Evaluation<'static>,
    pub cash: f64,
    pub cumulative: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoPayback {
    NothingBought,
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoIrr {
    NothingBought,
    NeverPositive,
    /// The flows change sign more than once, so more than one rate could fit.
    Ambiguous,
    TooLow,
    TooHigh,
}

#[derive(Clone, Debug)]
pub struct CashTable {
    /// From month 0, the purchase, to the last month of the life.
    pub months: Vec<Month>,
}

impl CashTable {
    /// Nothing, for a calculator with no lifetime figures.
    pub fn new(now: &Evaluation) -> Option<Self> {
        now.model.step("npv")?;
        let model = month_model();
        let mut given = vec![0.0];
        given.extend(model.inputs[1..].iter().map(|input| now.number(input.id)));
        let (mut months, mut cumulative) = (Vec::new(), 0.0);
        for month in 0..=now.number("life_months") as u32 {
            given[0] = month.into();
            let figures = model.evaluate(&given);
            let cash = figures.number("cash");
            cumulative += cash;
            months.push(Month {
                figures,
                cash,
                cumulative,
            });
        }
        Some(Self { months })
    }

    pub fn buys_hardware(&self) -> bool {
        self.months[0].cash < 0.0
    }

    /// The purchase on its own, and then each year's months. The last year may be short.
    pub fn years(&self) -> impl Iterator<Item = &[Month]> {
        let (purchase, life) = self.months.split_at(1);
        std::iter::once(purchase).chain(life.chunks(12))
    }

    /// The last month that ends with cumulative cash below zero. This and the next two are 0 if there is none.
    pub fn last_month_short(&self) -> usize {
        self.months
            .iter()
            .rposition(|month| month.cumulative < -NEGLIGIBLE)
            .unwrap_or(0)
    }

    pub fn first_month_in(&self) -> usize {
        self.months
            .iter()
            .position(|month| month.cash > NEGLIGIBLE)
            .unwrap_or(0)
    }

    pub fn last_month_out(&self) -> usize {
        self.months
            .iter()
            .rposition(|month| month.cash < -NEGLIGIBLE)
            .unwrap_or(0)
    }

    /// The first month from which cumulative cash stays at or above zero.
    pub fn payback_month(&self) -> Result<usize, NoPayback> {
        let month = self.last_month_short() + 1;
        match self.buys_hardware() {
            false => Err(NoPayback::NothingBought),
            true if month == self.months.len() => Err(NoPayback::Never),
            true => Ok(month),
        }
    }

    /// The first month that does not cover its accounting cost.
    pub fn underwater_month(&self) -> Option<usize> {
        self.months
            .iter()
            .position(|month| month.figures.number("result") < -NEGLIGIBLE)
    }

    /// The month in which cumulative cash is lowest, and how far below zero it then is.
    pub fn peak_cash(&self) -> (usize, f64) {
        let needs = self
            .months
            .iter()
            .map(|month| -month.cumulative)
            .enumerate();
        needs.fold((0, 0.0), |peak, need| {
            if need.1 > peak.1 + NEGLIGIBLE {
                need
            } else {
                peak
            }
        })
    }

    /// The yearly rate, in %, at which the net present value is zero.
    pub fn irr(&self) -> Result<f64, NoIrr> {
        if !self.buys_hardware() {
            return Err(NoIrr::NothingBought);
        }
        if self.first_month_in() == 0 {
            return Err(NoIrr::NeverPositive);
        }
        if self.last_month_out() > self.first_month_in() {
            return Err(NoIrr::Ambiguous);
        }
        let (mut low, mut high) = IRR_LIMITS;
        if self.present_value(low) < 0.0 {
            return Err(NoIrr::TooLow);
        }
        if self.present_value(high) > 0.0 {
            return Err(NoIrr::TooHigh);
        }
        for _ in 0..HALVINGS {
            let middle = low.midpoint(high);
            if self.present_value(middle) > 0.0 {
                low = middle
            } else {
                high = middle
            }
        }
        Ok(high)
    }

    pub fn present_value(&self, yearly_percent: f64) -> f64 {
        let discount = (1.0 + yearly_percent / 100.0).powf(-1.0 / 12.0);
        self.months
            .iter()
            .rev()
            .fold(0.0, |later, month| month.cash + later * discount)
    }
}

/// The sum of one of [`month_model`]'s steps.
pub fn total(months: &[Month], step: &str) -> f64 {
    months
        .iter()
        .fold(0.0, |sum, month| sum + month.figures.number(step))
}
