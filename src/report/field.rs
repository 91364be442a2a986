//! What is said beside an input: where it flips the answer, and the published figures that inform it.

use super::{Block, Section, Text, figure, text};
use crate::analysis::flips::{Flips, flips};
use crate::calculators::Calculator;
use crate::calculators::references::{Day, Reference};
use crate::formula::{Evaluation, Input};

/// The crossings along an input, if it is a lever of the decision and has any.
pub fn flips_of(calculator: &Calculator, now: &Evaluation, input: usize) -> Option<Flips> {
    let is_lever = now.levers_of(calculator.decision().node).contains(&input);
    is_lever
        .then(|| flips(calculator, now, input))
        .filter(|flips| !flips.points.is_empty())
}

pub fn breaks_even(input: &Input, flips: &Flips) -> Text {
    let mut words = Text::from("Breaks even at ");
    for (index, point) in flips.points.iter().enumerate() {
        words = words
            .and(if index > 0 { " and at " } else { "" }.into())
            .and(figure(*point, input.unit));
    }
    words
}

pub fn references(input: &Input, references: &[Reference], today: Day) -> Section {
    let mut blocks = Vec::new();
    for reference in references {
        blocks.push(Block::Paragraph(text(
            "*{}.* {}",
            &[reference.topic.into(), reference.value.into()],
        )));
        let warning = reference.shelf.warning(today).unwrap_or_default();
        blocks.push(Block::Note(text(
            "{}. *{}*",
            &[reference.source.into(), warning.into()],
        )));
    }
    blocks.push(Block::Warning(
        "None of these is a target. Compare like workloads only.".into(),
    ));
    Section::wide(
        text("{}: what others report", &[input.label.into()]),
        blocks,
    )
}
