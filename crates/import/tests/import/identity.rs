//! Each card, and each hour of it, counts once. What is not known is never idle.

use crate::visit::import;
use crate::{START, UTIL, matrix, steady};

const AMD: &str = "gpu_gfx_activity";
const ENGINE: &str = "DCGM_FI_PROF_GR_ENGINE_ACTIVE";

#[test]
fn exports_that_sample_at_different_moments_keep_their_step() {
    let export = |offset: i64| {
        let line = |minute: i64| {
            format!(
                "{UTIL}{{UUID=\"a\"}} 50 {}000\n",
                START + 60 * minute + offset
            )
        };
        (0..60).map(line).collect::<String>()
    };
    import(export(0))
        .and(export(2))
        .and(export(5))
        .gives(&[("observed_gpu_hours", 3605.0 / 3600.0)]);
}

#[test]
fn a_damaged_id_is_not_counted_quietly() {
    let log = |last_id: &str| {
        let row = |minute, id: &str| format!("2026/01/01 00:{minute:02}:00.000, {id}, 50 %\n");
        let rows = (0..30).flat_map(|minute| (0..16).map(move |id| row(minute, &id.to_string())));
        let header = "timestamp, index, utilization.gpu [%]\n";
        header.to_string() + &rows.collect::<String>() + &row(30, last_id)
    };
    let warning = "hardly any readings of 1 of the 17 GPUs";
    for damaged in ["３", "3x"] {
        assert!(import(log(damaged)).words().contains(warning));
    }
    assert!(!import(log("3")).words().contains("hardly any"));
}

#[test]
fn a_blank_identity_identifies_nothing() {
    for blank in [
        "",
        "N/A",
        "[N/A]",
        "0",
        "GPU-00000000-0000",
        "[Not Supported]",
    ] {
        let gpu = |index| format!("UUID={blank},serial_number={blank},Hostname=n,gpu={index}");
        import(matrix(
            &[0, 1].map(|index| steady(UTIL, &gpu(index), 0..2, 1.0)),
        ))
        .gives(&[("gpus", 2.0)]);

        let row =
            |minute, serial, busy| format!("2026/01/01 00:{minute}:00.000, {serial}, {busy} %\n");
        let poll = |minute| {
            [
                row(minute, "1650123", 90),
                row(minute, blank, 0),
                row(minute, blank, 30),
            ]
            .concat()
        };
        import(format!(
            "timestamp, serial, utilization.gpu [%]\n{}{}",
            poll(10),
            poll(20)
        ))
        .gives(&[("gpus", 3.0), ("busy", 40.0)]);
    }
}

#[test]
fn a_card_is_known_by_its_uuid_its_serial_or_its_place() {
    let names = [
        "UUID=GPU-A,serial=7,Hostname=n,gpu=0",
        "uuid=a",
        "serial=7,Hostname=m,gpu=3",
        "Hostname=n,gpu=0",
    ];
    import(matrix(&names.map(|gpu| steady(UTIL, gpu, 0..60, 1.0))))
        .gives(&[("gpus", 1.0), ("observed_gpu_hours", 1.0)]);
}

#[test]
fn amd_partitions_are_one_card_with_or_without_a_serial() {
    for serials in [["S1", "S2"], ["", ""]] {
        let cards = |activity: [f64; 4]| {
            let partition = |index: usize| {
                let labels = format!(
                    "hostname=n,gpu_id={index},gpu_uuid=u{index},serial_number={},gpu_partition_id={},\
                     gpu_compute_partition_type=dpx,job_id={}",
                    serials[index / 2],
                    index % 2,
                    ["", "77", "", ""][index]
                );
                steady(AMD, &labels, 0..60, activity[index])
            };
            import(matrix(&[0, 1, 2, 3].map(partition)))
        };
        cards([80.0, 0.0, 0.0, 0.0]).gives(&[("gpus", 2.0), ("busy", 40.0), ("allocated", 25.0)]);
        cards([80.0, 40.0, 0.0, 0.0]).gives(&[("gpus", 2.0), ("busy", 30.0)]);
    }
}

#[test]
fn a_slice_is_weighed_by_its_own_cards_parts() {
    let cards = [
        ("NVIDIA A100-SXM4-40GB", "1g.5gb", 7.0),
        ("NVIDIA A30", "1g.6gb+me", 4.0),
        ("NVIDIA H100 NVL", "1g.24gb", 7.0),
        ("NVIDIA B200", "1g.23gb", 7.0),
        (
            "NVIDIA RTX PRO 6000 Blackwell Server Edition",
            "1g.24gb",
            4.0,
        ),
        ("NVIDIA RTX PRO 5000 Blackwell", "1g.24gb", 2.0),
        ("NVIDIA RTX PRO 4500 Blackwell", "1g.16gb", 2.0),
    ];
    for (model, profile, parts) in cards {
        let labels = format!("UUID=a,modelName={model},GPU_I_ID=1,GPU_I_PROFILE={profile}");
        import(matrix(&[steady(ENGINE, &labels, 0..2, 1.0)])).gives(&[("busy", 100.0 / parts)]);
    }
}

#[test]
fn a_card_that_leaves_mig_is_read_in_both_modes() {
    let slice = "UUID=a,GPU_I_ID=1,GPU_I_PROFILE=7g.80gb";
    let all = [
        steady(ENGINE, slice, 0..30, 0.9),
        steady(UTIL, slice, 0..30, 0.0),
        steady(UTIL, "UUID=a", 30..60, 10.0),
    ];
    import(matrix(&all)).gives(&[("observed_gpu_hours", 1.0), ("busy", 50.0)]);
}

/// A log of two GPUs at these hours of a night, each with `polls` rows an hour. Only the third hour is busy.
fn night(hours: &[u32], polls: u32, zone: &str) -> Vec<String> {
    let mut rows = Vec::new();
    for (position, hour) in hours.iter().enumerate() {
        for minute in (0..polls).map(|poll| poll * 60 / polls) {
            let busy = if position == 2 { 100 } else { 0 };
            rows.extend(
                [0, 1]
                    .map(|gpu| format!("{gpu},2026-10-25 {hour:02}:{minute:02}:00{zone},{busy}\n")),
            );
        }
    }
    rows
}

#[test]
fn a_repeated_hour_counts_twice_only_where_clocks_may_have_changed() {
    let log = |rows: Vec<String>| {
        import(format!(
            "index,timestamp,utilization.gpu\n{}",
            rows.concat()
        ))
    };
    let both = [
        ("observed_gpu_hours", 10.0),
        ("busy", 20.0),
        ("coverage", 100.0),
    ];
    for polls in [1, 2, 60] {
        let mut rows = night(&[1, 2, 2, 3, 4], polls, "");
        log(rows.clone()).gives(&both).is_quiet();
        rows.sort_by_key(|row| row.starts_with('1'));
        log(rows).gives(&both);
    }
    log(night(&[1, 2, 2, 3, 4], 6, "Z")).gives(&[("observed_gpu_hours", 8.0)]);
    log(night(&[11, 12, 12, 13, 14], 6, "")).gives(&[("observed_gpu_hours", 8.0)]);
}

#[test]
fn a_host_that_names_no_workload_is_unknown_until_the_user_says() {
    let all = [
        steady(UTIL, "UUID=a,Hostname=k8s,pod=train", 0..60, 90.0),
        steady(UTIL, "UUID=b,Hostname=k8s", 0..60, 0.0),
        steady(UTIL, "UUID=c,Hostname=idle,pod=dcgm-exporter-x", 0..60, 0.0),
        steady(UTIL, "UUID=d,Hostname=bare", 0..60, 90.0),
    ];
    let visit = || import(matrix(&all));
    visit()
        .warns("unlabelled")
        .says("(bare)")
        .gives(&[("allocated", 100.0 / 3.0)]);
    let choices = [
        ("Leave as unknown", 100.0 / 3.0),
        ("Count as allocated", 50.0),
        ("Count as free", 25.0),
    ];
    for (choice, allocated) in choices {
        visit()
            .choose(choice)
            .gives(&[("allocated", allocated)])
            .is_quiet();
    }
}

#[test]
fn a_day_with_no_workload_is_free_if_other_days_name_them() {
    let gpu = "UUID=a,Hostname=n";
    let busy_day = [
        steady(UTIL, gpu, 0..30, 0.0),
        steady(UTIL, &format!("{gpu},hpc_job=7"), 30..60, 90.0),
    ];
    import(matrix(&busy_day))
        .and(matrix(&[steady(UTIL, gpu, 60..120, 0.0)]))
        .gives(&[("allocated", 25.0)])
        .is_quiet();
}

#[test]
fn gpus_that_were_not_observed_do_not_lower_the_advised_fleet() {
    // All four are always held, and two are watched for only a tenth of the time.
    let held = |gpu: u8, minutes| steady(UTIL, &format!("UUID=u{gpu},pod=p"), minutes, 90.0);
    import(matrix(&[
        held(0, 0..600),
        held(1, 0..600),
        held(2, 0..60),
        held(3, 0..60),
    ]))
    .set("fleet.annual_cost", "80k")
    .typed("fleet", &[("rent_rate", 4.0)])
    .says("own 4");
}

#[test]
fn a_spreadsheets_count_of_days_is_a_local_time() {
    // 25 October 2026 is day 46,320.
    let row = |hour: f64| format!("{:.8},50\n", 46_320.0 + hour / 24.0);
    let rows = [1.0, 1.5, 2.0, 2.5, 2.0, 2.5, 3.0, 3.5].map(row).concat();
    import(format!("timestamp,utilization.gpu\n{rows}")).gives(&[("observed_gpu_hours", 4.0)]);
}

#[test]
fn two_replicas_that_write_to_one_series_cover_its_whole_time() {
    let line = |second: i64| format!("{UTIL}{{UUID=\"a\"}} 50 {}000\n", START + second);
    let lines = (0..60).flat_map(|minute| [line(60 * minute), line(60 * minute + 2)]);
    import(lines.collect::<String>()).gives(&[("observed_gpu_hours", 3602.0 / 3600.0)]);
}
