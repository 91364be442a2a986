//! Worked cases whose outputs were computed outside this crate.

use serde_json::Value;

use crate::scenario;

/// The cash table has tests of its own.
const FROM_THE_CASH_TABLE: [&str; 3] = ["irr", "payback_month", "underwater_month"];

#[test]
fn every_case_holds_to_a_millionth() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../fixtures/cases.json")).unwrap();
    assert_eq!(cases.len(), 61);
    for case in &cases {
        let inputs: Vec<_> = case["inputs"]
            .as_object()
            .unwrap()
            .iter()
            .map(|(id, value)| (id.as_str(), value.as_f64().unwrap()))
            .collect();
        let now = scenario(case["calculator"].as_str().unwrap(), &inputs).evaluate();
        let mut expected = case["outputs"].as_object().unwrap().clone();
        expected.retain(|id, _| !FROM_THE_CASH_TABLE.contains(&id.as_str()));
        assert_eq!(
            now.model.outputs().count(),
            expected.len(),
            "{}",
            case["name"]
        );
        for step in now.model.outputs() {
            let (got, want) = (now.get(step.id), expected[step.id].as_f64());
            let close = got.zip(want).map_or(got == want, |(got, want)| {
                (got - want).abs() <= 1e-6 * want.abs().max(1.0)
            });
            assert!(
                close,
                "{}: {} is {got:?}, not {want:?}",
                case["name"], step.id
            );
        }
    }
}
