use model::analysis::sensitivity::{self, Swing, suggested_ranges};
use model::report::sensitivity::tornadoes;
use model::report::{Block, Section};
use model::scenario::Scenario;

use crate::{assert_near, scenario, words};

fn swings(scenario: &Scenario) -> Vec<Swing> {
    sensitivity::swings(scenario, scenario.calculator.decision)
}

fn tornado(scenario: &Scenario) -> Section {
    tornadoes(scenario).remove(0)
}

fn ranking(fragment: &str) -> Vec<&'static str> {
    let scenario = scenario(fragment);
    swings(&scenario)
        .iter()
        .map(|swing| scenario.input(swing.input).id)
        .collect()
}

#[test]
fn the_ladder_ranks_cost_then_revenue_and_gives_each_flip() {
    let ladder = scenario("/ladder");
    assert_eq!(
        ranking("/ladder")[..3],
        ["monthly_cost", "billable", "rate"]
    );
    let swings = swings(&ladder);
    let expected = [
        (2800.0, 5256.0),
        (0.4 * 5256.0, 7150.0 / 87.6),
        (0.4 * 5256.0, 7150.0 / 3504.0),
    ];
    for (swing, (size, flip)) in swings.iter().zip(expected) {
        assert_near(swing.size(), size, 70.0);
        assert_eq!(swing.flips.points.len(), 1);
        assert_near(swing.flips.points[0], flip, 1e-6);
    }
    assert_eq!(
        words(&tornado(&ladder).title),
        "What matters most: Fixed cost, with a swing of $2,860"
    );
}

#[test]
fn a_range_replaces_the_usual_move() {
    let swing = &swings(&scenario("/ladder?rate.low=1&rate.high=3"))[0];
    assert!(swing.is_ranged);
    assert_near(swing.at_low, 3504.0 - 7150.0, 1e-6);
    assert_near(swing.at_high, 3.0 * 3504.0 - 7150.0, 1e-6);
}

#[test]
fn sizes_stay_out_and_so_does_a_throughput_unless_demand_is_a_volume() {
    for calculator in ["ladder", "fleet", "fee", "inference"] {
        let ranking = ranking(&format!("/{calculator}"));
        assert!(
            !["gpus", "hours", "slices", "tokens_per_second"]
                .iter()
                .any(|id| ranking.contains(id)),
            "{ranking:?}"
        );
    }
    assert!(ranking("/inference?by_volume=1&monthly_mtok=6000").contains(&"tokens_per_second"));
}

#[test]
fn both_ends_of_a_band_are_shown() {
    // Owning wins from (2,000,000 − 1,401,600) ÷ (876,000 × 2.39) until resale falls to 248,000.
    let section = tornado(&scenario(
        "/fleet?reserved_offer=1&reserved_rate=2&resale_fill=80",
    ));
    let Block::Bars(bars) = &section.blocks[0] else {
        panic!("no bars")
    };
    let in_use = bars
        .rows
        .iter()
        .find(|bar| words(&bar.label).starts_with("Hours in use"))
        .unwrap();
    assert_eq!(words(&in_use.aside), "28.6% and 82.3%");
}

#[test]
fn only_inputs_that_move_the_answer_are_suggested() {
    // Against a cheap reserved offer, neither the hours in use nor the rent on demand comes into it.
    let fleet = scenario("/fleet?reserved_offer=1&reserved_rate=2&in_use=90");
    let suggested = suggested_ranges(&fleet)
        .into_iter()
        .map(|(input, to)| (fleet.input(input).id, to.low, to.high));
    assert_eq!(
        suggested.collect::<Vec<_>>(),
        [("annual_cost", 1.6e6, 2.4e6), ("reserved_rate", 1.6, 2.4)]
    );
}

#[test]
fn every_example_takes_its_suggested_ranges() {
    for calculator in calculators::all() {
        for preset in &calculator.presets {
            let mut scenario = Scenario::new(calculator).with_preset(preset);
            let suggested = suggested_ranges(&scenario);
            assert!(!suggested.is_empty(), "{}", preset.name);
            for (input, range) in suggested {
                assert!(range.low < range.high);
                scenario.set_range(input, Some(range)).unwrap();
            }
            assert_eq!(suggested_ranges(&scenario), []);
        }
    }
}
