//! How a table is written, told from its first rows: the separator, the header's place, or that there is no header.

use std::ops::Range;

use super::proposal::{Header, known_names};
use super::rows::{Rows, is_rule, trim};
use crate::problem::{Cause, Stop};
use crate::read::{number, time};

const SEPARATORS: [u8; 4] = *b",\t;|";
/// How far down a header is looked for.
const HEADER_ROWS: usize = 50;
const SAMPLE_ROWS: usize = 200;

/// How well a dialect fits: the header's known names, then the cells that are dates or numbers.
type Fit = (usize, usize);

#[derive(Clone, PartialEq)]
pub enum Dialect {
    Separated(u8),
    /// sacct's: nothing is quoted, so the cell at `free_text` may hold the separator or a line break.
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

pub struct Layout {
    pub dialect: Dialect,
    /// Rows before the data.
    pub skipped: usize,
    pub named: bool,
    pub names: Vec<String>,
    /// The first rows of data.
    pub sample: Vec<Vec<String>>,
    pub crlf: bool,
}

impl Layout {
    pub fn find(head: &[u8]) -> Result<Self, Stop> {
        let dialects = slurm_dialect(head).map_or_else(
            || SEPARATORS.map(Dialect::Separated).to_vec(),
            |one| vec![one],
        );
        let mut best: Option<(Fit, Self)> = None;
        let mut failure = None;
        for dialect in dialects {
            match Self::in_dialect(head, dialect) {
                Ok(Some(found)) if best.as_ref().is_none_or(|best| found.0 > best.0) => {
                    best = Some(found)
                }
                Ok(_) => {}
                Err(stop) => failure = Some(stop),
            }
        }
        best.map(|(_, layout)| layout)
            .ok_or_else(|| failure.unwrap_or(Cause::Unrecognised.into()))
    }

    fn in_dialect(head: &[u8], dialect: Dialect) -> Result<Option<(Fit, Self)>, Stop> {
        let crlf = memchr::memchr(b'\n', head).is_some_and(|end| head[..end].ends_with(b"\r"));
        let mut reader = Rows::new(Box::new(head), &dialect, crlf);
        let mut rows: Vec<Vec<String>> = Vec::new();
        while rows.len() < SAMPLE_ROWS && reader.advance()? {
            rows.push(
                reader
                    .row
                    .iter()
                    .map(|cell| String::from_utf8_lossy(trim(cell)).into_owned())
                    .collect(),
            );
        }
        let filled = |row: &[String]| row.iter().filter(|cell| !cell.is_empty()).count();
        let known = |row: &[String]| {
            if row.iter().any(|cell| is_date(cell)) {
                0
            } else {
                known_names(row)
            }
        };
        let top = || rows.iter().take(HEADER_ROWS).enumerate();
        let by_names = top()
            .rev()
            .map(|(position, row)| (known(row), position))
            .max_by_key(|found| found.0);

        let widths: Vec<_> = rows
            .iter()
            .filter(|row| values(row) > 0)
            .map(Vec::len)
            .collect();
        let width = widths
            .iter()
            .copied()
            .max_by_key(|width| widths.iter().filter(|other| *other == width).count());
        let first_data =
            top().position(|(_, row)| Some(row.len()) == width && filled(row) > 1 && is_data(row));
        let heads_data =
            |row: &Vec<String>| Some(row.len()) == width && filled(row) * 2 > row.len();
        let (score, position, named) = match (by_names, first_data) {
            (Some((score, position)), _) if score > 1 => (score, position, true),
            (Some((1, position)), _) if Some(rows[position].len()) == width => (1, position, true),
            (_, Some(data)) => match rows[..data].iter().rposition(heads_data) {
                Some(position) => (0, position, true),
                None => (0, data, false),
            },
            _ => return Ok(None),
        };
        let mut names = rows[position].clone();
        names.truncate(
            names
                .iter()
                .rposition(|name| !name.is_empty())
                .map_or(0, |last| last + 1),
        );
        if names.len() < 2 && score == 0 {
            return Ok(None);
        }
        for (column, name) in names
            .iter_mut()
            .enumerate()
            .filter(|(_, name)| !named || name.is_empty())
        {
            *name = format!("Column {}", column + 1);
        }
        let skipped = position + usize::from(named);
        let sample: Vec<_> = rows
            .drain(skipped..)
            .filter(|row| !row.iter().all(|cell| is_rule(cell.as_bytes())) && *row != names)
            .collect();
        let dates = sample
            .iter()
            .take(20)
            .flatten()
            .filter(|cell| is_date(cell))
            .count();
        let fit =
            dates * names.len() + sample.iter().take(20).map(|row| values(row)).sum::<usize>();
        Ok(Some((
            (score, fit),
            Self {
                dialect,
                skipped,
                named,
                names,
                sample,
                crlf,
            },
        )))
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

pub fn is_number(cell: &str) -> bool {
    number::written(cell.as_bytes()).is_some()
}

/// A date that could not as well be a plain quantity.
pub fn is_date(cell: &str) -> bool {
    (cell.len() >= 10 || !is_number(cell)) && time::moment(cell.as_bytes()).is_some()
}

fn values(row: &[String]) -> usize {
    row.iter()
        .take(64)
        .filter(|cell| is_number(cell) || is_date(cell))
        .count()
}

fn is_data(row: &[String]) -> bool {
    row.iter().take(64).any(|cell| is_date(cell))
        || (values(row) > 0 && !row[0].eq_ignore_ascii_case("time"))
}

/// sacct's own two forms. Once a spreadsheet has saved the output, it is an ordinary table.
fn slurm_dialect(head: &[u8]) -> Option<Dialect> {
    let lines = head
        .split(|&byte| byte == b'\n')
        .take(HEADER_ROWS)
        .map(String::from_utf8_lossy);
    let mut lines = lines.map(|line| line.trim_end().to_ascii_lowercase());
    let header = lines.find(|line| line.contains("jobid") || line.contains("alloctres"))?;
    let rule = lines.next().unwrap_or_default();
    if rule.contains("- -") && rule.bytes().all(|byte| matches!(byte, b'-' | b' ')) {
        let mut start = 0;
        let spans = rule.split(' ').map(|dashes| {
            start += dashes.len() + 1;
            start - dashes.len() - 1..start - 1
        });
        return Some(Dialect::FixedWidth(
            spans.filter(|span| !span.is_empty()).collect(),
        ));
    }
    let between = header
        .split(|letter: char| letter.is_alphanumeric())
        .skip(1)
        .find(|part| !part.is_empty())?;
    if header.contains(['"', '\r'])
        || between.contains([' ', '_'])
        || [",", ";", "\t"].contains(&between)
    {
        return None;
    }
    let names: Vec<_> = header.split(between).collect();
    let free_text = ["jobname", "submitline", "comment", "workdir", "constraints"];
    let free_text = free_text
        .iter()
        .find_map(|wanted| names.iter().position(|name| name == wanted));
    (names.len() > 2).then(|| Dialect::Unquoted {
        separator: between.into(),
        width: names.len(),
        free_text,
    })
}
