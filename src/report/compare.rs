//! Scenarios of one calculator side by side, and the bridge from one to another.

use super::cash_outputs::cash_outputs;
use super::messages::with_suffix;
use super::{
    Bar, Bars, Block, Content, Section, Segment, Style, Table, Text, Tone, figure, text, verdict,
};
use crate::analysis::bridge::{Move, bridge};
use crate::formula::{Evaluation, Unit};
use crate::scenario::file::Named;
use crate::scenario::{Currency, Source};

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

/// One to four scenarios. Each is marked where it differs from the first. `shown` is the page's currency.
pub fn side_by_side(scenarios: &[Named], shown: &Currency) -> Vec<Section> {
    let Some(first) = scenarios.first() else {
        return Vec::new();
    };
    let calculator = first.scenario.calculator;
    let evaluations: Vec<Evaluation> = scenarios
        .iter()
        .map(|named| named.scenario.evaluate())
        .collect();
    let table = |heading: &str, rows| {
        let names = scenarios.iter().map(|named| named.name.as_str().into());
        Block::Table(Table {
            header: [heading.into()].into_iter().chain(names).collect(),
            rows,
        })
    };
    let row = |label: Text, cell: &dyn Fn(usize) -> Text| {
        let cells = (0..scenarios.len())
            .map(|at| in_currency(cell(at), &scenarios[at].scenario.currency, shown));
        [label].into_iter().chain(cells).collect::<Vec<_>>()
    };

    let (decision, is_yes) = (calculator.decision(), |at: usize| {
        evaluations[at].number(calculator.about.decision) > 0.0
    });
    let mut results = vec![
        row(calculator.about.question.into(), &|at| {
            let answer = if calculator.about.decision == "own_saving" {
                ["Do not own", "Own"]
            } else {
                ["No", "Yes"]
            };
            Text::from(answer[usize::from(is_yes(at))]).toned(Tone::good_if(is_yes(at)))
        }),
        row(decision.label.into(), &|at| {
            evaluations[at].figure(decision.id).toned(Tone::Strong)
        }),
    ];
    let keys: Vec<_> = evaluations
        .iter()
        .map(|now| verdict(calculator, now).key_figures)
        .collect();
    results.extend(
        keys[0]
            .iter()
            .enumerate()
            .map(|(key, first)| row(first.label.clone(), &|at| keys[at][key].value.clone())),
    );
    if let Some(npv) = calculator.model.step("npv") {
        results.push(row(npv.label.into(), &|at| evaluations[at].figure(npv.id)));
        let cash: Vec<_> = evaluations.iter().map(cash_outputs).collect();
        let known = (0..cash[0].len())
            .filter(|&output| cash.iter().any(|outputs| outputs[output].value.is_some()));
        results.extend(known.map(|output| {
            row(cash[0][output].label.into(), &|at| {
                cash[at][output].figure()
            })
        }));
    }

    let in_use: Vec<_> = evaluations.iter().map(Evaluation::in_use).collect();
    let (mut differing, mut same) = (Vec::new(), Vec::new());
    for (index, input) in calculator.model.inputs.iter().enumerate() {
        let entry = |at: usize| &scenarios[at].scenario.entries()[index];
        let setting =
            |at: usize| in_use[at][input.node].then(|| (entry(at).value, entry(at).range));
        let cell = |at: usize| {
            let mut cell =
                setting(at).map_or("not used".into(), |(value, _)| with_suffix(input, value));
            if setting(at) != setting(0) {
                cell = text("≠\u{a0}{}", &[cell]).toned(Tone::Accent);
            }
            if let Some((_, Some(range))) = setting(at) {
                let ends =
                    [range.low, range.high].map(|end| figure(end, input.unit).styled(Style::Exact));
                cell = cell.and(text(" ({} to {})", &ends).toned(Tone::Muted));
            }
            match entry(at).source {
                Source::Measured(_) => cell.and(Text::from(" measured").toned(Tone::Muted)),
                _ => cell,
            }
        };
        if (0..scenarios.len()).any(|at| setting(at) != setting(0)) {
            differing.push(row(input.label.into(), &cell));
        } else if setting(0).is_some() {
            same.push(row(input.label.into(), &cell));
        }
    }

    let yeses = (0..scenarios.len()).filter(|&at| is_yes(at)).count();
    let title = if yeses == 0 || yeses == scenarios.len() {
        "They give the same answer"
    } else {
        "Their answers differ"
    };
    let mut blocks = vec![table("Result", results)];
    if scenarios
        .iter()
        .any(|named| named.scenario.currency != first.scenario.currency)
    {
        blocks.push(Block::Note(
            "These are in different currencies, and nothing is converted.".into(),
        ));
    }
    let differences = match differing.len() {
        0 => Section::wide("Their inputs are the same".into(), Vec::new()),
        count => Section::wide(
            text(
                if count == 1 {
                    "{} input differs"
                } else {
                    "{} inputs differ"
                },
                &[figure(count as f64, Unit::Count)],
            ),
            vec![
                table("Input", differing),
                Block::Note(text(
                    "≠ marks what differs from “{}”.",
                    &[first.name.as_str().into()],
                )),
            ],
        ),
    };
    vec![
        Section::wide(title.into(), blocks),
        differences,
        Section::folded(
            "Inputs that are the same".into(),
            vec![table("Input", same)],
        ),
    ]
}

pub fn bridge_between(from: &Named, to: &Named, shown: &Currency) -> Section {
    let names = [from.name.as_str().into(), to.name.as_str().into()];
    if from.scenario.currency != to.scenario.currency {
        let why = "They are in different currencies, and nothing is converted.";
        return Section::wide(
            text("There is no bridge from “{}” to “{}”", &names),
            vec![Block::Paragraph(why.into())],
        );
    }
    let (decision, moves) = (
        from.scenario.calculator.decision(),
        bridge(&from.scenario, &to.scenario),
    );
    let local = |text| in_currency(text, &from.scenario.currency, shown);
    let amount = |value: f64| local(figure(value, decision.unit));
    let [start, end] = [from, to].map(|named| named.scenario.evaluate().number(decision.id));
    let total = |named: &Named, value| {
        Bar::new(
            Text::from(named.name.as_str()).toned(Tone::Strong),
            value,
            Tone::Soft,
            Text::default(),
        )
        .aside(amount(value).toned(Tone::Strong))
    };

    let mut rows = vec![total(from, start)];
    for step in &moves {
        let (input, change) = (
            &from.scenario.inputs()[step.input],
            step.after - step.before,
        );
        let end = |value| {
            if input.unit == Unit::Switch {
                with_suffix(input, value)
            } else {
                figure(value, input.unit)
            }
        };
        let ends = local(text(" {} to {}", &[end(step.from), end(step.to)])).toned(Tone::Muted);
        let (from, to) = (step.before.min(step.after), step.before.max(step.after));
        rows.push(Bar {
            label: Text::from(input.label).and(ends),
            segments: vec![Segment {
                from,
                to,
                tone: Tone::good_if(change > 0.0),
            }],
            aside: Text::from(if change > 0.0 { "+" } else { "" }).and(amount(change)),
            ..Bar::default()
        });
    }
    rows.push(total(to, end));

    let size = |step: &Move| (step.after - step.before).abs();
    let title = match moves.iter().reduce(|largest, step| {
        if size(step) > size(largest) {
            step
        } else {
            largest
        }
    }) {
        None => text("“{}” and “{}” give the same result", &names),
        Some(largest) => text(
            if end < start {
                "The result falls by {}. The largest step: {}"
            } else {
                "The result rises by {}. The largest step: {}"
            },
            &[
                amount((end - start).abs()),
                from.scenario.inputs()[largest.input].label.into(),
            ],
        ),
    };
    let method = "Inputs change one at a time, from the top, so the steps add up. Where two inputs multiply, the later \
                  step holds their joint effect. A change in GPUs keeps the cost per GPU.";
    let bars = Bars {
        rows,
        aside: decision.label.into(),
        line: Some(0.0),
    };
    Section::wide(title, vec![Block::Bars(bars), Block::Note(method.into())])
}
