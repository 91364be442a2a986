//! Named scenarios, as a versioned JSON file and as the browser keeps them. `docs/finance.md` has the format.
//!
//! A file opens whole or not at all. Its values pass the same checks as a link's.

use serde::{Deserialize, Deserializer, Serialize};

use super::link::{self, MOVES};
use super::{Currency, Moves, Range, Scenario, Source};
use crate::calculators::Calculator;

const FORMAT: &str = "gpu-breakeven";
const VERSION: f64 = 1.0;
/// In bytes: over a thousand scenarios.
pub const LARGEST_FILE: f64 = 5e6;
const LONGEST_FILE_NAME: usize = 60;

#[derive(Clone, Debug, PartialEq)]
pub struct Named {
    pub name: String,
    pub notes: String,
    pub scenario: Scenario,
}

impl Named {
    /// Its link, with its name and notes added. The page has the code for links already, and none for JSON.
    pub fn stored(&self) -> String {
        link::write(
            &self.scenario,
            &[
                ("name".into(), self.name.clone()),
                ("notes".into(), self.notes.clone()),
            ],
        )
    }

    /// Itself under a name that none of `known` has, or nothing if it is among them already.
    pub fn beside(&self, known: &[Named]) -> Option<Self> {
        let stem = if self.name.trim().is_empty() {
            "Scenario"
        } else {
            &self.name
        };
        let (mut named, mut number) = (
            Self {
                name: stem.into(),
                ..self.clone()
            },
            1_u32,
        );
        while let Some(namesake) = known.iter().find(|known| known.name == named.name) {
            if *namesake == named {
                return None;
            }
            number += 1;
            named.name = [stem, " ", &number.to_string()].concat();
        }
        Some(named)
    }

    /// Nothing, if any part of it is damaged or from a newer version.
    pub fn from_stored(stored: &str) -> Option<Self> {
        let link = link::open(stored)?;
        match &link.problems[..] {
            [name, notes] if name.key == "name" && notes.key == "notes" => Some(Self {
                name: name.value.clone(),
                notes: notes.value.clone(),
                scenario: link.scenario,
            }),
            _ => None,
        }
    }
}

/// A name that any file system takes, from a scenario's `name` or, if that has no letters, from `otherwise`.
pub fn file_name(name: &str, otherwise: &str, extension: &str) -> String {
    let name: String = name.chars().take(LONGEST_FILE_NAME).collect();
    let words: Vec<&str> = name
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    [
        FORMAT,
        "-",
        &if words.is_empty() {
            otherwise.into()
        } else {
            words.join("-")
        },
        ".",
        extension,
    ]
    .concat()
}

#[derive(Clone, Debug, PartialEq)]
pub enum FileFault {
    TooLarge,
    Unreadable,
    NotJson,
    NotOurs,
    Newer,
    /// A part is missing, or is not of its kind.
    Misshapen,
    /// In the named scenario, the part with this id or key cannot be used.
    Unusable {
        scenario: String,
        part: String,
    },
}

impl FileFault {
    pub fn message(&self, file_name: &str) -> String {
        [
            "“",
            file_name,
            "” was not opened: ",
            &self.words(),
            ". Nothing has changed.",
        ]
        .concat()
    }

    fn words(&self) -> String {
        match self {
            Self::TooLarge => {
                "at over 5 MB it is no scenario file. Measurements go in “Your data”".into()
            }
            Self::Unreadable => "the browser could not read it".into(),
            Self::NotJson => "it is not JSON, or it is damaged or cut short".into(),
            Self::NotOurs => "it is not a scenario file from GPU Break-even".into(),
            Self::Newer => {
                "it was saved by a newer version of this app; reload the page to get that version"
                    .into()
            }
            Self::Misshapen => "it is damaged: a part is missing or of the wrong kind".into(),
            Self::Unusable { scenario, part } => [
                "it is damaged: in “",
                scenario,
                "”, “",
                part,
                "” is unknown, repeated or outside its limits",
            ]
            .concat(),
        }
    }
}

/// What every version starts with. It is read first, since a newer version may differ in all the rest.
#[derive(Deserialize)]
struct Header {
    format: String,
    version: f64,
}

#[derive(Serialize, Deserialize)]
pub struct File {
    format: String,
    version: f64,
    scenarios: Vec<Saved>,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    name: String,
    #[serde(default)]
    notes: String,
    calculator: String,
    currency: String,
    inputs: Vec<SavedInput>,
}

#[derive(Serialize, Deserialize)]
struct SavedInput {
    id: String,
    value: f64,
    source: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    measured: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    low: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    high: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<String>,
}

/// Ready for a JSON serializer.
pub fn save(scenarios: &[Named]) -> File {
    let saved = |Named {
                     name,
                     notes,
                     scenario,
                 }: &Named| Saved {
        name: name.clone(),
        notes: notes.clone(),
        calculator: scenario.calculator.about.id.into(),
        currency: scenario.currency.code().into(),
        inputs: Vec::from_iter(scenario.inputs().iter().zip(scenario.entries()).map(
            |(input, entry)| {
                SavedInput {
                    id: input.id.into(),
                    value: entry.value,
                    source: entry.source.word().into(),
                    measured: if let Source::Measured(account) = &entry.source {
                        Some(account.clone())
                    } else {
                        None
                    },
                    low: entry.range.map(|range| range.low),
                    high: entry.range.map(|range| range.high),
                    moves: MOVES
                        .iter()
                        .find(|(moves, _)| entry.range.is_some_and(|range| range.moves == *moves))
                        .map(|(_, word)| (*word).into()),
                }
            },
        )),
    };
    File {
        format: FORMAT.into(),
        version: VERSION,
        scenarios: scenarios.iter().map(saved).collect(),
    }
}

/// `parsed` gives the file's parsed JSON, each time that it is called.
pub fn open<'de, D: Deserializer<'de>>(parsed: impl Fn() -> D) -> Result<Vec<Named>, FileFault> {
    let header = Header::deserialize(parsed())
        .ok()
        .filter(|header| header.format == FORMAT)
        .ok_or(FileFault::NotOurs)?;
    if header.version > VERSION {
        return Err(FileFault::Newer);
    }
    let file = File::deserialize(parsed())
        .ok()
        .filter(|file| file.version == VERSION && !file.scenarios.is_empty());
    file.ok_or(FileFault::Misshapen)?
        .scenarios
        .into_iter()
        .map(restore)
        .collect()
}

fn restore(saved: Saved) -> Result<Named, FileFault> {
    let unusable = |part: &str| FileFault::Unusable {
        scenario: saved.name.clone(),
        part: part.into(),
    };
    // An input that the file lacks keeps its default, so that a file outlives the addition of inputs.
    let mut scenario = Scenario::new(
        Calculator::find(&saved.calculator).ok_or_else(|| unusable(&saved.calculator))?,
    );
    scenario.currency = Currency::parse(&saved.currency).ok_or_else(|| unusable("currency"))?;
    for (position, input) in saved.inputs.iter().enumerate() {
        let is_repeated = saved.inputs[..position]
            .iter()
            .any(|earlier| earlier.id == input.id);
        restore_input(&mut scenario, input)
            .filter(|()| !is_repeated)
            .ok_or_else(|| unusable(&input.id))?;
    }
    Ok(Named {
        name: saved.name,
        notes: saved.notes,
        scenario,
    })
}

fn restore_input(scenario: &mut Scenario, saved: &SavedInput) -> Option<()> {
    let input = scenario.index(&saved.id)?;
    let sources = [
        Source::Example,
        Source::Typed,
        Source::Measured(saved.measured.clone().unwrap_or_default()),
    ];
    let source = sources
        .into_iter()
        .find(|source| source.word() == saved.source)?;
    scenario.set(input, saved.value, source).ok()?;
    let moves = match &saved.moves {
        Some(word) => MOVES.iter().find(|(_, known)| known == word)?.0,
        None => Moves::Alone,
    };
    match (saved.low, saved.high) {
        (Some(low), Some(high)) => scenario
            .set_range(input, Some(Range { low, high, moves }))
            .ok(),
        (None, None) => Some(()),
        _ => None,
    }
}
