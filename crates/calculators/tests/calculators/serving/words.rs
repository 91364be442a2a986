use calculators::serving::{SERVING, Way};
use formula::{Evaluation, Unit, figure};
use model::report::{Block, overview, rests_on_examples, verdict};
use model::scenario::{Scenario, Source};
use proptest::prelude::*;
use testing::*;

use super::{on, seeded_demands};
use crate::identities::assert_all_can_be_shown;

/// The headline with its caveats, and the detail.
fn said(scenario: &Scenario) -> (String, String) {
    let verdict = verdict(scenario.calculator, &scenario.evaluate());
    let sentences = Vec::from_iter(
        [&verdict.headline]
            .into_iter()
            .chain(&verdict.caveats)
            .map(written),
    );
    (sentences.join(" "), written(&verdict.detail))
}

/// What each of the verdict's buttons leads to.
fn followed(scenario: &Scenario) -> Vec<Evaluation<'static>> {
    let now = scenario.evaluate();
    let changes = verdict(scenario.calculator, &now).changes;
    changes
        .iter()
        .map(|change| now.with(&[(change.input, change.value)]))
        .collect()
}

#[test]
fn the_verdict_names_the_cheapest_way_and_the_runner_up() {
    let cases = serving_cases();
    let (headline, detail) = said(&cases[0].scenario);
    assert!(
        headline.starts_with(
            "The cheapest way is owning 16 GPUs, $77,591 less than renting over 36 months."
        ),
        "{headline}"
    );
    assert!(
        detail.starts_with("Today’s peak needs 10 GPUs, in copies of 2 with 1 spare copy. Owning 16 GPUs sends 0.43% of all tokens"),
        "{detail}"
    );
    // 2,397,527.54 less 1,239,386.07.
    let first = &cases[0].scenario;
    assert_eq!(
        written(&overview(first.calculator, &first.evaluate())[0].title),
        "Over 36 months, owning costs $1,158,141 less than the API"
    );
    assert_eq!(number(&followed(&cases[0].scenario)[0], "gpus"), 14.0);
    // 756,719 less 29,969.
    assert!(
        said(&cases[4].scenario)
            .0
            .starts_with("The cheapest way is the API, $726,750 less than renting")
    );
}

#[test]
fn a_fleet_too_small_to_serve_is_never_the_winner_or_the_runner_up() {
    let free = ["price_per_gpu", "kw_per_gpu", "colo_per_gpu", "staff_fte"].map(|id| (id, 0.0));
    let small = scenario(
        "serving",
        &[&free[..], &[("gpus", 3.0), ("rent_rate", 500.0)]].concat(),
    );
    let (headline, detail) = said(&small);
    assert!(
        headline.starts_with("With this fleet, the cheapest way is the API")
            && !headline.contains("than owning"),
        "{headline}"
    );
    assert!(
        detail.contains("A fleet of 3 GPUs is too small to serve anything."),
        "{detail}"
    );
    assert!(!small.calculator.pays(&small.evaluate()));
}

#[test]
fn a_model_that_does_not_fit_is_told_the_smallest_copy_that_does() {
    let large = on("llama-3.1-405b", "h100-sxm", &[("user_speed", 10.0)]);
    let (headline, detail) = said(&large);
    assert_eq!(headline, "This model does not fit on 2 GPUs.");
    assert_eq!(rests_on_examples(&large, &large.evaluate(), &[]), None);
    assert!(
        detail.contains("The smallest copy that fits is 8 GPUs."),
        "{detail}"
    );
    assert!(get(&followed(&large)[0], "replica_speed").is_some());
    let wide = said(&scenario(
        "serving",
        &[("weight_bits", 16.0), ("replica_gpus", 1.0)],
    ))
    .1;
    assert!(
        wide.contains("At 8-bit precision it fits as it is"),
        "{wide}"
    );
    assert!(
        said(&on("kimi-k2", "l4", &[("weight_bits", 16.0)]))
            .1
            .contains("No copy of up to 64")
    );
}

#[test]
fn a_user_speed_out_of_reach_is_offered_one_within_it_and_a_larger_copy() {
    let hurried = scenario("serving", &[("user_speed", 45.0)]);
    assert_eq!(
        said(&hurried).0,
        "A copy cannot give a user 45 tokens a second on 2 GPUs."
    );
    let ways_forward = followed(&hurried);
    assert_eq!(ways_forward.len(), 2);
    assert!(
        ways_forward
            .iter()
            .all(|then| get(then, "replica_speed").is_some())
    );
}

#[test]
fn no_demand_is_said_plainly() {
    for values in [
        [("monthly_mtok", 0.0), ("by_bill", 0.0)],
        [("monthly_bill", 0.0), ("by_bill", 1.0)],
    ] {
        let (headline, detail) = said(&scenario("serving", &values));
        assert_eq!(headline, "With no demand, there is nothing to serve.");
        assert!(detail.contains("Type the tokens that you expect"));
    }
}

#[test]
fn every_button_does_what_its_sentence_says() {
    let (serving, mut claims) = (&SERVING.0, 0);
    for scenario in seeded_demands(40) {
        let (now, (headline, _)) = (scenario.evaluate(), said(&scenario));
        for then in followed(&scenario) {
            let cheapest = serving.ways(&then)[0].0;
            if number(&then, "gpus") == number(&now, "gpus") {
                assert_eq!(cheapest, Way::Hosted);
                continue;
            }
            assert!(
                number(&now, "capacity") == 0.0
                    || number(&then, "owned_cost") < number(&now, "owned_cost")
            );
            if headline.contains("would cost less still") {
                assert_eq!(cheapest, Way::Owned);
                claims += 1;
            }
        }
    }
    assert!(claims > 0);
}

#[test]
fn the_cheapest_way_changes_at_each_volume_that_is_named() {
    let (serving, mut crossings) = (&SERVING.0, 0);
    for scenario in seeded_demands(20) {
        let now = scenario.evaluate();
        let cheapest = |volume| {
            let then = serving.at_volume(&now, volume);
            serving.ways(&then.with(&[(serving.gpus, number(&then, "best_gpus"))]))[0].0
        };
        for (is_above, back) in [(true, 0.998), (false, 1.002)] {
            if let Some(crossing) = serving.crossing(&now, is_above) {
                assert_eq!(cheapest(crossing.volume), crossing.to);
                assert_eq!(
                    cheapest(crossing.volume * back),
                    cheapest(number(&now, "volume"))
                );
                crossings += 1;
            }
        }
    }
    assert!(crossings > 10);
}

#[test]
fn the_advised_copy_size_and_the_fleet_for_private_data_do_what_is_said() {
    let example = scenario("serving", &[]);
    let now = example.evaluate();
    let blocks = overview(example.calculator, &now)
        .into_iter()
        .flat_map(|section| section.blocks);
    let steps = blocks.flat_map(|block| {
        if let Block::Advice(steps) = block {
            steps
        } else {
            Vec::new()
        }
    });
    let followed = steps.filter(|step| !step.changes.is_empty()).map(|step| {
        let changes = Vec::from_iter(step.changes.iter().map(|it| (it.input, it.value)));
        (changes, written(&step.words))
    });
    let [(resized, on_size), (private, on_data), _host] = &Vec::from_iter(followed)[..] else {
        panic!("not three changes")
    };
    let then = now.with(resized);
    let saving =
        number(&now, "best_cost") - number(&then, "owned_cost").min(number(&then, "rented_cost"));
    assert!(
        saving > 0.0 && on_size.contains(&written(&figure(saving, Unit::Money))),
        "{on_size}"
    );
    let then = now.with(private);
    assert_eq!(number(&then, "overflow_share"), 0.0);
    assert!(
        on_data.contains(&written(&then.figure(SERVING.0.owned_cost))),
        "{on_data}"
    );
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn no_valid_input_gives_a_result_that_cannot_be_shown(mut scenario in scenarios_of(vec![&SERVING.1], true)) {
        assert_all_can_be_shown(&scenario);
        // Few shapes drawn at random fit, so the money is tried on a known speed too.
        scenario.set(SERVING.0.speed.measured_speed, 1000.0, Source::Typed).unwrap();
        assert_all_can_be_shown(&scenario);
    }
}
