//! The CPU engine: a plan's steps as plain loops over packs of f32, which compile to SIMD. NaN stands for none.
//!
//! A pack's lanes are neighbouring samples on a map of chances, and neighbouring columns on any other. A value that
//! does not vary that way is one pack with the same number in every lane.

use std::array;
use std::hint::black_box;

use super::plan::{COLUMN, Cell, Plan, ROW, SAMPLE, Source, ValueId, Varies};
use super::tiles::{Engine, Stopped, Tile};
use crate::formula::Operation;

const LANES: usize = 16;
/// Samples worked at a time: few enough that a cell's values stay in the nearest cache.
const BLOCK: usize = 1024;
/// Rows worked at a time. They share whatever varies only with the column and the sample.
const BAND: usize = 32;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Pack([f32; LANES]);

/// Where a value's packs are kept, and how far to step in them for each column, row and pack of samples.
struct Store {
    packs: Vec<Pack>,
    by_column: usize,
    by_row: usize,
    by_row_of_band: usize,
    by_sample: usize,
    is_wide: bool,
}

/// The cell being worked, or on a plain map the row.
#[derive(Clone, Copy, Default)]
struct Place {
    column: usize,
    row: usize,
    row_of_band: usize,
    first_pack: usize,
    packs: usize,
}

impl Store {
    fn span(&self, at: &Place) -> std::ops::Range<usize> {
        let start = at.column * self.by_column
            + at.row * self.by_row
            + at.row_of_band * self.by_row_of_band
            + at.first_pack * self.by_sample;
        start..start + if self.is_wide { at.packs } else { 1 }
    }

    fn at(&self, at: &Place) -> &[Pack] {
        &self.packs[self.span(at)]
    }
}

pub struct Cpu<'p> {
    plan: &'p Plan,
    stores: Vec<Store>,
}

impl<'p> Cpu<'p> {
    pub fn new(plan: &'p Plan) -> Self {
        let (lanes, width) = match plan.cell {
            Cell::Value(_) => (COLUMN, plan.grid.div_ceil(LANES)),
            Cell::CountAbove(..) => (SAMPLE, BLOCK / LANES),
        };
        let stores = plan.values.iter().map(|value| {
            let (is_wide, is) = (value.varies & lanes != 0, |varies: Varies| {
                usize::from(value.varies == varies)
            });
            let by_row_of_band = is(ROW | SAMPLE) * width;
            let packs = match &value.source {
                Source::Table(entries) if is_wide => entries
                    .chunks(LANES)
                    .map(|chunk| {
                        Pack(array::from_fn(|lane| {
                            chunk[lane.min(chunk.len() - 1)] as f32
                        }))
                    })
                    .collect(),
                Source::Table(entries) => entries
                    .iter()
                    .map(|entry| Pack([*entry as f32; LANES]))
                    .collect(),
                _ => vec![Pack([0.0; LANES]); width.max(by_row_of_band * BAND)],
            };
            Store {
                packs,
                by_column: is(COLUMN),
                by_row: is(ROW),
                by_row_of_band,
                by_sample: is(SAMPLE),
                is_wide,
            }
        });
        Self {
            plan,
            stores: stores.collect(),
        }
    }

    /// The steps whose variation passes `test`.
    fn steps(&self, test: impl Fn(Varies) -> bool) -> Vec<ValueId> {
        let values = &self.plan.values;
        (0..values.len())
            .filter(|&id| values[id].varies.count_ones() > 1 && test(values[id].varies))
            .collect()
    }

    fn compute(&mut self, steps: &[ValueId], at: &Place) {
        for &id in steps {
            let (earlier, later) = self.stores.split_at_mut(id);
            let span = later[0].span(at);
            let out = &mut later[0].packs[span];
            match self.plan.values[id].source {
                Source::Binary(operation, a, b) => {
                    binary(operation, out, earlier[a].at(at), earlier[b].at(at))
                }
                Source::Select(operands) => {
                    select(out, operands.map(|operand| earlier[operand].at(at)))
                }
                Source::Table(_) => {}
            }
        }
    }

    fn values(&mut self, value: ValueId, tile: &Tile, cells: &mut [f32]) {
        let (grid, steps) = (self.plan.grid, self.steps(|_| true));
        for (row, cells) in tile.rows.clone().zip(cells.chunks_mut(grid)) {
            let at = Place {
                row,
                packs: grid.div_ceil(LANES),
                ..Place::default()
            };
            self.compute(&steps, &at);
            for (cells, pack) in cells
                .chunks_mut(LANES)
                .zip(self.stores[value].at(&at).iter().cycle())
            {
                cells.copy_from_slice(&pack.0[..cells.len()]);
            }
        }
    }

    fn counts(&mut self, [left, right]: [ValueId; 2], tile: &Tile, cells: &mut [f32]) {
        let for_a_row = self.steps(|varies| varies & COLUMN == 0);
        let for_a_column = self.steps(|varies| varies & ROW == 0);
        let for_a_cell = self.steps(|varies| varies & COLUMN != 0 && varies & ROW != 0);
        let grid = self.plan.grid;
        for first in tile.samples.clone().step_by(BLOCK) {
            let samples = BLOCK.min(tile.samples.end - first);
            let block = Place {
                first_pack: first / LANES,
                packs: samples.div_ceil(LANES),
                ..Place::default()
            };
            let rows = |column: usize| {
                tile.rows
                    .clone()
                    .enumerate()
                    .map(move |(row_of_band, row)| Place {
                        column,
                        row,
                        row_of_band,
                        ..block
                    })
            };
            rows(0).for_each(|at| self.compute(&for_a_row, &at));
            for column in 0..grid {
                self.compute(&for_a_column, &Place { column, ..block });
                for at in rows(column) {
                    self.compute(&for_a_cell, &at);
                    let count = count_above(
                        self.stores[left].at(&at),
                        self.stores[right].at(&at),
                        samples,
                    );
                    cells[at.row_of_band * grid + column] += count as f32;
                }
            }
        }
    }
}

impl Engine for Cpu<'_> {
    fn band(&self) -> usize {
        BAND
    }

    fn least_run(&self) -> usize {
        BLOCK
    }

    async fn work(&mut self, tile: &Tile, cells: &mut [f32]) -> Result<(), Stopped> {
        match self.plan.cell {
            Cell::Value(value) => self.values(value, tile, cells),
            Cell::CountAbove(left, right) => self.counts([left, right], tile, cells),
        }
        Ok(())
    }
}

fn binary(operation: Operation, out: &mut [Pack], a: &[Pack], b: &[Pack]) {
    match operation {
        Operation::Add => lanewise(out, a, b, |a, b| a + b),
        Operation::Subtract => lanewise(out, a, b, |a, b| a - b),
        Operation::Multiply => lanewise(out, a, b, |a, b| a * b),
        Operation::Divide => lanewise(out, a, b, |a, b| a / if b > 0.0 { b } else { f32::NAN }),
        Operation::Min => lanewise(out, a, b, |a, b| if (a < b) | a.is_nan() { a } else { b }),
        Operation::Max => lanewise(out, a, b, |a, b| if (a > b) | a.is_nan() { a } else { b }),
        Operation::Less => lanewise(out, a, b, |a, b| {
            if a.is_nan() | b.is_nan() {
                f32::NAN
            } else {
                f32::from(a < b)
            }
        }),
        Operation::Otherwise => lanewise(out, a, b, |a, b| if a.is_nan() { b } else { a }),
        // SIMD has no such instructions, so the reference's own formulas serve.
        Operation::Power | Operation::Series => lanewise(out, a, b, |a, b| {
            let [a, b] = [a, b].map(|operand| (!operand.is_nan()).then_some(f64::from(operand)));
            operation.apply(a, b).map_or(f32::NAN, |value| value as f32)
        }),
    }
}

#[inline(always)]
fn lanewise(out: &mut [Pack], a: &[Pack], b: &[Pack], apply: impl Fn(f32, f32) -> f32) {
    let apply = |out: &mut Pack, a: Pack, b: Pack| {
        (0..LANES).for_each(|lane| out.0[lane] = apply(a.0[lane], b.0[lane]))
    };
    match (a, b) {
        (&[a], _) => out.iter_mut().zip(b).for_each(|(out, b)| apply(out, a, *b)),
        (_, &[b]) => out.iter_mut().zip(a).for_each(|(out, a)| apply(out, *a, b)),
        _ => out
            .iter_mut()
            .zip(a)
            .zip(b)
            .for_each(|((out, a), b)| apply(out, *a, *b)),
    }
}

fn select(out: &mut [Pack], operands: [&[Pack]; 3]) {
    for (index, out) in out.iter_mut().enumerate() {
        let [condition, yes, no] = operands.map(|packs| packs[index.min(packs.len() - 1)].0);
        for lane in 0..LANES {
            let chosen = if condition[lane] != 0.0 {
                yes[lane]
            } else {
                no[lane]
            };
            out.0[lane] = if condition[lane].is_nan() {
                f32::NAN
            } else {
                chosen
            };
        }
    }
}

/// In how many of the first `samples` lanes `left` is above `right`.
fn count_above(left: &[Pack], right: &[Pack], samples: usize) -> u32 {
    let mut counts = [0u32; LANES];
    let mut count = |a: &Pack, b: &Pack| {
        (0..LANES).for_each(|lane| counts[lane] += u32::from(a.0[lane] > b.0[lane]))
    };
    match (left, right) {
        _ if left.len() == right.len() => left.iter().zip(right).for_each(|(a, b)| count(a, b)),
        // With the one pack held in registers, LLVM vectorizes across packs instead of lanes, at a third of the speed.
        ([a], _) => right.iter().for_each(|b| count(black_box(a), b)),
        _ => left.iter().for_each(|a| count(a, black_box(&right[0]))),
    }
    let (last_left, last_right) = (&left[left.len() - 1].0, &right[right.len() - 1].0);
    let padding =
        ((samples - 1) % LANES + 1..LANES).filter(|&lane| last_left[lane] > last_right[lane]);
    counts.iter().sum::<u32>() - padding.count() as u32
}
