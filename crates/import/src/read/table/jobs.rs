//! Slurm's sacct, and any other table of jobs with their GPUs, their duration and how they ended.

use std::collections::{HashMap, HashSet};

use super::cells::{Cells, TOTALS, TotalLabel, total_label};
use super::proposal::Header;
use super::roles::Role;
use super::rows::Rows;
use crate::calendar::SECOND;
use crate::form::Trust;
use crate::metrics::{mig_share, squeezed};
use crate::problem::{Cause, Stop, excerpt};
use crate::read::number::{is_blank, machine_number};
use crate::read::time;
use crate::records::{Account, Job, Outcome, Records, digest};

/// How states start, so that `CANCELLED by 123` and the cut-short `OUT_OF_ME+` match. `None` has not run.
const STATES: &[(Option<Outcome>, &str)] = &[
    (
        Some(Outcome::Running),
        "running suspended completing resizing active",
    ),
    (
        Some(Outcome::Completed),
        "complete succe pass finished done",
    ),
    (
        Some(Outcome::Failed),
        "fail nodefail bootfail preempt outofme oom requeue error crash evicted",
    ),
    (
        Some(Outcome::Timeout),
        "timeout timedout timelimit deadline",
    ),
    (Some(Outcome::Cancelled), "cancel killed aborted"),
    (None, "pending queued waiting revoked"),
];
const BROKEN: &str = "rows with too few or too many cells";
const NO_DURATION: &str = "jobs with no duration";
const NO_STATE: &str = "rows that do not say how the job ended";
const MAX_UNKNOWN_STATES: usize = 20;
const MAX_SECONDS: f64 = 10.0 * 365.0 * 86_400.0;
const MAX_GPUS: f64 = 1e7;

struct Reader<'a, 'b> {
    cells: &'a mut Cells<'b>,
    id: Option<usize>,
    gpus: Option<usize>,
    tres: Option<usize>,
    start: Option<usize>,
    end: Option<usize>,
    state: usize,
    duration: Option<Duration>,
    states: HashMap<Vec<u8>, Option<Outcome>>,
    unknown_states: usize,
}

#[derive(Clone, Copy)]
struct Duration {
    column: usize,
    /// The seconds in one of its bare numbers.
    unit: f64,
    /// The seconds in the last part of a clock with two parts, such as `2:30`.
    short_clock_unit: f64,
}

enum Row {
    Job(Job),
    LeftOut(&'static str),
}

pub fn read(cells: &mut Cells) -> Result<Records, Stop> {
    let table = cells.table;
    let mut reader = Reader {
        id: table.column(Role::JobId),
        gpus: table.column(Role::Gpus),
        tres: table.column(Role::Tres),
        start: table.column(Role::Start),
        end: table.column(Role::End),
        state: table.column(Role::State).ok_or(Cause::NoRows)?,
        duration: duration_column(cells),
        states: HashMap::new(),
        unknown_states: 0,
        cells,
    };
    reader.cells.confirm_columns()?;
    let mut account = Account {
        format: "Job list",
        unit: "Jobs",
        ..Account::default()
    };
    let (mut jobs, mut seen, mut rows) = (Vec::new(), HashSet::new(), table.rows()?);
    let mut cut_off = None;
    while rows.advance()? {
        if rows.is_empty() {
            continue;
        }
        cut_off = None;
        let row = if rows.fits(table.roles.len()) {
            reader.row(&rows)?
        } else if let Some(excuse) = reader.cells.excuse(&rows) {
            Row::LeftOut(excuse)
        } else {
            cut_off = Some(reader.cells.wrong_width(&rows)).filter(|_| rows.row.len() > 1);
            Row::LeftOut(BROKEN)
        };
        match row {
            // Without an id, equal rows may well be different jobs.
            Row::Job(_) if reader.id.is_some() && !seen.insert(digest(rows.row.as_slice())) => {
                account.leave_out("rows that repeat another", 1);
            }
            Row::Job(job) => jobs.push(job),
            Row::LeftOut(reason) => account.leave_out(reason, 1),
        }
    }
    if let Some(stop) = cut_off {
        return Err(stop);
    }
    reader
        .cells
        .form
        .confirm("Some jobs ended in a way that is not known here.")?;
    if jobs.is_empty() {
        return Err(Cause::NoGpuJobs.into());
    }
    if reader.id.is_none() && reader.start.is_none() {
        // Such rows are only the same data if the whole file is.
        let file = jobs
            .iter()
            .map(|job| job.identity)
            .fold(0, u64::wrapping_add);
        jobs.iter_mut().for_each(|job| job.identity ^= file);
    }
    for (reason, count) in account
        .left_out()
        .iter()
        .map(|it| (it.reason.words, it.tally.rows))
        .collect::<Vec<_>>()
        .iter()
        .filter(|(reason, _)| [BROKEN, NO_DURATION, NO_STATE].contains(reason))
    {
        account.warnings.push(format!(
            "Some hours may be missing: {reason} are left out ({count} in all)."
        ));
    }
    account.used = jobs.len() as u64;
    Ok(Records {
        jobs,
        account,
        ..Records::default()
    })
}

fn duration_column(cells: &mut Cells) -> Option<Duration> {
    let (table, layout) = (cells.table, &cells.table.layout);
    let column = table.column(Role::Duration)?;
    let header = Header::new(&layout.names[column]);
    let stated =
        time::seconds_in(&header.unit.to_lowercase()).or_else(|| time::seconds_in(&header.name));
    let self_evident = header.whole == "elapsedraw"
        || layout.mostly(column, |cell| time::duration(cell.as_bytes()).is_some());
    // Slurm, and any column that has longer clocks too, leaves out the hours and never the seconds.
    let mut clocks = layout
        .column(column)
        .map(str::as_bytes)
        .filter(|cell| cell.contains(&b':'))
        .peekable();
    let clock_is_open =
        clocks.peek().is_some() && clocks.all(is_short_clock) && table.column(Role::Tres).is_none();
    if let Some(unit) = stated
        .or(self_evident.then_some(1.0))
        .filter(|_| !clock_is_open)
    {
        return Some(Duration {
            column,
            unit,
            short_clock_unit: 1.0,
        });
    } else if table
        .column(Role::Start)
        .and(table.column(Role::End))
        .is_some()
    {
        return None;
    } else if clock_is_open {
        let options = [
            (60.0, "hours", "2 hours and 30 minutes"),
            (1.0, "minutes", "2 minutes and 30 seconds"),
        ];
        let proposal = if stated.is_some_and(|unit| unit < 3600.0) {
            1.0
        } else {
            60.0
        };
        let short_clock_unit = cells.form.choose(
            "clock",
            "How long is 2:30?",
            &options,
            proposal,
            Trust::Doubtful,
        );
        return Some(Duration {
            column,
            unit: stated.unwrap_or(60.0 * short_clock_unit),
            short_clock_unit,
        });
    }
    let units = [
        (1.0, "seconds", "Seconds"),
        (60.0, "minutes", "Minutes"),
        (3600.0, "hours", "Hours"),
    ];
    let unit = cells.form.choose(
        "unit",
        "What unit is the duration in?",
        &units,
        1.0,
        Trust::Doubtful,
    );
    Some(Duration {
        column,
        unit,
        short_clock_unit: 1.0,
    })
}

fn is_short_clock(cell: &[u8]) -> bool {
    cell.iter().filter(|&&byte| byte == b':').count() == 1
}

impl Reader<'_, '_> {
    fn row(&mut self, rows: &Rows) -> Result<Row, Stop> {
        let (id, state) = (rows.optional(self.id), rows.cell(self.state));
        if id.contains(&b'.') && id[0].is_ascii_digit() {
            return Ok(Row::LeftOut(
                "job steps, whose time is already in their job",
            ));
        }
        if !self.states.contains_key(state) {
            let is_total = total_label(rows) != TotalLabel::Absent && known_state(state).is_none();
            if let Some(excuse) = self
                .cells
                .excuse(rows)
                .filter(|&excuse| excuse != TOTALS || is_total)
                && known_state(state).is_none()
            {
                return Ok(Row::LeftOut(excuse));
            } else if state.is_empty() {
                return Ok(Row::LeftOut(NO_STATE));
            }
            let outcome = self.outcome(rows)?;
            self.states.insert(state.into(), outcome);
        }
        let Some(outcome) = self.states[state] else {
            return Ok(Row::LeftOut("jobs that have not started"));
        };
        let gpus = self.gpus(rows)?;
        if gpus == 0.0 {
            return Ok(Row::LeftOut("jobs without GPUs"));
        }
        let (start, end) = (self.time(rows, self.start)?, self.time(rows, self.end)?);
        let between = start
            .zip(end)
            .map(|(start, end)| (end - start) as f64 / SECOND as f64);
        let Some(seconds) = self.seconds(rows)?.or(between) else {
            return Ok(Row::LeftOut(NO_DURATION));
        };
        if !(0.0..MAX_SECONDS).contains(&seconds) {
            let column = self
                .duration
                .map(|duration| duration.column)
                .or(self.end)
                .unwrap_or(self.state);
            return Err(self
                .cells
                .bad(rows, column, "within ten years after the job's start"));
        }
        let start = start.or(end.map(|end| end - (seconds * SECOND as f64) as i64));
        // With an id and a start, a job is the same attempt however far it had got when exported.
        let progress =
            (id.is_empty() || start.is_none()).then_some((seconds.to_bits(), outcome as u8));
        let identity = digest((id, start, gpus.to_bits(), progress));
        Ok(Row::Job(Job {
            identity,
            start,
            seconds,
            gpus: gpus as f32,
            outcome,
        }))
    }

    fn outcome(&mut self, rows: &Rows) -> Result<Option<Outcome>, Stop> {
        if let Some(outcome) = known_state(rows.cell(self.state)) {
            return Ok(outcome);
        }
        self.unknown_states += 1;
        if self.unknown_states > MAX_UNKNOWN_STATES {
            return Err(self.cells.bad(
                rows,
                self.state,
                "a job's state, such as COMPLETED or FAILED",
            ));
        }
        let options = [
            (Some(Outcome::Completed), "completed", "Completed"),
            (Some(Outcome::Failed), "failed", "Failed"),
            (Some(Outcome::Timeout), "timeout", "Ran out of time"),
            (Some(Outcome::Cancelled), "cancelled", "Cancelled"),
            (Some(Outcome::Running), "running", "Still running"),
            (None, "waiting", "Never started"),
        ];
        let state = excerpt(rows.cell(self.state));
        let label = format!("What does \"{state}\" mean?");
        Ok(self.cells.form.choose(
            &format!("state_{state}"),
            &label,
            &options,
            Some(Outcome::Completed),
            Trust::Doubtful,
        ))
    }

    fn gpus(&mut self, rows: &Rows) -> Result<f64, Stop> {
        let column = self.tres.or(self.gpus).ok_or(Cause::NoGpuColumn)?;
        let cell = rows.cell(column);
        let gpus = match self.tres {
            _ if is_blank(cell) => Some(0.0),
            Some(_) if cell.ends_with(b"+") => return Err(Cause::TresCutShort.at(rows.line())),
            Some(_) => gpus_in_tres(&String::from_utf8_lossy(cell).to_ascii_lowercase()),
            None => self.cells.number(cell)?.map(|(gpus, _)| gpus),
        };
        gpus.filter(|gpus| (0.0..=MAX_GPUS).contains(gpus))
            .ok_or_else(|| self.cells.bad(rows, column, "a number of GPUs"))
    }

    /// `None` for Slurm's "Unknown" and "None".
    fn time(&mut self, rows: &Rows, column: Option<usize>) -> Result<Option<i64>, Stop> {
        let Some(column) =
            column.filter(|&column| rows.cell(column).iter().any(u8::is_ascii_digit))
        else {
            return Ok(None);
        };
        self.cells
            .time(rows, column)?
            .map(Some)
            .ok_or_else(|| self.cells.bad(rows, column, "a date and time"))
    }

    fn seconds(&mut self, rows: &Rows) -> Result<Option<f64>, Stop> {
        let Some(Duration {
            column,
            unit,
            short_clock_unit,
        }) = self.duration
        else {
            return Ok(None);
        };
        let cell = rows.cell(column);
        if !cell.iter().any(u8::is_ascii_digit) {
            return Ok(None);
        }
        let seconds = match time::duration(cell) {
            None => self.cells.number(cell)?.map(|(count, _)| count * unit),
            Some(seconds) if is_short_clock(cell) && !cell.contains(&b'-') => {
                Some(seconds * short_clock_unit)
            }
            spelled => spelled,
        };
        seconds
            .map(Some)
            .ok_or_else(|| self.cells.bad(rows, column, "a duration"))
    }
}

fn known_state(state: &[u8]) -> Option<Option<Outcome>> {
    let state: String = squeezed(&String::from_utf8_lossy(state)).collect();
    let matches = |starts: &str| starts.split(' ').any(|start| state.starts_with(start));
    STATES
        .iter()
        .find(|(_, starts)| matches(starts))
        .map(|(outcome, _)| *outcome)
}

/// `gres/gpu` if present, else the sum of the typed keys. Slurm counts a MIG slice as one GPU, and it is less.
fn gpus_in_tres(tres: &str) -> Option<f64> {
    let (mut untyped, mut typed, mut unsliced) = (None, 0.0, 0.0);
    for entry in tres.split(',') {
        // Before TRES, Slurm wrote `gpu:a100:2`.
        let Some((key, count)) = entry.split_once('=').or_else(|| entry.rsplit_once(':')) else {
            continue;
        };
        let key = key.trim().trim_start_matches("gres/");
        if key == "gpu" {
            untyped = Some(machine_number(count.as_bytes())?);
        } else if let Some(model) = key.strip_prefix("gpu:") {
            let count = machine_number(count.as_bytes())?;
            typed += count;
            unsliced += count * (1.0 - mig_share(model, "").unwrap_or(1.0));
        }
    }
    Some((untyped.unwrap_or(typed) - unsliced).max(0.0))
}
