//! What the GPUs cost a year: one figure, or itemised. Shared by all four calculators.

use crate::formula::Unit::{Count, Money, Months, Number, Percent, Price, Switch};
use crate::formula::{Builder, Expr, Input, Role};

pub const HOURS_A_YEAR: f64 = 8760.0;
pub const FOLLOWS_GPUS: &str = "The total cost follows this number";

/// The itemised defaults that differ between calculators.
pub struct Example {
    pub itemised: f64,
    pub price_per_gpu: f64,
    pub life_months: f64,
    pub kw_per_gpu: f64,
    pub staff_fte: f64,
    pub other_cost: f64,
}

#[derive(Clone, Copy)]
pub struct Cost<'b> {
    pub annual: Expr<'b>,
    pub life_months: Expr<'b>,
    pub month_discount: Expr<'b>,
    pub annuity: Expr<'b>,
    /// The power drawn, or 0 when the cost is one figure.
    pub itemised_kw: Expr<'b>,
}

pub fn gpus<'b>(b: &'b Builder, default: f64, help: &'static str) -> Expr<'b> {
    let gpus = Input::new(Count, "gpus", "GPUs", default, help);
    b.input(
        gpus.limits(1.0, 1e7)
            .usually_to((default * 4.0).max(8.0))
            .role(Role::Size),
    )
}

pub fn yearly_hours(b: &Builder) -> Expr<'_> {
    let hours = Input::new(
        Number,
        "hours",
        "Paid hours",
        HOURS_A_YEAR,
        "For each GPU; a full year is 8,760",
    );
    b.input(
        hours
            .suffix("/ year")
            .limits(0.0, 8784.0)
            .above_zero()
            .role(Role::Size),
    )
}

/// `one_figure` declares the calculator's own cost input, and gives it as a cost a year.
pub fn declare<'b>(
    b: &'b Builder,
    gpus: Expr<'b>,
    example: &Example,
    one_figure: &dyn Fn() -> Expr<'b>,
) -> Cost<'b> {
    let input = |unit, id, label, default, help| Input::new(unit, id, label, default, help);
    b.group("Cost", |now| {
        if now.is_set("itemised") {
            "itemised, {annual} a year"
        } else {
            "one figure"
        }
    });
    let itemised = b.input(input(
        Switch,
        "itemised",
        "Itemise the cost",
        example.itemised,
        "Switching loses neither",
    ));
    let one_figure = one_figure();
    let price = input(
        Money,
        "price_per_gpu",
        "Price per GPU",
        example.price_per_gpu,
        "Divide a server's quote, with set-up, by its GPUs",
    );
    let price = b.input(price.adds_up_to("outlay"));
    let life = input(
        Months,
        "life_months",
        "Life",
        example.life_months,
        "How long you keep the hardware",
    );
    let life_months = b.input(life.limits(1.0, 180.0));
    let residual = b.input(input(
        Percent,
        "residual",
        "Value at the end",
        0.0,
        "Share of the price that a sale returns",
    ));
    let capital_rate = input(
        Percent,
        "capital_rate",
        "Cost of capital",
        0.0,
        "What the money would earn elsewhere",
    );
    let capital_rate = b.input(capital_rate.suffix("% / year").usually_to(30.0));
    let kw = input(
        Number,
        "kw_per_gpu",
        "Power per GPU",
        example.kw_per_gpu,
        "With its share of the server",
    );
    let kw = b.input(kw.suffix("kW").limits(0.0, 1000.0).usually_to(4.0));
    let pue = input(
        Number,
        "pue",
        "Cooling factor",
        1.0,
        "PUE: the site's power over the servers'",
    );
    let pue = b.input(pue.suffix("×").limits(1.0, 10.0));
    let power_price = input(
        Price,
        "power_price",
        "Power price",
        0.15,
        "What the site pays for electricity",
    );
    let power_price = b.input(power_price.suffix("/ kWh"));
    let colo = input(
        Money,
        "colo_per_gpu",
        "Space per GPU",
        2400.0,
        "Rack space, in your hall or a rented one",
    );
    let colo = b.input(colo.suffix("/ year"));
    let staff = input(
        Number,
        "staff_fte",
        "Staff",
        example.staff_fte,
        "Full-time people who run the hardware",
    );
    let staff = b.input(
        staff
            .suffix("people")
            .limits(0.0, 1e6)
            .usually_to((example.staff_fte * 3.0).max(1.0)),
    );
    let staff_cost = input(
        Money,
        "staff_cost",
        "Cost per person",
        180_000.0,
        "Salary with overheads",
    );
    let staff_cost = b.input(staff_cost.suffix("/ year"));
    let other = input(
        Money,
        "other_cost",
        "Other costs",
        example.other_cost,
        "Network, licences, insurance, spares",
    );
    let other = b.input(other.suffix("/ year").usually_to(50_000.0));

    b.topic("Cost");
    let v = b.step(
        Number,
        "month_discount",
        "Discount for one month",
        (1.0 + capital_rate).power(b.constant(-1.0) / 12.0),
    );
    let annuity = b.step(
        Number,
        "annuity",
        "Discounted months of life",
        v.series(life_months),
    );
    let outlay = b.step(
        Money,
        "outlay",
        "Purchase price",
        itemised.select(gpus * price, 0.0),
    );
    let end_value = b.step(
        Money,
        "end_value",
        "Sale at the end",
        itemised.select(outlay * residual, 0.0),
    );
    let hardware = 12.0 * (outlay - end_value * v.power(life_months)) / annuity;
    let hardware = b.step(Money, "hardware_cost", "Hardware a year", hardware);
    let power = b.step(
        Money,
        "power_cost",
        "Power a year",
        gpus * kw * pue * HOURS_A_YEAR * power_price,
    );
    let space = b.step(Money, "space_cost", "Space a year", gpus * colo);
    let people = b.step(Money, "people_cost", "Staff a year", staff * staff_cost);
    let running = itemised.select(power + space + people + other, one_figure);
    let running = b.step(Money, "running", "Running cost a year", running);
    let annual = b.step(
        Money,
        "annual",
        "Cost a year",
        itemised.select(running + hardware, running),
    );

    Cost {
        annual,
        life_months,
        month_discount: v,
        annuity,
        itemised_kw: itemised * kw,
    }
}
