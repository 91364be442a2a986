//! The measures as the calculators' pairings take them.

use model::measures::{
    self as plain, Bought, GpuShares, JobTotals, Provenance, ServerLoad, Sold, TokenCounts,
};
use model::pairing::NEARLY_A_WEEK;

use super::Measures;
use super::origin::Origin;
use crate::doubt::Topic;
use crate::settings::{Number, Settings};

impl Origin {
    /// For a price, which holds however short its period.
    fn provenance_of_price(&self) -> Provenance {
        self.provenance_with([])
    }

    /// For use, which is scaled to a month or a year. `mismatch` is about the data that it is combined with.
    fn provenance(&self, mismatch: Option<String>) -> Provenance {
        let is_short = self.hours().is_some_and(|hours| hours < NEARLY_A_WEEK);
        let short = is_short.then(|| format!("{} covers less than a week.", self.files));
        self.provenance_with(short.into_iter().chain(mismatch))
    }

    fn provenance_with(&self, others: impl IntoIterator<Item = String>) -> Provenance {
        let doubts = self.doubts.iter().map(|doubt| doubt.words.clone());
        let mut caveats: Vec<_> = doubts.chain(self.cautions.clone()).chain(others).collect();
        caveats.dedup();
        Provenance {
            files: self.files.clone(),
            account: self.words(),
            doubt: (!caveats.is_empty()).then(|| caveats.join(" ")),
            hours: self.hours(),
            missing_hours: self.missing_hours,
        }
    }
}

impl Measures {
    pub fn summary(&self, settings: &Settings) -> plain::Measures {
        plain::Measures {
            gpus: self.gpus.as_ref().map(|gpus| GpuShares {
                count: gpus.count as f64,
                allocated: gpus.total.allocated.value(),
                busy: gpus.total.busy.value(),
                duty: gpus.total.duty.value(),
                sm_active: gpus.total.sm_active.value(),
                from: gpus.origin.provenance(None),
            }),
            serving: self.serving.as_ref().map(|serving| ServerLoad {
                duty: serving.total.duty.value(),
                mean_running: serving.mean_running(),
                from: serving.origin.provenance(None),
            }),
            tokens: self.tokens().map(|tokens| TokenCounts {
                output: tokens.output,
                input: tokens.input,
                cached: tokens.cached,
                requests: tokens.requests,
                peak_ratio: tokens.peak_ratio,
                from: tokens.origin.provenance(None),
            }),
            jobs: self.jobs.as_ref().map(|jobs| JobTotals {
                gpu_hours: jobs.hours_in_period(),
                failed_share: jobs.share(settings.failures()),
                failed_runs: jobs.runs(settings.failures()),
                from: jobs.origin.provenance(self.period_mismatch(Topic::Jobs)),
            }),
            sales: self.sales.as_ref().map(|bill| Sold {
                months: bill.months(),
                hours: bill.total.billed_hours,
                gross: bill.total.gross,
                credits: bill.total.credits,
                committed_hours: bill.committed.billed_hours,
                committed_gross: bill.committed.gross,
                currency: bill.currency.clone(),
                from: bill.origin.provenance(self.period_mismatch(Topic::Sales)),
            }),
            costs: self.costs.as_ref().map(|bill| Bought {
                rate: bill.total.rate(),
                currency: bill.currency.clone(),
                from: bill.origin.provenance_of_price(),
            }),
            fleet_size: settings.number(Number::FleetSize),
            largest_batch: settings.number(Number::LargestBatch),
            period_mismatch: self.period_mismatch(Topic::Sales),
        }
    }
}
