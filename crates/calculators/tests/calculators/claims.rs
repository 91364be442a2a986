//! A sentence is shown only when it is true.

use formula::{Unit, figure};
use model::report::sensitivity::tornadoes;
use model::report::{Block, Section, doubts, overview, rests_on_examples, verdict};
use model::scenario::{Measurement, Scenario, Source};
use proptest::prelude::*;
use testing::*;

fn sections(scenario: &Scenario) -> Vec<Section> {
    overview(scenario.calculator, &scenario.evaluate())
}

fn says(scenario: &Scenario, words: &str) -> bool {
    let all = |section: &Section| {
        [vec![written(&section.title)], prose(section)]
            .concat()
            .join(" ")
    };
    sections(scenario)
        .iter()
        .any(|section| all(section).contains(words))
}

#[test]
fn next_years_threshold_heeds_a_lock() {
    assert!(says(
        &scenario("inference", &[]),
        "it is 37.6% after a year's change"
    ));
    // 18.8% over 0.5 to the power of 24.5 / 12.
    let locked = scenario("inference", &[("locked_months", 24.0)]);
    assert!(says(
        &locked,
        "it is 18.8% while prices are locked, 77.4% in month 25"
    ));
    assert!(says(
        &scenario("inference", &[("locked_months", 36.0)]),
        "It is 18.8% for the whole life"
    ));
}

#[test]
fn a_notice_has_its_figure() {
    let notices: Vec<_> = scenario("inference", &[("input_ratio", 13.0)])
        .evaluate()
        .notices()
        .collect();
    assert_eq!(
        written(&notices[0]),
        "Reading input limits this server to 1,923 output tokens a second, below its peak."
    );
}

#[test]
fn a_point_far_up_the_cost_curve_is_named_and_not_drawn_lower() {
    let section = &sections(&scenario(
        "inference",
        &[("duty", 1.0), ("saturation", 25.0)],
    ))[1];
    let Block::Plot(plot) = &section.blocks[0] else {
        panic!("no plot")
    };
    assert!(
        plot.marks
            .iter()
            .all(|mark| !written(&mark.text).starts_with("You"))
    );
    assert_eq!(
        prose(section),
        ["You: $225.60 at 0.25%, which is far above this chart."]
    );
}

#[test]
fn nobody_is_told_to_pay_less_than_nothing() {
    let fee = scenario("fee", &[("engineering_cost", 500_000.0)]);
    let most = &verdict(fee.calculator, &fee.evaluate()).key_figures[1];
    assert_eq!(
        [written(&most.value), written(&most.remark)],
        ["nothing", "the tool loses money even if it is free"]
    );
}

#[test]
fn one_point_is_singular() {
    let shown = [1.0, 1.004, 1.5].map(|points| written(&figure(points, Unit::Points)));
    assert_eq!(shown, ["1 point", "1 point", "1.5 points"]);
}

#[test]
fn the_verdict_names_the_examples_that_drive_it() {
    let named = |values| {
        let node = scenario("ladder", values);
        rests_on_examples(&node, &node.evaluate(), &[]).map(|words| written(&words))
    };
    let own = [
        ("rate", 2.2),
        ("billable", 65.0),
        ("gpus", 4.0),
        ("monthly_cost", 4800.0),
    ];
    assert_eq!(
        named(&own[..3]).unwrap(),
        "This rests on an example, not your own figure: “Fixed cost”."
    );
    assert_eq!(named(&own), None);
}

#[test]
fn a_doubt_follows_a_figure_only_into_a_verdict_that_uses_it() {
    let doubted = |id| {
        let mut node = scenario("ladder", &[]);
        let measurement = Measurement {
            account: "bill.csv".into(),
            doubt: Some("The file is cut off.".into()),
        };
        node.set(handle(&node, id), 50.0, Source::Measured(measurement))
            .unwrap();
        doubts(&node, &node.evaluate())
            .iter()
            .map(written)
            .collect::<String>()
    };
    assert_eq!(
        doubted("billable"),
        "“Billable hours” may be off. The file is cut off."
    );
    assert_eq!(doubted("busy"), "");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn each_claim_holds_in_the_model(scenario in scenarios(false)) {
        let (calculator, now) = (scenario.calculator, scenario.evaluate());
        let at = |id, value| now.with(&[(handle(&scenario, id), value)]);
        if says(&scenario, "Fleet size cancels out") {
            prop_assert!(is_close(get(&at("gpus", 7777.0), "breakeven_points"), get(&now, "breakeven_points")));
        }
        let verdict = verdict(calculator, &now);
        if verdict.caveats.iter().any(|caveat| written(caveat).contains("at no level of use")) {
            prop_assert!((0..=100).all(|share| number(&at("in_use", share.into()), "own_saving") <= 0.0));
            prop_assert_eq!(written(&verdict.key_figures[0].value), "none");
        }
        if says(&scenario, "Batch work cannot close the gap") {
            let pays = |then: formula::Evaluation| number(&then, "own_saving") > 1.0 && number(&then, "npv") > 1.0;
            prop_assert!(!(0..=24).any(|hours| pays(at("batch_hours", hours.into()))));
        }

        let tornadoes = tornadoes(&scenario);
        for (input, _) in scenario.entries().filter(|(input, entry)| entry.value == 0.0 && input.id != "price_change") {
            let names_it = |section: &Section| written(&section.title).split([':', ',']).any(|part| part.trim() == input.label);
            prop_assert!(!tornadoes.iter().any(names_it), "{}", input.label);
        }
        if calculator.lifetime.is_some() && number(&now, "months_locked") < number(&now, "life_months") {
            let Block::Bars(bars) = &tornadoes[1].blocks[0] else { panic!("no bars") };
            prop_assert!(bars.rows.iter().any(|bar| written(&bar.label).starts_with("Price change")));
        }
    }
}
