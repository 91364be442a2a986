//! The model, from the formula graph to the words of a verdict.

mod cases;

use gpu_breakeven::calculators::Calculator;
use gpu_breakeven::scenario::{Scenario, Source};

fn scenario(calculator: &str, values: &[(&str, f64)]) -> Scenario {
    let mut scenario = Scenario::new(Calculator::find(calculator).unwrap());
    for &(id, value) in values {
        scenario.set(scenario.index(id).expect(id), value, Source::Typed).expect(id);
    }
    scenario
}
