//! A scenario as the part of an address after `#`, such as `/ladder?rate=2.5&currency=EUR&view=working`.
//!
//! Reading never fails as a whole: what cannot be used is reported, and the rest loads.

use super::{Currency, Moves, Range, RangeFault, Scenario, Source};
use crate::calculators::Calculator;
use crate::formula::Fault;

const VERSION: &str = "1";

/// The keys that say how a scenario is shown. Their values are for the view to judge.
const OPTIONS: [&str; 7] = ["view", "x", "y", "z", "grid", "samples", "engine"];

pub(super) const MOVES: [(Moves, &str); 2] =
    [(Moves::Together, "together"), (Moves::Opposite, "opposite")];

/// Keys with their values.
pub type Pairs = Vec<(String, String)>;

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub scenario: Scenario,
    pub options: Pairs,
    pub problems: Vec<Problem>,
}

/// A part of a link that was left out.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub key: String,
    pub value: String,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    UnknownKey,
    NotANumber,
    /// The input, by index, cannot take the value.
    Value(usize, Fault),
    Range(usize, RangeFault),
    UnknownValue,
    OtherVersion,
}

/// Splits `#/ladder?rate=2` into `ladder` and `rate=2`.
pub fn split(fragment: &str) -> (&str, &str) {
    let (page, query) = fragment.split_once('?').unwrap_or((fragment, ""));
    (page.trim_matches(['#', '/']), query)
}

pub fn pairs(query: &str) -> Pairs {
    form_urlencoded::parse(query.as_bytes())
        .into_owned()
        .collect()
}

/// Reads a whole fragment over the calculator's defaults. It gives nothing if that names no calculator.
pub fn open(fragment: &str) -> Option<Link> {
    let (page, query) = split(fragment);
    Some(read(Scenario::new(Calculator::find(page)?), &pairs(query)))
}

/// Lays the pairs over `base`, taking each value as written.
pub fn read(base: Scenario, pairs: &[(String, String)]) -> Link {
    let mut link = Link {
        scenario: base,
        options: Vec::new(),
        problems: Vec::new(),
    };
    // Values come first, since ranges and sources describe them.
    for about_a_value in [false, true] {
        for (key, value) in pairs
            .iter()
            .filter(|(key, _)| key.contains('.') == about_a_value)
        {
            let outcome = match key.split_once('.') {
                Some((id, aspect)) => read_aspect(&mut link.scenario, id, aspect, value),
                None => read_value(&mut link, key, value),
            };
            if let Err(cause) = outcome {
                link.problems.push(Problem {
                    key: key.clone(),
                    value: value.clone(),
                    cause,
                });
            }
        }
    }
    link
}

fn number(text: &str) -> Result<f64, Cause> {
    super::decimal::read(text.trim()).ok_or(Cause::NotANumber)
}

fn read_value(link: &mut Link, key: &str, value: &str) -> Result<(), Cause> {
    let scenario = &mut link.scenario;
    match key {
        "v" if value == VERSION => {}
        "v" => return Err(Cause::OtherVersion),
        "currency" => scenario.currency = Currency::parse(value).ok_or(Cause::UnknownValue)?,
        _ if OPTIONS.contains(&key) => {
            link.options.retain(|(known, _)| known != key);
            link.options.push((key.into(), value.into()));
        }
        _ => {
            let (input, value) = (
                scenario.index(key).ok_or(Cause::UnknownKey)?,
                number(value)?,
            );
            let source = implied_source(scenario, input, value);
            scenario
                .set(input, value, source)
                .map_err(|fault| Cause::Value(input, fault))?;
        }
    }
    Ok(())
}

/// A value with no stated source is an example if it is the one already there.
fn implied_source(base: &Scenario, input: usize, value: f64) -> Source {
    let entry = &base.entries[input];
    if entry.value == value {
        entry.source.clone()
    } else {
        Source::Typed
    }
}

fn read_aspect(scenario: &mut Scenario, id: &str, aspect: &str, text: &str) -> Result<(), Cause> {
    let input = scenario.index(id).ok_or(Cause::UnknownKey)?;
    let entry = &mut scenario.entries[input];
    let mut range = entry.range.unwrap_or(Range {
        low: entry.value,
        high: entry.value,
        moves: Moves::Alone,
    });
    match aspect {
        "low" => range.low = number(text)?,
        "high" => range.high = number(text)?,
        "moves" => {
            range.moves = MOVES
                .iter()
                .find(|(_, word)| *word == text)
                .ok_or(Cause::UnknownValue)?
                .0
        }
        "measured" => entry.source = Source::Measured(text.into()),
        "source" => {
            let known = [Source::Example, Source::Typed]
                .into_iter()
                .find(|source| source.word() == text);
            entry.source = known.ok_or(Cause::UnknownValue)?;
        }
        _ => return Err(Cause::UnknownKey),
    }
    match aspect {
        "measured" | "source" => Ok(()),
        _ => scenario
            .set_range(input, Some(range))
            .map_err(|fault| Cause::Range(input, fault)),
    }
}

/// The link to share. It holds the version and every input, so that a changed default never alters its result.
pub fn write(scenario: &Scenario, options: &[(String, String)]) -> String {
    write_over(scenario, &Scenario::new(scenario.calculator), true, options)
}

/// The short link for the address bar: only what differs from `base`.
pub fn write_changes(scenario: &Scenario, base: &Scenario, options: &[(String, String)]) -> String {
    write_over(scenario, base, false, options)
}

fn write_over(
    scenario: &Scenario,
    base: &Scenario,
    whole: bool,
    options: &[(String, String)],
) -> String {
    let mut query = form_urlencoded::Serializer::new(String::new());
    let mut add = |id: &str, aspect: &str, value: &str| {
        query.append_pair(&[id, aspect].concat(), value);
    };
    let decimal = super::decimal::write;
    if whole {
        add("v", "", VERSION);
    }
    for (index, (input, entry)) in scenario.inputs().iter().zip(&scenario.entries).enumerate() {
        if whole || entry.value != base.entries[index].value {
            add(input.id, "", &decimal(entry.value));
        }
        if let Some(range) = entry.range {
            add(input.id, ".low", &decimal(range.low));
            add(input.id, ".high", &decimal(range.high));
            if let Some((_, word)) = MOVES.iter().find(|(moves, _)| *moves == range.moves) {
                add(input.id, ".moves", word);
            }
        }
        match &entry.source {
            Source::Measured(account) => add(input.id, ".measured", account),
            source if *source != implied_source(base, index, entry.value) => {
                add(input.id, ".source", source.word())
            }
            _ => {}
        }
    }
    if whole || scenario.currency != base.currency {
        add("currency", "", scenario.currency.code());
    }
    options.iter().for_each(|(key, value)| add(key, "", value));
    // A colon is safe in a fragment, and keeps a map's axes readable.
    let query = query.finish().replace("%3A", ":");
    [
        "/",
        scenario.calculator.about.id,
        if query.is_empty() { "" } else { "?" },
        &query,
    ]
    .concat()
}

/// The HTML that embeds a scenario. It is for a public page, so it holds the values and not the files that they came from.
pub fn snippet(scenario: &Scenario, script: &str) -> String {
    let mut inputs = String::new();
    for (input, entry) in scenario.inputs().iter().zip(&scenario.entries) {
        inputs += &[
            input.id,
            "=",
            &super::decimal::write(entry.value).replace('+', ""),
            "&amp;",
        ]
        .concat();
    }
    let (id, code) = (scenario.calculator.about.id, scenario.currency.code());
    let element = [
        "<gpu-breakeven calculator=\"",
        id,
        "\" inputs=\"",
        &inputs,
        "currency=",
        code,
        "\"></gpu-breakeven>",
    ];
    [
        "<script src=\"",
        script,
        "\" async></script>\n",
        &element.concat(),
    ]
    .concat()
}
