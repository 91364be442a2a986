//! The CPU engine: a plan's steps, each run only as often as what it varies with changes.

use formula::Phase;

use crate::packs::{LANES, Pack, binary, copy, count_above, fold_month, select};
use crate::plan::{Cell, Months, Plan, Source, ValueId};
use crate::stores::{BAND, BLOCK, Loop, Place, Store};
use crate::tiles::{Engine, Stopped, Tile};

/// The steps of one loop: before the months, in each, and after the last.
struct Steps {
    runs_in: Loop,
    before: Vec<ValueId>,
    during: Vec<ValueId>,
    after: Vec<ValueId>,
}

impl Steps {
    fn of(plan: &Plan, runs_in: Loop) -> Self {
        let ids = (0..plan.values.len()).filter(|&id| {
            let value = &plan.values[id];
            !matches!(value.source, Source::Table(_)) && Loop::of(value) == runs_in
        });
        let of_phase = |phase| {
            ids.clone()
                .filter(move |&id| plan.values[id].phase() == phase)
        };
        Self {
            runs_in,
            before: of_phase(Phase::Before).collect(),
            during: of_phase(Phase::During).collect(),
            after: of_phase(Phase::After).collect(),
        }
    }

    fn run(&self, plan: &Plan, stores: &mut [Store], at: &Place) {
        compute(plan, stores, &self.before, at);
        let needs_months = !(self.during.is_empty() && self.after.is_empty());
        if let Some(months) = plan.months.filter(|_| needs_months) {
            for month in 0..=self.last_month(months, stores, at) {
                self.run_month(plan, months, stores, &Place { month, ..*at });
            }
        }
        compute(plan, stores, &self.after, at);
    }

    /// An outer loop runs as many months as any cell may ask of it.
    fn last_month(&self, months: Months, stores: &[Store], at: &Place) -> usize {
        let longest = months.longest as usize;
        if self.runs_in != Loop::Cell {
            return longest;
        }
        let lanes = stores[months.last].at(at).iter().flat_map(|pack| pack.0);
        longest.min(lanes.fold(0.0, f32::max) as usize)
    }

    fn run_month(&self, plan: &Plan, months: Months, stores: &mut [Store], at: &Place) {
        for &id in &self.during {
            if let Source::Previous(step) = plan.values[id].source {
                write(stores, id, at, |out, stores| {
                    match at.month.checked_sub(1) {
                        Some(month) => copy(out, stores[step].at(&Place { month, ..*at })),
                        None => out.fill(Pack::ZERO),
                    }
                });
            }
        }
        compute(plan, stores, &self.during, at);
        for &id in &self.after {
            if let Source::Fold(fold, step) = plan.values[id].source {
                write(stores, id, at, |so_far, stores| {
                    let [values, last] = [step, months.last].map(|id| stores[id].at(at));
                    fold_month(fold, so_far, values, at.month, last)
                });
            }
        }
    }
}

/// Fills one value from others, which may come later in the plan.
fn write(stores: &mut [Store], id: ValueId, at: &Place, fill: impl FnOnce(&mut [Pack], &[Store])) {
    let mut own = std::mem::take(&mut stores[id]);
    fill(own.at_mut(at), stores);
    stores[id] = own;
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

pub struct Cpu<'p> {
    plan: &'p Plan,
    stores: Vec<Store>,
    /// From the outermost.
    loops: [Steps; 4],
}

impl<'p> Cpu<'p> {
    pub fn new(plan: &'p Plan) -> Self {
        Self {
            plan,
            stores: Store::all(plan),
            loops: [Loop::Block, Loop::Row, Loop::Column, Loop::Cell].map(|it| Steps::of(plan, it)),
        }
    }

    /// Runs the loops over one block of lanes, and calls `take` when a place's values are ready.
    fn sweep(
        &mut self,
        tile: &Tile,
        columns: usize,
        block: Place,
        mut take: impl FnMut(&[Store], &Place),
    ) {
        let (plan, stores) = (self.plan, &mut self.stores[..]);
        let [for_the_block, for_a_row, for_a_column, for_a_cell] = &self.loops;
        let rows = |column: usize| {
            tile.rows.clone().map(move |row| Place {
                column,
                row,
                row_of_band: row - tile.rows.start,
                ..block
            })
        };
        for_the_block.run(plan, stores, &block);
        rows(0).for_each(|at| for_a_row.run(plan, stores, &at));
        for column in 0..columns {
            for_a_column.run(plan, stores, &Place { column, ..block });
            for at in rows(column) {
                for_a_cell.run(plan, stores, &at);
                take(stores, &at);
            }
        }
    }

    fn values(&mut self, value: ValueId, tile: &Tile, cells: &mut [f32]) {
        let grid = self.plan.grid;
        let all_columns = Place {
            packs: grid.div_ceil(LANES),
            ..Place::default()
        };
        self.sweep(tile, 1, all_columns, |stores, at| {
            let row = cells[at.row_of_band * grid..][..grid].chunks_mut(LANES);
            for (cells, pack) in row.zip(stores[value].at(at).iter().cycle()) {
                cells.copy_from_slice(&pack.0[..cells.len()]);
            }
        });
    }

    fn counts(&mut self, [left, right]: [ValueId; 2], tile: &Tile, cells: &mut [f32]) {
        let grid = self.plan.grid;
        for first in tile.samples.clone().step_by(BLOCK) {
            let samples = BLOCK.min(tile.samples.end - first);
            let block = Place {
                first_pack: first / LANES,
                packs: samples.div_ceil(LANES),
                ..Place::default()
            };
            self.sweep(tile, grid, block, |stores, at| {
                let count = count_above(stores[left].at(at), stores[right].at(at), samples);
                cells[at.row_of_band * grid + at.column] += count as f32;
            });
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
