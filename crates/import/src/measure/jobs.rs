//! Jobs to GPU-hours, by how they ended and by month.

use std::collections::BTreeMap;

use super::demand::{Demand, Levels};
use super::timeline::{Mean, Timeline, Use};
use super::{Named, Origin, union};
use crate::calendar::{HOUR, Month, Period, SECOND};
use crate::records::{Job, Outcome};

/// In the order of their values.
pub const OUTCOMES: [(Outcome, &str); 5] = [
    (Outcome::Completed, "Completed"),
    (Outcome::Failed, "Failed"),
    (Outcome::Timeout, "Out of time"),
    (Outcome::Cancelled, "Cancelled"),
    (Outcome::Running, "Still running"),
];

#[derive(Default)]
pub struct JobHours {
    hours: [f64; 5],
    gpus: [f64; 5],
    /// GPU-hours in the order of [`OUTCOMES`].
    pub by_month: BTreeMap<Month, [f64; 5]>,
    pub origin: Origin,
    pub demand: Option<Demand>,
    /// `allocated` is the GPUs that jobs hold, as % of the most that they ever hold.
    pub timeline: Option<Timeline>,
}

impl JobHours {
    pub fn hours(&self, outcome: Outcome) -> f64 {
        self.hours[outcome as usize]
    }

    pub fn total(&self) -> f64 {
        self.hours.iter().sum()
    }

    /// % of all job hours.
    pub fn share(&self, outcomes: &[Outcome]) -> Option<f64> {
        let hours: f64 = outcomes.iter().map(|&outcome| self.hours(outcome)).sum();
        (self.total() > 0.0).then(|| 100.0 * (hours / self.total()).min(1.0))
    }

    /// The mean hours that such a job ran, weighted by its GPUs.
    pub fn mean_run(&self, outcomes: &[Outcome]) -> Option<f64> {
        let sum = |of: &[f64; 5]| {
            outcomes
                .iter()
                .map(|&outcome| of[outcome as usize])
                .sum::<f64>()
        };
        (sum(&self.hours) > 0.0).then(|| sum(&self.hours) / sum(&self.gpus))
    }
}

fn span(job: &Job) -> Option<Period> {
    job.start.map(|start| Period {
        start,
        end: start + (job.seconds * SECOND as f64) as i64,
    })
}

pub fn measure(files: &[Named]) -> Option<JobHours> {
    let lists: Vec<_> = files
        .iter()
        .map(|(_, records)| records.jobs.as_slice())
        .filter(|jobs| !jobs.is_empty())
        .collect();
    let got_further = |new: &Job, old: &Job| {
        new.seconds > old.seconds || (new.seconds == old.seconds && old.outcome == Outcome::Running)
    };
    let jobs = union(&lists, |job| job.identity, got_further);
    jobs.first()?;
    // Within a list, a time with no jobs is idle. Between lists it is unknown.
    let listed = lists
        .iter()
        .filter_map(|list| Period::covering(list.iter().filter_map(span)));
    let stretches = Period::joined(listed.filter(|period| period.length() > 0));
    let origin = Origin::over(files, |records| !records.jobs.is_empty(), &stretches);
    let period = origin.period;
    let mut measured = JobHours {
        origin,
        ..JobHours::default()
    };
    let mut levels = period.map(Levels::new);
    for job in jobs {
        let (outcome, gpus) = (job.outcome as usize, f64::from(job.gpus));
        measured.hours[outcome] += gpus * job.seconds / 3600.0;
        measured.gpus[outcome] += gpus;
        let Some((span, levels)) = span(job).zip(levels.as_mut()) else {
            continue;
        };
        levels.add(span.start as f64, span.end as f64, gpus);
        for month in span.months() {
            let hours = span.overlap(month.period()) as f64 / HOUR as f64;
            measured.by_month.entry(month).or_default()[outcome] += gpus * hours;
        }
    }
    if let Some((period, mut levels)) = period.zip(levels) {
        stretches
            .iter()
            .for_each(|stretch| levels.add(stretch.start as f64, stretch.end as f64, 0.0));
        let slots = levels.slots();
        measured.demand = Demand::of(&slots).filter(|demand| demand.peak() > 0.0);
        measured.timeline = measured.demand.as_ref().map(|demand| {
            let mut timeline = Timeline::new(period);
            for (from, to, level) in slots {
                let allocated = Mean::of(Some(100.0 * level / demand.peak()));
                timeline.add(
                    from,
                    to,
                    &Use {
                        observed: 1.0,
                        allocated,
                        ..Use::default()
                    },
                );
            }
            timeline
        });
    }
    Some(measured)
}
