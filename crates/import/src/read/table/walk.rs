//! The one loop over a table's rows. It enters each in the account, and sees to a file that is cut off.

use super::cells::Cells;
use super::layout::is_number;
use super::rows::Rows;
use crate::account::{Account, Fate, Quote, Reason, TORN_END, UNWANTED};
use crate::doubt::Kind;
use crate::problem::{Cause, Stop, excerpt};

/// Putting these back reads the file again with quotation marks as plain text.
pub const SWALLOWED: Reason =
    Reason::cut_off("rows inside a quotation mark that is never closed").reversible();
const ROWS_A_BATCH: u32 = 1000;

/// A row's fate, and its amount of money if it has one.
pub struct Entry(pub Fate, pub Option<f64>);

impl From<Fate> for Entry {
    #[inline]
    fn from(fate: Fate) -> Self {
        Self(fate, None)
    }
}

impl Cells<'_> {
    /// Hands `read` each row that is not empty.
    pub fn each_row<Outcome: Into<Entry>>(
        &mut self,
        account: &mut Account,
        mut read: impl FnMut(&mut Self, &Rows) -> Result<Outcome, Stop>,
    ) -> Result<(), Stop> {
        let mut rows = self.table.rows()?;
        while self.batch(&mut rows, account, &mut read)? {}
        Ok(())
    }

    /// False at the end. Browsers optimize a function only between calls, so the rows are not read in one loop.
    #[inline(never)]
    fn batch<Outcome: Into<Entry>>(
        &mut self,
        rows: &mut Rows,
        account: &mut Account,
        read: &mut impl FnMut(&mut Self, &Rows) -> Result<Outcome, Stop>,
    ) -> Result<bool, Stop> {
        let has_unwanted = self.form.has_unwanted_rows();
        for _ in 0..ROWS_A_BATCH {
            if !rows.advance()? {
                return Ok(false);
            } else if rows.is_empty() && !self.ends_in_empty_cells(rows) {
                continue;
            }
            if let Some(first) = rows.first_of_several_lines() {
                self.enter_swallowed(rows, first, account);
            }
            let entry = if has_unwanted && self.form.is_unwanted(rows.line()) {
                Fate::LeftOut(&UNWANTED).into()
            } else if rows.is_unterminated() {
                self.last_row(rows, account, read)?
            } else {
                match read(self, rows).map(Into::into) {
                    Ok(used @ Entry(Fate::Used, _)) => used,
                    _ if self.table.layout.is_another_header(&rows.row) => {
                        return Err(Cause::HeaderChanges.at(rows.line()));
                    }
                    outcome => outcome?,
                }
            };
            match entry {
                Entry(fate, Some(amount)) => account.enter_charge(fate, amount, || rows.quote()),
                Entry(fate, None) => account.enter(fate, || rows.quote()),
            }
        }
        Ok(true)
    }

    /// A row whose first cells are empty, and that is cut off after them.
    fn ends_in_empty_cells(&self, rows: &Rows) -> bool {
        rows.is_unterminated() && (2..self.table.roles.len()).contains(&rows.row.len())
    }

    /// A cell may hold line breaks, but its lines do not then look like rows.
    #[cold]
    fn enter_swallowed(&self, rows: &Rows, first_line: u64, account: &mut Account) {
        let Some(separator) = self.table.layout.dialect.separator() else {
            return;
        };
        let least = self.table.layout.names.len().max(2) - 1;
        let lines = rows.row.iter().flat_map(|cell| {
            let lines = cell.split(|&byte| byte == b'\n');
            lines.skip(1)
        });
        for (line, text) in (first_line + 1..).zip(lines) {
            let looks_like_a_row = memchr::memchr_iter(separator, text).count() >= least
                && text.iter().any(u8::is_ascii_digit);
            if looks_like_a_row {
                let text = excerpt(text);
                account.enter(Fate::LeftOut(&SWALLOWED), || Quote { line, text });
            }
        }
    }

    /// A last row with no line end may be whole, or may stop anywhere.
    #[cold]
    fn last_row<Outcome: Into<Entry>>(
        &mut self,
        rows: &Rows,
        account: &mut Account,
        read: &mut impl FnMut(&mut Self, &Rows) -> Result<Outcome, Stop>,
    ) -> Result<Entry, Stop> {
        let layout = &self.table.layout;
        let above = layout.rows_above_the_last();
        let narrowest = above.iter().map(Vec::len).filter(|&width| width > 1).min();
        let column = rows.row.len() - 1;
        let cell = String::from_utf8_lossy(rows.cell(column));
        let others: Vec<_> = above
            .iter()
            .filter_map(|row| Some(row.get(column)?.as_str()))
            .collect();
        let is_short = rows.row.len() < narrowest.unwrap_or(usize::MAX).min(layout.names.len());
        let is_a_note = column == 0 && is_remark(&cell, &others);
        let looks_cut = looks_shorter(&cell, &others);
        let is_torn = is_short || (looks_cut && !is_number(&cell));
        if is_torn && !is_a_note && (is_short || self.table.uses(column)) {
            return Ok(Fate::LeftOut(&TORN_END).into());
        }
        let entry = match read(self, rows) {
            Err(Stop::Fail(problem))
                if account.used().rows > 0 && matches!(problem.cause, Cause::BadCell { .. }) =>
            {
                return Ok(Fate::LeftOut(&TORN_END).into());
            }
            outcome => outcome?.into(),
        };
        if looks_cut && entry.0 == Fate::Used && account.one_row_matters() {
            account.doubt_row(Kind::CutOff, ends_short(&cell), rows.line());
        }
        Ok(entry)
    }
}

pub fn ends_short(cell: &str) -> String {
    format!(
        "The last line has no line end, and \"{}\" looks shorter than the rest of its column. The file may be cut off.",
        excerpt(cell.as_bytes())
    )
}

/// Words under a table, as opposed to the start of a row.
fn is_remark(cell: &str, first_column: &[&str]) -> bool {
    cell.contains(char::is_alphabetic) && !first_column.iter().any(|other| other.starts_with(cell))
}

/// Whether a cell could be the start of one like the `others`, and is not like any of them as it stands.
fn looks_shorter(cell: &str, others: &[&str]) -> bool {
    let decimals = |text: &str| text.rfind(['.', ',']).map(|mark| text.len() - mark);
    if others.is_empty() || others.contains(&cell) {
        return false;
    } else if cell.is_empty() {
        return true;
    } else if !is_number(cell) {
        return others.iter().any(|other| other.starts_with(cell));
    }
    let numbers: Vec<_> = others.iter().filter(|other| is_number(other)).collect();
    let Some(first) = numbers.first() else {
        return others.iter().any(|other| other.starts_with(cell));
    };
    if decimals(first).is_some() && numbers.iter().all(|it| decimals(it) == decimals(first)) {
        decimals(cell) < decimals(first)
    } else {
        numbers.iter().all(|other| other.len() > cell.len())
    }
}
