//! The files that a session lists, and what came of reading each.

use std::collections::BTreeMap;
use std::io::Read;

use super::checkpoint::{Checkpoint, Listed};
use crate::doubt::Topic;
use crate::form::{Form, Memory, Question};
use crate::measure::Measures;
use crate::problem::{Cause, Stop};
use crate::read::{ClusterMetrics, KnownSeries, Source, read};
use crate::records::Records;
use crate::report::findings::File;
use crate::synthetic;

/// Sample files take ids that no dropped file reaches.
pub(super) const FIRST_SAMPLE: u32 = 1 << 30;

pub trait Upload: Source {
    fn name(&self) -> String;
}

/// Any bytes under a name, for use outside a browser.
pub struct NamedFile(pub String, pub Box<dyn Source>);

impl Source for NamedFile {
    fn open(&self) -> Box<dyn Read + '_> {
        self.1.open()
    }
}

impl Upload for NamedFile {
    fn name(&self) -> String {
        self.0.clone()
    }
}

pub(super) struct Reading {
    pub(super) question: Question,
    pub(super) header: Option<String>,
    pub(super) outcome: Result<Records, Stop>,
}

#[derive(Default)]
pub struct Session {
    pub(super) started: bool,
    pub(super) kept: Checkpoint,
    pub(super) memory: Memory,
    pub(super) readings: BTreeMap<u32, Reading>,
    /// With the idle threshold that they were taken at.
    pub(super) measures: Option<(f64, Measures)>,
    /// The topic whose period was last typed in a way that is no period.
    pub(super) refused_period: Option<Topic>,
    /// The id of the column that charges were last grouped by.
    pub(super) charges_by: String,
}

fn lacks_other_metrics(file: &File) -> bool {
    matches!(file.outcome, Err(Stop::Fail(problem)) if problem.cause == Cause::NoPodHistory)
}

impl Session {
    /// Files whose reader passed over that column are read again.
    pub(super) fn group_by(&mut self, column: &str) {
        self.charges_by = column.into();
        let lacks_it = |file: &File| {
            file.outcome
                .iter()
                .any(|records| records.tags.has_passed_over(column))
        };
        for id in Vec::from_iter(self.files().filter(lacks_it).map(|file| file.id)) {
            self.forget(id);
        }
    }

    /// New files take the place of any that failed, unless they bring the Kubernetes metrics that those lacked.
    pub(super) fn add(
        &mut self,
        files: impl Iterator<Item = (u32, String)>,
        uploads: &[impl Upload],
    ) {
        let waiting = Vec::from_iter(self.files().filter(lacks_other_metrics).map(|file| file.id));
        waiting.iter().for_each(|&id| self.forget(id));
        self.remove(|_, outcome| matches!(outcome, Some(Err(Stop::Fail(_)))));
        self.kept.reviewed = None;
        self.kept.files.extend(files.map(|(id, name)| Listed {
            id,
            name,
            ..Listed::default()
        }));
        self.read_the_rest(uploads);
        if self
            .files()
            .filter(lacks_other_metrics)
            .all(|file| waiting.contains(&file.id))
        {
            self.remove(|id, outcome| waiting.contains(&id) && matches!(outcome, Some(Err(_))));
        }
    }

    pub(super) fn remove(
        &mut self,
        unwanted: impl Fn(u32, Option<&Result<Records, Stop>>) -> bool,
    ) {
        let outcome = |id| {
            self.readings
                .get(&id)
                .map(|reading: &Reading| &reading.outcome)
        };
        let ids: Vec<_> = self
            .kept
            .files
            .iter()
            .map(|file| file.id)
            .filter(|&id| unwanted(id, outcome(id)))
            .collect();
        for id in ids {
            self.kept.remove(id);
            self.forget(id);
            // Files that were refused because of another get a new try.
            self.readings.retain(|_, reading| match &reading.outcome {
                Err(Stop::Fail(problem)) => !problem.cause.depends_on_other_files(),
                _ => true,
            });
        }
    }

    pub(super) fn forget(&mut self, id: u32) {
        if self
            .readings
            .remove(&id)
            .is_some_and(|reading| reading.outcome.is_ok())
        {
            self.measures = None;
        }
    }

    pub(super) fn read_the_rest(&mut self, uploads: &[impl Upload]) {
        for position in 0..self.kept.files.len() {
            let Listed {
                id,
                answers,
                amendments,
                ..
            } = &self.kept.files[position];
            if self.readings.contains_key(id) {
                continue;
            }
            let mut form = Form::new(answers.clone(), self.memory.clone());
            form.amendments = amendments.clone();
            form.charges_by = self.charges_by.clone();
            // A period was set for the files that there were, and a new one is read whole.
            if self.kept.files[position].is_measured {
                form.decisions = self.kept.decisions.clone();
            }
            let outcome = self.read(*id, &mut form, uploads).map(|records| Records {
                file: *id,
                ..records
            });
            let file = &mut self.kept.files[position];
            if outcome.is_ok() {
                (file.answers, file.recalled) = (form.answers, file.recalled || form.recalled);
                file.is_measured = true;
                self.measures = None;
            }
            self.readings.insert(
                file.id,
                Reading {
                    question: form.question,
                    header: form.header,
                    outcome,
                },
            );
        }
        if self.measures.is_none() {
            self.check_the_cluster();
        }
    }

    fn check_the_cluster(&mut self) {
        let records = self.files().flat_map(|file| file.outcome);
        let metrics = ClusterMetrics::among(&Vec::from_iter(records.flat_map(|it| &it.series)));
        for Reading { outcome, .. } in self.readings.values_mut() {
            if let Ok(Err(cause)) = outcome.as_mut().map(|records| metrics.check(records)) {
                *outcome = Err(cause.into());
            }
        }
    }

    fn read(&self, id: u32, form: &mut Form, uploads: &[impl Upload]) -> Result<Records, Stop> {
        if let Some((_, write)) = id
            .checked_sub(FIRST_SAMPLE)
            .and_then(|index| synthetic::FILES.get(index as usize))
        {
            return read(&write().into_bytes(), form, KnownSeries::new());
        }
        let others = || {
            self.files()
                .filter(|file| file.id < FIRST_SAMPLE)
                .flat_map(|file| file.outcome)
        };
        let series = others().flat_map(|records| &records.series);
        let known = series.map(|series| series.key).collect();
        let upload = uploads
            .get(id as usize)
            .ok_or_else(|| Cause::Unreadable("it is no longer open".into()))?;
        let records = read(upload, form, known)?;
        let currency = |records: &Records| records.bill.as_ref()?.currency.clone();
        match others().find_map(currency).zip(currency(&records)) {
            Some((earlier, this)) if earlier != this => {
                Err(Cause::MixedCurrencies(earlier, this).into())
            }
            _ => Ok(records),
        }
    }

    pub(super) fn files(&self) -> impl Iterator<Item = File<'_>> {
        self.kept.files.iter().filter_map(|listed| {
            let reading = self.readings.get(&listed.id)?;
            Some(File {
                id: listed.id,
                name: &listed.name,
                recalled: listed.recalled,
                is_answered: !listed.answers.is_empty(),
                amendments: &listed.amendments,
                accepted: &listed.accepted,
                question: &reading.question,
                outcome: &reading.outcome,
            })
        })
    }

    pub(super) fn asked(&self) -> Option<File<'_>> {
        let reviewed = self
            .files()
            .find(|file| Some(file.id) == self.kept.reviewed);
        reviewed.or_else(|| {
            self.files()
                .find(|file| matches!(file.outcome, Err(Stop::Ask(_))))
        })
    }
}
