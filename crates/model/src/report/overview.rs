//! A calculator's overview, and the pieces that its story builds it from.

use formula::{Evaluation, InputRef, PartialRef, Text, Tone, Unit, figure, say};

use super::{Axis, Bar, Bars, Block, Section};
use crate::Calculator;
use crate::parts::Cost;

const CURVE_POINTS: u32 = 100;

pub fn overview(calculator: &Calculator, now: &Evaluation) -> Vec<Section> {
    let mut sections = calculator.story.overview(calculator, now);
    let itemised = calculator.cost.filter(|cost| now.is_set(cost.itemised));
    sections.extend(itemised.map(|cost| cost_by_line(now, &cost)));
    sections
}

fn cost_by_line(now: &Evaluation, cost: &Cost) -> Section {
    let lines = [
        ("Hardware", cost.hardware_cost),
        ("Power", cost.power_cost),
        ("Space", cost.space_cost),
        ("Staff", cost.people_cost),
        ("Other", cost.other_cost.into()),
    ];
    let mut largest = lines[0];
    for line in lines {
        if now.value(line.1) > now.value(largest.1) {
            largest = line;
        }
    }
    let rows = lines.map(|(name, line)| {
        let tone = if line == largest.1 {
            Tone::Accent
        } else {
            Tone::Soft
        };
        Bar::new(name.into(), now.value(line), tone, now.figure(line))
    });
    let mut blocks = vec![Block::Bars(Bars::new(rows.into()))];
    if !now.is_set(cost.people_cost) {
        let warning =
            "Staff is zero. It is often the largest line, and the one that gets left out.";
        blocks.push(Block::Warning(warning.into()));
    }
    let title = match now.is_set(cost.annual) {
        true => say!(
            now,
            "{} is the largest part of the {cost.annual} a year",
            largest.0
        ),
        false => "Every line of the cost is zero".into(),
    };
    Section::wide(title, blocks)
}

/// A step's value as a share runs from 0 to 100.
pub fn curve(now: &Evaluation, share: InputRef, step: PartialRef) -> Vec<(f64, Option<f64>)> {
    let mut probe = now.probe(&[share], step);
    let shares = (0..=CURVE_POINTS).map(|point| 100.0 * f64::from(point) / f64::from(CURVE_POINTS));
    shares.map(|x| (x, probe.at(&[x]))).collect()
}

pub fn share_axis(label: &str) -> Axis {
    Axis::new(label, Unit::Percent, 0.0, 100.0)
}

pub fn percent(value: f64) -> Text {
    figure(value, Unit::Percent)
}

/// A row of a table that holds only words.
pub fn words(row: &[&str]) -> Vec<Text> {
    row.iter().map(|&cell| cell.into()).collect()
}
