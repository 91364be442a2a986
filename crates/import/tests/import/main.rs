//! Import, driven as the page drives it: files and answers in, screens out.

mod awkward;
mod billing;
mod charges;
mod clouds;
mod errors;
mod everyday;
mod gpus;
mod identity;
mod jobs;
mod kubernetes;
mod logs;
mod mutations;
mod offers;
mod overlap;
mod pairing;
mod pbs;
mod periods;
mod prometheus;
mod requests;
mod saving;
mod serving;
mod session;
mod shared;
mod sheets;
mod slurm;
mod tables;
mod totals;
mod visit;
mod windows;

/// 1 January 2026, a Thursday, in seconds.
const START: i64 = 1_767_225_600;
const UTIL: &str = "DCGM_FI_DEV_GPU_UTIL";

/// One series of a Prometheus matrix, from (minute, value) pairs. Labels are written `key=value,key=value`.
fn series(
    name: &str,
    labels: &str,
    samples: impl IntoIterator<Item = (i64, impl ToString)>,
) -> String {
    let labels = labels.split(',').filter_map(|label| label.split_once('='));
    let named = [("__name__", name)]
        .into_iter()
        .filter(|_| !name.is_empty())
        .chain(labels);
    let labels: Vec<_> = named
        .map(|(key, value)| format!(r#""{key}":"{value}""#))
        .collect();
    let pair = |(minute, value): (i64, _)| {
        format!(
            r#"[{},"{}"]"#,
            START + minute * 60,
            ToString::to_string(&value)
        )
    };
    let values: Vec<_> = samples.into_iter().map(pair).collect();
    format!(
        r#"{{"metric":{{{}}},"values":[{}]}}"#,
        labels.join(","),
        values.join(",")
    )
}

/// The same value every minute.
fn steady(name: &str, labels: &str, minutes: std::ops::Range<i64>, value: f64) -> String {
    series(name, labels, minutes.map(|minute| (minute, value)))
}

fn matrix(series: &[String]) -> String {
    format!(
        r#"{{"status":"success","data":{{"resultType":"matrix","result":[{}]}}}}"#,
        series.join(",")
    )
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut packer, bytes).unwrap();
    packer.finish().unwrap()
}

#[track_caller]
fn assert_near(got: f64, want: f64) {
    assert!(
        (got - want).abs() <= 1e-6 * want.abs().max(1.0),
        "got {got}, not {want}"
    );
}
