use formula::Evaluation;
use model::report::{Block, Section, life};
use model::scenario::Scenario;
use testing::*;

/// One GPU bought for 12,000 and kept for two years, which bills 500 hours a month and costs nothing to run.
fn node(changes: &[(&str, f64)]) -> Scenario {
    let base = [
        ("itemised", 1.0),
        ("gpus", 1.0),
        ("price_per_gpu", 12_000.0),
        ("life_months", 24.0),
        ("colo_per_gpu", 0.0),
        ("other_cost", 0.0),
        ("hours", 500.0),
        ("billable", 100.0),
        ("rate", 2.0),
    ];
    scenario("ladder", &[&base, changes].concat())
}

fn table(changes: &[(&str, f64)]) -> Evaluation<'static> {
    node(changes).evaluate()
}

fn why_none(now: &Evaluation, id: &str) -> &'static str {
    now.why_none(now.model.find_step(id).unwrap()).expect(id)
}

fn sections(scenario: &Scenario) -> Vec<Section> {
    life::sections(
        scenario.calculator.lifetime.as_ref().unwrap(),
        &scenario.evaluate(),
    )
}

#[test]
fn the_discounted_months_add_up_to_the_expected_net_present_value() {
    for case in cases() {
        let want = case
            .outputs
            .iter()
            .find(|(id, _)| id == "npv")
            .and_then(|(_, value)| *value);
        let lifetime = case.scenario.calculator.lifetime.as_ref();
        let got = lifetime.map(|it| {
            case.scenario
                .evaluate()
                .months(it.life.present_value)
                .iter()
                .sum()
        });
        assert!(is_close(got, want), "{}: {got:?}, not {want:?}", case.name);
    }
}

#[test]
fn an_exact_payback_is_not_lost_to_rounding() {
    // 500 hours at 0.0007 bring 0.35 a month, and twenty of those add up to just under 7 in binary.
    let now = table(&[
        ("rate", 0.0007),
        ("price_per_gpu", 7.0),
        ("life_months", 20.0),
    ]);
    assert_eq!(
        (get(&now, "payback_month"), get(&now, "underwater_month")),
        (Some(20.0), None)
    );
}

#[test]
fn a_payback_that_falling_prices_undo_is_none() {
    let node = node(&[
        ("rate", 12.0),
        ("other_cost", 24_000.0),
        ("price_change", -80.0),
        ("life_months", 60.0),
    ]);
    let (now, life) = (
        node.evaluate(),
        node.calculator.lifetime.as_ref().unwrap().life,
    );
    assert!(
        now.months(life.cumulative)
            .iter()
            .any(|so_far| *so_far > 0.0)
    );
    assert_eq!(
        why_none(&now, "payback_month"),
        "cumulative cash ends its life below zero"
    );
}

#[test]
fn late_losses_do_not_hide_a_rate_of_return() {
    let now = scenario("inference", &[("duty", 100.0), ("saturation", 70.0)]).evaluate();
    assert_eq!(number(&now, "irr").round(), 426.0);
}

#[test]
fn each_missing_rate_of_return_has_its_reason() {
    assert_eq!(
        why_none(&table(&[("itemised", 0.0)]), "irr"),
        "nothing is bought up front"
    );
    for too_low in [("rate", 0.0), ("life_months", 1.0)] {
        assert_eq!(
            why_none(&table(&[too_low]), "irr"),
            "no rate down to −99% a year fits its cash"
        );
    }
    assert_eq!(
        why_none(&table(&[("rate", 100.0)]), "irr"),
        "no single rate up to 10,000% a year fits its cash"
    );
}

#[test]
fn the_peak_need_includes_losses_after_the_purchase() {
    let peak = |changes| {
        let Block::Figures(figures) = sections(&node(changes)).remove(0).blocks.remove(0) else {
            panic!("no figures")
        };
        format!(
            "{}: {}",
            written(&figures[4].value),
            written(&figures[4].remark)
        )
    };
    assert_eq!(peak(&[]), "$12,000: At the purchase");
    // 500 a month is lost for 23 months, before the sale returns half the price.
    assert_eq!(
        peak(&[("other_cost", 18_000.0), ("residual", 50.0)]),
        "$23,500: At the end of month 23"
    );
    assert_eq!(
        peak(&[("itemised", 0.0), ("monthly_cost", 10.0)]),
        "$0: Cumulative cash never falls below zero"
    );
}

#[test]
fn cash_and_accounts_are_told_apart_by_year() {
    let node = node(&[
        ("life_months", 18.0),
        ("residual", 25.0),
        ("other_cost", 1200.0),
    ]);
    let sections = sections(&node);
    assert_eq!(
        written(&sections[0].title),
        "Over 18 months it comes out $7,200 ahead, in today’s money"
    );
    assert_eq!(
        written(&sections[1].title),
        "The purchase is paid back in month 14"
    );
    assert_eq!(
        rows(&sections[2]),
        [
            "Year | Revenue | Running cost | Hardware | Net cash | Cumulative | Present value",
            "Start | $0 | $0 | -$12,000 | -$12,000 | -$12,000 | -$12,000",
            "1 | $12,000 | -$1,200 | $0 | $10,800 | -$1,200 | $10,800",
            "2 (6 months) | $6,000 | -$600 | $3,000 | $8,400 | $7,200 | $8,400",
            "Total | $18,000 | -$1,800 | -$9,000 | $7,200 | $7,200 | $7,200",
        ]
    );
    assert_eq!(
        rows(&sections[3]),
        [
            "Year | Revenue | Running cost | Hardware charge | Result",
            "1 | $12,000 | -$1,200 | -$6,000 | $4,800",
            "2 (6 months) | $6,000 | -$600 | -$3,000 | $2,400",
            "Total | $18,000 | -$1,800 | -$9,000 | $7,200",
        ]
    );
}

#[test]
fn the_fall_in_prices_that_would_sink_it_is_named() {
    // Over one month the level is (1 + change)^(1/24), and 7,150 ÷ 7,358.40 to the 24th power is 0.502.
    let node = scenario("ladder", &[("rate", 2.1), ("life_months", 1.0)]);
    let findings = sections(&node).swap_remove(0);
    let Block::Paragraph(prices) = &findings.blocks[1] else {
        panic!("no paragraph")
    };
    assert!(
        written(prices).ends_with("unless they fall by more than 49.8% a year."),
        "{}",
        written(prices)
    );
}
