//! The cash table, the workbook, the memo and scenarios.

mod cash;

use gpu_breakeven::calculators::Calculator;
use gpu_breakeven::report::Text;
use gpu_breakeven::report::digits::english;
use gpu_breakeven::scenario::{Scenario, Source};
use serde_json::Value;

fn scenario(calculator: &str, values: &[(&str, f64)]) -> Scenario {
    let mut scenario = Scenario::new(Calculator::find(calculator).unwrap());
    for &(id, value) in values {
        scenario.set(scenario.index(id).expect(id), value, Source::Typed).expect(id);
    }
    scenario
}

/// A worked case, whose outputs were computed outside this crate.
struct Case {
    name: String,
    scenario: Scenario,
    outputs: Vec<(String, Option<f64>)>,
}

fn cases() -> Vec<Case> {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../fixtures/cases.json")).unwrap();
    let read = |case: &Value| {
        let inputs = case["inputs"].as_object().unwrap().iter();
        let inputs: Vec<_> = inputs.map(|(id, value)| (id.as_str(), value.as_f64().unwrap())).collect();
        let outputs = case["outputs"].as_object().unwrap().iter();
        Case {
            name: format!("{} {}", case["calculator"], case["name"]),
            scenario: scenario(case["calculator"].as_str().unwrap(), &inputs),
            outputs: outputs.map(|(id, value)| (id.clone(), value.as_f64())).collect(),
        }
    };
    cases.iter().map(read).collect()
}

fn is_close(got: Option<f64>, want: Option<f64>) -> bool {
    got.zip(want).map_or(got == want, |(got, want)| (got - want).abs() <= 1e-6 * want.abs().max(1.0))
}

fn written(text: &Text) -> String {
    text.written(&|figure| english(figure, "$"))
}
