//! Telemetry to the use of GPUs: series are grouped by physical GPU, merged, weighed by time and summed.

use std::collections::{BTreeMap, HashMap};

use super::demand::{Demand, Levels};
use super::timeline::{Mean, Timeline, Use};
use super::weigh::{Reading, Track, usual_step};
use super::{Named, Origin};
use crate::calendar::Period;
use crate::metrics::Meaning;
use crate::records::{Records, Series, Subject};
use crate::samples::merge;

pub struct GpuUse {
    pub count: usize,
    pub total: Use,
    pub sm_occupancy: Mean,
    pub memory_bandwidth: Mean,
    /// Watts a GPU.
    pub power: Mean,
    /// Milliseconds between samples. `None` if the data is single instants, which give shares and no hours.
    pub step: Option<f64>,
    pub origin: Origin,
    pub timeline: Option<Timeline>,
    /// Counts allocated GPUs if allocation is known, and GPUs on duty if not.
    pub demand: Option<Demand>,
    pub by_model: BTreeMap<String, Use>,
    pub by_host: BTreeMap<String, Use>,
    pub by_namespace: BTreeMap<String, Use>,
    pub assumptions: Vec<String>,
}

impl GpuUse {
    pub fn hours(&self) -> Option<f64> {
        self.step.map(|_| self.total.hours())
    }
}

/// The tracks of one GPU, by what they are measured as.
type Tracks<'a> = BTreeMap<Meaning, Track<'a>>;

pub fn measure(files: &[Named], threshold: f64) -> Option<GpuUse> {
    let mut assumptions = Vec::new();
    let gpus: Vec<_> = group(files, &mut assumptions)
        .into_iter()
        .map(|series| tracks(series, &mut assumptions))
        .collect();
    // Time counts as observed where the best metric that anyone reports was sampled.
    let leading = *gpus
        .iter()
        .filter_map(|tracks| tracks.keys().next())
        .min()?;
    let all_tracks = || gpus.iter().flat_map(Tracks::values);
    let leaders = || gpus.iter().filter_map(|tracks| tracks.get(&leading));
    let step = usual_step(leaders());
    let window = |track: &Track| track.period(track.step.or(step).unwrap_or(0.0));
    let period = Period::covering(leaders().filter_map(window));
    let whole = Period::covering(all_tracks().filter_map(window)).filter(|_| step.is_some());
    let holds_gpus = |records: &Records| {
        records
            .series
            .iter()
            .any(|series| !series.meaning.is_serving())
    };
    let mut measured = GpuUse {
        count: gpus.len(),
        total: Use::default(),
        sm_occupancy: Mean::default(),
        memory_bandwidth: Mean::default(),
        power: Mean::default(),
        step,
        origin: Origin::new(files, holds_gpus, period),
        timeline: whole.map(Timeline::new),
        demand: None,
        by_model: BTreeMap::new(),
        by_host: BTreeMap::new(),
        by_namespace: BTreeMap::new(),
        assumptions,
    };
    let by_allocation = leaders()
        .flat_map(|track| &track.series)
        .any(|series| series.allocated.is_some());
    let mut levels = whole.map(Levels::new);
    for (&meaning, track) in gpus.iter().flatten() {
        let mut by_series = vec![Use::default(); track.series.len()];
        let mut mean = Mean::default();
        track.weigh(step, |from, to, reading| {
            mean.add(Mean::of(Some(reading.value)), to - from);
            if meaning != leading && meaning > Meaning::SmActive {
                return;
            }
            let rate = rate(meaning, meaning == leading, reading, threshold);
            by_series[reading.series].add(&rate, to - from);
            if let Some(timeline) = &mut measured.timeline {
                timeline.add(from, to, &rate);
            }
            let wanted = if by_allocation {
                rate.allocated
            } else {
                rate.duty
            };
            if let Some(levels) = levels
                .as_mut()
                .filter(|_| meaning == leading && wanted.time > 0.0)
            {
                levels.add(from, to, wanted.sum / 100.0);
            }
        });
        match meaning {
            Meaning::SmOccupancy => measured.sm_occupancy.add(mean, 1.0),
            Meaning::MemoryBandwidth => measured.memory_bandwidth.add(mean, 1.0),
            Meaning::Power => measured.power.add(mean, 1.0),
            _ => {}
        }
        track
            .series
            .iter()
            .zip(&by_series)
            .for_each(|(series, used)| measured.attribute(series, used));
    }
    measured.demand = levels.and_then(|mut levels| Demand::of(&levels.slots()));
    let possible = period
        .filter(|_| step.is_some())
        .map(|period| period.length() as f64 * gpus.len() as f64);
    measured.origin.coverage =
        possible.map(|possible| (100.0 * measured.total.observed / possible).min(100.0));
    Some(measured)
}

/// What one millisecond of a reading adds.
#[inline]
fn rate(meaning: Meaning, leads: bool, reading: Reading, threshold: f64) -> Use {
    let when = |wanted| (meaning == wanted).then_some(reading.value);
    let on_duty = when(Meaning::Busy).map(|busy| if busy > threshold { 100.0 } else { 0.0 });
    Use {
        observed: f64::from(leads),
        allocated: Mean::of(
            reading
                .allocated
                .filter(|_| leads)
                .map(|share| share * 100.0),
        ),
        busy: Mean::of(when(Meaning::Busy)),
        duty: Mean::of(on_duty.or(when(Meaning::Duty))),
        sm_active: Mean::of(when(Meaning::SmActive)),
    }
}

impl GpuUse {
    fn attribute(&mut self, series: &Series, used: &Use) {
        let subject = &series.subject;
        let namespace = if series.allocated == Some(true) {
            subject.namespace.as_str()
        } else {
            ""
        };
        self.total.add(used, 1.0);
        let groups = [
            &mut self.by_model,
            &mut self.by_host,
            &mut self.by_namespace,
        ];
        for (groups, name) in
            groups
                .into_iter()
                .zip([subject.model.as_str(), &subject.host, namespace])
        {
            groups.entry(name.into()).or_default().add(used, 1.0);
        }
    }
}

fn assume(assumptions: &mut Vec<String>, words: &str) {
    if !assumptions.iter().any(|said| said == words) {
        assumptions.push(words.into());
    }
}

/// The series of each physical GPU: by UUID, or else by host and index.
fn group<'a>(files: &[Named<'a>], assumptions: &mut Vec<String>) -> Vec<Vec<&'a Series>> {
    let of_gpus = |records: &'a Records| {
        records
            .series
            .iter()
            .filter(|series| !series.meaning.is_serving())
    };
    let all = || files.iter().flat_map(|(_, records)| of_gpus(records));
    let has_history = all().any(|series| series.timed);
    if has_history && all().any(|series| !series.timed) {
        assume(
            assumptions,
            "Samples with no time are set aside, since others have one.",
        );
    }
    let place = |subject: &'a Subject| (subject.host.as_str(), subject.index.as_str());
    let placed = all().map(|series| &series.subject).filter(|gpu| {
        ![&gpu.uuid, &gpu.host, &gpu.index]
            .iter()
            .any(|id| id.is_empty())
    });
    let uuids: HashMap<_, _> = placed
        .map(|subject| (place(subject), subject.uuid.as_str()))
        .collect();

    let mut gpus = BTreeMap::<_, Vec<&Series>>::new();
    let mut machines: Vec<Vec<&Series>> = Vec::new();
    for (name, records) in files {
        let usable = || of_gpus(records).filter(|series| series.timed == has_history);
        // Logs from two machines both have a GPU 0. They are one machine's only if they never disagree.
        let hostless: Vec<_> = usable()
            .filter(|series| series.subject.uuid.is_empty() && series.subject.host.is_empty())
            .collect();
        let machine = machines
            .iter()
            .position(|earlier| !disagree(earlier, &hostless))
            .unwrap_or(machines.len());
        if machine == machines.len() {
            machines.push(Vec::new());
        }
        if machine > 0 {
            assumptions.push(format!("{name} names no host and has other readings for the same time as an earlier file, so it counts as another machine."));
        }
        machines[machine].extend(hostless);
        for series in usable() {
            let subject = &series.subject;
            let key = match uuids.get(&place(subject)) {
                _ if !subject.uuid.is_empty() => (subject.uuid.as_str(), ("", ""), 0),
                Some(uuid) => (*uuid, ("", ""), 0),
                None => (
                    "",
                    place(subject),
                    if subject.host.is_empty() { machine } else { 0 },
                ),
            };
            if subject.uuid.is_empty() && subject.index.is_empty() {
                assume(
                    assumptions,
                    "Some series name no GPU. Each host's count as one GPU, though they may be an average of several.",
                );
            }
            gpus.entry(key).or_default().push(series);
        }
    }
    gpus.into_values().collect()
}

/// Whether two files cover one GPU index at the same time, with mostly different samples.
fn disagree(earlier: &[&Series], later: &[&Series]) -> bool {
    let (mut shared, mut different) = (0u64, 0u64);
    let mut pairs = BTreeMap::<_, [Vec<&Series>; 2]>::new();
    for (side, file) in [earlier, later].into_iter().enumerate() {
        for series in file.iter().filter(|series| series.timed) {
            pairs
                .entry((series.meaning, &series.subject.index))
                .or_default()[side]
                .push(series);
        }
    }
    for [ours, theirs] in pairs.values() {
        let range = |side: &[&Series]| {
            Period::covering(
                side.iter()
                    .filter_map(|series| series.samples.range())
                    .map(|(start, end)| Period { start, end }),
            )
        };
        let Some((a, b)) = range(ours)
            .zip(range(theirs))
            .filter(|(a, b)| a.overlap(*b) > 0)
        else {
            continue;
        };
        merge(
            ours.iter().chain(theirs).map(|series| &series.samples),
            |points| {
                let largest = |of_ours| {
                    points
                        .iter()
                        .filter(|point| (point.stream < ours.len()) == of_ours)
                        .map(|point| point.value)
                        .max()
                };
                if (a.start.max(b.start)..=a.end.min(b.end)).contains(&points[0].time) {
                    shared += 1;
                    different += u64::from(largest(true) != largest(false));
                }
            },
        );
    }
    different * 100 > shared
}

fn tracks<'a>(all: Vec<&'a Series>, assumptions: &mut Vec<String>) -> Tracks<'a> {
    let has_busy = all.iter().any(|series| series.meaning == Meaning::Busy);
    let mut by_meaning = BTreeMap::<_, Vec<_>>::new();
    for series in all {
        let meaning = match series.meaning {
            Meaning::EngineActive if series.subject.slice.is_some() => {
                assume(
                    assumptions,
                    "A MIG slice counts by its share of the GPU, for activity and for allocation.",
                );
                Meaning::Busy
            }
            Meaning::EngineActive | Meaning::Duty if has_busy => continue,
            Meaning::EngineActive => {
                assume(
                    assumptions,
                    "Graphics engine activity stands in for utilization where a GPU reports none.",
                );
                Meaning::Busy
            }
            meaning => meaning,
        };
        by_meaning.entry(meaning).or_default().push(series);
    }
    by_meaning
        .into_iter()
        .map(|(meaning, series)| (meaning, Track::new(series)))
        .collect()
}
