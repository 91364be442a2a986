//! The files of one visit. Each request changes the list, reads whatever is not yet read, and gives a new screen.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::form::{Form, Memory, Question};
use super::measure::{Measures, Named};
use super::problem::{Cause, MAX_SERIES, Stop};
use super::read::{Source, read};
use super::records::Records;
use super::report::{self, Findings};
use super::screen::{Action, Answers, Request, Screen};
use super::settings::Settings;
use super::synthetic;
use gpu_breakeven::calculators::Calculator;
use gpu_breakeven::scenario::{self, Currency, Scenario};

/// Sample files take ids that no dropped file reaches.
const FIRST_SAMPLE: u32 = 1 << 30;
const HEADERS_REMEMBERED: usize = 50;

pub trait Upload: Source {
    fn name(&self) -> String;
}

#[derive(Default, Serialize, Deserialize)]
struct Checkpoint {
    files: Vec<Listed>,
    settings: Answers,
    /// The file whose choices the user asked to see again.
    reviewed: Option<u32>,
}

#[derive(Default, Serialize, Deserialize)]
struct Listed {
    id: u32,
    name: String,
    answers: Answers,
    recalled: bool,
}

struct Reading {
    question: Question,
    header: Option<String>,
    outcome: Result<Records, Stop>,
}

/// A file as the report sees it.
pub struct File<'a> {
    pub id: u32,
    pub name: &'a str,
    pub recalled: bool,
    pub question: &'a Question,
    pub outcome: &'a Result<Records, Stop>,
}

#[derive(Default)]
pub struct Session {
    started: bool,
    kept: Checkpoint,
    memory: Memory,
    readings: BTreeMap<u32, Reading>,
    /// With the idle threshold that they were taken at.
    measures: Option<(f64, Measures)>,
}

impl Session {
    /// `uploads` are all the files ever dropped, in order.
    pub fn handle(&mut self, request: &Request, uploads: &[impl Upload]) -> Screen {
        if !std::mem::replace(&mut self.started, true) {
            self.kept = serde_json::from_str(&request.checkpoint).unwrap_or_default();
        }
        // The user may have erased it, or another tab added to it.
        self.memory = serde_json::from_str(&request.remembered).unwrap_or_default();
        self.act(&request.action, uploads);
        self.read_the_rest(uploads);
        // Real data is never mixed with the sample's.
        if self
            .files()
            .any(|file| file.id < FIRST_SAMPLE && file.outcome.is_ok())
        {
            self.remove(|id, _| id >= FIRST_SAMPLE);
        }
        self.screen(request)
    }

    fn act(&mut self, action: &Action, uploads: &[impl Upload]) {
        match action {
            Action::Show => {}
            Action::Add(first) => {
                self.list(
                    (0..)
                        .zip(uploads)
                        .skip(*first as usize)
                        .map(|(id, upload)| (id, upload.name())),
                );
            }
            Action::TrySample => {
                self.remove(|id, _| id >= FIRST_SAMPLE);
                self.list((FIRST_SAMPLE..).zip(synthetic::FILES.map(|(name, _)| name.into())));
            }
            Action::Confirm(corrections) => self.confirm(corrections, uploads),
            Action::Dismiss if self.kept.reviewed.is_some() => self.kept.reviewed = None,
            Action::Dismiss => {
                self.read_the_rest(uploads);
                let asked = self.asked().map(|file| file.id);
                self.remove(|id, _| Some(id) == asked);
            }
            Action::Review(id) => self.kept.reviewed = Some(*id),
            Action::Remove(unwanted) => self.remove(|id, _| id == *unwanted),
            Action::SetPeriod(..) | Action::CountUnlabelled(_) => {}
            Action::Set(id, value) => {
                self.kept.settings.retain(|(key, _)| key != id);
                self.kept.settings.push((id.clone(), value.clone()));
            }
        }
    }

    /// New files take the place of any that failed.
    fn list(&mut self, files: impl Iterator<Item = (u32, String)>) {
        self.remove(|_, outcome| matches!(outcome, Some(Err(Stop::Fail(_)))));
        self.kept.reviewed = None;
        self.kept.files.extend(files.map(|(id, name)| Listed {
            id,
            name,
            ..Listed::default()
        }));
    }

    fn remove(&mut self, unwanted: impl Fn(u32, Option<&Result<Records, Stop>>) -> bool) {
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
            self.kept.files.retain(|file| file.id != id);
            self.kept.reviewed.take_if(|reviewed| *reviewed == id);
            self.forget(id);
        }
    }

    fn forget(&mut self, id: u32) {
        if self
            .readings
            .remove(&id)
            .is_some_and(|reading| reading.outcome.is_ok())
        {
            self.measures = None;
        }
    }

    fn confirm(&mut self, corrections: &Answers, uploads: &[impl Upload]) {
        self.read_the_rest(uploads);
        let Some(asked) = self.asked() else { return };
        let id = asked.id;
        let answers = asked.question.fields.iter().map(|field| {
            let correction = corrections.iter().rfind(|(id, _)| *id == field.id);
            correction
                .cloned()
                .unwrap_or_else(|| (field.id.clone(), field.value.clone()))
        });
        let answers: Answers = answers.collect();
        for file in self.kept.files.iter_mut().filter(|file| file.id == id) {
            (file.answers, file.recalled) = (answers.clone(), false);
        }
        self.kept.reviewed = None;
        self.forget(id);
        self.read_the_rest(uploads);

        if let Some(Reading {
            header: Some(header),
            outcome: Ok(_),
            ..
        }) = self.readings.get(&id)
        {
            let header = header.clone();
            self.memory.retain(|(key, _)| *key != header);
            self.memory.insert(0, (header.clone(), answers));
            self.memory.truncate(HEADERS_REMEMBERED);
            // Files that wait with the same header now have their answers.
            self.readings
                .retain(|_, other| other.outcome.is_ok() || other.header.as_ref() != Some(&header));
        }
    }

    fn read_the_rest(&mut self, uploads: &[impl Upload]) {
        for position in 0..self.kept.files.len() {
            let Listed { id, answers, .. } = &self.kept.files[position];
            if self.readings.contains_key(id) {
                continue;
            }
            let mut form = Form::new(answers.clone(), self.memory.clone());
            let outcome = self.read(*id, &mut form, uploads);
            let file = &mut self.kept.files[position];
            if outcome.is_ok() {
                (file.answers, file.recalled) = (form.answers, file.recalled || form.recalled);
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
    }

    fn read(&self, id: u32, form: &mut Form, uploads: &[impl Upload]) -> Result<Records, Stop> {
        if let Some((_, write)) = id
            .checked_sub(FIRST_SAMPLE)
            .and_then(|index| synthetic::FILES.get(index as usize))
        {
            return read(&write().into_bytes(), &mut Form::default(), MAX_SERIES);
        }
        let others = || {
            self.files()
                .filter(|file| file.id < FIRST_SAMPLE)
                .flat_map(|file| file.outcome)
        };
        let series_left =
            MAX_SERIES.saturating_sub(others().map(|records| records.series.len()).sum());
        let upload = uploads
            .get(id as usize)
            .ok_or_else(|| Cause::Unreadable("it is no longer open".into()))?;
        let records = read(upload, form, series_left)?;
        let currency = |records: &Records| records.bill.as_ref()?.currency.clone();
        match others().find_map(currency).zip(currency(&records)) {
            Some((earlier, this)) if earlier != this => {
                Err(Cause::MixedCurrencies(earlier, this).into())
            }
            _ => Ok(records),
        }
    }

    fn files(&self) -> impl Iterator<Item = File<'_>> {
        self.kept.files.iter().filter_map(
            |Listed {
                 id, name, recalled, ..
             }| {
                let Reading {
                    question, outcome, ..
                } = self.readings.get(id)?;
                Some(File {
                    id: *id,
                    name,
                    recalled: *recalled,
                    question,
                    outcome,
                })
            },
        )
    }

    fn asked(&self) -> Option<File<'_>> {
        let reviewed = self
            .files()
            .find(|file| Some(file.id) == self.kept.reviewed);
        reviewed.or_else(|| {
            self.files()
                .find(|file| matches!(file.outcome, Err(Stop::Ask(_))))
        })
    }

    fn screen(&mut self, request: &Request) -> Screen {
        let earlier = self.measures.take();
        let settings = Settings {
            typed: &self.kept.settings,
            decimal_comma: request.decimal_comma,
        };
        let files: Vec<_> = self.files().collect();
        let threshold = settings.threshold();
        let measures = match earlier {
            Some((taken_at, measures)) if taken_at == threshold => measures,
            _ => {
                let read = files
                    .iter()
                    .filter_map(|file| Some((file.name, file.outcome.as_ref().ok()?)));
                Measures::of(
                    &read.collect::<Vec<Named>>(),
                    threshold,
                    &Default::default(),
                )
            }
        };
        let findings = Findings {
            measures: &measures,
            settings: &settings,
            scenarios: &scenarios(request),
        };
        let is_sample = files.iter().any(|file| file.id >= FIRST_SAMPLE);
        let screen = Screen {
            checkpoint: serde_json::to_string(&self.kept).unwrap_or_default(),
            remembered: serde_json::to_string(&self.memory).unwrap_or_default(),
            ..report::screen(&files, self.asked().as_ref(), &findings, is_sample)
        };
        self.measures = Some((threshold, measures));
        screen
    }
}

/// One for each calculator, with its example's values where the request has none.
fn scenarios(request: &Request) -> Vec<Scenario> {
    let mut scenarios: Vec<_> = Calculator::all().iter().map(Scenario::new).collect();
    for (scenario, (currency, values)) in scenarios.iter_mut().zip(&request.scenarios) {
        scenario.currency = Currency::parse(currency).unwrap_or_default();
        for (input, &value) in values.iter().enumerate().take(scenario.inputs().len()) {
            scenario.set(input, value, scenario::Source::Typed).ok();
        }
    }
    scenarios
}
