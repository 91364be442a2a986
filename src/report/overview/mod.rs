//! What each calculator says about its result. A calculator's file here holds its words and its charts.

mod cost;
mod fee;
mod fleet;
mod inference;
mod ladder;

use super::verdict::Headline;
use super::{Axis, Section, Text, figure};
use crate::analysis::flips::{Flips, flips};
use crate::calculators::Calculator;
use crate::formula::{Evaluation, Unit};

const CURVE_POINTS: u32 = 100;

pub(super) struct Story {
    pub headline: fn(&Evaluation, yes: bool) -> Headline,
    /// The headline when the decision is zero.
    pub even: &'static str,
    /// For when the hardware's life gives another answer than today does: no, then yes.
    pub over_its_life: [&'static str; 2],
    pub cash: CashSubject,
    pub caveat: fn(&Calculator, &Evaluation) -> Option<Text>,
    pub detail: fn(&Calculator, &Evaluation) -> Text,
    pub key_figures: [&'static str; 4],
    pub main_chart: fn(&Evaluation) -> Section,
    pub sections: fn(&Calculator, &Evaluation) -> Vec<Section>,
    pub left_out: fn(&Evaluation) -> Text,
}

/// What a calculator's cash table is about.
pub struct CashSubject {
    /// The heading of its benefit.
    pub benefit: &'static str,
    /// What its cash is measured against.
    pub baseline: &'static str,
    /// The share that `lifetime_breakeven` is a threshold for.
    pub share: &'static str,
}

pub(super) fn story(calculator: &Calculator) -> &'static Story {
    static STORIES: [&Story; Calculator::COUNT] = [
        &ladder::STORY,
        &fleet::STORY,
        &fee::STORY,
        &inference::STORY,
    ];
    STORIES[calculator.position()]
}

pub fn cash_subject(calculator: &Calculator) -> &'static CashSubject {
    &story(calculator).cash
}

pub fn overview(calculator: &Calculator, now: &Evaluation) -> Vec<Section> {
    let mut sections = (story(calculator).sections)(calculator, now);
    sections.extend(cost::by_line(now));
    sections
}

/// The one chart that best explains the verdict.
pub fn main_chart(calculator: &Calculator, now: &Evaluation) -> Section {
    (story(calculator).main_chart)(now)
}

/// What the verdict does not count.
pub fn left_out(calculator: &Calculator, now: &Evaluation) -> Text {
    (story(calculator).left_out)(now)
}

/// A step's value as a share input runs from 0 to 100.
fn curve(now: &Evaluation, input: &str, step: &str) -> Vec<(f64, Option<f64>)> {
    let Some((input, step)) = now.model.input_index(input).zip(now.model.step(step)) else {
        return Vec::new();
    };
    let mut probe = now.probe(input, step);
    (0..=CURVE_POINTS)
        .map(|point| 100.0 * f64::from(point) / f64::from(CURVE_POINTS))
        .map(|x| (x, probe.at(x)))
        .collect()
}

fn flips_along(calculator: &Calculator, now: &Evaluation, input: &str) -> Flips {
    flips(
        calculator,
        now,
        now.model.input_index(input).unwrap_or_default(),
    )
}

fn share_axis(label: &str) -> Axis {
    Axis::new(label, Unit::Percent, 0.0, 100.0)
}

fn percent(value: f64) -> Text {
    figure(value, Unit::Percent)
}

fn words(row: &[&str]) -> Vec<Text> {
    row.iter().map(|&cell| cell.into()).collect()
}
