//! The hardware is a fixed commitment while the price that it is compared with moves. Shared by `ladder`, `fleet`
//! and `inference`.

use super::cost::Cost;
use crate::formula::Unit::{Money, Months, Number, Percent};
use crate::formula::{Builder, Expr, Input};

/// What the hardware brings and what that takes, each for one month at today's prices.
pub struct Month<'b> {
    pub benefit: Expr<'b>,
    pub variable_cost: Option<Expr<'b>>,
}

pub struct Prices<'b> {
    pub change: Expr<'b>,
    /// The discounted mean of the price level over the life.
    pub factor: Expr<'b>,
}

/// Prices in the middle of `month`, over today's, where no contract holds them.
pub fn price_level<'b>(price_change: Expr<'b>, month: Expr<'b>) -> Expr<'b> {
    (1.0 + price_change).power((month - 0.5) / 12.0)
}

pub fn declare<'b>(
    b: &'b Builder,
    cost: Cost<'b>,
    month: Month<'b>,
    default_change: f64,
    help: &'static str,
) -> Prices<'b> {
    b.group("Future prices", |now| {
        if now.is_set("price_change") {
            "{price_change} a year"
        } else {
            "flat"
        }
    });
    let change = Input::new(
        Percent,
        "price_change",
        "Price change",
        default_change,
        help,
    )
    .suffix("% / year")
    .limits(-99.9, 200.0)
    .usually_to(50.0)
    .offers(&[
        ("Flat", 0.0),
        ("Halves each year", -50.0),
        ("Falls ninefold", -800.0 / 9.0),
    ]);
    let change = b.input(change);
    let locked = Input::new(
        Months,
        "locked_months",
        "Prices locked for",
        0.0,
        "Months that contracts hold today's prices",
    );
    let locked = b.input(locked);

    b.topic("Over its life");
    let (v, life) = (cost.month_discount, cost.life_months);
    let benefit = b.step(Money, "monthly_benefit", "Benefit a month", month.benefit);
    let variable = month.variable_cost.unwrap_or(b.constant(0.0));
    let variable = b.step(
        Money,
        "monthly_variable_cost",
        "Variable cost a month",
        variable,
    );
    let locked = b.step(
        Months,
        "months_locked",
        "Months at today's prices",
        locked.min(life),
    );
    // The months after the lock are a geometric series, in the price's monthly move times the discount.
    let drift = b.step(
        Number,
        "month_drift",
        "Discounted price move a month",
        (1.0 + change).power(b.constant(1.0) / 12.0) * v,
    );
    let moving = price_level(change, locked) * v.power(locked) * drift.series(life - locked);
    let moving = b.step(
        Number,
        "moving_months",
        "Discounted months at moving prices",
        moving,
    );
    let factor = (v.series(locked) + moving) / cost.annuity;
    let factor = b.output(
        Number,
        "price_factor",
        "Mean price level over its life",
        factor,
    );
    b.output(
        Money,
        "npv",
        "Net present value",
        cost.annuity * (benefit * factor - variable - cost.annual / 12.0),
    );
    Prices { change, factor }
}
