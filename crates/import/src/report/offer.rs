//! The preview of what the measures would change in a calculator.

use crate::pairing::Pairing;
use crate::screen::Offer;
use gpu_breakeven::formula::Unit;
use gpu_breakeven::report::{Block, Section, Text, Tone, figure, messages, text, verdict};
use gpu_breakeven::scenario::Scenario;

pub fn offer(before: &Scenario, pairing: &Pairing) -> Option<Offer> {
    let Pairing {
        after,
        changes,
        unmeasured,
        warnings,
    } = pairing;
    if changes.is_empty() && warnings.is_empty() {
        return None;
    }
    let (inputs, calculator, outcome) = (before.inputs(), before.calculator, after.evaluate());
    let in_use = outcome.in_use();
    let shown = |scenario: &Scenario, input: usize| match (
        inputs[input].unit,
        scenario.entries()[input].value,
    ) {
        (Unit::Switch, value) => messages::with_suffix(&inputs[input], value),
        (unit, value) => figure(value, unit),
    };
    let row = |input: usize, from: &str| {
        let label = text(
            "{} {}",
            &[
                inputs[input].label.into(),
                Text::from(from).toned(Tone::Muted),
            ],
        );
        vec![
            label,
            shown(before, input),
            shown(after, input).toned(Tone::Strong),
        ]
    };
    let mut rows: Vec<_> = changes
        .iter()
        .map(|change| row(change.input, change.from))
        .collect();
    let follows = |&input: &usize| {
        before.entries()[input].value != after.entries()[input].value
            && in_use[inputs[input].node]
            && changes.iter().all(|change| change.input != input)
    };
    rows.extend(
        (0..inputs.len())
            .filter(follows)
            .map(|input| row(input, "the same cost per GPU")),
    );

    let mut blocks = Vec::new();
    if !changes.is_empty() {
        blocks.push(Block::Paragraph(text(
            "With your data and the calculator's other inputs: {}",
            &[verdict(calculator, &outcome).headline.detached()],
        )));
        blocks.push(Block::Table(super::table(
            &["Input", "Now", "Becomes"],
            rows,
        )));
    }
    blocks.extend(warnings.iter().cloned().map(Block::Warning));
    let kept: Vec<_> = unmeasured
        .iter()
        .map(|&input| inputs[input].label)
        .collect();
    blocks.push(Block::Note(match kept.is_empty() {
        true => {
            "Not measured, and kept as they are: the cost per GPU, and all other inputs.".into()
        }
        false => text(
            "Not measured, and kept as they are: {}, the cost per GPU, and all other inputs.",
            &[kept.join(", ").as_str().into()],
        ),
    }));
    Some(Offer {
        calculator: calculator.about.id.into(),
        currency: after.currency.code().into(),
        preview: vec![Section::wide(calculator.about.question.into(), blocks)],
        changes: changes
            .iter()
            .map(|change| (change.input, change.value, change.origin.clone()))
            .collect(),
    })
}
