use calculators::plan::PLAN;
use calculators::plan::editing::{Sheet, Table};
use model::scenario::Scenario;
use testing::{assert_near, number, scenario, written};

const NODE: [(&str, f64); 9] = [
    ("gpus", 16.0),
    ("itemised", 1.0),
    ("price_per_gpu", 29_000.0),
    ("rate", 2.49),
    ("billable", 71.0),
    ("committed_share", 70.0),
    ("committed_rate", 1.85),
    ("variable_cost", 0.2),
    ("discount", 10.0),
];

fn taken(plan: Scenario, fleet: &Scenario) -> (Sheet, String) {
    let mut sheet = Sheet {
        scenario: plan,
        texts: Vec::new(),
    };
    let account = Vec::from_iter(sheet.take_fleet(fleet).iter().map(written));
    (sheet, account.join(" "))
}

#[test]
fn the_first_batch_earns_and_costs_what_the_node_does_and_the_second_is_as_it_was() {
    let (mut sheet, account) = taken(scenario("plan", &[]), &scenario("ladder", &NODE));
    let (now, [first, second]) = (
        sheet.scenario.evaluate(),
        [0, 1].map(|at| PLAN.0.batches[at]),
    );
    // 16 × 730 × 71% = 8,292.8 hours, at (30% × $2.49 + 70% × $1.85) × 90%.
    assert_near(now.months(PLAN.0.business.revenue)[1], 15_240.51, 0.01);
    // $0.20 for each of those hours, and $200 of space for each GPU. Other costs are $9,000 a year.
    assert_near(now.months(first.running)[1], 4858.56, 0.01);
    assert_near(now.months(PLAN.0.business.overhead)[1], 750.0, 0.01);
    // 128 × 1.8 kW × (1.3 × 730 × $0.09 + $160).
    assert_near(now.months(second.running)[7], 56_542.46, 0.01);
    assert_eq!(now.notices().count(), 0);
    for words in [
        "$15,241 a month",
        "$4,859 a month",
        "$750 a month",
        "example contract",
    ] {
        assert!(account.contains(words), "{account}");
    }
    sheet.add(Table::Contracts);
    assert_eq!(sheet.scenario.evaluate().notices().count(), 0);
}

#[test]
fn a_node_is_worth_the_same_as_a_first_batch_however_often_it_is_taken() {
    let moving = [("price_change", -20.0), ("locked_months", 18.0)];
    let long_month = [("hours", 744.0), ("billable", 100.0), ("slices", 3.0)];
    let staffed = [("kw_per_gpu", 1.1), ("staff_fte", 0.2), ("residual", 15.0)];
    let leased = [("itemised", 0.0), ("hours", 500.0), ("life_months", 24.0)];
    for more in [&moving[..], &long_month, &staffed, &leased] {
        let node = scenario(
            "ladder",
            &[&NODE[..], &[("capital_rate", 15.0)], more].concat(),
        );
        for free_power in [&[][..], &[("power_price", 0.0), ("space_per_kw", 0.0)]] {
            let plan = scenario("plan", &[&[("batches", 1.0)], free_power].concat());
            let earlier = taken(
                plan,
                &scenario(
                    "ladder",
                    &[
                        ("price_change", 5.0),
                        ("locked_months", 9.0),
                        ("monthly_cost", 1.0),
                    ],
                ),
            );
            let now = taken(earlier.0.scenario, &node).0.scenario.evaluate();
            assert_near(
                number(&now, "project_npv"),
                number(&node.evaluate(), "npv"),
                0.5,
            );
        }
    }
}

#[test]
fn what_the_user_typed_for_the_rest_of_the_plan_stays() {
    let own = scenario("plan", &[("overhead", 123.0), ("contract1_rate", 3.0)]);
    let (sheet, account) = taken(own, &scenario("ladder", &NODE));
    let plan = &sheet.scenario;
    let values = ["overhead", "contracts", "contract1_rate", "contract1_gpus"]
        .map(|id| plan[testing::handle(plan, id)].value);
    assert_eq!(values, [123.0, 1.0, 3.0, 16.0]);
    assert!(
        account.contains("includes its other $750 a month"),
        "{account}"
    );
}
