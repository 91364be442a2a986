//! Picks the engine for a map, and hands the work to the CPU when the GPU cannot do it.

use model::whatif::Choice;

use super::cpu::Cpu;
use super::gpu::{Fault, Gpu};
use super::job::Job;
use super::plan::Plan;
use super::tiles::{self, Host, Stopped};

/// What using the GPU costs before any work: compiling a shader, and the trips to the device and back.
const GPU_START_MILLISECONDS: f64 = 60.0;
const GPU_CELLS_READ_A_MILLISECOND: f64 = 2e5;
/// A shorter run says more about its overheads than about the engine's speed.
const TELLING_MILLISECONDS: f64 = 2.0 * GPU_START_MILLISECONDS;

/// Evaluations a millisecond: guesses at first, then as last measured on this device.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Speeds {
    pub cpu: f64,
    pub gpu: f64,
}

impl Default for Speeds {
    fn default() -> Self {
        Self { cpu: 2e6, gpu: 4e7 }
    }
}

impl Speeds {
    pub fn gpu_is_faster(&self, cells: f64, samples: f64) -> bool {
        let on_gpu = GPU_START_MILLISECONDS
            + cells / GPU_CELLS_READ_A_MILLISECOND
            + cells * samples / self.gpu;
        on_gpu < cells * samples / self.cpu
    }
}

/// The engine that finished a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ran {
    Cpu,
    CpuInstead(Fault),
    Gpu,
    /// The GPU engine, on a software adapter.
    SoftwareGpu,
}

impl Ran {
    pub fn id(self) -> &'static str {
        match self {
            Ran::Cpu | Ran::CpuInstead(_) => Choice::Cpu.id(),
            Ran::Gpu | Ran::SoftwareGpu => Choice::Gpu.id(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Map {
    pub grid: usize,
    /// Row by row from the lowest, with NaN for none.
    pub cells: Vec<f32>,
    pub ran: Ran,
    pub milliseconds: f64,
}

impl Map {
    /// Unlike a search that stops at its first find, this compiles to SIMD.
    pub fn count(&self, holds: impl Fn(f32) -> bool) -> u32 {
        self.cells.iter().map(|cell| u32::from(holds(*cell))).sum()
    }

    /// The % of cells above `level`. A cell with no result is not.
    pub fn percent_above(&self, level: f32) -> f64 {
        100.0 * f64::from(self.count(|cell| cell > level)) / self.cells.len() as f64
    }

    pub fn mean(&self) -> f64 {
        self.cells.iter().map(|cell| f64::from(*cell)).sum::<f64>() / self.cells.len() as f64
    }

    /// The cell that lies these shares of the way across and up.
    pub fn at(&self, across: f64, up: f64) -> f32 {
        let [column, row] =
            [across, up].map(|share| ((share * self.grid as f64) as usize).min(self.grid - 1));
        self.cells[row * self.grid + column]
    }
}

#[derive(Default)]
pub struct Engines {
    /// Nothing until the GPU is first wanted.
    gpu: Option<Result<Gpu, Fault>>,
    speeds: Speeds,
}

impl Engines {
    /// Engines that behave as on a machine with no GPU.
    pub fn without_a_gpu() -> Self {
        Self {
            gpu: Some(Err(Fault::NoAdapter)),
            ..Self::default()
        }
    }

    /// Fails only if the host cancels.
    pub async fn map(
        &mut self,
        job: &Job,
        choice: Choice,
        host: &impl Host,
    ) -> Result<Map, Stopped> {
        let started = host.milliseconds();
        let mut cells = Vec::with_capacity(job.grid * job.grid);
        let plan = Plan::new(job);
        let ran = match &plan {
            Some(plan) => {
                self.run(plan, self.wants_gpu(job, choice), choice, host, &mut cells)
                    .await?
            }
            None => cell_by_cell(job, host, &mut cells).await?,
        };
        let milliseconds = host.milliseconds() - started;
        if milliseconds > TELLING_MILLISECONDS && plan.is_some_and(|plan| plan.samples > 1) {
            match ran {
                Ran::Cpu => self.speeds.cpu = job.evaluations() / milliseconds,
                Ran::Gpu => {
                    self.speeds.gpu = job.evaluations() / (milliseconds - GPU_START_MILLISECONDS)
                }
                Ran::CpuInstead(_) | Ran::SoftwareGpu => {}
            }
        }
        Ok(Map {
            grid: job.grid,
            cells,
            ran,
            milliseconds,
        })
    }

    fn wants_gpu(&self, job: &Job, choice: Choice) -> bool {
        let cells = (job.grid * job.grid) as f64;
        match choice {
            Choice::Auto => self.speeds.gpu_is_faster(cells, job.evaluations() / cells),
            Choice::Cpu => false,
            Choice::Gpu => true,
        }
    }

    async fn run(
        &mut self,
        plan: &Plan,
        wants_gpu: bool,
        choice: Choice,
        host: &impl Host,
        cells: &mut Vec<f32>,
    ) -> Result<Ran, Stopped> {
        let count = plan.grid * plan.grid;
        let ran = if wants_gpu {
            self.try_gpu(plan, choice, host, cells).await?
        } else {
            Ran::Cpu
        };
        if cells.len() < count {
            tiles::fill(plan, &mut Cpu::new(plan), host, cells).await?;
        }
        Ok(ran)
    }

    async fn try_gpu(
        &mut self,
        plan: &Plan,
        choice: Choice,
        host: &impl Host,
        cells: &mut Vec<f32>,
    ) -> Result<Ran, Stopped> {
        let started = match self.gpu.take() {
            Some(started) => started,
            None => Gpu::start().await,
        };
        let gpu = match self.gpu.insert(started) {
            Ok(gpu) if gpu.is_software() && choice == Choice::Auto => {
                return Ok(Ran::CpuInstead(Fault::Software));
            }
            Ok(gpu) => gpu,
            Err(fault) => return Ok(Ran::CpuInstead(*fault)),
        };
        let ran = if gpu.is_software() {
            Ran::SoftwareGpu
        } else {
            Ran::Gpu
        };
        let outcome = tiles::fill(plan, &mut gpu.load(plan), host, cells).await;
        if outcome == Err(Stopped::EngineFailed) {
            self.gpu = Some(Err(Fault::Lost));
            return Ok(Ran::CpuInstead(Fault::Lost));
        }
        outcome.map(|()| ran)
    }
}

async fn cell_by_cell(job: &Job, host: &impl Host, cells: &mut Vec<f32>) -> Result<Ran, Stopped> {
    for row in 0..job.grid {
        host.pause(row as f64 / job.grid as f64).await?;
        cells.extend(
            job.exact_row(row)
                .into_iter()
                .map(|value| value.map_or(f32::NAN, |value| value as f32)),
        );
    }
    Ok(Ran::Cpu)
}
