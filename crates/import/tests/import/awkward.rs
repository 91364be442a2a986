//! Small made-up files, each of which stands for a kind of fault. `expected.json` says how each must end.

use serde_json::Value;

use crate::visit::Visit;

fn fixture(name: &str) -> Vec<u8> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/awkward");
    std::fs::read(format!("{folder}/{name}")).unwrap()
}

/// Drops the files together, and accepts whatever is proposed.
pub fn dropped(names: &[&str]) -> Visit {
    let files = names.iter().map(|name| (*name, fixture(name)));
    Visit::new().and_all(files).accept_proposals()
}

fn faults(case: &Value, visit: &Visit) -> Vec<String> {
    let mut faults = Vec::new();
    let stage = if case["error"] == true {
        "error"
    } else {
        "done"
    };
    if visit.screen.stage.hook() != stage {
        faults.push(format!("ends as {}", visit.screen.stage.hook()));
    }
    let warnings = visit.warnings();
    let lacks_warning = case["warning"]
        .as_str()
        .is_some_and(|kind| !warnings.contains(&kind));
    if lacks_warning || (case["clean"] == true && !warnings.is_empty()) {
        faults.push(format!("warns of {warnings:?}"));
    }
    for (id, want) in case["measures"].as_object().into_iter().flatten() {
        let (got, want) = (visit.measure(id), want.as_f64().unwrap());
        if !got.is_some_and(|got| (got - want).abs() <= want * 1e-3) {
            faults.push(format!("{id} is {got:?}, not {want}"));
        }
    }
    faults
}

#[test]
fn every_awkward_case_ends_as_expected() {
    let cases: Vec<Value> = serde_json::from_slice(&fixture("expected.json")).unwrap();
    let mut failures = Vec::new();
    for case in &cases {
        let names = case["files"].as_array().unwrap().iter();
        let names: Vec<_> = names.map(|name| name.as_str().unwrap()).collect();
        let faults = faults(case, &dropped(&names));
        if !faults.is_empty() {
            failures.push(format!("{}: {}", names.join(" + "), faults.join("; ")));
        }
    }
    assert_eq!(cases.len(), 60);
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
