//! A table's rows, one at a time, in any of its dialects.

use std::io::Read;
use std::ops::Range;

use super::dialect::Dialect;
use super::layout::Layout;
use super::row::Row;
use super::separated::Separated;
use super::unquoted::Unquoted;
use crate::account::Quote;
use crate::problem::{Stop, excerpt};
use crate::read::source::{self, Lines, Source};

pub struct Rows<'a> {
    pub row: Row,
    reader: Reader<'a>,
    /// The header's cells, with any empty ones and remarks at its end.
    room: usize,
    splits_numbers: bool,
    /// Whether a person may have written remarks beside the table.
    may_have_remarks: bool,
}

enum Reader<'a> {
    Separated(Box<Separated<'a>>),
    Unquoted(Box<Unquoted<'a>>),
    FixedWidth(Lines<'a>, Vec<Range<usize>>),
}

/// A cell without the spaces, or the quotation marks after a space, that surround it.
#[inline(always)]
pub fn trim(cell: &[u8]) -> &[u8] {
    match cell.trim_ascii() {
        [b'"', inside @ .., b'"'] => inside.trim_ascii(),
        cell => cell,
    }
}

/// Whether a cell is empty, or part of a line drawn under a header.
pub fn is_rule(cell: &[u8]) -> bool {
    cell.iter().all(|byte| b"-=:`".contains(byte))
}

impl<'a> Rows<'a> {
    pub fn new(stream: Box<dyn Read + 'a>, dialect: &Dialect, quoting: bool) -> Self {
        let reader = match dialect.clone() {
            Dialect::Separated(separator) => {
                Reader::Separated(Box::new(Separated::new(stream, separator, quoting)))
            }
            Dialect::Unquoted {
                separator,
                width,
                free_text,
            } => Reader::Unquoted(Box::new(Unquoted::new(
                stream, &separator, width, free_text,
            ))),
            Dialect::FixedWidth(spans) => Reader::FixedWidth(Lines::new(stream), spans),
        };
        Self {
            row: Row::default(),
            reader,
            room: 0,
            splits_numbers: false,
            may_have_remarks: false,
        }
    }

    /// Ready for the first row of data.
    pub fn open(source: &'a dyn Source, layout: &Layout) -> Result<Self, Stop> {
        let mut rows = Self::new(
            source::text(source)?,
            &layout.dialect,
            !layout.ignores_quotes,
        );
        rows.may_have_remarks = layout.dialect.separator().is_some();
        rows.room = layout.room;
        rows.splits_numbers = layout.may_split_numbers();
        for _ in 0..layout.skipped {
            rows.advance()?;
        }
        Ok(rows)
    }

    /// Moves to the next row. False at the end.
    #[inline]
    pub fn advance(&mut self) -> Result<bool, Stop> {
        match &mut self.reader {
            Reader::Separated(reader) => reader.read(&mut self.row),
            Reader::Unquoted(reader) => reader.read(&mut self.row),
            Reader::FixedWidth(lines, spans) => {
                let Some(line) = lines.next_line()? else {
                    return Ok(false);
                };
                line.clone_into(&mut self.row.line);
                let begun = spans.iter().filter(|span| span.start <= line.len());
                self.row.spans.clear();
                self.row
                    .spans
                    .extend(begun.map(|span| span.start..span.end.min(line.len())));
                Ok(true)
            }
        }
    }

    /// Empty if the row is too short to have it.
    #[inline(always)]
    pub fn cell(&self, column: usize) -> &[u8] {
        self.row.get(column).map_or(&[], trim)
    }

    pub fn optional(&self, column: Option<usize>) -> &[u8] {
        column.map_or(&[], |column| self.cell(column))
    }

    /// The cells of some columns, each after its column's key.
    pub fn cells_of(&self, columns: &[(u64, usize)]) -> impl Iterator<Item = (u64, &[u8])> + Clone {
        columns
            .iter()
            .map(|&(key, column)| (key, self.cell(column)))
    }

    /// Whether the row has all `width` columns, in their places.
    #[inline]
    pub fn fits(&self, width: usize) -> bool {
        self.row.len() >= width && self.is_aligned(width)
    }

    /// Whether any cells beyond `width` are remarks beside the table, and no sign that a value holds the separator.
    #[inline]
    pub fn is_aligned(&self, width: usize) -> bool {
        self.row.len() <= width.max(self.room) || self.has_only_remarks(width)
    }

    #[cold]
    fn has_only_remarks(&self, width: usize) -> bool {
        if !self.may_have_remarks {
            return (width..self.row.len()).all(|column| self.cell(column).is_empty());
        }
        let is_split_number = |column: usize| {
            let (before, after) = (&self.row[column - 1], &self.row[column]);
            let digits = |text: &[u8]| text.iter().take_while(|byte| byte.is_ascii_digit()).count();
            let leading = before
                .iter()
                .rev()
                .take_while(|byte| byte.is_ascii_digit())
                .count();
            (1..=3).contains(&leading) && before.len() <= leading + 3 && digits(after) == 3
        };
        let first = self.cell(width);
        let is_remark = first.iter().take(3).all(|byte| !byte.is_ascii_digit());
        is_remark && !(self.splits_numbers && (1..width).any(is_split_number))
    }

    /// Whether the file ends in this row, with no line end after it.
    #[inline]
    pub fn is_unterminated(&self) -> bool {
        match &self.reader {
            Reader::Separated(reader) => reader.is_unterminated(),
            Reader::Unquoted(reader) => reader.is_unterminated(),
            Reader::FixedWidth(lines, _) => lines.unterminated,
        }
    }

    /// The line that the row starts on, if a quoted cell takes it past the end of that line.
    #[inline]
    pub fn first_of_several_lines(&self) -> Option<u64> {
        match &self.reader {
            Reader::Separated(reader) => {
                Some(reader.first_line).filter(|&first| first < reader.last_line)
            }
            _ => None,
        }
    }

    pub fn quote(&self) -> Quote {
        self.quote_of(0..self.row.len())
    }

    pub fn quote_of(&self, columns: impl Iterator<Item = usize>) -> Quote {
        let cells = columns.map(|column| self.cell(column));
        let cells: Vec<_> = cells.filter(|cell| !cell.is_empty()).collect();
        Quote {
            line: self.line(),
            text: excerpt(&cells.join(" · ".as_bytes())),
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        // Most rows start with a time, which settles it at once.
        !self.row.line.first().is_some_and(u8::is_ascii_digit)
            && self.row.iter().all(|cell| is_rule(trim(cell)))
    }

    /// The number of the line that the row is on.
    pub fn line(&self) -> u64 {
        match &self.reader {
            Reader::Separated(reader) => reader.last_line,
            Reader::Unquoted(reader) => reader.line(),
            Reader::FixedWidth(lines, _) => lines.number,
        }
    }
}
