//! JSON as rows: the objects of JSON lines or of a list, and those under an API's `data`, each with the fields of
//! the objects inside it. The `results` of a bucket are rows that also have the bucket's fields.

use std::collections::HashMap;
use std::io::Read;

use super::json::Json;
use super::number::machine_number;
use super::time::{FastClock, moment};
use crate::account::{Account, Fate, Quote, TORN_END};
use crate::doubt::Kind;
use crate::metrics::squeezed;
use crate::problem::{Cause, Stop, excerpt};

/// More than any row needs. It bounds the memory that one object can take.
const MAX_FIELDS: usize = 1000;

/// The names that one thing may have: in lower case, without punctuation, separated by spaces, the best first.
type Names = &'static str;

#[derive(Clone, Copy)]
struct Meaning {
    name: &'static str,
    list: Names,
    rank: usize,
}

/// The fields that are of use, by name.
pub struct Wanted(HashMap<&'static str, Meaning>);

impl Wanted {
    /// A name that two lists hold belongs to the later.
    pub fn new(lists: &[Names]) -> Self {
        let meanings = lists.iter().flat_map(|&list| {
            let names = list.split(' ').enumerate();
            names.map(move |(rank, name)| (name, Meaning { name, list, rank }))
        });
        Self(meanings.collect())
    }
}

/// A row's wanted fields. Outer ones come first.
#[derive(Clone, Default)]
pub struct Fields(Vec<(Meaning, String)>);

impl Fields {
    /// The name and the text of the best field of one of the wanted lists.
    pub fn get(&self, list: &str) -> Option<(&str, &str)> {
        let listed = self.0.iter().filter(|(meaning, _)| meaning.list == list);
        let (meaning, text) = listed.min_by_key(|(meaning, _)| meaning.rank)?;
        Some((meaning.name, text))
    }

    pub fn number(&self, names: &str) -> Option<f64> {
        machine_number(self.get(names)?.1.as_bytes())
    }

    pub fn time(&self, names: &str, clock: &mut FastClock) -> Option<i64> {
        let text = self.get(names)?.1.as_bytes();
        let written =
            || moment(text).and_then(|it| it.day_first.filter(|_| it.day_first == it.month_first));
        clock.read(text).map(|(time, _)| time).or_else(written)
    }

    pub fn text(&self) -> String {
        let fields: Vec<_> = self
            .0
            .iter()
            .map(|(meaning, text)| format!("{}: {text}", meaning.name))
            .collect();
        excerpt(fields.join(" · ").as_bytes())
    }
}

pub struct Rows<'a, Reader> {
    pub wanted: Wanted,
    /// Whether each item of `data` is a map of rows, as opposed to a row.
    pub in_maps: bool,
    pub account: &'a mut Account,
    pub read: Reader,
}

impl<Reader: FnMut(&Fields, u64) -> Result<Fate, Stop>> Rows<'_, Reader> {
    /// Hands `read` each row with its line, and enters it in the account.
    pub fn walk(mut self, stream: Box<dyn Read + '_>) -> Result<(), Stop> {
        let mut json = Json::new(stream);
        while json.peek_or_end()?.is_some_and(|next| next != b'`') {
            match self.rows(&mut json, false) {
                Err(Stop::Fail(problem))
                    if problem.cause == Cause::CutOff && self.account.used().rows > 0 =>
                {
                    let (line, text) = (json.line(), "The file ends inside this row.".into());
                    self.account
                        .enter(Fate::LeftOut(&TORN_END), || Quote { line, text });
                    break;
                }
                outcome => outcome?,
            }
        }
        Ok(())
    }

    fn rows(&mut self, json: &mut Json, is_map: bool) -> Result<(), Stop> {
        match json.peek()? {
            b'[' => json.each_item(|json| self.rows(json, is_map)),
            b'{' if is_map => json.each_member(|json, _| self.rows(json, false)),
            b'{' => self.row(json),
            _ => json.skip(),
        }
    }

    fn row(&mut self, json: &mut Json) -> Result<(), Stop> {
        let line = json.line();
        let (mut own, mut inner, mut results) = (Fields::default(), Fields::default(), Vec::new());
        let mut is_a_row = true;
        json.each_member(|json, key| {
            let name: String = squeezed(&key).collect();
            match (name.as_str(), json.peek()?) {
                ("data", b'[') => {
                    is_a_row = false;
                    self.rows(json, self.in_maps)
                }
                ("results", b'[') => json.each_item(|json| {
                    results.push(Fields::default());
                    let last = results.len() - 1;
                    self.gather(json, String::new(), &mut results[last])
                }),
                ("hasmore", b't') => {
                    let words = "The source says that it has more pages, which are not here.";
                    self.account.doubt(Kind::CutOff, words);
                    json.skip()
                }
                (_, b'{') => self.gather(json, name, &mut inner),
                _ => self.gather(json, name, &mut own),
            }
        })?;
        own.0.append(&mut inner.0);
        if is_a_row && results.is_empty() {
            results.push(Fields::default());
        }
        for mut row in results {
            row.0.extend_from_slice(&own.0);
            let fate = (self.read)(&row, line)?;
            self.account.enter(fate, || Quote {
                line,
                text: row.text(),
            });
        }
        Ok(())
    }

    /// Adds the next value, or the wanted fields inside it.
    fn gather(&self, json: &mut Json, name: String, fields: &mut Fields) -> Result<(), Stop> {
        let meaning = self
            .wanted
            .0
            .get(name.as_str())
            .filter(|_| fields.0.len() < MAX_FIELDS);
        match (json.peek()?, meaning) {
            (b'{', _) => {
                json.each_member(|json, key| self.gather(json, squeezed(&key).collect(), fields))
            }
            (b'[', _) | (_, None) => json.skip(),
            (_, Some(&meaning)) => {
                let text = json.scalar()?;
                fields
                    .0
                    .extend((!text.is_empty()).then_some((meaning, text)));
                Ok(())
            }
        }
    }
}

/// Whether the start of some JSON has a key with one of these names.
pub fn has_key(content: &[u8], names: &str) -> bool {
    const LOOKED_AT: usize = 256 << 10;
    let start = &content[..content.len().min(LOOKED_AT)];
    let parts: Vec<_> = start.split(|&byte| byte == b'"').collect();
    parts.windows(2).any(|pair| {
        pair[1].trim_ascii_start().starts_with(b":") && {
            let key: String = squeezed(&String::from_utf8_lossy(pair[0])).collect();
            names.split(' ').any(|name| name == key)
        }
    })
}
