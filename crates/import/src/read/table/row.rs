//! The cells of one row, as they were written.

use std::ops::{Index, Range};

use csv::ByteRecord;

#[derive(Default)]
pub struct Row {
    /// Of a table whose cells may be quoted.
    pub parsed: ByteRecord,
    /// Of any other. Its cells stay where they are, since copying each takes longer than finding it.
    pub line: Vec<u8>,
    pub spans: Vec<Range<usize>>,
}

impl Row {
    #[inline(always)]
    pub fn get(&self, column: usize) -> Option<&[u8]> {
        match self.spans.get(column) {
            Some(span) => self.line.get(span.clone()),
            None => self.parsed.get(column),
        }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.spans.len() + self.parsed.len()
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &[u8]> + Clone {
        (0..self.len()).map(|column| &self[column])
    }

    /// Every cell's bytes, with or without what stood between them. Empty cells at the end add nothing.
    pub fn as_slice(&self) -> &[u8] {
        match self.spans.iter().rfind(|span| !span.is_empty()) {
            Some(last) => self.line[..last.end].trim_ascii_end(),
            None => self.parsed.as_slice(),
        }
    }
}

impl Index<usize> for Row {
    type Output = [u8];

    #[inline(always)]
    fn index(&self, column: usize) -> &[u8] {
        self.get(column).expect("the row has that column")
    }
}
