//! Prometheus's text forms, a line at a time: exposition, OpenMetrics, and what promtool prints for a dump, a range
//! query and an instant query.

use std::io::Read;

use super::collector::{Collector, Slot};
use super::labels::Labels;
use super::number::machine_number;
use super::source::Lines;
use super::time::from_epoch;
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
    Sample {
        value: f64,
        time: Option<f64>,
    },
}

fn tail(text: &[u8]) -> Option<Tail> {
    let mut words = text
        .split(u8::is_ascii_whitespace)
        .filter(|word| !word.is_empty())
        .peekable();
    if words.next_if(|word| *word == b"=>").is_some() && words.peek().is_none() {
        return Some(Tail::Heading);
    }
    let value = machine_number(words.next()?)?;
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
    mut collector: Collector,
) -> Result<Records, Stop> {
    let mut lines = Lines::new(stream);
    // The last series as written, which the next line usually repeats.
    let (mut written, mut slot, mut timed) = (Vec::new(), None::<Slot>, false);
    let mut under_heading = false;
    let (mut needs_eof, mut has_eof) = (false, false);
    loop {
        let number = lines.number + 1;
        let Some(line) = lines.next_line()? else {
            break;
        };
        let line = line.trim_ascii();
        if matches!(line.first(), None | Some(b'#' | b'`')) {
            has_eof |= line == b"# EOF";
            continue;
        }
        let bad = || Cause::BadMetricLine(excerpt(line)).at(number);
        let repeated = line
            .strip_prefix(written.as_slice())
            .filter(|rest| rest.starts_with(b" "));
        let found = match repeated.or(under_heading.then_some(line)).and_then(tail) {
            Some(found) => found,
            None => {
                let text = String::from_utf8_lossy(line);
                let (labels, rest) = Labels::parse(&text).ok_or_else(bad)?;
                written.clear();
                written.extend_from_slice(text[..text.len() - rest.len()].as_bytes());
                slot = Some(collector.slot(&if written == b"scalar:" {
                    Labels::default()
                } else {
                    labels
                })?);
                (timed, under_heading) = (false, false);
                tail(rest.as_bytes()).ok_or_else(bad)?
            }
        };
        let slot = slot.ok_or_else(bad)?;
        match found {
            Tail::Heading => (under_heading, timed) = (true, true),
            Tail::Sample { value, .. } if matches!(slot, Slot::Other) => {
                collector.push(slot, 0, value)
            }
            Tail::Sample {
                value,
                time: Some(time),
            } => {
                // Since 2000, a time in seconds and one in milliseconds cannot be mistaken for each other.
                let milliseconds = from_epoch(time).ok_or_else(bad)?;
                needs_eof |= time * 2.0 < milliseconds as f64 && !line.ends_with(b"]");
                timed = true;
                collector.push(slot, milliseconds, value);
            }
            Tail::Sample { .. } if timed => return Err(bad()),
            Tail::Sample { value, .. } => collector.push_untimed(slot, value),
        }
    }
    if needs_eof && !has_eof {
        collector
            .account
            .warnings
            .push("OpenMetrics ends with \"# EOF\" and this does not: it may be cut off.".into());
    }
    collector.finish(
        if has_eof {
            "OpenMetrics"
        } else {
            "Prometheus text"
        },
        form,
    )
}
