//! Does my node pay? The same GPU-hour can be allocated, billable and busy, and only billable hours earn.

use super::{About, Preset, cost, lifetime};
use crate::formula::Unit::{Count, Money, Number, Percent, Points, Price};
use crate::formula::{Builder, Follows, Input, Role};

pub static ABOUT: About = About {
    id: "ladder",
    question: "Does my node pay?",
    decision: "profit",
    stake: "fixed_cost",
    one_figure: "monthly_cost",
    leading: &[
        "rate",
        "billable",
        "monthly_cost",
        "price_per_gpu",
        "gpus",
        "allocated",
        "busy",
    ],
    presets: &[
        Preset {
            name: "One node, 60% billable",
            values: &[],
        },
        Preset {
            name: "The same node at a higher rate",
            values: &[("rate", 2.5)],
        },
        Preset {
            name: "Only 40% billable",
            values: &[("billable", 40.0)],
        },
        Preset {
            name: "Tiers, a discount and a marketplace",
            values: &[
                ("rate", 3.0),
                ("committed_share", 40.0),
                ("committed_rate", 1.8),
                ("discount", 5.0),
                ("channel_fill", 50.0),
            ],
        },
        Preset {
            name: "Seven slices a GPU",
            values: &[("slices", 7.0), ("rate", 0.4)],
        },
        Preset {
            name: "A financed node, falling rates",
            values: &[
                ("itemised", 1.0),
                ("rate", 3.2),
                ("billable", 75.0),
                ("capital_rate", 10.0),
                ("residual", 10.0),
                ("price_change", -12.0),
            ],
        },
    ],
    declare,
};

const COST: cost::Example = cost::Example {
    itemised: 0.0,
    price_per_gpu: 36_000.0,
    life_months: 60.0,
    kw_per_gpu: 0.0,
    staff_fte: 0.0,
    other_cost: 9000.0,
};

fn declare(b: &Builder) {
    let share = |id, label, default, help| b.input(Input::new(Percent, id, label, default, help));
    let price = |id, label, default, help| {
        Input::new(Price, id, label, default, help)
            .suffix("/ GPU-h")
            .usually_to(5.0)
    };
    let slice_price = |id, label, default, help| {
        b.input(price(id, label, default, help).follows(Follows::Inversely("slices")))
    };

    b.group("Hours", |_| "{hours} h, {sm_active} SM active");
    let gpus = cost::gpus(b, 8.0, cost::FOLLOWS_GPUS);
    let hours = Input::new(
        Number,
        "hours",
        "Paid hours",
        730.0,
        "For each GPU; a mean month is 730",
    );
    let hours = b.input(
        hours
            .suffix("/ month")
            .limits(0.0, 744.0)
            .above_zero()
            .role(Role::Size),
    );
    let allocated = share(
        "allocated",
        "Allocated hours",
        80.0,
        "Share of paid hours held by a workload",
    );
    let billable = share(
        "billable",
        "Billable hours",
        60.0,
        "Share of paid hours that a customer pays for",
    );
    let busy = share(
        "busy",
        "Busy hours",
        40.0,
        "Share of paid hours with any work running",
    );
    let sm_active = share(
        "sm_active",
        "SM active",
        25.0,
        "How much of the GPU's cores (SMs) is at work",
    );

    b.group("Tiers and discounts", |now| {
        match now.is_set("committed_share") || now.is_set("discount") {
            true => "{realized_rate} realized",
            false => "none",
        }
    });
    let rate = slice_price("rate", "Rate", 1.5, "Your list price on demand");
    let committed_share = share(
        "committed_share",
        "Committed share",
        0.0,
        "Share of billed hours sold on contract",
    );
    let committed_rate = slice_price(
        "committed_rate",
        "Committed rate",
        1.2,
        "Your price on contract",
    );
    let discount = share(
        "discount",
        "Discounts and credits",
        0.0,
        "Share of list revenue given back",
    );

    let cost = cost::declare(b, gpus, &COST, &|| {
        let monthly = Input::new(
            Money,
            "monthly_cost",
            "Fixed cost",
            7150.0,
            "Hardware, space and staff, used or not",
        );
        12.0 * b.input(
            monthly
                .suffix("/ month")
                .follows(Follows::InProportion("gpus")),
        )
    });
    let variable_cost = price(
        "variable_cost",
        "Variable cost",
        0.0,
        "Metered power and network, per billable hour",
    );
    let variable_cost = b.input(variable_cost.usually_to(2.0));

    b.group("Shared GPUs", |now| {
        if now.number("slices") > 1.0 {
            "{slices} slices"
        } else {
            "whole"
        }
    });
    let slices = Input::new(
        Count,
        "slices",
        "Slices per GPU",
        1.0,
        "Rates become per slice; the GPU's total is kept",
    );
    let slices = b.input(slices.limits(1.0, 1000.0).usually_to(8.0).role(Role::Size));

    b.group("Marketplace", |now| {
        if now.is_set("channel_fill") {
            "{channel_fill} of idle hours"
        } else {
            "none"
        }
    });
    let channel_fill = share(
        "channel_fill",
        "Idle hours sold",
        0.0,
        "Share of idle hours that a marketplace sells",
    );
    let channel_rate = b.input(price(
        "channel_rate",
        "Marketplace rate",
        1.0,
        "What you keep after its fee",
    ));

    b.topic("Hours");
    let fixed_cost = b.output(
        Money,
        "fixed_cost",
        "Fixed cost a month",
        cost.annual / 12.0,
    );
    let total_hours = b.output(Count, "total_hours", "Paid GPU-hours", gpus * hours);
    let allocated_hours = b.output(
        Count,
        "allocated_hours",
        "Allocated GPU-hours",
        total_hours * allocated,
    );
    let billable_hours = b.output(
        Count,
        "billable_hours",
        "Billable GPU-hours",
        total_hours * billable,
    );
    let busy_hours = b.output(Count, "busy_hours", "Busy GPU-hours", total_hours * busy);
    b.step(
        Count,
        "sm_active_hours",
        "SM-active GPU-hours",
        total_hours * sm_active,
    );
    let base_cost = b.output(
        Price,
        "base_cost",
        "Cost at full use",
        fixed_cost / total_hours,
    );
    b.output(
        Price,
        "cost_per_allocated_hour",
        "Cost per allocated hour",
        fixed_cost / allocated_hours,
    )
    .none_when("no hours are allocated");
    let billable_cost = b
        .step(
            Price,
            "cost_per_billable_hour",
            "Cost per billable hour",
            fixed_cost / billable_hours,
        )
        .none_when("no hours are billed");
    b.output(
        Price,
        "cost_per_busy_hour",
        "Cost per busy hour",
        fixed_cost / busy_hours,
    )
    .none_when("no hours are busy");
    b.output(
        Percent,
        "sm_while_busy",
        "SM activity while busy",
        sm_active / busy,
    )
    .none_when("no hours are busy");

    b.topic("Profit");
    let realized =
        (rate * (1.0 - committed_share) + committed_rate * committed_share) * (1.0 - discount);
    let realized = b.output(Price, "realized_rate", "Realized rate", realized);
    let revenue = b.output(
        Money,
        "revenue",
        "Revenue a month",
        billable_hours * slices * realized,
    );
    let variable_total = billable_hours * variable_cost;
    b.output(
        Money,
        "profit",
        "Profit a month",
        revenue - variable_total - fixed_cost,
    );
    b.output(
        Price,
        "revenue_per_gpu_hour",
        "Revenue per paid GPU-hour",
        revenue / total_hours,
    );

    b.topic("Break-even");
    let floor = b.output(
        Price,
        "breakeven_rate",
        "Break-even realized rate",
        (billable_cost + variable_cost) / slices,
    );
    let list_rate = (floor / (1.0 - discount) - committed_rate * committed_share).max(0.0)
        / (1.0 - committed_share);
    b.output(Price, "breakeven_list_rate", "Break-even rate", list_rate)
        .none_when("the list rate earns nothing, as every hour is committed or discounted in full");
    b.output(
        Number,
        "rate_multiple",
        "Markup needed for unbilled hours",
        1.0 / billable,
    )
    .none_when("no hours are billed");
    let breakeven_billable = b
        .output(
            Percent,
            "breakeven_billable",
            "Break-even billable",
            base_cost / (realized * slices - variable_cost),
        )
        .none_when("the rate does not exceed the variable cost");
    b.output(
        Points,
        "safety_points",
        "Margin of safety",
        billable - breakeven_billable,
    );
    let on_demand_net = b.step(
        Price,
        "on_demand_net",
        "On-demand rate after discounts",
        rate * (1.0 - discount),
    );
    let committed_net = b.step(
        Price,
        "committed_net",
        "Committed rate after discounts",
        committed_rate * (1.0 - discount),
    );
    let below = on_demand_net
        .below(floor)
        .select(1.0 - committed_share, 0.0)
        + committed_net.below(floor).select(committed_share, 0.0);
    b.output(
        Percent,
        "below_breakeven_share",
        "Billed hours sold below break-even",
        below,
    );

    b.topic("The gaps");
    let idle = b.step(
        Percent,
        "idle_share",
        "Idle share",
        1.0 - allocated.max(billable),
    );
    let unbilled = b.step(
        Percent,
        "unbilled_share",
        "Unbilled share",
        (allocated - billable).max(0.0),
    );
    let idle_hours = b.step(Count, "idle_hours", "Idle GPU-hours", total_hours * idle);
    b.step(
        Count,
        "unbilled_hours",
        "Unbilled GPU-hours",
        total_hours * unbilled,
    );
    b.output(Money, "idle_cost", "Cost of idle hours", fixed_cost * idle);
    b.output(
        Money,
        "unbilled_cost",
        "Cost of unbilled hours",
        fixed_cost * unbilled,
    );
    b.output(
        Money,
        "channel_profit",
        "Marketplace profit a month",
        idle_hours * channel_fill * (channel_rate - variable_cost),
    );

    let month = lifetime::Month {
        benefit: revenue,
        variable_cost: Some(variable_total),
    };
    let prices = lifetime::declare(b, cost, month, 0.0, "How your rates move each year");
    let lifetime = base_cost / (realized * slices * prices.factor - variable_cost);
    b.output(
        Percent,
        "lifetime_breakeven",
        "Break-even billable over its life",
        lifetime,
    )
    .none_when("over its life the rate does not exceed the variable cost");

    b.notice(
        billable.above(allocated),
        "More hours bill than are allocated. That is right only with minimum commitments.",
    );
    b.notice(
        busy.above(allocated),
        "More hours are busy than allocated. Some work may run outside the scheduler.",
    );
    b.notice(
        sm_active.above(busy),
        "SM activity is above busy time, which it should not be. Check both figures.",
    );
    b.notice(
        (cost.itemised_kw * variable_cost).above(0.0),
        "Power is itemised and there is a variable cost. Check that power is not counted in both.",
    );
}
