//! No control creates money, and each offers only values that its input can take.

use gpu_breakeven::analysis::span::Slider;
use gpu_breakeven::calculators::Calculator;
use gpu_breakeven::calculators::references::{REFERENCES, Shelf, day};
use gpu_breakeven::formula::{Fault, Unit};
use gpu_breakeven::report::field::flips_of;
use gpu_breakeven::scenario::{Scenario, Source};
use proptest::prelude::*;

use crate::{scenario, scenarios, seeded};

fn edited(mut scenario: Scenario, id: &str, value: f64) -> Scenario {
    scenario
        .edit(scenario.index(id).unwrap(), value, Source::Typed)
        .unwrap();
    scenario
}

#[test]
fn more_gpus_keep_the_cost_of_each() {
    let doubled = edited(scenario("ladder", &[]), "gpus", 16.0).evaluate();
    assert_eq!(
        (doubled.number("monthly_cost"), doubled.number("profit")),
        (14_300.0, -3788.0)
    );
    assert_eq!(
        edited(scenario("fleet", &[]), "gpus", 25.0)
            .evaluate()
            .number("annual_cost"),
        500_000.0
    );
    assert_eq!(
        edited(scenario("inference", &[]), "gpus", 2.0)
            .evaluate()
            .number("annual_cost"),
        71_000.0
    );
}

#[test]
fn more_slices_keep_the_rate_of_a_whole_gpu() {
    let sliced = edited(scenario("ladder", &[]), "slices", 4.0).evaluate();
    assert_eq!(
        (sliced.number("rate"), sliced.number("committed_rate")),
        (0.375, 0.3)
    );
    assert_eq!(sliced.number("profit"), -1894.0);
}

#[test]
fn an_edit_that_takes_a_follower_past_its_limit_changes_nothing() {
    let before = scenario("fleet", &[("annual_cost", 1e12)]);
    let mut after = before.clone();
    let refusal = after.edit(before.index("gpus").unwrap(), 200.0, Source::Typed);
    assert_eq!(
        refusal,
        Err((before.index("annual_cost").unwrap(), Fault::OutOfLimits))
    );
    assert_eq!(after, before);
}

#[test]
fn sizes_get_no_flip_marks_and_a_throughput_only_with_a_stated_volume() {
    let has_marks = |scenario: Scenario, id| {
        flips_of(
            scenario.calculator,
            &scenario.evaluate(),
            scenario.index(id).unwrap(),
        )
        .is_some()
    };
    for size in ["gpus", "hours", "slices"] {
        assert!(!has_marks(scenario("ladder", &[]), size), "{size}");
    }
    assert!(!has_marks(scenario("inference", &[]), "tokens_per_second"));
    assert!(has_marks(
        scenario("inference", &[("by_volume", 1.0), ("monthly_mtok", 2000.0)]),
        "tokens_per_second"
    ));
}

#[test]
fn presets_offers_and_references_name_real_inputs() {
    for calculator in Calculator::all() {
        for preset in calculator.about.presets {
            assert_eq!(
                Scenario::from_preset(calculator, preset).values(),
                scenario(calculator.about.id, preset.values).values()
            );
        }
        for input in &calculator.model.inputs {
            assert!(
                input
                    .offers
                    .iter()
                    .all(|(_, value)| input.check(*value).is_ok()),
                "{}",
                input.id
            );
        }
    }
    for id in REFERENCES.iter().flat_map(|reference| reference.inputs) {
        assert!(
            Calculator::all()
                .iter()
                .any(|calculator| calculator.model.input_index(id).is_some()),
            "{id}"
        );
    }
}

#[test]
fn a_price_is_marked_once_it_is_old_or_over() {
    assert_eq!(
        [day(1970, 1, 1), day(2000, 2, 29), day(2026, 9, 30)],
        [0, 11_016, 20_726]
    );
    let price = Shelf::Price {
        quoted: Some(day(2026, 9, 1)),
        ends: None,
    };
    assert_eq!(price.warning(day(2027, 2, 28)), None);
    assert_eq!(
        price.warning(day(2027, 3, 4)),
        Some("This price is over six months old.")
    );
    let promotion = Shelf::Price {
        quoted: Some(day(2026, 9, 1)),
        ends: Some(day(2026, 9, 30)),
    };
    assert_eq!(promotion.warning(day(2026, 9, 30)), None);
    assert_eq!(
        promotion.warning(day(2026, 10, 1)),
        Some("This price has ended.")
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn at_most_six_inputs_lead(scenario in scenarios(false)) {
        let (now, leading) = (scenario.evaluate(), scenario.calculator.about.leading);
        let inputs = scenario.inputs().iter().zip(now.shown_inputs());
        prop_assert!(inputs.filter(|(input, is_shown)| leading.contains(&input.id) && *is_shown).count() <= 6);
    }

    #[test]
    fn a_slider_reaches_its_value_and_stays_within_limits(scenario in scenarios(true)) {
        for (input, value) in scenario.inputs().iter().zip(scenario.values()).filter(|(input, _)| input.unit != Unit::Switch) {
            let Slider { min, max, step } = Slider::new(input, value, None);
            prop_assert!(input.check(min).is_ok() && input.check(min + step).is_ok(), "{} starts at {min}", input.id);
            prop_assert!(min < max && value <= max && max <= input.max, "{} runs from {min} to {max}", input.id);
        }
    }
}
