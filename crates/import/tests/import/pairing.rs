//! From measures to inputs, and how many GPUs to own.

use model::scenario::{Measurement, Scenario, Source};

use crate::billing::BILL;
use crate::visit::{Numbers, import};
use crate::{UTIL, matrix, series, steady};

#[track_caller]
pub fn holds(scenario: &Scenario, wanted: &[(&str, f64)]) {
    for &(id, want) in wanted {
        let got = scenario.number(id);
        assert!(
            (got - want).abs() <= 1e-6 * want.abs().max(1.0),
            "{id} is {got}, not {want}"
        );
    }
}

fn source(scenario: &Scenario, id: &str) -> Source {
    scenario[crate::visit::input(scenario, id)].source.clone()
}

/// Four GPUs for 100 minutes, held for 100, 80, 40 and 20 of them, at 50% while held.
fn telemetry(workload: &str) -> String {
    let gpu = |(gpu, held): (usize, i64)| {
        [
            steady(UTIL, &format!("UUID={gpu}{workload}"), 0..held, 50.0),
            steady(UTIL, &format!("UUID={gpu}"), held..100, 0.0),
        ]
    };
    matrix(
        &[100, 80, 40, 20]
            .into_iter()
            .enumerate()
            .flat_map(gpu)
            .collect::<Vec<_>>(),
    )
}

#[test]
fn the_ladder_keeps_its_cost_per_gpu_and_each_input_its_origin() {
    let visit = import(telemetry(",pod=p"));
    visit
        .says("less than a week")
        .says("kept as they are: SM active, Billable hours, Rate");
    let ladder = visit.applied("ladder");
    holds(
        &ladder,
        &[
            ("gpus", 4.0),
            ("monthly_cost", 3575.0),
            ("allocated", 60.0),
            ("busy", 30.0),
            ("hours", 730.0),
        ],
    );
    let measurement = Measurement {
        account: "file1, 1 Jan 2026, 00:00 to 01:40 UTC, 100% covered".into(),
        doubt: Some("file1 covers less than a week.".into()),
    };
    assert_eq!(source(&ladder, "busy"), Source::Measured(measurement));
    assert_eq!(source(&ladder, "billable"), Source::Example);
}

#[test]
fn rates_are_set_together_so_that_revenue_is_the_files() {
    let rates = [
        ("committed_rate", 1.5),
        ("committed_share", 40.0),
        ("billable", 250_000.0 / 5840.0),
        ("revenue", 5400.0),
    ];
    holds(&import(BILL).applied("ladder"), &rates);
    holds(
        &import(BILL)
            .typed("ladder", &[("slices", 7.0), ("hours", 500.0)])
            .applied("ladder"),
        &[("revenue", 5400.0)],
    );
    holds(
        &import(BILL)
            .and(BILL.replace("03-31", "04-30"))
            .applied("ladder"),
        &rates,
    );
    for only in ["reserved", "on-demand"] {
        let bill =
            format!("tier,gpu hours,amount\n{only},100,250\ncommitted fee,0,30\nset-up,0,20\n");
        holds(&import(bill).applied("ladder"), &[("revenue", 300.0)]);
    }
}

#[test]
fn a_short_bill_is_scaled_to_a_month() {
    let bill = "date,gpu hours,amount\n2026-03-02,96,240\n2026-03-03,96,240\n2026-03-04,96,240\n";
    holds(
        &import(bill).says("less than a week").applied("ladder"),
        &[("billable", 50.0), ("revenue", 7300.0)],
    );
}

#[test]
fn a_bill_for_a_larger_fleet_waits_for_its_size() {
    let visit = import("gpu hours,amount\n36500,73000\n");
    holds(
        &visit.says("625% of the fleet's hours").applied("ladder"),
        &[("billable", 60.0), ("rate", 1.5)],
    );
    holds(
        &visit.set("fleet_size", "100").applied("ladder"),
        &[("billable", 50.0), ("revenue", 73_000.0)],
    );
    holds(
        &import("gpu hours,amount\n5952,11904\n").applied("ladder"),
        &[("billable", 100.0), ("revenue", 11_904.0)],
    );
}

#[test]
fn the_fleet_takes_allocation_or_else_duty_and_never_busy() {
    holds(
        &import(telemetry(",pod=p")).applied("fleet"),
        &[
            ("in_use", 60.0),
            ("efficiency", 50.0),
            ("annual_cost", 80_000.0),
        ],
    );
    let by_duty = import(telemetry("")).applied("fleet");
    holds(&by_duty, &[("in_use", 60.0)]);
    assert!(
        matches!(source(&by_duty, "in_use"), Source::Measured(words) if words.account.ends_with("a lower bound"))
    );
}

const JOBS: &str = "job,gpus,start,end,state\n\
    a,1,2026-01-01 00:00,2026-01-01 10:00,completed\nb,1,2026-01-01 00:00,2026-01-01 06:00,failed\n\
    c,3,2026-01-01 06:00,2026-01-01 08:00,failed\nd,1,2026-01-01 00:00,2026-01-01 02:00,cancelled\n";

#[test]
fn a_share_of_paid_hours_waits_for_the_fleets_size() {
    let visit = import(JOBS);
    holds(
        &visit.says("needs the fleet's size").applied("fleet"),
        &[("in_use", 70.0), ("wasted", 50.0)],
    );
    let visit = visit.set("fleet_size", "6");
    holds(&visit.applied("fleet"), &[("gpus", 6.0), ("in_use", 40.0)]);
    let estimate = [
        ("job_share", 40.0),
        ("failed_share", 50.0),
        ("hours_before_failure", 3.0),
        ("estimated", 1.0),
    ];
    holds(&visit.applied("fee"), &estimate);
    holds(
        &visit.set("failures", "cancelled").applied("fee"),
        &[("failed_share", 1400.0 / 24.0)],
    );
}

#[test]
fn inference_takes_tokens_and_a_batchs_fill_only_without_them() {
    let running = series(
        "vllm:num_requests_running",
        "engine=0",
        (0..).zip([0, 0, 0, 8]),
    );
    let counter = |name, end| series(name, "engine=0", [(0, 0), (60, end)]);
    let counters = [
        counter("vllm:generation_tokens_total", 100_000),
        counter("vllm:prompt_tokens_total", 400_000),
    ];

    let visit = import(matrix(&[running])).set("largest_batch", "32");
    holds(
        &visit.applied("inference"),
        &[("duty", 25.0), ("saturation", 25.0), ("by_volume", 0.0)],
    );
    let by_volume = [
        ("monthly_mtok", 73.0),
        ("by_volume", 1.0),
        ("input_ratio", 4.0),
        ("saturation", 20.0),
        ("gpus", 1.0),
    ];
    holds(
        &visit.and(matrix(&counters)).applied("inference"),
        &by_volume,
    );
    holds(
        &import(telemetry("")).applied("inference"),
        &[("duty", 60.0), ("gpus", 1.0)],
    );
}

#[test]
fn the_nth_gpu_is_owned_when_it_is_wanted_for_more_than_the_breakeven_use() {
    // Owning costs $20,000 a GPU. At $4 an hour that is 57% use, which the first two pass; 0.6 GPUs are then rented.
    let visit = import(telemetry(",pod=p")).set("fleet.annual_cost", "80k");
    visit
        .says("At most 4 GPUs were wanted at once")
        .says("75% | 2");
    let visit = visit.typed("fleet", &[("rent_rate", 4.0)]);
    visit
        .says("own 2, and rent the rest")
        .says("assumes a shape for it, so its count may differ")
        .says("$61,024 a year, against $84,096 for renting everything and $80,000");
    visit.says("Demand above today's fleet cannot be seen, and a short period may mislead");
    let visit = visit.typed("fleet", &[("reserved_offer", 1.0), ("reserved_rate", 1.5)]);
    visit
        .says("reserve 3, and rent the rest")
        .says("$46,428 a year");
    visit
        .typed("fleet", &[("rent_rate", 1.0)])
        .says("none. Renting on demand is cheapest");
}

#[test]
fn time_between_exports_is_unknown_and_not_idle() {
    let invoices = import(BILL).and(BILL.replace("03-31", "10-31"));
    holds(
        &invoices.says("no data for 183 days").applied("ladder"),
        &[("revenue", 5400.0)],
    );

    let week = |month| {
        format!(
            "jobid,gpus,state,start,end\n{month},2,completed,2026-{month}-01 00:00,2026-{month}-08 00:00\n"
        )
    };
    let jobs = import(week("01")).and(week("03")).set("fleet_size", "4");
    holds(&jobs.applied("fleet"), &[("in_use", 50.0)]);

    let days =
        |month| format!("date,output tokens\n2026-{month}-01,24000000\n2026-{month}-02,24000000\n");
    holds(
        &import(days("01")).and(days("03")).applied("inference"),
        &[("monthly_mtok", 730.0)],
    );
}

#[test]
fn a_credit_dated_in_the_next_month_adds_no_month() {
    let bill = "date,gpu hours,amount\n2026-03-31,2920,6000\n2026-04-10,0,-600\n";
    holds(
        &import(bill).applied("ladder"),
        &[("billable", 50.0), ("revenue", 5400.0)],
    );
}

#[test]
fn a_tier_that_denies_a_commitment_is_not_committed() {
    for tier in ["no-commit", "no_commitment", "non-reserved", "No contract"] {
        let bill = format!("tier,gpu hours,amount\n{tier},100,250\n");
        holds(&import(bill).applied("ladder"), &[("committed_share", 0.0)]);
    }
}

#[test]
fn there_is_no_verdict_until_the_cost_is_the_users_own() {
    let visit = import(BILL);
    let offer = &visit.screen.offers[0];
    assert_eq!(offer.question, "Does my node pay?");
    assert_eq!(offer.prices.len(), 1);
    assert!(
        !visit
            .says("depends on your own prices")
            .words()
            .contains("floor")
    );

    let visit = visit.set("ladder.monthly_cost", "5,000");
    let ladder = visit.says("$400").applied("ladder");
    holds(&ladder, &[("profit", 400.0)]);
    assert_eq!(source(&ladder, "monthly_cost"), Source::Typed);
    assert!(
        visit
            .typed("ladder", &[("monthly_cost", 6000.0)])
            .says("$600")
            .screen
            .offers[0]
            .prices
            .is_empty()
    );
}

#[test]
fn the_preview_says_when_the_cost_of_a_gpu_changes_with_their_number() {
    let visit = import(telemetry(",pod=p"));
    assert!(!visit.words().contains("The cost of a GPU goes"));
    visit
        .typed("ladder", &[("monthly_cost", 8000.0)])
        .says("goes from $12,000 to $24,000 a year");
    import(telemetry(",pod=p"))
        .typed("fleet", &[("itemised", 1.0)])
        .says("The cost of a GPU goes from");
}
