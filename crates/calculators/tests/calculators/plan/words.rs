use model::analysis::bridge::bridge;
use model::report::compare::{bridge_between, side_by_side};
use model::report::memo::{self, Cover};
use model::report::sensitivity::tornadoes;
use model::report::{Block, Section, overview, rests_on_examples, verdict};
use model::scenario::{Currency, Moves, Range, Scenario};
use testing::{plans, prose, scenario, written};

/// The headline and its caveats.
fn said(scenario: &Scenario) -> String {
    let verdict = verdict(scenario.calculator, &scenario.evaluate());
    let sentences = [&verdict.headline].into_iter().chain(&verdict.caveats);
    Vec::from_iter(sentences.map(written))
        .join(" ")
        .replace('\u{a0}', " ")
}

#[test]
fn the_verdict_gives_the_value_the_cash_and_any_breach() {
    let cases = plans::cases();
    for (case, want) in [
        (
            0,
            "The plan is worth $3,809,682 and needs $3,135,858 in cash, but breaks its covenant in Jun 2030.",
        ),
        (3, "The plan is worth $122,905 and needs $288,000 in cash."),
        (
            10,
            "The plan loses $13,921,007 and needs $18,435,361 in cash. It also breaks its covenant in Mar 2027.",
        ),
        (
            13,
            "The plan is worth $7,192,762 and needs no cash, but breaks its covenant in Mar 2029.",
        ),
    ] {
        assert_eq!(said(&cases[case].scenario), want);
    }
    let from_july = scenario("plan", &[("start_month", 7.0), ("start_year", 2031.0)]);
    assert!(said(&from_july).ends_with("in Dec 2034."));
}

#[test]
fn it_names_a_lump_sum_that_its_quarter_cannot_pay() {
    // A fifth of 70% of 256 GPUs at $32,000.
    let balloon = said(&plans::cases()[5].scenario);
    assert!(
        balloon.ends_with("cash for debt service: $1,146,880 in Dec 2030 for Batch 1."),
        "{balloon}"
    );
    let small = scenario("plan", &[("batch1_balloon", 1.0)]);
    assert!(!said(&small).contains("ump sum"));
    let sections = overview(small.calculator, &small.evaluate());
    let listed = sections
        .iter()
        .find(|section| written(&section.title).starts_with("Lump sums"));
    assert!(testing::rows(listed.unwrap())[1].contains("$57,344"));
}

#[test]
fn it_says_when_debt_alone_turns_the_answer() {
    let mut slow = plans::cases()[9].scenario.clone();
    assert!(!said(&slow).contains("because of its debt"));
    let rate = testing::handle(&slow, "batch1_loan_rate");
    slow = slow.with_examples([(rate, 6.0)].into_iter());
    // With no tax, that is the case's value before tax and debt.
    assert!(
        said(&slow).ends_with("It pays only because of its debt: without that it loses $242,593.")
    );
}

#[test]
fn odd_rows_get_a_notice_and_impossible_ones_a_conflict() {
    let cases = plans::cases();
    let notices = |scenario: &Scenario| {
        Vec::from_iter(scenario.evaluate().notices().map(|it| written(&it))).join(" ")
    };
    assert_eq!(notices(&cases[0].scenario), "");
    assert!(notices(&cases[7].scenario).starts_with("Batch 1 has promised more GPUs than it has."));
    assert!(notices(&cases[8].scenario).starts_with("Contract 1 outlasts its batch"));
    assert!(
        notices(&scenario("plan", &[("batch1_start", 2.0)]))
            .starts_with("Contract 1 begins before its batch")
    );

    let conflicts = |values| {
        let now = scenario("plan", values).evaluate();
        Vec::from_iter(now.conflicts().map(|(input, _)| now.model[input].id))
    };
    assert_eq!(conflicts(&[("batch2_start", -58.0)]), [""; 0]);
    assert_eq!(
        conflicts(&[("batch2_start", -59.0)]),
        ["batch2_life_months"]
    );
    assert_eq!(conflicts(&[("contract1_batch", 3.0)]), ["contract1_batch"]);
}

#[test]
fn no_input_at_its_limit_gives_a_result_that_cannot_be_shown() {
    let (usual, calculator) = (scenario("plan", &[]), &calculators::plan::PLAN.1);
    let inputs = calculator
        .model
        .inputs
        .iter()
        .filter(|input| usual.has(input.row));
    let at_a_limit = inputs.flat_map(|input| {
        [input.lowest(), input.max].map(|limit| scenario("plan", &[(input.id, limit)]))
    });
    for plan in at_a_limit.chain(testing::seeded_scenarios(calculator, 20)) {
        let now = plan.evaluate();
        for step in now.model.steps.iter().filter(|step| now.has(step.row)) {
            assert!(
                now.raw(step.node).is_some() || step.may_be_none,
                "{}",
                step.id
            );
        }
        let drawn = format!(
            "{:?}{:?}",
            verdict(calculator, &now),
            overview(calculator, &now)
        );
        assert!(
            !["NaN", "inf)", "inf,"]
                .iter()
                .any(|word| drawn.contains(word)),
            "{drawn}"
        );
    }
}

#[test]
fn a_cover_has_two_decimals_and_reads_as_kept_only_if_it_is() {
    // The first case's lowest cover is 1.06896.
    for (covenant, cover, limit) in [
        (1.2, "1.07×", "1.20×"),
        (1.07, "1.06×", "1.07×"),
        (1.069, "1.06×", "1.069×"),
        (1.06, "1.07×", "1.06×"),
    ] {
        let plan = scenario("plan", &[("covenant", covenant)]);
        let key = &verdict(plan.calculator, &plan.evaluate()).key_figures[2];
        assert_eq!(written(&key.value), cover);
        assert_eq!(
            written(&key.remark),
            format!("in Dec\u{a0}2030; the covenant is {limit}")
        );
        testing::assert_near(
            key.value.first_figure().unwrap().value.unwrap(),
            1.06896,
            1e-5,
        );
    }
}

#[test]
fn nothing_is_claimed_of_the_quarters_that_go_untested() {
    let said = |from: f64| {
        let plan = scenario("plan", &[("covenant", 1.0), ("covenant_from", from)]);
        let (calculator, now) = (plan.calculator, plan.evaluate());
        [
            &calculator.story.main_chart(&now).title,
            &verdict(calculator, &now).key_figures[2].label,
        ]
        .map(written)
    };
    assert_eq!(said(3.0), ["Cover never falls under 1.00×", "Lowest cover"]);
    assert_eq!(
        said(7.0),
        [
            "From the quarter to Sep\u{a0}2027, cover never falls under 1.00×",
            "Lowest tested cover"
        ]
    );
}

#[test]
fn the_memo_gives_the_chance_of_a_breach() {
    let mut plan = scenario("plan", &[]);
    // All of it is above the first case's lowest cover.
    let range = Range {
        low: 1.1,
        high: 1.3,
        moves: Moves::Alone,
    };
    plan.set_range(testing::handle(&plan, "covenant"), Some(range))
        .unwrap();
    assert!(written(&memo::chance(&plan).unwrap()).contains("Chance of a breach: 100%."));
}

#[test]
fn plans_that_both_pay_differ_if_only_one_keeps_its_covenant() {
    let plans = [
        scenario("plan", &[]),
        scenario("plan", &[("covenant", 1.0)]),
    ];
    let results = &side_by_side(&plans, &Currency::default())[0];
    assert_eq!(written(&results.title), "Their answers differ");
    assert_eq!(testing::rows(results)[3], "Covenant | In breach | Kept");
}

#[test]
fn a_new_row_is_one_step_of_a_bridge() {
    let (before, after) = (
        scenario("plan", &[]),
        scenario("plan", &[("contracts", 2.0), ("contract2_rate", 9.0)]),
    );
    let steps = bridge(&before, &after, after.calculator.decision);
    assert_eq!(
        Vec::from_iter(steps.iter().map(|step| after.input(step.input).id)),
        ["contracts"]
    );
}

#[test]
fn the_memo_has_each_row_in_use_and_what_keeps_the_covenant() {
    let mut plan = scenario(
        "plan",
        &[("contract1_gpus", 200.0), ("batch1_start", -11.0)],
    );
    plan.name_row(plan.find_row("contract1").unwrap(), "Acme".into());
    let cover = Cover {
        chosen: "GPU of Batch 2: B200".into(),
        ..Cover::default()
    };
    let sections = memo::sections(&plan, &cover);
    let mut lines = Vec::from_iter(sections.iter().flat_map(prose));
    assert!(lines[0].starts_with("Prepared on"), "{}", lines[0]);
    for block in sections.iter().flat_map(|section| &section.blocks) {
        if let Block::Table(_) = block {
            lines.extend(testing::rows(&Section::wide(
                "".into(),
                vec![block.clone()],
            )));
        }
    }
    let all = lines.join("\n").replace('\u{a0}', " ");
    for words in [
        "after tax and debt",
        "Contracts | Batch | GPUs | Rate | First month | Term | Prepaid\n",
        "Contract 1 (Acme) | Batch 1† | 200 | $2.60 / GPU-h† | Jan 2027† | 24 months† | 10%†",
        "Batch 1 | 256† | $32,000† | 1.4 kW† | Jan 2026 |",
        "Batch 2 | 128† |",
        "GPU of Batch 2: B200.",
        "Contract 1 (Acme), renewed for its 200 GPUs from Jan 2029 to Dec 2030.",
        "Least cover allowed: 1.25",
    ] {
        assert!(all.contains(words), "{words} is not in {all}");
    }
    assert!(!all.contains("Batch 3"));
}

#[test]
fn a_row_goes_by_its_name_wherever_it_is_mentioned() {
    let name = |mut plan: Scenario, first: &str| {
        for (row, name) in [
            ("batch1", first),
            ("batch2", "Luleå"),
            ("contract1", "Acme"),
        ] {
            plan.name_row(plan.find_row(row).unwrap(), name.into());
        }
        plan
    };
    let odd = [
        ("contracts", 2.0),
        ("contract1_gpus", 300.0),
        ("batch2_balloon", 60.0),
    ];
    let plans = [
        name(scenario("plan", &odd), "Oslo"),
        name(scenario("plan", &[]), "Oslo"),
    ];
    let (plan, now, currency) = (&plans[0], plans[0].evaluate(), Currency::default());
    for shown in [
        format!("{:?}", verdict(plan.calculator, &now)),
        format!("{:?}", Vec::from_iter(now.notices())),
        format!("{:?}", rests_on_examples(plan, &now, &[])),
        format!("{:?}", overview(plan.calculator, &now)),
        format!("{:?}", tornadoes(plan)),
        format!("{:?}", memo::sections(plan, &Cover::default())),
        format!("{:?}", side_by_side(&plans, &currency)),
        format!("{:?}", bridge_between(&plans[1], plan, &currency)),
    ] {
        let titles = ["Batch 1 (Oslo)", "Batch 2 (Luleå)", "Contract 1 (Acme)"];
        assert!(titles.iter().any(|title| shown.contains(title)), "{shown}");
        for title in titles {
            let (label, _) = title.split_once(" (").unwrap();
            assert_eq!(
                shown.matches(label).count(),
                shown.matches(title).count(),
                "{shown}"
            );
        }
    }

    let renamed = [
        plans[1].clone(),
        name(scenario("plan", &[("batch1_start", -11.0)]), "Bergen"),
    ];
    let differing = testing::rows(&side_by_side(&renamed, &currency)[1]);
    assert_eq!(differing[1], "Batch 1: Name | Oslo | Bergen");
    assert_eq!(
        differing[2].replace('\u{a0}', " "),
        "Batch 1: First month | Jan 2027 | ≠ Jan 2026"
    );
}
