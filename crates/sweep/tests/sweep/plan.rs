//! A business plan's maps and chances.

use model::analysis::sampling::{Samples, default_samples};
use model::whatif::{Chance, Choice, Menus, Settings};
use sweep::plan::{COLUMN, MONTH, Plan, ROW, SAMPLE, Value};
use testing::{assert_near, number};

use crate::{map, open, subject, words};

const RANGES: &str = "batch1_billable.low=60&batch1_billable.high=95&batch2_rate.low=5&batch2_rate.high=9\
    &power_price.high=0.15&batch1_price_change.low=-20&batch1_price_change.high=0";

#[test]
fn both_engines_give_the_exact_cells() {
    for (query, tolerance) in [
        ("z=npv&x=batch1_rate:1:5&y=batch2_life_months:20:80", 50.0),
        (
            "z=min_cover&x=batch1_debt_share:0:100&y=contract1_months:6:66",
            1e-3,
        ),
        (
            "z=peak_cash&x=batch1_loan_rate:0:20&y=contract1_prepaid:0:50&expensed=1&batch1_start=-5",
            50.0,
        ),
        (
            &format!("z=breach_chance&x=batch1_rate:3:5&y=covenant:1:1.5&samples=64&{RANGES}"),
            1.6,
        ),
    ] {
        let job = subject(&format!("/plan?grid=4&{query}")).job;
        let exact = Vec::from_iter((0..job.grid).flat_map(|row| job.exact_row(row)).flatten());
        assert!(
            exact
                .iter()
                .any(|cell| (cell - exact[0]).abs() > 10.0 * tolerance),
            "{query}"
        );
        for choice in [Choice::Cpu, Choice::Gpu] {
            let map = map(&job, choice);
            assert_eq!((map.ran.id(), map.cells.len()), (choice.id(), exact.len()));
            for (cell, want) in map.cells.iter().zip(&exact) {
                assert_near(f64::from(*cell), *want, tolerance);
            }
        }
    }
}

#[test]
fn a_kernel_and_the_menus_hold_nothing_of_rows_that_are_not_in_use() {
    let steps = |query: &str| {
        let plan = Plan::new(&subject(&format!("/plan?x=batch1_rate&y=tax_rate&{query}")).job);
        plan.unwrap().values.len()
    };
    assert_eq!(steps(""), steps("batch3_gpus=9&contract2_gpus=9"));
    assert!(steps("") < 60, "{} steps", steps(""));

    let plan = open("/plan").scenario;
    let menus = Menus::new(&plan, &Settings::read(&plan, &[]).0);
    let offered = Vec::from_iter(menus.x.choices.iter().map(|(label, _)| words(label)));
    assert!(offered.contains(&"Batch 2: Borrowed".into()));
    assert!(
        !offered
            .iter()
            .any(|label| label.starts_with("Batch 3") || label.starts_with("Contract 2"))
    );
}

#[test]
fn the_chance_of_a_breach_is_right_within_half_a_point() {
    // The lowest cover is the first case's, 1.069. The covenant is a right triangle that falls from 1 to 1.2.
    let plan = open("/plan?covenant=1&covenant.high=1.2").scenario;
    let want = 100.0 * ((1.2 - number(&plan.evaluate(), "min_cover")) / 0.2).powi(2);
    let samples = Samples::draw(&plan, default_samples(plan.calculator));
    let chance = Chance::new(&plan, &Settings::read(&plan, &[]).0, &samples);
    let breach = chance.figures[1].value.first_figure().unwrap();
    assert_eq!(breach.step.as_deref(), Some("breach_chance"));
    assert_near(breach.value.unwrap(), want, 0.5);
    assert_eq!(chance.warnings, []);

    let plan = open(&format!("/plan?batch1_rate=4&{RANGES}")).scenario;
    let shortfall = plan.calculator.story.risk().unwrap().shortfall;
    let [usual, many] = [1, 4].map(|times| {
        Samples::draw(&plan, times * default_samples(plan.calculator))
            .chance(&plan.evaluate(), shortfall)
    });
    assert!((10.0..90.0).contains(&many), "{many}");
    assert_near(usual, many, 0.5);
}

#[test]
fn a_map_of_cover_divides_at_the_covenant() {
    let cover = subject("/plan?z=min_cover&x=batch1_rate:2:6&y=batch1_debt_share:20:90&grid=32");
    assert_eq!((cover.level(), cover.line().id), (Some(1.25), "shortfall"));
    let labels = cover.labels(&map(&cover.job, Choice::Cpu), &[]);
    for ([across, up], label) in &labels {
        let there = cover
            .job
            .exact(cover.job.x.at(*across), cover.job.y.at(*up));
        assert_eq!(there >= Some(1.25), *label == "Kept");
    }
    assert_eq!(labels.len(), 2);
}

#[test]
fn a_map_of_breaches_does_few_steps_for_each_cell_sample_and_month() {
    let link = "/plan?z=breach_chance&x=batch1_rate:2:6&y=batch1_debt_share:30:90&samples=64\
        &batch2_rate.low=5&batch2_rate.high=8&power_price.high=0.14&overhead.high=90000";
    let plan = Plan::new(&subject(link).job).unwrap();
    let innermost = |value: &&Value| value.varies == COLUMN | ROW | SAMPLE | MONTH;
    let steps = plan.values.iter().filter(innermost).count();
    assert!(steps <= 18, "{steps} steps");
}
