//! What the editor says about the rows: a line on each, what a cell's number stands for, and a timeline.

use formula::{Evaluation, InputRef, Text, Tone, figure, text};
use model::report::messages::shortened;
use model::report::{Bar, Bars, Block, Segment};
use model::scenario::Scenario;

use super::editing::Table;
use super::{PLAN, Plan};

const LONGEST_LABEL: usize = 28;

impl Table {
    /// A folded row, in a few words.
    pub fn summary(self, scenario: &Scenario, index: usize) -> Text {
        let plan = &PLAN.0;
        let shown = |input: InputRef| figure(scenario[input].value, scenario.input(input).unit);
        let from = |start: InputRef| plan.terms.date_in(scenario, scenario[start].value);
        match self {
            Self::Batches => {
                let it = plan.batches[index].inputs;
                text!(
                    "{} GPUs at {}, from {}, {} borrowed",
                    shown(it.gpus),
                    shown(it.price_per_gpu),
                    from(it.start),
                    shown(it.loan.debt_share)
                )
            }
            Self::Contracts => {
                let it = plan.contracts[index].inputs;
                text!(
                    "{} GPUs at {}, for {} from {}",
                    shown(it.gpus),
                    shown(it.rate),
                    shown(it.months),
                    from(it.start)
                )
            }
        }
    }
}

impl Plan {
    /// Whether an input is the number of a month.
    pub(super) fn is_a_month(&self, input: InputRef) -> bool {
        input == self.terms.covenant_from
            || self.batches.iter().any(|it| it.inputs.start == input)
            || self.contracts.iter().any(|it| it.inputs.start == input)
    }

    pub(super) fn names_a_batch(&self, input: InputRef) -> bool {
        self.contracts.iter().any(|it| it.inputs.batch == input)
    }

    /// The month or the batch that an input's number stands for.
    pub(super) fn month_or_batch(&self, scenario: &Scenario, input: InputRef) -> Option<Text> {
        let value = scenario[input].value;
        if self.is_a_month(input) {
            return Some(self.terms.date_in(scenario, value));
        }
        let batch = self
            .names_a_batch(input)
            .then(|| self.batches[value as usize - 1].inputs.row.handle)?;
        scenario
            .has(batch)
            .then(|| scenario.row_title(batch).as_str().into())
    }

    /// Each batch from today to its end, with its contracts under it.
    pub fn timeline(&self, scenario: &Scenario, now: &Evaluation) -> Vec<Block> {
        let span = |first: f64, last: f64, tone| Segment {
            from: (first - 1.0).max(0.0),
            to: last.max(first - 1.0).max(0.0),
            tone,
        };
        let bar = |label: Text, first: f64, last: f64, tone| Bar {
            label,
            segments: vec![span(first, last, tone)],
            aside: text!(
                "{} – {}",
                self.terms.date(now, first),
                self.terms.date(now, last)
            ),
            ..Bar::default()
        };
        let label = |row: formula::Row| match scenario.row_name(row.handle).trim() {
            "" => row.label.into(),
            name => shortened(name, LONGEST_LABEL),
        };
        let mut rows = Vec::new();
        for batch in self.batches_in(now) {
            let (row, start) = (batch.inputs.row, now.value(batch.inputs.start));
            let mut own = bar(
                label(row).toned(Tone::Strong),
                start,
                now.value(batch.last_month),
                Tone::Soft,
            );
            own.segments.extend(
                now.is_set(batch.loan.amount)
                    .then(|| span(start, now.value(batch.loan.last_month), Tone::Accent)),
            );
            rows.push(own);
            let is_its_own =
                |it: &&super::Contract| now.value(it.inputs.batch) == row.number as f64;
            for it in self.contracts_in(now).iter().filter(is_its_own) {
                rows.push(bar(
                    label(it.inputs.row),
                    now.value(it.inputs.start),
                    now.value(it.last_month),
                    Tone::Good,
                ));
            }
        }
        let line = now.get(self.covenant.breach_month);
        let breach = line.map(|month| {
            text!(
                " The line is the first breach, in {}.",
                self.terms.date(now, month)
            )
        });
        let note = text!(
            "From today. A batch is solid while it has a loan.{}",
            breach.unwrap_or_default()
        );
        vec![
            Block::Bars(Bars {
                rows,
                line,
                ..Bars::default()
            }),
            Block::Note(note),
        ]
    }
}
