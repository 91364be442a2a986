//! The working of every figure: its formula in words, then with the numbers put in.

use super::cash_outputs::cash_outputs;
use super::verdict::remark;
use super::{Block, Section, Style, Table, Text, figure, text};
use crate::formula::words::{Token, print};
use crate::formula::{Evaluation, Step, Unit};
use crate::scenario::{Scenario, Source};

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub id: &'static str,
    pub topic: &'static str,
    pub label: &'static str,
    pub value: Text,
    pub in_words: Text,
    /// Empty for a figure that is read off the cash table.
    pub in_numbers: Text,
    pub remark: Text,
}

impl Line {
    /// This line alone. The figures in it lead on to their own working.
    pub fn into_section(self) -> Section {
        let value = self.value.detached();
        let mut blocks = vec![Block::Paragraph(self.in_words)];
        if !self.in_numbers.is_empty() {
            blocks.push(Block::Paragraph(text(
                "{} = *{}*",
                &[self.in_numbers, value.clone().styled(Style::Exact)],
            )));
        }
        if !self.remark.is_empty() {
            blocks.push(Block::Note(self.remark));
        }
        Section::wide(text("{}: {}", &[self.label.into(), value]), blocks)
    }
}

/// Every step in use, in the order of its calculation, and then the cash table's results.
pub fn lines(now: &Evaluation) -> Vec<Line> {
    let in_use = now.in_use();
    // A step that only a chart shows feeds no output, but is in use as long as all that it needs is.
    let is_shown = |step: &&Step| {
        let needs = now.feeding(&[step.node]);
        now.model
            .inputs
            .iter()
            .all(|input| in_use[input.node] || !needs[input.node])
    };
    now.model
        .steps
        .iter()
        .filter(is_shown)
        .map(|step| step_line(now, step))
        .chain(cash_lines(now))
        .collect()
}

pub fn line(now: &Evaluation, id: &str) -> Option<Line> {
    now.model
        .step(id)
        .map(|step| step_line(now, step))
        .or_else(|| cash_lines(now).find(|line| line.id == id))
}

fn step_line(now: &Evaluation, step: &Step) -> Line {
    let (mut in_words, mut in_numbers) = (Text::default(), Text::default());
    for token in print(now, step) {
        let (word, number) = match token {
            Token::Symbol(symbol) => (symbol.into(), symbol.into()),
            Token::Constant(value) => (figure(value, Unit::Number), figure(value, Unit::Number)),
            Token::Name { id, label } => (label.into(), now.figure(id).styled(Style::Exact)),
        };
        (in_words, in_numbers) = (in_words.and(word), in_numbers.and(number));
    }
    let Step {
        id, topic, label, ..
    } = *step;
    Line {
        id,
        topic,
        label,
        value: now.figure(id),
        in_words,
        in_numbers,
        remark: remark(now, step),
    }
}

fn cash_lines(now: &Evaluation) -> impl Iterator<Item = Line> {
    cash_outputs(now).into_iter().map(|output| Line {
        id: output.id,
        topic: "From the cash table",
        label: output.label,
        value: output.figure(),
        in_words: output.working.into(),
        in_numbers: Text::default(),
        remark: output.why_none.unwrap_or_default().into(),
    })
}

/// The inputs in use, each with its value and where that came from.
pub fn assumptions(scenario: &Scenario) -> Table {
    let in_use = scenario.evaluate().in_use();
    let used = scenario
        .inputs()
        .iter()
        .zip(scenario.entries())
        .filter(|(input, _)| in_use[input.node] && input.unit != Unit::Switch);
    let rows = used.map(|(input, entry)| {
        let source = match &entry.source {
            Source::Measured(account) => Text::from("measured: ").and(account.as_str().into()),
            other => other.word().into(),
        };
        vec![
            input.label.into(),
            super::messages::with_suffix(input, entry.value),
            source,
        ]
    });
    Table {
        header: ["Input", "Value", "Source"].map(Text::from).into(),
        rows: rows.collect(),
    }
}
