//! Records to figures. Every file's records of one kind are measured together, so that overlaps count once.

mod allocation;
mod attempts;
mod billing;
mod cards;
mod cluster;
mod demand;
mod gpus;
mod held;
mod job_totals;
mod jobs;
mod origin;
mod overlap;
mod peak;
mod period;
mod requests;
mod serving;
mod summary;
mod timeline;
mod tokens;
mod weigh;
mod window;

pub use billing::{Billing, Sales};
use cluster::Cluster;
pub use demand::Demand;
pub use gpus::GpuUse;
pub use jobs::{JobHours, OUTCOMES};
use period::Covered;
pub use requests::Requests;
pub use serving::Serving;
pub use timeline::{Timeline, Use};

use super::doubt::{Decisions, Doubt, Topic};
use super::records::Outcome;
use formula::Unit;
pub use origin::{Named, Origin};
pub use tokens::Tokens;

const GPUS: &str = "GPU readings";
const BILLING: &str = "Billing";
const JOBS: &str = "Jobs";
const SERVING: &str = "Model server";

#[derive(Default)]
pub struct Measures {
    pub gpus: Option<GpuUse>,
    pub serving: Option<Serving>,
    pub requests: Option<Requests>,
    pub jobs: Option<JobHours>,
    /// What the user billed.
    pub sales: Option<Billing>,
    /// What the user paid.
    pub costs: Option<Billing>,
}

/// One figure, with the id of its `data-measure` hook.
pub struct Measure {
    pub topic: &'static str,
    pub id: &'static str,
    pub label: &'static str,
    pub meaning: &'static str,
    pub unit: Unit,
    pub value: f64,
}

impl Measures {
    /// A GPU is on duty while its utilization is above `threshold` %.
    pub fn of(files: &[Named], threshold: f64, decisions: &Decisions) -> Self {
        let cluster = Cluster::of(files);
        let gpus = gpus::measure(files, threshold, decisions);
        Self {
            gpus: gpus.or_else(|| cluster.as_ref()?.gpus(files)),
            serving: serving::measure(files, decisions),
            requests: requests::measure(files, decisions),
            jobs: jobs::measure(files, cluster.as_ref(), decisions),
            sales: billing::measure(files, Topic::Sales, decisions),
            costs: billing::measure(files, Topic::Costs, decisions),
        }
    }

    /// A server's counters and its request log count the same tokens, so they are never added.
    pub fn tokens(&self) -> Option<&Tokens> {
        let counted = self.serving.as_ref().map(|serving| &serving.tokens);
        let logged = self.requests.as_ref().map(|requests| &requests.tokens);
        counted
            .filter(|tokens| tokens.output.is_some())
            .or(logged)
            .or(counted)
    }

    /// Each kind of data that there is, and where it came from.
    pub fn origins(&self) -> Vec<(Topic, &Origin)> {
        let kinds = [
            (Topic::Readings, self.gpus.as_ref().map(|gpus| &gpus.origin)),
            (
                Topic::Readings,
                self.serving.as_ref().map(|serving| &serving.origin),
            ),
            (
                Topic::Requests,
                self.requests.as_ref().map(|log| &log.tokens.origin),
            ),
            (Topic::Jobs, self.jobs.as_ref().map(|jobs| &jobs.origin)),
            (Topic::Sales, self.sales.as_ref().map(|bill| &bill.origin)),
            (Topic::Costs, self.costs.as_ref().map(|bill| &bill.origin)),
        ];
        kinds
            .into_iter()
            .filter_map(|(topic, origin)| Some((topic, origin?)))
            .collect()
    }

    /// Makes doubts about a file follow every figure of a topic that it holds.
    pub fn add_doubts(&mut self, topic: Topic, doubts: &[Doubt]) {
        let origins: Vec<&mut Origin> = match topic {
            Topic::Readings => {
                let serving = self.serving.iter_mut();
                let of_serving = serving.flat_map(|it| [&mut it.origin, &mut it.tokens.origin]);
                self.gpus
                    .iter_mut()
                    .map(|it| &mut it.origin)
                    .chain(of_serving)
                    .collect()
            }
            Topic::Requests => self
                .requests
                .iter_mut()
                .map(|it| &mut it.tokens.origin)
                .collect(),
            Topic::Jobs => self.jobs.iter_mut().map(|it| &mut it.origin).collect(),
            Topic::Sales => self.sales.iter_mut().map(|it| &mut it.origin).collect(),
            Topic::Costs => self.costs.iter_mut().map(|it| &mut it.origin).collect(),
        };
        for origin in origins {
            origin.doubts.extend_from_slice(doubts);
        }
    }

    /// A warning, if the GPU readings are of another period than this data, whose figures are combined with theirs.
    pub fn period_mismatch(&self, topic: Topic) -> Option<String> {
        let read = self.gpus.as_ref()?.origin.period?;
        let (_, origin) = self.origins().into_iter().find(|it| it.0 == topic)?;
        let other = origin.period?;
        (!read.matches(other) && read != other).then(|| {
            format!(
                "The GPU readings and the {} cover different periods: {} against {}. Combining them assumes that \
                 both periods were alike.",
                topic.name().to_lowercase(),
                read.name(),
                other.name()
            )
        })
    }

    /// Every measure that is known, the most telling first.
    #[rustfmt::skip]
    pub fn list(&self) -> Vec<Measure> {
        use Unit::{Count, Money, Number, Percent, Price};
        let mut list = Vec::new();
        let mut add = |topic, id, label, meaning, unit, value: Option<f64>| {
            list.extend(value.map(|value| Measure { topic, id, label, meaning, unit, value }));
        };
        if let Some(gpus) = &self.gpus {
            let all = &gpus.total;
            add(GPUS, "gpus", "GPUs", "Physical cards", Count, Some(gpus.count as f64));
            add(GPUS, "allocated", "Allocated", "Held by a workload", Percent, all.allocated.value());
            add(GPUS, "busy", "Busy", "Mean utilization", Percent, all.busy.value());
            add(GPUS, "duty", "In use", "Time not idle", Percent, all.duty.value());
            add(GPUS, "sm_active", "SM active", "GPU cores at work", Percent, all.sm_active.value());
            add(GPUS, "observed_gpu_hours", "GPU-hours", "Covered by samples", Number, gpus.hours());
            add(GPUS, "coverage", "Coverage", "Of the period", Percent, gpus.origin.coverage);
            add(GPUS, "sm_occupancy", "SM occupancy", "How full the working parts are", Percent, gpus.sm_occupancy.value());
            add(GPUS, "memory_bandwidth", "Memory bandwidth", "Time moving data", Percent, gpus.memory_bandwidth.value());
            add(GPUS, "power", "Watts a GPU", "The board alone", Count, gpus.power.value());
        }
        if let Some(bill) = self.sales.as_ref().or(self.costs.as_ref()) {
            let (all, sold) = (&bill.total, self.sales.is_some());
            add(BILLING, "revenue", "Revenue", "After credits", Money, sold.then(|| all.net()));
            add(BILLING, "billed_gpu_hours", "Hours billed", "With an amount", Number, Some(all.billed_hours));
            add(BILLING, "unbilled_gpu_hours", "Hours not billed", "Trials, own use", Number, Some(all.unbilled_hours));
            add(BILLING, "realized_rate", if sold { "Realized rate" } else { "Rate paid" }, "Per billed GPU-hour", Price, all.rate());
        }
        if let Some(bill) = &self.costs {
            add(BILLING, "paid_amount", "Paid for GPUs", "After credits", Price, Some(bill.total.net()));
            add(BILLING, "paid_rate", "Rate paid", "Per GPU-hour", Price, bill.total.rate().filter(|_| self.sales.is_some()));
        }
        if let Some(jobs) = &self.jobs {
            add(JOBS, "job_gpu_hours", "GPU-hours in jobs", "GPUs times duration", Number, Some(jobs.total()));
            let mut ended = |id, label, meaning, outcome| add(JOBS, id, label, meaning, Number, jobs.has_states().then(|| jobs.hours(outcome)));
            ended("completed_gpu_hours", "Completed", "GPU-hours", Outcome::Completed);
            ended("failed_gpu_hours", "Failed", "GPU-hours", Outcome::Failed);
            ended("timeout_gpu_hours", "Out of time", "GPU-hours", Outcome::Timeout);
            ended("cancelled_gpu_hours", "Cancelled", "GPU-hours", Outcome::Cancelled);
            ended("running_gpu_hours", "Still running", "GPU-hours", Outcome::Running);
        }
        if let Some(serving) = &self.serving {
            add(SERVING, "serving_duty", "Serving", "Time with a request in flight", Percent, serving.total.duty.value());
            add(SERVING, "mean_running", "Requests in flight", "On average, while serving", Number, serving.mean_running());
        }
        add(SERVING, "requests", "Requests", "Served", Count, self.tokens().and_then(|all| all.requests).or_else(|| self.requests.as_ref()?.tokens.requests));
        add(SERVING, "output_tokens", "Output tokens", "Written by the model", Count, self.tokens().and_then(|all| all.output));
        add(SERVING, "input_tokens", "Input tokens", "Read by the model", Count, self.tokens().and_then(|all| all.input));
        add(SERVING, "cached_tokens", "Cached tokens", "Of the input", Count, self.tokens().and_then(|all| all.cached));
        add(SERVING, "peak_ratio", "Peak over mean", "Output in the busiest five minutes", Number, self.tokens().and_then(|all| all.peak_ratio));
        list
    }
}
