//! The CPU engine: a plan's steps, each run only as often as what it varies with changes.

use crate::packs::{LANES, Pack, binary, copy, count_above, fold_month, select};
use crate::plan::{Cell, Plan, Source, ValueId};
use crate::schedule::{Schedule, Task};
use crate::stores::{BAND, BLOCK, Loop, Place, Store};
use crate::tiles::{Engine, Stopped, Tile};

fn run(schedule: &Schedule, plan: &Plan, stores: &mut [Store], at: &Place) {
    work(&schedule.before, plan, stores, at);
    // An outer loop runs as many months as any cell may ask of it.
    let last = match plan.months.filter(|_| schedule.runs_in == Loop::Cell) {
        Some(months) => {
            let lanes = stores[months.last].at(at).iter().flat_map(|pack| pack.0);
            lanes.fold(0.0, f32::max) as usize
        }
        None => usize::MAX,
    };
    for (month, tasks) in (0..=last).zip(&schedule.months) {
        work(tasks, plan, stores, &Place { month, ..*at });
    }
    work(&schedule.after, plan, stores, at);
}

fn work(tasks: &[Task], plan: &Plan, stores: &mut [Store], at: &Place) {
    for &task in tasks {
        match task {
            Task::Compute(id) => compute(plan, stores, id, at),
            Task::Move { to, from } => stores.swap(to, from),
            Task::Copy { to, from } => {
                write(stores, to, at, |out, stores| copy(out, stores[from].at(at)))
            }
            Task::Recall { to, from } => write(stores, to, at, |out, stores| {
                match at.month.checked_sub(1) {
                    Some(month) => copy(out, stores[from].at(&Place { month, ..*at })),
                    None => out.fill(Pack::ZERO),
                }
            }),
            Task::Fold { to, from, fold } => write(stores, to, at, |so_far, stores| {
                let months = plan.months.expect("a plan with a fold has months");
                let [values, last] = [from, months.last].map(|id| stores[id].at(at));
                fold_month(fold, so_far, values, at.month, last)
            }),
        }
    }
}

/// Fills one value from others, which may come later in the plan.
fn write(stores: &mut [Store], id: ValueId, at: &Place, fill: impl FnOnce(&mut [Pack], &[Store])) {
    let mut own = std::mem::take(&mut stores[id]);
    fill(own.at_mut(at), stores);
    stores[id] = own;
}

fn compute(plan: &Plan, stores: &mut [Store], id: ValueId, at: &Place) {
    let (earlier, later) = stores.split_at_mut(id);
    let out = later[0].at_mut(at);
    match plan.values[id].source {
        Source::Binary(operation, a, b) => {
            binary(operation, out, earlier[a].at(at), earlier[b].at(at))
        }
        Source::Select(operands) => select(out, operands.map(|operand| earlier[operand].at(at))),
        Source::Table(_) | Source::Previous(_) | Source::Fold(..) => {
            unreachable!("these have tasks of their own")
        }
    }
}

pub struct Cpu<'p> {
    plan: &'p Plan,
    stores: Vec<Store>,
    /// From the outermost.
    loops: [Schedule; 4],
}

impl<'p> Cpu<'p> {
    pub fn new(plan: &'p Plan) -> Self {
        let stores = Store::all(plan);
        let loops = [Loop::Block, Loop::Row, Loop::Column, Loop::Cell];
        Self {
            plan,
            loops: loops.map(|runs_in| Schedule::of(plan, &stores, runs_in)),
            stores,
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
        run(for_the_block, plan, stores, &block);
        rows(0).for_each(|at| run(for_a_row, plan, stores, &at));
        for column in 0..columns {
            run(for_a_column, plan, stores, &Place { column, ..block });
            for at in rows(column) {
                run(for_a_cell, plan, stores, &at);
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
