//! How a table's cells are set apart.

use std::ops::Range;

#[derive(Clone, PartialEq)]
pub enum Dialect {
    Separated(u8),
    /// Nothing is quoted, so in sacct's output the cell at `free_text` may hold the separator or a line break.
    Unquoted {
        separator: Vec<u8>,
        width: usize,
        free_text: Option<usize>,
    },
    FixedWidth(Vec<Range<usize>>),
}

impl Dialect {
    pub fn separator(&self) -> Option<u8> {
        match self {
            Self::Separated(separator) => Some(*separator),
            _ => None,
        }
    }
}
