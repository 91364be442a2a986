//! Telemetry to the use of GPUs: series are grouped by physical GPU, merged, weighed by time and summed.

use std::collections::BTreeMap;

use super::allocation::Allocation;
use super::cards::{self, assume, series_of_gpus};
use super::demand::{Demand, Levels};
use super::origin::{Named, Origin};
use super::timeline::{Mean, Timeline, Use};
use super::weigh::{Reading, Strand, Track, usual_step};
use crate::calendar::Period;
use crate::doubt::{Decisions, Doubt, Topic};
use crate::metrics::Meaning;
use crate::records::{Part, Records};

/// A GPU is seldom seen if the usual one has this many times its readings.
const SELDOM: u64 = 20;

#[derive(Default)]
pub struct GpuUse {
    pub count: usize,
    /// As opposed to what Kubernetes says that the nodes offer.
    pub is_from_readings: bool,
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
    pub count_by_model: BTreeMap<String, usize>,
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

pub fn by_card<'a>(
    files: &[Named<'a>],
    decisions: &Decisions,
    allocation: &Allocation,
    assumptions: &mut Vec<String>,
) -> (Vec<Tracks<'a>>, Vec<Doubt>) {
    let mut gpus = Vec::new();
    let cards = cards::group(files, decisions, assumptions);
    for card in cards.series {
        let strands = card.into_iter().map(|(file, series)| Strand {
            allocated: allocation.is_held(file, series),
            ..Strand::of(series)
        });
        gpus.push(tracks(strands.collect(), assumptions));
    }
    (gpus, cards.doubts)
}

/// Of one GPU. Empty if none of its series names it.
pub fn model_of<'a: 'b, 'b>(strands: impl Iterator<Item = &'b Strand<'a>>) -> &'a str {
    let mut models = strands.map(|strand| strand.series.subject.model.as_str());
    models.find(|model| !model.is_empty()).unwrap_or("")
}

/// Time counts as observed where the best metric that anyone reports was sampled.
pub fn leading(gpus: &[Tracks]) -> Option<Meaning> {
    gpus.iter()
        .filter_map(|tracks| tracks.keys().next())
        .min()
        .copied()
}

pub fn measure(files: &[Named], threshold: f64, decisions: &Decisions) -> Option<GpuUse> {
    let mut assumptions = Vec::new();
    let allocation = Allocation::of(files, decisions.unlabelled);
    let (gpus, doubts) = by_card(files, decisions, &allocation, &mut assumptions);
    let leading = leading(&gpus)?;
    let leaders = || gpus.iter().filter_map(|tracks| tracks.get(&leading));
    let step = usual_step(leaders());
    let sampled = Period::covering(leaders().filter_map(|track| track.period(step)));
    let period = sampled.and(decisions.period(Topic::Readings).or(sampled));
    let all_tracks = gpus.iter().flat_map(Tracks::values);
    let whole = step.and(Period::covering(
        all_tracks.filter_map(|track| track.period(step)),
    ));
    let holds_gpus = |records: &Records| series_of_gpus(records).next().is_some();
    let mut tally = Tally {
        measured: GpuUse {
            count: gpus.len(),
            is_from_readings: true,
            step,
            origin: Origin::new(files, holds_gpus, period),
            timeline: whole.filter(|whole| whole.is_dated()).map(Timeline::new),
            assumptions,
            ..GpuUse::default()
        },
        levels: whole.map(Levels::new),
        leading,
        threshold,
        by_allocation: leaders()
            .flat_map(|track| &track.strands)
            .any(|strand| strand.allocated.is_some()),
    };
    for (&meaning, track) in gpus.iter().flatten() {
        tally.add(meaning, track);
    }
    let mut measured = tally.measured;
    for card in &gpus {
        let model = model_of(card.values().flat_map(|track| &track.strands));
        *measured.count_by_model.entry(model.into()).or_default() += 1;
    }
    measured.demand = tally.levels.and_then(|levels| Demand::of(&levels.slots()));
    measured.origin.coverage = step.and(period).map(|period| {
        let possible = period.length() as f64 * gpus.len() as f64;
        (100.0 * measured.total.observed / possible).min(100.0)
    });
    measured.origin.cautions.extend(seldom_seen(leaders()));
    let doubt = allocation.doubt(&measured.total, &measured.by_host);
    measured
        .origin
        .doubts
        .extend(doubts.into_iter().chain(doubt));
    Some(measured)
}

/// A damaged id makes a GPU of its own, with hardly any readings.
fn seldom_seen<'a>(tracks: impl Iterator<Item = &'a Track<'a>>) -> Option<String> {
    let readings = |track: &Track| {
        let strands = track.strands.iter();
        strands.map(|it| it.series.samples.count()).sum()
    };
    let mut counts: Vec<u64> = tracks.map(readings).collect();
    counts.sort_unstable();
    let usual = *counts.get(counts.len() / 2)?;
    let seldom = counts.partition_point(|count| count * SELDOM <= usual);
    (seldom > 0).then(|| {
        format!(
            "There are hardly any readings of {seldom} of the {} GPUs. If that comes from a damaged id, the count of \
             GPUs is too high.",
            counts.len()
        )
    })
}

struct Tally {
    measured: GpuUse,
    levels: Option<Levels>,
    leading: Meaning,
    threshold: f64,
    /// Whether demand counts allocated GPUs, as opposed to those on duty.
    by_allocation: bool,
}

impl Tally {
    fn add(&mut self, meaning: Meaning, track: &Track) {
        let mut by_strand = vec![Use::default(); track.strands.len()];
        if meaning == self.leading || meaning <= Meaning::SmActive {
            self.add_use(meaning, track, &mut by_strand);
        }
        let measured = &mut self.measured;
        for (strand, used) in track.strands.iter().zip(&by_strand) {
            measured.attribute(strand, used);
        }
        let mean = match meaning {
            Meaning::SmOccupancy => &mut measured.sm_occupancy,
            Meaning::MemoryBandwidth => &mut measured.memory_bandwidth,
            Meaning::Power => &mut measured.power,
            _ => return,
        };
        track.weigh(measured.step, |from, to, reading| {
            mean.add(Mean::of(Some(reading.value)), to - from);
        });
    }

    fn add_use(&mut self, meaning: Meaning, track: &Track, by_strand: &mut [Use]) {
        let (measured, leads) = (&mut self.measured, meaning == self.leading);
        let mut levels = self.levels.as_mut().filter(|_| leads);
        track.weigh(measured.step, |from, to, reading| {
            let rate = rate(meaning, leads, reading, self.threshold);
            by_strand[reading.strand].add(&rate, to - from);
            if let Some(timeline) = &mut measured.timeline {
                timeline.add(from, to, &rate);
            }
            let wanted = if self.by_allocation {
                rate.allocated
            } else {
                rate.duty
            };
            if let Some(levels) = levels.as_mut().filter(|_| wanted.time > 0.0) {
                levels.observe(from, to, wanted.sum / 100.0);
            }
        });
    }
}

/// What one millisecond of a reading adds.
#[inline]
fn rate(meaning: Meaning, leads: bool, reading: Reading, threshold: f64) -> Use {
    let when = |wanted| (meaning == wanted).then_some(reading.value.min(100.0));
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
    fn attribute(&mut self, strand: &Strand, used: &Use) {
        let subject = &strand.series.subject;
        let namespace = if strand.allocated == Some(true) {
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

fn tracks<'a>(mut strands: Vec<Strand<'a>>, assumptions: &mut Vec<String>) -> Tracks<'a> {
    if strands
        .iter()
        .any(|it| it.series.subject.partition.is_some())
    {
        assume(
            assumptions,
            "The partitions of an AMD card count as one GPU.",
        );
        divide_among_partitions(&mut strands);
    }
    let is_sliced = |strand: &Strand| {
        strand.series.meaning == Meaning::EngineActive && strand.series.subject.part.is_some()
    };
    let has_slices = strands.iter().any(is_sliced);
    if has_slices {
        let words = "A MIG slice counts by its share of the GPU, for activity and for allocation.";
        assume(assumptions, words);
        // Under MIG some drivers report a utilization of zero in place of none.
        strands.retain(|it| it.series.meaning != Meaning::Busy || !it.series.samples.is_all_zero());
    }
    let has_busy = strands.iter().any(|it| it.series.meaning == Meaning::Busy);
    let mut by_meaning = BTreeMap::<_, Vec<_>>::new();
    for mut strand in strands {
        let written = strand.series.meaning;
        let meaning = match written {
            Meaning::EngineActive if is_sliced(&strand) => Meaning::Busy,
            Meaning::EngineActive | Meaning::Duty if has_busy => continue,
            Meaning::EngineActive => {
                let words =
                    "Graphics engine activity stands in for utilization where a GPU reports none.";
                assume(assumptions, words);
                Meaning::Busy
            }
            meaning => meaning,
        };
        // Power and plain utilization describe the whole board, whatever slice they are labelled with.
        strand.reads_whole |= written == Meaning::Power
            || (written == Meaning::Busy && strand.series.subject.part.is_some());
        by_meaning.entry(meaning).or_default().push(strand);
    }
    by_meaning
        .into_iter()
        .map(|(meaning, strands)| (meaning, Track::new(strands)))
        .collect()
}

/// Partitions are equal shares. Where only the first ever reports activity, its reading is the whole card's.
fn divide_among_partitions(strands: &mut [Strand]) {
    let number = |strand: &Strand| strand.series.subject.partition.unwrap_or(0);
    let count = f64::from(strands.iter().map(number).fold(0, u32::max)) + 1.0;
    let each_reports = strands.iter().any(|strand| {
        let series = strand.series;
        number(strand) > 0 && series.meaning == Meaning::Busy && !series.samples.is_all_zero()
    });
    for strand in strands {
        if strand.series.subject.partition.is_some() {
            strand.reads_whole = !each_reports;
            strand.part = Some(Part {
                id: number(strand).into(),
                share: 1.0 / count,
            });
        }
    }
}
