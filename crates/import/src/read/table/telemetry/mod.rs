//! Tables of readings: nvidia-smi's log, Grafana's wide export, and long tables of metric and value. A row's time is
//! in a column, or on a line above it that a shell loop printed.

mod columns;
mod groups;
mod polls;

use super::cells::{Cells, TotalLabel, total_label};
use super::roles::Role;
use super::rows::Rows;
use crate::account::{Account, Counted, Fate, NOT_DATA, Reason};
use crate::form::Trust;
use crate::metrics::{Metric, Scale};
use crate::problem::{Cause, Stop};
use crate::read::collector::{Collector, Slot};
use crate::read::log::{Log, STAMPS, Stamp, TORN, shows_a_clock, stamp_in};
use crate::read::number::{self, Unit, is_blank};
use crate::read::source::{self, Lines};
use crate::records::Records;
use columns::Readings;
use groups::Groups;
use polls::{Names, Polls};

const TOTALS: Reason = Reason::harmless("totals rows");
const FOREIGN_DATES: Reason =
    Reason::doubtful("lines with a date that cannot be read, unlike those of `date -Is`");
/// A list of up to this many rows with no time is more likely one poll than many.
const GPUS_A_MACHINE: usize = 16;

#[derive(Clone, Copy)]
enum Clock {
    Column(usize),
    /// The last line that held a time and nothing else.
    Line(i64),
    Absent,
}

struct Reader {
    log: Log,
    readings: Vec<Readings>,
    wide: bool,
    clock: Clock,
    each_row_a_gpu: bool,
    polls: Option<Polls>,
    groups: Groups,
    good: u32,
    first_torn: Option<Stop>,
}

pub fn read(cells: &mut Cells, mut collector: Collector) -> Result<Records, Stop> {
    let table = cells.table;
    let (readings, wide) = columns::readings(cells);
    let clock = match table.column(Role::Time) {
        Some(column) => Clock::Column(column),
        None => time_above(cells)?.map_or(Clock::Absent, Clock::Line),
    };
    let names = Names::of(table);
    let anonymous = !wide && names.are_ever_missing(table);
    let is_timed = !matches!(clock, Clock::Absent);
    let each_row_a_gpu = anonymous && !is_timed && ask_about_rows(cells);
    cells.confirm_columns()?;

    let groups = Groups::new(table, &mut collector.tags);
    let mut reader = Reader {
        log: Log::new(collector),
        readings,
        wide,
        clock,
        each_row_a_gpu,
        polls: (anonymous && is_timed)
            .then(|| Polls::new(cells, names))
            .transpose()?,
        groups,
        good: 0,
        first_torn: None,
    };
    let format = if wide {
        "Table with a column for each series"
    } else {
        "Table of GPU readings"
    };
    let mut account = Account::new(format, Counted::Samples);
    cells.each_row(&mut account, |cells, rows| reader.row(cells, rows))?;
    reader.finish(cells, account)
}

/// Whether each row is a different GPU.
fn ask_about_rows(cells: &mut Cells) -> bool {
    let options = [
        (true, "gpus", "A different GPU"),
        (false, "polls", "The same GPU at a later time"),
    ];
    let is_short = cells.table.layout.sample.len() <= GPUS_A_MACHINE;
    let label = "What is each row?";
    cells
        .form
        .choose("rows", label, &options, is_short, Trust::Doubtful)
}

/// The last time that stands on a line of its own above the first row.
fn time_above(cells: &mut Cells) -> Result<Option<i64>, Stop> {
    let mut rows = cells.table.rows()?;
    rows.advance()?;
    let (mut lines, mut time) = (Lines::new(source::text(cells.table.source)?), None);
    for _ in 0..rows.line() {
        if let Some(written) = lines.next_line()?.and_then(stamp_in) {
            time = cells.time_in(written)?;
        }
    }
    Ok(time)
}

impl Reader {
    #[inline(always)]
    fn row(&mut self, cells: &mut Cells, rows: &Rows) -> Result<Fate, Stop> {
        let fits = rows.fits(cells.table.roles.len());
        let time = match self.clock {
            Clock::Column(column) if fits => cells.time(rows, column)?,
            Clock::Column(_) => None,
            _ => return self.row_without_time(cells, rows, fits),
        };
        match time {
            Some(time) => self.take(cells, rows, Some(time)),
            None => Ok(self.leave_out(cells, rows)),
        }
    }

    fn row_without_time(
        &mut self,
        cells: &mut Cells,
        rows: &Rows,
        fits: bool,
    ) -> Result<Fate, Stop> {
        if let Some(written) = stamp_in(&whole_line(rows)) {
            if let Some(time) = cells.time_in(written)? {
                self.clock = Clock::Line(time);
                self.polls.iter_mut().for_each(Polls::restart);
            }
            return Ok(Fate::LeftOut(&STAMPS));
        }
        let is_header =
            |it: &Readings| rows.cell(it.column) == cells.table.layout.names[it.column].as_bytes();
        if !fits || self.readings.iter().any(is_header) || total_label(rows) == TotalLabel::Alone {
            return Ok(self.leave_out(cells, rows));
        }
        match self.clock {
            Clock::Line(time) => self.take(cells, rows, Some(time)),
            _ => self.take(cells, rows, None),
        }
    }

    #[inline]
    fn take(&mut self, cells: &mut Cells, rows: &Rows, time: Option<i64>) -> Result<Fate, Stop> {
        let position = match self.polls.as_mut().zip(time) {
            Some((polls, time)) => polls.position(rows, time)?,
            None => self.each_row_a_gpu.then_some(self.good),
        };
        self.good += 1;
        let log = &mut self.log;
        let group = self
            .groups
            .find(cells, rows, position, &self.readings, &mut log.collector)?;
        let zoneless = cells.zoneless;
        let time = time.map(|time| log.time(&mut group.progress, Stamp { time, zoneless }));
        for (readings, &slot) in self.readings.iter().zip(&group.slots) {
            let cell = rows.cell(readings.column);
            let value = match (cells.number(cell)?, slot) {
                (Some((percent, Unit::Percent)), Slot::Kept(_, Metric(_, Scale::Ratio))) => {
                    Some(percent / 100.0)
                }
                (None, _) if self.wide && is_blank(cell) => continue,
                (number, _) => number.map(|(value, _)| value),
            };
            log.add(slot, time, value, cell);
        }
        Ok(log.end_row())
    }

    #[cold]
    fn leave_out(&mut self, cells: &Cells, rows: &Rows) -> Fate {
        let is_value = |column: usize| {
            let cell = rows.cell(column);
            cell.first().is_some_and(u8::is_ascii_digit) || number::written(cell).is_some()
        };
        if total_label(rows) != TotalLabel::Absent {
            return Fate::LeftOut(&TOTALS);
        } else if stamp_in(&whole_line(rows)).is_some() {
            return Fate::LeftOut(&STAMPS);
        } else if !cells
            .table
            .columns(|role| role != Role::Ignore)
            .into_iter()
            .any(is_value)
        {
            let may_be_a_date =
                !matches!(self.clock, Clock::Column(_)) && shows_a_clock(&whole_line(rows));
            return Fate::LeftOut(if may_be_a_date {
                &FOREIGN_DATES
            } else {
                &NOT_DATA
            });
        }
        self.first_torn.get_or_insert_with(|| match self.clock {
            Clock::Column(column) if rows.fits(cells.table.roles.len()) => {
                cells.bad(rows, column, "a date or time")
            }
            _ => cells.wrong_width(rows),
        });
        Fate::LeftOut(&TORN)
    }

    fn finish(self, cells: &mut Cells, mut account: Account) -> Result<Records, Stop> {
        let (good, torn) = (u64::from(self.good), account.count_of(&TORN));
        // A few torn rows are normal in a log. Many mean that the table is misread.
        let is_misread = torn > good || (torn > 10 && torn > good / 4);
        if let Some(stop) = self.first_torn.filter(|_| is_misread) {
            return Err(stop);
        } else if good == 0 {
            return Err(Cause::NoRows.into());
        }
        let asked = cells.form.question.warnings.iter().cloned();
        account.warnings.extend(asked);
        if let Some(Polls {
            most: gpus @ 1.., ..
        }) = self.polls
        {
            account.assumptions.push(format!(
                "No column names the GPU, so each row of a poll is one: {gpus} at most."
            ));
        }
        self.log.finish(account, cells.form)
    }
}

/// The row as one text, if it could be a date: some spellings have a comma, and a spreadsheet adds empty cells.
fn whole_line(rows: &Rows) -> Vec<u8> {
    let cells = (0..rows.row.len()).map(|column| rows.cell(column));
    let filled: Vec<_> = cells.filter(|cell| !cell.is_empty()).collect();
    let is_word = |cell: &[u8]| cell.first().is_some_and(u8::is_ascii_alphabetic);
    match filled.as_slice() {
        [only] => only.to_vec(),
        [day, rest] if is_word(day) && number::written(rest).is_none() => {
            [day, &b", "[..], rest].concat()
        }
        _ => Vec::new(),
    }
}
