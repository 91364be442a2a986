//! The rules of measuring GPUs.

use crate::visit::import;
use crate::{UTIL, matrix, series, steady};

const ENGINE: &str = "DCGM_FI_PROF_GR_ENGINE_ACTIVE";

#[test]
fn a_short_pod_weighs_its_time_and_not_a_series() {
    let all = [
        steady(UTIL, "UUID=a", 0..45, 0.0),
        steady(UTIL, "UUID=a,exported_pod=p", 45..60, 100.0),
    ];
    import(matrix(&all)).gives(&[
        ("gpus", 1.0),
        ("observed_gpu_hours", 1.0),
        ("busy", 25.0),
        ("allocated", 25.0),
    ]);
}

#[test]
fn time_sliced_pods_give_the_largest_value_once() {
    let all = [
        steady(UTIL, "UUID=a,pod=p", 0..60, 40.0),
        steady(UTIL, "UUID=a,pod=q", 0..60, 70.0),
    ];
    import(matrix(&all)).gives(&[("gpus", 1.0), ("observed_gpu_hours", 1.0), ("busy", 70.0)]);
}

#[test]
fn without_a_uuid_a_gpu_is_its_host_and_index() {
    let all = [
        "Hostname=m,gpu=0",
        "Hostname=n,gpu=0",
        "Hostname=n,gpu=0,pod=p",
    ]
    .map(|gpu| steady(UTIL, gpu, 0..6, 1.0));
    import(matrix(&all)).gives(&[("gpus", 2.0)]);
}

#[test]
fn a_sample_stands_for_up_to_three_steps_and_a_longer_gap_is_unknown() {
    // Minute 3 stands until 6. Minute 8 stands for one step, and 9 to 12 is a gap.
    let values = [
        (0, 0),
        (1, 0),
        (2, 0),
        (3, 100),
        (6, 0),
        (7, 0),
        (8, 100),
        (12, 0),
        (13, 0),
    ];
    import(matrix(&[series(UTIL, "UUID=a", values)]))
        .gives(&[
            ("observed_gpu_hours", 11.0 / 60.0),
            ("busy", 400.0 / 11.0),
            ("coverage", 1100.0 / 14.0),
        ])
        .says("Only 78.6% of the period is covered");
}

#[test]
fn bad_values_are_dropped_before_weighing_and_the_rest_clamped() {
    let values = [
        "50",
        "NaN",
        "-1",
        "150",
        "2147483634",
        "9223372036854775794",
        "0",
        "0",
        "0",
        "0",
        "+Inf",
    ];
    import(matrix(&[series(UTIL, "UUID=a", (0..).zip(values))]))
        .gives(&[("busy", (3.0 * 50.0 + 3.0 * 100.0) / 10.0)])
        .says("beyond their scale | 5");
}

#[test]
fn a_scale_comes_from_the_name_and_never_from_the_values() {
    let names = [
        (UTIL, 0.5),
        ("DCGM_FI_DEV_GPU_UTIL_RATIO", 0.5),
        ("dcgm_gpu_utilization", 0.5),
        ("gpu_gfx_activity", 0.5),
        ("nvidia_smi_utilization_gpu_ratio", 50.0),
        (ENGINE, 50.0),
        ("DCGM_FI_PROF_GR_ENGINE_UTIL_RATIO", 50.0),
    ];
    for (name, busy) in names {
        import(matrix(&[steady(name, "UUID=a", 0..3, 0.5)])).gives(&[("busy", busy)]);
    }
}

#[test]
fn other_metrics_of_a_gpu_have_their_own_measures() {
    let all = [
        (UTIL, 80.0),
        (ENGINE, 0.1),
        ("DCGM_FI_PROF_SM_ACTIVE", 0.4),
        ("DCGM_FI_PROF_SM_OCCUPANCY", 0.2),
        ("DCGM_FI_PROF_DRAM_ACTIVE", 0.3),
        ("DCGM_FI_DEV_POWER_USAGE", 412.5),
    ];
    import(matrix(
        &all.map(|(name, value)| steady(name, "UUID=a", 0..60, value)),
    ))
    .gives(&[
        ("observed_gpu_hours", 1.0),
        ("busy", 80.0),
        ("sm_active", 40.0),
        ("sm_occupancy", 20.0),
        ("memory_bandwidth", 30.0),
        ("power", 412.5),
    ]);
}

#[test]
fn missing_sm_activity_comes_with_how_to_turn_it_on() {
    import(matrix(&[steady(UTIL, "UUID=a", 0..3, 1.0)]))
        .lacks("sm_active")
        .says("DCGM_FI_PROF_SM_ACTIVE, gauge");
}

#[test]
fn mig_slices_count_by_their_profile_and_power_counts_once() {
    let slices = [
        "UUID=a,GPU_I_ID=1,GPU_I_PROFILE=3g.40gb,pod=p",
        "UUID=a,GPU_I_ID=2,GPU_I_PROFILE=1g.10gb",
    ];
    let mut all = vec![
        steady(ENGINE, slices[0], 0..60, 1.0),
        steady(ENGINE, slices[1], 0..60, 0.5),
    ];
    all.extend(slices.map(|slice| steady("DCGM_FI_DEV_POWER_USAGE", slice, 0..60, 300.0)));
    import(matrix(&all)).gives(&[
        ("gpus", 1.0),
        ("busy", 50.0),
        ("allocated", 300.0 / 7.0),
        ("power", 300.0),
    ]);

    let a30 = steady(
        ENGINE,
        "UUID=a,modelName=NVIDIA A30,GPU_I_ID=1,GPU_I_PROFILE=2g.12gb",
        0..3,
        1.0,
    );
    import(matrix(&[a30])).gives(&[("busy", 50.0)]);
}

#[test]
fn the_exporters_own_pod_is_no_workload() {
    let idle = steady(UTIL, "UUID=a,pod=nvidia-dcgm-exporter-x", 0..6, 0.0);
    import(matrix(std::slice::from_ref(&idle)))
        .lacks("allocated")
        .says("allocation is unknown, not zero");
    for workload in [
        "pod=train",
        "hpc_job=17",
        "pod=nvidia-dcgm-exporter-x,exported_pod=train",
    ] {
        let held = steady(UTIL, &format!("UUID=b,{workload}"), 0..6, 0.0);
        import(matrix(&[idle.clone(), held])).gives(&[("allocated", 50.0)]);
    }
}

#[test]
fn duty_is_time_above_a_threshold_that_can_be_changed() {
    let visit = import(matrix(&[series(UTIL, "UUID=a", (0..).zip([0, 5, 6, 50]))]));
    visit.gives(&[("duty", 50.0)]);
    visit.set("threshold", "20").gives(&[("duty", 25.0)]);
}

#[test]
fn one_instant_gives_shares_and_no_hours() {
    let all = [
        steady(UTIL, "UUID=a", 0..1, 30.0),
        steady(UTIL, "UUID=b", 0..1, 0.0),
    ];
    import(matrix(&all))
        .gives(&[("busy", 15.0)])
        .lacks("observed_gpu_hours")
        .lacks("coverage")
        .says("shares and no hours");
}

#[test]
fn use_is_broken_down_by_month_group_and_hour_of_the_week() {
    // 31 January is a Saturday. The GPU works from 22:00 to 23:00, and is watched until the end of 1 February.
    let hours = |range: std::ops::Range<i64>, value: u8| {
        range.map(move |hour| ((30 * 24 + hour) * 60, value))
    };
    let gpu = "UUID=a,Hostname=n1,modelName=H100";
    let all = [
        series(UTIL, gpu, hours(0..22, 0).chain(hours(23..48, 0))),
        series(
            UTIL,
            &format!("{gpu},exported_pod=p,exported_namespace=research"),
            hours(22..23, 96),
        ),
    ];
    import(matrix(&all))
        .says("Jan 2026 | 24 | 4.17% | 4%")
        .says("Feb 2026 | 24 | 0% | 0%")
        .says("H100 | 48 | 2.08% | 2%")
        .says("n1 | 48")
        .says("research | 1 | 100% | 96%")
        .says("Use peaks on Saturday at 22:00 (96%)");
}

#[test]
fn a_last_reading_that_stands_past_midnight_adds_no_day_and_no_peak() {
    // 1 January is a Thursday. The last hour has 59 minutes at 40% and one at 100%, which is 41%.
    let row = |minute: i64| {
        let (day, hour) = (1 + minute / 1440, minute / 60 % 24);
        let busy = match minute {
            2879 => 100,
            _ if (day, hour) == (1, 9) => 60,
            _ => 40,
        };
        format!(
            "2026/01/0{day} {hour:02}:{:02}:00.800, 0, {busy} %\n",
            minute % 60
        )
    };
    let rows: String = (0..2880).map(row).collect();
    import(format!("timestamp, index, utilization.gpu [%]\n{rows}"))
        .says("1 to 2 Jan 2026")
        .says("Busy ranged from 40% to 60%")
        .says("Use peaks on Thursday at 09:00 (60%)");
}

#[test]
fn long_series_that_interleave_and_repeat_merge_exactly() {
    let even = series(
        UTIL,
        "UUID=a,pod=p",
        (0..10_000).map(|half| (2 * half, 30.25)),
    );
    let odd = series(
        UTIL,
        "UUID=a,pod=q",
        (0..10_000).rev().map(|half| (2 * half + 1, half % 2 * 100)),
    );
    // Each series has a step of two minutes, for which the last sample, at 100%, stands.
    let busy = (20_000.0 * 40.125 + 100.0) / 20_001.0;
    import(matrix(&[even, odd])).gives(&[("observed_gpu_hours", 20_001.0 / 60.0), ("busy", busy)]);
}
