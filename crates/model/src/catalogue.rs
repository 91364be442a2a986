//! Published figures for GPUs, open models and APIs, as the files in `catalogue/` hold them.
//! Prices are in US dollars.

use serde::Deserialize;

use crate::reference::{Day, PriceDates, day};

/// The words before, of and after the link that the rents' licence asks for.
pub const RENTS_CREDIT: [&str; 3] = [
    "Catalogue rents are by ",
    "gpurentalprices.com",
    " (CC BY 4.0).",
];
/// How the account of an estimate begins.
pub(crate) const ESTIMATE: &str = "Our estimate: ";

#[derive(Clone, Debug, Default, Deserialize, PartialEq)]
#[serde(default)]
pub struct Catalogue {
    pub gpus: Vec<Gpu>,
    pub models: Vec<Model>,
    pub apis: Vec<Api>,
}

/// A figure, with where it came from.
#[derive(Clone, Debug, Deserialize, PartialEq)]
pub struct Listed {
    /// The median, where several were published.
    pub value: f64,
    /// The lower and upper quartiles.
    pub spread: Option<(f64, f64)>,
    pub source: String,
    /// `2026-08-22` or `2026-08`, or empty if the source gives none.
    #[serde(default)]
    pub date: String,
    /// Whether part of it is our assumption.
    #[serde(default)]
    pub is_estimate: bool,
}

#[derive(Clone, Debug, Deserialize, PartialEq)]
pub struct Gpu {
    pub id: String,
    pub name: String,
    /// What exporters and schedulers call it.
    #[serde(default)]
    pub reported_as: Vec<String>,
    /// To buy one, with its share of a server.
    pub price: Listed,
    /// For an hour, on demand.
    pub rent: Listed,
    /// At full load, with its share of a server.
    pub kw: Listed,
    /// In units of 10⁹ bytes, so a card sold as 80 GB has 85.9.
    pub memory_gb: f64,
    pub bandwidth_gbs: f64,
    /// Dense, as are the two below. None where the chip lacks the precision.
    pub bf16_tflops: f64,
    pub fp8_tflops: Option<f64>,
    pub fp4_tflops: Option<f64>,
    /// To the other GPUs of its server, one way.
    pub link_gbs: f64,
    /// Of the plain numbers above.
    pub source: String,
    #[serde(default)]
    pub date: String,
}

/// An open model's shape. Parameters are in billions.
#[derive(Clone, Debug, Default, Deserialize, PartialEq)]
pub struct Model {
    pub id: String,
    pub name: String,
    pub total_b: f64,
    /// All but the experts that a token is not sent to.
    pub active_b: f64,
    pub layers: f64,
    pub hidden_size: f64,
    pub query_heads: f64,
    pub kv_heads: f64,
    pub head_size: f64,
    /// Latent attention caches one vector of `head_size` a layer, in place of a key and a value.
    #[serde(default)]
    pub is_latent: bool,
    /// Those of the layers that attend only to the last `window` tokens.
    #[serde(default)]
    pub window_layers: f64,
    #[serde(default)]
    pub window: f64,
    /// Routed experts in a layer, and those that a token is sent to; 0 in a dense model.
    #[serde(default)]
    pub experts: f64,
    #[serde(default)]
    pub active_experts: f64,
    pub source: String,
    #[serde(default)]
    pub date: String,
}

/// Prices for a million tokens.
#[derive(Clone, Debug, Deserialize, PartialEq)]
pub struct Api {
    pub id: String,
    pub name: String,
    pub provider: String,
    /// The id of the open model that it hosts; none for a closed model.
    pub model: Option<String>,
    pub input: Listed,
    /// The input price, where there is no discount.
    pub cached: Listed,
    pub output: Listed,
}

impl Catalogue {
    pub fn gpu(&self, id: &str) -> Option<&Gpu> {
        self.gpus.iter().find(|gpu| gpu.id == id)
    }

    pub fn model(&self, id: &str) -> Option<&Model> {
        self.models.iter().find(|model| model.id == id)
    }

    pub fn api(&self, id: &str) -> Option<&Api> {
        self.apis.iter().find(|api| api.id == id)
    }

    pub fn closed_apis(&self) -> impl Iterator<Item = &Api> {
        self.apis.iter().filter(|api| api.model.is_none())
    }

    /// The first is the median of the others, where there are several.
    pub fn hosts<'a>(&'a self, model: &str) -> impl Iterator<Item = &'a Api> {
        let hosts_it = move |api: &&Api| api.model.as_deref() == Some(model);
        self.apis.iter().filter(hosts_it)
    }

    /// The GPU that an export calls `reported`. The whole name must match: an H100 NVL is not an H100.
    pub fn gpu_named(&self, reported: &str) -> Option<&Gpu> {
        let reported = bare(reported);
        self.gpus.iter().find(|gpu| {
            let mut names = gpu.reported_as.iter().chain([&gpu.id, &gpu.name]);
            names.any(|name| bare(name) == reported)
        })
    }

    /// The GPU that all these names stand for. A mixed fleet has none.
    pub fn one_gpu_among(&self, reported: &[String]) -> Option<&Gpu> {
        let gpu = self.gpu_named(reported.first()?)?;
        let is_it = |name: &String| self.gpu_named(name).is_some_and(|it| it.id == gpu.id);
        reported.iter().all(is_it).then_some(gpu)
    }
}

/// A GPU's name without its maker, case and punctuation, in which exporters differ.
fn bare(name: &str) -> String {
    const BRANDS: [&str; 5] = ["nvidia", "geforce", "tesla", "amd", "instinct"];
    name.to_ascii_lowercase()
        .split(|letter: char| !letter.is_ascii_alphanumeric())
        .filter(|word| !BRANDS.contains(word))
        .collect()
}

impl Listed {
    fn exact(value: f64, source: &str, date: &str) -> Self {
        Self {
            value,
            spread: None,
            source: source.into(),
            date: date.into(),
            is_estimate: false,
        }
    }

    /// The line that credits it: "Our estimate: a card's price and …, 2026-06".
    pub fn account(&self) -> String {
        let lead = if self.is_estimate { ESTIMATE } else { "" };
        let date = if self.date.is_empty() {
            "undated"
        } else {
            &self.date
        };
        [lead, &self.source, ", ", date].concat()
    }

    pub fn day(&self) -> Option<Day> {
        let mut parts = self.date.split('-').map(|part| part.parse::<u16>().ok());
        let (year, month) = (parts.next()??, parts.next()??);
        let of_month = parts.next().unwrap_or(Some(1))?;
        Some(day(year.into(), month.into(), of_month.into()))
    }

    /// For a price: that it is over six months old, or has no date.
    pub fn warning(&self, today: Day) -> Option<&'static str> {
        let quoted = self.day();
        PriceDates { quoted, ends: None }.warning(today)
    }
}

impl Gpu {
    /// One of its plain numbers, with their source.
    pub fn listed(&self, value: f64) -> Listed {
        Listed::exact(value, &self.source, &self.date)
    }
}

impl Model {
    /// One of its numbers, with their source.
    pub fn listed(&self, value: f64) -> Listed {
        Listed::exact(value, &self.source, &self.date)
    }
}
