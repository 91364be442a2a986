//! Sentences, with figures worked out by hand.

use formula::{Unit, figure};
use model::report::working::Line;
use model::report::{Block, rests_on_examples, verdict};
use model::scenario::Source;

use testing::*;

/// The headline with its caveats, and the detail.
fn said(calculator: &str, values: &[(&str, f64)]) -> (String, String) {
    let scenario = scenario(calculator, values);
    let verdict = verdict(scenario.calculator, &scenario.evaluate());
    let sentences: Vec<_> = [&verdict.headline]
        .into_iter()
        .chain(&verdict.caveats)
        .map(written)
        .collect();
    (sentences.join(" "), written(&verdict.detail))
}

#[test]
fn each_calculator_opens_on_its_worked_example() {
    assert_eq!(said("ladder", &[]).0, "This node loses $1,894 a month.");
    assert!(
        said("ladder", &[])
            .1
            .ends_with("charge $2.05 or bill 81.7%.")
    );
    assert_eq!(
        said("fleet", &[]).0,
        "Owning saves $446,668 a year over renting."
    );
    assert_eq!(
        said("fee", &[]).0,
        "The fee is worth it: the tool nets $75,200 a year."
    );
    assert!(said("fee", &[]).1.contains("5.7 points"));
    assert!(
        said("inference", &[])
            .1
            .ends_with("It matches today’s API price at 18.8%.")
    );
}

#[test]
fn a_close_call_and_a_different_answer_over_its_life_are_said() {
    // 3,504 hours at $2.10 are $7,358, which is 2.9% over the cost.
    assert_eq!(
        said("ladder", &[("rate", 2.1)]).0,
        "This node earns $208 a month. The call is close: within 5% of the cost."
    );
    let falling = said("ladder", &[("rate", 2.5), ("price_change", -30.0)]).0;
    assert!(
        falling.starts_with("This node earns $1,610 a month today, but loses"),
        "{falling}"
    );
    assert!(
        said("ladder", &[("monthly_cost", 5256.0)])
            .0
            .starts_with("This node just breaks even.")
    );
}

#[test]
fn with_a_reserved_offer_owning_may_win_only_in_a_band() {
    // Per paid hour, owning costs 2.283 less 1 for each idle hour. It beats 3.99 on demand above 1.283 / 2.99 use, and
    // 2.00 reserved below 0.717.
    let values = [
        ("reserved_offer", 1.0),
        ("reserved_rate", 2.0),
        ("resale_fill", 50.0),
        ("in_use", 90.0),
    ];
    assert!(
        said("fleet", &values)
            .0
            .ends_with("owning wins only between 42.9% and 71.7% use.")
    );
    let cheap = [("reserved_offer", 1.0), ("reserved_rate", 2.0)];
    assert!(
        said("fleet", &cheap)
            .0
            .ends_with("owning wins at no level of use.")
    );
}

#[test]
fn the_working_gives_the_formula_in_words_and_in_numbers() {
    let line_of = |values, id| {
        let now = scenario("ladder", values).evaluate();
        Line::new(&now, now.model.find_step(id).unwrap())
    };
    let line = line_of(&[], "base_cost");
    assert_eq!(
        written(&line.in_words),
        "Fixed cost a month ÷ Paid GPU-hours"
    );
    assert_eq!(written(&line.in_numbers.unwrap()), "$7,150 ÷ 5,840");
    let never = line_of(&[("variable_cost", 2.0)], "breakeven_billable");
    assert_eq!(written(&never.value), "none");
    assert_eq!(
        written(&never.remark.unwrap()),
        "no break-even: the rate does not exceed the variable cost"
    );
}

#[test]
fn a_chart_gives_its_data_as_a_table() {
    let ladder = scenario("ladder", &[]);
    let Block::Plot(plot) = &ladder
        .calculator
        .story
        .main_chart(&ladder.evaluate())
        .blocks[0]
    else {
        panic!("no plot")
    };
    let rows: Vec<Vec<_>> = plot
        .table()
        .rows
        .iter()
        .map(|row| row.iter().map(written).collect())
        .collect();
    assert_eq!(
        [&rows[0], &rows[60], &rows[100]],
        [&["0%", "none"], &["60%", "$2.04"], &["100%", "$1.22"]]
    );
}

#[test]
fn a_figure_is_never_minus_zero_and_a_small_one_is_not_hidden() {
    assert_eq!(written(&figure(-1e-12, Unit::Money)), "$0.00");
    assert_eq!(written(&figure(0.0042, Unit::Price)), "$0.0042");
    assert_eq!(written(&figure(3.6412, Unit::Percent)), "3.64%");
}

#[test]
fn a_share_near_100_is_not_rounded_to_it() {
    let shown = [99.97, 100.004, 100.0, 99.94].map(|share| written(&figure(share, Unit::Percent)));
    assert_eq!(shown, ["99.97%", "100.004%", "100%", "99.9%"]);
}

#[test]
fn a_threshold_that_would_mislead_says_how_to_read_it() {
    let remark = |values| {
        let fleet = scenario("fleet", values);
        written(&verdict(fleet.calculator, &fleet.evaluate()).key_figures[0].remark)
    };
    assert_eq!(remark(&[]), "");
    assert_eq!(
        remark(&[("reserved_offer", 1.0), ("reserved_rate", 2.0)]),
        "with the offer, owning never wins"
    );
    let resold = [
        ("rent_rate", 1.0),
        ("resale_fill", 100.0),
        ("resale_rate", 3.0),
    ];
    assert_eq!(remark(&resold), "only resale pays: high use loses");
    let contracts = said(
        "ladder",
        &[("committed_share", 90.0), ("committed_rate", 3.0)],
    )
    .1;
    assert!(
        contracts.contains("Committed hours alone cover its cost"),
        "{contracts}"
    );
}

#[test]
fn advice_on_the_rate_can_be_followed() {
    assert!(said("ladder", &[("rate", 2.04)]).1.contains("charge $2.05"));
    assert!(
        said("ladder", &[("slices", 7.0), ("rate", 0.2)])
            .1
            .contains("charge $0.30")
    );
    // Half at 1.20 and half at 2.881 average 2.0405.
    let tiered = said("ladder", &[("committed_share", 50.0)]).1;
    assert!(
        tiered.contains("charge $2.89") && tiered.ends_with("must average $2.04."),
        "{tiered}"
    );
}

#[test]
fn an_example_beside_measured_figures_is_named() {
    let mut ladder = scenario("ladder", &[]);
    let (node, _) = &*calculators::ladder::LADDER;
    let mut footing = |source: Source| {
        for input in [
            node.cost.gpus,
            node.cost.one_figure,
            node.rate,
            node.billable,
            node.busy,
        ] {
            ladder
                .set(input, ladder[input].value, source.clone())
                .unwrap();
        }
        rests_on_examples(&ladder, &ladder.evaluate(), &[]).map(|text| written(&text))
    };
    assert_eq!(footing(Source::Typed), None);
    assert_eq!(
        footing(Source::measured("bill.csv")).unwrap(),
        "Not measured, and still an example: “Allocated hours”."
    );
}
