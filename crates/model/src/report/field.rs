//! What is said beside an input: where it flips the answer, and the published figures for it.

use formula::{Evaluation, Input, InputRef, Text, figure, text};

use super::messages::and_suffix;
use super::{Block, Section};
use crate::Calculator;
use crate::analysis::flips::{Flips, flips};
use crate::reference::{Day, Reference};

/// The crossings along an input, if it is a lever of the decision and has any.
pub fn flips_of(calculator: &Calculator, now: &Evaluation, input: InputRef) -> Option<Flips> {
    let is_lever = now.levers_of(calculator.decision.node()).contains(&input);
    let found = is_lever.then(|| flips(now, input, calculator.decision));
    found.filter(|flips| !flips.points.is_empty())
}

/// Every value at which the answer turns over, with the input's unit. Nothing, if it never does.
pub fn flip_points(input: &Input, flips: &Flips) -> Option<Text> {
    let points: Vec<Text> = flips
        .points
        .iter()
        .map(|point| figure(*point, input.unit))
        .collect();
    (!points.is_empty()).then(|| and_suffix(Text::list(points), input))
}

pub fn references(input: &Input, references: &[Reference], today: Day) -> Section {
    let mut blocks = Vec::new();
    for reference in references {
        blocks.push(Block::Paragraph(text!(
            "*{reference.topic}.* {reference.value}"
        )));
        blocks.push(Block::Note(
            match reference.price.and_then(|price| price.warning(today)) {
                Some(warning) => text!("{reference.source}. *{warning}*"),
                None => text!("{reference.source}."),
            },
        ));
    }
    blocks.push(Block::Warning(
        "None of these is a target. Compare like workloads only.".into(),
    ));
    Section::wide(text!("{input.label}: what others report"), blocks)
}
