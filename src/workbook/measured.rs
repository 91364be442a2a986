//! The Measured sheet: an import's months. They are a record, so they are values and not formulas.

use super::Book;
use super::sheet::{Cell, Look, Sheet, Written, number, words};
use crate::formula::Unit;
use crate::report::{Content, Figure, Span, Table, Text, text};

const DAYS_FROM_1900_TO_1970: f64 = 25_569.0;
const SECONDS_A_DAY: f64 = 86_400.0;

pub fn sheet(book: &Book, months: &Table) -> Written<Sheet> {
    let columns = months
        .rows
        .iter()
        .map(Vec::len)
        .fold(months.header.len().max(6), usize::max);
    let mut sheet = book.sheet("Measured", &vec![16.0; columns])?;
    sheet.page.set_landscape();
    sheet.introduce(
        "Measured months",
        "From the files that were imported when this was exported. The Inputs sheet says which inputs were measured.",
    )?;
    let heading = |(column, heading)| {
        if column == 0 {
            cell(book, heading)
        } else {
            cell(book, heading).right()
        }
    };
    sheet.line(
        months
            .header
            .iter()
            .enumerate()
            .map(|numbered| heading(numbered).look(Look::Header)),
    )?;
    sheet.freeze()?;
    for row in &months.rows {
        sheet.line(row.iter().map(|text| cell(book, text)))?;
    }
    Ok(sheet)
}

/// For months whose `currency` is not the workbook's: amounts lose its symbol, and their headings name their own.
pub fn in_another_currency(mut months: Table, currency: &str) -> Table {
    for (column, heading) in months.header.iter_mut().enumerate() {
        let spans = months
            .rows
            .iter_mut()
            .filter_map(|row| row.get_mut(column))
            .flat_map(|cell| &mut cell.0);
        let mut has_amounts = false;
        for span in spans {
            if let Content::Figure(Figure {
                unit: unit @ (Unit::Money | Unit::Price),
                ..
            }) = &mut span.content
            {
                (*unit, has_amounts) = (Unit::Number, true);
            }
        }
        if has_amounts {
            *heading = text("{}, {}", &[heading.clone(), currency.into()]);
        }
    }
    months
}

fn cell(book: &Book, text: &Text) -> Cell {
    match text.0[..] {
        [
            Span {
                content: Content::Figure(Figure { value, unit, .. }),
                ..
            },
        ] => match (value, unit) {
            (None, _) => words("none").right(),
            (Some(seconds), Unit::Date | Unit::Time) => {
                number(seconds / SECONDS_A_DAY + DAYS_FROM_1900_TO_1970, unit)
            }
            (Some(value), _) => number(value / unit.scale(), unit),
        },
        _ => words(&book.words(text)),
    }
}
