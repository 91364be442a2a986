//! Choosing an engine, changing it midway, and stopping.

use std::cell::RefCell;
use std::time::Instant;

use model::whatif::Choice;
use pollster::block_on;
use sweep::cpu::Cpu;
use sweep::engines::{Engines, Speeds};
use sweep::plan::Plan;
use sweep::tiles::{Engine, Host, Stopped, Tile, fill};

use crate::{Patient, map, subject};

const CHANCES: &str = "/ladder?z=chance&grid=40&samples=1100&monthly_cost.low=3000";

#[test]
fn auto_takes_the_gpu_only_for_a_long_job_that_it_does_faster() {
    let (usual, weak_gpu) = (Speeds::default(), Speeds { cpu: 4e6, gpu: 2e6 });
    assert!(usual.gpu_is_faster(1024.0 * 1024.0, 4096.0));
    assert!(!usual.gpu_is_faster(64.0 * 64.0, 4096.0));
    assert!(!usual.gpu_is_faster(4096.0 * 4096.0, 1.0));
    assert!(!weak_gpu.gpu_is_faster(1024.0 * 1024.0, 4096.0));
}

#[test]
fn with_no_adapter_the_cpu_makes_the_same_map() {
    use sweep::{engines::Ran, gpu::Fault};
    let job = subject(CHANCES).job;
    let (mut engines, host) = (Engines::without_a_gpu(), Patient(Instant::now()));
    let fallen_back = block_on(engines.map(&job, Choice::Gpu, &host)).unwrap();
    assert_eq!(fallen_back.ran, Ran::CpuInstead(Fault::NoAdapter));
    assert_eq!(fallen_back.cells, map(&job, Choice::Cpu).cells);
}

/// Fails on the last tile of its second band.
struct Failing<'p>(Cpu<'p>);

impl Engine for Failing<'_> {
    fn band(&self) -> usize {
        7
    }

    fn least_run(&self) -> usize {
        self.0.least_run()
    }

    async fn work(&mut self, tile: &Tile, cells: &mut [f32]) -> Result<(), Stopped> {
        self.0.work(tile, cells).await?;
        if tile.rows.start > 0 && tile.samples.end == 1100 {
            Err(Stopped::EngineFailed)
        } else {
            Ok(())
        }
    }
}

#[test]
fn another_engine_carries_on_from_the_last_whole_band() {
    let job = subject(CHANCES).job;
    let (plan, host, mut cells) = (
        Plan::new(&job).unwrap(),
        Patient(Instant::now()),
        Vec::new(),
    );
    assert_eq!(
        block_on(fill(
            &plan,
            &mut Failing(Cpu::new(&plan)),
            &host,
            &mut cells
        )),
        Err(Stopped::EngineFailed)
    );
    assert_eq!(cells.len(), 7 * 40);
    block_on(fill(&plan, &mut Cpu::new(&plan), &host, &mut cells)).unwrap();
    assert_eq!(cells, map(&job, Choice::Cpu).cells);
}

/// Cancels once any of the map is done.
struct Impatient(RefCell<Vec<f64>>);

impl Host for Impatient {
    fn milliseconds(&self) -> f64 {
        0.0
    }

    async fn pause(&self, done: f64) -> Result<(), Stopped> {
        self.0.borrow_mut().push(done);
        if done > 0.0 {
            Err(Stopped::Cancelled)
        } else {
            Ok(())
        }
    }
}

#[test]
fn a_cancelled_map_stops_at_the_next_tile() {
    let (job, host) = (subject(CHANCES).job, Impatient(RefCell::default()));
    assert_eq!(
        block_on(Engines::default().map(&job, Choice::Cpu, &host)).err(),
        Some(Stopped::Cancelled)
    );
    assert_eq!(host.0.borrow().len(), 2);
}

#[test]
fn only_a_long_map_has_drafts_and_each_is_finer() {
    let drafts = |fragment: &str| {
        subject(fragment)
            .job
            .drafts()
            .map(|draft| (draft.grid, draft.samples()))
            .collect::<Vec<_>>()
    };
    assert_eq!(drafts("/ladder"), []);
    assert_eq!(
        drafts("/ladder?z=chance&grid=1024&samples=4096&discount.high=9"),
        [(32, 512), (128, 1024), (256, 4096)]
    );
}
