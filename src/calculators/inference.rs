//! Self-host or API? A server costs the same whether or not it serves tokens; an API charges only for those served.

use super::cost::{self, HOURS_A_YEAR};
use super::{About, Preset, lifetime};
use crate::formula::Unit::{Count, Money, Number, Percent, Price, Switch};
use crate::formula::{Builder, Follows, Input, Role};

pub static ABOUT: About = About {
    id: "inference",
    question: "Self-host or API?",
    decision: "own_saving",
    stake: "owned_cost",
    one_figure: "annual_cost",
    leading: &[
        "monthly_mtok",
        "duty",
        "saturation",
        "api_price",
        "annual_cost",
        "price_per_gpu",
        "gpus",
        "tokens_per_second",
    ],
    presets: &[
        Preset {
            name: "An office-hours server",
            values: &[],
        },
        Preset {
            name: "Steady traffic, a quarter full",
            values: &[("duty", 100.0), ("saturation", 25.0)],
        },
        Preset {
            name: "Against a cheap endpoint",
            values: &[("api_price", 0.6)],
        },
        Preset {
            name: "Batch work at night",
            values: &[("batch_hours", 4.0)],
        },
        Preset {
            name: "Long prompts, mostly cached",
            values: &[
                ("api_price", 10.0),
                ("input_ratio", 15.0),
                ("input_price", 2.0),
                ("cached", 87.0),
                ("cached_price", 0.1),
            ],
        },
        Preset {
            name: "A faster server, the same demand",
            values: &[("by_volume", 1.0), ("tokens_per_second", 12_000.0)],
        },
    ],
    declare,
};

const COST: cost::Example = cost::Example {
    itemised: 1.0,
    price_per_gpu: 40_000.0,
    life_months: 36.0,
    kw_per_gpu: 1.4,
    staff_fte: 0.1,
    other_cost: 0.0,
};

/// Hours a day times days a week, as a share of the week's 168 hours.
const SCHEDULES: &[(&str, f64)] = &[
    ("6 h × 5 days", 3000.0 / 168.0),
    ("10 h × 5 days", 5000.0 / 168.0),
    ("16 h × 7 days", 11_200.0 / 168.0),
    ("Always", 100.0),
];

fn declare(b: &Builder) {
    let share = |id, label, default, help| Input::new(Percent, id, label, default, help);
    let price = |id, label, default, help| {
        b.input(
            Input::new(Price, id, label, default, help)
                .suffix("/ M")
                .usually_to(20.0),
        )
    };
    let throughput = |id, label, default, help| {
        b.input(
            Input::new(Number, id, label, default, help)
                .suffix("tokens/s")
                .above_zero()
                .role(Role::LeverWith("by_volume")),
        )
    };

    b.group("Demand", |now| {
        if now.is_set("by_volume") {
            "by volume"
        } else {
            "by time"
        }
    });
    let gpus = cost::gpus(
        b,
        1.0,
        "The cost follows this number, but peak speed does not",
    );
    let peak = throughput(
        "tokens_per_second",
        "Peak speed",
        2000.0,
        "Output tokens at full load, for the whole system",
    );
    let duty = b.input(
        share(
            "duty",
            "Time in use",
            18.0,
            "Duty: the time with a request in flight",
        )
        .offers(SCHEDULES),
    );
    let saturation = b.input(share(
        "saturation",
        "Load while in use",
        20.0,
        "Saturation: the share of peak speed then",
    ));
    let by_volume = b.input(Input::new(
        Switch,
        "by_volume",
        "State demand in tokens",
        0.0,
        "Better, if you know your volume",
    ));
    let volume = Input::new(
        Number,
        "monthly_mtok",
        "Token demand",
        190.0,
        "Millions of output tokens a month",
    );
    let volume = b.input(volume.suffix("M / month").usually_to(1500.0));

    b.group("Batch work", |now| {
        if now.is_set("batch_hours") {
            "{batch_hours} h a day"
        } else {
            "none"
        }
    });
    let batch_hours = Input::new(
        Number,
        "batch_hours",
        "Batch hours",
        0.0,
        "Work that can wait for quiet hours",
    );
    let batch_hours = b.input(
        batch_hours
            .suffix("h / day")
            .limits(0.0, 24.0)
            .usually_to(24.0),
    );
    let batch_saturation = b.input(share(
        "batch_saturation",
        "Batch load",
        100.0,
        "The share of peak speed during batches",
    ));
    let batch_discount = b.input(share(
        "batch_discount",
        "Batch discount",
        50.0,
        "What the API takes off for batch work",
    ));

    b.group("Input tokens", |now| {
        if now.is_set("input_ratio") {
            "{input_ratio} per output token"
        } else {
            "not counted"
        }
    });
    let api_price = price(
        "api_price",
        "API price",
        3.0,
        "Per million output tokens, or blended with input",
    );
    let ratio = Input::new(
        Number,
        "input_ratio",
        "Input per output",
        0.0,
        "Prompt tokens for each token generated",
    );
    let ratio = b.input(ratio.suffix("×").limits(0.0, 1e6).usually_to(100.0));
    let input_peak = throughput(
        "input_per_second",
        "Input speed",
        25_000.0,
        "At full load. A placeholder: measure it",
    );
    let input_price = price(
        "input_price",
        "Input price",
        0.0,
        "Per million; leave at 0 if the API price is blended",
    );
    let cached = b.input(share(
        "cached",
        "Cached input",
        0.0,
        "Share of input tokens served from a cache",
    ));
    let cached_price = price(
        "cached_price",
        "Cached price",
        0.0,
        "Per million cached input tokens",
    );

    let cost = cost::declare(b, gpus, &COST, &|| {
        let annual = Input::new(
            Money,
            "annual_cost",
            "Cost to own",
            35_500.0,
            "Hardware, power, space and staff",
        );
        b.input(
            annual
                .suffix("/ year")
                .follows(Follows::InProportion("gpus")),
        )
    });

    b.topic("Tokens");
    let annual = b.output(Money, "owned_cost", "Owning, a year", cost.annual);
    let speed = peak
        .min(input_peak / (ratio * (1.0 - cached)))
        .otherwise(peak);
    let speed = b.step(Number, "usable_speed", "Usable tokens a second", speed);
    let peak_mtok = b.output(
        Count,
        "peak_mtok",
        "Million tokens a year at peak",
        speed * 3600.0 * HOURS_A_YEAR / 1e6,
    );
    let demand = 12.0 * volume / peak_mtok;
    let live = b.step(
        Percent,
        "live",
        "Live utilization",
        by_volume.select(demand.min(1.0), duty * saturation),
    );
    let batch = ((batch_hours / 24.0).min(1.0 - duty) * batch_saturation).min(1.0 - live);
    let batch = b.step(Percent, "batch", "Batch utilization", batch);
    let utilization = b.output(Percent, "utilization", "Utilization", live + batch);
    let served = b.output(
        Count,
        "served_mtok",
        "Million tokens served a year",
        peak_mtok * utilization,
    );
    b.output(
        Price,
        "cost_per_mtok",
        "Your cost per M tokens",
        annual / served,
    )
    .none_when("no tokens are served");
    b.output(
        Price,
        "floor_cost_per_mtok",
        "Cost per M tokens at full use",
        annual / peak_mtok,
    );

    b.topic("Against the API");
    let list = api_price + ratio * ((1.0 - cached) * input_price + cached * cached_price);
    let list = b.step(Price, "list_price", "API price with its input", list);
    let effective = (list * (1.0 - batch_discount * batch / utilization)).otherwise(list);
    let effective = b.output(Price, "effective_price", "API cost per M tokens", effective);
    let api_cost = b.output(Money, "api_cost", "API, a year", served * effective);
    b.output(
        Money,
        "own_saving",
        "Saving from owning, a year",
        api_cost - annual,
    );
    b.output(
        Money,
        "control_premium",
        "Control premium a year",
        (annual - api_cost).max(0.0),
    );
    let breakeven = b
        .output(
            Percent,
            "breakeven_utilization",
            "Break-even utilization",
            annual / (effective * peak_mtok),
        )
        .none_when("the API is free");

    let month = lifetime::Month {
        benefit: api_cost / 12.0,
        variable_cost: None,
    };
    let prices = lifetime::declare(
        b,
        cost,
        month,
        -50.0,
        "How API prices move each year: an assumption",
    );
    b.output(
        Percent,
        "breakeven_next_year",
        "Break-even utilization in a year",
        breakeven / (1.0 + prices.change),
    );
    b.output(
        Percent,
        "lifetime_breakeven",
        "Break-even utilization over its life",
        breakeven / prices.factor,
    );

    b.notice(
        speed.below(peak),
        "Reading input limits this server to {usable_speed} output tokens a second, below its peak.",
    );
    b.notice(
        by_volume * demand.above(1.0),
        "Demand is more than this server can serve. Only the tokens it serves are counted.",
    );
}
