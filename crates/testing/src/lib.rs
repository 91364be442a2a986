//! What the tests of several crates share. They name inputs by id, as the outside does.

pub mod cluster;
pub mod plans;

use formula::{Evaluation, Input, InputRef, Role, Text, Unit};
use model::Calculator;
use model::catalogue::Catalogue;
use model::report::digits::english;
use model::report::{Block, Section};
use model::scenario::{Currency, Moves, Range, Scenario, Source};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::Value;

pub fn handle(scenario: &Scenario, id: &str) -> InputRef {
    scenario.calculator.model.find_input(id).expect(id).handle
}

pub fn scenario(calculator: &str, values: &[(&str, f64)]) -> Scenario {
    let mut scenario = Scenario::new(calculators::find(calculator).unwrap());
    for &(id, value) in values {
        scenario
            .set(handle(&scenario, id), value, Source::Typed)
            .expect(id);
    }
    scenario
}

/// The calculators that are quick enough to try on hundreds of scenarios. [`plans`] has the other's.
pub fn without_rows() -> Vec<&'static Calculator> {
    let all = calculators::all().into_iter();
    all.filter(|calculator| calculator.model.rows.is_empty())
        .collect()
}

pub fn named(name: &str, mut scenario: Scenario) -> Scenario {
    scenario.name = name.into();
    scenario
}

/// An input or a step, in its shown unit.
pub fn get(now: &Evaluation, id: &str) -> Option<f64> {
    match now.model.find_input(id) {
        Some(input) => now.get(input.handle),
        None => now.get(now.model.find_step(id).expect(id).handle()),
    }
}

pub fn number(now: &Evaluation, id: &str) -> f64 {
    get(now, id).expect(id)
}

pub fn written(text: &Text) -> String {
    text.written(&|figure| english(figure, "$"))
}

/// The table that a section starts with, a row to a line.
pub fn rows(section: &Section) -> Vec<String> {
    let Block::Table(table) = &section.blocks[0] else {
        panic!("no table in {}", written(&section.title))
    };
    let rows = std::iter::once(&table.header).chain(&table.rows);
    rows.map(|row| row.iter().map(written).collect::<Vec<_>>().join(" | "))
        .collect()
}

/// A section's sentences.
pub fn prose(section: &Section) -> Vec<String> {
    let lines = section.blocks.iter().flat_map(|block| match block {
        Block::Paragraph(text) | Block::Note(text) | Block::Warning(text) => vec![written(text)],
        Block::List(items) | Block::Steps(items) => items.iter().map(written).collect(),
        Block::Advice(steps) => steps.iter().map(|step| written(&step.words)).collect(),
        _ => Vec::new(),
    });
    lines.collect()
}

pub fn is_close(got: Option<f64>, want: Option<f64>) -> bool {
    got.zip(want).map_or(got == want, |(got, want)| {
        (got - want).abs() <= 1e-6 * want.abs().max(1.0)
    })
}

#[track_caller]
pub fn assert_near(got: f64, want: f64, tolerance: f64) {
    assert!(
        (got - want).abs() <= tolerance,
        "{got} is not within {tolerance} of {want}"
    );
}

/// A worked case, whose outputs were computed outside this project.
pub struct Case {
    pub name: String,
    pub scenario: Scenario,
    pub outputs: Vec<(String, Option<f64>)>,
    /// Figures as their authors printed them.
    pub published: Vec<(String, String)>,
}

impl Case {
    /// Each output is public, and within a millionth of what was computed elsewhere.
    pub fn assert_holds(&self) {
        let now = self.scenario.evaluate();
        for (id, want) in &self.outputs {
            assert!(now.model.find_step(id).unwrap().is_output, "{id}");
            let got = get(&now, id);
            assert!(
                is_close(got, *want),
                "{}: {id} is {got:?}, not {want:?}",
                self.name
            );
        }
    }
}

pub fn cases() -> Vec<Case> {
    cases_in(include_str!("../fixtures/cases.json"))
}

pub fn serving_cases() -> Vec<Case> {
    cases_in(include_str!("../fixtures/serving.json"))
}

fn cases_in(json: &str) -> Vec<Case> {
    let cases: Vec<Value> = serde_json::from_str(json).unwrap();
    let read = |case: &Value| {
        let part = |name: &str| case[name].as_object().into_iter().flatten();
        let inputs: Vec<_> = part("inputs")
            .map(|(id, value)| (id.as_str(), value.as_f64().unwrap()))
            .collect();
        Case {
            name: format!("{} {}", case["calculator"], case["name"]),
            scenario: scenario(case["calculator"].as_str().unwrap(), &inputs),
            outputs: part("outputs")
                .map(|(id, value)| (id.clone(), value.as_f64()))
                .collect(),
            published: part("published")
                .map(|(id, value)| (id.clone(), value.as_str().unwrap().into()))
                .collect(),
        }
    };
    cases.iter().map(read).collect()
}

/// The catalogue that the site serves.
pub fn catalogue() -> Catalogue {
    Catalogue {
        gpus: serde_json::from_str(include_str!("../../../catalogue/gpus.json")).unwrap(),
        models: serde_json::from_str(include_str!("../../../catalogue/models.json")).unwrap(),
        apis: serde_json::from_str(include_str!("../../../catalogue/apis.json")).unwrap(),
    }
}

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(7150),
        failure_persistence: None,
        max_shrink_time: 10_000,
        ..Config::default()
    }
}

/// The calculators whose cost is one fleet's.
pub fn of_one_fleet() -> Vec<&'static Calculator> {
    let all = calculators::all().into_iter();
    all.filter(|calculator| calculator.cost.is_some()).collect()
}

/// Scenarios of any of those.
pub fn scenarios(extreme: bool) -> impl Strategy<Value = Scenario> {
    scenarios_of(of_one_fleet(), extreme)
}

/// Each input is at its default, somewhere on its slider or, if `extreme`, at a limit.
pub fn scenarios_of(
    calculators: Vec<&'static Calculator>,
    extreme: bool,
) -> impl Strategy<Value = Scenario> {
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
    let most = calculators
        .iter()
        .map(|it| it.model.inputs.len())
        .fold(40, usize::max);
    let draws = prop::collection::vec((0..9u8, 0.001..1.0), most);
    (prop::sample::select(calculators), draws).prop_map(move |(calculator, draws)| {
        let mut scenario = Scenario::new(calculator);
        for (input, draw) in calculator.model.inputs.iter().zip(draws) {
            scenario
                .set(input.handle, value(input, draw), Source::Typed)
                .expect(input.id);
        }
        scenario
    })
}

/// Scenarios with every input anywhere in its usual stretch, with any sources and ranges.
pub fn any_scenario(calculator: &'static Calculator) -> impl Strategy<Value = Scenario> {
    let measured = ".{0,30}".prop_map(|account| Source::measured(&account));
    let source = prop_oneof![Just(Source::Example), Just(Source::Typed), measured];
    let place = prop_oneof![1 => Just(0.0), 1 => Just(1.0), 10 => 0.0..1.0];
    let moves = prop::sample::select(vec![Moves::Alone, Moves::Together, Moves::Opposite]);
    let entry = (
        place,
        source,
        prop::option::weighted(0.2, (0.0..1.0, 0.0..1.0, moves)),
    );
    let inputs = &calculator.model.inputs;
    (prop::collection::vec(entry, inputs.len()), "[A-Z]{3}").prop_map(move |(entries, currency)| {
        let mut scenario = Scenario::new(calculator);
        scenario.currency = Currency::parse(&currency).unwrap();
        for (input, (place, source, range)) in inputs.iter().zip(entries) {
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
            scenario.set(input.handle, at(place), source).unwrap();
            let range = range.map(|(below, above, moves): (f64, f64, _)| Range {
                low: at(place * below),
                high: at(place + (1.0 - place) * above),
                moves,
            });
            scenario
                .set_range(input.handle, range.filter(|_| input.role != Role::Size))
                .unwrap();
        }
        scenario
    })
}

pub fn seeded_scenarios(calculator: &'static Calculator, count: usize) -> Vec<Scenario> {
    let (strategy, mut runner) = (any_scenario(calculator), TestRunner::deterministic());
    (0..count)
        .map(|_| strategy.new_tree(&mut runner).unwrap().current())
        .collect()
}
