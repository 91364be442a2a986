use model::report::Section;
use model::report::memo::{self, Cover};
use model::scenario::{Moves, Range, Scenario, Source};

use testing::*;

fn sections(scenario: &Scenario) -> Vec<Section> {
    memo::sections(scenario, &Cover::default())
}

#[test]
fn three_inputs_come_with_their_flip_points() {
    let memo = sections(&scenario("ladder", &[]));
    assert_eq!(
        rows(&memo[3])[1..],
        [
            "Fixed cost | $7,150 | $5,256 / month",
            "Billable hours | 60% | 81.6%",
            "Rate | $1.50 | $2.04 / GPU-h"
        ]
    );
    assert_eq!(
        prose(&memo[3]),
        [
            "Over 60 months and with flat prices, the net present value is -$113,640 at 0% a year, with the cost treated as a lease."
        ]
    );
}

#[test]
fn a_range_brings_the_chance_of_paying() {
    // The range is symmetric about the break-even cost.
    let mut node = scenario("ladder", &[("monthly_cost", 5256.0)]);
    let range = Range {
        low: 4256.0,
        high: 6256.0,
        moves: Moves::Alone,
    };
    node.set_range(handle(&node, "monthly_cost"), Some(range))
        .unwrap();
    let memo = sections(&node);
    assert!(
        prose(&memo[3])[0].starts_with("Over the inputs’ ranges, the chance that it pays is 50%."),
        "{:?}",
        prose(&memo[3])
    );
    assert!(
        prose(&memo[4]).contains(&"Fixed cost: $5,256 / month, from $4,256 to $6,256 typed".into())
    );

    for (id, low, high) in [("rate", 1.0, 2.0), ("billable", 50.0, 70.0)] {
        let moves = Moves::Together;
        node.set_range(handle(&node, id), Some(Range { low, high, moves }))
            .unwrap();
    }
    assert!(
        prose(&sections(&node)[3])[0]
            .contains("ranges, 2 of which move with or against each other,")
    );
}

#[test]
fn assumptions_name_their_sources_and_leave_out_what_is_switched_off() {
    let mut node = scenario("ladder", &[]);
    for id in ["allocated", "billable"] {
        node.set(
            handle(&node, id),
            70.0,
            Source::measured("*october*.csv, {all} covered"),
        )
        .unwrap();
    }
    let lines = prose(&sections(&node)[4]);
    for line in [
        "GPUs: 8 example",
        "Allocated hours: 70% measured [1]",
        "Billable hours: 70% measured [1]",
    ] {
        assert!(lines.contains(&line.into()), "{line} is not in {lines:?}");
    }
    assert!(
        lines
            .last()
            .unwrap()
            .starts_with("[1] *october*.csv, {all} covered. Left at zero: Committed share")
    );
    assert!(!lines.concat().contains("Price per GPU"));
}

#[test]
fn the_verdict_comes_with_its_cautions() {
    let mut node = named("Plan", scenario("ladder", &[("billable", 82.0)]));
    node.notes = "é".repeat(500);
    let cover = Cover {
        date: "1 May 2027".into(),
        ..Cover::default()
    };
    let memo = memo::sections(&node, &cover);
    assert_eq!(written(&memo[0].title), "Does my node pay? Plan");
    assert!(prose(&memo[0])[0].starts_with("Prepared on 1 May 2027 with GPU Break-even 1."));
    assert_eq!(prose(&memo[0])[1], "é".repeat(400) + "…");
    // 4,788.8 hours at 1.50, less 7,150.
    assert_eq!(written(&memo[1].title), "This node earns $33 a month.");
    let cautions = &prose(&memo[1])[1];
    assert!(
        cautions.contains("The call is close")
            && cautions.contains("More hours bill than are allocated")
    );
}

#[test]
fn an_input_that_is_out_of_use_is_not_among_the_three() {
    let memo = sections(&scenario("fee", &[("estimated", 1.0)]));
    assert_eq!(rows(&memo[3]).len(), 4);
    assert!(
        !["Other gains", "Fee per GB"]
            .iter()
            .any(|unused| rows(&memo[3]).concat().contains(unused))
    );
}

#[test]
fn where_none_of_the_three_flips_the_answer_those_that_do_are_named() {
    let said = prose(&sections(&scenario("inference", &[]))[3]);
    assert!(
        said[0].starts_with("It does flip with") && said[0].contains("API price at $15.67 / M"),
        "{said:?}"
    );
}

#[test]
fn the_sum_behind_the_verdict_is_given_and_idle_examples_are_not() {
    let memo = sections(&scenario("inference", &[]));
    assert!(
        prose(&memo[1])
            .last()
            .unwrap()
            .ends_with("= $6,812 − $35,573"),
        "{:?}",
        prose(&memo[1])
    );
    assert!(
        prose(&memo[3])
            .concat()
            .contains("The hardware costs $40,000")
    );
    assert!(!prose(&memo[4]).concat().contains("Batch discount"));
}
