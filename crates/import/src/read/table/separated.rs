//! Rows whose cells may be quoted. Most lines hold no quotation mark, and are cut where they stand.

use std::io::Read;

use csv_core::{ReadFieldResult, ReaderBuilder, Terminator};
use wide::u8x16;

use super::row::Row;
use crate::problem::{Cause, MAX_LINE_BYTES, Stop};
use crate::read::source::Lines;

const QUOTE: u8 = b'"';
const BLOCK: usize = 16;

pub struct Separated<'a> {
    lines: Lines<'a>,
    separator: u8,
    parser: csv_core::Reader,
    /// The line that the parser is given.
    written: Vec<u8>,
    /// A quoted cell may hold line breaks.
    pub first_line: u64,
    pub last_line: u64,
}

impl<'a> Separated<'a> {
    pub fn new(stream: Box<dyn Read + 'a>, separator: u8, quoting: bool) -> Self {
        Self {
            lines: Lines::new(stream),
            separator,
            parser: ReaderBuilder::new()
                .delimiter(separator)
                .quoting(quoting)
                .terminator(Terminator::Any(b'\n'))
                .build(),
            written: Vec::new(),
            first_line: 0,
            last_line: 0,
        }
    }

    /// False at the end.
    #[inline]
    pub fn read(&mut self, row: &mut Row) -> Result<bool, Stop> {
        if !row.take_next(&mut self.lines)? {
            return Ok(false);
        }
        (self.first_line, self.last_line) = (self.lines.number, self.lines.number);
        if !self.cut(row) {
            self.unquote(row)?;
        }
        Ok(true)
    }

    /// False if the line holds a quotation mark. Cells are too short for a search each, so a block's are found at once.
    #[inline]
    fn cut(&self, Row { line, spans }: &mut Row) -> bool {
        let (length, mut start) = (line.len(), 0);
        line.extend_from_slice(&[0; BLOCK - 1]);
        for (number, &block) in line.as_chunks::<BLOCK>().0.iter().enumerate() {
            let places_of = |byte| u8x16::from(block).simd_eq(u8x16::splat(byte)).to_bitmask();
            if places_of(QUOTE) != 0 {
                line.truncate(length);
                return false;
            }
            let mut separators = places_of(self.separator);
            while separators != 0 {
                let end = number * BLOCK + separators.trailing_zeros() as usize;
                spans.push(start..end);
                (start, separators) = (end + 1, separators & (separators - 1));
            }
        }
        line.truncate(length);
        spans.push(start..length);
        true
    }

    /// Writes the row again without its quotation marks. One that is never closed takes the rest of the file.
    #[inline(never)]
    fn unquote(&mut self, row: &mut Row) -> Result<(), Stop> {
        std::mem::swap(&mut self.written, &mut row.line);
        row.clear();
        while !self.parse_line(row) {
            if row.line.len() > MAX_LINE_BYTES {
                return Err(Cause::LineTooLong.at(self.first_line));
            }
            let Some(line) = self.lines.next_line()? else {
                row.end_cell_at(row.line.len());
                break;
            };
            line.clone_into(&mut self.written);
            self.last_line = self.lines.number;
        }
        Ok(())
    }

    /// Whether the row ends with this line.
    fn parse_line(&mut self, row: &mut Row) -> bool {
        self.written.push(b'\n');
        let (mut unread, mut end) = (&self.written[..], row.line.len());
        let mut is_whole = false;
        row.line.resize(end + unread.len(), self.separator);
        while !unread.is_empty() {
            let (outcome, read, written) = self.parser.read_field(unread, &mut row.line[end..]);
            (unread, end) = (&unread[read..], end + written);
            if let ReadFieldResult::Field { record_end } = outcome {
                row.end_cell_at(end);
                (is_whole, end) = (record_end, end + usize::from(!record_end));
            }
        }
        row.line.truncate(end);
        is_whole
    }

    #[inline]
    pub fn is_unterminated(&self) -> bool {
        self.lines.unterminated
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;

    use super::*;

    const PIECES: &[&str] = &["a", "12", " ", ";", ",", "\"", "\"\"", "\n", "\r\n", "é"];

    /// Line breaks in a cell are all read as LF, and one that the file ends in is of no account.
    fn comparable<'a>(cells: impl Iterator<Item = &'a [u8]>) -> Vec<String> {
        let text = |cell| String::from_utf8_lossy(cell).replace("\r\n", "\n");
        cells
            .map(|cell| text(cell).trim_end_matches('\n').into())
            .collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn rows_are_those_of_the_csv_crate(pieces in prop::collection::vec(select(PIECES), 0..48), quoting: bool) {
            let file = pieces.concat();
            let mut builder = csv::ReaderBuilder::new();
            builder.delimiter(b';').has_headers(false).flexible(true).quoting(quoting);
            let records = builder.from_reader(file.as_bytes()).into_byte_records();
            let expected: Vec<_> = records.map(|record| comparable(record.unwrap().iter())).collect();

            let mut reader = Separated::new(Box::new(file.as_bytes()), b';', quoting);
            let (mut row, mut rows) = (Row::default(), Vec::new());
            while reader.read(&mut row).is_ok_and(|has_read| has_read) {
                let cells: Vec<_> = row.iter().collect();
                prop_assert_eq!(&row.line, &cells.join(&b';'));
                rows.push(comparable(row.iter()));
            }
            prop_assert_eq!(rows, expected);
        }
    }
}
