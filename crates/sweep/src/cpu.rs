//! The CPU engine: a plan's steps, each run only as often as what it varies with changes.
//!
//! A pack's lanes are neighbouring samples on a map of chances, and neighbouring columns on any other. A value that
//! does not vary that way is one pack with the same number in every lane.

use std::array;

use formula::Phase;

use super::packs::{LANES, Pack, binary, count_above, fold_month, select};
use super::plan::{COLUMN, Cell, MONTH, Months, Plan, ROW, SAMPLE, Source, Value, ValueId, Varies};
use super::tiles::{Engine, Stopped, Tile};

/// Samples worked at a time: few enough that a cell's values stay in the nearest cache.
const BLOCK: usize = 1024;
/// Rows worked at a time. They share whatever varies only with the column and the sample.
const BAND: usize = 32;

/// Where a value's packs are kept, and how far to step in them for each column, row, pack of
/// samples and month.
struct Store {
    packs: Vec<Pack>,
    by_column: usize,
    by_row: usize,
    by_row_of_band: usize,
    by_sample: usize,
    by_month: usize,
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
    month: usize,
}

impl Store {
    fn span(&self, at: &Place) -> std::ops::Range<usize> {
        let start = at.column * self.by_column
            + at.row * self.by_row
            + at.row_of_band * self.by_row_of_band
            + at.first_pack * self.by_sample
            + at.month * self.by_month;
        start..start + if self.is_wide { at.packs } else { 1 }
    }

    fn at(&self, at: &Place) -> &[Pack] {
        &self.packs[self.span(at)]
    }

    fn at_mut(&mut self, at: &Place) -> &mut [Pack] {
        let span = self.span(at);
        &mut self.packs[span]
    }
}

pub struct Cpu<'p> {
    plan: &'p Plan,
    stores: Vec<Store>,
    /// The steps of each month, and those that follow the last.
    during: Vec<ValueId>,
    after: Vec<ValueId>,
    /// Each previous value, with its step's packs from the month just run.
    carried: Vec<(ValueId, Vec<Pack>)>,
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
                by_month: is(MONTH),
                is_wide,
            }
        });
        let previous = (0..plan.values.len())
            .filter(|&id| matches!(plan.values[id].source, Source::Previous(_)));
        Self {
            plan,
            stores: stores.collect(),
            during: steps(plan, Phase::During, |_| true),
            after: steps(plan, Phase::After, |_| true),
            carried: previous.map(|id| (id, Vec::new())).collect(),
        }
    }

    fn compute(&mut self, steps: &[ValueId], at: &Place) {
        compute(self.plan, &mut self.stores, steps, at);
    }

    /// Runs the months, and then the steps that wait for them.
    fn run_months(&mut self, months: Months, at: &Place) {
        let Self {
            plan,
            stores,
            during,
            after,
            carried,
        } = self;
        let lanes = stores[months.last].at(at).iter().flat_map(|pack| pack.0);
        let last_of_all = (lanes.fold(0.0, f32::max) as u32).min(months.longest);
        for (_, packs) in carried.iter_mut() {
            packs.clear();
            packs.push(Pack([0.0; LANES]));
        }
        for month in 0..=last_of_all as usize {
            let at = &Place { month, ..*at };
            for (id, packs) in carried.iter() {
                let out = stores[*id].at_mut(at);
                out.iter_mut()
                    .zip(packs.iter().cycle())
                    .for_each(|(out, pack)| *out = *pack);
            }
            compute(plan, stores, during, at);
            for &id in after.iter() {
                if let Source::Fold(fold, step) = plan.values[id].source {
                    let mut packs = std::mem::take(&mut stores[id].packs);
                    let so_far = &mut packs[stores[id].span(at)];
                    fold_month(
                        fold,
                        so_far,
                        stores[step].at(at),
                        month,
                        stores[months.last].at(at),
                    );
                    stores[id].packs = packs;
                }
            }
            for (id, packs) in carried.iter_mut() {
                if let Source::Previous(step) = plan.values[*id].source {
                    stores[step].at(at).clone_into(packs);
                }
            }
        }
        compute(plan, stores, after, at);
    }

    fn finish_cell(&mut self, at: &Place) {
        if let Some(months) = self.plan.months {
            self.run_months(months, at);
        }
    }

    fn values(&mut self, value: ValueId, tile: &Tile, cells: &mut [f32]) {
        let (grid, steps) = (self.plan.grid, steps(self.plan, Phase::Before, |_| true));
        for (row, cells) in tile.rows.clone().zip(cells.chunks_mut(grid)) {
            let at = Place {
                row,
                packs: grid.div_ceil(LANES),
                ..Place::default()
            };
            self.compute(&steps, &at);
            self.finish_cell(&at);
            for (cells, pack) in cells
                .chunks_mut(LANES)
                .zip(self.stores[value].at(&at).iter().cycle())
            {
                cells.copy_from_slice(&pack.0[..cells.len()]);
            }
        }
    }

    fn counts(&mut self, [left, right]: [ValueId; 2], tile: &Tile, cells: &mut [f32]) {
        let for_a_row = steps(self.plan, Phase::Before, |varies| varies & COLUMN == 0);
        let for_a_column = steps(self.plan, Phase::Before, |varies| varies & ROW == 0);
        let for_a_cell = steps(self.plan, Phase::Before, |varies| {
            varies & COLUMN != 0 && varies & ROW != 0
        });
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
                    self.finish_cell(&at);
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

/// The steps of one phase whose variation passes `test`.
fn steps(plan: &Plan, phase: Phase, test: impl Fn(Varies) -> bool) -> Vec<ValueId> {
    let is_wanted = |value: &Value| {
        value.varies.count_ones() > 1 && value.phase() == phase && test(value.varies)
    };
    (0..plan.values.len())
        .filter(|&id| is_wanted(&plan.values[id]))
        .collect()
}

fn compute(plan: &Plan, stores: &mut [Store], steps: &[ValueId], at: &Place) {
    for &id in steps {
        let (earlier, later) = stores.split_at_mut(id);
        let out = later[0].at_mut(at);
        match plan.values[id].source {
            Source::Binary(operation, a, b) => {
                binary(operation, out, earlier[a].at(at), earlier[b].at(at))
            }
            Source::Select(operands) => {
                select(out, operands.map(|operand| earlier[operand].at(at)))
            }
            Source::Table(_) | Source::Previous(_) | Source::Fold(..) => {}
        }
    }
}
