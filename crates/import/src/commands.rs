//! The export commands and queries that the page offers to copy.

use super::metrics::KNOWN;

pub const NVIDIA_SMI: &str = "nvidia-smi --query-gpu=timestamp,uuid,name,utilization.gpu,power.draw --format=csv -l 60 > gpus.csv";

/// One series a GPU, so that a short-lived pod weighs no more than its time.
pub const DUTY_QUERY: &str =
    "avg_over_time((max by (UUID) (DCGM_FI_DEV_GPU_UTIL) > bool 5)[7d:1m])";

pub const PANEL_QUERY: &str = "max by (UUID) (DCGM_FI_DEV_GPU_UTIL)";

/// The filter drops idle samples, which duty already accounts for.
pub const RUNNING_QUERY: &str = "avg_over_time((vllm:num_requests_running > 0)[7d:1m])";

pub const SM_COUNTER: &str = "DCGM_FI_PROF_SM_ACTIVE, gauge, Share of cycles with a warp on an SM.";

pub fn gpu_metrics() -> String {
    pattern(false)
}

pub fn serving_metrics() -> String {
    pattern(true)
}

/// Matches every name that can be measured. Those with a dot are nvidia-smi's columns.
fn pattern(serving: bool) -> String {
    let names = KNOWN
        .iter()
        .filter(|known| known.metric.0.is_serving() == serving)
        .flat_map(|known| known.names);
    names
        .filter(|name| !name.contains('.'))
        .map(|name| name.replace(':', "[:_]"))
        .collect::<Vec<_>>()
        .join("|")
}

/// The finest whole-minute step, in seconds, that keeps a series within Prometheus's 11,000 points.
pub fn step_seconds(days: u32) -> u32 {
    (days * 1440).div_ceil(11_000).max(1) * 60
}

pub fn prometheus(metrics: &str, days: u32, file: &str) -> String {
    format!(
        "curl -sG http://localhost:9090/api/v1/query_range \\\n  --data-urlencode 'query={{__name__=~\"{metrics}\"}}' \\\n  \
         -d start=$(($(date +%s) - {days} * 86400)) -d end=$(date +%s) -d step={} \\\n  | gzip > {file}.json.gz",
        step_seconds(days)
    )
}

pub fn victoria_metrics(days: u32) -> String {
    let metrics = gpu_metrics();
    format!(
        "curl -s http://localhost:8428/api/v1/export \\\n  --data-urlencode 'match[]={{__name__=~\"{metrics}\"}}' \\\n  \
         -d start=$(($(date +%s) - {days} * 86400)) | gzip > gpu-metrics.jsonl.gz"
    )
}

/// Whole jobs only, with every attempt, cut to the period.
pub fn sacct(days: u32) -> String {
    format!(
        "TZ=UTC sacct -a -X -D -T -P -S now-{days}days -E now \\\n  -o JobID,State,Start,End,ElapsedRaw,AllocTRES > jobs.txt"
    )
}
