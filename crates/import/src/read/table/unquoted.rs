//! Rows as sacct prints them, with nothing quoted.

use std::io::Read;

use memchr::memmem::Finder;

use super::row::Row;
use crate::problem::{Cause, MAX_LINE_BYTES, Stop};
use crate::read::source::Lines;

pub struct Unquoted<'a> {
    lines: Lines<'a>,
    separator: Finder<'static>,
    width: usize,
    free_text: Option<usize>,
    /// A line that was read to complete a short row, and turned out to be a row of its own.
    ahead: Option<Vec<u8>>,
}

impl<'a> Unquoted<'a> {
    pub fn new(
        stream: Box<dyn Read + 'a>,
        separator: &[u8],
        width: usize,
        free_text: Option<usize>,
    ) -> Self {
        Self {
            lines: Lines::new(stream),
            separator: Finder::new(separator).into_owned(),
            width,
            free_text,
            ahead: None,
        }
    }

    /// False at the end.
    pub fn read(&mut self, row: &mut Row) -> Result<bool, Stop> {
        match self.ahead.take() {
            Some(line) => row.line = line,
            None if !row.take_next(&mut self.lines)? => return Ok(false),
            None => {}
        }
        self.cut(row);
        if let Some(column) = self.free_text {
            self.mend(row, column)?;
        }
        Ok(true)
    }

    #[inline]
    fn cut(&self, Row { line, spans }: &mut Row) {
        spans.clear();
        let (mut start, separator) = (0, self.separator.needle());
        let mut cut_at =
            |end| spans.push(std::mem::replace(&mut start, end + separator.len())..end);
        match *separator {
            [byte] => memchr::memchr_iter(byte, line).for_each(&mut cut_at),
            _ => self.separator.find_iter(line).for_each(&mut cut_at),
        }
        cut_at(line.len());
    }

    /// The cell at `column` may hold line breaks, which leave a row short, and separators, which leave it long.
    fn mend(&mut self, row: &mut Row, column: usize) -> Result<(), Stop> {
        let mut cells = row.spans.len();
        let is_broken = |cells| (column + 1..self.width).contains(&cells);
        let was_broken = is_broken(cells);
        while is_broken(cells) {
            let Some(line) = self.lines.next_line()? else {
                break;
            };
            let separators = self.separator.find_iter(line).count();
            if separators + 1 >= self.width {
                self.ahead = Some(line.to_vec());
                break;
            }
            cells += separators;
            row.line.extend(line);
            if row.line.len() > MAX_LINE_BYTES {
                return Err(Cause::LineTooLong.at(self.lines.number));
            }
        }
        if was_broken {
            self.cut(row);
        }
        let surplus = row.spans.len().saturating_sub(self.width);
        if surplus > 0 {
            row.spans[column].end = row.spans[column + surplus].end;
            row.spans.drain(column + 1..=column + surplus);
        }
        Ok(())
    }

    pub fn line(&self) -> u64 {
        self.lines.number - u64::from(self.ahead.is_some())
    }

    #[inline]
    pub fn is_unterminated(&self) -> bool {
        self.lines.unterminated && self.ahead.is_none()
    }
}
