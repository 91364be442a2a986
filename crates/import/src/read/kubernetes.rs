//! kube-state-metrics: pods' requests and phases, and nodes' capacity.

use super::labels::Labels;
use crate::digest::digest;
use crate::doubt::Kind;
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

/// What the files hold between them, since each metric may come in one of its own.
pub struct ClusterMetrics {
    /// Hours, or a share of the nodes' GPUs.
    give_a_figure: bool,
    have_phases: bool,
}

impl ClusterMetrics {
    pub fn among(all: &[&Series]) -> Self {
        let of = |meaning| all.iter().filter(move |series| series.meaning == meaning);
        let holds = |meaning| of(meaning).next().is_some();
        let has_history = of(Meaning::Requested).any(|it| it.timed && it.samples.count() > 1);
        Self {
            give_a_figure: has_history || (holds(Meaning::Requested) && holds(Meaning::Capacity)),
            have_phases: holds(Meaning::PodRunning),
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
        let has_requests = series.iter().any(|it| it.meaning == Meaning::Requested);
        if has_requests && self.give_a_figure && !self.have_phases {
            account.doubt(Kind::LeftOut, NO_PHASES);
        }
        Ok(())
    }
}
