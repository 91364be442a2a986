//! Prometheus API answers and VictoriaMetrics export lines. Both are objects with `metric` and samples, under
//! any of `data`, `result` or nothing, so one walk reads them all.

use std::io::Read;

use super::collector::{Collector, Slot};
use super::json::Json;
use super::labels::Labels;
use super::time::from_epoch;
use crate::account::{Account, Counted, Quote};
use crate::calendar;
use crate::doubt::Kind;
use crate::form::Form;
use crate::problem::{Cause, Stop, excerpt};
use crate::records::Records;

const LINES_ABOVE: usize = 5;
const WARNINGS_SHOWN: usize = 10;
/// What Thanos, Mimir and their kin warn of when some of the data could not be reached.
const PARTIAL_WORDS: [&str; 6] = [
    "partial",
    "truncated",
    "incomplete",
    "fetch series",
    "receive series",
    "no storeapis",
];

pub fn recognises(content: &[u8]) -> bool {
    match content {
        [b'{', ..] => true,
        [b'[', rest @ ..] => rest
            .trim_ascii_start()
            .first()
            .is_none_or(|next| b"{[]\"0123456789".contains(next)),
        _ => false,
    }
}

/// Without a remark or a shell's prompt that stands on a line or two above an answer.
pub fn from_first_answer(content: &[u8]) -> &[u8] {
    let line_starts = memchr::memchr_iter(b'\n', content).take(LINES_ABOVE);
    let mut rests = line_starts.map(|end| &content[end + 1..]);
    let is_answer = |rest: &&[u8]| {
        let first_key = rest.strip_prefix(b"{").map(<[u8]>::trim_ascii_start);
        first_key
            .is_some_and(|key| key.starts_with(b"\"metric\":") || key.starts_with(b"\"status\":"))
    };
    rests
        .find(is_answer)
        .filter(|_| !recognises(content))
        .unwrap_or(content)
}

pub fn read(
    stream: Box<dyn Read + '_>,
    form: &mut Form,
    collector: Collector,
) -> Result<Records, Stop> {
    let mut walk = Walk {
        json: Json::new(stream),
        sink: Sink {
            collector,
            account: Account::new(PROMETHEUS, Counted::Samples),
            series: Labels::default(),
        },
        format: None,
    };
    // A closing code fence ends text that was pasted from a chat or a README.
    while walk.json.peek_or_end()?.is_some_and(|next| next != b'`') {
        walk.container()?;
    }
    let Sink {
        collector,
        mut account,
        ..
    } = walk.sink;
    account.format = walk.format.ok_or(Cause::ForeignJson)?;
    collector.finish(account, form)
}

struct Walk<'a> {
    json: Json<'a>,
    sink: Sink,
    format: Option<&'static str>,
}

struct Sink {
    collector: Collector,
    account: Account,
    /// The labels of the series being read.
    series: Labels,
}

/// One object's samples. They go straight to the collector once the labels are known, and wait here until then.
#[derive(Default)]
struct Pending {
    slot: Option<Slot>,
    milliseconds: Vec<f64>,
    values: Vec<f64>,
}

const PROMETHEUS: &str = "Prometheus JSON";

impl Sink {
    #[inline(always)]
    fn push(&mut self, slot: Slot, milliseconds: f64, value: f64) {
        let time = if milliseconds >= 0.0 {
            (milliseconds + 0.5) as i64
        } else {
            -1
        };
        let fate = self.collector.push(slot, time, value);
        self.account
            .enter(fate, || quote(&self.series, time, value));
    }

    fn mark_partial(&mut self, words: String) {
        if self.account.flaws().is_empty() {
            self.account.doubt(Kind::CutOff, words);
        }
    }
}

#[cold]
fn quote(series: &Labels, time: i64, value: f64) -> Quote {
    let when = calendar::format(time, "%Y-%m-%d %H:%M:%S");
    Quote {
        line: 0,
        text: format!("{value} at {when}: {}", excerpt(series.text().as_bytes())),
    }
}

impl Pending {
    #[inline]
    fn add(&mut self, sink: &mut Sink, seconds: f64, value: f64) {
        match self.slot {
            Some(slot) => sink.push(slot, seconds * 1000.0, value),
            None => {
                self.milliseconds.push(seconds * 1000.0);
                self.values.push(value);
            }
        }
    }
}

impl Walk<'_> {
    fn container(&mut self) -> Result<(), Stop> {
        if self.json.peek()? != b'[' {
            return self.object();
        }
        let mut more = self.json.enter(b'[')?;
        if !more {
            self.format = Some(PROMETHEUS);
        } else if self.json.peek()?.is_ascii_digit() {
            let mut scalar = Pending::default();
            self.rest_of_pair(&mut scalar)?;
            return self.store(scalar);
        }
        while more {
            if matches!(self.json.peek()?, b'{' | b'[') {
                self.container()
            } else {
                self.json.skip()
            }?;
            more = self.json.more(b']')?;
        }
        Ok(())
    }

    fn object(&mut self) -> Result<(), Stop> {
        let mut pending = Pending::default();
        let mut more = self.json.enter(b'{')?;
        while more {
            match (self.json.key()?.as_str(), self.json.peek()?) {
                ("data" | "result", b'{' | b'[') => self.container()?,
                ("metric", b'{') => {
                    self.sink.series = self.labels()?;
                    pending.slot = Some(self.sink.collector.slot(&self.sink.series)?);
                }
                ("value", b'[') => self.pair(&mut pending)?,
                ("values", b'[') => self.values(&mut pending)?,
                ("timestamps", b'[') => {
                    self.format = Some("VictoriaMetrics export");
                    self.each_item(|walk| {
                        let time = walk.json.number()?;
                        let milliseconds = from_epoch(time).map_or(time, |time| time as f64);
                        pending.milliseconds.push(milliseconds);
                        Ok(())
                    })?;
                }
                ("warnings", b'[') => self.each_item(Self::warning)?,
                ("isPartial", b't') => {
                    self.json.skip()?;
                    self.sink.mark_partial(
                        "VictoriaMetrics marks its answer as partial: some of its storage did not reply.".into(),
                    );
                }
                ("error", b'"') => match self.json.string()? {
                    said if said.is_empty() => {}
                    said => return Err(Cause::Prometheus(said.chars().take(400).collect()).into()),
                },
                _ => self.json.skip()?,
            }
            more = self.json.more(b'}')?;
        }
        self.store(pending)
    }

    fn store(&mut self, pending: Pending) -> Result<(), Stop> {
        let slot = match pending.slot {
            Some(slot) => slot,
            None if pending.milliseconds.is_empty() => return Ok(()),
            None => self.sink.collector.slot(&Labels::default())?,
        };
        if pending.milliseconds.len() != pending.values.len() {
            return Err(self.json.expected("as many timestamps as values"));
        }
        for (time, value) in pending.milliseconds.into_iter().zip(pending.values) {
            self.sink.push(slot, time, value);
        }
        self.sink.collector.rest(slot);
        self.format.get_or_insert(PROMETHEUS);
        Ok(())
    }

    fn each_item(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let mut more = self.json.enter(b'[')?;
        while more {
            item(self)?;
            more = self.json.more(b']')?;
        }
        Ok(())
    }

    fn warning(&mut self) -> Result<(), Stop> {
        let said = self.json.scalar()?;
        let words = format!("Prometheus warned: {said}");
        let said = said.to_lowercase();
        let warnings = &mut self.sink.account.warnings;
        if PARTIAL_WORDS.iter().any(|word| said.contains(word)) {
            self.sink.mark_partial(words);
        } else if warnings.len() < WARNINGS_SHOWN && !warnings.contains(&words) {
            warnings.push(words);
        }
        Ok(())
    }

    fn labels(&mut self) -> Result<Labels, Stop> {
        let mut labels = Labels::default();
        let mut more = self.json.enter(b'{')?;
        while more {
            labels.add(&self.json.key()?, &self.json.scalar()?);
            more = self.json.more(b'}')?;
        }
        Ok(labels)
    }

    fn values(&mut self, pending: &mut Pending) -> Result<(), Stop> {
        self.each_item(|walk| {
            if walk.json.peek()? != b'[' {
                return walk.json.number().map(|value| pending.values.push(value));
            }
            walk.json
                .compact_pairs(|seconds, value| pending.add(&mut walk.sink, seconds, value));
            walk.pair(pending)
        })
    }

    fn pair(&mut self, pending: &mut Pending) -> Result<(), Stop> {
        if self.json.enter(b'[')? {
            self.rest_of_pair(pending)
        } else {
            Ok(())
        }
    }

    fn rest_of_pair(&mut self, pending: &mut Pending) -> Result<(), Stop> {
        let seconds = self.json.number()?;
        if self.json.more(b']')? {
            let value = self.json.number()?;
            if !self.json.more(b']')? {
                pending.add(&mut self.sink, seconds, value);
                return Ok(());
            }
        }
        Err(self
            .json
            .expected("a time and a value, as Prometheus writes them"))
    }
}
