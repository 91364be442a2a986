//! Cuts a plan into tiles, each short enough that the display stays alive and a newer map can take over.
//!
//! A map is worked in bands of rows, and a band in runs of samples. The runs grow or shrink with the engine's speed.

use std::ops::Range;

use super::plan::{Cell, Plan};

const TILE_MILLISECONDS: f64 = 30.0;
const MOST_GROWTH: f64 = 8.0;

/// Every column of some rows, for some samples.
#[derive(Clone, Debug, PartialEq)]
pub struct Tile {
    pub rows: Range<usize>,
    pub samples: Range<usize>,
}

/// Why a map is unfinished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stopped {
    Cancelled,
    EngineFailed,
}

#[expect(async_fn_in_trait, reason = "these futures never leave their thread")]
pub trait Engine {
    /// The rows in a band.
    fn band(&self) -> usize;

    /// Every run of samples starts at a multiple of this.
    fn least_run(&self) -> usize;

    /// `cells` is the tile's band, and starts as zeros. After the band's last tile it holds the values or the counts.
    async fn work(&mut self, tile: &Tile, cells: &mut [f32]) -> Result<(), Stopped>;
}

/// Whoever waits for the map.
#[expect(async_fn_in_trait, reason = "these futures never leave their thread")]
pub trait Host {
    fn milliseconds(&self) -> f64;

    /// Called between tiles with the share that is done. It cancels the map by giving an error.
    async fn pause(&self, done: f64) -> Result<(), Stopped>;
}

/// Adds the rows that `cells` lacks, lowest first, with NaN for none and a chance in %. If it stops early, `cells`
/// holds whole rows, so another engine can carry on.
pub async fn fill(
    plan: &Plan,
    engine: &mut impl Engine,
    host: &impl Host,
    cells: &mut Vec<f32>,
) -> Result<(), Stopped> {
    let (grid, least_run) = (plan.grid, engine.least_run());
    let mut run = least_run;
    for first_row in (cells.len() / grid..grid).step_by(engine.band()) {
        let rows = first_row..grid.min(first_row + engine.band());
        let mut band = vec![0.0; rows.len() * grid];
        let mut done = 0;
        while done < plan.samples {
            let rows_done =
                first_row as f64 + rows.len() as f64 * done as f64 / plan.samples as f64;
            host.pause(rows_done / grid as f64).await?;
            let tile = Tile {
                rows: rows.clone(),
                samples: done..plan.samples.min(done + run),
            };
            let started = host.milliseconds();
            engine.work(&tile, &mut band).await?;
            if tile.samples.len() == run {
                let growth = (TILE_MILLISECONDS / (host.milliseconds() - started)).min(MOST_GROWTH);
                run = ((run as f64 * growth) as usize)
                    .clamp(1, plan.samples)
                    .next_multiple_of(least_run);
            }
            done = tile.samples.end;
        }
        match plan.cell {
            Cell::Value(_) => cells.extend(band),
            Cell::CountAbove(..) => {
                cells.extend(band.iter().map(|count| count / plan.samples as f32 * 100.0))
            }
        }
    }
    Ok(())
}
