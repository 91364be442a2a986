//! PBS's accounting log, and `qstat -f`.

use crate::visit::import;

/// The record of a run of two hours, out of ten allowed.
fn record(kind: char, id: &str, attributes: &str) -> String {
    format!(
        "01/01/2026 02:00:00;{kind};{id}.head;user=u queue=gpu start=1767225600 {attributes} \
         Resource_List.walltime=10:00:00 end=1767232800 resources_used.walltime=02:00:00\n"
    )
}

pub fn log() -> String {
    let records = [
        "01/01/2026 00:00:00;Q;1.head;queue=gpu\n".into(),
        record('S', "1", "Resource_List.ngpus=1"),
        record('E', "1", "Resource_List.ngpus=1 Exit_status=0"),
        record(
            'E',
            "2",
            "Resource_List.select=2:ncpus=8:ngpus=4+1:ncpus=1 Exit_status=1",
        ),
        record(
            'E',
            "3",
            "Resource_List.nodes=2:ppn=8:gpus=2 Exit_status=-29",
        ),
        record('E', "4[]", "Resource_List.ngpus=16 Exit_status=0"),
        record('E', "4[1]", "Resource_List.ngpus=16 Exit_status=271"),
        record('R', "5", "Resource_List.ngpus=2 Exit_status=-11"),
        record('E', "6", "Resource_List.ncpus=4 Exit_status=0"),
    ];
    records.concat()
}

#[test]
fn the_accounting_log_gives_each_run_once() {
    let wanted = [
        ("completed_gpu_hours", 2.0),
        ("failed_gpu_hours", 16.0 + 4.0),
        ("timeout_gpu_hours", 8.0),
        ("cancelled_gpu_hours", 32.0),
    ];
    import(log()).gives(&wanted).is_quiet();
    import(log()).and(log()).gives(&wanted);
    import(log().repeat(2)).gives(&wanted);
    import(&log()[..log().len() - 40]).warns("cut-off");
}

pub const QSTAT: &str = "Job Id: 7.head\n    Job_Name = train\n    resources_used.walltime = 03:00:00\n    \
    job_state = F\n    Resource_List.select = 2:ncpus=8:\n\tngpus=2\n    stime = Thu Jan  1 00:00:00 2026\n    \
    Exit_status = 137\n\n\
    Job Id: 8.head\n    resources_used.walltime = 01:00:00\n    job_state = R\n    Resource_List.ngpus = 1\n    \
    stime = Thu Jan  1 02:00:00 2026\n\n\
    Job Id: 9.head\n    job_state = Q\n    Resource_List.ngpus = 8\n\n";

pub const QSTAT_JSON: &str = r#"{"timestamp":1767236400,"pbs_version":"23.06","pbs_server":"head","Jobs":{
"7.head":{"job_state":"F","resources_used":{"walltime":"03:00:00"},"Resource_List":{"ngpus":4},
  "stime":"Thu Jan  1 00:00:00 2026","Exit_status":137},
"8.head":{"job_state":"R","resources_used":{"walltime":"01:00:00"},"Resource_List":{"ngpus":1},
  "stime":"Thu Jan  1 02:00:00 2026"},
"9.head":{"job_state":"Q","Resource_List":{"ngpus":8}}}}"#;

#[test]
fn qstat_is_read_as_text_and_as_json() {
    for visit in [
        import(QSTAT),
        import(QSTAT_JSON),
        import(QSTAT).and(QSTAT_JSON),
    ] {
        visit
            .gives(&[
                ("job_gpu_hours", 13.0),
                ("failed_gpu_hours", 12.0),
                ("running_gpu_hours", 1.0),
            ])
            .is_quiet();
    }
}

#[test]
fn an_array_without_its_tasks_raises_a_warning() {
    import(QSTAT.replace("8.head", "8[].head"))
        .gives(&[("job_gpu_hours", 12.0)])
        .warns("left-out");
}

#[test]
fn a_last_value_that_may_be_cut_short_raises_a_warning() {
    let log = log() + &record('E', "7", "Resource_List.ngpus=1 Exit_status=0");
    import(log.trim_end()).is_quiet();
    import(&log[..log.len() - 4]).warns("cut-off");
    import(&QSTAT[..QSTAT.find("37").unwrap()]).warns("cut-off");
}
