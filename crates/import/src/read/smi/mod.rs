//! What nvidia-smi prints other than CSV, which is read as a table.

pub mod dmon;
pub mod screen;

use std::collections::HashMap;

use super::clock_change::Progress;
use super::collector::{Collector, Slot};
use super::labels::Labels;
use super::log::{Log, STAMPS, Stamp, TORN, ZONELESS, stamp_in};
use super::number::machine_number;
use super::time;
use crate::account::{Account, Fate};
use crate::form::Form;
use crate::metrics::Metric;
use crate::problem::{Cause, Stop};
use crate::records::Records;

/// One GPU's reading of one metric, as written.
type Written<'a> = (Metric, &'a str);

#[derive(Default)]
struct Gpu {
    slots: Vec<(Metric, Slot)>,
    progress: Progress,
    /// The poll that it was last seen in.
    poll: u64,
}

/// Polls of one machine's GPUs, each under the time that was last printed.
struct Polls {
    log: Log,
    gpus: HashMap<u32, Gpu>,
    stamp: Option<Stamp>,
    /// Counts the times printed.
    poll: u64,
    zoneless: bool,
}

impl Polls {
    fn new(collector: Collector) -> Self {
        Self {
            log: Log::new(collector),
            gpus: HashMap::new(),
            stamp: None,
            poll: 0,
            zoneless: false,
        }
    }

    /// Takes the time from a line that holds one and nothing else.
    fn take_stamp(&mut self, line: &[u8]) -> Option<Fate> {
        let moment = time::moment(stamp_in(line)?)?;
        let time = moment.day_first.or(moment.month_first)?;
        let is_plain = moment.day_first == moment.month_first
            || moment.day_first.xor(moment.month_first).is_some();
        is_plain.then(|| {
            self.start(Stamp {
                time,
                zoneless: moment.zoneless,
            });
            Fate::LeftOut(&STAMPS)
        })
    }

    fn start(&mut self, stamp: Stamp) {
        self.zoneless |= stamp.zoneless;
        self.stamp = Some(stamp);
        self.poll += 1;
    }

    fn add(&mut self, index: u32, model: &str, readings: &[Written]) -> Result<Fate, Stop> {
        let gpu = self.gpus.entry(index).or_default();
        // A GPU that comes round again under the same time belongs to a poll whose time is lost.
        if std::mem::replace(&mut gpu.poll, self.poll) == self.poll && self.stamp.is_some() {
            return Ok(Fate::LeftOut(&TORN));
        }
        let time = self
            .stamp
            .map(|stamp| self.log.time(&mut gpu.progress, stamp));
        for &(metric, cell) in readings {
            let slot = match gpu.slots.iter().find(|known| known.0 == metric) {
                Some(known) => known.1,
                None => {
                    let mut labels = Labels::default();
                    labels.add("gpu", &index.to_string());
                    labels.add("modelName", model);
                    let slot = self.log.collector.slot_for(metric, &labels)?;
                    gpu.slots.push((metric, slot));
                    slot
                }
            };
            let value = machine_number(cell.trim_end_matches(['%', 'W']).as_bytes());
            self.log.add(slot, time, value, cell.as_bytes());
        }
        Ok(self.log.end_row())
    }

    fn finish(self, mut account: Account, form: &mut Form) -> Result<Records, Stop> {
        if self.gpus.is_empty() {
            return Err(Cause::NoRows.into());
        }
        account
            .assumptions
            .extend(self.zoneless.then(|| ZONELESS.into()));
        self.log.finish(account, form)
    }
}
