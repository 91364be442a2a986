//! What an import has measured, as far as it bears on a calculator's inputs. Shares are in %.

use crate::parts::HOURS_A_MONTH;

/// A month of 31 days can bill this much of a mean month's hours.
pub const LONG_MONTH: f64 = 744.0 / HOURS_A_MONTH + 1e-9;

#[derive(Clone, Debug, Default)]
pub struct Measures {
    pub gpus: Option<GpuShares>,
    pub serving: Option<ServerLoad>,
    pub tokens: Option<TokenCounts>,
    pub jobs: Option<JobTotals>,
    /// What the user billed.
    pub sales: Option<Sold>,
    /// What the user paid.
    pub costs: Option<Bought>,
    /// As typed, where no file says it.
    pub fleet_size: Option<f64>,
    pub largest_batch: Option<f64>,
    /// A warning, if the GPU readings and the sales are of different periods.
    pub period_mismatch: Option<String>,
}

/// Where some measures came from.
#[derive(Clone, Debug, Default)]
pub struct Provenance {
    pub files: String,
    /// The files, their period and their coverage, in words.
    pub account: String,
    /// Whole sentences on why the measures may be off.
    pub doubt: Option<String>,
    /// The time that a total stands for.
    pub hours: Option<f64>,
    /// The hours of the period about which nothing is known.
    pub missing_hours: f64,
}

#[derive(Clone, Debug)]
pub struct GpuShares {
    pub count: f64,
    pub allocated: Option<f64>,
    pub busy: Option<f64>,
    pub duty: Option<f64>,
    pub sm_active: Option<f64>,
    pub from: Provenance,
}

#[derive(Clone, Debug)]
pub struct ServerLoad {
    pub duty: Option<f64>,
    /// The mean number of requests in flight while there is any.
    pub mean_running: Option<f64>,
    pub from: Provenance,
}

#[derive(Clone, Debug)]
pub struct TokenCounts {
    pub output: Option<f64>,
    /// With the cached part.
    pub input: Option<f64>,
    pub cached: Option<f64>,
    pub requests: Option<f64>,
    /// The busiest five minutes over the mean.
    pub peak_ratio: Option<f64>,
    pub from: Provenance,
}

impl TokenCounts {
    /// As % of all input.
    pub fn cached_share(&self) -> Option<f64> {
        Some(100.0 * self.cached? / self.input?)
    }

    /// Millions of output tokens, scaled to a month.
    pub fn monthly_mtok(&self) -> Option<f64> {
        Some(self.output? / self.from.hours? / 1e6 * HOURS_A_MONTH)
    }
}

#[derive(Clone, Debug)]
pub struct JobTotals {
    /// Those within the period.
    pub gpu_hours: f64,
    pub failed_share: Option<f64>,
    pub failed_runs: Vec<Run>,
    pub from: Provenance,
}

#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub gpus: f64,
    pub hours: f64,
}

#[derive(Clone, Debug)]
pub struct Sold {
    /// How many months the bill stands for.
    pub months: f64,
    pub hours: f64,
    /// Before credits.
    pub gross: f64,
    pub credits: f64,
    pub committed_hours: f64,
    pub committed_gross: f64,
    pub currency: Option<String>,
    pub from: Provenance,
}

#[derive(Clone, Debug)]
pub struct Bought {
    /// For a GPU-hour.
    pub rate: Option<f64>,
    pub currency: Option<String>,
    pub from: Provenance,
}
