//! The cells of one row, as they were written.

use std::ops::{Index, Range};

use crate::problem::Stop;
use crate::read::source::Lines;

/// Its cells stay in their line, since copying each takes longer than finding it.
#[derive(Default)]
pub struct Row {
    pub line: Vec<u8>,
    pub spans: Vec<Range<usize>>,
}

impl Row {
    #[inline]
    pub fn clear(&mut self) {
        self.line.clear();
        self.spans.clear();
    }

    /// Becomes the next line that is not empty, with no cells yet. False at the end.
    #[inline]
    pub fn take_next(&mut self, lines: &mut Lines) -> Result<bool, Stop> {
        self.clear();
        while self.line.is_empty() {
            let Some(line) = lines.next_line()? else {
                return Ok(false);
            };
            self.line.extend_from_slice(line);
        }
        Ok(true)
    }

    /// Adds a cell that starts a byte after the last.
    pub fn end_cell_at(&mut self, end: usize) {
        let start = self.spans.last().map_or(0, |last| last.end + 1);
        self.spans.push(start..end);
    }

    #[inline(always)]
    pub fn get(&self, column: usize) -> Option<&[u8]> {
        self.line.get(self.spans.get(column)?.clone())
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.spans.len()
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &[u8]> + Clone {
        self.spans.iter().map(|span| &self.line[span.clone()])
    }

    /// Every cell's bytes, with what stands between them. Empty cells at the end add nothing.
    pub fn as_slice(&self) -> &[u8] {
        let last = self.spans.iter().rfind(|span| !span.is_empty());
        self.line[..last.map_or(0, |last| last.end)].trim_ascii_end()
    }
}

impl Index<usize> for Row {
    type Output = [u8];

    #[inline(always)]
    fn index(&self, column: usize) -> &[u8] {
        self.get(column).expect("the row has that column")
    }
}
