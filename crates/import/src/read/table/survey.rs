//! Tells a table's layout from its first rows: the separator, the header's place, or that there is no header.

use super::dialect::Dialect;
use super::header::Header;
use super::layout::{Layout, is_date, is_number, unnamed};
use super::names::known_names;
use super::rows::{Rows, is_rule, trim};
use crate::form::header_key;
use crate::problem::{Cause, Stop};

const SEPARATORS: [u8; 4] = *b",\t;|";
/// How far down a header is looked for.
pub const HEADER_ROWS: usize = 50;
const SAMPLE_ROWS: usize = 200;

/// How well a dialect fits: the header's known names, then the cells that are dates or numbers.
type Fit = (usize, usize);

pub fn layout(head: &[u8]) -> Result<Layout, Stop> {
    let dialects = slurm_dialect(head).map_or_else(
        || SEPARATORS.map(Dialect::Separated).to_vec(),
        |one| vec![one],
    );
    let mut best: Option<(Fit, Layout)> = None;
    let mut failure = None;
    for dialect in dialects {
        match in_dialect(head, dialect) {
            Ok(Some(found)) if best.as_ref().is_none_or(|best| found.0 > best.0) => {
                best = Some(found)
            }
            Ok(_) => {}
            Err(stop) => failure = Some(stop),
        }
    }
    best.map(|(_, layout)| layout)
        .ok_or_else(|| failure.unwrap_or_else(|| why_no_table(head).into()))
}

fn why_no_table(head: &[u8]) -> Cause {
    match first_line(head).trim_ascii() {
        [b'"', inside @ .., b'"'] if SEPARATORS.iter().any(|it| inside.contains(it)) => {
            Cause::OneQuotedColumn
        }
        _ => Cause::Unrecognised,
    }
}

fn first_line(head: &[u8]) -> &[u8] {
    &head[..memchr::memchr(b'\n', head).unwrap_or(0)]
}

fn in_dialect(head: &[u8], dialect: Dialect) -> Result<Option<(Fit, Layout)>, Stop> {
    let mut reader = Rows::new(Box::new(head), &dialect, true);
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
    let Some((score, position, named)) = find_header(&rows) else {
        return Ok(None);
    };
    let (mut names, room) = (rows[position].clone(), rows[position].len());
    names.truncate(extent(&names));
    if names.len() < 2 && score == 0 {
        return Ok(None);
    }
    let header = names.clone();
    for (column, name) in names.iter_mut().enumerate() {
        if !named || name.is_empty() {
            *name = unnamed(column);
        }
    }
    let key = named.then(|| header_key(&names));
    let titles = rows[..position].concat().join(" ");
    let mut skipped = position + usize::from(named);
    let units = rows
        .get(skipped)
        .filter(|row| named && holds_only_units(row));
    let units = units.cloned().unwrap_or_default();
    skipped += usize::from(!units.is_empty());
    let is_row = |row: &Vec<String>| {
        let is_header = named && row[..extent(row)] == header;
        !is_header && !row.iter().all(|cell| is_rule(cell.as_bytes()))
    };
    let sample: Vec<_> = rows.drain(skipped..).filter(is_row).collect();
    names.truncate(width_without_remarks(&header, &sample));
    let dates = sample
        .iter()
        .take(20)
        .flatten()
        .filter(|cell| is_date(cell))
        .count();
    let fit = dates * names.len() + sample.iter().take(20).map(|row| values(row)).sum::<usize>();
    Ok(Some((
        (score, fit),
        Layout {
            dialect,
            skipped,
            named,
            names,
            sample,
            ignores_quotes: false,
            key,
            room,
            titles,
            units,
        },
    )))
}

fn filled(row: &[String]) -> usize {
    row.iter().filter(|cell| !cell.is_empty()).count()
}

/// The cells up to the last that is filled.
fn extent(row: &[String]) -> usize {
    let last = row.iter().rposition(|cell| !cell.is_empty());
    last.map_or(0, |last| last + 1)
}

/// The header's known names, its row, and whether there is one: if not, the row is the first of the data.
/// Rows are compared by how many cells they fill, which a remark or an empty last cell changes little.
fn find_header(rows: &[Vec<String>]) -> Option<(usize, usize, bool)> {
    let top = &rows[..rows.len().min(HEADER_ROWS)];
    let known = |row: &[String]| {
        let cells = row.iter().skip_while(|cell| cell.is_empty());
        let is_dated = cells
            .take_while(|cell| !cell.is_empty())
            .any(|cell| is_date(cell));
        if is_dated { 0 } else { known_names(row) }
    };
    let scores = top.iter().map(|row| known(row)).enumerate();
    let (by_names, score) = scores.rev().max_by_key(|(_, score)| *score)?;
    if score > 1 {
        return Some((score, by_names, true));
    }
    let counts: Vec<_> = rows
        .iter()
        .filter(|row| bare_values(row) > 0)
        .map(|row| filled(row))
        .collect();
    let frequency = |count: &usize| counts.iter().filter(|other| *other == count).count();
    let usual = counts
        .iter()
        .copied()
        .max_by_key(|count| (frequency(count), *count))?;
    let is_body =
        |row: &Vec<String>| filled(row) > 1 && filled(row) * 4 >= usual * 3 && bare_values(row) > 0;
    let is_heading =
        |row: &Vec<String>| filled(row) * 2 > usual && bare_values(row) * 2 < filled(row);
    // A title may hold a date or a number too, so the header is the row of words that the body follows.
    let heads_body = |at: &usize| {
        let mut below = rows[at + 1..].iter().filter(|row| filled(row) > 1).take(2);
        is_heading(&top[*at]) && bare_values(&top[*at]) == 0 && below.any(is_body)
    };
    let first_body = top.iter().position(is_body);
    let is_early = |at: usize| top[..at].iter().filter(|row| is_body(row)).count() < 2;
    let widest = (0..top.len())
        .rev()
        .filter(|at| heads_body(at) && is_early(*at) && filled(&top[*at]) >= usual);
    let above = first_body.and_then(|body| top[..body].iter().rposition(is_heading));
    match (
        widest.max_by_key(|&at| (known(&top[at]), filled(&top[at]))),
        above,
    ) {
        _ if score == 1
            && is_heading(&top[by_names])
            && is_early(by_names)
            && filled(&top[by_names]) >= usual =>
        {
            Some((1, by_names, true))
        }
        (Some(at), _) | (None, Some(at)) => Some((known(&top[at]), at, true)),
        (None, None) if score == 1 && usual == 1 => Some((1, by_names, true)),
        (None, None) => Some((0, first_body?, false)),
    }
}

fn holds_only_units(row: &[String]) -> bool {
    let is_unit = |cell: &String| {
        let is_rule = !cell.is_empty() && is_rule(cell.as_bytes());
        !is_rule && !is_number(cell) && Header::new(cell).is_only_a_unit()
    };
    filled(row) > 0 && row.iter().all(is_unit)
}

/// An empty column parts a table from what stands beside it, if that is a few remarks or sums.
fn width_without_remarks(header: &[String], sample: &[Vec<String>]) -> usize {
    let rows_with = |column: usize| {
        let cells = sample.iter().filter_map(|row| row.get(column));
        cells.filter(|cell| !cell.is_empty()).count()
    };
    let start = header.iter().take_while(|name| name.is_empty()).count();
    let is_gap = |column: &usize| header[*column].is_empty() && rows_with(*column) == 0;
    let Some(gap) = (start..header.len()).find(is_gap) else {
        return header.len();
    };
    let fullest = (start..gap).map(rows_with).max().unwrap_or(0);
    let is_sparse = (gap..header.len()).all(|column| rows_with(column) * 2 < fullest);
    if is_sparse { gap } else { header.len() }
}

fn values(row: &[String]) -> usize {
    row.iter()
        .take(64)
        .filter(|cell| is_number(cell) || is_date(cell))
        .count()
}

/// Without the likes of "GPU 0", which read as a number with its unit but head a column.
fn bare_values(row: &[String]) -> usize {
    let is_bare = |cell: &&String| {
        is_date(cell) || (is_number(cell) && !cell.starts_with(char::is_alphabetic))
    };
    row.iter().take(64).filter(is_bare).count()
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
