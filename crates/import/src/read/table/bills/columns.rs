//! A bill's columns, and how a row's cells make its hours, its period and its shape.

use super::totals::Shape;
use crate::calendar::{DAY, Month};
use crate::digest::digest;
use crate::form::Trust;
use crate::metrics::squeezed;
use crate::problem::{Cause, Stop, excerpt};
use crate::read::number::Unit;
use crate::read::table::cells::Cells;
use crate::read::table::header::Header;
use crate::read::table::layout::{is_date, is_number};
use crate::read::table::roles::Role;
use crate::read::table::rows::Rows;
use crate::read::table::wording::Wording;
use crate::read::time;

pub const MAX_QUANTITY: f64 = 1e15;

pub struct Columns {
    pub hours: usize,
    hours_in_one: f64,
    /// Those that the hours are multiplied by: GPUs, machines, days.
    pub factors: Vec<usize>,
    /// Where each row names the unit of its quantity.
    unit: Option<usize>,
    pub amount: usize,
    pub amount_in_one: f64,
    pub stated_currency: Option<[u8; 3]>,
    pub date: Option<usize>,
    end: Option<usize>,
    pub tier: Option<usize>,
    pub currency: Option<usize>,
    /// Those that hold words and have no role, such as the customer.
    pub texts: Vec<usize>,
}

impl Columns {
    pub fn choose(cells: &mut Cells, amount: usize) -> Result<Self, Stop> {
        let table = cells.table;
        let hours = table.column(Role::GpuHours).ok_or(Cause::NoRows)?;
        let mut factors = table.columns(|role| matches!(role, Role::Gpus | Role::Factor));
        if !factors.is_empty() && !multiplies(cells, hours) {
            factors.clear();
        }
        let block = table.layout.block_around(amount);
        let is_text = |column: &usize| {
            let holds_values = table
                .layout
                .mostly(*column, |cell| is_number(cell) || is_date(cell));
            block.contains(column) && !holds_values && table.layout.column(*column).next().is_some()
        };
        let unused = table.columns(|role| role == Role::Ignore);
        Ok(Self {
            hours,
            hours_in_one: cells.hours_in_one(hours),
            factors,
            unit: table.column(Role::QuantityUnit),
            amount,
            amount_in_one: cells.multiple("scale", amount),
            stated_currency: cells.header(amount).currency(),
            date: table.column(Role::Time),
            end: table.column(Role::End),
            tier: table.column(Role::Tier),
            currency: table.column(Role::Currency),
            texts: unused.into_iter().filter(is_text).collect(),
        })
    }

    /// The hours in one of the row's quantity. `None` if its unit is no time, as for storage.
    pub fn hours_in_one(&self, rows: &Rows) -> Option<f64> {
        match rows.optional(self.unit) {
            [] => Some(self.hours_in_one),
            unit => Header::new(&excerpt(unit)).hours(),
        }
    }

    /// Before any factor.
    pub fn hours(&self, cells: &mut Cells, rows: &Rows) -> Result<Option<f64>, Stop> {
        let cell = rows.cell(self.hours);
        let hours = match cells.number(cell)? {
            Some((hours, Unit::Hours)) => Some(hours),
            Some((count, Unit::None | Unit::Other)) => {
                Some(count * self.hours_in_one(rows).unwrap_or(0.0))
            }
            // In a column of hours, `2:30` is two and a half.
            _ if memchr::memchr_iter(b':', cell).count() == 1 => {
                time::duration(cell).map(|it| it / 60.0)
            }
            _ => time::duration(cell).map(|seconds| seconds / 3600.0),
        };
        Ok(hours.filter(|hours| hours.abs() < MAX_QUANTITY))
    }

    /// The product of the factors, and the first of them that is no number.
    pub fn factor(&self, cells: &mut Cells, rows: &Rows) -> Result<(f64, Option<usize>), Stop> {
        let (mut product, mut unread) = (1.0, None);
        for &column in &self.factors {
            match cells.number(rows.cell(column))? {
                Some((count, _)) if (product * count).abs() < MAX_QUANTITY => product *= count,
                _ => unread = unread.or(Some(column)),
            }
        }
        Ok((product, unread))
    }

    /// People write a period's last day, and programs the day after it.
    pub fn end(
        &self,
        cells: &mut Cells,
        rows: &Rows,
        start: Option<i64>,
    ) -> Result<Option<i64>, Stop> {
        let end = self
            .end
            .map(|column| cells.time(rows, column))
            .transpose()?
            .flatten();
        Ok(start.zip(end).map(|(start, end)| {
            let ends_a_month = end > start && Month::of(end).period().start == end;
            let is_after =
                end % DAY != 0 || ends_a_month || [DAY, 7 * DAY].contains(&(end - start));
            if is_after { end } else { end + DAY }
        }))
    }

    pub fn shape(&self, rows: &Rows, hours: Option<f64>, amount: f64, is_dated: bool) -> Shape {
        let described = || {
            self.tier
                .iter()
                .chain(&self.texts)
                .map(|&column| rows.cell(column))
        };
        let add_bit = |bits: u64, cell: &[u8]| bits << 1 | u64::from(!cell.is_empty());
        let filled = described().take(63).fold(u64::from(is_dated), add_bit);
        // A label often stands in the column of dates, or just before the amount.
        let instead_of_date = rows.optional(self.date.filter(|_| !is_dated));
        let before_amount = rows.optional(self.amount.checked_sub(1).filter(|_| hours.is_none()));
        let mut texts = self
            .texts
            .iter()
            .map(|&column| rows.cell(column))
            .chain([instead_of_date]);
        let name = texts.find(|cell| !cell.is_empty()).unwrap_or(b"");
        Shape {
            hours,
            amount,
            filled,
            lacks_date: self.date.is_some() && !is_dated,
            wording: Wording::of(described().chain([instead_of_date, before_amount])),
            groups: [rows.optional(self.tier), name].map(gist),
        }
    }
}

fn multiplies(cells: &mut Cells, hours: usize) -> bool {
    let counts_gpus = cells.header(hours).whole.starts_with("gpu");
    let options = [
        (
            true,
            "each",
            "Hours for each GPU: multiply them by the GPUs",
        ),
        (false, "all", "GPU-hours already"),
    ];
    let trust = if counts_gpus {
        Trust::Certain
    } else {
        Trust::Doubtful
    };
    cells.form.choose(
        "per_gpu",
        "What are the hours?",
        &options,
        !counts_gpus,
        trust,
    )
}

/// The same for some words in any letter case and spacing. Zero for none.
pub fn gist(cell: &[u8]) -> u64 {
    match cell {
        [] => 0,
        _ => digest(squeezed(&String::from_utf8_lossy(cell)).collect::<String>()),
    }
}
