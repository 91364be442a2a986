//! What must hold for any inputs.

use gpu_breakeven::report::field::flips_of;
use gpu_breakeven::report::{Block, Tone, overview, verdict, working};
use proptest::prelude::*;

use crate::{scenario, scenarios, seeded, written};

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_decision_is_zero_at_each_flip_and_keeps_its_sign_between_them(scenario in scenarios(false)) {
        let (now, about) = (scenario.evaluate(), scenario.calculator.about);
        for input in now.levers_of(scenario.calculator.decision().node) {
            let declared = &scenario.inputs()[input];
            let at = |value: f64| now.with(&[(declared.id, value)]);
            let flips = flips_of(scenario.calculator, &now, input);
            for &point in flips.iter().flat_map(|flips| &flips.points) {
                let (decision, stake) = (at(point).number(about.decision), at(point).number(about.stake));
                prop_assert!(decision.abs() <= 1e-6 * stake.max(1.0), "{} = {point} gives {decision}", declared.id);
            }
            // A plain scan, off the solver's own samples, finds no crossing that it missed.
            for step in 0..47 {
                let value = declared.lowest() + (declared.usual_max - declared.lowest()) * (f64::from(step) + 0.3) / 47.0;
                let expected = flips.as_ref().map_or(now.number(about.decision) > 0.0, |flips| flips.is_yes_at(value));
                prop_assert_eq!(at(value).number(about.decision) > 0.0, expected, "{} = {}", declared.id, value);
            }
        }
    }

    #[test]
    fn the_verdict_agrees_with_the_decision(scenario in scenarios(true)) {
        let now = scenario.evaluate();
        let decision = now.number(scenario.calculator.about.decision);
        let verdict = verdict(scenario.calculator, &now);
        let (headline, caveats) = (written(&verdict.headline), verdict.caveats.iter().map(written).collect::<String>());
        let says = |words: &[&str]| words.iter().any(|word| headline.contains(word));
        prop_assert_eq!(verdict.yes, decision > 0.0);
        prop_assert_eq!(says(&["earns", "saves", "is worth it"]), decision >= 0.005, "{}", headline);
        prop_assert_eq!(says(&["loses", "a year more"]), decision <= -0.005, "{}", headline);
        prop_assert_eq!(verdict.headline.0.iter().any(|span| span.tone == Tone::Good), decision >= 0.005);
        if scenario.calculator.has_life() && decision.abs() > 1.0 && now.number("npv").abs() > 1.0 {
            prop_assert_eq!(caveats.contains("Over its life"), (now.number("npv") > 0.0) != verdict.yes);
        }
    }

    #[test]
    fn no_valid_input_gives_a_result_that_cannot_be_shown(scenario in scenarios(true)) {
        let now = scenario.evaluate();
        prop_assert!(now.values.iter().flatten().all(|value| value.is_finite()));
        prop_assert!(now.get(scenario.calculator.about.decision).is_some());
        for line in working::lines(&now) {
            prop_assert!(written(&line.value) != "none" || !line.remark.is_empty(), "{} is none for no reason", line.id);
        }

        let (verdict, sections) = (verdict(scenario.calculator, &now), overview(scenario.calculator, &now));
        let drawn = format!("{verdict:?}{sections:?}");
        prop_assert!(!drawn.contains("NaN") && !drawn.contains("inf)") && !drawn.contains("inf,"), "{drawn}");
        let prose = sections.iter().flat_map(|section| &section.blocks).flat_map(|block| match block {
            Block::Paragraph(words) | Block::Note(words) => std::slice::from_ref(words),
            Block::List(items) | Block::Steps(items) => items,
            _ => &[],
        });
        for sentence in prose.chain([&verdict.headline, &verdict.detail]).chain(sections.iter().map(|section| &section.title)) {
            prop_assert!(!written(sentence).contains("none"), "{}", written(sentence));
        }
    }

    #[test]
    fn fleet_size_cancels_out_of_the_fees_threshold(gpus in 1..10_000_000u32, fee in 0.0..1e4, cost in 0.01..20.0) {
        let now = scenario("fee", &[("gpus", gpus.into()), ("fee", fee), ("hourly_cost", cost)]).evaluate();
        let expected = 100.0 * fee / (cost * 8760.0);
        prop_assert!((now.number("breakeven_points") - expected).abs() <= 1e-9 * expected);
    }
}
