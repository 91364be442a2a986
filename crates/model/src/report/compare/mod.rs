//! Scenarios of one calculator side by side, and the bridge from one to another.

mod bridge;
mod names;

pub use bridge::bridge_between;
use formula::{Content, Evaluation, Input, PartialRef, Text, Tone, Unit, figure, text};

use self::names::{label_among, titles};
use super::messages::{quoted, range_ends, with_suffix};
use super::{Block, Section, Sign, Standing, Table};
use crate::Calculator;
use crate::scenario::{Currency, Range, Scenario};

pub const MOST_COMPARED: usize = 4;

/// A page writes money in its own currency, so an amount in another is given its code instead.
fn in_currency(text: Text, own: &Currency, shown: &Currency) -> Text {
    let mut spans = Vec::new();
    for mut span in text.detached().0 {
        let mut code = Text::default();
        if let Content::Figure(figure) = &mut span.content
            && figure.unit.is_money()
            && own != shown
        {
            figure.unit = if figure.unit == Unit::Money {
                Unit::Count
            } else {
                Unit::Number
            };
            code = Text::from([" ", own.code()].concat().as_str()).toned(span.tone);
        }
        spans.push(span);
        spans.extend(code.0);
    }
    Text(spans)
}

struct Column<'s> {
    scenario: &'s Scenario,
    now: Evaluation<'static>,
    in_use: Vec<bool>,
}

struct Comparison<'s> {
    calculator: &'static Calculator,
    columns: Vec<Column<'s>>,
    /// The page's currency.
    shown: &'s Currency,
}

/// One to four scenarios. Each is marked where it differs from the first.
pub fn side_by_side(scenarios: &[Scenario], shown: &Currency) -> Vec<Section> {
    let Some(first) = scenarios.first() else {
        return Vec::new();
    };
    let columns = scenarios.iter().map(|scenario| {
        let now = scenario.evaluate();
        Column {
            scenario,
            in_use: now.in_use(),
            now,
        }
    });
    let comparison = Comparison {
        calculator: first.calculator,
        columns: columns.collect(),
        shown,
    };
    let [differing, same] = comparison.inputs();
    vec![comparison.results(), differing, same]
}

/// Whether a limit, such as a covenant, is broken.
fn is_broken(calculator: &Calculator, now: &Evaluation) -> bool {
    calculator
        .story
        .risk()
        .is_some_and(|risk| now.value(risk.shortfall) > 0.0)
}

fn answer(calculator: &Calculator, now: &Evaluation) -> Text {
    let Standing {
        today,
        but_over_its_life,
    } = Standing::of(calculator, now);
    let answer = calculator.answers[usize::from(today == Sign::Gain)];
    match (today, but_over_its_life) {
        (Sign::Even, None) => "Even".into(),
        (_, None) => Text::from(answer).toned(Tone::good_if(today == Sign::Gain)),
        (Sign::Gain, Some(_)) => "Pays today, not over its life".into(),
        (_, Some(Sign::Gain)) => "Pays over its life, not today".into(),
        (_, Some(_)) => "Even today, loses over its life".into(),
    }
}

impl Comparison<'_> {
    fn table(&self, heading: &str, rows: Vec<Vec<Text>>) -> Block {
        let names = self
            .columns
            .iter()
            .map(|column| column.scenario.name.as_str());
        let header = [heading].into_iter().chain(names).map(Text::from).collect();
        Block::Table(Table { header, rows })
    }

    fn row(&self, label: &str, cell: &dyn Fn(&Column) -> Text) -> Vec<Text> {
        let cells = self
            .columns
            .iter()
            .map(|column| in_currency(cell(column), &column.scenario.currency, self.shown));
        [label.into()].into_iter().chain(cells).collect()
    }

    fn all_agree<T: PartialEq>(&self, on: impl Fn(&Column) -> T) -> bool {
        self.columns
            .iter()
            .all(|column| on(column) == on(&self.columns[0]))
    }

    fn results(&self) -> Section {
        let calculator = self.calculator;
        let label = |figure: PartialRef| calculator.model.name(figure.node()).label;
        let decision = calculator.decision.into();
        let mut rows = vec![
            self.row(calculator.question, &|column| {
                answer(calculator, &column.now)
            }),
            self.row(label(decision), &|column| {
                column.now.figure(decision).toned(Tone::Strong)
            }),
        ];
        if let Some(risk) = calculator.story.risk() {
            rows.push(self.row(risk.name, &|column| {
                let is_kept = !is_broken(calculator, &column.now);
                Text::from(risk.sides[usize::from(is_kept)]).toned(Tone::good_if(is_kept))
            }));
        }
        for key in calculator.tabled_figures() {
            rows.push(self.row(label(key), &|column| {
                calculator
                    .story
                    .key_figure(calculator, &column.now, key)
                    .value
            }));
        }
        if let Some(life) = calculator.lifetime.as_ref().map(|lifetime| &lifetime.life) {
            let figures = [
                life.prices.npv.into(),
                life.irr,
                life.payback_month,
                life.peak_cash.into(),
                life.underwater_month,
            ];
            for figure in figures {
                if self
                    .columns
                    .iter()
                    .any(|column| column.now.get(figure).is_some())
                {
                    rows.push(self.row(label(figure), &|column| column.now.figure(figure)));
                }
            }
        }

        let standing = |column: &Column| Standing::of(calculator, &column.now);
        let title = if !self.all_agree(|column| is_broken(calculator, &column.now)) {
            "Their answers differ"
        } else if self.all_agree(standing) {
            "They give the same answer"
        } else if self.all_agree(|column| standing(column).today) {
            "They agree today, but differ over the hardware’s life"
        } else {
            "Their answers differ"
        };
        let mut blocks = vec![self.table("Result", rows)];
        if !self.all_agree(|column| column.scenario.currency.clone()) {
            blocks.push(Block::Note(
                "These are in different currencies, and nothing is converted.".into(),
            ));
        }
        Section::wide(title.into(), blocks)
    }

    /// Those that differ, and those that are the same.
    fn inputs(&self) -> [Section; 2] {
        let (mut differing, mut same) = (Vec::new(), Vec::new());
        let model = &self.calculator.model;
        let scenarios = Vec::from_iter(self.columns.iter().map(|column| column.scenario));
        for row in &model.rows {
            if titles(&scenarios, row.handle).len() > 1 {
                let name = |column: &Column| column.scenario.row_name(row.handle).into();
                differing.push(self.row(&[row.label, ": Name"].concat(), &name));
            }
        }
        for choice in &self.calculator.choices {
            let picked = |column: &Column| {
                Text::from(column.scenario.choice(choice.id).unwrap_or("not chosen"))
            };
            if !self.all_agree(picked) {
                let label = label_among(&scenarios, choice.label, model[choice.beside].row);
                differing.push(self.row(&label, &picked));
            }
        }
        for input in &model.inputs {
            let label = label_among(&scenarios, input.label, input.row);
            let row = self.row(&label, &|column| self.input_cell(column, input));
            if !self.all_agree(|column| column.setting(input)) {
                differing.push(row);
            } else if self.columns[0].setting(input).is_some() {
                same.push(row);
            }
        }
        let (title, mut blocks) = match differing.len() {
            0 => ("Their inputs are the same".into(), Vec::new()),
            1 => (
                "1 input differs".into(),
                vec![self.table("Input", differing)],
            ),
            count => (
                text!("{} inputs differ", figure(count as f64, Unit::Count)),
                vec![self.table("Input", differing)],
            ),
        };
        if !blocks.is_empty() {
            blocks.push(Block::Note(text!(
                "≠ marks what differs from {}.",
                quoted(&self.columns[0].scenario.name)
            )));
        }
        [
            Section::wide(title, blocks),
            Section::folded(
                "Inputs that are the same".into(),
                vec![self.table("Input", same)],
            ),
        ]
    }

    fn input_cell(&self, column: &Column, input: &Input) -> Text {
        let setting = column.setting(input);
        let mut cell = setting.map_or("not used".into(), |(value, _)| {
            let meaning = self.calculator.story.meaning(column.scenario, input.handle);
            meaning.unwrap_or_else(|| with_suffix(input, value))
        });
        if setting != self.columns[0].setting(input) {
            cell = text!("≠\u{a0}{cell}").toned(Tone::Accent);
        }
        if let Some((_, Some(range))) = setting {
            cell = cell.and(text!(" ({})", range_ends(input, range)).toned(Tone::Muted));
        }
        let source = &column.scenario[input.handle].source;
        match source.account() {
            Some(_) => cell.and(text!(" {}", source.word()).toned(Tone::Muted)),
            None => cell,
        }
    }
}

impl Column<'_> {
    /// Nothing, if the switches have set the input aside.
    fn setting(&self, input: &Input) -> Option<(f64, Option<Range>)> {
        let entry = &self.scenario[input.handle];
        self.in_use[input.handle.node()].then_some((entry.value, entry.range))
    }
}
