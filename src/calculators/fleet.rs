//! Own or rent? An owner pays for every hour, and a renter only for those held by work.

use super::{About, Preset, cost, lifetime};
use crate::formula::Unit::{Count, Money, Percent, Price, Switch};
use crate::formula::{Builder, Expr, Follows, Input};

pub static ABOUT: About = About {
    id: "fleet",
    question: "Own or rent?",
    decision: "own_saving",
    stake: "owned_cost",
    one_figure: "annual_cost",
    leading: &[
        "in_use",
        "rent_rate",
        "annual_cost",
        "price_per_gpu",
        "gpus",
        "wasted",
        "efficiency",
    ],
    presets: &[
        Preset {
            name: "100 GPUs, 70% in use",
            values: &[],
        },
        Preset {
            name: "Half idle, aiming at 70%",
            values: &[("in_use", 50.0), ("target", 70.0)],
        },
        Preset {
            name: "Every idle hour sold",
            values: &[("resale_fill", 100.0)],
        },
        Preset {
            name: "A cheap reserved offer",
            values: &[
                ("reserved_offer", 1.0),
                ("reserved_rate", 2.0),
                ("in_use", 90.0),
            ],
        },
        Preset {
            name: "Owning wins only in a band",
            values: &[
                ("reserved_offer", 1.0),
                ("reserved_rate", 2.0),
                ("resale_fill", 80.0),
            ],
        },
        Preset {
            name: "Pays today, not over its life",
            values: &[("itemised", 1.0), ("price_change", -25.0)],
        },
    ],
    declare,
};

const COST: cost::Example = cost::Example {
    itemised: 0.0,
    price_per_gpu: 36_000.0,
    life_months: 36.0,
    kw_per_gpu: 1.4,
    staff_fte: 2.0,
    other_cost: 16_040.0,
};

const NOT_THE_OFFER: &str = "against on demand, not your offer";

fn declare<'b>(b: &'b Builder) {
    let share = |id, label, default, help| b.input(Input::new(Percent, id, label, default, help));
    let price = |id, label, default, help| {
        b.input(
            Input::new(Price, id, label, default, help)
                .suffix("/ GPU-h")
                .usually_to(8.0),
        )
    };

    b.group("Hours and target", |_| "{hours} h, aiming at {target}");
    let gpus = cost::gpus(b, 100.0, cost::FOLLOWS_GPUS);
    let hours = cost::yearly_hours(b);
    let in_use = share(
        "in_use",
        "Hours in use",
        70.0,
        "Share of paid hours held by work",
    );
    let wasted = share(
        "wasted",
        "Wasted",
        0.0,
        "Share of those hours that yield nothing kept",
    );
    let efficiency = share(
        "efficiency",
        "Efficiency",
        100.0,
        "How hard the rest work the GPU",
    );
    let target = share(
        "target",
        "Target",
        80.0,
        "The share of paid hours you aim to make useful",
    );

    b.group("Reserved offer", |now| {
        if now.is_set("reserved_offer") {
            "{reserved_rate} an hour"
        } else {
            "none"
        }
    });
    let rent_rate = price(
        "rent_rate",
        "Rent on demand",
        3.99,
        "A cloud's price for the same GPU",
    );
    let offer = b.input(Input::new(
        Switch,
        "reserved_offer",
        "I have a reserved offer",
        0.0,
        "A lower rate, paid for every hour",
    ));
    let reserved_rate = price(
        "reserved_rate",
        "Reserved rate",
        3.0,
        "Paid whether or not the GPU is used",
    );

    let cost = cost::declare(b, gpus, &COST, &|| {
        let annual = Input::new(
            Money,
            "annual_cost",
            "Cost to own",
            2_000_000.0,
            "Hardware, power, space and staff",
        );
        b.input(
            annual
                .suffix("/ year")
                .follows(Follows::InProportion("gpus")),
        )
    });

    b.group("Reselling idle hours", |now| {
        if now.is_set("resale_fill") {
            "{resale_fill} at {resale_rate}"
        } else {
            "none"
        }
    });
    let resale_fill = share(
        "resale_fill",
        "Idle hours sold",
        0.0,
        "Share of idle hours that find a buyer",
    );
    let resale_rate = price(
        "resale_rate",
        "Resale rate",
        2.0,
        "What you keep after fees and power",
    );

    b.topic("Hours");
    let annual = b.output(Money, "owned_cost", "Owning, a year", cost.annual);
    let paid_hours = b.output(Count, "paid_hours", "Paid GPU-hours", gpus * hours);
    let base_cost = b.output(Price, "base_cost", "Cost at full use", annual / paid_hours);
    let utilization = b.output(
        Percent,
        "utilization",
        "Economic utilization",
        in_use * (1.0 - wasted) * efficiency,
    );
    let useful_hours = b.output(
        Count,
        "useful_hours",
        "Useful GPU-hours",
        paid_hours * utilization,
    );
    b.output(
        Price,
        "cost_per_useful_hour",
        "Cost per useful hour",
        annual / useful_hours,
    )
    .none_when("no hours are useful");
    let idle = b.step(Percent, "idle_share", "Idle share", 1.0 - in_use);
    let wasted_share = b.step(
        Percent,
        "wasted_share",
        "Wasted share",
        in_use - utilization,
    );
    let idle_hours = b.output(Count, "idle_hours", "Idle GPU-hours", paid_hours * idle);
    b.step(
        Money,
        "useful_cost",
        "Cost of useful hours",
        annual * utilization,
    );
    b.output(Money, "idle_cost", "Cost of idle hours", annual * idle);
    b.output(
        Money,
        "wasted_cost",
        "Cost of wasted hours",
        annual * wasted_share,
    );

    b.topic("Resale");
    let resale = b.step(
        Price,
        "resale_yield",
        "Resale per idle hour",
        resale_fill * resale_rate,
    );
    let resale_revenue = b.output(
        Money,
        "resale_revenue",
        "Resale revenue",
        idle_hours * resale,
    );
    b.output(
        Percent,
        "resale_offset",
        "Cost offset by resale",
        resale_revenue / annual,
    )
    .none_when("owning costs nothing");
    b.step(
        Money,
        "net_owned_cost",
        "Owning after resale",
        annual - resale_revenue,
    );
    b.output(
        Price,
        "net_cost_per_useful_hour",
        "Cost per useful hour after resale",
        (annual - resale_revenue) / useful_hours,
    )
    .none_when("no hours are useful");

    b.topic("The target");
    b.output(
        Price,
        "target_cost_per_useful_hour",
        "Cost per useful hour at the target",
        annual / (paid_hours * target),
    )
    .none_when("the target is zero");
    b.output(
        Money,
        "recovered_value",
        "Value of the hours gained",
        annual * (target - utilization),
    );
    b.output(
        Money,
        "same_work_saving",
        "Saving on a smaller fleet",
        annual * (1.0 - utilization / target),
    )
    .none_when("the target is zero");
    b.output(
        Money,
        "extra_work_value",
        "Value of the extra work",
        annual * (target / utilization - 1.0),
    )
    .none_when("no hours are useful");

    b.topic("Own or rent");
    let on_demand = b.output(
        Money,
        "on_demand_cost",
        "On demand, a year",
        paid_hours * in_use * rent_rate,
    );
    let reserved = b
        .output(
            Money,
            "reserved_cost",
            "Reserving, a year",
            offer.select(paid_hours * reserved_rate, b.none()),
        )
        .none_when("there is no reserved offer");
    let rent = b.step(
        Money,
        "rent",
        "Cheapest rent",
        offer.select(on_demand.min(reserved), on_demand),
    );
    b.output(
        Money,
        "own_saving",
        "Saving from owning, a year",
        rent + resale_revenue - annual,
    );
    b.output(
        Percent,
        "breakeven_use",
        "Break-even use before resale",
        base_cost / rent_rate,
    )
    .none_when("renting is free")
    .caution(offer, NOT_THE_OFFER);
    // The use above which owning beats renting on demand, when an idle hour brings in `resale`.
    let threshold = |id, label, resale: Expr<'b>, rent: Expr<'b>| {
        let resale_falls_short = resale.below(base_cost);
        b.output(
            Percent,
            id,
            label,
            resale_falls_short.select((base_cost - resale) / (rent - resale), 0.0),
        )
        .none_when("an hour's rent is no more than an idle hour brings in")
        .caution(
            (1.0 - resale_falls_short) * rent.below(base_cost),
            "only resale pays: high use loses",
        )
        .caution(offer, NOT_THE_OFFER)
    };
    threshold(
        "breakeven_use_with_resale",
        "Break-even use",
        resale,
        rent_rate,
    );

    let month = lifetime::Month {
        benefit: (rent + resale_revenue) / 12.0,
        variable_cost: None,
    };
    let prices = lifetime::declare(b, cost, month, 0.0, "How rents move each year");
    threshold(
        "lifetime_breakeven",
        "Break-even use over its life",
        resale * prices.factor,
        rent_rate * prices.factor,
    );

    b.notice(
        resale_rate.above(rent_rate) * resale_fill,
        "The resale rate is above the rent. Buyers could rent for less, so check both.",
    );
}
