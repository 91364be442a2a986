//! Where every telemetry reader puts its samples: labels in, a [`Slot`] out, then values pushed to that slot.
//! It drops bad values, counts what it drops, and asks about series that have no name.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::labels::{Labels, NAME};
use crate::commands;
use crate::form::{Form, Trust};
use crate::metrics::{BUSY_PERCENT, DUTY, KNOWN, Meaning, Metric, RUNNING};
use crate::problem::{Cause, Stop, excerpt};
use crate::records::{Account, Records, Series, digest};
use crate::samples::{Samples, THOUSANDTHS, merge};
use formula::Unit;
use formula::figure;

const NAMES_LISTED: usize = 12;

#[derive(Clone, Copy)]
pub enum Slot {
    Kept(usize, Metric),
    /// Held unscaled until the user says what it is.
    Unnamed(usize),
    Other,
}

struct Entry {
    series: Series,
    /// A label such as `exported_pod` is present.
    has_workload: bool,
    pod: Option<u64>,
    last_poll: i64,
}

#[derive(Default)]
pub struct Collector {
    pub account: Account,
    entries: Vec<Entry>,
    unnamed: Vec<(Labels, bool, Samples)>,
    slots: HashMap<u64, Slot>,
    other_names: BTreeSet<String>,
    series_left: usize,
    poll: i64,
    bad_values: u64,
    other_values: u64,
}

/// Unnamed values may be ratios, so they keep three more digits.
const MILLIONTHS: f64 = 1e6;

impl Collector {
    pub fn new(series_left: usize) -> Self {
        Self {
            series_left,
            ..Self::default()
        }
    }

    /// The slot for a series whose metric is told by its name.
    pub fn slot(&mut self, labels: &Labels) -> Result<Slot, Stop> {
        let name = labels.get(&[NAME]);
        if name.is_empty() {
            return self.slot_for(None, labels);
        }
        match Metric::named(name) {
            Some(metric) => self.slot_for(Some(metric), labels),
            None => {
                if self.other_names.len() <= NAMES_LISTED {
                    self.other_names.insert(excerpt(name.as_bytes()));
                }
                Ok(Slot::Other)
            }
        }
    }

    pub fn slot_for(&mut self, metric: Option<Metric>, labels: &Labels) -> Result<Slot, Stop> {
        let key = digest((metric, labels.digest_without(&[])));
        if let Some(&slot) = self.slots.get(&key) {
            return Ok(slot);
        }
        self.series_left = self
            .series_left
            .checked_sub(1)
            .ok_or(Cause::TooManySeries)?;
        let slot = match metric {
            Some(metric) => self.keep(metric, labels),
            None => {
                self.unnamed
                    .push((labels.clone(), true, Samples::default()));
                Slot::Unnamed(self.unnamed.len() - 1)
            }
        };
        self.slots.insert(key, slot);
        Ok(slot)
    }

    fn keep(&mut self, metric: Metric, labels: &Labels) -> Slot {
        let subject = labels.subject(metric.0);
        self.entries.push(Entry {
            series: Series {
                meaning: metric.0,
                subject,
                timed: true,
                allocated: None,
                samples: Samples::default(),
            },
            has_workload: !labels.workload().is_empty(),
            pod: Some(labels.foreign_pod())
                .filter(|pod| !pod.is_empty())
                .map(digest),
            last_poll: -1,
        });
        Slot::Kept(self.entries.len() - 1, metric)
    }

    #[inline]
    pub fn push(&mut self, slot: Slot, time: i64, raw: f64) {
        match slot {
            Slot::Kept(index, metric) => match metric.clean(raw) {
                // Processors convert to a signed number faster.
                Some(value) => self.entries[index]
                    .series
                    .samples
                    .push(time, (value * THOUSANDTHS + 0.5) as i64 as u64),
                None => self.bad_values += 1,
            },
            Slot::Unnamed(index) if (0.0..1e13).contains(&raw) => {
                self.unnamed[index]
                    .2
                    .push(time, (raw * MILLIONTHS + 0.5) as u64);
            }
            Slot::Unnamed(_) => self.bad_values += 1,
            Slot::Other => self.other_values += 1,
        }
    }

    /// For a sample with no time. A series that comes round again starts the next poll.
    pub fn push_untimed(&mut self, slot: Slot, raw: f64) {
        match slot {
            Slot::Kept(index, _) => {
                let entry = &mut self.entries[index];
                self.poll += i64::from(entry.last_poll == self.poll);
                (entry.last_poll, entry.series.timed) = (self.poll, false);
            }
            Slot::Unnamed(index) => self.unnamed[index].1 = false,
            Slot::Other => {}
        }
        self.push(slot, self.poll, raw);
    }

    /// The series has probably ended.
    pub fn rest(&mut self, slot: Slot) {
        if let Slot::Kept(index, _) = slot {
            self.entries[index].series.samples.shrink();
        }
    }

    pub fn finish(mut self, format: &'static str, form: &mut Form) -> Result<Records, Stop> {
        self.name_the_unnamed(form)?;
        let declared = !self.entries.is_empty();
        self.entries
            .retain(|entry| entry.series.samples.count() > 0);
        if self.entries.is_empty() {
            let mut names: Vec<_> = self.other_names.into_iter().collect();
            if let Some(beyond) = names.get_mut(NAMES_LISTED) {
                *beyond = "and more".into();
            }
            return Err(match (declared || self.bad_values > 0, names.is_empty()) {
                (true, _) => Cause::NoValidSample,
                (false, true) => Cause::NoSeries,
                (false, false) => Cause::NoKnownMetric(names),
            }
            .into());
        }
        let mut account = self.account;
        (account.format, account.unit) = (format, "Samples");
        account.used = self
            .entries
            .iter()
            .map(|entry| entry.series.samples.count())
            .sum();
        account.leave_out(
            "values that are missing, negative or far beyond their scale",
            self.bad_values,
        );
        account.leave_out("samples of other metrics", self.other_values);
        if self.bad_values * 10 > account.used {
            account.warnings.push(
                "Many values are missing or out of range. Check the metric and its scale.".into(),
            );
        }
        Ok(Records {
            series: with_allocation(self.entries),
            account,
            ..Records::default()
        })
    }

    fn name_the_unnamed(&mut self, form: &mut Form) -> Result<(), Stop> {
        let unnamed = std::mem::take(&mut self.unnamed);
        let Some((first_labels, ..)) = unnamed.first() else {
            return Ok(());
        };
        let mut largest = 0;
        form.question.preview = vec![vec![
            "Series".into(),
            "Samples".into(),
            "Largest value".into(),
        ]];
        for (labels, _, samples) in unnamed.iter().take(6) {
            let mut peak = 0;
            merge([samples], |points| peak = peak.max(points[0].value));
            largest = largest.max(peak);
            let (count, peak) = (
                figure(samples.count() as f64, Unit::Count),
                figure(peak as f64 / MILLIONTHS, Unit::Number),
            );
            form.question.preview.push(vec![
                excerpt(labels.text().as_bytes()).as_str().into(),
                count,
                peak,
            ]);
        }

        let averages = unnamed.iter().all(|(.., samples)| samples.count() <= 1);
        let subjects = unnamed
            .iter()
            .map(|(labels, ..)| labels.subject(Meaning::Busy));
        let gpus: HashSet<_> = subjects
            .map(|gpu| (gpu.uuid, gpu.host, gpu.index, gpu.slice.map(|s| s.0)))
            .collect();
        let serving = !first_labels.get(&["model_name", "engine"]).is_empty();
        let split = averages && !serving && gpus.len() < unnamed.len();
        if split {
            form.question.warnings.push(
                "One GPU appears as two or more series, and their lengths are unknown. Averaging them would give a \
                 short job the weight of a long idle stretch. This corrected query merges each GPU first."
                    .into(),
            );
            form.question.command = Some(commands::DUTY_QUERY.into());
        }
        let proposal = match (serving, averages && largest as f64 <= MILLIONTHS) {
            (true, _) => RUNNING,
            (false, true) => DUTY,
            (false, false) => BUSY_PERCENT,
        };
        let options: Vec<_> = KNOWN
            .iter()
            .map(|known| (known.metric, known.id, known.label))
            .collect();
        let metric = form.choose(
            "metric",
            "What do the values measure?",
            &options,
            proposal,
            Trust::Doubtful,
        );
        form.confirm("The series have no metric name, because a Prometheus function drops it.")?;
        if split && metric == DUTY {
            return Err(Cause::SplitAverages.into());
        }
        for (labels, timed, samples) in unnamed {
            let slot = self.keep(metric, &labels);
            merge([&samples], |points| {
                let raw = points[0].value as f64 / MILLIONTHS;
                if timed {
                    self.push(slot, points[0].time, raw)
                } else {
                    self.push_untimed(slot, raw)
                }
            });
        }
        Ok(())
    }
}

fn with_allocation(entries: Vec<Entry>) -> Vec<Series> {
    // A pod that stands beside an `exported_pod` is the exporter, whatever it is called.
    let exporters: HashSet<_> = entries
        .iter()
        .filter(|entry| entry.has_workload)
        .filter_map(|entry| entry.pod)
        .collect();
    let held = |entry: &Entry| {
        entry.has_workload || entry.pod.is_some_and(|pod| !exporters.contains(&pod))
    };
    let known = entries
        .iter()
        .any(|entry| !entry.series.meaning.is_serving() && held(entry));
    let finished = entries.into_iter().map(|mut entry| {
        entry.series.allocated = known.then(|| held(&entry));
        entry.series.samples.shrink();
        entry.series
    });
    finished.collect()
}
