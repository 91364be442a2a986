use calculators::plan::PLAN;
use calculators::plan::statements::Period;
use formula::Unit;
use model::report::working::lines;
use testing::{assert_near, get, handle, is_close, number, plans, scenario};

#[test]
fn every_case_holds_month_by_month() {
    let cases = plans::cases();
    assert_eq!(cases.len(), 15);
    for case in cases {
        let (name, now) = (case.name, case.scenario.evaluate());
        assert_eq!(now.model.outputs().count(), case.outputs.len());
        for (id, want) in case.outputs {
            let got = get(&now, &id);
            assert!(is_close(got, want), "{name}: {id} is {got:?}, not {want:?}");
        }
        for (id, want) in case.by_month {
            let got = now.months(
                now.model
                    .monthly(now.model.find_step(&id).unwrap())
                    .unwrap(),
            );
            assert_eq!(got.len(), want.len(), "{name}: {id}");
            for (month, (got, want)) in got.into_iter().zip(want).enumerate() {
                assert!(
                    (got - want).abs() < 0.0051,
                    "{name}: {id} is {got} in month {month}, not {want}"
                );
            }
        }
    }
}

#[test]
fn it_opens_on_the_first_case() {
    assert_eq!(
        scenario("plan", &[]).values(),
        plans::cases()[0].scenario.values()
    );
}

#[test]
fn any_plan_balances_and_ends_with_nothing_but_cash() {
    let plan = &PLAN.0;
    for (batches, contracts) in [(1, 0), (1, 3), (3, 2), (8, 12)] {
        for scenario in plans::seeded(batches, contracts, 25) {
            let now = scenario.evaluate();
            let (books, it) = (plan.balance_sheet, plan.business);
            let [cash, hardware, debt, deferred, capital, retained] = [
                books.cash_held,
                books.hardware,
                it.debt,
                it.deferred,
                books.capital,
                books.retained,
            ]
            .map(|step| now.months(step));
            for month in 0..cash.len() {
                let claims = debt[month] + deferred[month] + capital[month] + retained[month];
                assert_near(cash[month] + hardware[month], claims, 0.01);
                assert!(
                    [&cash, &hardware, &debt, &deferred]
                        .iter()
                        .all(|it| it[month] > -0.01)
                );
            }
            for balance in [hardware, debt, deferred] {
                assert_near(balance[balance.len() - 1], 0.0, 0.01);
            }
            assert_near(
                now.months(books.paid_in).iter().sum(),
                number(&now, "peak_cash"),
                0.01,
            );
        }
    }
}

#[test]
fn one_plain_batch_is_worth_what_the_ladder_says() {
    for mut one in plans::seeded(1, 0, 50) {
        let plain = [
            ("batch1_start", 1.0),
            ("batch1_ramp_months", 0.0),
            ("batch1_debt_share", 0.0),
            ("tax_rate", 0.0),
        ];
        one = one.clone().with_examples(
            plain
                .into_iter()
                .map(|(id, value)| (handle(&one, id), value)),
        );
        let now = one.evaluate();
        let of_the_batch = [
            "gpus",
            "price_per_gpu",
            "life_months",
            "residual",
            "kw_per_gpu",
            "rate",
            "billable",
            "price_change",
        ];
        let mut same =
            Vec::from(of_the_batch.map(|id| (id, number(&now, &format!("batch1_{id}")))));
        same.extend(["capital_rate", "pue", "power_price"].map(|id| (id, number(&now, id))));
        same.extend([
            ("itemised", 1.0),
            (
                "colo_per_gpu",
                12.0 * number(&now, "space_per_kw") * number(&now, "batch1_kw_per_gpu"),
            ),
            ("other_cost", 12.0 * number(&now, "overhead")),
        ]);
        let ladder = scenario("ladder", &same).evaluate();
        for id in ["npv", "irr", "peak_cash"] {
            let is_a_lease = id == "irr" && number(&now, "batch1_price_per_gpu") == 0.0;
            assert!(
                is_a_lease || is_close(get(&now, id), get(&ladder, id)),
                "{id} of {same:?}"
            );
        }
    }
}

#[test]
fn a_probe_gives_what_a_whole_run_does() {
    for scenario in plans::seeded(3, 4, 2) {
        let (now, npv) = (scenario.evaluate(), scenario.calculator.decision);
        for input in now.levers_of(npv.node()) {
            let mut probe = now.probe(&[input], npv);
            for value in [3.0, 40.0, 41.0] {
                assert_eq!(
                    probe.at(&[value]),
                    now.with(&[(input, value)]).get(npv),
                    "{}",
                    now.model[input].id
                );
            }
        }
    }
}

#[test]
fn months_that_are_carried_on_from_edit_to_edit_are_those_of_a_whole_run() {
    let others = ["ladder", "fleet"].map(|id| scenario(id, &[("itemised", 1.0)]));
    for scenario in plans::seeded(3, 4, 1).into_iter().chain(others) {
        let mut earlier = scenario.evaluate();
        let model = earlier.model;
        let monthly = Vec::from_iter(model.steps.iter().filter_map(|step| model.monthly(step)));
        for input in model
            .inputs
            .iter()
            .filter(|input| scenario.evaluate().has(input.row))
        {
            let value = if input.unit == Unit::Switch {
                1.0 - earlier.value(input.handle)
            } else {
                2.0
            };
            let whole = earlier.with(&[(input.handle, value)]);
            let mut carried_on = earlier.with(&[(input.handle, value)]);
            carried_on.carry_on_from(earlier);
            for &step in &monthly {
                assert_eq!(
                    carried_on.raw_months(step),
                    whole.raw_months(step),
                    "{}",
                    input.id
                );
            }
            // Back again, so that each input is tried on the whole plan.
            earlier = scenario.evaluate();
            earlier.carry_on_from(carried_on);
        }
    }
}

#[test]
fn rows_that_are_not_in_use_count_for_nothing() {
    let spare = [
        ("batch3_gpus", 9000.0),
        ("batch3_life_months", 180.0),
        ("contract2_batch", 7.0),
        ("contract2_gpus", 9000.0),
    ];
    let (usual, now) = (
        scenario("plan", &[]).evaluate(),
        scenario("plan", &spare).evaluate(),
    );
    assert!(
        now.model
            .outputs()
            .all(|step| now.get(step.handle()) == usual.get(step.handle()))
    );
    assert_eq!((now.notices().count(), now.conflicts().count()), (0, 0));
    let is_spare = |label: &str| label.starts_with("Batch 3") || label.starts_with("Contract 2");
    assert!(!lines(&now).iter().any(|line| is_spare(line.label)));
    assert!(
        !PLAN
            .1
            .shown_inputs(&now)
            .iter()
            .any(|&input| is_spare(now.model[input].id))
    );
    assert!(
        now.months(PLAN.0.batches[2].depreciation)
            .iter()
            .all(|month| month.is_nan())
    );
}

#[test]
fn the_statements_add_up_over_any_period() {
    let now = scenario("plan", &[]).evaluate();
    for (period, columns) in [
        (Period::Year, 7),
        (Period::Quarter, 23),
        (Period::Month, 67),
    ] {
        let spans = Vec::from_iter(period.spans(66));
        assert_eq!(spans.len(), columns);
        let [profit, cash, _] = PLAN.0.statements();
        for lines in [&profit.lines[..], &cash.lines[..12]] {
            for months in &spans {
                let mut so_far = 0.0;
                for line in lines {
                    let amount = line.over(&now.months(line.step), months.clone());
                    if line.is_total {
                        assert_near(amount, so_far, 1e-6);
                    } else {
                        so_far += amount;
                    }
                }
            }
        }
    }
    let rows = testing::rows(&PLAN.0.statements_by(&now, Period::Year)[0]);
    assert!(
        rows[0]
            .replace('\u{a0}', " ")
            .ends_with("Year 5 to Dec 2031 | Year 6 to Jun 2032"),
        "{}",
        rows[0]
    );
    // The first case's last six months.
    assert!(
        rows[3].starts_with("Revenue | $0 | ") && rows[3].ends_with("| $1,164,727"),
        "{}",
        rows[3]
    );
}
