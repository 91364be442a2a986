//! The answer, in words that stay true for any inputs.

use super::{KeyFigure, Text, Tone, overview};
use crate::calculators::Calculator;
use crate::formula::{Evaluation, Step};

/// A decision within this share of the cost is a close call.
pub const CLOSE: f64 = 0.05;
/// Less than this rounds to no money at all.
pub const HALF_A_CENT: f64 = 0.005;

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub yes: bool,
    pub headline: Text,
    /// What must be heard with the headline: a close call, or a different answer over the hardware's life.
    pub caveats: Vec<Text>,
    /// Why, and what would change it.
    pub detail: Text,
    pub key_figures: Vec<KeyFigure>,
}

/// A calculator's headline: words before, the answer, and words after.
pub(super) type Headline = [&'static str; 3];

/// The sentences that a verdict chooses among. The workbook makes the same choice with formulas.
pub struct Wording {
    pub yes: Text,
    pub no: Text,
    pub even: Text,
    pub close: Text,
    /// For when the hardware's life gives another answer than today does: no, then yes.
    pub over_its_life: [Text; 2],
}

pub fn wording(calculator: &Calculator, now: &Evaluation) -> Wording {
    let story = overview::story(calculator);
    let headline = |yes| {
        let [before, answer, after] = (story.headline)(now, yes);
        now.say(before)
            .and(now.say(answer).toned(Tone::good_if(yes)))
            .and(now.say(after))
    };
    Wording {
        yes: headline(true),
        no: headline(false),
        even: story.even.into(),
        close: "The call is close: within 5% of the cost.".into(),
        over_its_life: story.over_its_life.map(|template| now.say(template)),
    }
}

pub fn verdict(calculator: &Calculator, now: &Evaluation) -> Verdict {
    let (story, words) = (overview::story(calculator), wording(calculator, now));
    let decision = now.number(calculator.about.decision);
    let yes = decision > 0.0;
    let is_even = decision.abs() < HALF_A_CENT;
    let headline = match (is_even, yes) {
        (true, _) => words.even,
        (false, true) => words.yes,
        (false, false) => words.no,
    };

    let mut caveats = Vec::new();
    if decision.abs() <= CLOSE * now.number(calculator.about.stake) {
        caveats.push(words.close);
    }
    let npv = if calculator.has_life() {
        now.number("npv")
    } else {
        0.0
    };
    if npv.abs() >= HALF_A_CENT && ((npv > 0.0) != yes || is_even) {
        caveats.push(words.over_its_life[usize::from(npv > 0.0)].clone());
    }
    caveats.extend((story.caveat)(calculator, now));

    let steps = story.key_figures.iter().filter_map(|id| now.model.step(id));
    let key_figures = steps.map(|step| key_figure(now, step)).collect();
    Verdict {
        yes,
        headline,
        caveats,
        detail: (story.detail)(calculator, now),
        key_figures,
    }
}

fn key_figure(now: &Evaluation, step: &Step) -> KeyFigure {
    KeyFigure {
        label: step.label.into(),
        value: now.figure(step.id),
        remark: remark(now, step),
        measure: None,
    }
}

/// Why a step has no result, that it is a threshold out of reach, or how it must be read.
pub(super) fn remark(now: &Evaluation, step: &Step) -> Text {
    match now.why_none(step) {
        Some(reason) if step.is_threshold() => Text::from("no break-even: ").and(reason.into()),
        Some(reason) => reason.into(),
        None if step.is_share_threshold() && now.number(step.id) > 100.0 => "unreachable".into(),
        None => now.caution(step).map(Text::from).unwrap_or_default(),
    }
}
