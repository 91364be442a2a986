//! Which series describe the same physical card: by its UUID, else its serial, else its host and index.

use std::collections::{BTreeMap, HashMap};

use super::Named;
use crate::calendar::Period;
use crate::metrics::Thing;
use crate::records::{Records, Series, Subject};
use crate::samples::merge;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Identity<'a> {
    Uuid(&'a str),
    Serial(&'a str),
    Place {
        host: &'a str,
        index: &'a str,
    },
    /// An index in a file that names no host. The files are numbered by the machine that they seem to be from.
    Hostless {
        machine: usize,
        index: &'a str,
    },
}

/// Everything that identifies a card across files, the surest first.
fn identities(gpu: &Subject) -> impl Iterator<Item = Identity<'_>> {
    let (host, index) = (gpu.host.as_str(), gpu.index.as_str());
    let candidates = [
        (!gpu.uuid.is_empty(), Identity::Uuid(&gpu.uuid)),
        (!gpu.serial.is_empty(), Identity::Serial(&gpu.serial)),
        (!host.is_empty(), Identity::Place { host, index }),
    ];
    candidates
        .into_iter()
        .filter_map(|(is_given, identity)| is_given.then_some(identity))
}

pub fn series_of_gpus(records: &Records) -> impl Iterator<Item = &Series> {
    let all = records.series.iter();
    all.filter(|series| series.meaning.thing() == Thing::Gpu)
}

pub fn assume(assumptions: &mut Vec<String>, words: &str) {
    if !assumptions.iter().any(|said| said == words) {
        assumptions.push(words.into());
    }
}

/// The series of each card, each with the position of its file.
pub fn group<'a>(
    files: &[Named<'a>],
    assumptions: &mut Vec<String>,
) -> Vec<Vec<(usize, &'a Series)>> {
    let all = || {
        files
            .iter()
            .flat_map(|(_, records)| series_of_gpus(records))
    };
    let has_history = all().any(|series| series.timed);
    if has_history && all().any(|series| !series.timed) {
        let words = "Samples with no time are set aside, since others have one.";
        assume(assumptions, words);
    }
    let surer = surer_identities(all());
    let mut cards = BTreeMap::<_, Vec<_>>::new();
    let mut machines = Machines::default();
    for (position, (name, records)) in files.iter().enumerate() {
        let usable = || series_of_gpus(records).filter(|series| series.timed == has_history);
        let hostless = usable().filter(|series| identities(&series.subject).next().is_none());
        let machine = machines.place(hostless.collect());
        if machine > 0 {
            assumptions.push(format!(
                "{name} names no host and has other readings for the same time as an earlier file, so it counts as \
                 another machine."
            ));
        }
        for series in usable() {
            let gpu = &series.subject;
            let index = gpu.index.as_str();
            let identity = match identities(gpu).next() {
                Some(own) => *surer.get(&own).unwrap_or(&own),
                None => Identity::Hostless { machine, index },
            };
            if gpu.uuid.is_empty() && gpu.serial.is_empty() && index.is_empty() {
                assume(
                    assumptions,
                    "Some series name no GPU. Each host's count as one GPU, though they may be an average of several.",
                );
            }
            cards.entry(identity).or_default().push((position, series));
        }
    }
    cards.into_values().collect()
}

/// From a serial or a place to the surest identity that any series gives beside it.
fn surer_identities<'a>(
    all: impl Iterator<Item = &'a Series>,
) -> HashMap<Identity<'a>, Identity<'a>> {
    let mut surer = HashMap::new();
    for series in all {
        let mut given = identities(&series.subject);
        let Some(surest) = given.next() else { continue };
        for other in given.filter(|other| !matches!(other, Identity::Place { index: "", .. })) {
            let known = surer.entry(other).or_insert(surest);
            *known = surest.min(*known);
        }
    }
    surer
}

/// Logs from two machines both have a GPU 0. They are one machine's only if they never disagree.
#[derive(Default)]
struct Machines<'a>(Vec<Vec<&'a Series>>);

impl<'a> Machines<'a> {
    /// The number of the machine that one file's series are from.
    fn place(&mut self, file: Vec<&'a Series>) -> usize {
        let agreeing = self.0.iter().position(|earlier| !disagree(earlier, &file));
        let machine = agreeing.unwrap_or_else(|| {
            self.0.push(Vec::new());
            self.0.len() - 1
        });
        self.0[machine].extend(file);
        machine
    }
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
