//! Rows that each hold some readings of one moment, as in a table or a log. A row is used if any of its readings is.

use super::clock_change::{ClockChanges, Progress};
use super::collector::{BAD_VALUE, Collector, Slot};
use super::number::machine_number;
use super::{lost_seconds, reruns, time};
use crate::account::{Account, Fate, NOT_DATA, Reason};
use crate::calendar::MINUTE;
use crate::doubt::{Kind, MATERIAL};
use crate::form::Form;
use crate::metrics::{Meaning, Metric};
use crate::problem::{Cause, Stop};
use crate::records::Records;

pub const TORN: Reason = Reason::doubtful("rows that are torn or have no valid time");
pub const STAMPS: Reason = Reason::harmless("lines that give the time of the rows below");
pub const ZONELESS: &str = "Times have no zone and are taken as UTC.";

#[derive(Clone, Copy)]
pub struct Stamp {
    pub time: i64,
    pub zoneless: bool,
}

pub struct Log {
    pub collector: Collector,
    clock_changes: ClockChanges,
    /// Whether any series' time has run backwards.
    went_back: bool,
    repeats_a_minute: bool,
    /// Of the row being read.
    fate: Fate,
    bad_in_row: u64,
    kept: u64,
    /// Bad values in rows that were used for their other readings.
    dropped: u64,
    /// Whether nvidia-smi said that it has no utilization, and whether it ever gave one.
    busy_refused: bool,
    busy_given: bool,
}

impl Log {
    pub fn new(collector: Collector) -> Self {
        Self {
            collector,
            clock_changes: ClockChanges::default(),
            fate: Fate::LeftOut(&NOT_DATA),
            went_back: false,
            repeats_a_minute: false,
            bad_in_row: 0,
            kept: 0,
            dropped: 0,
            busy_refused: false,
            busy_given: false,
        }
    }

    /// The time of the next row of a series.
    #[inline]
    pub fn time(&mut self, series: &mut Progress, stamp: Stamp) -> i64 {
        self.went_back |= series.is_past(stamp.time);
        self.repeats_a_minute |= series.is_at(stamp.time) && stamp.time % MINUTE == 0;
        self.clock_changes
            .steady(series, stamp.time, stamp.zoneless)
    }

    /// Adds a reading to the row. `cell` is how it was written.
    #[inline(always)]
    pub fn add(&mut self, slot: Slot, time: Option<i64>, value: Option<f64>, cell: &[u8]) {
        let raw = value.unwrap_or(f64::NAN);
        let fate = match time {
            Some(time) => self.collector.push(slot, time, raw),
            None => self.collector.push_untimed(slot, raw),
        };
        let is_busy = matches!(slot, Slot::Kept(_, Metric(Meaning::Busy, _)));
        self.busy_given |= is_busy && value.is_some();
        match fate {
            Fate::LeftOut(reason) => self.note_unused(reason, is_busy && is_refusal(cell)),
            _ => {
                self.fate = Fate::Used;
                self.kept += u64::from(matches!(slot, Slot::Kept(_, it) if !it.0.is_detail()));
            }
        }
    }

    #[cold]
    fn note_unused(&mut self, reason: &'static Reason, busy_refused: bool) {
        self.busy_refused |= busy_refused;
        if !matches!(self.fate, Fate::Used) && self.bad_in_row == 0 {
            self.fate = Fate::LeftOut(reason);
        }
        self.bad_in_row += u64::from(*reason == BAD_VALUE);
    }

    #[inline]
    pub fn end_row(&mut self) -> Fate {
        let bad = std::mem::take(&mut self.bad_in_row);
        if matches!(self.fate, Fate::Used) {
            self.dropped += bad;
        }
        std::mem::replace(&mut self.fate, Fate::LeftOut(&NOT_DATA))
    }

    pub fn finish(self, mut account: Account, form: &mut Form) -> Result<Records, Stop> {
        if self.busy_refused && !self.busy_given {
            return Err(Cause::NoUtilization.into());
        }
        let dropped = format!(
            "Some rows that were used hold a value that is missing or out of range ({} in all). That time is \
             unknown, not idle.",
            self.dropped
        );
        if self.dropped as f64 > MATERIAL * self.kept as f64 {
            account.doubt(Kind::LeftOut, dropped);
        } else if self.dropped > 0 {
            account.assumptions.push(dropped);
        }
        if self.clock_changes.count() > 0 {
            account.assumptions.push(
                "An hour occurs twice, as when clocks are put back. Both count, and later times are moved on by an hour."
                    .into(),
            );
        }
        let mut records = self.collector.finish(account, form)?;
        if self.went_back && records.series.iter().any(reruns::has_reruns) {
            records.account.doubt(Kind::Overlap, reruns::WARNING);
        }
        if self.repeats_a_minute && records.series.iter().any(lost_seconds::hides_readings) {
            records.account.doubt(Kind::LeftOut, lost_seconds::WARNING);
        }
        Ok(records)
    }
}

fn is_refusal(cell: &[u8]) -> bool {
    cell.starts_with(b"[") || cell == b"-" || cell.eq_ignore_ascii_case(b"N/A")
}

pub fn shows_a_clock(text: &[u8]) -> bool {
    let is_minutes = |part: &[u8]| part[0] == b':' && part[1..].iter().all(u8::is_ascii_digit);
    text.windows(3).any(is_minutes)
}

/// The date and time that a line holds and nothing else, as a shell loop prints it between polls: perhaps between
/// rules (`=== … ===`) or after a label (`Time: …`).
pub fn stamp_in(line: &[u8]) -> Option<&[u8]> {
    let start = line.iter().position(u8::is_ascii_alphanumeric)?;
    let end = line.iter().rposition(u8::is_ascii_alphanumeric)? + 1;
    let text = &line[start..end];
    let after_label = memchr::memmem::find(text, b": ")
        .filter(|&colon| !text[..colon].iter().any(u8::is_ascii_digit))
        .map_or(text, |colon| text[colon + 2..].trim_ascii());
    let has_clock = shows_a_clock(after_label)
        || machine_number(after_label).is_some_and(|epoch| time::from_epoch(epoch).is_some());
    // The date reader passes over words after the clock, which a row of readings may have.
    let is_a_row =
        after_label.contains(&b'%') || memchr::memchr_iter(b',', after_label).count() > 2;
    (has_clock && !is_a_row && time::moment(after_label).is_some()).then_some(after_label)
}
