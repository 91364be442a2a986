//! kube-state-metrics: pods' requests and phases, and nodes' capacity.

use std::collections::HashSet;

use super::labels::Labels;
use crate::calendar::{MINUTE, Period};
use crate::digest::digest;
use crate::doubt::{Kind, MATERIAL};
use crate::metrics::{Meaning, Thing};
use crate::mig;
use crate::problem::Cause;
use crate::records::{Part, Records, Series, Subject};

/// Resource names as kube-state-metrics writes them, with `_` for every other sign.
const GPU_RESOURCES: &[&str] = &["nvidia_com_gpu", "amd_com_gpu", "habana_ai_gaudi"];

/// A pod is a `group`, and each of its containers' resources a `member`.
pub fn describe(labels: &Labels, meaning: Meaning) -> Option<Subject> {
    let namespace = labels.get(&["exported_namespace", "namespace"]);
    let pod = labels.get(&["exported_pod", "pod"]);
    let container = labels.get(&["exported_container", "container"]);
    let node = labels.get(&["exported_node", "node"]);
    let resource = labels.get(&["resource"]);
    let mut subject = Subject {
        group: digest((namespace, pod)),
        member: digest((container, resource)),
        host: node.into(),
        namespace: namespace.into(),
        ..Subject::default()
    };
    if meaning == Meaning::PodRunning {
        return (labels.get(&["phase"]) == "Running").then_some(subject);
    } else if meaning == Meaning::Capacity {
        (subject.group, subject.member) = (digest(node), digest(resource));
    }
    subject.part = Some(Part {
        id: subject.member,
        share: gpus_in_one(resource)?,
    });
    Some(subject)
}

fn gpus_in_one(resource: &str) -> Option<f64> {
    let resource = resource.replace(['.', '/', '-'], "_");
    match resource.strip_prefix("nvidia_com_mig_") {
        Some(profile) => mig::share(&profile.replace('_', "."), ""),
        None => GPU_RESOURCES.contains(&resource.as_str()).then_some(1.0),
    }
}

const NO_PHASES: &str =
    "No file holds kube_pod_status_phase, so pods that have finished count as running.";

const FEW_PHASES: &str = "The pods' phases cover only some of the time or namespaces of these requests, and the \
    rest count as not running. Export both for the same period and namespaces.";

/// What the files hold between them, since each metric may come in one of its own.
pub struct ClusterMetrics {
    /// Hours, or a share of the nodes' GPUs.
    give_a_figure: bool,
    /// The warning for requests, if the pods' phases do not cover them.
    phases_lacking: Option<&'static str>,
}

impl ClusterMetrics {
    pub fn among(all: &[&Series]) -> Self {
        let of = |meaning| all.iter().filter(move |series| series.meaning == meaning);
        let holds = |meaning| of(meaning).next().is_some();
        let has_history = of(Meaning::Requested).any(|it| it.timed && it.samples.count() > 1);
        let warning = if holds(Meaning::PodRunning) {
            FEW_PHASES
        } else {
            NO_PHASES
        };
        Self {
            give_a_figure: has_history || (holds(Meaning::Requested) && holds(Meaning::Capacity)),
            phases_lacking: (share_with_no_phases(all) > MATERIAL).then_some(warning),
        }
    }

    /// Refuses a file that is of no use, and keeps its warning up to date.
    pub fn check(
        &self,
        Records {
            series, account, ..
        }: &mut Records,
    ) -> Result<(), Cause> {
        let is_about_cluster = |series: &Series| series.meaning.thing() == Thing::Cluster;
        if !self.give_a_figure && !series.is_empty() && series.iter().all(is_about_cluster) {
            return Err(Cause::NoPodHistory);
        }
        account.trust(NO_PHASES);
        account.trust(FEW_PHASES);
        let has_requests = series.iter().any(|it| it.meaning == Meaning::Requested);
        if let Some(warning) = self
            .phases_lacking
            .filter(|_| has_requests && self.give_a_figure)
        {
            account.doubt(Kind::LeftOut, warning);
        }
        Ok(())
    }
}

/// Of the requests' samples. A query may ask only for running pods, so no single pod's absence shows anything.
fn share_with_no_phases(all: &[&Series]) -> f64 {
    let of = |meaning| all.iter().filter(move |series| series.meaning == meaning);
    let span = |series: &Series| {
        series.samples.range().map(|(start, last)| Period {
            start,
            end: last + 1,
        })
    };
    let namespaces: HashSet<_> = of(Meaning::PodRunning)
        .map(|it| &it.subject.namespace)
        .collect();
    let covered = Period::covering(of(Meaning::PodRunning).filter_map(|it| span(it)));
    let (mut samples, mut with_phases) = (0.0, 0.0);
    for request in of(Meaning::Requested) {
        let count = request.samples.count() as f64;
        samples += count;
        if let Some((own, covered)) = span(request)
            .zip(covered)
            .filter(|_| namespaces.contains(&request.subject.namespace))
        {
            // Queries that were run one after another begin and end a little apart.
            let near = Period {
                start: covered.start - 5 * MINUTE,
                end: covered.end + 5 * MINUTE,
            };
            with_phases += count * own.overlap(near) as f64 / own.length() as f64;
        }
    }
    1.0 - with_phases / samples
}
