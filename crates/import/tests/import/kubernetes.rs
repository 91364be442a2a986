//! kube-state-metrics.

use crate::visit::{Visit, import};
use crate::{UTIL, matrix, series, steady};

const REQUESTS: &str = "kube_pod_container_resource_requests";
const PHASE: &str = "kube_pod_status_phase";

/// Over an hour, `train` runs on four GPUs until minute 30, `serve` on one throughout, and `queued` never.
fn requests() -> Vec<String> {
    let of = |labels: &str, count| steady(REQUESTS, &format!("namespace=n,{labels}"), 0..60, count);
    vec![
        of("pod=train,container=a,node=x,resource=nvidia_com_gpu", 3.0),
        of("pod=train,container=b,node=x,resource=nvidia_com_gpu", 1.0),
        of("pod=train,container=a,node=x,resource=cpu", 32.0),
        of(
            "pod=serve,container=a,node=x,resource=nvidia_com_gpu,instance=shard-0",
            1.0,
        ),
        of(
            "pod=serve,container=a,node=x,resource=nvidia_com_gpu,instance=shard-1",
            1.0,
        ),
        of("pod=queued,container=a,resource=nvidia_com_gpu", 8.0),
    ]
}

fn phases() -> Vec<String> {
    let until_30 = (0..60).map(|minute| (minute, u8::from(minute < 30)));
    vec![
        series(PHASE, "namespace=n,pod=train,phase=Running", until_30),
        steady(PHASE, "namespace=n,pod=train,phase=Succeeded", 30..60, 1.0),
        steady(PHASE, "namespace=n,pod=serve,phase=Running", 0..60, 1.0),
        steady(PHASE, "namespace=n,pod=queued,phase=Running", 0..60, 0.0),
    ]
}

fn capacity() -> Vec<String> {
    ["kube_node_status_capacity", "kube_node_status_allocatable"]
        .map(|name| steady(name, "node=x,resource=nvidia_com_gpu", 0..60, 8.0))
        .into()
}

#[test]
fn only_running_pods_hold_gpus() {
    let (requests, phases) = (matrix(&requests()), matrix(&phases()));
    import(format!("{requests}{phases}"))
        .gives(&[("job_gpu_hours", 3.0)])
        .lacks("allocated")
        .is_quiet();
    import(requests)
        .gives(&[("job_gpu_hours", 5.0)])
        .warns("left-out");
}

#[test]
fn the_nodes_capacity_gives_the_share_allocated() {
    let visit = import(matrix(&[requests(), phases(), capacity()].concat()));
    visit
        .gives(&[
            ("gpus", 8.0),
            ("observed_gpu_hours", 8.0),
            ("allocated", 37.5),
        ])
        .lacks("busy")
        .is_quiet();
    // The GPUs' own readings describe the same cards.
    visit
        .and(matrix(&[steady(UTIL, "UUID=a", 0..60, 50.0)]))
        .gives(&[("gpus", 1.0), ("job_gpu_hours", 3.0)]);
}

#[test]
fn each_metric_may_come_in_a_file_of_its_own() {
    let files = [("capacity", capacity()), ("requests", requests())];
    let visit = Visit::new().and_all(files.map(|(name, all)| (name, matrix(&all).into_bytes())));
    visit.warns("left-out");
    visit
        .and(matrix(&phases()))
        .gives(&[("job_gpu_hours", 3.0), ("allocated", 37.5)])
        .is_quiet();
}

#[test]
fn files_wait_for_the_requests_but_not_past_other_data() {
    import(matrix(&capacity()))
        .and(matrix(&phases()))
        .and(matrix(&requests()))
        .gives(&[("job_gpu_hours", 3.0), ("allocated", 37.5)])
        .is_quiet();
    import(matrix(&capacity()))
        .and(matrix(&[steady(UTIL, "UUID=a", 0..60, 50.0)]))
        .is("done");
}

#[test]
fn phases_of_a_shorter_time_or_another_namespace_get_a_warning() {
    for (labels, minutes) in [("namespace=n", 30..60), ("namespace=other", 0..60)] {
        let phase = steady(
            PHASE,
            &format!("{labels},pod=serve,phase=Running"),
            minutes,
            1.0,
        );
        import(matrix(&[requests(), capacity()].concat()))
            .and(matrix(&[phase]))
            .warns("left-out")
            .says("phases cover only some");
    }
}

#[test]
fn a_mig_slice_is_a_part_of_a_gpu() {
    let all = [
        steady(
            REQUESTS,
            "pod=p,node=x,resource=nvidia_com_mig_3g_40gb",
            0..60,
            2.0,
        ),
        steady(PHASE, "pod=p,phase=Running", 0..60, 1.0),
    ];
    import(matrix(&all)).gives(&[("job_gpu_hours", 6.0 / 7.0)]);
}

pub const SCRAPE: &str = "kube_node_status_capacity{node=\"x\",resource=\"nvidia_com_gpu\"} 8\n\
    kube_pod_container_resource_requests{pod=\"p\",node=\"x\",resource=\"nvidia_com_gpu\"} 2\n\
    kube_pod_container_resource_requests{pod=\"q\",node=\"x\",resource=\"nvidia_com_gpu\"} 4\n\
    kube_pod_status_phase{pod=\"p\",phase=\"Running\"} 1\n\
    kube_pod_status_phase{pod=\"q\",phase=\"Running\"} 0\n";

#[test]
fn one_scrape_gives_a_share_and_no_hours() {
    import(SCRAPE)
        .gives(&[("gpus", 8.0), ("allocated", 25.0)])
        .lacks("job_gpu_hours")
        .lacks("observed_gpu_hours");
}

#[test]
fn what_gives_no_figure_is_an_error_with_the_command() {
    import(matrix(&capacity())).fails("kube_pod_container_resource_requests");
    import(SCRAPE.split_once('\n').unwrap().1).fails("kube_node_status_capacity");
}
