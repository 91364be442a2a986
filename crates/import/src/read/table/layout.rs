//! How a table is written, and what its first rows say of each column.

use std::collections::HashSet;
use std::ops::Range;

use super::dialect::Dialect;
use super::header::Header;
use super::row::Row;
use crate::metrics::squeezed;
use crate::read::{number, time};

pub struct Layout {
    pub dialect: Dialect,
    /// Rows before the data.
    pub skipped: usize,
    pub named: bool,
    pub names: Vec<String>,
    /// The first rows of data.
    pub sample: Vec<Vec<String>>,
    pub ignores_quotes: bool,
    /// What answers about this header are remembered by.
    pub key: Option<String>,
    /// The header's cells, with any empty ones and remarks at its end.
    pub room: usize,
    /// The text above the header.
    pub titles: String,
    /// A second row of the header that holds only units.
    pub units: Vec<String>,
}

impl Layout {
    /// A column's name, with any unit from the row below it.
    pub fn heading(&self, column: usize) -> String {
        match self.units.get(column).filter(|unit| !unit.is_empty()) {
            Some(unit) => format!(
                "{} ({})",
                self.names[column],
                unit.trim_matches(['(', ')', '[', ']'])
            ),
            None => self.names[column].clone(),
        }
    }

    /// Whether a row is the header of a later export, with most of these columns but not all in their places.
    pub fn is_another_header(&self, row: &Row) -> bool {
        let cells = || {
            row.iter()
                .map(<[u8]>::trim_ascii)
                .filter(|cell| !cell.is_empty())
        };
        if !self.named || cells().any(|cell| cell[0].is_ascii_digit()) {
            return false;
        }
        let squeeze = |name: &str| String::from_iter(squeezed(name));
        let later = Vec::from_iter(cells().map(|cell| squeeze(&String::from_utf8_lossy(cell))));
        let given = self
            .names
            .iter()
            .enumerate()
            .filter(|&(column, name)| *name != unnamed(column));
        let first = Vec::from_iter(given.map(|(_, name)| squeeze(name)));
        let known: HashSet<_> = first.iter().collect();
        let shared = later.iter().filter(|name| known.contains(name)).count();
        let is_the_same = later.starts_with(&first) && later.len() <= self.room;
        later.len() >= first.len() && shared * 2 > first.len().max(2) && !is_the_same
    }

    /// Whether a row with a cell too many may hold an unquoted `1,200.00`. That would push a number into a column of
    /// words, so it is no risk where the last column holds numbers: the extra cell would then be a number too.
    pub fn may_split_numbers(&self) -> bool {
        let ends_in_numbers = self.mostly(self.names.len().saturating_sub(1), is_number);
        self.dialect == Dialect::Separated(b',') && !ends_in_numbers
    }

    /// The columns that no empty one parts from this one. Others are of a table beside it.
    pub fn block_around(&self, column: usize) -> Range<usize> {
        let is_gap = |other: &usize| {
            self.names[*other] == unnamed(*other) && self.column(*other).next().is_none()
        };
        let start = (0..column).rfind(is_gap).map_or(0, |gap| gap + 1);
        start
            ..(column..self.names.len())
                .find(is_gap)
                .unwrap_or(self.names.len())
    }

    /// The sample, less the row that may be the file's last.
    pub fn rows_above_the_last(&self) -> &[Vec<String>] {
        &self.sample[..self.sample.len().saturating_sub(1)]
    }

    /// The sample's cells in one column, without the blank ones.
    pub fn column(&self, column: usize) -> impl Iterator<Item = &str> {
        let cells = self.sample.iter().filter_map(move |row| row.get(column));
        cells
            .map(String::as_str)
            .filter(|cell| !number::is_blank(cell.as_bytes()))
    }

    pub fn mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        let passed = self
            .column(column)
            .take(20)
            .filter(|cell| test(cell))
            .count();
        passed * 2 > self.column(column).take(20).count()
    }

    /// The first of `names` that heads a column.
    pub fn named(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|wanted| {
            self.names
                .iter()
                .position(|name| Header::new(name).whole == *wanted)
        })
    }
}

pub fn unnamed(column: usize) -> String {
    format!("Column {}", column + 1)
}

pub fn is_number(cell: &str) -> bool {
    number::written(cell.as_bytes()).is_some()
}

/// A date that could not as well be a plain quantity.
pub fn is_date(cell: &str) -> bool {
    (cell.len() >= 10 || !is_number(cell)) && time::moment(cell.as_bytes()).is_some()
}
