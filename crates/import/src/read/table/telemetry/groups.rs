//! From a row's label cells to its series, as Prometheus's labels would pick them.

use std::collections::HashMap;

use super::columns::Readings;
use crate::metrics::squeezed;
use crate::problem::Stop;
use crate::read::clock_change::Progress;
use crate::read::collector::{Collector, Slot};
use crate::read::labels::{Labels, NAME};
use crate::read::subject::{OTHER_COLUMN, is_placeholder};
use crate::read::table::cells::Cells;
use crate::read::table::layout::{is_date, is_number};
use crate::read::table::names::metric_in;
use crate::read::table::roles::Role;
use crate::read::table::rows::Rows;
use crate::read::table::settled::Table;
use crate::tags::Tagger;

/// The series that rows with the same label cells belong to, one for each column of readings.
pub struct Group {
    cells: Vec<Box<[u8]>>,
    position: Option<u32>,
    pub slots: Vec<Slot>,
    pub progress: Progress,
    /// The group of the row that came next last time, which is nearly always right again.
    next: usize,
}

pub struct Groups {
    key_columns: Vec<usize>,
    all: Vec<Group>,
    by_key: HashMap<Vec<u8>, usize>,
    current: usize,
    key: Vec<u8>,
}

impl Groups {
    /// A column of words that no measure uses splits the series only if charges are grouped by it.
    pub fn new(table: &Table, tags: &mut Tagger) -> Self {
        let mut key_columns =
            table.columns(|role| matches!(role, Role::Label(_) | Role::MetricName));
        let layout = &table.layout;
        let unused = table.columns(|role| role == Role::Ignore).into_iter();
        let of_words = unused
            .filter(|&column| !layout.mostly(column, |cell| is_number(cell) || is_date(cell)));
        key_columns
            .extend(of_words.filter(|&column| tags.column_on_request(&layout.names[column])));
        Self {
            key_columns,
            all: Vec::new(),
            by_key: HashMap::new(),
            current: 0,
            key: Vec::new(),
        }
    }

    #[inline]
    pub fn find(
        &mut self,
        cells: &Cells,
        rows: &Rows,
        position: Option<u32>,
        readings: &[Readings],
        collector: &mut Collector,
    ) -> Result<&mut Group, Stop> {
        let predicted = self.all.get(self.current).map(|group| group.next);
        let found = match predicted.filter(|&next| self.matches(next, rows, position)) {
            Some(found) => found,
            None => self.look_up(cells, rows, position, readings, collector)?,
        };
        self.all[self.current].next = found;
        self.current = found;
        Ok(&mut self.all[found])
    }

    #[inline]
    fn matches(&self, group: usize, rows: &Rows, position: Option<u32>) -> bool {
        let group = &self.all[group];
        let mut cells = self.key_columns.iter().zip(&group.cells);
        group.position == position && cells.all(|(&column, cell)| is_same(&rows.row[column], cell))
    }

    #[inline(never)]
    fn look_up(
        &mut self,
        cells: &Cells,
        rows: &Rows,
        position: Option<u32>,
        readings: &[Readings],
        collector: &mut Collector,
    ) -> Result<usize, Stop> {
        let labels = || self.key_columns.iter().map(|&column| &rows.row[column]);
        self.key.clear();
        for cell in labels() {
            self.key.extend_from_slice(cell);
            self.key.push(0);
        }
        self.key
            .extend(position.iter().flat_map(|position| position.to_le_bytes()));
        if let Some(&found) = self.by_key.get(&self.key) {
            return Ok(found);
        }
        let slots = readings.iter().map(|readings| {
            slot(
                cells,
                rows,
                &self.key_columns,
                position,
                readings,
                collector,
            )
        });
        let next = self.all.len();
        self.all.push(Group {
            cells: labels().map(Box::from).collect(),
            position,
            slots: slots.collect::<Result<_, _>>()?,
            progress: Progress::default(),
            next,
        });
        self.by_key.insert(self.key.clone(), next);
        Ok(next)
    }
}

/// WebAssembly's own comparison of slices goes a byte at a time.
#[inline]
fn is_same(a: &[u8], b: &[u8]) -> bool {
    let word = |bytes: &[u8; 8]| u64::from_ne_bytes(*bytes);
    match (a.last_chunk(), b.last_chunk()) {
        _ if a.len() != b.len() => false,
        (Some(end_of_a), Some(end_of_b)) => {
            let mut pairs = a.as_chunks().0.iter().zip(b.as_chunks().0);
            word(end_of_a) == word(end_of_b) && pairs.all(|(a, b)| word(a) == word(b))
        }
        _ => memchr::arch::all::is_equal(a, b),
    }
}

#[cold]
fn slot(
    cells: &Cells,
    rows: &Rows,
    key_columns: &[usize],
    position: Option<u32>,
    readings: &Readings,
    collector: &mut Collector,
) -> Result<Slot, Stop> {
    let (mut labels, mut metric) = (readings.labels.clone(), readings.metric);
    for &column in key_columns {
        let (role, header) = (
            &cells.table.roles[column],
            &cells.table.layout.names[column],
        );
        let text = String::from_utf8_lossy(rows.cell(column));
        match (role, Labels::parse(&text)) {
            _ if is_placeholder(&text) => {}
            (Role::Label(_), _) if squeezed(header).eq("exportednamespace".chars()) => {
                labels.add("exported_namespace", &text)
            }
            (Role::Label(key), _) => labels.add(key, &text),
            (Role::MetricName, Some((written, ""))) => labels.0.extend(written.0),
            (Role::MetricName, _) => labels.add(NAME, &text),
            _ => labels.add(&[OTHER_COLUMN, header].concat(), &text),
        }
        metric = metric.or_else(|| metric_in(&text).filter(|_| *role == Role::MetricName));
    }
    if let Some(position) = position {
        labels.add("gpu", &position.to_string());
    }
    match (metric, labels.get(&[NAME])) {
        (Some(metric), _) => collector.slot_for(metric, &labels),
        (None, "") => Ok(Slot::Other),
        (None, _) => collector.slot(&labels),
    }
}

#[cfg(test)]
mod tests {
    use super::is_same;

    #[test]
    fn cells_differ_by_any_one_byte_or_by_length() {
        for length in 0..30 {
            let cell = vec![b'a'; length];
            assert!(is_same(&cell, &cell.clone()));
            assert!(!is_same(&cell, &vec![b'a'; length + 1]));
            for place in 0..length {
                let mut other = cell.clone();
                other[place] = b'b';
                assert!(!is_same(&cell, &other), "byte {place} of {length}");
            }
        }
    }
}
