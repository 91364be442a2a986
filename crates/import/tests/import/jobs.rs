//! The rules of measuring jobs.

use crate::visit::{Visit, import};

/// Jobs of an hour each, from (id, state, resources).
fn sacct(jobs: &[(&str, &str, &str)]) -> Visit {
    let rows: Vec<_> = jobs
        .iter()
        .map(|(id, state, tres)| format!("{id}|{state}|01:00:00|{tres}\n"))
        .collect();
    import(format!("JobID|State|Elapsed|AllocTRES\n{}", rows.concat()))
}

#[test]
fn steps_are_left_out_and_array_tasks_and_components_count() {
    let ids = ["12", "12.batch", "12.0", "13_3", "13_3.extern", "14+1"];
    sacct(&ids.map(|id| (id, "COMPLETED", "gres/gpu=2")))
        .gives(&[("job_gpu_hours", 6.0)])
        .says("already in their job | 3");
}

#[test]
fn each_attempt_counts_and_identical_rows_count_once() {
    let attempts = [
        ("7", "REQUEUED", "gres/gpu=1"),
        ("7", "COMPLETED", "gres/gpu=1"),
        ("7", "COMPLETED", "gres/gpu=1"),
    ];
    sacct(&attempts).gives(&[("job_gpu_hours", 2.0), ("failed_gpu_hours", 1.0)]);
    // The output of `sacct -np` ends each row with a pipe.
    let appended = ["gres/gpu=1", "gres/gpu=1|"].map(|tres| ("7", "COMPLETED", tres));
    sacct(&appended).gives(&[("job_gpu_hours", 1.0)]);
}

#[test]
fn gpus_come_from_the_untyped_key_or_else_the_typed_ones() {
    let cases = [
        ("cpu=8,gres/gpu:a100=2,gres/gpu=2", 2.0),
        ("gres/gpu:a100=2,gres/gpu:h100=1", 3.0),
        (
            "gres/gpu=1,gres/gpumem=40G,gres/gpuutil=90,gres/shard=4",
            1.0,
        ),
        ("gres/gpu:3g.40gb=1,gres/gpu=1", 3.0 / 7.0),
        ("gres/gpu:a100_1g.5gb=2", 2.0 / 7.0),
    ];
    for (tres, gpus) in cases {
        sacct(&[("1", "COMPLETED", tres)]).gives(&[("job_gpu_hours", gpus)]);
    }
}

#[test]
fn every_state_has_its_place() {
    let states = [
        "COMPLETED",
        "FAILED",
        "NODE_FAIL",
        "BOOT_FAIL",
        "PREEMPTED",
        "OUT_OF_MEMORY",
        "REQUEUED",
        "TIMEOUT",
        "DEADLINE",
        "CANCELLED",
        "CANCELLED by 123",
        "CANCELLED+",
        "RUNNING",
        "PENDING",
    ];
    sacct(&states.map(|state| ("1", state, "gres/gpu=1"))).gives(&[
        ("job_gpu_hours", 13.0),
        ("completed_gpu_hours", 1.0),
        ("failed_gpu_hours", 6.0),
        ("timeout_gpu_hours", 2.0),
        ("cancelled_gpu_hours", 3.0),
        ("running_gpu_hours", 1.0),
    ]);
}

#[test]
fn an_unknown_state_is_asked_about() {
    sacct(&[("1", "ZAPPED", "gres/gpu=1")])
        .answer(&[("state_ZAPPED", "failed")])
        .gives(&[("failed_gpu_hours", 1.0)]);
}

#[test]
fn many_running_hours_get_a_warning() {
    sacct(&[
        ("1", "RUNNING", "gres/gpu=1"),
        ("2", "FAILED", "gres/gpu=3"),
    ])
    .says("still running hold 25%");
    assert!(
        !sacct(&[
            ("1", "RUNNING", "gres/gpu=1"),
            ("2", "FAILED", "gres/gpu=4")
        ])
        .words()
        .contains("still running hold")
    );
}

pub const UNRULY: &[u8] =
    b"JobID|JobName|State|Elapsed|AllocTRES\n1|a|b|c|COMPLETED|1-00:00:00|gres/gpu=1\n\
    2|two\nlines|FAILED|30:00|gres/gpu=2\n3|\"bad \xff\xfe|COMPLETED|02:00:00|gres/gpu=1\n";

#[test]
fn job_names_may_hold_pipes_line_breaks_and_bad_bytes() {
    import(UNRULY).gives(&[("completed_gpu_hours", 26.0), ("failed_gpu_hours", 1.0)]);
}

#[test]
fn every_form_of_sacct_is_read() {
    let forms = [
        "JobID|State|Elapsed|AllocTRES|\n1|COMPLETED|02:00:00|cpu=1,gres/gpu=2|\n",
        "JobID|#JobName|#State|#ElapsedRaw|#AllocTRES\n1|#a|b|#COMPLETED|#7200|#cpu=1,gres/gpu=2\n",
        "JobID     State  Elapsed          AllocTRES \n----- --------- -------- ------------------ \n1     COMPLETED 02:00:00   cpu=1,gres/gpu=2 \n",
        "job,gpus,start,end,status\nx,2,2026-01-01 10:00,2026-01-01 12:00,Succeeded\n",
    ];
    for form in forms {
        import(form).gives(&[("completed_gpu_hours", 4.0)]);
    }
}

#[test]
fn sacct_without_whole_gpu_counts_gets_the_right_command() {
    let by_default = "JobID    JobName  AllocCPUS      State ExitCode \n----- ---------- ---------- ---------- -------- \n1          train          8  COMPLETED      0:0 \n";
    import(by_default)
        .fails("does not say how many GPUs")
        .says("AllocTRES > jobs.txt");
    let cut = "JobID     State  Elapsed  AllocTRES \n----- --------- -------- ---------- \n1     COMPLETED 02:00:00 billing=8+ \n";
    import(cut).fails("cut AllocTRES short").says("sacct -a");
    sacct(&[("1.batch", "COMPLETED", "gres/gpu=1")]).fails("job steps");
}

#[test]
fn a_bare_duration_has_its_unit_asked() {
    import("gpus,duration,state\n2,90,failed\n")
        .answer(&[("unit", "minutes")])
        .gives(&[("failed_gpu_hours", 3.0)]);
}

#[test]
fn a_job_is_divided_between_its_months_and_counted_once_across_files() {
    let header = "JobID|State|Start|End|ElapsedRaw|AllocTRES\n";
    let early = format!("{header}1|RUNNING|2026-01-31T21:00:00|Unknown|3600|gres/gpu=2\n");
    let late =
        format!("{header}1|COMPLETED|2026-01-31T21:00:00|2026-02-01T01:00:00|14400|gres/gpu=2\n");
    import(early)
        .and(late)
        .gives(&[("job_gpu_hours", 8.0), ("running_gpu_hours", 0.0)])
        .says("Jan 2026 | 6")
        .says("Feb 2026 | 2");
}

#[test]
fn a_job_that_cannot_be_counted_gets_a_warning() {
    import("JobID|State|Elapsed|AllocTRES\n1|FAILED||gres/gpu=1\n2|FAILED|01:00:00|gres/gpu=3\n")
        .gives(&[("job_gpu_hours", 3.0)])
        .warns("left-out");
}

#[test]
fn a_clock_with_two_parts_is_asked_about_unless_slurm_wrote_it() {
    let table = "jobid,gpus,state,duration\n1,2,completed,2:30\n";
    import(table).answer(&[]).gives(&[("job_gpu_hours", 5.0)]);
    import(table)
        .answer(&[("clock", "minutes")])
        .gives(&[("job_gpu_hours", 5.0 / 60.0)]);
    import(format!("{table}2,1,completed,1:00:00\n")).gives(&[("job_gpu_hours", 65.0 / 60.0)]);
    import("JobID|State|Elapsed|AllocTRES\n1|COMPLETED|30:00|gres/gpu=2\n")
        .gives(&[("job_gpu_hours", 1.0)]);
}

#[test]
fn jobs_with_no_state_have_hours_and_no_failed_share() {
    import("job,gpus,elapsed\n1,2,03:00:00\n2,1,01:00:00\n")
        .gives(&[("job_gpu_hours", 7.0)])
        .lacks("failed_gpu_hours")
        .is_quiet();
    sacct(&[("1", "", "gres/gpu=1"), ("2", "FAILED", "gres/gpu=3")])
        .gives(&[("job_gpu_hours", 4.0), ("failed_gpu_hours", 3.0)]);
}

#[test]
fn a_totals_row_is_no_job_in_any_language() {
    let jobs = "job,gpus,elapsed,state\n1,2,03:00:00,failed\n2,1,01:00:00,completed\n";
    for total in ["Total,3,04:00:00,", "Yhteensä,3,04:00:00,", ",3,04:00:00,"] {
        import(format!("{jobs}{total}\n")).gives(&[("job_gpu_hours", 7.0)]);
    }
    import(format!("{jobs}total-recall-2,1,01:00:00,\n")).gives(&[("job_gpu_hours", 8.0)]);
}

#[test]
fn a_servers_name_after_the_dot_is_no_step() {
    let table = "job id,gpus,elapsed,state\n7,1,01:00:00,done\n7.0,2,01:00:00,done\n8.head,4,01:00:00,done\n";
    import(table)
        .gives(&[("job_gpu_hours", 5.0)])
        .says("already in their job | 1");
}

#[test]
fn jobs_that_die_at_once_do_not_hide_the_long_ones() {
    // 20 minutes are lost at a failure, so each job of two minutes is a tenth of one.
    let brief: String = (1..=30)
        .map(|id| format!("{id}|FAILED|00:02:00|gres/gpu=1\n"))
        .collect();
    let visit = import(format!(
        "JobID|State|Elapsed|AllocTRES\n{brief}99|FAILED|19:00:00|gres/gpu=1\n"
    ));
    crate::pairing::holds(
        &visit.applied("fee"),
        &[("hours_before_failure", (1.0 + 19.0) / (3.0 + 1.0))],
    );
}

const TIMED: &str = "JobID|State|Start|End|AllocTRES\n";

/// An export of jobs on one GPU each, from (id, state, first day, last day) in October.
fn export(jobs: &[(u32, &str, u32, u32)]) -> String {
    let row = |(id, state, start, end): &(u32, &str, u32, u32)| {
        format!("{id}|{state}|2026-10-{start:02}T00:00:00|2026-10-{end:02}T00:00:00|gres/gpu=1\n")
    };
    format!("{TIMED}{}", jobs.iter().map(row).collect::<String>())
}

#[test]
fn a_job_that_exports_cut_into_parts_counts_once_and_ends_as_the_last_says() {
    let first = export(&[(1, "RUNNING", 1, 4)]);
    let cases = [(2, 9.0), (4, 9.0), (6, 7.0)];
    for (window_start, days) in cases {
        let second = export(&[(1, "FAILED", window_start, 10)]);
        let wanted = [
            ("job_gpu_hours", 24.0 * days),
            ("failed_gpu_hours", 24.0 * days),
        ];
        import(&first).and(&second).gives(&wanted);
        import(&second).and(&first).gives(&wanted);
        import(format!("{first}{second}")).gives(&wanted);
    }
}

#[test]
fn attempts_and_other_clusters_jobs_with_one_id_stay_apart() {
    let attempts = export(&[(1, "REQUEUED", 1, 2), (1, "COMPLETED", 2, 4)]);
    import(&attempts)
        .and(&attempts)
        .gives(&[("failed_gpu_hours", 24.0), ("completed_gpu_hours", 48.0)]);
    let other_cluster = export(&[(5, "COMPLETED", 1, 2), (1, "COMPLETED", 3, 6)]);
    import(&attempts)
        .and(other_cluster)
        .gives(&[("job_gpu_hours", 24.0 * 7.0)]);
}

#[test]
fn one_early_job_does_not_change_the_advised_fleet() {
    for file in ["demand.txt", "demand-one-early-job.txt"] {
        // At $20,000 a GPU and $4 an hour, owning pays from 57% use. The 16th GPU is wanted for 75%, the 17th for 50%.
        crate::awkward::dropped(&[file])
            .set("fleet_size", "32")
            .set("fleet.annual_cost", "640k")
            .typed("fleet", &[("rent_rate", 4.0)])
            .says("own 16");
    }
}

#[test]
fn a_list_cut_at_any_byte_is_right_or_warns() {
    let row = |id| format!("{id}|FAILED|01:00:00|cpu={id},gres/gpu=16,mem=1G,node=2\n");
    let whole = format!("JobID|State|Elapsed|AllocTRES\n{}{}", row(1), row(2));
    let last = row(3);
    for length in 1..last.len() {
        let visit = import(format!("{whole}{}", &last[..length]));
        if visit.measure("job_gpu_hours") != Some(48.0) {
            visit.warns("cut-off");
        }
    }
}

#[test]
fn ids_that_are_all_written_as_decimals_are_no_steps() {
    import("job id,gpus,elapsed\n7.0,1.0,01:00:00\n8.0,2.0,01:00:00\n")
        .gives(&[("job_gpu_hours", 3.0)]);
}

#[test]
fn an_empty_count_of_gpus_is_not_taken_for_none() {
    let table = "job,gpus,elapsed\n1,2,01:00:00\n2,,01:00:00\n";
    import(table)
        .gives(&[("job_gpu_hours", 2.0)])
        .warns("left-out");
    import(table.replace(",,", ",0,")).is_quiet();
}
