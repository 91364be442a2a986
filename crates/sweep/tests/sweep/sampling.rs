//! Chances against closed forms. The default ladder earns 3,504 × rate − 7,150 a month.

use model::analysis::sampling::{Outlook, Samples, outlook};

use crate::{assert_near, scenario};

fn of(query: &str) -> Outlook {
    outlook(&scenario(&format!("/ladder?{query}"))).unwrap()
}

#[test]
fn one_range_gives_the_triangles_own_tail_and_percentiles() {
    let got = of("rate=2&rate.low=1&rate.high=4");
    assert_near(
        got.chance,
        100.0 * (4.0 - 7150.0 / 3504.0f64).powi(2) / (3.0 * 2.0),
        0.02,
    );
    let rates = [
        1.0 + (0.1 * 3.0f64).sqrt(),
        4.0 - (0.5 * 6.0f64).sqrt(),
        4.0 - (0.1 * 6.0f64).sqrt(),
    ];
    for (got, rate) in [got.p10, got.p50, got.p90].into_iter().zip(rates) {
        assert_near(got, 3504.0 * rate - 7150.0, 2.0);
    }
}

#[test]
fn a_peak_at_either_end_is_a_right_triangle() {
    let share = (7150.0 / 3504.0 - 1.0) / 2.0f64;
    assert_near(
        of("rate=1&rate.high=3").chance,
        100.0 * (1.0 - share).powi(2),
        0.02,
    );
    assert_near(
        of("rate=3&rate.low=1").chance,
        100.0 * (1.0 - share.powi(2)),
        0.02,
    );
}

/// Revenue and cost each spread 1,752 either way, and the likeliest profit is −1,752.
const TWO_RANGES: &str =
    "rate.low=1&rate.high=2&monthly_cost=7008&monthly_cost.low=5256&monthly_cost.high=8760";

#[test]
fn independent_ranges_add_as_four_uniforms_do() {
    // The Irwin-Hall distribution of four has 1/24 of its weight above 3.
    assert_near(of(TWO_RANGES).chance, 100.0 / 24.0, 0.1);
}

#[test]
fn inputs_that_move_together_cancel_and_opposite_ones_add() {
    let together = of(&format!(
        "{TWO_RANGES}&rate.moves=together&monthly_cost.moves=together"
    ));
    assert_eq!(together.chance, 0.0);
    assert_near(together.p90 - together.p10, 0.0, 1e-6);
    // One triangle twice as wide, with zero halfway down its side.
    assert_near(
        of(&format!(
            "{TWO_RANGES}&rate.moves=together&monthly_cost.moves=opposite"
        ))
        .chance,
        12.5,
        0.02,
    );
}

#[test]
fn the_default_count_holds_half_a_point_for_any_pair_among_many_ranges() {
    let mut ranged = scenario("/inference?by_volume=1");
    for declared in &ranged.calculator.model.inputs {
        let (input, value) = (declared.handle, ranged[declared.handle].value);
        let range = model::analysis::sensitivity::usual_range(declared, value);
        _ = ranged.set_range(input, Some(range));
    }
    let samples = Samples::draw(&ranged, model::analysis::sampling::DEFAULT_SAMPLES);
    assert!(samples.columns.len() > 20);
    let in_upper_half = |values: &Vec<f64>| {
        let median = *values
            .clone()
            .select_nth_unstable_by(values.len() / 2, f64::total_cmp)
            .1;
        values
            .iter()
            .map(|value| *value >= median)
            .collect::<Vec<bool>>()
    };
    let halves: Vec<_> = samples
        .columns
        .iter()
        .map(|(_, values)| in_upper_half(values))
        .collect();
    for (index, first) in halves.iter().enumerate() {
        for second in &halves[..index] {
            let agreeing = first.iter().zip(second).filter(|(a, b)| a == b).count();
            assert_near(100.0 * agreeing as f64 / samples.count as f64, 50.0, 0.5);
        }
    }
}

#[test]
fn fewer_samples_are_the_first_of_more() {
    let ranged = scenario(&format!("/ladder?{TWO_RANGES}"));
    assert_eq!(
        Samples::draw(&ranged, 5000).narrowed(100, &[]),
        Samples::draw(&ranged, 100)
    );
}

#[test]
fn there_is_no_chance_without_a_range_and_a_certain_one_with_an_empty_range() {
    assert_eq!(outlook(&scenario("/ladder")), None);
    let certain = of("rate=3&rate.low=3&rate.high=3");
    assert_eq!(
        (certain.chance, certain.p10, certain.p90),
        (100.0, 3362.0, 3362.0)
    );
}
