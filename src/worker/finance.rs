//! The finance worker's messages: the life view, comparisons, the memo and scenario files. It holds no state.
//!
//! A named scenario travels as [`Named::stored`] writes it.

use serde::{Deserialize, Serialize};
use web_sys::{File, FileReaderSync};

use crate::report::memo::{self, Cover};
use crate::report::{Section, compare, life};
use crate::scenario::file::{self, FileFault, LARGEST_FILE, Named};
use crate::scenario::{Currency, link};

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// The scenario, as a link.
    Life(String),
    /// The bridge runs between two positions in `scenarios`. `currency` is the page's.
    Compare {
        scenarios: Vec<String>,
        from: usize,
        to: usize,
        currency: String,
    },
    /// The scenario is the one in the cover's link.
    Memo(Cover),
    Save(Vec<String>),
    Open(#[serde(with = "serde_wasm_bindgen::preserve")] File),
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    /// Of a comparison, the last is its bridge.
    Sections(Vec<Section>),
    /// A file's name and its text.
    Saved(String, String),
    Opened(Vec<String>),
    /// A whole message for the user.
    Refused(String),
}

/// Nothing, if the request holds no scenario that can be read.
pub fn answer(request: Request) -> Option<Reply> {
    let read = |stored: &[String]| {
        stored
            .iter()
            .map(|one| Named::from_stored(one))
            .collect::<Option<Vec<_>>>()
    };
    Some(match request {
        Request::Life(fragment) => {
            let scenario = link::open(&fragment)?.scenario;
            Reply::Sections(life::sections(scenario.calculator, &scenario.evaluate()))
        }
        Request::Compare {
            scenarios,
            from,
            to,
            currency,
        } => {
            let (scenarios, currency) = (read(&scenarios)?, Currency::parse(&currency)?);
            let mut sections = compare::side_by_side(&scenarios, &currency);
            sections.push(compare::bridge_between(
                scenarios.get(from)?,
                scenarios.get(to)?,
                &currency,
            ));
            Reply::Sections(sections)
        }
        Request::Memo(cover) => Reply::Sections(memo::sections(&cover.scenario()?, &cover)),
        Request::Save(scenarios) => {
            let scenarios = read(&scenarios)?;
            let tree = serde_wasm_bindgen::to_value(&file::save(&scenarios)).ok()?;
            let text = js_sys::JSON::stringify_with_replacer_and_space(
                &tree,
                &wasm_bindgen::JsValue::NULL,
                &2.into(),
            );
            let name = match &scenarios[..] {
                [only] => file::file_name(&only.name, only.scenario.calculator.about.id, "json"),
                _ => file::file_name("", "scenarios", "json"),
            };
            Reply::Saved(name, text.ok()?.into())
        }
        Request::Open(chosen) => match open(&chosen) {
            Ok(scenarios) => Reply::Opened(scenarios.iter().map(Named::stored).collect()),
            Err(fault) => Reply::Refused(fault.message(&chosen.name())),
        },
    })
}

fn open(chosen: &File) -> Result<Vec<Named>, FileFault> {
    if chosen.size() > LARGEST_FILE {
        return Err(FileFault::TooLarge);
    }
    let text = FileReaderSync::new()
        .and_then(|reader| reader.read_as_text(chosen))
        .or(Err(FileFault::Unreadable))?;
    let parsed = js_sys::JSON::parse(&text).or(Err(FileFault::NotJson))?;
    file::open(|| serde_wasm_bindgen::Deserializer::from(parsed.clone()))
}
