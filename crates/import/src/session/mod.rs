//! The files of one visit. Each request changes the list, reads whatever is not yet read, and gives a new screen.

mod checkpoint;
mod decisions;
mod files;

use charges::Warning;
use checkpoint::Checkpoint;
use files::{FIRST_SAMPLE, Reading};
pub use files::{NamedFile, Session, Upload};
use model::scenario::Scenario;

use crate::calendar::Period;
use crate::measure::{Measures, Named};
use crate::records::Records;
use crate::report::findings::Findings;
use crate::screen::{Action, Answers, Request, Screen};
use crate::settings::Settings;
use crate::{report, synthetic};

const HEADERS_REMEMBERED: usize = 50;

impl Session {
    /// `uploads` are all the files ever dropped, in order, and `scenarios` one for each calculator.
    pub fn handle(
        &mut self,
        request: &Request,
        scenarios: &[Scenario],
        uploads: &[impl Upload],
    ) -> Screen {
        let seen = Checkpoint::parse(&request.checkpoint);
        // The second click of a double click was sent before the next question could be seen.
        let is_stale = self.started
            && seen.replies != self.kept.replies
            && matches!(request.action, Action::Confirm(_) | Action::Dismiss);
        if !std::mem::replace(&mut self.started, true) {
            self.kept = seen;
        }
        // The user may have erased it, or another tab added to it.
        self.memory = serde_json::from_str(&request.remembered).unwrap_or_default();
        if let Some(by) = &request.charges_by {
            self.group_by(by);
        }
        self.read_the_rest(uploads);
        let before = self.topics();
        if !is_stale {
            self.act(&request.action, uploads);
        }
        self.read_the_rest(uploads);
        // Real data is never mixed with the sample's.
        if self
            .files()
            .any(|file| file.id < FIRST_SAMPLE && file.outcome.is_ok())
        {
            self.remove(|id, _| id >= FIRST_SAMPLE);
        }
        if !matches!(
            request.action,
            Action::SetPeriod(..) | Action::TypePeriod(..)
        ) {
            self.reopen_changed_topics(&before);
        }
        self.read_the_rest(uploads);
        self.screen(request, scenarios)
    }

    fn act(&mut self, action: &Action, uploads: &[impl Upload]) {
        self.refused_period = None;
        if matches!(action, Action::Confirm(_) | Action::Dismiss) {
            self.kept.replies += 1;
        }
        match action {
            Action::Show => {}
            Action::Add(first) => {
                let new = (0..).zip(uploads).skip(*first as usize);
                self.add(new.map(|(id, upload)| (id, upload.name())), uploads);
            }
            Action::TrySample => {
                self.remove(|id, _| id >= FIRST_SAMPLE);
                self.add(
                    (FIRST_SAMPLE..).zip(synthetic::FILES.map(|(name, _)| name.into())),
                    uploads,
                );
            }
            Action::Confirm(corrections) => self.confirm(corrections, uploads),
            Action::Dismiss if self.kept.reviewed.is_some() => self.kept.reviewed = None,
            Action::Dismiss => {
                let asked = self.asked().map(|file| file.id);
                self.remove(|id, _| Some(id) == asked);
            }
            Action::Review(id) => self.kept.reviewed = Some(*id),
            Action::Remove(unwanted) => self.remove(|id, _| id == *unwanted),
            Action::Set(id, text) => {
                let is_for_files = Settings::is_for_files(id);
                let topics = self.topics().into_iter().filter(|_| is_for_files);
                let mut files: Vec<_> = topics.map(|(file, _)| file).collect();
                files.dedup();
                self.kept.set(id, text, files);
            }
            Action::SetPeriod(topic, times) => {
                let period = times.map(|(start, end)| Period { start, end });
                self.try_period(*topic, period, uploads);
            }
            Action::TypePeriod(topic, first, last) => match Period::of_days(first, last) {
                None => self.refused_period = Some(*topic),
                period => self.try_period(*topic, period, uploads),
            },
            Action::AcceptPeriod(topic) => self.decide(|all| all.accepted_periods.push(*topic)),
            Action::CountUnlabelled(way) => self.decide(|all| all.unlabelled = Some(*way)),
            Action::Combine(file, way) => self.decide(|all| all.overlaps.insert(0, (*file, *way))),
            Action::Amend(id, amendment) => {
                if let Some(file) = self.kept.file(*id) {
                    file.amendments.push(amendment.clone());
                    self.forget(*id);
                }
            }
            Action::Accept(id, words) => {
                if let Some(file) = self.kept.file(*id) {
                    file.accepted.push(words.clone());
                    self.measures = None;
                }
            }
            Action::Reopen => self.reopen(),
        }
    }

    fn confirm(&mut self, corrections: &Answers, uploads: &[impl Upload]) {
        let Some(asked) = self.asked() else { return };
        let id = asked.id;
        let answers = asked.question.fields.iter().map(|field| {
            let correction = corrections.iter().rfind(|(id, _)| *id == field.id);
            correction
                .cloned()
                .unwrap_or_else(|| (field.id.clone(), field.value.clone()))
        });
        let answers: Answers = answers.collect();
        if let Some(file) = self.kept.file(id) {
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

    fn screen(&mut self, request: &Request, scenarios: &[Scenario]) -> Screen {
        let earlier = self.measures.take();
        let settings = Settings {
            typed: &self.kept.typed(),
            decimal_comma: request.decimal_comma,
        };
        let files: Vec<_> = self.files().collect();
        let threshold = settings.threshold();
        let read = files
            .iter()
            .filter_map(|file| Some((file.name, file.outcome.as_ref().ok()?)));
        let read: Vec<Named> = read.collect();
        let measures = match earlier {
            Some((taken_at, measures)) if taken_at == threshold => measures,
            _ => {
                let mut measures = Measures::of(&read, threshold, &self.kept.decisions);
                for file in &files {
                    let topics = file.outcome.iter().flat_map(Records::topics);
                    topics.for_each(|topic| measures.add_doubts(topic, &report::doubts(file)));
                }
                measures
            }
        };
        let findings = Findings {
            measures: &measures,
            settings: &settings,
            decisions: &self.kept.decisions,
            refused_period: self.refused_period,
            scenarios,
            came_from: request.came_from.as_deref(),
        };
        let is_sample = files.iter().any(|file| file.id >= FIRST_SAMPLE);
        let by = request.charges_by.as_ref();
        let mut usage =
            by.and_then(|by| measures.usage(&read, by, &settings, &self.kept.decisions));
        if let Some(usage) = usage.as_mut().filter(|_| is_sample) {
            usage.warnings.push(Warning::new(
                "This is synthetic sample data. It describes no real fleet.",
            ));
        }
        let screen = Screen {
            usage,
            checkpoint: serde_json::to_string(&self.kept).unwrap_or_default(),
            remembered: serde_json::to_string(&self.memory).unwrap_or_default(),
            ..report::screen(&files, self.asked().as_ref(), &findings, is_sample)
        };
        self.measures = Some((threshold, measures));
        screen
    }
}
