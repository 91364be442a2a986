//! What a file holds once read, whatever its format: the hand-over from readers to measures.

use std::rc::Rc;

pub use super::account::Account;
use super::calendar::{Period, SECOND};
use super::doubt::Topic;
use super::metrics::Meaning;
use super::samples::Samples;
use super::tags::{Tagger, TagsId};

#[derive(Default)]
pub struct Records {
    /// The id of the file.
    pub file: u32,
    pub series: Vec<Series>,
    pub jobs: Vec<Job>,
    pub job_totals: Vec<JobTotal>,
    pub bill: Option<Bill>,
    pub requests: Option<RequestLog>,
    pub account: Account,
    pub tags: Tagger,
}

impl Records {
    /// Kubernetes' pods are measured as jobs.
    pub fn holds_jobs(&self) -> bool {
        let is_of_pod = |series: &Series| series.meaning == Meaning::Requested;
        !self.jobs.is_empty() || !self.job_totals.is_empty() || self.series.iter().any(is_of_pod)
    }

    pub fn topics(&self) -> impl Iterator<Item = Topic> + use<> {
        let paid = self.bill.as_ref().map(|bill| bill.paid);
        let held = [
            (Topic::Readings, !self.series.is_empty()),
            (Topic::Requests, self.requests.is_some()),
            (Topic::Jobs, self.holds_jobs()),
            (Topic::Sales, paid == Some(false)),
            (Topic::Costs, paid == Some(true)),
        ];
        held.into_iter()
            .filter_map(|(topic, holds)| holds.then_some(topic))
    }
}

pub struct Series {
    /// Equal for the same series in two files.
    pub key: u64,
    pub meaning: Meaning,
    pub subject: Subject,
    /// Without times, a sample's time is the number of its poll.
    pub timed: bool,
    pub holder: Holder,
    pub tags: TagsId,
    pub samples: Samples,
}

/// Who a series' labels say holds the GPU.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Holder {
    Workload,
    /// It names the exporter's own pod, in the place where a workload would stand.
    Nobody,
    Unsaid,
}

/// What a series describes. A label that is absent, or that identifies nothing, is empty.
#[derive(Clone, Default)]
pub struct Subject {
    pub uuid: String,
    pub serial: String,
    pub host: String,
    pub index: String,
    pub model: String,
    pub namespace: String,
    /// A MIG slice, or one line of an engine's breakdown.
    pub part: Option<Part>,
    /// The number of one of an AMD card's partitions.
    pub partition: Option<u32>,
    /// The same for every series of one serving engine, pod or node.
    pub group: u64,
    /// Tells those series apart.
    pub member: u64,
    pub stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Part {
    pub id: u64,
    /// What its values are multiplied by, before the parts are added up.
    pub share: f64,
}

/// Which part of serving a request a series reports on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Stage {
    #[default]
    Whole,
    /// A router's report about the engine at `host`.
    Router,
    Prefill,
    Decode,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Completed,
    Failed,
    Timeout,
    Cancelled,
    Running,
    Unstated,
}

#[derive(Clone, Copy)]
pub struct Job {
    /// The digest of its id. Attempts of one job share it.
    pub id: Option<u64>,
    pub start: Option<i64>,
    pub seconds: f64,
    pub gpus: f32,
    pub outcome: Outcome,
    /// Which run of the export command listed it, in a file that several were appended to.
    pub export: u16,
    pub tags: TagsId,
}

impl Job {
    pub fn gpu_hours(&self) -> f64 {
        f64::from(self.gpus) * self.span().map_or(self.seconds / 3600.0, Period::hours)
    }

    pub fn span(&self) -> Option<Period> {
        self.start.map(|start| Period {
            start,
            end: start + (self.seconds * SECOND as f64) as i64,
        })
    }
}

/// All of one cluster's jobs over a period, with none of them listed.
#[derive(Clone)]
pub struct JobTotal {
    pub cluster: u64,
    pub period: Period,
    /// Of each row.
    pub gpu_hours: Vec<(TagsId, f64)>,
}

pub struct Bill {
    /// The user paid it, as opposed to sending it.
    pub paid: bool,
    pub currency: Option<String>,
    pub charges: Vec<Charge>,
    /// Whether a provider has invoiced the charges, if it is a provider's export and says so.
    pub invoiced: Option<bool>,
    /// A digest of the columns. Only bills with equal ones name their charges alike.
    pub shape: u64,
}

pub struct Charge {
    /// A digest of what was charged for: the customer or the resource.
    pub subject: u64,
    pub date: Option<i64>,
    /// The end of the time charged for, where the row states it.
    pub end: Option<i64>,
    pub tier: Rc<str>,
    pub gpu_hours: f64,
    pub amount: f64,
}

/// Token counts, one sample a row. A column that the file lacks has no samples.
#[derive(Default)]
pub struct RequestLog {
    /// With the cached part.
    pub input: Samples,
    pub output: Samples,
    pub cached: Samples,
    pub requests: Samples,
    /// Each model that the rows name, with its output tokens or, in rows without any, its input.
    pub models: Vec<(Vec<u8>, f64)>,
    /// Whether a row is the total of an hour, a day or a month, as opposed to one request.
    pub holds_totals: bool,
}
