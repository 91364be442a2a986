//! The hours that each group held in each month, for charges. Jobs and readings may describe the same hours, so they
//! are never added: the column that the hours are grouped by decides which are used.

mod doubts;
mod inquiry;
mod jobs;
mod months;
mod readings;
mod types;

use charges::{Grouping, Usage, Warning};

use super::Measures;
use super::cards::series_of_gpus;
use super::origin::{Named, Origin};
use crate::doubt::Decisions;
use crate::records::Records;
use crate::settings::{Number, Settings};
use crate::tags::{ACCOUNT, Column, NAMESPACE};
use inquiry::Inquiry;

/// More are no longer groups, and their cents could not be kept exact.
const MOST_GROUPS: usize = 10_000;
/// The narrowest of sacct's columns of names.
const NARROW_COLUMN: usize = 9;

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Jobs,
    Readings,
}

impl Source {
    fn is_in(self, records: &Records) -> bool {
        match self {
            Self::Jobs => records.holds_jobs(),
            Self::Readings => series_of_gpus(records).next().is_some(),
        }
    }
}

impl Measures {
    /// Whether the files say when GPUs were held.
    pub fn can_be_charged(&self) -> bool {
        self.origin_of(Source::Jobs)
            .or(self.origin_of(Source::Readings))
            .is_some()
    }

    fn origin_of(&self, source: Source) -> Option<&Origin> {
        match source {
            Source::Jobs => Some(&self.jobs.as_ref()?.origin),
            Source::Readings => {
                let gpus = self.gpus.as_ref().filter(|gpus| gpus.is_from_readings)?;
                gpus.hours()
                    .and(gpus.total.allocated.value())
                    .and(Some(&gpus.origin))
            }
        }
    }

    /// `by` is the id of a column. If the files lack it, the hours are grouped in the usual way.
    pub fn usage(
        &self,
        files: &[Named],
        by: &str,
        settings: &Settings,
        decisions: &Decisions,
    ) -> Option<Usage> {
        let columns = self.columns(files);
        let (by, source) = columns
            .iter()
            .find(|(column, _)| column.id == by)
            .or(columns.first())?;
        let origin = self.origin_of(*source)?;
        let tags = files.iter().flat_map(|(_, records)| &records.tags.all);
        let inquiry = Inquiry {
            files,
            settings,
            decisions,
            by: by.clone(),
            tags: tags.map(|(id, tags)| (*id, tags)).collect(),
        };
        let measured = match source {
            Source::Jobs => jobs::usage(self.jobs.as_ref()?, &inquiry),
            Source::Readings => readings::usage(self.gpus.as_ref()?, &inquiry),
        };
        let used = files.iter().filter(|(_, records)| source.is_in(records));
        let counted = self.gpus.as_ref().map(|gpus| gpus.count as f64);
        let mut usage = Usage {
            groupings: columns.iter().map(|(column, _)| grouping(column)).collect(),
            by: grouping(by),
            files: origin.files.clone(),
            fleet_size: counted.or(settings.number(Number::FleetSize)),
            rows: used.flat_map(rows).collect(),
            warnings: doubts::of_every_month(origin),
            ..measured
        };
        for period in &mut usage.periods {
            period.warnings.extend(doubts::of_month(origin, period));
            if let Some(gpus) = self.gpus.as_ref().filter(|_| *source == Source::Jobs) {
                period.cards =
                    types::counts(&period.held, &gpus.count_by_model).unwrap_or_default();
            }
        }
        check_the_groups(&mut usage, *source);
        Some(usage)
    }

    /// Each once, the default first.
    fn columns(&self, files: &[Named]) -> Vec<(Column, Source)> {
        let mut columns = Vec::new();
        let sources = [(Source::Jobs, ACCOUNT), (Source::Readings, NAMESPACE)];
        let sources = sources
            .into_iter()
            .filter(|(source, _)| self.origin_of(*source).is_some());
        for (source, _) in sources.clone() {
            let used = files.iter().filter(|(_, records)| source.is_in(records));
            let listed = used.flat_map(|(_, records)| &records.tags.columns);
            let listed = listed.filter(|column| column.can_name_a_group());
            columns.extend(listed.map(|column| (column.clone(), source)));
        }
        if !columns.iter().any(|(column, _)| column.names_a_payer()) {
            columns.extend(
                sources
                    .take(1)
                    .map(|(source, usual)| (Column::named(usual), source)),
            );
        }
        // Readings know how a pod shared its GPU, which Kubernetes' requests do not.
        columns.sort_by_key(|(column, source)| {
            let is_second_best = column.id == NAMESPACE && *source == Source::Jobs;
            (column.rank, column.id.clone(), is_second_best)
        });
        columns.dedup_by(|later, earlier| later.0.id == earlier.0.id);
        columns
    }
}

fn grouping(column: &Column) -> Grouping {
    Grouping {
        id: column.id.clone(),
        name: column.name.clone(),
    }
}

fn rows((name, records): &Named) -> Vec<(String, f64)> {
    let (account, unit) = (
        &records.account,
        records.account.counted.name().to_lowercase(),
    );
    let left_out = account
        .left_out()
        .iter()
        .map(|entry| (format!("left out, {}", entry.reason.words), entry.tally));
    [
        (format!("{unit} read"), account.read()),
        (format!("{unit} used"), account.used()),
    ]
    .into_iter()
    .chain(left_out)
    .map(|(what, tally)| (format!("{name}: {what}"), tally.rows as f64))
    .collect()
}

fn check_the_groups(usage: &mut Usage, source: Source) {
    let by = &usage.by.name;
    let has_too_many = |period: &charges::Period| {
        period.held.chunk_by(|a, b| a.group == b.group).count() > MOST_GROUPS
    };
    if usage.periods.iter().any(has_too_many) {
        usage.periods.clear();
        usage.obstacle = format!(
            "A month has over 10,000 different values of {by}, which is too many to charge. Group by something else."
        );
    }
    for period in &mut usage.periods {
        let mut names = period.held.iter().map(|held| held.group.as_str());
        if !period.held.is_empty() && names.clone().all(str::is_empty) {
            let remedy = match source {
                Source::Jobs => {
                    "The sacct command under “How do I get this file?” asks for account, user and partition."
                }
                Source::Readings => {
                    "dcgm-exporter names each pod’s namespace when it runs with --kubernetes."
                }
            };
            period.warnings.push(Warning::new(format!(
                "The files name no {by}, so all hours are in one row. {remedy}"
            )));
        } else if names.any(|name| name.ends_with('+') && name.len() >= NARROW_COLUMN) {
            let words = "Some names end in “+”, as sacct cuts them short, so two groups may count as one. Export with sacct -P.";
            period.warnings.push(Warning::new(words));
        }
    }
}
