//! nvidia-smi's status screen, dmon, and shell loops.

use crate::visit::import;

/// Two GPUs for an hour: one at 80% and 300 W, and one idle at 60 W.
const HOUR: [(&str, f64); 4] = [
    ("gpus", 2.0),
    ("observed_gpu_hours", 2.0),
    ("busy", 40.0),
    ("power", 180.0),
];

/// What `poll` writes at each of an hour's ten-minute marks, given as `09:10:00`.
fn every_ten_minutes(poll: impl Fn(&str) -> String) -> String {
    (0..6).map(|tens| poll(&format!("09:{tens}0:00"))).collect()
}

pub fn screen(clock: &str) -> String {
    format!(
        "Mon Oct  5 {clock} 2026       \n\
+-----------------------------------------------------------------------------------------+
| NVIDIA-SMI 550.54.15              Driver Version: 550.54.15      CUDA Version: 12.4     |
|-----------------------------------------+------------------------+----------------------+
| GPU  Name                 Persistence-M | Bus-Id          Disp.A | Volatile Uncorr. ECC |
| Fan  Temp   Perf          Pwr:Usage/Cap |           Memory-Usage | GPU-Util  Compute M. |
|                                         |                        |               MIG M. |
|=========================================+========================+======================|
|   0  NVIDIA H100 80GB HBM3          On  |   00000000:18:00.0 Off |                    0 |
| 35%   61C    P0            300W /  700W |   61234MiB /  81559MiB |     80%      Default |
|                                         |                        |             Disabled |
+-----------------------------------------+------------------------+----------------------+
|   1  NVIDIA H100 80GB HBM3          On  |   00000000:2A:00.0 Off |                    0 |
| N/A   30C    P0             60W /  700W |       0MiB /  81559MiB |      0%      Default |
|                                         |                        |             Disabled |
+-----------------------------------------+------------------------+----------------------+

+-----------------------------------------------------------------------------------------+
| Processes:                                                                              |
|  GPU   GI   CI        PID   Type   Process name                              GPU Memory |
|=========================================================================================|
|    0   N/A  N/A      4242      C   python                                      61226MiB |
+-----------------------------------------------------------------------------------------+
"
    )
}

#[test]
fn the_status_screen_in_a_loop_is_a_log() {
    let log = every_ten_minutes(screen);
    let with_date =
        every_ten_minutes(|clock| format!("=== 2026-10-05 {clock} ===\n{}", screen(clock)));
    let older = log
        .replace("   00000000:", " 0000:")
        .replace("W /  700W", "W / 700W");
    for log in [&log, &with_date, &older, &log.replace('\n', "\r\n")] {
        import(log)
            .gives(&HOUR)
            .says("NVIDIA H100 80GB HBM3")
            .lacks("allocated")
            .is_quiet();
    }
}

#[test]
fn one_screen_gives_shares_with_or_without_its_date() {
    let screen = screen("09:00:00");
    for text in [screen.as_str(), screen.split_once('\n').unwrap().1] {
        import(text)
            .gives(&[("gpus", 2.0), ("busy", 40.0)])
            .lacks("observed_gpu_hours");
    }
}

#[test]
fn what_a_screen_does_not_give_is_unknown() {
    let log = every_ten_minutes(screen);
    import(
        log.replace("300W /  700W", " N/A /   N/A")
            .replace("60W /  700W", "N/A /   N/A"),
    )
    .gives(&HOUR[..3])
    .lacks("power")
    .is_quiet();
    import(log.replace("80%  ", "N/A  ").replace(" 0%  ", "N/A  ")).fails("MIG");
    import(log.replace(" 0%  ", "N/A  "))
        .gives(&[("busy", 80.0)])
        .warns("left-out");
    import(log.replacen("Mon Oct  5 09:30:00 2026", "", 1)).warns("left-out");
    import(&log[..log.rfind("60W").unwrap()]).warns("cut-off");
}

#[test]
fn logs_of_two_machines_in_one_file_raise_a_warning() {
    let machine = |second: u8, busy: &str| {
        let poll = |minute| screen(&format!("09:{minute}:0{second}")).replace("80%", busy);
        (10..40).map(poll).collect::<String>()
    };
    let first = machine(0, "80%");
    import(first.repeat(2)).gives(&[("busy", 40.0)]).is_quiet();
    import(format!("{first}{}", machine(0, "20%"))).warns("overlap");
    import(format!("{first}{}", machine(7, "80%"))).warns("overlap");

    let apart = || import(&first).and(machine(7, "80%"));
    apart().warns("overlap").gives(&[("gpus", 4.0)]);
    apart()
        .choose("It is another machine")
        .gives(&[("gpus", 4.0)])
        .is_quiet();
    apart()
        .choose("It is the same machine")
        .gives(&[("gpus", 2.0)])
        .is_quiet();
}

pub fn dmon() -> String {
    let header = "#Date       Time        gpu    pwr  gtemp  mtemp     sm    mem\n\
                  #YYYYMMDD   HH:MM:SS    Idx      W      C      C      %      %\n";
    every_ten_minutes(|clock| {
        format!(
            "{header} 20261005   {clock}      0    300     61      -     80     45\n \
             20261005   {clock}      1     60     30      -      0      0\n"
        )
    })
}

#[test]
fn dmon_gives_hours_if_it_has_times() {
    import(dmon()).gives(&HOUR).lacks("sm_active").is_quiet();
    let poll = "# gpu    pwr  gtemp     sm\n# Idx      W      C      %\n    0    300     61     80\n    1     60     30      0\n";
    import(every_ten_minutes(|clock| {
        format!("Mon Oct  5 {clock} UTC 2026\n{poll}")
    }))
    .gives(&HOUR)
    .is_quiet();
    import(poll.repeat(3))
        .gives(&[("gpus", 2.0), ("busy", 40.0)])
        .lacks("observed_gpu_hours")
        .says("-o DT");
    import(&dmon()[..dmon().len() - 12]).warns("cut-off");
}

#[test]
fn a_shell_loop_may_print_its_date_in_any_way() {
    let stamps: [fn(&str) -> String; 9] = [
        |clock| format!("Mon Oct  5 {clock} UTC 2026"),
        |clock| format!("Mon 05 Oct 2026 {clock} AM CEST"),
        |clock| format!("Mon, 05 Oct 2026 {clock} +0200"),
        |clock| format!("Mo  5. Okt {clock} CEST 2026"),
        |clock| format!("Mo 05 Okt 2026 {clock} MESZ"),
        |clock| format!("2026-10-05T{clock}+00:00"),
        |clock| format!("----- 2026-10-05 {clock} -----"),
        |clock| format!("Time: 2026-10-05 {clock}"),
        |clock| (1_791_190_800 + 60 * clock[3..5].parse::<u32>().unwrap()).to_string(),
    ];
    let polls = [
        "utilization.gpu [%], power.draw [W]\n80 %, 300.00 W\n0 %, 60.00 W\n",
        "index, utilization.gpu [%], power.draw [W]\n0, 80, 300.00\n1, 0, 60.00\n",
        "80 %, 300.00 W\n0 %, 60.00 W\n",
        "0, NVIDIA L4, 80 %, 300.00 W\n1, NVIDIA L4, 0 %, 60.00 W\n",
    ];
    for stamp in stamps {
        for poll in polls {
            let log = every_ten_minutes(|clock| format!("{}\n{poll}", stamp(clock)));
            import(log).accept_proposals().gives(&HOUR).is_quiet();
        }
        for poll in ["80 %, 300.00 W\n", "utilization.gpu [%]\n80 %\n"] {
            let log = every_ten_minutes(|clock| format!("{}\n{poll}", stamp(clock)));
            import(log)
                .accept_proposals()
                .gives(&[("observed_gpu_hours", 1.0), ("busy", 80.0)]);
        }
    }
}

#[test]
fn dates_in_another_language_get_a_warning() {
    let poll = "index, utilization.gpu [%]\n0, 80 %\n1, 0 %\n";
    let log = every_ten_minutes(|clock| format!("lun. 05 oct. 2026 {clock} CEST\n{poll}"));
    import(log).warns("left-out").says("date -Is");
}

/// One GPU, which is busy at every other poll.
fn log_at(time: impl Fn(u32) -> String) -> String {
    let rows = (0..60).map(|poll| format!("{}, 0, {} %\n", time(poll), 100 * (poll % 2)));
    format!(
        "timestamp, index, utilization.gpu [%]\n{}",
        String::from_iter(rows)
    )
}

#[test]
fn a_log_that_a_spreadsheet_has_spoiled_says_so() {
    let whole = log_at(|poll| format!("2026/10/05 09:0{}:{}0", poll / 6, poll % 6));
    import(&whole).gives(&[("busy", 50.0)]).is_quiet();
    import(log_at(|poll| format!("2026-10-05 09:0{}", poll / 6)))
        .warns("left-out")
        .says("lost their seconds");
    import(log_at(|poll| format!("0{}:{}0.1", poll / 6, poll % 6)))
        .accept_proposals()
        .fails("only minutes and seconds");
    import(String::from_iter(
        whole.lines().map(|line| format!("\"{line}\"\r\n")),
    ))
    .fails("Each line is one cell");
}

#[test]
fn a_later_header_with_other_columns_stops_the_import() {
    let first = log_at(|poll| format!("2026/10/05 09:{poll:02}:00"));
    let then = |header: &str| import(format!("{first}{header}\n2026/10/05 10:00:00, 0, 50\n"));
    then("timestamp, index, utilization.gpu [%]")
        .gives(&[("busy", 50.0)])
        .is_quiet();
    for header in [
        "timestamp, index, temperature.gpu",
        "timestamp, utilization.gpu [%], index",
        "timestamp, index, utilization.gpu [%], power.draw [W]",
    ] {
        then(header).fails("Line 62: A header with other columns");
    }
    let jobs = "JobID|User|Account|Elapsed|AllocTRES\n1|ada|vision|01:00:00|gres/gpu=1\n\
        JobID|Account|User|Elapsed|AllocTRES\n2|vision|ada|01:00:00|gres/gpu=1\n";
    import(jobs).fails("Line 3: A header with other columns");
    let bill = "Date,GPU hours,Amount\n2026-10-01,10,25\nDate,Amount,GPU hours\n2026-10-02,25,10\n";
    import(bill).fails("Line 3: A header with other columns");
}

#[test]
fn dmon_may_list_other_columns_for_a_while() {
    let (memory, used) = (
        "# gpu fb bar1\n# Idx MB MB\n  0 70 5\n",
        "# gpu sm mem\n# Idx % %\n  0 80 5\n  0 40 5\n",
    );
    for log in [[memory, used], [used, memory]] {
        import(log.concat()).gives(&[("busy", 60.0)]).is_quiet();
    }
    import(memory).fails("Export GPU utilization");
}

#[test]
fn two_names_for_power_are_not_two_gpus() {
    let header = "timestamp, index, utilization.gpu [%], power.draw [W], power.draw.average [W], power.limit [W]\n";
    let rows = every_ten_minutes(|clock| {
        format!("2026/10/05 {clock}, 0, 80, 300, 299, 700\n2026/10/05 {clock}, 1, 0, 60, 59, 700\n")
    });
    import(format!("{header}{rows}")).gives(&HOUR);
}

#[test]
fn dmon_with_a_clock_and_no_date_runs_on_through_midnight() {
    let rows = [
        "23:00:00 0 90",
        "23:30:00 0 90",
        "00:00:00 0 0",
        "00:30:00 0 0",
    ]
    .join("\n");
    let log = format!("#Time gpu sm\n#HH:MM:SS Idx %\n{rows}\n");
    import(&log).gives(&[
        ("observed_gpu_hours", 2.0),
        ("busy", 45.0),
        ("coverage", 100.0),
    ]);
    assert!(!import(&log).words().contains("1970"));
    import(log)
        .and(dmon())
        .gives(&HOUR)
        .says("no date are set aside");
}

#[test]
fn a_last_reading_that_is_cut_short_is_not_used() {
    let log = "# gpu     sm\n# Idx      %\n    0     85\n    1     95";
    import(log).gives(&[("busy", 90.0)]).is_quiet();
    import(&log[..log.len() - 1])
        .gives(&[("busy", 85.0)])
        .warns("cut-off");
}

#[test]
fn a_screen_that_ends_within_a_gpus_first_line_is_cut_off() {
    let whole = screen("10:00:00");
    let second = whole.find("|   1  NVIDIA").unwrap();
    import(&whole[..second + 30])
        .gives(&[("busy", 80.0)])
        .warns("cut-off");
}
