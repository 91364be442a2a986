//! A series' labels: parsed from Prometheus's notation, then reduced to the [`Subject`] that they describe.

use crate::metrics::{Meaning, mig_share};
use crate::records::{Subject, digest};

pub const NAME: &str = "__name__";

/// Labels that differ between copies of one engine's series.
const COPY_LABELS: &[&str] = &[
    "tp_rank",
    "pp_rank",
    "moe_ep_rank",
    "ep_rank",
    "rank",
    "replica",
    "prometheus_replica",
    NAME,
];
const EXPORTER_NAMES: &[&str] = &["dcgm", "gpu-exporter", "metrics-exporter", "smi-exporter"];

#[derive(Clone, Default)]
pub struct Labels(pub Vec<(String, String)>);

impl Labels {
    /// Reads `name{key="value",...}`, either part of which may be missing, and returns what follows it too.
    pub fn parse(text: &str) -> Option<(Self, &str)> {
        let mut labels = Self::default();
        let (name, mut rest) = bare_name(text);
        if name.starts_with(|first: char| first.is_ascii_digit()) {
            return None;
        }
        labels.add(NAME, name);
        let Some(inside) = rest.trim_start().strip_prefix('{') else {
            return (!name.is_empty()).then_some((labels, rest));
        };
        rest = inside;
        loop {
            rest = rest.trim_start_matches([' ', '\t', ',']);
            if let Some(after) = rest.strip_prefix('}') {
                return Some((labels, after));
            }
            let (key, after) = match bare_name(rest) {
                ("", _) => quoted(rest)?,
                (key, after) => (key.into(), after),
            };
            rest = after.trim_start();
            if let Some(after) = rest.strip_prefix('=') {
                let (value, after) = quoted(after.trim_start())?;
                labels.add(&key, &value);
                rest = after;
            } else if rest.starts_with([',', '}']) {
                labels.add(NAME, &key);
            } else {
                return None;
            }
        }
    }

    /// An empty value is no label, as in Prometheus.
    pub fn add(&mut self, key: &str, value: &str) {
        if !value.is_empty() {
            self.0.push((key.into(), value.into()));
        }
    }

    /// The value of the first of `keys` that is present, or nothing.
    pub fn get(&self, keys: &[&str]) -> &str {
        let find = |key: &&str| {
            self.0
                .iter()
                .find(|(name, _)| name.eq_ignore_ascii_case(key))
        };
        keys.iter().find_map(find).map_or("", |(_, value)| value)
    }

    /// The same whatever the labels' order.
    pub fn digest_without(&self, skipped: &[&str]) -> u64 {
        self.0
            .iter()
            .filter(|(key, _)| !skipped.contains(&key.as_str()))
            .map(digest)
            .fold(0, u64::wrapping_add)
    }

    pub fn text(&self) -> String {
        let pairs: Vec<_> = self
            .0
            .iter()
            .map(|(key, value)| format!("{key}={value}"))
            .collect();
        pairs.join(", ")
    }

    /// The workload that Prometheus or Slurm has put beside the exporter's own labels.
    pub fn workload(&self) -> &str {
        self.get(&["exported_pod", "hpc_job"])
    }

    /// The pod, unless its name shows it to be the exporter's own.
    pub fn foreign_pod(&self) -> &str {
        let pod = self.get(&["pod", "pod_name"]);
        let is_exporter = |name: &str| {
            EXPORTER_NAMES
                .iter()
                .any(|exporter| name.contains(exporter))
        };
        if is_exporter(pod) || is_exporter(self.get(&["container"])) {
            ""
        } else {
            pod
        }
    }

    pub fn subject(&self, meaning: Meaning) -> Subject {
        if meaning.is_serving() {
            self.engine()
        } else {
            self.gpu()
        }
    }

    fn gpu(&self) -> Subject {
        let uuid = self.get(&["uuid", "gpu_uuid"]).to_ascii_lowercase();
        let model = self.get(&["modelName", "card_model", "model", "name"]);
        let profile = self.get(&["GPU_I_PROFILE"]);
        Subject {
            uuid: uuid.trim_start_matches("gpu-").into(),
            host: self
                .get(&["hostname", "host", "node", "kubernetes_node", "instance"])
                .into(),
            index: self
                .get(&[
                    "gpu",
                    "index",
                    "gpu_id",
                    "gpu_index",
                    "minor_number",
                    "device",
                ])
                .into(),
            model: model.into(),
            namespace: self.get(&["exported_namespace", "namespace"]).into(),
            slice: mig_share(profile, model)
                .map(|share| (digest((self.get(&["GPU_I_ID"]), profile)), share)),
            ..Subject::default()
        }
    }

    fn engine(&self) -> Subject {
        let server = self.get(&["server"]);
        let routed = !server.is_empty() && self.get(&["engine"]).is_empty();
        let address = if routed {
            server
        } else {
            self.get(&["instance", "pod", "host"])
        };
        let host = address
            .split_once("://")
            .map_or(address, |(_, host)| host)
            .trim_end_matches('/');
        Subject {
            engine: if routed {
                digest(host)
            } else {
                self.digest_without(COPY_LABELS)
            },
            copy: self.digest_without(&[NAME]),
            host: host.into(),
            routed,
            ..Subject::default()
        }
    }
}

fn bare_name(text: &str) -> (&str, &str) {
    let in_name = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b':' | b'.');
    text.split_at(
        text.bytes()
            .position(|byte| !in_name(byte))
            .unwrap_or(text.len()),
    )
}

fn quoted(text: &str) -> Option<(String, &str)> {
    let mut letters = text.strip_prefix('"')?.chars();
    let mut value = String::new();
    loop {
        value.push(match letters.next()? {
            '"' => return Some((value, letters.as_str())),
            '\\' => letters
                .next()
                .map(|escaped| if escaped == 'n' { '\n' } else { escaped })?,
            letter => letter,
        });
    }
}
