use calculators::serving::SERVING;
use testing::*;

use super::{seeded_demands, with};

#[test]
fn every_case_holds_to_a_millionth() {
    let cases = serving_cases();
    assert_eq!(cases.len(), 10);
    cases.iter().for_each(Case::assert_holds);
}

#[test]
fn the_example_is_the_first_case_on_an_estimate() {
    let mut first = serving_cases().remove(0).scenario.values();
    first[SERVING.0.speed.measured_speed.index()] = 0.0;
    assert_eq!(scenario("serving", &[]).values(), first);
}

#[test]
fn the_best_fleet_is_the_cheapest_of_all_when_each_is_tried() {
    let mut within = 0;
    for scenario in seeded_demands(150) {
        let now = scenario.evaluate();
        let copy = number(&now, "replica_gpus");
        let smallest = (1.0 + number(&now, "spares")) * copy;
        let largest = number(&now, "gpus_at_most").max(smallest);
        if largest > 120.0 {
            continue;
        }
        let cost = |gpus| number(&with(&now, "gpus", gpus), "owned_cost");
        let sizes = std::iter::successors(Some(smallest), |size| {
            (*size < largest).then_some(size + copy)
        });
        let least = sizes.map(cost).fold(f64::INFINITY, f64::min);
        let best = number(&now, "best_gpus");
        assert!((smallest..=largest).contains(&best) && best % copy == 0.0);
        assert!(
            is_close(Some(cost(best)), Some(least)),
            "{best} of {largest}"
        );
        assert!(is_close(get(&now, "best_cost"), Some(least)));
        assert!(is_close(
            get(&now, "private_cost"),
            Some(cost(number(&now, "gpus_at_most")))
        ));
        within += usize::from(smallest < best && best < largest);
    }
    assert!(within > 20, "{within}");
}

#[test]
fn a_bill_or_requests_a_day_state_the_same_demand_as_tokens() {
    let by_tokens = scenario("serving", &[("monthly_mtok", 3650.0)]).evaluate();
    // $19.20 for a million with their input; 240,000 answers of 500 tokens on 365 / 12 days.
    let by_bill = [("by_bill", 1.0), ("monthly_bill", 70_080.0)];
    let by_requests = [("by_requests", 1.0), ("daily_requests", 240_000.0)];
    for stated in [by_bill, by_requests] {
        let now = scenario("serving", &stated).evaluate();
        for output in now.model.outputs() {
            assert!(
                is_close(get(&now, output.id), get(&by_tokens, output.id)),
                "{}",
                output.id
            );
        }
    }
}

#[test]
fn without_a_speed_nothing_is_rented_and_all_that_is_owned_overflows() {
    let now = scenario("serving", &[("params", 405.0)]).evaluate();
    for id in [
        "replica_speed",
        "gpus_now",
        "gpus_at_most",
        "rented_cost",
        "best_gpus",
    ] {
        let step = now.model.find_step(id).unwrap();
        assert_eq!(now.why_none(step), Some("the model does not fit"), "{id}");
    }
    assert_eq!(number(&now, "overflow_share"), 100.0);
    assert!(number(&now, "own_saving") < 0.0);
}
