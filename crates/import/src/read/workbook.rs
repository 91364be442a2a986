//! An .xlsx workbook: the first sheet with a known table is written out as CSV and read like any other table.

use std::io::Cursor;

use calamine::{DataRef, Reader, Xlsx};

use super::collector::Collector;
use super::source::{self, Source};
use super::table;
use crate::form::Form;
use crate::problem::{Cause, MAX_LINE_BYTES, MAX_WORKBOOK_BYTES, Stop};
use crate::records::Records;

/// What a workbook within its limit can plausibly unpack to.
const MAX_SHEET_BYTES: usize = 6 * MAX_WORKBOOK_BYTES as usize;
const MAX_COLUMNS: u32 = 16_384;
const MAX_ROWS: u32 = 1 << 20;

type Book = Xlsx<Cursor<Vec<u8>>>;

pub fn read(source: &dyn Source, form: &mut Form, collector: Collector) -> Result<Records, Stop> {
    let bytes = source::first_bytes(source::unpacked(source)?, MAX_WORKBOOK_BYTES + 1)?;
    if bytes.len() as u64 > MAX_WORKBOOK_BYTES {
        return Err(Cause::WorkbookTooLarge.into());
    }
    let mut book = Book::new(Cursor::new(bytes)).map_err(|_| Cause::BadWorkbook)?;
    let names = book.sheet_names();
    let mut chosen = None;
    for name in &names {
        let text = as_csv(&mut book, name)?;
        let known = table::is_known(head(&text));
        if known || (chosen.is_none() && !text.is_empty()) {
            chosen = Some((name, text));
        }
        if known {
            break;
        }
    }
    let (name, text) = chosen.ok_or(Cause::Empty)?;
    let mut records = table::read(&text, head(&text), form, collector)?;
    if names.len() > 1 {
        let warning =
            format!("Only the sheet \"{name}\" was read. Paste another sheet's cells to add them.");
        records.account.warnings.push(warning);
    }
    Ok(records)
}

fn head(text: &[u8]) -> &[u8] {
    &text[..text.len().min(2 * MAX_LINE_BYTES)]
}

/// One line a row, so that line numbers in messages are the sheet's row numbers.
fn as_csv(book: &mut Book, sheet: &str) -> Result<Vec<u8>, Stop> {
    // A sheet that holds only a chart has no cells.
    let Ok(mut cells) = book.worksheet_cells_reader(sheet) else {
        return Ok(Vec::new());
    };
    let mut text = String::new();
    let (mut row, mut column, mut width) = (0, 0, 0);
    // A sheet omits empty cells, and a row that ends early would look cut off.
    let end_row =
        |text: &mut String, column: u32, width: u32| text.extend((column..width).map(|_| ','));
    while let Some(cell) = cells.next_cell().map_err(|_| Cause::BadWorkbook)? {
        let (cell_row, cell_column) = cell.get_position();
        let value = cell_text(cell.get_value());
        if cell_row >= MAX_ROWS
            || cell_column >= MAX_COLUMNS
            || (cell_row, cell_column) < (row, column)
        {
            return Err(Cause::BadWorkbook.into());
        } else if text.len() > MAX_SHEET_BYTES {
            return Err(Cause::WorkbookTooLarge.into());
        } else if value.is_empty() {
            continue;
        }
        if cell_row > row {
            end_row(&mut text, column, width);
            text.extend((row..cell_row).map(|_| '\n'));
            (row, column) = (cell_row, 0);
        }
        end_row(&mut text, column, cell_column);
        text.push_str(&value);
        (column, width) = (cell_column, width.max(cell_column));
    }
    end_row(&mut text, column, width);
    Ok(text.into_bytes())
}

fn cell_text(value: &DataRef) -> String {
    let quoted = |text: &str| {
        format!(
            "\"{}\"",
            text.replace('"', "\"\"").replace(['\n', '\r'], " ")
        )
    };
    match value {
        DataRef::Empty => String::new(),
        DataRef::Int(number) => number.to_string(),
        // With a fourth decimal, 1.234 cannot be taken for a thousand and more.
        DataRef::Float(number)
            if number
                .to_string()
                .rfind('.')
                .is_some_and(|at| at + 4 == number.to_string().len()) =>
        {
            format!("{number}0")
        }
        DataRef::Float(number) => number.to_string(),
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::SharedString(text) => quoted(text),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            quoted(text)
        }
        DataRef::Error(error) => error.to_string(),
        DataRef::DateTime(time) if time.is_duration() || !(2.0..1e5).contains(&time.as_f64()) => {
            let seconds = (time.as_f64() * 86_400.0).round() as u64;
            format!(
                "{:02}:{:02}:{:02}",
                seconds / 3600,
                seconds / 60 % 60,
                seconds % 60
            )
        }
        DataRef::DateTime(time) => match time.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, 0) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, second, milli) => {
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}.{milli:03}")
            }
        },
    }
}
