//! Cells to numbers and times. A cell such as `1,234` or `01/02/2026` can be read two ways: the first one met sends a
//! second reader through the table for a cell that settles it, and if there is none the user is asked.

use super::dialect::Dialect;
use super::roles::{Kind, Role};
use super::rows::Rows;
use super::settled::Table;
pub use super::wording::{TotalLabel, total_label};
use crate::calendar::Month;
use crate::form::{Form, Trust};
use crate::problem::{Cause, Stop, excerpt};
use crate::read::number::{self, Mark, Unit};
use crate::read::time::{self, FastClock};

pub struct Cells<'a> {
    pub table: &'a Table<'a>,
    pub form: &'a mut Form,
    /// A clock time without a zone was read.
    pub zoneless: bool,
    /// Whether the numbers are counts, so that `1.234` cannot be a fraction.
    pub counts_are_whole: bool,
    kind: Kind,
    clock: FastClock,
    time_of_day: Option<usize>,
    mark: Option<Mark>,
    day_first: Option<bool>,
}

impl<'a> Cells<'a> {
    pub fn new(table: &'a Table<'a>, form: &'a mut Form, kind: Kind) -> Self {
        let time_of_day = table.column(Role::TimeOfDay);
        Self {
            table,
            form,
            zoneless: false,
            counts_are_whole: false,
            kind,
            clock: FastClock::default(),
            time_of_day,
            mark: None,
            day_first: None,
        }
    }

    pub fn confirm_columns(&mut self) -> Result<(), Stop> {
        self.form.confirm(match self.table.layout.named {
            true => "The headers do not say for certain what the columns hold.",
            false => "The file has no header, so it does not say what the columns hold.",
        })
    }

    pub fn bad(&self, rows: &Rows, column: usize, expected: &'static str) -> Stop {
        let name = excerpt(self.table.layout.names[column].as_bytes());
        Cause::BadCell {
            column: name,
            text: excerpt(rows.cell(column)),
            expected,
        }
        .at(rows.line())
    }

    pub fn wrong_width(&self, rows: &Rows) -> Stop {
        Cause::CellCount {
            found: rows.row.len(),
            expected: self.table.roles.len(),
        }
        .at(rows.line())
    }

    #[inline(always)]
    pub fn number(&mut self, cell: &[u8]) -> Result<Option<(f64, Unit)>, Stop> {
        match number::plain(cell) {
            None => self.written_number(cell),
            plain => Ok(plain),
        }
    }

    #[inline(never)]
    fn written_number(&mut self, cell: &[u8]) -> Result<Option<(f64, Unit)>, Stop> {
        if let Some(number) =
            number::machine_number(cell).filter(|n| self.mark == Some(Mark::Point) && n.is_finite())
        {
            return Ok(Some((number, Unit::None)));
        }
        let Some(written) = cell
            .iter()
            .any(u8::is_ascii_digit)
            .then(|| number::written(cell))
            .flatten()
        else {
            return Ok(None);
        };
        if written.with_point != written.with_comma && self.mark.is_none() {
            self.mark = Some(self.settle_mark(cell)?);
        }
        Ok(Some((
            if self.mark == Some(Mark::Comma) {
                written.with_comma
            } else {
                written.with_point
            },
            written.unit,
        )))
    }

    /// The first verdict that `judge` gives on a cell of the wanted columns.
    fn survey<T>(
        &self,
        wanted: fn(Role) -> bool,
        judge: fn(&[u8]) -> Option<T>,
    ) -> Result<Option<T>, Stop> {
        let (mut rows, columns) = (self.table.rows()?, self.table.columns(wanted));
        while rows.advance()? {
            if let Some(verdict) = columns.iter().find_map(|&column| judge(rows.cell(column))) {
                return Ok(Some(verdict));
            }
        }
        Ok(None)
    }

    fn settle_mark(&mut self, cell: &[u8]) -> Result<Mark, Stop> {
        let has_comma = cell.contains(&b',');
        let in_commas = self.table.layout.dialect == Dialect::Separated(b',');
        match self.kind {
            // Tokens are whole, and no GPU reads in the thousands of percent.
            Kind::Requests if self.counts_are_whole => {
                return Ok(if has_comma { Mark::Point } else { Mark::Comma });
            }
            Kind::Telemetry if in_commas && !has_comma => return Ok(Mark::Point),
            _ => {}
        }
        let is_numeric = |role: Role| {
            role.is_quantity() || matches!(role, Role::Value | Role::Metric(_) | Role::Duration)
        };
        if let Some(mark) = self.survey(is_numeric, |cell| number::written(cell)?.proves)? {
            return Ok(mark);
        } else if in_commas {
            return Ok(Mark::Point);
        }
        let options = [
            (
                Mark::Point,
                "point",
                "1,234 is over a thousand; 1.234 is just over one",
            ),
            (
                Mark::Comma,
                "comma",
                "1.234 is over a thousand; 1,234 is just over one",
            ),
        ];
        let in_semicolons = self.table.layout.dialect == Dialect::Separated(b';');
        // A last zero is more often a round thousand's than a third decimal.
        let proposal = if in_semicolons || (!has_comma && cell.ends_with(b"0")) {
            Mark::Comma
        } else {
            Mark::Point
        };
        let mark = self.form.choose(
            "decimal",
            "How are numbers written?",
            &options,
            proposal,
            Trust::Doubtful,
        );
        self.form.confirm(&format!(
            "The number {} can be read two ways, and no other settles it.",
            excerpt(cell)
        ))?;
        Ok(mark)
    }

    #[inline(always)]
    pub fn time(&mut self, rows: &Rows, column: usize) -> Result<Option<i64>, Stop> {
        match self.time_of_day {
            Some(clock) => self.time_in(&[rows.cell(column), b" ", rows.cell(clock)].concat()),
            None => self.time_in(rows.cell(column)),
        }
    }

    #[inline(always)]
    pub fn time_in(&mut self, cell: &[u8]) -> Result<Option<i64>, Stop> {
        let Some((time, zoneless)) = self.clock.read(cell) else {
            return self.written_time(cell);
        };
        self.zoneless |= zoneless;
        Ok(Some(time))
    }

    fn written_time(&mut self, cell: &[u8]) -> Result<Option<i64>, Stop> {
        let Some(moment) = time::moment(cell) else {
            return Ok(None);
        };
        self.zoneless |= moment.zoneless;
        if moment.day_first != moment.month_first && self.day_first.is_none() {
            self.day_first = Some(self.settle_order(cell)?);
        }
        Ok(if self.day_first == Some(false) {
            moment.month_first
        } else {
            moment.day_first
        })
    }

    /// Whether the day is likelier first: an order that gives the first of each month, or else dates closer together.
    fn likelier_order(&self) -> Option<bool> {
        let columns = self
            .table
            .columns(|role| matches!(role, Role::Time | Role::Start | Role::End));
        let cells = columns
            .into_iter()
            .flat_map(|column| self.table.layout.column(column));
        let both = cells.filter_map(|cell| {
            let moment = time::moment(cell.as_bytes())?;
            Some([moment.day_first?, moment.month_first?])
        });
        let both: Vec<_> = both.collect();
        let [by_day, by_month] = [0, 1].map(|order| {
            let times = || both.iter().map(|times| times[order]);
            let span = times().max()? - times().min()?;
            let is_monthly = span > 0 && times().all(|time| Month::of(time).period().start == time);
            Some((!is_monthly, span))
        });
        (by_day != by_month).then_some(by_day < by_month)
    }

    fn settle_order(&mut self, cell: &[u8]) -> Result<bool, Stop> {
        let proves = |cell: &[u8]| {
            let moment = time::moment(cell)?;
            (moment.day_first.is_some() != moment.month_first.is_some())
                .then_some(moment.day_first.is_some())
        };
        if let Some(day_first) = self.survey(
            |role| matches!(role, Role::Time | Role::Start | Role::End),
            proves,
        )? {
            return Ok(day_first);
        }
        let options = [
            (false, "month", "Month first: 01/02 is 2 January"),
            (true, "day", "Day first: 01/02 is 1 February"),
        ];
        let in_semicolons = self.table.layout.dialect == Dialect::Separated(b';');
        let proposal = self.likelier_order().unwrap_or(in_semicolons);
        let day_first = self.form.choose(
            "order",
            "How are dates written?",
            &options,
            proposal,
            Trust::Doubtful,
        );
        self.form.confirm(&format!(
            "The date {} can be read two ways, and no other settles it.",
            excerpt(cell)
        ))?;
        Ok(day_first)
    }
}
