//! Where every telemetry reader puts its samples: labels in, a [`Slot`] out, then values pushed to that slot.
//! Each push returns the sample's fate, for the reader's account.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::labels::{Labels, NAME};
use super::subject;
use super::unnamed::Unnamed;
use crate::account::{Account, Fate, OUTSIDE_PERIOD, Reason};
use crate::calendar::{Period, YEAR_2100};
use crate::digest::digest;
use crate::doubt::Topic;
use crate::form::Form;
use crate::metrics::{Meaning, Metric, Thing};
use crate::problem::{Cause, MAX_SERIES, Stop, excerpt};
use crate::records::{Holder, Records, Series};
use crate::samples::{Samples, THOUSANDTHS};
use crate::tags::{Tagger, UNTAGGED};

pub const BAD_VALUE: Reason =
    Reason::doubtful("values that are missing, negative or far beyond their scale");
const BAD_DETAIL: Reason =
    Reason::harmless("values of power and other details that are missing or out of range");
const BAD_TIME: Reason = Reason::doubtful("samples whose time is not a date");
pub const OTHER_METRIC: Reason = Reason::harmless("samples of other metrics");
const NAMES_LISTED: usize = 12;
const ALL_TIME: Period = Period {
    start: 0,
    end: YEAR_2100,
};

/// The keys of the series that earlier files hold. A series that comes again in a later export is not a new one.
pub type KnownSeries = HashSet<u64>;

#[derive(Clone, Copy)]
pub enum Slot {
    Kept(usize, Metric),
    /// Only looked at, until the user says what it is. The file is then read again.
    Unnamed(usize),
    Other,
}

struct Entry {
    series: Series,
    /// The digest of its `pod` label, unless another label names the workload.
    pod: Option<u64>,
    last_poll: i64,
}

pub struct Collector {
    pub tags: Tagger,
    entries: Vec<Entry>,
    slots: HashMap<u64, Slot>,
    known: KnownSeries,
    unnamed: Unnamed,
    other_names: BTreeSet<String>,
    /// A pod that stands beside an `exported_pod` is the exporter, whatever it is called.
    exporters: HashSet<u64>,
    period: Period,
    poll: i64,
}

impl Collector {
    pub fn new(known: KnownSeries, form: &Form) -> Self {
        Self {
            tags: Tagger::new(&form.charges_by),
            entries: Vec::new(),
            slots: HashMap::new(),
            known,
            unnamed: Unnamed::new(form),
            other_names: BTreeSet::new(),
            exporters: HashSet::new(),
            period: form.period(Topic::Readings).unwrap_or(ALL_TIME),
            poll: 0,
        }
    }

    /// The slot for a series whose metric is told by its name.
    pub fn slot(&mut self, labels: &Labels) -> Result<Slot, Stop> {
        let name = labels.get(&[NAME]);
        match Metric::named(name) {
            Some(metric) => self.slot_for(metric, labels),
            None if name.is_empty() => self.unnamed_slot(labels),
            None => Ok(self.other(name)),
        }
    }

    /// The slot for a metric that no measure uses.
    pub fn other(&mut self, name: &str) -> Slot {
        if self.other_names.len() <= NAMES_LISTED && !name.is_empty() {
            self.other_names.insert(excerpt(name.as_bytes()));
        }
        Slot::Other
    }

    pub fn slot_for(&mut self, metric: Metric, labels: &Labels) -> Result<Slot, Stop> {
        let key = digest((metric, labels.digest_without(&[])));
        if let Some(&slot) = self.slots.get(&key) {
            return Ok(slot);
        }
        let Some(subject) = subject::describe(labels, metric.0) else {
            return Ok(self.other(labels.get(&[NAME])));
        };
        self.count(key)?;
        let pod = digest(subject::pod(labels));
        if subject::is_scraped_through_pod(labels) {
            self.exporters.insert(pod);
        }
        let holder = subject::holder(labels);
        let is_held_by_pod = holder == Holder::Workload && !subject::has_workload_label(labels);
        let tags = match metric.0.thing() == Thing::Gpu || metric.0 == Meaning::Requested {
            true => self.tags.tag_pairs(subject::of_workload(labels), ""),
            false => UNTAGGED,
        };
        self.entries.push(Entry {
            series: Series {
                key,
                meaning: metric.0,
                subject,
                timed: true,
                holder,
                tags,
                samples: Samples::default(),
            },
            pod: is_held_by_pod.then_some(pod),
            last_poll: -1,
        });
        let slot = Slot::Kept(self.entries.len() - 1, metric);
        self.slots.insert(key, slot);
        Ok(slot)
    }

    fn unnamed_slot(&mut self, labels: &Labels) -> Result<Slot, Stop> {
        let key = labels.digest_without(&[]);
        if let Some(&slot) = self.slots.get(&key) {
            return Ok(slot);
        }
        let position = self.unnamed.add(labels);
        let slot = match self.unnamed.answer() {
            Some(metric) => self.slot_for(metric, labels)?,
            None => self.count(key).map(|()| Slot::Unnamed(position))?,
        };
        if let Slot::Kept(index, _) = slot {
            self.unnamed.keep_at(position, index);
        }
        self.slots.insert(key, slot);
        Ok(slot)
    }

    fn count(&mut self, key: u64) -> Result<(), Stop> {
        self.known.insert(key);
        if self.known.len() > MAX_SERIES {
            return Err(Cause::TooManySeries.into());
        }
        Ok(())
    }

    #[inline(always)]
    pub fn push(&mut self, slot: Slot, time: i64, raw: f64) -> Fate {
        if self.period.start <= time && time < self.period.end {
            self.store(slot, time, raw)
        } else if matches!(slot, Slot::Other) {
            Fate::LeftOut(&OTHER_METRIC)
        } else if (ALL_TIME.start..ALL_TIME.end).contains(&time) {
            Fate::LeftOut(&OUTSIDE_PERIOD)
        } else {
            Fate::LeftOut(&BAD_TIME)
        }
    }

    /// For a sample with no time. A series that comes round again starts the next poll.
    pub fn push_untimed(&mut self, slot: Slot, raw: f64) -> Fate {
        if let Slot::Kept(index, _) = slot {
            let entry = &mut self.entries[index];
            self.poll += i64::from(entry.last_poll == self.poll);
            (entry.last_poll, entry.series.timed) = (self.poll, false);
        }
        self.store(slot, self.poll, raw)
    }

    #[inline(always)]
    fn store(&mut self, slot: Slot, time: i64, raw: f64) -> Fate {
        match slot {
            Slot::Kept(index, metric) => match metric.clean(raw) {
                Some(value) => {
                    // Processors convert to a signed number faster.
                    let value = (value * THOUSANDTHS + 0.5) as i64 as u64;
                    self.entries[index].series.samples.push(time, value);
                    Fate::Used
                }
                None if metric.0.is_detail() => Fate::LeftOut(&BAD_DETAIL),
                None => Fate::LeftOut(&BAD_VALUE),
            },
            Slot::Unnamed(position) => self.unnamed.look_at(position, raw),
            Slot::Other => Fate::LeftOut(&OTHER_METRIC),
        }
    }

    /// The series has probably ended.
    pub fn rest(&mut self, slot: Slot) {
        if let Slot::Kept(index, _) = slot {
            self.entries[index].series.samples.shrink();
        }
    }

    pub fn finish(mut self, account: Account, form: &mut Form) -> Result<Records, Stop> {
        self.unnamed
            .ask(form, |index| &self.entries[index].series.samples)?;
        let declared = !self.entries.is_empty();
        self.entries
            .retain(|entry| entry.series.samples.count() > 0);
        // With nothing in the user's period the file stays listed, so that another period can bring it back.
        if self.entries.is_empty() && account.count_of(&OUTSIDE_PERIOD) == 0 {
            return Err(self.why_empty(declared).into());
        }
        let series = self.entries.into_iter().map(|mut entry| {
            if entry.pod.is_some_and(|pod| self.exporters.contains(&pod)) {
                entry.series.holder = Holder::Nobody;
            }
            entry.series.samples.shrink();
            entry.series
        });
        Ok(Records {
            series: series.collect(),
            account,
            tags: self.tags,
            ..Records::default()
        })
    }

    fn why_empty(self, declared: bool) -> Cause {
        let mut names: Vec<_> = self.other_names.into_iter().collect();
        if let Some(beyond) = names.get_mut(NAMES_LISTED) {
            *beyond = "and more".into();
        }
        if declared {
            Cause::NoValidSample
        } else if names.is_empty() {
            Cause::NoSeries
        } else {
            Cause::NoKnownMetric(names)
        }
    }
}
