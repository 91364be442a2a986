//! What a file holds once read, whatever its format: the hand-over from readers to measures.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

pub use super::account::Account;
use super::doubt::Topic;
use super::metrics::Meaning;
use super::samples::Samples;

#[derive(Default)]
pub struct Records {
    /// The id of the file.
    pub file: u32,
    pub series: Vec<Series>,
    pub jobs: Vec<Job>,
    pub bill: Option<Bill>,
    pub requests: Option<RequestLog>,
    pub account: Account,
}

impl Records {
    pub fn topics(&self) -> impl Iterator<Item = Topic> + use<> {
        let paid = self.bill.as_ref().map(|bill| bill.paid);
        let held = [
            (Topic::Readings, !self.series.is_empty()),
            (Topic::Requests, self.requests.is_some()),
            (Topic::Jobs, !self.jobs.is_empty()),
            (Topic::Sales, paid == Some(false)),
            (Topic::Costs, paid == Some(true)),
        ];
        held.into_iter()
            .filter_map(|(topic, holds)| holds.then_some(topic))
    }
}

pub struct Series {
    pub meaning: Meaning,
    pub subject: Subject,
    /// Without times, a sample's time is the number of its poll.
    pub timed: bool,
    /// Whether a workload holds the GPU; `None` if the file names no workload anywhere.
    pub allocated: Option<bool>,
    pub samples: Samples,
}

/// What a series describes. A label that is absent is empty.
#[derive(Clone, Default)]
pub struct Subject {
    pub uuid: String,
    pub host: String,
    pub index: String,
    pub model: String,
    pub namespace: String,
    /// A MIG slice's id and its share of the GPU.
    pub slice: Option<(u64, f64)>,
    /// The same for every copy of one serving engine's series.
    pub engine: u64,
    /// Tells those copies apart.
    pub copy: u64,
    /// Whether a router reported it about the engine at `host`.
    pub routed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Completed,
    Failed,
    Timeout,
    Cancelled,
    Running,
}

pub struct Job {
    /// Equal for the same attempt in two files.
    pub identity: u64,
    pub start: Option<i64>,
    pub seconds: f64,
    pub gpus: f32,
    pub outcome: Outcome,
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
    /// Whether a row is the total of an hour, a day or a month, as opposed to one request.
    pub holds_totals: bool,
}

pub fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
