//! Where the CPU engine keeps each value, and in which of its loops it computes it.
//!
//! A pack's lanes are neighbouring samples on a map of chances, and neighbouring columns on any other. A value that
//! does not vary that way is one pack with the same number in every lane.

use std::array;
use std::ops::Range;

use formula::Phase;

use crate::packs::{LANES, Pack};
use crate::plan::{COLUMN, Cell, FOLDED, MONTH, Plan, ROW, SAMPLE, Source, Value, Varies};

/// Samples worked at a time: few enough that a cell's values stay in a near cache.
pub const BLOCK: usize = 2048;
/// Rows worked at a time. They share whatever varies only with the column and the sample.
pub const BAND: usize = 16;

/// A step runs once for each of these.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Loop {
    Block,
    Row,
    Column,
    Cell,
}

impl Loop {
    pub fn of(value: &Value) -> Self {
        let with = |varies: Varies| value.varies & varies != 0;
        match (with(COLUMN), with(ROW)) {
            (false, false) => Self::Block,
            (true, false) => Self::Column,
            // Every month of every sample of every row of a band would be too much to keep.
            (false, true) if !(with(SAMPLE) && with(MONTH | FOLDED)) => Self::Row,
            _ => Self::Cell,
        }
    }
}

/// The cell being worked, or on a plain map the row.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub column: usize,
    pub row: usize,
    pub row_of_band: usize,
    pub first_pack: usize,
    pub packs: usize,
    pub month: usize,
}

/// A value's packs, and how far to step in them for each column, row, pack of samples and month.
#[derive(Default)]
pub struct Store {
    packs: Vec<Pack>,
    by_column: usize,
    by_row: usize,
    by_row_of_band: usize,
    by_sample: usize,
    by_month: usize,
    is_wide: bool,
    /// Whether each month writes it anew, and only its own loop reads it.
    pub lasts_a_month: bool,
}

impl Store {
    /// One for each of a plan's values.
    pub fn all(plan: &Plan) -> Vec<Self> {
        let (lanes, width) = match plan.cell {
            Cell::Value(_) => (COLUMN, plan.grid.div_ceil(LANES)),
            Cell::CountAbove(..) => (SAMPLE, BLOCK / LANES),
        };
        // An inner loop runs the months again, so it needs every month of what it reads from an outer one.
        let mut months_kept = vec![None; plan.values.len()];
        for value in &plan.values {
            for id in value.source.operands() {
                let operand = &plan.values[id];
                if operand.varies & MONTH != 0 && Loop::of(operand) != Loop::of(value) {
                    months_kept[id] = plan.months.map(|it| it.longest as usize + 1);
                }
            }
        }
        let store = |(value, months): (&Value, Option<usize>)| {
            let is_wide = value.varies & lanes != 0;
            let store = match &value.source {
                Source::Table(entries) => Self::table(entries, value.varies, is_wide),
                _ => Self {
                    lasts_a_month: value.phase() == Phase::During && months.is_none(),
                    ..Self::step(
                        Loop::of(value),
                        if is_wide { width } else { 1 },
                        months.unwrap_or(1),
                    )
                },
            };
            Self { is_wide, ..store }
        };
        plan.values.iter().zip(months_kept).map(store).collect()
    }

    fn table(entries: &[f64], varies: Varies, is_wide: bool) -> Self {
        let pack = |chunk: &[f64]| Pack(array::from_fn(|at| chunk[at.min(chunk.len() - 1)] as f32));
        let chunks = entries.chunks(if is_wide { LANES } else { 1 });
        Self {
            packs: chunks.map(pack).collect(),
            by_column: usize::from(varies == COLUMN),
            by_row: usize::from(varies == ROW),
            by_sample: usize::from(varies == SAMPLE),
            by_month: usize::from(varies == MONTH),
            ..Self::default()
        }
    }

    fn step(runs_in: Loop, width: usize, months: usize) -> Self {
        let rows = if runs_in == Loop::Row { BAND } else { 1 };
        Self {
            packs: vec![Pack::ZERO; width * months * rows],
            by_row_of_band: if rows > 1 { width * months } else { 0 },
            by_month: if months > 1 { width } else { 0 },
            ..Self::default()
        }
    }

    pub fn may_swap_with(&self, other: &Self) -> bool {
        self.lasts_a_month && other.lasts_a_month && self.is_wide == other.is_wide
    }

    fn span(&self, at: &Place) -> Range<usize> {
        let start = at.column * self.by_column
            + at.row * self.by_row
            + at.row_of_band * self.by_row_of_band
            + at.first_pack * self.by_sample
            + at.month * self.by_month;
        start..start + if self.is_wide { at.packs } else { 1 }
    }

    pub fn at(&self, at: &Place) -> &[Pack] {
        &self.packs[self.span(at)]
    }

    pub fn at_mut(&mut self, at: &Place) -> &mut [Pack] {
        let span = self.span(at);
        &mut self.packs[span]
    }
}
