//! A column of durations: its unit, and each cell's seconds.

use super::cells::Cells;
use super::header::Header;
use super::roles::Role;
use super::rows::Rows;
use crate::form::Trust;
use crate::problem::Stop;
use crate::read::time;

#[derive(Clone, Copy)]
pub struct Duration {
    pub column: usize,
    /// The seconds in one of its bare numbers.
    unit: f64,
    /// The seconds in the last part of a clock with two parts, such as `2:30`.
    short_clock_unit: f64,
}

pub fn column(cells: &mut Cells) -> Option<Duration> {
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

impl Duration {
    /// `None` where the cell has no digits.
    pub fn seconds(self, cells: &mut Cells, rows: &Rows) -> Result<Option<f64>, Stop> {
        let cell = rows.cell(self.column);
        if !cell.iter().any(u8::is_ascii_digit) {
            return Ok(None);
        }
        let seconds = match time::duration(cell) {
            None => cells.number(cell)?.map(|(count, _)| count * self.unit),
            Some(seconds) if is_short_clock(cell) && !cell.contains(&b'-') => {
                Some(seconds * self.short_clock_unit)
            }
            spelled => spelled,
        };
        seconds
            .map(Some)
            .ok_or_else(|| cells.bad(rows, self.column, "a duration"))
    }
}
