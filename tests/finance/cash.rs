use gpu_breakeven::analysis::cash::{CashTable, NoIrr, NoPayback, total};
use gpu_breakeven::report::cash_outputs::cash_outputs;
use gpu_breakeven::report::life::sections;
use gpu_breakeven::scenario::Scenario;

use crate::{cases, is_close, rows, scenario, written};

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

fn table(changes: &[(&str, f64)]) -> CashTable {
    CashTable::new(&node(changes).evaluate()).unwrap()
}

#[test]
fn the_worked_cases_hold() {
    let mut checked = 0;
    for case in cases() {
        for output in cash_outputs(&case.scenario.evaluate()) {
            assert_eq!(output.value.is_none(), output.why_none.is_some());
            if let Some((id, want)) = case.outputs.iter().find(|(id, _)| id == output.id) {
                assert!(
                    is_close(output.value, *want),
                    "{}: {id} is {:?}, not {want:?}",
                    case.name,
                    output.value
                );
                checked += 1;
            }
        }
    }
    assert_eq!(
        checked,
        3 * cases()
            .iter()
            .filter(|case| case.scenario.calculator.about.id != "fee")
            .count()
    );
}

#[test]
fn the_discounted_months_add_up_to_the_expected_net_present_value() {
    for case in cases() {
        let want = case
            .outputs
            .iter()
            .find(|(id, _)| id == "npv")
            .and_then(|(_, value)| *value);
        let got = CashTable::new(&case.scenario.evaluate())
            .map(|table| total(&table.months, "present_value"));
        assert!(is_close(got, want), "{}: {got:?}, not {want:?}", case.name);
    }
}

#[test]
fn an_exact_payback_is_not_lost_to_rounding() {
    // 500 hours at 0.0007 bring 0.35 a month, and twenty of those add up to just under 7 in binary.
    let table = table(&[
        ("rate", 0.0007),
        ("price_per_gpu", 7.0),
        ("life_months", 20.0),
    ]);
    assert_eq!(
        (table.payback_month(), table.underwater_month()),
        (Ok(20), None)
    );
}

#[test]
fn a_payback_that_falling_prices_undo_is_none() {
    let table = table(&[
        ("rate", 12.0),
        ("other_cost", 24_000.0),
        ("price_change", -80.0),
        ("life_months", 60.0),
    ]);
    assert!(table.months.iter().any(|month| month.cumulative > 0.0));
    assert_eq!(
        (table.payback_month(), table.irr()),
        (Err(NoPayback::Never), Err(NoIrr::Ambiguous))
    );
}

#[test]
fn each_missing_rate_of_return_has_its_own_reason() {
    assert_eq!(table(&[("itemised", 0.0)]).irr(), Err(NoIrr::NothingBought));
    assert_eq!(table(&[("rate", 0.0)]).irr(), Err(NoIrr::NeverPositive));
    assert_eq!(table(&[("life_months", 1.0)]).irr(), Err(NoIrr::TooLow));
    assert_eq!(table(&[("rate", 100.0)]).irr(), Err(NoIrr::TooHigh));
}

#[test]
fn the_peak_need_includes_losses_after_the_purchase() {
    assert_eq!(table(&[]).peak_cash(), (0, 12_000.0));
    // 500 a month is lost for 23 months, before the sale returns half the price.
    assert_eq!(
        table(&[("other_cost", 18_000.0), ("residual", 50.0)]).peak_cash(),
        (23, 23_500.0)
    );
    assert_eq!(
        table(&[("itemised", 0.0), ("monthly_cost", 10.0)]).peak_cash(),
        (0, 0.0)
    );
}

#[test]
fn cash_and_accounts_are_told_apart_by_year() {
    let node = node(&[
        ("life_months", 18.0),
        ("residual", 25.0),
        ("other_cost", 1200.0),
    ]);
    let sections = sections(node.calculator, &node.evaluate());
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
    let node = crate::scenario("ladder", &[("rate", 2.1), ("life_months", 1.0)]);
    let findings = sections(node.calculator, &node.evaluate()).swap_remove(0);
    let gpu_breakeven::report::Block::Paragraph(prices) = &findings.blocks[1] else {
        panic!("no paragraph")
    };
    assert!(
        written(prices).ends_with("unless they fall by more than 49.8% a year."),
        "{}",
        written(prices)
    );
}
