//! The numbers of one row of a cloud bill.

use super::columns::Columns;
use crate::problem::Stop;
use crate::read::number::is_blank;
use crate::read::table::bills::MAX_QUANTITY;
use crate::read::table::cells::Cells;
use crate::read::table::rows::Rows;

/// Zero for an empty cell.
pub fn quantity(cells: &mut Cells, rows: &Rows, column: usize) -> Result<f64, Stop> {
    match cells.number(rows.cell(column))? {
        Some((value, _)) if value.abs() < MAX_QUANTITY => Ok(value),
        None if is_blank(rows.cell(column)) => Ok(0.0),
        _ => Err(cells.bad(rows, column, "a number")),
    }
}

/// The effective cost of a committed row, and the billed cost of any other. Nothing, if that cell is empty.
pub fn cost(cells: &mut Cells, rows: &Rows, columns: &Columns) -> Result<Option<f64>, Stop> {
    let mut column = columns.billed;
    if columns.is_committed(rows) {
        // A report has a column for each kind of commitment, and all but one are empty or zero.
        for &effective in columns.effective.iter().rev() {
            if columns.effective.len() == 1 || quantity(cells, rows, effective)? != 0.0 {
                column = effective;
            }
        }
    }
    let amount = quantity(cells, rows, column)?;
    Ok((!is_blank(rows.cell(column))).then_some(amount))
}
