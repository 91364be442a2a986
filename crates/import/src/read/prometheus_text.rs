//! Prometheus's text forms, a line at a time: exposition, OpenMetrics, and what promtool prints for a dump, a range
//! query and an instant query.

use std::io::Read;

use super::collector::{Collector, OTHER_METRIC, Slot};
use super::labels::Labels;
use super::number::{leading_decimal, machine_number};
use super::source::{Line, Lines};
use super::time::from_epoch;
use crate::account::{Account, Counted, Fate, TORN_END};
use crate::doubt::Kind;
use crate::form::Form;
use crate::problem::{Cause, Stop, excerpt};
use crate::records::Records;

pub fn recognises(content: &[u8]) -> bool {
    let mut lines = content
        .split(|byte| matches!(byte, b'\n' | b'\r'))
        .map(<[u8]>::trim_ascii);
    let is_declaration = |line: &[u8]| line.starts_with(b"# HELP ") || line.starts_with(b"# TYPE ");
    let first =
        lines.find(|line| is_declaration(line) || !(line.is_empty() || line.starts_with(b"#")));
    first.is_some_and(|line| {
        is_declaration(line)
            || Labels::parse(&String::from_utf8_lossy(line)).is_some_and(|(_, rest)| {
                // A title such as "October 2026" has the shape of a metric line, but not its punctuation.
                let name = &line[..line.len().saturating_sub(rest.len())];
                name.iter().any(|byte| b"_:{".contains(byte))
                    && (!name.ends_with(b":") || name == b"scalar:")
                    && tail(rest.as_bytes()).is_some()
            })
    })
}

/// What follows a series' name and labels.
enum Tail {
    /// `=>` alone: the samples are on the lines below.
    Heading,
    /// A native histogram, which no measure uses.
    Histogram,
    Sample {
        value: f64,
        time: Option<f64>,
    },
}

/// ` 85 1767225600000`, which is nearly all of a large file.
#[inline(always)]
fn plain_tail(text: &[u8]) -> Option<(f64, f64)> {
    let text = text.strip_prefix(b" ")?;
    let (value, length) = leading_decimal(text)?;
    let rest = text[length..].strip_prefix(b" ")?;
    let (time, length) = leading_decimal(rest)?;
    (length == rest.len()).then_some((value, time))
}

fn tail(text: &[u8]) -> Option<Tail> {
    let mut words = text
        .split(u8::is_ascii_whitespace)
        .filter(|word| !word.is_empty())
        .peekable();
    if words.next_if(|word| *word == b"=>").is_some() && words.peek().is_none() {
        return Some(Tail::Heading);
    }
    let first = words.next()?;
    if first.starts_with(b"{count:") {
        return Some(Tail::Histogram);
    }
    let value = machine_number(first)?;
    // An OpenMetrics exemplar follows a `#`.
    let mut words = words.take_while(|word| !word.starts_with(b"#"));
    let time = match words.next() {
        Some([b'@', b'[', time @ .., b']'] | time) => Some(machine_number(time)?),
        None => None,
    };
    words
        .next()
        .is_none()
        .then_some(Tail::Sample { value, time })
}

pub fn read(
    stream: Box<dyn Read + '_>,
    form: &mut Form,
    collector: Collector,
) -> Result<Records, Stop> {
    let mut account = Account::new("Prometheus text", Counted::Samples);
    let mut reader = Reader {
        collector,
        written: Vec::new(),
        slot: None,
        timed: false,
        under_heading: false,
        needs_eof: false,
        has_eof: false,
        has_samples: false,
    };
    Lines::new(stream).each(&mut account, |line| reader.line(line))?;
    if reader.has_eof {
        account.format = "OpenMetrics";
    } else if reader.needs_eof {
        let words = "OpenMetrics ends with \"# EOF\" and this does not: it may be cut off.";
        account.doubt(Kind::CutOff, words);
    } else if account.count_of(&TORN_END) > 0 && !account.one_row_matters() {
        let words = "The file ends inside a line, so whole series may be missing.";
        account.doubt(Kind::CutOff, words);
    }
    reader.collector.finish(account, form)
}

struct Reader {
    collector: Collector,
    /// The last series as written, which the next line usually repeats.
    written: Vec<u8>,
    slot: Option<Slot>,
    timed: bool,
    under_heading: bool,
    needs_eof: bool,
    has_eof: bool,
    has_samples: bool,
}

impl Reader {
    #[inline]
    fn line(&mut self, line: Line) -> Result<Fate, Stop> {
        if let (Some(slot), Some(rest)) =
            (self.slot, line.text.strip_prefix(self.written.as_slice()))
            && let Some((value, time)) = plain_tail(rest)
            && let Some(fate) = self.timed_sample(slot, value, time, line.text)
        {
            return Ok(fate);
        }
        self.any_line(line)
    }

    /// `None` if the time is no date.
    #[inline(always)]
    fn timed_sample(&mut self, slot: Slot, value: f64, time: f64, line: &[u8]) -> Option<Fate> {
        // Since 2000, a time in seconds and one in milliseconds cannot be mistaken for each other.
        let milliseconds = from_epoch(time)?;
        self.needs_eof |= time * 2.0 < milliseconds as f64 && !line.ends_with(b"]");
        self.timed = true;
        Some(self.collector.push(slot, milliseconds, value))
    }

    #[inline(never)]
    fn any_line(&mut self, line: Line) -> Result<Fate, Stop> {
        let text = line.text.trim_ascii_start();
        if matches!(text.first(), None | Some(b'#' | b'`')) {
            self.has_eof |= text == b"# EOF";
            return Ok(Fate::Blank);
        }
        match self.sample(text)? {
            Some(fate) => {
                self.has_samples |= matches!(fate, Fate::Used);
                Ok(fate)
            }
            None if line.unterminated && self.has_samples => Ok(Fate::LeftOut(&TORN_END)),
            None => Err(Cause::BadMetricLine(excerpt(text)).at(line.number)),
        }
    }

    /// `None` if the line is not valid.
    fn sample(&mut self, line: &[u8]) -> Result<Option<Fate>, Stop> {
        let repeated = line
            .strip_prefix(self.written.as_slice())
            .filter(|rest| rest.starts_with(b" "));
        let found = match repeated
            .or(self.under_heading.then_some(line))
            .and_then(tail)
        {
            None => self.start_series(line)?,
            found => found,
        };
        let Some((found, slot)) = found.zip(self.slot) else {
            return Ok(None);
        };
        Ok(match (found, slot) {
            (Tail::Heading, _) => {
                (self.under_heading, self.timed) = (true, true);
                Some(Fate::Blank)
            }
            (Tail::Histogram, _) | (_, Slot::Other) => Some(Fate::LeftOut(&OTHER_METRIC)),
            (Tail::Sample { value, time }, _) => match time {
                Some(time) => self.timed_sample(slot, value, time, line),
                None if self.timed => None,
                None => Some(self.collector.push_untimed(slot, value)),
            },
        })
    }

    fn start_series(&mut self, line: &[u8]) -> Result<Option<Tail>, Stop> {
        let text = String::from_utf8_lossy(line);
        let Some((mut labels, rest)) = Labels::parse(&text) else {
            return Ok(None);
        };
        self.written.clear();
        self.written.extend(text[..text.len() - rest.len()].bytes());
        if self.written == b"scalar:" {
            labels = Labels::default();
        }
        self.slot = Some(self.collector.slot(&labels)?);
        (self.timed, self.under_heading) = (false, false);
        Ok(tail(rest.as_bytes()))
    }
}
