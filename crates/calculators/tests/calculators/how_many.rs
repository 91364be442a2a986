//! How many to own, against demand that is added up hour by hour.

use calculators::fleet::FLEET;
use formula::Evaluation;
use model::report::verdict;
use proptest::prelude::*;
use testing::*;

fn advice(values: &[(&str, f64)]) -> (f64, String) {
    let now = scenario("fleet", values).evaluate();
    (number(&now, "best_gpus"), written(&FLEET.0.how_many(&now)))
}

/// A year's cost of holding `count` GPUs at `rate`, and renting what demand there is above them.
fn summed_cost(now: &Evaluation, count: f64, rate: f64) -> f64 {
    const SLICES: u32 = 20_000;
    let (gpus, shape) = (number(now, "gpus"), 100.0 / number(now, "in_use") - 1.0);
    let demand = |slice| gpus * ((f64::from(slice) + 0.5) / f64::from(SLICES)).powf(shape);
    let above: f64 = (0..SLICES).map(|at| (demand(at) - count).max(0.0)).sum();
    number(now, "hours") * (count * rate + above / f64::from(SLICES) * number(now, "rent_rate"))
}

#[test]
fn the_count_is_the_one_worked_by_hand() {
    // An owned hour costs $2.2831, which is 57.22% of the rent: 100 × 0.4278^(3/7) = 69.5.
    assert_eq!(
        advice(&[]),
        (69.0, "69 of the 100, renting the rest".into())
    );
    assert_eq!(advice(&[("in_use", 50.0)]).0, 42.0);
    assert_eq!(advice(&[("in_use", 100.0)]), (100.0, "all 100".into()));
    for none in [("in_use", 0.0), ("rent_rate", 2.0), ("rent_rate", 0.0)] {
        assert_eq!(advice(&[none]), (0.0, "0. Rent on demand".into()));
    }
}

#[test]
fn the_verdict_gives_a_mix_that_costs_much_less_and_says_at_what_rents() {
    let detail = |values: &[(&str, f64)]| {
        written(&verdict(&FLEET.1, &scenario("fleet", values).evaluate()).detail)
    };
    let mixed = summed_cost(&scenario("fleet", &[]).evaluate(), 69.0, 2e6 / 876_000.0);
    assert_near(2e6 - mixed, 280_659.0, 1.0);
    let mix = "owning 69 and renting the rest costs about $280,659 a year less";
    assert!(detail(&[]).ends_with(&format!("{mix}.")));
    assert!(detail(&[("price_change", -15.0)]).ends_with(&format!("{mix} at today’s rents.")));
    assert!(!detail(&[("in_use", 100.0)]).contains("the rest"));
}

#[test]
fn a_cheaper_offer_is_reserved_in_place_of_owning() {
    let offer = |rate| advice(&[("reserved_offer", 1.0), ("reserved_rate", rate)]);
    // 100 × (1 − 2 / 3.99)^(3/7) = 74.2.
    let reserve = "0. Reserve 74 of the 100, renting the rest";
    assert_eq!(offer(2.0), (0.0, reserve.into()));
    assert_eq!(offer(3.0).0, 69.0);
}

#[test]
fn the_whole_fleet_is_advised_where_it_beats_the_mix() {
    let one = [("gpus", 1.0), ("annual_cost", 20_000.0), ("in_use", 90.0)];
    assert_eq!(advice(&one), (0.0, "all 1".into()));
    assert_eq!(advice(&[("resale_fill", 100.0)]).1, "all 100");
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_mix_costs_what_its_hours_add_up_to_and_no_smaller_holding_is_cheaper(
        gpus in 1..300u32,
        in_use in 5..=100u32,
        owned_hour in 0.5..5.0,
        offer in prop::option::of(0.5..5.0),
    ) {
        let gpus = f64::from(gpus);
        let now = scenario("fleet", &[
            ("gpus", gpus),
            ("in_use", in_use.into()),
            ("annual_cost", owned_hour * gpus * 8760.0),
            ("reserved_offer", offer.is_some().into()),
            ("reserved_rate", offer.unwrap_or(0.0)),
        ])
        .evaluate();
        let rate = offer.map_or(owned_hour, |offer| f64::min(offer, owned_hour));
        let (held, mixed) = (number(&now, "held_gpus"), number(&now, "mixed_cost"));
        assert_near(mixed, summed_cost(&now, held, rate), mixed * 1e-4);
        // Rounding down may leave one GPU too few, and never more.
        for other in [0.0, (held - 1.0).max(0.0), held + 2.0] {
            prop_assert!(mixed <= summed_cost(&now, other, rate) * (1.0 + 1e-4));
        }
    }
}
