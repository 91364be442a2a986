//! The hours that jobs held. They are those of the import's own measure, so each attempt counts once.

use std::collections::BTreeMap;

use charges::{Loss, Usage, Warning};
use rustc_hash::FxHashMap;

use super::inquiry::Inquiry;
use super::months::{self, Hours, Months, Sums};
use crate::calendar::{HOUR, Month, Period};
use crate::doubt::Topic;
use crate::measure::JobHours;
use crate::records::Job;
use crate::tags::{Column, GPU_TYPE, TagsId};

/// Work often rests for a few hours, so a list may begin that late in its month, and end that early.
pub const QUIET_HOURS: i64 = 12 * HOUR;

#[derive(Clone, Default)]
struct MonthOfJobs {
    /// By tags, and by the bits of the job's GPUs, against which its typed GPUs are shares.
    hours: FxHashMap<(TagsId, u32), Hours>,
    has_a_start: bool,
    has_an_end: bool,
}

impl MonthOfJobs {
    fn add(&mut self, job: &Job, hours: f64, is_lost: bool) {
        let sum = self
            .hours
            .entry((job.tags, job.gpus.to_bits()))
            .or_default();
        sum.add(Hours::of(hours, is_lost), job.gpus.into());
    }

    fn sums<'a>(&self, inquiry: &Inquiry<'a>) -> Sums<'a> {
        let (mut sums, type_column) = (Sums::new(), Column::named(GPU_TYPE));
        // In order, since the last digit of a sum depends on it.
        for (&(id, gpus), &hours) in BTreeMap::from_iter(&self.hours) {
            let group = inquiry.value(id, &inquiry.by);
            let typed = inquiry.tags.get(&id).map_or(&[][..], |&tags| &tags.gpus);
            let typed_gpus: f64 = typed.iter().map(|(_, gpus)| gpus).sum();
            let gpus = f32::from_bits(gpus);
            let untyped = f64::from(gpus - typed_gpus as f32).max(0.0);
            let typed = typed.iter().map(|(name, gpus)| (name.as_str(), *gpus));
            for (gpu_type, gpus) in typed.chain([(inquiry.value(id, &type_column), untyped)]) {
                sums.entry((group, gpu_type))
                    .or_default()
                    .add(hours, gpus / (typed_gpus + untyped));
            }
        }
        sums
    }
}

pub fn usage(jobs: &JobHours, inquiry: &Inquiry) -> Usage {
    let set = inquiry.decisions.period(Topic::Jobs);
    let reach = set.map_or_else(|| reach(jobs), |period| vec![period]);
    let Some(bounds) = Period::covering(reach.iter().copied()) else {
        return without_dates();
    };
    let months = Months::within(bounds);
    let mut by_month = vec![MonthOfJobs::default(); months.0.len()];
    let (mut counted, mut outside, mut undated) = (0.0, 0.0, 0.0);
    let failures = inquiry.settings.failures();
    for job in &jobs.counted {
        let is_lost = failures.contains(&job.outcome);
        counted += job.gpu_hours();
        match (job.span(), by_month.as_mut_slice()) {
            (Some(span), by_month) => {
                outside += f64::from(job.gpus) * (span.length() - span.overlap(bounds)) as f64
                    / HOUR as f64;
                for (place, part) in months.cut(span) {
                    let month = &mut by_month[place];
                    month.add(job, part.hours(), is_lost);
                    month.has_a_start |= part.start == span.start;
                    month.has_an_end |= part.end == span.end;
                }
            }
            (None, [only]) => only.add(job, job.seconds / 3600.0, is_lost),
            (None, _) => undated += job.gpu_hours(),
        }
    }
    if undated == counted && counted > 0.0 {
        return without_dates();
    }
    let period = |(month, of_jobs): (&Period, &MonthOfJobs)| {
        let parts: Vec<_> = reach
            .iter()
            .filter_map(|stretch| stretch.within(*month))
            .collect();
        let slack = if set.is_some() { 0 } else { QUIET_HOURS };
        let mut period = months::period(&parts, slack, &of_jobs.sums(inquiry))?;
        let widened = Period::covering([bounds, Month::of(month.start).period()]);
        period.widened = widened
            .filter(|_| !period.is_whole())
            .map(|it| (it.start, it.end));
        if set.is_none() && !(of_jobs.has_a_start && of_jobs.has_an_end) {
            period.warnings.push(Warning::new(format!(
                "Only jobs that cross from one month to another are listed for {}. The export may lack its other jobs.",
                period.month.name()
            )));
        }
        Some(period)
    };
    let repeated = Some(jobs.listed_hours - counted).filter(|hours| *hours > 1e-9 * counted);
    let no_date = "Some jobs have no dates, so no month is charged for them.";
    let mut periods: Vec<_> = months.0.iter().zip(&by_month).filter_map(period).collect();
    for period in periods.iter_mut().filter(|_| undated > 0.0) {
        period.warnings.push(Warning::new(no_date));
    }
    Usage {
        periods,
        loss: jobs.has_states().then_some(Loss::FailedJobs),
        hours_read: jobs.listed_hours,
        left_out: vec![
            ("Listed more than once".into(), repeated.unwrap_or(0.0)),
            ("Outside the period that you set".into(), outside),
            ("In jobs with no dates".into(), undated),
        ],
        ..Usage::default()
    }
}

/// The time that the lists cover, and that of jobs which reach beyond it: their hours were held all the same.
fn reach(jobs: &JobHours) -> Vec<Period> {
    let is_covered = |span: &Period| {
        jobs.stretches
            .iter()
            .any(|it| it.start <= span.start && span.end <= it.end)
    };
    let beyond = jobs
        .counted
        .iter()
        .filter_map(Job::span)
        .filter(|span| span.length() > 0 && !is_covered(span));
    let mut reach = Period::joined(jobs.stretches.iter().copied().chain(beyond));
    reach.retain(|stretch| stretch.is_dated());
    reach
}

fn without_dates() -> Usage {
    let words = "These jobs have no dates, so they belong to no month. Choose “Set the period” beside the file, and give days of one month.";
    Usage {
        obstacle: words.into(),
        ..Usage::default()
    }
}
