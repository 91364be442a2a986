//! Is the fee worth it? A tool that recovers GPU-hours pays when they are worth more than its fee.

use super::{About, Preset, cost};
use crate::formula::Unit::{Count, Money, Number, Percent, Points, Price, Switch};
use crate::formula::{Builder, Input};

pub static ABOUT: About = About {
    id: "fee",
    question: "Is the fee worth it?",
    decision: "net_value",
    stake: "total_fee",
    one_figure: "hourly_cost",
    leading: &[
        "fee",
        "gpus",
        "hourly_cost",
        "price_per_gpu",
        "expected_gain",
        "failed_share",
    ],
    presets: &[
        Preset {
            name: "50 GPUs, ten points gained",
            values: &[],
        },
        Preset {
            name: "Ten times the fleet",
            values: &[("gpus", 500.0)],
        },
        Preset {
            name: "Cheap hours, a high fee",
            values: &[("fee", 4000.0), ("hourly_cost", 2.0)],
        },
        Preset {
            name: "Gain estimated from failures",
            values: &[("estimated", 1.0), ("engineering_cost", 45_000.0)],
        },
        Preset {
            name: "Priced by memory",
            values: &[("fee", 0.0), ("fee_per_gb", 25.0), ("hours", 6000.0)],
        },
    ],
    declare,
};

const COST: cost::Example = cost::Example {
    itemised: 0.0,
    price_per_gpu: 40_000.0,
    life_months: 36.0,
    kw_per_gpu: 1.4,
    staff_fte: 5.0,
    other_cost: 0.0,
};

fn declare(b: &Builder) {
    let share = |id, label, default, help| b.input(Input::new(Percent, id, label, default, help));
    let minutes = |id, label, default, help| {
        b.input(
            Input::new(Number, id, label, default, help)
                .suffix("min")
                .limits(0.0, 1e6),
        )
    };

    b.group("The rest of the quote", |_| "{total_fee} in all");
    let gpus = cost::gpus(b, 50.0, cost::FOLLOWS_GPUS);
    let fee = b.input(
        Input::new(
            Money,
            "fee",
            "Fee per GPU",
            2000.0,
            "The tool's quote for each GPU",
        )
        .suffix("/ year"),
    );
    let fee_per_gb = Input::new(
        Price,
        "fee_per_gb",
        "Fee per GB",
        0.0,
        "For quotes priced by GPU memory",
    );
    let fee_per_gb = b.input(fee_per_gb.suffix("/ year").usually_to(100.0));
    let memory = Input::new(
        Number,
        "gb_per_gpu",
        "Memory per GPU",
        80.0,
        "Used with a fee per GB",
    );
    let memory = b.input(memory.suffix("GB").limits(0.0, 1e5));
    let engineering = Input::new(
        Money,
        "engineering_cost",
        "Your engineering",
        0.0,
        "Adopting and running it, for the whole fleet",
    );
    let engineering = b.input(engineering.suffix("/ year").usually_to(200_000.0));

    b.group("Estimate the gain", |now| {
        if now.is_set("estimated") {
            "{gain} from failures"
        } else {
            "off"
        }
    });
    let expected = b.input(Input::new(
        Points,
        "expected_gain",
        "Expected gain",
        10.0,
        "Paid hours recovered, out of every 100",
    ));
    let estimated = b.input(Input::new(
        Switch,
        "estimated",
        "Estimate it from failed jobs",
        0.0,
        "In place of an expected gain",
    ));
    let job_share = share(
        "job_share",
        "Hours held by jobs",
        80.0,
        "Share of paid hours",
    );
    let failed_share = share(
        "failed_share",
        "Hours in failed jobs",
        12.0,
        "Share of job hours",
    );
    let eligible = share(
        "eligible",
        "Jobs it can restore",
        50.0,
        "One node, same GPU and software, no bug of its own",
    );
    let run = Input::new(
        Number,
        "hours_before_failure",
        "Run before failing",
        8.0,
        "How long a failed job had run",
    );
    let run = b.input(
        run.suffix("h")
            .limits(0.0, 1e6)
            .above_zero()
            .usually_to(48.0),
    );
    let checkpoint = minutes(
        "checkpoint_minutes",
        "Checkpoint every",
        30.0,
        "Half of this is lost at each failure",
    );
    let restore = minutes(
        "restore_minutes",
        "Time to restore",
        5.0,
        "From failure to running again",
    );
    let overhead = b.input(
        Input::new(
            Percent,
            "overhead",
            "Overhead",
            0.0,
            "Job time that the tool itself takes",
        )
        .usually_to(20.0),
    );
    let other_gain = b.input(Input::new(
        Points,
        "other_gain",
        "Other gains",
        0.0,
        "Cold starts, maintenance, over-allocation",
    ));

    b.group("Hours", |_| "{hours} a year");
    let hours = cost::yearly_hours(b);
    let cost = cost::declare(b, gpus, &COST, &|| {
        let hourly = Input::new(
            Price,
            "hourly_cost",
            "Cost of an hour",
            4.0,
            "All-in if you own, or your rent",
        );
        b.input(hourly.suffix("/ GPU-h")) * gpus * hours
    });

    b.topic("The threshold");
    let annual = b.output(Money, "fleet_cost", "Fleet cost a year", cost.annual);
    b.output(
        Money,
        "cost_per_gpu_year",
        "Cost per GPU a year",
        annual / gpus,
    );
    b.step(
        Price,
        "cost_per_hour",
        "Cost per GPU-hour",
        annual / (gpus * hours),
    );
    let quote = b.step(
        Money,
        "quote_per_gpu",
        "Quote per GPU",
        fee + fee_per_gb * memory,
    );
    let total_fee = b.output(
        Money,
        "total_fee",
        "Total fee a year",
        gpus * quote + engineering,
    );
    b.output(
        Points,
        "breakeven_points",
        "Break-even gain",
        total_fee / annual,
    )
    .none_when("the GPU-hours cost nothing");

    b.topic("The gain");
    let kept = b.step(
        Percent,
        "kept",
        "Work kept at a failure",
        (1.0 - (checkpoint / 2.0 + restore) / 60.0 / run).max(0.0),
    );
    let failed = b.step(
        Points,
        "failed_points",
        "Paid hours in failed jobs",
        job_share * failed_share,
    );
    let restorable = b.step(
        Points,
        "restorable_points",
        "Failed hours it can restore",
        failed * eligible,
    );
    let saved = b.step(
        Points,
        "saved_points",
        "Failed hours kept",
        restorable * kept,
    );
    let lost = b.step(
        Points,
        "overhead_points",
        "Hours lost to overhead",
        job_share * eligible * overhead,
    );
    let gain = b.output(
        Points,
        "gain",
        "Gain",
        estimated.select(saved - lost + other_gain, expected),
    );
    b.output(
        Count,
        "recovered_hours",
        "Recovered GPU-hours",
        gpus * hours * gain,
    );
    let value = b.output(
        Money,
        "recovered_value",
        "Value recovered a year",
        annual * gain,
    );
    b.output(Money, "net_value", "Net value a year", value - total_fee);
    b.output(
        Money,
        "max_fee",
        "Most to pay per GPU",
        (value - engineering) / gpus,
    );

    b.notice(
        (fee * fee_per_gb).above(0.0),
        "There is a fee per GPU and a fee per GB, and both are counted. Most quotes have one.",
    );
}
