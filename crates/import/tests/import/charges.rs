//! The hours that each group held in each month.

use charges::{Loss, Usage};
use import::screen::{Action, Topic};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::visit::{Visit, import};
use crate::{START, UTIL, assert_near, matrix, steady};

const HEADER: &str = "JobID|Account|User|Partition|QOS|State|Start|End|AllocTRES\n";

fn sacct(rows: &[&str]) -> String {
    format!("{HEADER}{}\n", rows.join("\n"))
}

impl Visit {
    fn by(mut self, column: &str) -> Self {
        self.charges_by = Some(column.into());
        self.act(Action::Show)
    }

    /// Whatever the files, the hours in months and the hours left out add up to the hours read.
    #[track_caller]
    fn usage(&self) -> &Usage {
        let usage = self.screen.usage.as_ref().expect("hours to charge");
        let held = usage.periods.iter().map(|period| period.held_hours());
        assert_near(
            held.chain(usage.left_out.iter().map(|it| it.1)).sum(),
            usage.hours_read,
        );
        usage
    }

    fn hours_of(&self, month: &str, group: &str) -> f64 {
        let periods = self
            .usage()
            .periods
            .iter()
            .filter(|it| it.month.id() == month);
        periods
            .flat_map(|it| &it.held)
            .filter(|held| held.group == group)
            .map(|held| held.hours)
            .sum()
    }

    /// In January, and no other group does.
    #[track_caller]
    fn holds(&self, wanted: &[(&str, f64)]) -> &Self {
        for &(group, hours) in wanted {
            assert_near(self.hours_of("2026-01", group), hours);
        }
        let january = self
            .usage()
            .periods
            .iter()
            .find(|it| it.month.id() == "2026-01")
            .unwrap();
        assert_near(january.held_hours(), wanted.iter().map(|it| it.1).sum());
        self
    }
}

fn january() -> String {
    sacct(&[
        "1|physics|ada|gpu|high|COMPLETED|2026-01-01T02:00:00|2026-01-01T12:00:00|gres/gpu:a100=2,gres/gpu=2",
        "1.batch|physics||||COMPLETED|2026-01-01T02:00:00|2026-01-01T12:00:00|gres/gpu:a100=2,gres/gpu=2",
        "2|bio|ada|gpu|low|FAILED|2026-01-12T00:00:00|2026-01-12T07:00:00|gres/gpu:1g.10gb=1,gres/gpu:h100=1,gres/gpu=2",
        "3||bob|debug|low|COMPLETED|2026-01-20T00:00:00|2026-01-20T01:00:00|gres/gpu=1",
        "4|bio|bob|gpu|low|COMPLETED|2026-01-31T20:00:00|2026-02-01T06:00:00|gres/gpu=1",
    ])
}

#[test]
fn jobs_are_grouped_by_any_column() {
    let visit = import(january()).by("");
    visit.holds(&[("physics", 20.0), ("bio", 12.0), ("", 1.0)]);
    assert_near(visit.hours_of("2026-02", "bio"), 6.0);
    let visit = visit.by("user");
    visit.holds(&[("ada", 28.0), ("bob", 5.0)]);
    let visit = visit.by("partition");
    visit.holds(&[("gpu", 32.0), ("debug", 1.0)]);
    let visit = visit.by("qos");
    visit.holds(&[("high", 20.0), ("low", 13.0)]);
    assert_eq!(visit.by("no such column").usage().by.id, "account");
}

#[test]
fn types_slices_and_failures_are_kept_apart() {
    let visit = import(january()).by("");
    let usage = visit.usage();
    let period = usage.period(None).unwrap();
    assert!(
        period.is_whole() && period.warnings.is_empty() && usage.loss == Some(Loss::FailedJobs)
    );
    let of_bio = period.held.iter().filter(|held| held.group == "bio");
    let of_bio: Vec<_> = of_bio
        .map(|it| (it.gpu_type.as_str(), it.hours.round(), it.lost.round()))
        .collect();
    assert_eq!(
        of_bio,
        [("", 4.0, 0.0), ("1g.10gb", 1.0, 1.0), ("h100", 7.0, 7.0)]
    );
    assert_eq!(
        usage.periods[1].warnings.len(),
        1,
        "February has only the end of one job"
    );
}

#[test]
fn part_of_a_month_is_that_part_until_the_user_widens_it() {
    let visit = import(sacct(&[
        "1|a|u|p|q|COMPLETED|2026-01-01T00:00:00|2026-01-11T00:00:00|gres/gpu=1",
    ]))
    .by("");
    let period = visit.usage().periods[0].clone();
    assert_eq!(
        (period.hours, period.name.as_str()),
        (240.0, "1 to 10 Jan 2026")
    );
    let visit = visit.act(Action::SetPeriod(Topic::Jobs, period.widened));
    assert!(visit.holds(&[("a", 240.0)]).usage().periods[0].is_whole());
    let visit = visit.act(Action::TypePeriod(
        Topic::Jobs,
        "2026-01-02".into(),
        "2026-01-03".into(),
    ));
    visit.holds(&[("a", 48.0)]);
}

#[test]
fn jobs_with_no_dates_wait_for_a_period() {
    let visit = import("team,gpus,duration\nx,2,10:00:00\n")
        .accept_proposals()
        .by("");
    assert!(
        visit
            .screen
            .usage
            .as_ref()
            .unwrap()
            .obstacle
            .contains("no dates")
    );
    let visit = visit.act(Action::TypePeriod(
        Topic::Jobs,
        "2026-01-01".into(),
        "2026-01-31".into(),
    ));
    visit.holds(&[("x", 20.0)]);
}

#[test]
fn the_imports_doubts_follow_the_hours() {
    let visit = import(january() + "5|bio|bob|gpu|low|COMPL").by("");
    assert_eq!(visit.usage().warnings[0].kind.as_deref(), Some("cut-off"));
    assert_eq!(visit.choose("Go on without").usage().warnings, []);
}

#[test]
fn a_doubt_about_the_period_goes_only_on_the_months_that_it_can_move() {
    let visit = import(crate::windows::listed(0..744, false)).by("");
    let usage = visit
        .warns("period")
        .holds(&[("lab", 20.0 * 744.0)])
        .usage();
    let is_in_doubt = |period: &charges::Period| period.warnings.iter().any(|it| it.kind.is_some());
    assert_eq!(usage.warnings, []);
    assert_eq!(
        Vec::from_iter(usage.periods.iter().map(is_in_doubt)),
        [true, false, true]
    );
}

#[test]
fn a_jobs_id_and_state_are_no_groups() {
    let visit = import(january()).by("");
    let ids = visit.usage().groupings.iter().map(|it| it.id.as_str());
    assert_eq!(Vec::from_iter(ids), ["account", "user", "partition", "qos"]);
}

#[test]
fn readings_count_the_types_that_jobs_name() {
    let models = [
        "NVIDIA H100 80GB HBM3",
        "NVIDIA H100 80GB HBM3",
        "NVIDIA A100-SXM4-80GB",
        "NVIDIA L40",
    ];
    let gpu = |(id, model)| {
        steady(
            UTIL,
            &format!("UUID=gpu{id},modelName={model}"),
            0..60,
            90.0,
        )
    };
    let readings = matrix(&Vec::from_iter(models.into_iter().enumerate().map(gpu)));
    let cards = |other: &str| {
        let job = |id, name| {
            format!(
                "{id}|a|u|p|q|COMPLETED|2026-01-01T00:00:00|2026-01-01T01:00:00|gres/gpu:{name}=1"
            )
        };
        let visit = import(sacct(&[&job(1, "h100"), &job(2, other)]))
            .and(&readings)
            .by("");
        visit.usage().periods[0].cards.clone()
    };
    let wanted = [("NVIDIA L40", 1.0), ("a100", 1.0), ("h100", 2.0)];
    assert_eq!(
        cards("a100"),
        wanted.map(|(name, count)| (name.to_owned(), count))
    );
    for unmatched in ["l4", "80gb"] {
        assert_eq!(cards(unmatched), []);
    }
}

#[test]
fn part_of_a_month_has_its_times_where_its_days_would_mislead() {
    let name = |start, end| {
        let job = format!("1|a|u|p|q|COMPLETED|2026-{start}:00|2026-{end}:00|gres/gpu=1");
        import(sacct(&[&job])).by("").usage().periods[0]
            .name
            .clone()
    };
    assert_eq!(
        name("01-01T14:00", "01-31T09:00"),
        "1 Jan 2026, 14:00 to 31 Jan 2026, 09:00 UTC"
    );
    assert_eq!(
        name("01-31T02:22", "02-01T00:00"),
        "31 Jan 2026, 02:22 to midnight UTC"
    );
}

#[test]
fn names_that_are_not_utf8_stay_apart() {
    let row = |id: u8, letter: u8| {
        [
            &[id, b'|', b'M', letter],
            &b"|u|p|q|COMPLETED|2026-01-01T00:00:00|2026-01-01T01:00:00|gres/gpu=1\n"[..],
        ]
        .concat()
    };
    import([HEADER.as_bytes(), &row(b'1', 0xfc), &row(b'2', 0xf6)].concat())
        .by("")
        .holds(&[("Mü", 1.0), ("Mö", 1.0)]);
}

#[test]
fn other_sources_of_jobs_name_their_groups() {
    let fixture = |name: &str| {
        std::fs::read(format!(
            "{}/tests/fixtures/slurm/{name}",
            env!("CARGO_MANIFEST_DIR")
        ))
        .unwrap()
    };
    for name in ["sacct.json.gz", "sreport-accounts.txt"] {
        let visit = import(fixture(name)).by("");
        assert_near(
            visit.hours_of("2026-12", "research"),
            visit.measure("job_gpu_hours").unwrap(),
        );
    }
    let pbs = format!(
        "01/01/2026 02:00:00;E;1.server;user=ada account=x queue=gpu start={START} Resource_List.ngpus=2 Exit_status=0 resources_used.walltime=02:00:00\n"
    );
    import(pbs).by("").holds(&[("x", 4.0)]);
    let opencost = r#"{"data":[{"a":{"name":"a","properties":{"namespace":"ml"},"start":"2026-01-01T00:00:00Z","end":"2026-01-02T00:00:00Z","gpuHours":12,"gpuCost":9}}]}"#;
    import(opencost).by("").holds(&[("ml", 12.0)]);
    let requests = "namespace=ml,pod=p,container=c,node=n,resource=nvidia_com_gpu";
    import(matrix(&[steady(
        "kube_pod_container_resource_requests",
        requests,
        0..60,
        3.0,
    )]))
    .by("")
    .holds(&[("ml", 3.0)]);
}

const EXPORTER: &str = "Hostname=n,namespace=gpu-operator,pod=nvidia-dcgm-exporter-x";

fn pod(gpu: &str, namespace: &str, pod: &str) -> String {
    format!("UUID={gpu},{EXPORTER},exported_namespace={namespace},exported_pod={pod}")
}

#[test]
fn pods_share_their_gpu_and_idle_time_is_nobodys() {
    let series = [
        steady(UTIL, &pod("a", "x", "1"), 0..120, 90.0),
        steady(UTIL, &(pod("a", "x", "1") + ",replica=b"), 0..120, 90.0),
        steady(UTIL, &pod("a", "y", "2"), 0..60, 90.0),
        steady(UTIL, &pod("a", "y", "3"), 0..60, 90.0),
        steady(UTIL, &pod("b", "y", "4"), 0..30, 0.0),
        steady(
            UTIL,
            &format!("UUID=b,{EXPORTER},exported_pod=5"),
            30..60,
            50.0,
        ),
        steady(UTIL, &format!("UUID=b,{EXPORTER}"), 60..120, 0.0),
    ];
    let visit = import(matrix(&series)).by("");
    visit.holds(&[("x", 1.0 + 1.0 / 3.0), ("y", 2.0 / 3.0 + 0.5), ("", 0.5)]);
    let usage = visit.usage();
    assert_eq!(
        (usage.by.id.as_str(), usage.periods[0].cards[0].1),
        ("namespace", 2.0)
    );
    assert_near(usage.left_out[0].1, 1.0);
    assert_near(
        usage.periods[0].held.iter().map(|held| held.lost).sum(),
        0.5,
    );
    visit.by("hostname").holds(&[("n", 3.0)]);
}

#[test]
fn a_mig_slice_is_its_fraction() {
    let slice = |labels: String, id: u8, profile: &str| {
        steady(
            "DCGM_FI_PROF_GR_ENGINE_ACTIVE",
            &format!("{labels},GPU_I_ID={id},GPU_I_PROFILE={profile}"),
            0..420,
            0.5,
        )
    };
    let series = [
        slice(pod("a", "x", "1"), 1, "3g.40gb"),
        slice(pod("a", "y", "2"), 2, "2g.20gb"),
        slice(pod("a", "z", "3"), 2, "2g.20gb"),
        slice(format!("UUID=a,{EXPORTER}"), 3, "1g.10gb"),
    ];
    import(matrix(&series))
        .by("")
        .holds(&[("x", 3.0), ("y", 1.0), ("z", 1.0)]);
}

#[test]
fn a_table_of_readings_is_grouped_by_any_column_of_words() {
    let table = "timestamp,gpu,namespace,pod,exported_namespace,exported_pod,owner,DCGM_FI_DEV_GPU_UTIL\n\
        2026-01-01 00:00,0,ops,dcgm-exporter,x,1,ada,50\n2026-01-01 01:00,0,ops,dcgm-exporter,x,1,ada,50\n\
        2026-01-01 02:00,0,ops,dcgm-exporter,x,2,bob,50\n2026-01-01 03:00,0,ops,dcgm-exporter,,,,0\n";
    let visit = import(table).by("");
    visit.holds(&[("x", 3.0)]);
    visit.by("owner").holds(&[("ada", 2.0), ("bob", 1.0)]);
}

#[test]
fn jobs_and_readings_are_never_added() {
    let readings = matrix(&[steady(UTIL, &pod("a", "x", "1"), 0..60, 90.0)]);
    let visit = import(january()).and(readings).by("");
    visit.holds(&[("physics", 20.0), ("bio", 12.0), ("", 1.0)]);
    visit.by("namespace").holds(&[("x", 1.0)]);
}

#[test]
fn readings_that_name_no_workload_cannot_be_charged() {
    let screen = import(matrix(&[steady(UTIL, "UUID=a", 0..60, 90.0)]))
        .by("")
        .screen;
    assert!(!screen.can_be_charged && screen.usage.is_none());
}

/// In hours since the start of January.
const FEBRUARY: std::ops::Range<i64> = 744..1416;

/// What sacct lists for a window: each job that ran in it, cut to it with `-T`, and else as it stood at its end.
fn export(jobs: &[(usize, i64, i64, i64)], window: std::ops::Range<i64>, is_cut: bool) -> String {
    let mut rows = Vec::new();
    for (id, &(group, start, hours, gpus)) in jobs.iter().enumerate() {
        let end = start + hours;
        if start < window.end && end > window.start {
            let state = if end > window.end {
                "RUNNING"
            } else {
                "COMPLETED"
            };
            let first = if is_cut {
                start.max(window.start)
            } else {
                start
            };
            let [first, last] = [first, end.min(window.end)].map(|hour| START + 3600 * hour);
            rows.push(format!(
                "{id}|g{group}|u|p|q|{state}|{first}|{last}|gres/gpu={gpus}"
            ));
        }
    }
    sacct(&rows.iter().map(String::as_str).collect::<Vec<_>>())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(16), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_job_that_spans_two_months_is_charged_once(
        mut jobs in proptest::collection::vec((0..3usize, 0..1000i64, 1..400i64, 1..9i64), 0..30),
        is_cut: bool,
    ) {
        jobs.push((0, 700, 100, 2));
        let months = [("2026-01", 0..FEBRUARY.start), ("2026-02", FEBRUARY)];
        let exports = months.clone().map(|(_, window)| export(&jobs, window, is_cut));
        let together = import(&exports[0]).and(&exports[1]).by("");
        for ((month, window), export) in months.into_iter().zip(&exports) {
            let alone = import(export).by("");
            for group in 0..3 {
                let own = jobs.iter().filter(|job| job.0 == group);
                let within = |&(_, start, hours, gpus): &(_, i64, i64, i64)| gpus * (start..start + hours).filter(|hour| window.contains(hour)).count() as i64;
                let wanted = own.map(within).sum::<i64>() as f64;
                for visit in [&alone, &together] {
                    assert_near(visit.hours_of(month, &format!("g{group}")), wanted);
                }
            }
        }
    }
}
