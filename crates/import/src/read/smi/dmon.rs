//! `nvidia-smi dmon`, with or without `-o DT`:
//!
//! ```text
//! #Date       Time        gpu    pwr  gtemp     sm    mem
//! #YYYYMMDD   HH:MM:SS    Idx      W      C      %      %
//!  20261005   09:00:00      0    312     41     87     40
//! ```

use std::io::Read;

use super::Polls;
use crate::account::{Account, Counted, Fate, NOT_DATA, TORN_END};
use crate::calendar::{DAY, SECOND};
use crate::form::Form;
use crate::metrics::{BUSY_PERCENT, Meaning, Metric, POWER, Scale};
use crate::problem::{Cause, Stop};
use crate::read::collector::{Collector, OTHER_METRIC};
use crate::read::log::{Stamp, TORN};
use crate::read::source::{Line, Lines};
use crate::read::time;
use crate::records::Records;

/// `sm` is the same figure as `utilization.gpu`. True SM activity is `smutil`, from `--gpm-metrics`.
const COLUMNS: [(&str, Metric); 4] = [
    ("sm", BUSY_PERCENT),
    ("pwr", POWER),
    ("smutil", Metric(Meaning::SmActive, Scale::Percent)),
    ("smocc", Metric(Meaning::SmOccupancy, Scale::Percent)),
];
/// The first columns of the groups that hold none of those.
const OTHER_COLUMNS: [&str; 5] = ["fb", "mclk", "pviol", "rxpci", "sbecc"];
const HEADER_LINES: usize = 20;

struct Header {
    width: usize,
    gpu: usize,
    date: Option<usize>,
    clock: Option<usize>,
    readings: Vec<(usize, Metric)>,
    /// `pmon` has the same look, and a row for each process.
    is_pmon: bool,
}

fn words(line: &str) -> Vec<&str> {
    let parts = line.split(|letter: char| letter.is_whitespace() || letter == ',');
    parts.filter(|word| !word.is_empty()).collect()
}

impl Header {
    fn of(line: &str) -> Option<Self> {
        let names = words(line.strip_prefix('#')?);
        let column = |wanted: &str| names.iter().position(|name| *name == wanted);
        let readings: Vec<_> = COLUMNS
            .iter()
            .filter_map(|(name, metric)| Some((column(name)?, *metric)))
            .collect();
        if readings.is_empty() {
            OTHER_COLUMNS.into_iter().find_map(column)?;
        }
        Some(Self {
            width: names.len(),
            gpu: column("gpu").filter(|&position| position <= 2)?,
            date: column("Date"),
            clock: column("Time"),
            readings,
            is_pmon: column("pid").is_some(),
        })
    }
}

pub fn recognises(opening: &[u8]) -> bool {
    let text = String::from_utf8_lossy(opening);
    let mut lines = text.lines().take(HEADER_LINES);
    lines.any(|line| Header::of(line.trim_start()).is_some())
}

struct Reader {
    polls: Polls,
    header: Option<Header>,
    /// Of the line before. Columns have fixed widths, so a shorter last row is cut off.
    length: usize,
}

pub fn read(
    stream: Box<dyn Read + '_>,
    form: &mut Form,
    collector: Collector,
) -> Result<Records, Stop> {
    let mut account = Account::new("nvidia-smi dmon", Counted::Samples);
    let mut reader = Reader {
        polls: Polls::new(collector),
        header: None,
        length: 0,
    };
    Lines::new(stream).each(&mut account, |line| reader.line(line))?;
    if account.used().rows == 0 && account.count_of(&OTHER_METRIC) > 0 {
        return Err(Cause::NoKnownMetric(vec![
            "only other columns of dmon than sm and pwr".into(),
        ])
        .into());
    } else if reader.polls.stamp.is_none() {
        let words = "The rows have no date and time, so every poll weighs the same. Run dmon with -o DT for hours too.";
        account.assumptions.push(words.into());
    }
    reader.polls.finish(account, form)
}

impl Reader {
    fn line(&mut self, line: Line) -> Result<Fate, Stop> {
        let text = String::from_utf8_lossy(line.text.trim_ascii_start());
        if let Some(header) = Header::of(&text) {
            if header.is_pmon {
                return Err(Cause::Pmon.at(line.number));
            }
            self.header = Some(header);
            return Ok(Fate::LeftOut(&NOT_DATA));
        }
        let is_numeric = text.starts_with(|first: char| first.is_ascii_digit());
        let is_shorter = line.text.len() < std::mem::replace(&mut self.length, line.text.len());
        let is_whole = is_numeric && !(line.unterminated && is_shorter);
        let row = if is_whole { self.row(&text)? } else { None };
        Ok(match row {
            Some(fate) => fate,
            None if is_numeric && line.unterminated => Fate::LeftOut(&TORN_END),
            None => {
                let is_timed = self
                    .header
                    .as_ref()
                    .is_some_and(|header| header.date.is_some());
                let stamp = (!is_timed).then(|| self.polls.take_stamp(line.text));
                let reason = if is_numeric { &TORN } else { &NOT_DATA };
                stamp.flatten().unwrap_or(Fate::LeftOut(reason))
            }
        })
    }

    /// `None` if the line is no whole row.
    fn row(&mut self, text: &str) -> Result<Option<Fate>, Stop> {
        let cells = words(text);
        let header = self.header.as_ref().filter(|it| it.width == cells.len());
        let Some((header, Ok(index))) = header.map(|it| (it, cells[it.gpu].parse())) else {
            return Ok(None);
        };
        if header.readings.is_empty() {
            return Ok(Some(Fate::LeftOut(&OTHER_METRIC)));
        } else if let Some(clock) = header.clock {
            let date = header.date.map(|column| cells[column]);
            let Some(stamp) = stamp(date, cells[clock], self.polls.stamp) else {
                return Ok(None);
            };
            self.polls.start(stamp);
        }
        let readings = header.readings.iter();
        let readings: Vec<_> = readings
            .map(|&(column, metric)| (metric, cells[column]))
            .collect();
        self.polls.add(index, "", &readings).map(Some)
    }
}

/// With `-o T` there is no date. The days are then counted from the `last` time, a new one whenever the clock falls
/// back by over half a day.
fn stamp(date: Option<&str>, clock: &str, last: Option<Stamp>) -> Option<Stamp> {
    let seconds = time::duration(clock.as_bytes()).filter(|it| (0.0..86_401.0).contains(it))?;
    let of_day = (seconds * SECOND as f64) as i64;
    let midnight = match (date, last) {
        (Some(date), _) => time::moment(date.as_bytes())?.day_first?,
        (None, Some(last)) => {
            (last.time - of_day + DAY / 2)
                .div_euclid(DAY)
                .max(last.time / DAY)
                * DAY
        }
        (None, None) => 0,
    };
    Some(Stamp {
        time: midnight + of_day,
        zoneless: true,
    })
}
