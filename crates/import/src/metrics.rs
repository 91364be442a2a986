//! The metrics that can be measured: their names, meanings and scales. A new exporter is a new name here.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Meaning {
    Busy,
    /// Stands in for `Busy` where a GPU has nothing else, as under MIG.
    EngineActive,
    /// A share of time in use that a query has already averaged.
    Duty,
    SmActive,
    SmOccupancy,
    MemoryBandwidth,
    Power,
    Running,
    OutputTokens,
    InputTokens,
}

impl Meaning {
    pub fn is_serving(self) -> bool {
        matches!(self, Self::Running | Self::OutputTokens | Self::InputTokens)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scale {
    Percent,
    Ratio,
    Watts,
    Count,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Metric(pub Meaning, pub Scale);

pub const BUSY_PERCENT: Metric = Metric(Meaning::Busy, Scale::Percent);
pub const POWER: Metric = Metric(Meaning::Power, Scale::Watts);
pub const RUNNING: Metric = Metric(Meaning::Running, Scale::Count);
pub const DUTY: Metric = Metric(Meaning::Duty, Scale::Ratio);

pub struct Known {
    pub metric: Metric,
    pub id: &'static str,
    pub label: &'static str,
    pub names: &'static [&'static str],
}

const fn known(
    metric: Metric,
    id: &'static str,
    label: &'static str,
    names: &'static [&'static str],
) -> Known {
    Known {
        metric,
        id,
        label,
        names,
    }
}

const fn ratio(meaning: Meaning) -> Metric {
    Metric(meaning, Scale::Ratio)
}

#[rustfmt::skip]
pub const KNOWN: &[Known] = &[
    known(BUSY_PERCENT, "busy", "GPU utilization, 0 to 100", &[
        "DCGM_FI_DEV_GPU_UTIL", "DCGM_FI_DEV_GPU_UTIL_RATIO", "dcgm_gpu_utilization", "utilization.gpu",
        "gpu_gfx_activity", "amd_gpu_gfx_activity",
    ]),
    known(ratio(Meaning::Busy), "busy_ratio", "GPU utilization, 0 to 1", &["nvidia_smi_utilization_gpu_ratio"]),
    known(ratio(Meaning::EngineActive), "engine_active", "Graphics engine activity, 0 to 1", &[
        "DCGM_FI_PROF_GR_ENGINE_ACTIVE", "DCGM_FI_PROF_GR_ENGINE_UTIL_RATIO",
    ]),
    known(DUTY, "duty", "Share of time in use, 0 to 1", &[]),
    known(ratio(Meaning::SmActive), "sm_active", "SM activity, 0 to 1", &[
        "DCGM_FI_PROF_SM_ACTIVE", "DCGM_FI_PROF_SM_UTIL_RATIO",
    ]),
    known(Metric(Meaning::SmActive, Scale::Percent), "sm_percent", "SM activity, 0 to 100", &[]),
    known(ratio(Meaning::SmOccupancy), "sm_occupancy", "SM occupancy, 0 to 1", &["DCGM_FI_PROF_SM_OCCUPANCY"]),
    known(ratio(Meaning::MemoryBandwidth), "bandwidth", "Memory bandwidth, 0 to 1", &["DCGM_FI_PROF_DRAM_ACTIVE"]),
    known(POWER, "power", "Board power, watts", &[
        "DCGM_FI_DEV_POWER_USAGE", "power.draw", "nvidia_smi_power_draw_watts",
    ]),
    known(RUNNING, "running", "Requests in flight", &[
        "vllm:num_requests_running", "sglang:num_running_reqs", "tgi_batch_current_size",
    ]),
    known(Metric(Meaning::OutputTokens, Scale::Count), "output_counter", "Output tokens, a running total", &[
        "vllm:generation_tokens_total", "sglang:generation_tokens_total",
    ]),
    known(Metric(Meaning::InputTokens, Scale::Count), "input_counter", "Input tokens, a running total", &[
        "vllm:prompt_tokens_total", "sglang:prompt_tokens_total",
    ]),
];

/// A name's letters and digits in lower case, so that spelling, `:` and `_` make no difference.
pub fn squeezed(name: &str) -> impl Iterator<Item = char> {
    name.chars()
        .filter(|letter| letter.is_alphanumeric())
        .map(|letter| letter.to_ascii_lowercase())
}

impl Metric {
    pub fn named(name: &str) -> Option<Self> {
        let matches = |known: &&Known| {
            known
                .names
                .iter()
                .any(|candidate| squeezed(candidate).eq(squeezed(name)))
        };
        KNOWN.iter().find(matches).map(|known| known.metric)
    }

    /// The reading with shares as percentages, or `None` for a bad value such as DCGM's blank markers.
    #[inline]
    pub fn clean(self, raw: f64) -> Option<f64> {
        let (value, full_scale) = match self {
            Self(_, Scale::Percent) => (raw, 100.0),
            Self(_, Scale::Ratio) => (raw * 100.0, 100.0),
            Self(_, Scale::Watts) => (raw, 10_000.0),
            Self(Meaning::Running, _) => (raw, 1e8),
            Self(_, Scale::Count) => (raw, 1e15),
        };
        (0.0..=2.0 * full_scale)
            .contains(&value)
            .then_some(if value < full_scale {
                value
            } else {
                full_scale
            })
    }
}

/// The share of a GPU that a MIG profile such as `3g.40gb` holds, wherever it stands in `name`.
pub fn mig_share(name: &str, model: &str) -> Option<f64> {
    let name = name.to_ascii_lowercase();
    let (before, memory) = name.split_once("g.")?;
    let parts = before.chars().next_back()?.to_digit(10)?;
    memory
        .starts_with(|digit: char| digit.is_ascii_digit())
        .then_some(())?;
    let described = format!("{name} {}", model.to_ascii_lowercase());
    let in_quarters = described
        .split(|letter: char| !letter.is_ascii_alphanumeric())
        .any(|word| word == "a30")
        || described.contains("rtx pro 6000")
        || ["1g.6gb", "2g.12gb", "4g.24gb"]
            .iter()
            .any(|only_a30| name.contains(only_a30));
    Some((f64::from(parts) / if in_quarters { 4.0 } else { 7.0 }).min(1.0))
}
