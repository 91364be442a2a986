//! Series whose name a Prometheus function has dropped. The user is asked what they measure.

use std::collections::HashSet;

use super::labels::Labels;
use super::subject;
use crate::account::Fate;
use crate::commands;
use crate::form::{Form, Trust};
use crate::metrics::{BUSY_PERCENT, DUTY, KNOWN, Meaning, Metric, REQUESTED, RUNNING};
use crate::problem::{Cause, Stop, excerpt};
use crate::samples::Samples;
use formula::{Unit, figure};

const FIELD: &str = "metric";
const SERIES_SHOWN: usize = 6;

struct Seen {
    labels: Labels,
    count: u64,
    largest: Option<f64>,
    /// Its place in the collector, once its metric is known.
    kept_at: Option<usize>,
}

pub struct Unnamed {
    answer: Option<Metric>,
    series: Vec<Seen>,
}

impl Unnamed {
    pub fn new(form: &Form) -> Self {
        let answer = form.answers.iter().find(|(id, _)| id == FIELD);
        let known = answer.and_then(|(_, value)| KNOWN.iter().find(|known| known.id == value));
        Self {
            answer: known.map(|known| known.metric),
            series: Vec::new(),
        }
    }

    pub fn answer(&self) -> Option<Metric> {
        self.answer
    }

    /// Returns the series' position.
    pub fn add(&mut self, labels: &Labels) -> usize {
        self.series.push(Seen {
            labels: labels.clone(),
            count: 0,
            largest: None,
            kept_at: None,
        });
        self.series.len() - 1
    }

    pub fn keep_at(&mut self, position: usize, index: usize) {
        self.series[position].kept_at = Some(index);
    }

    pub fn look_at(&mut self, position: usize, value: f64) -> Fate {
        let seen = &mut self.series[position];
        seen.count += 1;
        if value.is_finite() {
            seen.largest = Some(seen.largest.map_or(value, |largest| largest.max(value)));
        }
        Fate::Used
    }

    /// Stops with the question until it is answered.
    pub fn ask<'a>(
        &mut self,
        form: &mut Form,
        kept: impl Fn(usize) -> &'a Samples,
    ) -> Result<(), Stop> {
        if self.series.is_empty() {
            return Ok(());
        }
        for seen in &mut self.series {
            seen.count += seen.kept_at.map_or(0, |index| kept(index).count());
        }
        self.preview(form);
        let proposal = self.proposal();
        let split = proposal != RUNNING && proposal != REQUESTED && self.splits_averages();
        if split {
            form.question.warnings.push(
                "One GPU appears as two or more series, and their lengths are unknown. Averaging them would give a \
                 short job the weight of a long idle stretch. This corrected query merges each GPU first."
                    .into(),
            );
            form.question.command = Some(commands::DUTY_QUERY.into());
        }
        let options: Vec<_> = KNOWN
            .iter()
            .map(|known| (known.metric, known.id, known.label))
            .collect();
        let label = "What do the values measure?";
        let metric = form.choose(FIELD, label, &options, proposal, Trust::Doubtful);
        form.confirm("The series have no metric name, because a Prometheus function drops it.")?;
        if split && metric == DUTY {
            return Err(Cause::SplitAverages.into());
        }
        Ok(())
    }

    fn preview(&self, form: &mut Form) {
        let mut header = vec!["Series".into(), "Samples".into()];
        header.extend(self.answer.is_none().then(|| "Largest value".into()));
        form.question.preview = vec![header];
        for seen in self.series.iter().take(SERIES_SHOWN) {
            let name = excerpt(seen.labels.text().as_bytes());
            let mut row = vec![name.as_str().into(), figure(seen.count as f64, Unit::Count)];
            row.extend(seen.largest.map(|largest| figure(largest, Unit::Number)));
            form.question.preview.push(row);
        }
    }

    fn are_averages(&self) -> bool {
        self.series.iter().all(|seen| seen.count <= 1)
    }

    fn proposal(&self) -> Metric {
        let has = |keys| !self.series[0].labels.get(keys).is_empty();
        let is_ratio = |seen: &Seen| seen.largest.is_none_or(|largest| largest <= 1.0);
        if has(&["model_name", "engine"]) {
            RUNNING
        } else if has(&["resource"]) && has(&["pod"]) {
            REQUESTED
        } else if self.are_averages() && self.series.iter().all(is_ratio) {
            DUTY
        } else {
            BUSY_PERCENT
        }
    }

    fn splits_averages(&self) -> bool {
        let gpus: HashSet<_> = self
            .series
            .iter()
            .filter_map(|seen| subject::describe(&seen.labels, Meaning::Busy))
            .map(|gpu| {
                let part = (gpu.part.map(|part| part.id), gpu.partition);
                (gpu.uuid, gpu.serial, gpu.host, gpu.index, part)
            })
            .collect();
        self.are_averages() && gpus.len() < self.series.len()
    }
}
