//! Slurm's own output. The fixtures are from Slurm 22.05.8, on one node with four stand-in GPUs.

use crate::visit::{Visit, import};

fn fixture(name: &str) -> Vec<u8> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/slurm");
    std::fs::read(format!("{folder}/{name}")).unwrap()
}

/// The jobs slept 10 seconds on two GPUs, and 4 on one in each of two array tasks. One failed after 8; one was
/// cancelled and one requeued after 7; two had run for 11.
const SECONDS: [(&str, f64); 5] = [
    ("job_gpu_hours", 72.0),
    ("completed_gpu_hours", 28.0),
    ("failed_gpu_hours", 15.0),
    ("cancelled_gpu_hours", 7.0),
    ("running_gpu_hours", 22.0),
];

#[track_caller]
fn gives_seconds(visit: &Visit, seconds: &[(&str, f64)]) {
    for &(id, seconds) in seconds {
        visit.gives(&[(id, seconds / 3600.0)]);
    }
}

#[test]
fn our_command_and_json_give_the_same_jobs_apart_and_together() {
    let (table, json) = (fixture("sacct.txt"), fixture("sacct.json.gz"));
    for visit in [import(&table), import(&json), import(&table).and(&json)] {
        gives_seconds(&visit, &SECONDS);
        visit.warns("left-out").says("shards");
    }
}

#[test]
fn the_fixture_has_the_columns_of_our_command() {
    let table = String::from_utf8(fixture("sacct.txt")).unwrap();
    let columns = table.lines().next().unwrap().replace('|', ",");
    assert!(columns.contains("Account,User,Partition"));
    assert!(import::commands::sacct(30).contains(&format!("-o {columns} ")));
}

#[test]
fn fixed_width_is_read_if_it_is_wide_enough() {
    // Without -D the requeued attempt is not listed, and two jobs have run a second longer.
    gives_seconds(
        &import(fixture("sacct-fixed-width.txt")),
        &[("job_gpu_hours", 67.0)],
    );
    import(fixture("sacct-default.txt")).fails("does not say how many GPUs");
}

pub const LATER_JSON: &str = r#"{"jobs":[
{"account":"a","allocation_nodes":1,"job_id":41,"array":{"job_id":40,"task_id":{"set":true,"infinite":false,"number":1}},
 "het":{"job_id":0,"job_offset":{"set":false,"infinite":false,"number":0}},"state":{"current":["TIMEOUT"],"reason":"None"},
 "time":{"elapsed":7200,"start":1767225600,"end":1767232800},"steps":[{"time":{"elapsed":7200}}],
 "tres":{"allocated":[{"type":"cpu","name":"","count":8},{"type":"gres","name":"gpu","count":4},{"type":"gres","name":"gpumem","count":80}]}},
{"job_id":42,"state":{"current":["PENDING"]},"time":{"elapsed":0,"start":0,"end":0},"tres":{"allocated":[]}}
],"meta":{"slurm":{"release":"24.05"}},"errors":[],"warnings":[]}"#;

#[test]
fn later_versions_wrap_numbers_and_states() {
    let table = "JobID|State|Start|ElapsedRaw|AllocTRES\n40_1|TIMEOUT|2026-01-01T00:00:00|7200|gres/gpu=4\n";
    for visit in [import(LATER_JSON), import(LATER_JSON).and(table)] {
        visit
            .gives(&[("job_gpu_hours", 8.0), ("timeout_gpu_hours", 8.0)])
            .is_quiet();
    }
}

#[test]
fn sreport_counts_neither_parent_accounts_nor_gpu_types_again() {
    // By then the two running jobs had been cancelled, a second later.
    let (cluster, accounts) = (
        fixture("sreport-cluster.txt"),
        fixture("sreport-accounts.txt"),
    );
    for visit in [
        import(&cluster),
        import(&accounts),
        import(&cluster).and(&accounts),
    ] {
        gives_seconds(&visit, &[("job_gpu_hours", 74.0)]);
        visit.lacks("failed_gpu_hours").is_quiet();
    }
    import(fixture("sreport-cpus.txt")).fails("-T gres/gpu");
}

pub const SREPORT: &str = "----------\nCluster Utilization 2026-10-01T00:00:00 - 2026-10-10T23:59:59\n\
    Usage reported in TRES Hours/Percentage of Total\n----------\n\
    Cluster|TRES Name|Allocated|Down|PLND Down|Idle|Planned|Reported\n\
    east|cpu|9000(50.00%)|0(0.00%)|0(0.00%)|9000(50.00%)|0(0.00%)|18000(100.00%)\n\
    east|gres/gpu|480(25.00%)|0(0.00%)|0(0.00%)|1440(75.00%)|0(0.00%)|1920(100.00%)\n";

#[test]
fn a_total_has_its_period_and_gives_no_sizing() {
    let visit = import(SREPORT).set("fleet_size", "8");
    visit
        .gives(&[("job_gpu_hours", 480.0)])
        .says("1 to 10 Oct 2026");
    assert!(!visit.words().contains("How many GPUs to own"));
    crate::pairing::holds(&visit.applied("fleet"), &[("in_use", 25.0)]);
}

#[test]
fn a_total_is_not_added_to_a_list_of_the_same_time_unasked() {
    let list =
        "JobID|State|Start|ElapsedRaw|AllocTRES\n1|FAILED|2026-10-02T00:00:00|3600|gres/gpu=4\n";
    let visit = import(SREPORT).and(list);
    visit.gives(&[("job_gpu_hours", 4.0)]).warns("overlap");
    visit
        .choose("They are other jobs: add it")
        .gives(&[("job_gpu_hours", 484.0)])
        .is_quiet();
    import(SREPORT)
        .and(SREPORT.replace("east", "west"))
        .gives(&[("job_gpu_hours", 960.0)]);
}

#[test]
fn a_report_that_ends_in_a_totals_digits_may_be_cut_off() {
    let heading = SREPORT.split("Cluster|").next().unwrap();
    let report = format!("{heading}Cluster|Login|Account|TRES Name|Used\neast|u|a|gres/gpu|480\n");
    import(&report)
        .gives(&[("job_gpu_hours", 480.0)])
        .is_quiet();
    import(&report[..report.len() - 2]).warns("cut-off");
}
