//! The cash table, the workbook, the memo and scenarios.

mod cash;
mod compare;
mod file;
mod memo;
#[cfg(feature = "workbook")]
mod workbook;

use gpu_breakeven::calculators::Calculator;
use gpu_breakeven::formula::Role;
use gpu_breakeven::report::digits::english;
use gpu_breakeven::report::{Block, Section, Text};
use gpu_breakeven::scenario::file::Named;
use gpu_breakeven::scenario::{Currency, Moves, Range, Scenario, Source};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::Value;

fn scenario(calculator: &str, values: &[(&str, f64)]) -> Scenario {
    let mut scenario = Scenario::new(Calculator::find(calculator).unwrap());
    for &(id, value) in values {
        scenario
            .set(scenario.index(id).expect(id), value, Source::Typed)
            .expect(id);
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
        let inputs: Vec<_> = inputs
            .map(|(id, value)| (id.as_str(), value.as_f64().unwrap()))
            .collect();
        let outputs = case["outputs"].as_object().unwrap().iter();
        Case {
            name: format!("{} {}", case["calculator"], case["name"]),
            scenario: scenario(case["calculator"].as_str().unwrap(), &inputs),
            outputs: outputs
                .map(|(id, value)| (id.clone(), value.as_f64()))
                .collect(),
        }
    };
    cases.iter().map(read).collect()
}

fn is_close(got: Option<f64>, want: Option<f64>) -> bool {
    got.zip(want).map_or(got == want, |(got, want)| {
        (got - want).abs() <= 1e-6 * want.abs().max(1.0)
    })
}

fn written(text: &Text) -> String {
    text.written(&|figure| english(figure, "$"))
}

/// Scenarios with every input anywhere in its usual stretch or at an end of it, with any sources and ranges.
fn any_scenario(calculator: &str) -> impl Strategy<Value = Scenario> + use<> {
    let example = scenario(calculator, &[]);
    let source = prop_oneof![
        Just(Source::Example),
        Just(Source::Typed),
        ".{0,30}".prop_map(Source::Measured)
    ];
    let place = prop_oneof![1 => Just(0.0), 1 => Just(1.0), 10 => 0.0..1.0];
    let moves = proptest::sample::select(vec![Moves::Alone, Moves::Together, Moves::Opposite]);
    let entry = (
        place,
        source,
        proptest::option::weighted(0.2, (0.0..1.0, 0.0..1.0, moves)),
    );
    (
        proptest::collection::vec(entry, example.inputs().len()),
        "[A-Z]{3}",
    )
        .prop_map(move |(entries, currency)| {
            let mut scenario = example.clone();
            scenario.currency = Currency::parse(&currency).unwrap();
            for (index, (input, (place, source, range))) in
                example.inputs().iter().zip(entries).enumerate()
            {
                let least = if input.above_min {
                    input.usual_max / 100.0
                } else {
                    input.min
                };
                let at = |place: f64| (least + (input.usual_max - least) * place).min(input.max);
                let at = |place: f64| {
                    if input.whole {
                        at(place).round()
                    } else {
                        at(place)
                    }
                };
                scenario.set(index, at(place), source).unwrap();
                let range = range.map(|(below, above, moves): (f64, f64, _)| Range {
                    low: at(place * below),
                    high: at(place + (1.0 - place) * above),
                    moves,
                });
                // A size takes no range.
                scenario
                    .set_range(index, range.filter(|_| input.role != Role::Size))
                    .unwrap();
            }
            scenario
        })
}

fn seeded_scenarios(calculator: &str, count: usize) -> Vec<Scenario> {
    let (strategy, mut runner) = (any_scenario(calculator), TestRunner::deterministic());
    (0..count)
        .map(|_| strategy.new_tree(&mut runner).unwrap().current())
        .collect()
}

fn named(name: &str, scenario: Scenario) -> Named {
    Named {
        name: name.into(),
        notes: String::new(),
        scenario,
    }
}

/// The table that a section starts with, a row to a line.
fn rows(section: &Section) -> Vec<String> {
    let Block::Table(table) = &section.blocks[0] else {
        panic!("no table in {}", written(&section.title))
    };
    let rows = std::iter::once(&table.header).chain(&table.rows);
    rows.map(|row| row.iter().map(written).collect::<Vec<_>>().join(" | "))
        .collect()
}
