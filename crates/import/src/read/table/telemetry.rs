//! Tables of readings: nvidia-smi's log, Grafana's wide export, and long tables of metric and value. A row's label
//! columns pick the series, as Prometheus's labels would.

use std::collections::HashMap;

use super::cells::Cells;
use super::proposal::metric_in;
use super::roles::{GPU, Role, UUID};
use super::rows::Rows;
use crate::form::Trust;
use crate::metrics::{Meaning, Metric, Scale};
use crate::problem::{Cause, Stop};
use crate::read::collector::{Collector, Slot};
use crate::read::labels::{Labels, NAME};
use crate::read::number::{Unit, is_blank};
use crate::records::Records;

const TORN: &str = "rows that are torn or have no valid time";
/// More rows than this in one poll are not one machine's GPUs.
const MAX_GPUS_A_POLL: u32 = 64;
const ROWS_A_BATCH: u32 = 1000;

/// A column of readings.
struct Readings {
    column: usize,
    /// `None` in a long table, where each row names its metric.
    metric: Option<Metric>,
    /// What the header says of the series.
    labels: Labels,
}

/// The series that rows with the same label cells belong to, one for each column of readings.
struct Group {
    key: Vec<u8>,
    slots: Vec<Slot>,
    /// The group of the row that came next last time, which is nearly always right again.
    next: usize,
}

struct Groups {
    key_columns: Vec<usize>,
    all: Vec<Group>,
    by_key: HashMap<Vec<u8>, usize>,
    current: usize,
    key: Vec<u8>,
}

/// Numbers the rows of one poll, for a log that does not say which GPU a row is.
struct Polls {
    /// Rows closer than this many milliseconds are one poll.
    tolerance: i64,
    host: Option<usize>,
    last: HashMap<Vec<u8>, (i64, u32)>,
}

struct Reader<'a, 'b> {
    cells: &'a mut Cells<'b>,
    collector: Collector,
    readings: Vec<Readings>,
    wide: bool,
    time_column: Option<usize>,
    each_row_a_gpu: bool,
    polls: Option<Polls>,
    groups: Groups,
    tally: Tally,
}

#[derive(Default)]
struct Tally {
    good: u32,
    torn: u32,
    first_torn: Option<Stop>,
    most_in_a_poll: u32,
    /// Whether nvidia-smi said that it has no utilization, and whether it ever gave one.
    busy_refused: bool,
    busy_given: bool,
}

pub fn read(cells: &mut Cells, collector: Collector) -> Result<Records, Stop> {
    let table = cells.table;
    let (readings, wide) = readings(cells);
    let time_column = table.column(Role::Time);
    let anonymous = !wide
        && [GPU, UUID, Role::MetricName, Role::Label("engine")]
            .iter()
            .all(|&role| table.column(role).is_none());
    let each_row_a_gpu = anonymous && time_column.is_none() && {
        let options = [
            (true, "gpus", "A different GPU"),
            (false, "polls", "The same GPU at a later time"),
        ];
        cells.form.choose(
            "rows",
            "What is each row?",
            &options,
            table.layout.sample.len() <= 16,
            Trust::Doubtful,
        )
    };
    cells.confirm_columns()?;

    let polls = time_column
        .filter(|_| anonymous)
        .map(|column| Polls::new(cells, column))
        .transpose()?;
    let key_columns = table.columns(|role| matches!(role, Role::Label(_) | Role::MetricName));
    let groups = Groups {
        key_columns,
        all: Vec::new(),
        by_key: HashMap::new(),
        current: 0,
        key: Vec::new(),
    };
    let tally = Tally::default();
    let mut reader = Reader {
        cells,
        collector,
        readings,
        wide,
        time_column,
        each_row_a_gpu,
        polls,
        groups,
        tally,
    };
    let mut rows = table.rows()?;
    while reader.batch(&mut rows)? {}
    reader.finish()
}

impl Reader<'_, '_> {
    /// False at the end. Browsers optimize a function only between calls, so the rows are not read in one loop.
    #[inline(never)]
    fn batch(&mut self, rows: &mut Rows) -> Result<bool, Stop> {
        for _ in 0..ROWS_A_BATCH {
            if !rows.advance()? {
                return Ok(false);
            }
            let time = match self.time_column {
                _ if !rows.fits(self.cells.table.roles.len()) => None,
                Some(column) => self.cells.time(rows, column)?,
                None => self.cells.excuse(rows).is_none().then_some(0),
            };
            match time {
                Some(time) => self.take(rows, time)?,
                None if rows.is_empty() => {}
                None => self.leave_out(rows),
            }
        }
        Ok(true)
    }

    #[inline]
    fn take(&mut self, rows: &Rows, time: i64) -> Result<(), Stop> {
        let Self {
            cells,
            collector,
            tally,
            ..
        } = self;
        let position = match &mut self.polls {
            Some(polls) => Some(polls.position(rows, time)?),
            None => self.each_row_a_gpu.then_some(tally.good),
        };
        tally.most_in_a_poll = tally.most_in_a_poll.max(position.unwrap_or(0));
        tally.good += 1;
        let group = self
            .groups
            .find(cells, rows, position, &self.readings, collector)?;
        for (readings, &slot) in self.readings.iter().zip(&group.slots) {
            let cell = rows.cell(readings.column);
            let is_busy = matches!(slot, Slot::Kept(_, Metric(Meaning::Busy, _)));
            let value = match (cells.number(cell)?, slot) {
                (Some((percent, Unit::Percent)), Slot::Kept(_, Metric(_, Scale::Ratio))) => {
                    percent / 100.0
                }
                (Some((value, _)), _) => value,
                (None, _) if self.wide && is_blank(cell) => continue,
                (None, _) => {
                    tally.busy_refused |=
                        is_busy && (cell.starts_with(b"[") || cell.eq_ignore_ascii_case(b"N/A"));
                    f64::NAN
                }
            };
            tally.busy_given |= is_busy && !value.is_nan();
            if self.time_column.is_some() {
                collector.push(slot, time, value)
            } else {
                collector.push_untimed(slot, value)
            }
        }
        Ok(())
    }

    #[cold]
    fn leave_out(&mut self, rows: &Rows) {
        let (cells, excuse) = (&*self.cells, self.cells.excuse(rows));
        self.collector.account.leave_out(excuse.unwrap_or(TORN), 1);
        if excuse.is_none() {
            self.tally.torn += 1;
            self.tally
                .first_torn
                .get_or_insert_with(|| match self.time_column {
                    Some(column) if rows.fits(cells.table.roles.len()) => {
                        cells.bad(rows, column, "a date or time")
                    }
                    _ => cells.wrong_width(rows),
                });
        }
    }

    fn finish(mut self) -> Result<Records, Stop> {
        let Tally {
            good,
            torn,
            first_torn,
            most_in_a_poll,
            busy_refused,
            busy_given,
        } = self.tally;
        // A few torn rows are normal in a log. Many mean that the table is misread.
        if let Some(stop) = first_torn.filter(|_| torn > good || (torn > 10 && torn > good / 4)) {
            return Err(stop);
        } else if good == 0 {
            return Err(Cause::NoRows.into());
        } else if busy_refused && !busy_given {
            return Err(Cause::NoUtilization.into());
        }
        let account = &mut self.collector.account;
        account
            .warnings
            .extend(self.cells.form.question.warnings.iter().cloned());
        if self.polls.is_some() {
            let gpus = most_in_a_poll + 1;
            account.assumptions.push(format!(
                "No column names the GPU, so each row of a poll is one: {gpus} at most."
            ));
        }
        let format = if self.wide {
            "Table with a column for each series"
        } else {
            "Table of GPU readings"
        };
        self.collector.finish(format, self.cells.form)
    }
}

/// The columns of readings, and whether their headers tell GPUs apart.
fn readings(cells: &mut Cells) -> (Vec<Readings>, bool) {
    let (table, names) = (cells.table, &cells.table.layout.names);
    let is_long = table.column(Role::MetricName).is_some();
    let columns =
        table.columns(|role| matches!(role, Role::Metric(_)) || (role == Role::Value && is_long));
    let metric = |column: usize| {
        if let Role::Metric(metric) = table.roles[column] {
            Some(metric)
        } else {
            None
        }
    };
    let mut counts = HashMap::new();
    columns
        .iter()
        .for_each(|&column| *counts.entry(metric(column)).or_insert(0) += 1);
    let wide = counts.len() < columns.len()
        || columns.iter().any(|&column| names[column].contains('{'))
        || (names.len() == 2 && names[0] == "Time" && metric_in(&names[1]).is_none());

    let mut sorted: Vec<_> = columns.iter().map(|&column| &names[column]).collect();
    sorted.sort();
    let repeated = sorted
        .windows(2)
        .find(|pair| pair[0] == pair[1])
        .map(|pair| pair[0]);
    let separate = repeated.is_some_and(|name| {
        let options = [
            (false, "one", "One GPU, split over several series"),
            (true, "several", "Different GPUs"),
        ];
        let label = format!("More than one column is called \"{name}\". What are they?");
        cells.form.choose(
            "same_name",
            &label,
            &options,
            metric_in(name).is_some(),
            Trust::Doubtful,
        )
    });
    let describe = |column: usize| {
        let name = &names[column];
        let mut labels = Labels::default();
        match Labels::parse(name) {
            _ if !wide => {}
            Some((written, "")) if name.contains('{') && !separate => labels = written,
            _ if separate => labels.add("gpu", &format!("{name} ({column})")),
            // With several metrics side by side, only the number in "gpu0_power" names the GPU.
            _ if counts.len() > 1 => labels.add(
                "gpu",
                &name.replace(|letter: char| !letter.is_ascii_digit(), ""),
            ),
            _ => labels.add("gpu", name),
        }
        Readings {
            column,
            metric: metric(column),
            labels,
        }
    };
    (columns.iter().copied().map(describe).collect(), wide)
}

impl Groups {
    #[inline]
    fn find(
        &mut self,
        cells: &Cells,
        rows: &Rows,
        position: Option<u32>,
        readings: &[Readings],
        collector: &mut Collector,
    ) -> Result<&Group, Stop> {
        self.key.clear();
        for &column in &self.key_columns {
            self.key.extend_from_slice(&rows.row[column]);
            self.key.push(0);
        }
        if let Some(position) = position {
            self.key.extend(position.to_le_bytes());
        }
        let predicted = self
            .all
            .get(self.current)
            .map(|group| group.next)
            .filter(|&next| is_same(&self.all[next].key, &self.key));
        let found = match predicted.or_else(|| self.by_key.get(&self.key).copied()) {
            Some(found) => found,
            None => {
                let slots = readings
                    .iter()
                    .map(|readings| slot(cells, rows, position, readings, collector));
                let next = self.all.len();
                self.all.push(Group {
                    key: self.key.clone(),
                    slots: slots.collect::<Result<_, _>>()?,
                    next,
                });
                self.by_key.insert(self.key.clone(), next);
                next
            }
        };
        self.all[self.current].next = found;
        self.current = found;
        Ok(&self.all[found])
    }
}

/// WebAssembly's own comparison of slices goes a byte at a time.
#[inline]
fn is_same(a: &[u8], b: &[u8]) -> bool {
    a.len() == b.len() && memchr::arch::all::is_equal(a, b)
}

#[cold]
fn slot(
    cells: &Cells,
    rows: &Rows,
    position: Option<u32>,
    readings: &Readings,
    collector: &mut Collector,
) -> Result<Slot, Stop> {
    let (mut labels, mut metric) = (readings.labels.clone(), readings.metric);
    for (column, role) in cells.table.roles.iter().enumerate() {
        let text = String::from_utf8_lossy(rows.cell(column));
        let absent = is_blank(text.as_bytes()) || ["[N/A]", "N/A"].contains(&&*text);
        match (role, Labels::parse(&text)) {
            _ if absent => {}
            (Role::Label(key), _) => labels.add(key, &text),
            (Role::MetricName, Some((written, ""))) => labels.0.extend(written.0),
            (Role::MetricName, _) => labels.add(NAME, &text),
            _ => {}
        }
        metric = metric.or_else(|| metric_in(&text).filter(|_| *role == Role::MetricName));
    }
    if let Some(position) = position {
        labels.add("gpu", &position.to_string());
    }
    if metric.is_some() {
        collector.slot_for(metric, &labels)
    } else {
        collector.slot(&labels)
    }
}

impl Polls {
    /// nvidia-smi stamps each GPU's row a few milliseconds apart, so a poll is a burst of rows.
    fn new(cells: &mut Cells, time_column: usize) -> Result<Self, Stop> {
        let (mut rows, mut times) = (cells.table.rows()?, Vec::new());
        while times.len() < 256 && rows.advance()? {
            times.extend(cells.time(&rows, time_column)?);
        }
        let mut gaps: Vec<_> = times
            .windows(2)
            .map(|pair| (pair[1] - pair[0]).abs())
            .collect();
        gaps.sort_unstable();
        let between_polls = gaps.get(gaps.len() * 63 / 64).copied().unwrap_or(0);
        let host = cells.table.column(Role::Label("hostname"));
        Ok(Self {
            tolerance: (between_polls / 4).clamp(20, 500),
            host,
            last: HashMap::new(),
        })
    }

    fn position(&mut self, rows: &Rows, time: i64) -> Result<u32, Stop> {
        let host = rows.optional(self.host);
        let Some((last, position)) = self.last.get_mut(host) else {
            self.last.insert(host.into(), (time, 0));
            return Ok(0);
        };
        *position = if (time - *last).abs() < self.tolerance {
            *position + 1
        } else {
            0
        };
        *last = time;
        if *position < MAX_GPUS_A_POLL {
            Ok(*position)
        } else {
            Err(Cause::NoGpuId.at(rows.line()))
        }
    }
}
