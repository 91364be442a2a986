//! The Cash sheet: a row for every month that a life can have. Rows past the life stay blank until it is lengthened.

use rust_xlsxwriter::row_col_to_cell;

use super::Book;
use super::formula::Printer;
use super::sheet::{Sheet, Written, live};
use crate::analysis::cash::{CashTable, month_model};
use crate::formula::Unit;
use crate::report::cash_subject;
use crate::report::life::BASIS;

/// The columns that are not steps of the month's model.
pub const MONTH: &str = "month";
pub const YEAR: &str = "year";
pub const CUMULATIVE: &str = "cumulative";

#[derive(Clone, Copy)]
pub struct Column {
    pub id: &'static str,
    pub label: &'static str,
    pub unit: Unit,
}

pub fn columns(book: &Book) -> Vec<Column> {
    let mut columns = vec![
        Column {
            id: MONTH,
            label: "Month",
            unit: Unit::Count,
        },
        Column {
            id: YEAR,
            label: "Year",
            unit: Unit::Count,
        },
    ];
    for step in &month_model().steps {
        let label = if step.id == "benefit" {
            cash_subject(book.calculator).benefit
        } else {
            step.label
        };
        columns.push(Column {
            id: step.id,
            label,
            unit: step.unit,
        });
        if step.id == "cash" {
            columns.push(Column {
                id: CUMULATIVE,
                label: "Cumulative cash",
                unit: Unit::Money,
            });
        }
    }
    columns
}

/// The defined name of a column, from month 0 down.
pub fn range(id: &str) -> String {
    format!("table_{id}")
}

pub fn longest_life(book: &Book) -> u32 {
    book.model
        .input_index("life_months")
        .map_or(0, |input| book.model.inputs[input].max as u32)
}

pub fn sheet(book: &Book, table: &CashTable) -> Written<Sheet> {
    let columns = columns(book);
    let widths: Vec<f64> = columns
        .iter()
        .map(|column| {
            if column.unit == Unit::Money {
                13.0
            } else {
                8.0
            }
        })
        .collect();
    let mut sheet = book.sheet("Cash", &widths)?;
    let about = format!(
        "{} Net cash is what moves. The last two columns are the accounts instead, with the hardware spread over its \
         life. The table follows the life; if you lengthen it, extend the print area too. {BASIS}",
        cash_subject(book.calculator).baseline
    );
    sheet.introduce("Cash, month by month", &about)?;
    let headings: Vec<String> = columns
        .iter()
        .map(|column| format!(">{}", column.label))
        .collect();
    sheet.header(&headings)?;
    sheet.freeze()?;

    let (first, last_month) = (sheet.row, longest_life(book));
    sheet.page.set_print_area(
        0,
        0,
        first + table.months.len() as u32 - 1,
        columns.len() as u16 - 1,
    )?;
    for month in 0..=last_month {
        if month == last_month {
            (0..)
                .zip(&columns)
                .for_each(|(index, column)| sheet.name_column(range(column.id), index, first));
        }
        let row = sheet.row;
        let cell = |id: &str, row| match columns.iter().position(|column| column.id == id) {
            Some(column) => row_col_to_cell(row, column as u16),
            None => book.name(id),
        };
        let printer = Printer {
            model: month_model(),
            cell: &|id| cell(id, row),
        };
        let known = table.months.get(month as usize);
        let cells = columns.iter().map(|&Column { id, unit, .. }| {
            let (formula, value) = match (id, month_model().step(id)) {
                (_, Some(step)) => (
                    printer.result(step.formula),
                    known.map(|known| known.figures.number(id)),
                ),
                (MONTH, _) => (month.to_string(), Some(month.into())),
                (YEAR, _) => (
                    format!("ROUNDUP({}/12,0)", cell(MONTH, row)),
                    Some(month.div_ceil(12).into()),
                ),
                _ if month == 0 => (cell("cash", row), known.map(|known| known.cumulative)),
                _ => (
                    format!("{}+{}", cell(id, row - 1), cell("cash", row)),
                    known.map(|known| known.cumulative),
                ),
            };
            let is_past = match id {
                MONTH => format!("{month}>{}", book.name("life_months")),
                _ => format!("${}=\"\"", cell(MONTH, row)),
            };
            live(formula, value, unit).blank_if(&is_past, known.is_none())
        });
        sheet.line(cells)?;
    }
    Ok(sheet)
}
