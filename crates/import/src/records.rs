//! What a file holds once read, whatever its format: the hand-over from readers to measures.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

pub use super::account::Account;
use super::metrics::Meaning;
use super::samples::Samples;

#[derive(Default)]
pub struct Records {
    pub series: Vec<Series>,
    pub jobs: Vec<Job>,
    pub bill: Option<Bill>,
    pub requests: Option<RequestLog>,
    pub account: Account,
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
}

pub struct Charge {
    /// Equal for the same row in two files.
    pub identity: u64,
    pub date: Option<i64>,
    pub tier: Rc<str>,
    pub gpu_hours: f64,
    pub amount: f64,
}

/// Token counts, one sample a request.
#[derive(Default)]
pub struct RequestLog {
    pub input: Samples,
    pub output: Samples,
}

pub fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
