//! What must hold for any inputs.

use formula::Tone;
use model::report::field::flips_of;
use model::report::{overview, verdict, working};
use model::scenario::Scenario;
use proptest::prelude::*;

use testing::*;

pub fn assert_all_can_be_shown(scenario: &Scenario) {
    let now = scenario.evaluate();
    for step in &now.model.steps {
        assert!(
            now.raw(step.node).map_or(step.may_be_none, f64::is_finite),
            "{}",
            step.id
        );
    }
    for line in working::lines(&now) {
        assert!(
            written(&line.value) != "none" || line.remark.is_some(),
            "{} is none for no reason",
            line.label
        );
    }

    let (verdict, sections) = (
        verdict(scenario.calculator, &now),
        overview(scenario.calculator, &now),
    );
    let drawn = format!("{verdict:?}{sections:?}");
    assert!(
        !drawn.contains("NaN") && !drawn.contains("inf)") && !drawn.contains("inf,"),
        "{drawn}"
    );
    let titles = sections.iter().map(|section| &section.title);
    let headings = titles
        .chain([&verdict.headline, &verdict.detail])
        .map(written);
    let notices = now.notices().map(|notice| written(&notice));
    for sentence in sections
        .iter()
        .flat_map(prose)
        .chain(headings)
        .chain(notices)
    {
        assert!(
            !sentence.contains("none") && !sentence.contains(['{', '}']),
            "{sentence}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_decision_is_zero_at_each_flip_and_keeps_its_sign_between_them(scenario in scenarios(false)) {
        let (now, about) = (scenario.evaluate(), scenario.calculator);
        for input in now.levers_of(about.decision.node()) {
            let declared = scenario.input(input);
            let at = |value: f64| now.with(&[(input, value)]);
            let flips = flips_of(scenario.calculator, &now, input);
            for &point in flips.iter().flat_map(|flips| &flips.points) {
                let (decision, stake) = (at(point).value(about.decision), at(point).value(about.stake));
                prop_assert!(decision.abs() <= 1e-6 * stake.max(1.0), "{} = {point} gives {decision}", declared.id);
            }
            // A plain scan, off the solver's own samples, finds no crossing that it missed.
            for step in 0..47 {
                let value = declared.lowest() + (declared.usual_max - declared.lowest()) * (f64::from(step) + 0.3) / 47.0;
                let expected = flips.as_ref().map_or(now.value(about.decision) > 0.0, |flips| flips.is_yes_at(value));
                prop_assert_eq!(at(value).value(about.decision) > 0.0, expected, "{} = {}", declared.id, value);
            }
        }
    }

    #[test]
    fn the_verdict_agrees_with_the_decision(scenario in scenarios(true)) {
        let now = scenario.evaluate();
        let decision = now.value(scenario.calculator.decision);
        let verdict = verdict(scenario.calculator, &now);
        let headline = written(&verdict.headline);
        let (today, later) = headline.split_once(" today, but ").unwrap_or((&headline, ""));
        let says = |words: &[&str]| words.iter().any(|word| today.contains(word));
        prop_assert_eq!(verdict.yes, decision > 0.0);
        prop_assert_eq!(says(&["earns", "saves", "is worth it"]), decision >= 0.005, "{}", headline);
        prop_assert_eq!(says(&["loses", "a year more"]), decision <= -0.005, "{}", headline);
        let has_tone = |tone| verdict.headline.0.iter().any(|span| span.tone == tone);
        prop_assert_eq!(has_tone(Tone::Good), decision >= 0.005 && later.is_empty());
        prop_assert_eq!(has_tone(Tone::Bad), decision <= -0.005 && later.is_empty());
        let npv = scenario.calculator.npv().map_or(decision, |npv| now.value(npv));
        if decision.abs() > 1.0 && npv.abs() > 1.0 {
            prop_assert_eq!(later.starts_with("loses"), npv < 0.0 && verdict.yes, "{}", headline);
            prop_assert_eq!(later.starts_with("gains"), npv > 0.0 && !verdict.yes, "{}", headline);
        }
    }

    #[test]
    fn no_valid_input_gives_a_result_that_cannot_be_shown(scenario in scenarios(true)) {
        assert_all_can_be_shown(&scenario);
    }

    #[test]
    fn fleet_size_cancels_out_of_the_fees_threshold(gpus in 1..10_000_000u32, fee in 0.0..1e4, cost in 0.01..20.0) {
        let now = scenario("fee", &[("gpus", gpus.into()), ("fee", fee), ("hourly_cost", cost)]).evaluate();
        let expected = 100.0 * fee / (cost * 8760.0);
        prop_assert!((number(&now, "breakeven_points") - expected).abs() <= 1e-9 * expected);
    }
}
