//! Numbers the rows of one poll, for a log that does not say which GPU a row is.

use std::collections::HashMap;

use crate::problem::{Cause, Stop};
use crate::read::subject::{identifier, is_placeholder};
use crate::read::table::cells::Cells;
use crate::read::table::roles::{GPU, Role, SERIAL, UUID};
use crate::read::table::rows::Rows;
use crate::read::table::settled::Table;

/// More rows than this in one poll are not one machine's GPUs.
const MAX_GPUS_A_POLL: u32 = 64;
const ROWS_SURVEYED: usize = 256;

/// The columns that may say which GPU a row is.
pub struct Names(Vec<(usize, Role)>);

impl Names {
    pub fn of(table: &Table) -> Self {
        let roles = [GPU, UUID, SERIAL, Role::MetricName, Role::Label("engine")];
        let columns = table.columns(|role| roles.contains(&role)).into_iter();
        Self(
            columns
                .map(|column| (column, table.roles[column]))
                .collect(),
        )
    }

    fn are_missing<'a>(&self, cell: impl Fn(usize) -> &'a [u8]) -> bool {
        self.0.iter().all(|&(column, role)| {
            let text = String::from_utf8_lossy(cell(column));
            match role {
                UUID | SERIAL => identifier(&text).is_empty(),
                _ => is_placeholder(&text),
            }
        })
    }

    /// Whether any of the table's first whole rows names no GPU.
    pub fn are_ever_missing(&self, table: &Table) -> bool {
        let mut whole = table.layout.sample.iter().filter(|row| {
            let filled = row.iter().filter(|cell| !cell.is_empty()).count();
            row.len() >= table.roles.len() && 2 * filled >= table.roles.len()
        });
        self.0.is_empty() || whole.any(|row| self.are_missing(|column| row[column].as_bytes()))
    }
}

pub struct Polls {
    names: Names,
    /// Rows closer than this many milliseconds are one poll.
    tolerance: i64,
    host: Option<usize>,
    /// For each host, the time and the position of its last row.
    last: HashMap<Vec<u8>, (i64, u32)>,
    /// The most rows in one poll.
    pub most: u32,
}

impl Polls {
    /// nvidia-smi stamps each GPU's row a few milliseconds apart, so a poll is a burst of rows.
    pub fn new(cells: &mut Cells, names: Names) -> Result<Self, Stop> {
        let mut times = Vec::new();
        if let Some(column) = cells.table.column(Role::Time) {
            let mut rows = cells.table.rows()?;
            while times.len() < ROWS_SURVEYED && rows.advance()? {
                times.extend(cells.time(&rows, column)?);
            }
        }
        let mut gaps: Vec<_> = times
            .windows(2)
            .map(|pair| (pair[1] - pair[0]).abs())
            .collect();
        gaps.sort_unstable();
        let between_polls = gaps.get(gaps.len() * 63 / 64).copied().unwrap_or(0);
        Ok(Self {
            names,
            tolerance: (between_polls / 4).clamp(20, 500),
            host: cells.table.column(Role::Label("hostname")),
            last: HashMap::new(),
            most: 0,
        })
    }

    /// The next row is a poll's first, whatever its time.
    pub fn restart(&mut self) {
        self.last.clear();
    }

    /// `None` for a row that names its GPU.
    pub fn position(&mut self, rows: &Rows, time: i64) -> Result<Option<u32>, Stop> {
        if !self.names.are_missing(|column| rows.cell(column)) {
            return Ok(None);
        }
        let host = rows.optional(self.host);
        let position = match self.last.get_mut(host) {
            Some(last) => {
                let same_poll = (time - last.0).abs() < self.tolerance;
                *last = (time, if same_poll { last.1 + 1 } else { 0 });
                last.1
            }
            None => self.last.entry(host.into()).or_insert((time, 0)).1,
        };
        if position >= MAX_GPUS_A_POLL {
            return Err(Cause::NoGpuId.at(rows.line()));
        }
        self.most = self.most.max(position + 1);
        Ok(Some(position))
    }
}
