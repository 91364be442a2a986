//! nvidia-smi, Grafana and other tables of readings.

use crate::visit::import;

pub const SMI: &str = "timestamp, index, utilization.gpu [%], power.draw [W]\n\
    2026/01/01 00:00:00.000, 0, 20 %, 100.00 W\n2026/01/01 00:00:00.004, 1, 0 %, [N/A]\n\
    2026/01/01 00:30:00.000, 0, 60 %, 300.00 W\n2026/01/01 00:30:00.004, 1, 0 %, [Not Supported]\n";
const MEASURES: [(&str, f64); 4] = [
    ("gpus", 2.0),
    ("observed_gpu_hours", 2.0),
    ("busy", 20.0),
    ("power", 200.0),
];

#[test]
fn nvidia_smi_is_read_with_or_without_units() {
    import(SMI).gives(&MEASURES).says("taken as UTC");
    import(SMI.replace(" %,", ",").replace(" W\n", "\n")).gives(&MEASURES);
}

#[test]
fn repeated_headers_torn_rows_and_time_running_backwards_change_nothing() {
    let lines: Vec<_> = SMI.lines().collect();
    let log = [
        lines[0],
        lines[3],
        lines[4],
        "2026/01/01 00:1",
        lines[0],
        lines[1],
        lines[2],
        "2026/01/01 01:00:00.000, 0, 9",
    ];
    import(log.join("\n"))
        .gives(&MEASURES)
        .says("torn or have no valid time | 1")
        .warns("cut-off");
}

#[test]
fn without_an_id_the_rows_of_one_poll_are_separate_gpus() {
    import(
        SMI.replace(" index,", "")
            .replace("0, 0,", "0,")
            .replace("4, 1,", "4,"),
    )
    .gives(&MEASURES);
}

#[test]
fn without_a_header_the_columns_are_proposed() {
    let visit = import(SMI.split_once('\n').unwrap().1);
    visit.says("no header").says("Column 1 | Column 2");
    visit.answer(&[]).gives(&MEASURES);
}

#[test]
fn logs_of_two_machines_are_two_machines_and_a_copy_is_not() {
    import(SMI).and(SMI).gives(&MEASURES);
    import(SMI)
        .and(SMI.replace("20 %", "100 %"))
        .gives(&[("gpus", 4.0), ("busy", 30.0)]);
}

#[test]
fn what_nvidia_smi_cannot_give_is_an_error_with_a_command() {
    import("timestamp, index, utilization.gpu [%]\n2026/01/01 00:00:00, 0, [N/A]\n")
        .fails("MIG")
        .lacks("busy");
    import("# gpu    pid  type     sm    mem  command\n    0   4242     C     80     10  python\n")
        .fails("pmon")
        .says("--query-gpu=timestamp");
}

pub const GRAFANA: &str = "sep=,\n\"Time\",\"GPU 0\",\"GPU 0\",\"GPU 1\"\n\
    1767225600000,85.5%,undefined,0%\n1767227400000,null,14.5%,0%\n";

#[test]
fn a_grafana_panel_is_asked_about_with_its_repeated_names() {
    import(GRAFANA).answer(&[]).gives(&[
        ("gpus", 2.0),
        ("observed_gpu_hours", 2.0),
        ("busy", 25.0),
    ]);
    import(GRAFANA)
        .answer(&[("same_name", "several")])
        .gives(&[("gpus", 3.0)]);
}

#[test]
fn a_lone_grafana_series_gets_a_warning_and_kilowatts_are_watts() {
    let visit = import("Time,node 1\n2026-01-01 00:00:00,1.25 kW\n2026-01-01 00:01:00,750 W\n");
    visit.says("Series joined by time");
    visit
        .answer(&[])
        .gives(&[("power", 1000.0)])
        .lacks("busy")
        .says("Series joined by time");
}

#[test]
fn a_long_table_with_metric_names_needs_no_question() {
    let long = "ts,host,gpu,metric,value\n1767225600,n,0,DCGM_FI_DEV_GPU_UTIL,30\n1767225600,n,0,DCGM_FI_PROF_SM_ACTIVE,0.2\n\
        1767225600,n,0,DCGM_FI_DEV_GPU_TEMP,61\n";
    import(long).gives(&[("busy", 30.0), ("sm_active", 20.0)]);
}

#[test]
fn a_header_that_names_no_scale_is_asked_about() {
    let table = "time,gpu,load\n2026-01-01 00:00,0,0.4\n2026-01-01 01:00,0,0.6\n";
    import(table)
        .answer(&[("column_2", "busy_ratio")])
        .gives(&[("busy", 50.0)]);
}

#[test]
fn an_incomplete_bill_or_job_list_is_not_proposed_as_readings() {
    for table in [
        "date,customer,amount\n2026-03-31,Acme,75\n",
        "job,gpus,start\na,2,2026-03-30\n",
    ] {
        import(table)
            .answer(&[])
            .is("asking")
            .says("Nothing here can be measured yet");
    }
}

#[test]
fn a_panels_series_are_all_proposed_wherever_they_stand() {
    let table = "GPU 0,Note,Time,GPU 1\n10,a,2026-01-01 00:00,50\n10,b,2026-01-01 01:00,50\n";
    import(table)
        .answer(&[])
        .gives(&[("gpus", 2.0), ("busy", 30.0)]);
}
