//! The labels of kube-state-metrics: pods' requests and phases, and nodes' capacity.

use super::labels::Labels;
use crate::metrics::Meaning;
use crate::mig;
use crate::records::{Part, Subject, digest};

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
