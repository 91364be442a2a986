//! An .xlsx workbook: its likeliest sheet, or the one that the user picks, is written out as CSV and read like any
//! other table. A cell's format is part of its meaning, so it is written with the unit that it shows.

use std::io::Cursor;

use calamine::{DataRef, Reader, SheetVisible, Style, Xlsx};

use super::collector::Collector;
use super::source::{self, Source};
use super::table::{self, Promise};
use super::{number, time};
use crate::doubt::Kind;
use crate::form::{Form, Trust};
use crate::problem::{Cause, MAX_LINE_BYTES, MAX_WORKBOOK_BYTES, Stop};
use crate::records::Records;

/// What a workbook within its limit can plausibly unpack to.
const MAX_SHEET_BYTES: usize = 6 * MAX_WORKBOOK_BYTES as usize;
const SURVEYED_BYTES: usize = 64 << 10;
const MAX_COLUMNS: u32 = 16_384;
const MAX_ROWS: u32 = 1 << 20;

type Book = Xlsx<Cursor<Vec<u8>>>;

pub fn read(source: &dyn Source, form: &mut Form, collector: Collector) -> Result<Records, Stop> {
    let bytes = source::first_bytes(source::unpacked(source)?, MAX_WORKBOOK_BYTES + 1)?;
    if bytes.len() as u64 > MAX_WORKBOOK_BYTES {
        return Err(Cause::WorkbookTooLarge.into());
    }
    let mut book = Book::new(Cursor::new(bytes)).map_err(|_| Cause::BadWorkbook)?;
    let sheets = survey(&mut book)?;
    let likeliest = sheets.iter().rev().max_by_key(|sheet| sheet.rank());
    let likeliest = likeliest.ok_or(Cause::Empty)?;
    let chosen = choose(&sheets, likeliest, form);
    let mut text = Vec::new();
    for sheet in &chosen {
        text.append(&mut first_rows(
            &mut book,
            &sheet.name,
            MAX_SHEET_BYTES - text.len(),
        )?);
        if text.len() >= MAX_SHEET_BYTES {
            return Err(Cause::WorkbookTooLarge.into());
        }
    }
    let mut records = table::read(&text, head(&text), form, collector)?;
    let is_unread = |sheet: &&Sheet| {
        sheet.promise >= Promise::Hinted && chosen.iter().all(|it| it.name != sheet.name)
    };
    let unread: Vec<_> = sheets
        .iter()
        .filter(is_unread)
        .map(|sheet| sheet.name.as_str())
        .collect();
    if !unread.is_empty() {
        let words = format!(
            "Other sheets hold tables too, and are not read: {}. Choose “Review” to read another, or paste its cells.",
            unread.join(", ")
        );
        records.account.doubt(Kind::LeftOut, words);
    }
    if sheets.len() > 1 {
        let names: Vec<_> = chosen.iter().map(|sheet| sheet.name.as_str()).collect();
        records
            .account
            .assumptions
            .push(format!("Sheets read: {}.", names.join(", ")));
    }
    Ok(records)
}

struct Sheet {
    name: String,
    is_visible: bool,
    promise: Promise,
    header: Option<String>,
}

impl Sheet {
    fn rank(&self) -> (bool, bool, Promise) {
        (
            self.promise >= Promise::Hinted,
            self.is_visible,
            self.promise,
        )
    }
}

/// The sheets that have any cells.
fn survey(book: &mut Book) -> Result<Vec<Sheet>, Stop> {
    let mut sheets = Vec::new();
    for listed in book.sheets_metadata().to_vec() {
        let start = first_rows(book, &listed.name, SURVEYED_BYTES)?;
        if !start.is_empty() {
            let (promise, header) = table::promise(&start);
            sheets.push(Sheet {
                name: listed.name,
                is_visible: listed.visible == SheetVisible::Visible,
                promise,
                header,
            });
        }
    }
    Ok(sheets)
}

/// Sheets with one header, such as one for each month, may be read as one table.
fn choose<'a>(sheets: &'a [Sheet], likeliest: &'a Sheet, form: &mut Form) -> Vec<&'a Sheet> {
    let is_alike = |sheet: &&Sheet| {
        sheet.is_visible && sheet.header.is_some() && sheet.header == likeliest.header
    };
    let alike: Vec<_> = sheets.iter().filter(is_alike).collect();
    let mut options: Vec<_> = (0..)
        .zip(sheets)
        .map(|(at, it)| (Some(at), it.name.as_str(), it.name.as_str()))
        .collect();
    let mut proposal = sheets.iter().position(|sheet| sheet.name == likeliest.name);
    let mut trust = Trust::Certain;
    if alike.len() > 1 {
        // A sheet's name cannot hold an asterisk.
        options.push((None, "*", "All the sheets with the same columns"));
        (proposal, trust) = (None, Trust::Doubtful);
    }
    if options.len() > 1 {
        proposal = form.choose("sheet", "Which sheet?", &options, proposal, trust);
    }
    proposal.map_or(alike, |at| vec![&sheets[at]])
}

fn head(text: &[u8]) -> &[u8] {
    &text[..text.len().min(2 * MAX_LINE_BYTES)]
}

/// A sheet as CSV, until it is `limit` bytes long. One line a row, so that line numbers are the sheet's row numbers.
fn first_rows(book: &mut Book, sheet: &str, limit: usize) -> Result<Vec<u8>, Stop> {
    // A sheet that holds only a chart has no cells.
    let Ok(mut cells) = book.worksheet_cells_reader(sheet) else {
        return Ok(Vec::new());
    };
    let units: Vec<_> = cells.styles().iter().map(shown_unit).collect();
    let mut text = String::new();
    let (mut row, mut column, mut width) = (0, 0, 0);
    // A sheet omits empty cells, and a row that ends early would look cut off.
    let pad =
        |text: &mut String, column: u32, width: u32| text.extend((column..width).map(|_| ','));
    while let Some((cell, style)) = cells
        .next_cell_with_style_id()
        .map_err(|_| Cause::BadWorkbook)?
    {
        let (cell_row, cell_column) = cell.get_position();
        let value = match (
            cell.get_value(),
            units.get(style).and_then(Option::as_deref),
        ) {
            (DataRef::Float(number), Some(unit)) => with_unit(*number, unit),
            (DataRef::Int(number), Some(unit)) => with_unit(*number as f64, unit),
            (value, _) => cell_text(value),
        };
        if cell_row >= MAX_ROWS
            || cell_column >= MAX_COLUMNS
            || (cell_row, cell_column) < (row, column)
        {
            return Err(Cause::BadWorkbook.into());
        } else if text.len() >= limit {
            break;
        } else if value.is_empty() {
            continue;
        }
        if cell_row > row {
            pad(&mut text, column, width);
            text.extend((row..cell_row).map(|_| '\n'));
            (row, column) = (cell_row, 0);
        }
        pad(&mut text, column, cell_column);
        text.push_str(&value);
        (column, width) = (cell_column, width.max(cell_column));
    }
    if text.is_empty() {
        return Ok(Vec::new());
    }
    pad(&mut text, column, width);
    text.push('\n');
    Ok(widen_top(&text, width as usize))
}

/// Gives the rows that may be the header the sheet's full width, so that a cell beside the table is seen as a remark.
fn widen_top(text: &str, commas: usize) -> Vec<u8> {
    let mut lines = text.split_inclusive('\n');
    let mut widened = String::new();
    for line in lines.by_ref().take(table::HEADER_ROWS) {
        let unquoted = line.split('"').step_by(2);
        let present: usize = unquoted.map(|part| part.matches(',').count()).sum();
        widened.push_str(line.trim_end_matches('\n'));
        widened.extend((present..commas).map(|_| ','));
        widened.push('\n');
    }
    widened.extend(lines);
    widened.into_bytes()
}

/// The percent sign, currency or unit of time that a number format shows.
fn shown_unit(style: &Style) -> Option<String> {
    let code = &style.number_format.as_ref()?.format_code;
    let positive = code.split(';').next()?;
    let parts: Vec<_> = positive.split('"').collect();
    if parts
        .iter()
        .step_by(2)
        .any(|part| part.replace("\\%", "").contains('%'))
    {
        return Some("%".into());
    }
    let bracketed = positive
        .split_once("[$")
        .and_then(|(_, rest)| rest.split([']', '-']).next());
    let quoted = parts.iter().skip(1).step_by(2).map(|part| part.trim());
    // The built-in formats show whatever currency the reader's computer uses, so their `$` says nothing.
    let is_unit = |text: &&str| {
        let is_currency =
            number::currency(text).is_some() && (*text != "$" || bracketed == Some("$"));
        is_currency || (text.len() > 1 && time::seconds_in(text).is_some())
    };
    bracketed
        .into_iter()
        .chain(quoted)
        .find(is_unit)
        .map(String::from)
}

fn with_unit(number: f64, unit: &str) -> String {
    let shown = if unit == "%" {
        (number * 1e14).round() / 1e12
    } else {
        number
    };
    format!("{} {unit}", cell_text(&DataRef::Float(shown)))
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
