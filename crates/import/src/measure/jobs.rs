//! Jobs to GPU-hours, by how they ended and by month.

use std::collections::BTreeMap;

use model::measures::Run;

use super::attempts;
use super::cluster::Cluster;
use super::demand::{Demand, Levels};
use super::job_totals::{self, Totals};
use super::origin::{Named, Origin};
use super::overlap;
use super::period::Covered;
use super::timeline::{Mean, Timeline, Use};
use super::window::{self, Listed};
use crate::calendar::{HOUR, Month, Period};
use crate::doubt::{Decisions, Topic};
use crate::records::{Job, Outcome, Records};

/// In the order of their values.
pub const OUTCOMES: [(Outcome, &str); 6] = [
    (Outcome::Completed, "Completed"),
    (Outcome::Failed, "Failed"),
    (Outcome::Timeout, "Out of time"),
    (Outcome::Cancelled, "Cancelled"),
    (Outcome::Running, "Still running"),
    (Outcome::Unstated, "No state given"),
];

/// GPU-hours in the order of [`OUTCOMES`].
type ByOutcome = [f64; OUTCOMES.len()];

#[derive(Default)]
pub struct JobHours {
    hours: ByOutcome,
    hours_in_period: f64,
    /// Each attempt once.
    pub counted: Vec<Job>,
    /// The GPU-hours in all files, before any that they repeat are set aside.
    pub listed_hours: f64,
    /// The time that the files cover.
    pub stretches: Vec<Period>,
    pub by_month: BTreeMap<Month, ByOutcome>,
    pub origin: Origin,
    pub demand: Option<Demand>,
    /// `allocated` is the GPUs that jobs hold, as % of the most that they ever hold.
    pub timeline: Option<Timeline>,
    pub assumptions: Vec<String>,
}

impl JobHours {
    pub fn hours(&self, outcome: Outcome) -> f64 {
        self.hours[outcome as usize]
    }

    pub fn total(&self) -> f64 {
        self.hours.iter().sum()
    }

    /// Without the hours of jobs that reach beyond the period, into time whose other jobs are not listed.
    pub fn hours_in_period(&self) -> f64 {
        self.hours_in_period
    }

    /// Whether the files say how any job ended.
    pub fn has_states(&self) -> bool {
        self.hours(Outcome::Unstated) == 0.0 || self.total() > self.hours(Outcome::Unstated)
    }

    /// % of all job hours. Unknown, not zero, where no job has a state.
    pub fn share(&self, outcomes: &[Outcome]) -> Option<f64> {
        let hours: f64 = outcomes.iter().map(|&outcome| self.hours(outcome)).sum();
        (self.total() > 0.0 && self.has_states()).then(|| 100.0 * (hours / self.total()).min(1.0))
    }

    /// The jobs that ended in one of these ways, none of which is completion.
    pub fn runs(&self, outcomes: &[Outcome]) -> Vec<Run> {
        let ended_so = self
            .counted
            .iter()
            .filter(|job| outcomes.contains(&job.outcome));
        let run = |job: &Job| Run {
            gpus: job.gpus.into(),
            hours: job.seconds / 3600.0,
        };
        ended_so.map(run).collect()
    }

    /// `set` is the user's period, beyond which no hour counts.
    fn add(&mut self, job: &Job, covered: &Covered, set: Option<Period>) {
        let (outcome, gpus) = (job.outcome as usize, f64::from(job.gpus));
        let Some(mut span) = job.span() else {
            self.hours[outcome] += gpus * job.seconds / 3600.0;
            self.hours_in_period += gpus * job.seconds / 3600.0;
            return;
        };
        if let Some(set) = set {
            span.start = span.start.clamp(set.start, set.end.max(set.start));
            span.end = span.end.min(set.end).max(span.start);
        }
        let gpu_hours = |milliseconds: i64| gpus * milliseconds as f64 / HOUR as f64;
        self.hours[outcome] += gpu_hours(span.length());
        self.hours_in_period += gpu_hours(covered.overlap(span));
        for month in span.months() {
            self.by_month.entry(month).or_default()[outcome] +=
                gpu_hours(span.overlap(month.period()));
        }
    }
}

pub fn measure(
    files: &[Named],
    cluster: Option<&Cluster>,
    decisions: &Decisions,
) -> Option<JobHours> {
    let counted = overlap::jobs_that_count(files, decisions);
    let exports: Vec<_> = counted
        .iter()
        .flat_map(|jobs| jobs.chunk_by(|a, b| a.export == b.export))
        .collect();
    let mut jobs = attempts::merged(&exports);
    let lists = exports.iter().map(|export| Listed::of(export));
    let (mut windows, reaches): (Vec<_>, Vec<_>) = lists.map(|it| (it.window, it.reach)).unzip();
    let set = decisions.period(Topic::Jobs);
    let is_settled = set.is_some() || decisions.accepted_periods.contains(&Topic::Jobs);
    let [window, reach] =
        [windows.clone(), reaches].map(|it| Covered::of_files(None, it.into_iter()));
    let about_window = (!is_settled).then(|| window::doubt(&jobs, &window, &reach));
    let pods = cluster.map(Cluster::jobs).filter(|pods| !pods.is_empty());
    windows.extend(
        cluster
            .filter(|_| pods.is_some())
            .map(|it| Covered::certain(it.stretches.clone())),
    );
    let of_totals = files
        .iter()
        .flat_map(|(_, records)| &records.job_totals)
        .flat_map(job_totals::spread);
    let of_lists = exports
        .iter()
        .copied()
        .flatten()
        .chain(pods.iter().flatten())
        .copied();
    let listed_hours = of_lists.chain(of_totals).map(|job| job.gpu_hours()).sum();
    jobs.extend(pods.into_iter().flatten());

    let listed = Covered::of_files(set, windows.iter().cloned());
    let all_listed = Covered::of_files(None, windows.iter().cloned());
    let totals = Totals::of(files, &all_listed, decisions);
    if jobs.is_empty() && totals.counted.is_empty() {
        return None;
    }
    windows.extend(
        totals
            .counted
            .iter()
            .map(|total| Covered::certain(vec![total.period])),
    );
    let covered = Covered::of_files(set, windows.into_iter());
    let mut measured = JobHours {
        origin: Origin::covering(files, Records::holds_jobs, &covered),
        assumptions: totals.assumptions,
        listed_hours,
        ..JobHours::default()
    };
    measured.origin.doubts.extend(about_window.flatten());
    measured.origin.doubts.extend(totals.doubts);
    // A total says nothing of how many GPUs were wanted at once.
    (measured.demand, measured.timeline) = demand(&jobs, &listed).unzip();
    jobs.extend(totals.counted.iter().flat_map(job_totals::spread));
    for job in &jobs {
        measured.add(job, &covered, set);
    }
    (measured.counted, measured.stretches) = (jobs, covered.stretches);
    Some(measured)
}

/// Within the time that the lists cover, a time with no jobs is idle. Any other time is unknown.
fn demand(jobs: &[Job], covered: &Covered) -> Option<(Demand, Timeline)> {
    let period = covered.period()?;
    let mut levels = Levels::new(period);
    for job in jobs {
        if let Some(span) = job.span() {
            levels.want(span, f64::from(job.gpus));
        }
    }
    for stretch in &covered.stretches {
        levels.observe(stretch.start as f64, stretch.end as f64, 0.0);
    }
    let slots = levels.slots();
    let demand = Demand::of(&slots).filter(|demand| demand.peak() > 0.0)?;
    let mut timeline = Timeline::new(period);
    for slot in slots {
        let used = Use {
            observed: 1.0,
            allocated: Mean::of(Some(100.0 * slot.level / demand.peak())),
            ..Use::default()
        };
        timeline.add(slot.from, slot.to, &used);
    }
    Some((demand, timeline))
}
