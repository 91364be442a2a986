//! The working of every figure: its formula in words, then with the numbers put in.

use formula::words::{Token, print};
use formula::{Evaluation, Step, Style, Text, Unit, figure, text};

use super::messages::with_suffix;
use super::{Block, Section, Table, remark, words};
use crate::scenario::Scenario;

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub topic: &'static str,
    pub label: &'static str,
    pub value: Text,
    pub in_words: Text,
    /// Nothing, for a formula over the months, whose numbers are in the cash table.
    pub in_numbers: Option<Text>,
    pub remark: Option<Text>,
}

impl Line {
    pub fn new(now: &Evaluation, step: &Step) -> Self {
        let (mut in_words, mut in_numbers) = (Text::default(), Some(Text::default()));
        for token in print(now, step) {
            let (word, number): (Text, Option<Text>) = match token {
                Token::Symbol(symbol) => (symbol.into(), Some(symbol.into())),
                Token::Constant(value) => {
                    let constant = figure(value, Unit::Number);
                    (constant.clone(), Some(constant))
                }
                Token::Name(name) => {
                    let label = now
                        .model
                        .heading(now.model.name(name.node()).label, step.row);
                    (label.into(), Some(now.figure(name).styled(Style::Exact)))
                }
                Token::Monthly(name) => (now.model.heading(name.label, step.row).into(), None),
            };
            in_words = in_words.and(word);
            in_numbers = in_numbers
                .zip(number)
                .map(|(so_far, number)| so_far.and(number));
        }
        let Step { topic, label, .. } = *step;
        let (value, in_numbers, remark) = match now.model.monthly(step) {
            Some(_) => ("each month".into(), None, None),
            None => (now.figure(step.handle()), in_numbers, remark(now, step)),
        };
        Self {
            topic,
            label,
            value,
            in_words,
            in_numbers,
            remark,
        }
    }

    /// This line alone. The figures in it lead on to their own working.
    pub fn into_section(self) -> Section {
        let value = self.value.detached();
        let result = value.clone().styled(Style::Exact);
        let mut blocks = vec![Block::Paragraph(self.in_words)];
        blocks.push(match self.in_numbers {
            Some(numbers) => Block::Paragraph(text!("{numbers} = *{result}*")),
            None => Block::Note(
                "It is taken over the months, whose formulas are in “The working”.".into(),
            ),
        });
        blocks.extend(self.remark.map(Block::Note));
        Section::wide(text!("{}: {value}", self.label), blocks)
    }
}

/// Every step in use, in the order of its calculation.
pub fn lines(now: &Evaluation) -> Vec<Line> {
    let in_use = now.in_use();
    // A step that only a chart shows feeds no output, but is in use as long as all that it needs is.
    let is_shown = |step: &&Step| {
        in_use[step.node] || {
            let needs = now.feeding(&[step.node]);
            let mut inputs = now.model.inputs.iter().map(|input| input.handle.node());
            inputs.all(|input| in_use[input] || !needs[input])
        }
    };
    now.model
        .steps
        .iter()
        .filter(|step| now.has(step.row))
        .filter(is_shown)
        .map(|step| Line::new(now, step))
        .collect()
}

/// The inputs in use, each with its value and where that came from.
pub fn assumptions(scenario: &Scenario) -> Table {
    let in_use = scenario.evaluate().in_use();
    let used = scenario
        .entries()
        .filter(|(input, _)| in_use[input.handle.node()] && input.unit != Unit::Switch);
    let rows = used.map(|(input, entry)| {
        let source = match entry.source.account() {
            Some(account) => text!("{}: {account}", entry.source.word()),
            None => entry.source.word().into(),
        };
        vec![input.label.into(), with_suffix(input, entry.value), source]
    });
    Table {
        header: words(&["Input", "Value", "Source"]),
        rows: rows.collect(),
    }
}
