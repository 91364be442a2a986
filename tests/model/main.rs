//! The model, from the formula graph to the words of a verdict.

mod cases;
mod controls;
mod identities;
mod links;
mod reference;
mod typed;
mod words;

use gpu_breakeven::calculators::Calculator;
use gpu_breakeven::formula::{Input, Unit};
use gpu_breakeven::report::Text;
use gpu_breakeven::report::digits::english;
use gpu_breakeven::scenario::{Scenario, Source};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn scenario(calculator: &str, values: &[(&str, f64)]) -> Scenario {
    let mut scenario = Scenario::new(Calculator::find(calculator).unwrap());
    for &(id, value) in values {
        scenario
            .set(scenario.index(id).expect(id), value, Source::Typed)
            .expect(id);
    }
    scenario
}

fn written(text: &Text) -> String {
    text.written(&|figure| english(figure, "$"))
}

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(7150),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Scenarios of any calculator, with each input at its default, somewhere on its slider or, if `extreme`, at a limit.
fn scenarios(extreme: bool) -> impl Strategy<Value = Scenario> {
    let value = move |input: &Input, (kind, share): (u8, f64)| match kind {
        _ if input.unit == Unit::Switch => share.round(),
        0 if extreme => input.lowest(),
        1 if extreme => input.max,
        ..5 => input.default,
        _ => {
            let value = input.lowest() + share * (input.usual_max - input.lowest());
            if input.whole { value.round() } else { value }
        }
    };
    (
        0..Calculator::all().len(),
        prop::collection::vec((0..9u8, 0.001..1.0), 40),
    )
        .prop_map(move |(which, draws)| {
            let mut scenario = Scenario::new(&Calculator::all()[which]);
            for (index, (input, draw)) in scenario.inputs().iter().zip(draws).enumerate() {
                scenario
                    .set(index, value(input, draw), Source::Typed)
                    .expect(input.id);
            }
            scenario
        })
}
