//! The one-page memo: the verdict, the main chart, what matters most, the assumptions and what is left out.

use serde::{Deserialize, Serialize};

use super::cash_outputs::cash_outputs;
use super::messages::{and_suffix, with_suffix};
use super::sensitivity::flip_points;
use super::working::{self, Line};
use super::{
    Block, Section, Style, Table, Text, Tone, figure, left_out, main_chart, text, verdict,
};
use crate::analysis::sampling::outlook;
use crate::analysis::sensitivity::{Swing, swings};
use crate::formula::{Evaluation, Input, Unit};
use crate::scenario::{Entry, Scenario, Source, link};

const LEADERS: usize = 3;
/// The most letters that the page has room for.
const LONGEST_ACCOUNT: usize = 160;
const LONGEST_NAME: usize = 80;
const LONGEST_NOTES: usize = 400;

/// What a memo or a workbook says about itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cover {
    pub name: String,
    pub notes: String,
    /// Today, as the reader writes it.
    pub date: String,
    /// The whole address that reopens the scenario.
    pub link: String,
}

impl Cover {
    /// How full its memo is, in letters. The link grows with each range and each source, as the assumptions do.
    pub fn length(&self) -> usize {
        self.link.len() + self.name.len().min(LONGEST_NAME) + self.notes.len().min(LONGEST_NOTES)
    }

    pub fn scenario(&self) -> Option<Scenario> {
        Some(link::open(self.link.split_once('#')?.1)?.scenario)
    }
}

pub fn provenance(scenario: &Scenario, cover: &Cover) -> Text {
    text(
        "Prepared on {} with GPU Break-even {}. Amounts are in {}, before tax and debt.",
        &[
            cover.date.as_str().into(),
            env!("CARGO_PKG_VERSION").into(),
            scenario.currency.code().into(),
        ],
    )
}

/// Nothing, if no input has a range.
pub fn chance(scenario: &Scenario) -> Option<Text> {
    let (outlook, decision) = (outlook(scenario)?, scenario.calculator.decision());
    let amount = |value| figure(value, decision.unit);
    Some(text(
        "Over the ranges given, *the chance of a yes is {}*. Eight times in ten the result is between {} and {}. The \
         chance is only as good as the ranges.",
        &[
            figure(outlook.chance, Unit::Percent),
            amount(outlook.p10),
            amount(outlook.p90),
        ],
    ))
}

/// In order: the question, the verdict, the chart, what matters most, the assumptions and what is left out.
pub fn sections(scenario: &Scenario, cover: &Cover) -> Vec<Section> {
    let (calculator, now) = (scenario.calculator, scenario.evaluate());
    let left_out = left_out(calculator, &now);
    let mut chart = main_chart(calculator, &now);
    chart
        .blocks
        .retain(|block| !matches!(block, Block::Note(note) if *note == left_out));

    let mut findings = what_matters(scenario);
    findings.blocks.extend(
        chance(scenario)
            .into_iter()
            .chain(over_its_life(&now))
            .map(Block::Paragraph),
    );
    vec![
        question(scenario, cover),
        answer(scenario, &now),
        Section::half(chart.title, chart.blocks),
        findings,
        assumptions(scenario, &now),
        Section::wide("What is left out".into(), vec![Block::Paragraph(left_out)]),
    ]
}

fn question(scenario: &Scenario, cover: &Cover) -> Section {
    let mut title = Text::from(scenario.calculator.about.question);
    if !cover.name.is_empty() {
        title = title.and(text(" {}", &[shortened(&cover.name, LONGEST_NAME)]).toned(Tone::Muted));
    }
    let mut blocks = vec![Block::Note(provenance(scenario, cover))];
    blocks.extend(
        (!cover.notes.is_empty()).then(|| Block::Paragraph(shortened(&cover.notes, LONGEST_NOTES))),
    );
    Section::wide(title, blocks)
}

fn answer(scenario: &Scenario, now: &Evaluation) -> Section {
    let verdict = verdict(scenario.calculator, now);
    let mut blocks = vec![Block::Paragraph(verdict.detail)];
    let cautions = verdict
        .caveats
        .into_iter()
        .chain(now.notices().map(|notice| now.say(notice)));
    blocks.extend(
        cautions
            .reduce(|all, caution| text("{} {}", &[all, caution]))
            .map(Block::Warning),
    );
    blocks.push(Block::Figures(verdict.key_figures));
    let sum = |line: Line| {
        text(
            "{} = {} = {}",
            &[
                line.label.into(),
                line.in_words,
                line.in_numbers.styled(Style::Rounded),
            ],
        )
    };
    blocks.extend(
        working::line(now, scenario.calculator.about.decision)
            .map(sum)
            .map(Block::Note),
    );
    Section::wide(verdict.headline, blocks)
}

fn shortened(words: &str, most: usize) -> Text {
    match words.char_indices().nth(most) {
        Some((cut, _)) => text("{}…", &[words[..cut].into()]),
        None => words.into(),
    }
}

/// Such an input is out of use: the user has not given it a value, and nor has the example.
fn is_left_at_zero(entry: &Entry) -> bool {
    entry.source == Source::Example && entry.value == 0.0 && entry.range.is_none()
}

fn what_matters(scenario: &Scenario) -> Section {
    let mut swings = swings(scenario);
    swings.retain(|swing| !is_left_at_zero(&scenario.entries()[swing.input]));
    let rows = swings.iter().take(LEADERS).map(|swing| {
        let input = &scenario.inputs()[swing.input];
        vec![
            input.label.into(),
            figure(scenario.entries()[swing.input].value, input.unit),
            flip_points(swing, input.unit),
        ]
    });
    let header = vec!["Input".into(), "Now".into(), "The answer flips at".into()];
    let block = match swings.is_empty() {
        true => Block::Paragraph("None of the inputs in use moves the answer alone.".into()),
        false => Block::Table(Table {
            header,
            rows: rows.collect(),
        }),
    };
    let mut blocks = vec![block];
    let flips = |swing: &&Swing| !swing.flips.points.is_empty();
    if !swings.iter().take(LEADERS).any(|swing| flips(&swing)) {
        let flipping = swings.iter().filter(flips).take(LEADERS).map(|swing| {
            let input = &scenario.inputs()[swing.input];
            text(
                "{} at *{}*",
                &[
                    input.label.into(),
                    and_suffix(flip_points(swing, input.unit), input),
                ],
            )
        });
        let list = flipping.reduce(|all, next| text("{}; {}", &[all, next]));
        blocks.extend(list.map(|list| Block::Paragraph(text("It does flip with {}.", &[list]))));
    }
    Section::half("What matters most".into(), blocks)
}

fn over_its_life(now: &Evaluation) -> Option<Text> {
    let outputs = cash_outputs(now);
    let shown = |id| {
        outputs
            .iter()
            .find(|output| output.id == id && output.value.is_some())
            .map(|output| output.figure())
    };
    let peak = shown("peak_cash")?;
    let prices = now.say(if now.is_set("price_change") {
        "prices changing by {price_change} a year"
    } else {
        "flat prices"
    });
    let npv = now.say_with(
        "Over {life_months} and with {}, *the net present value is {npv}* at {capital_rate} a year",
        &[prices],
    );
    if !now.is_set("outlay") {
        return Some(npv.and(", with the cost treated as a lease.".into()));
    }
    let payback = shown("payback_month").map_or("is not paid back".into(), |month| {
        text("is paid back in month {}", &[month])
    });
    let irr = shown("irr").map(|irr| text(" Its rate of return is {} a year.", &[irr]));
    Some(npv.and(now.say_with(
        ". The hardware costs {outlay}. It needs up to {} in cash, and {}.{}",
        &[peak, payback, irr.unwrap_or_default()],
    )))
}

/// The inputs that the verdict and the lifetime figures are computed from. Examples left at zero share one line.
fn assumptions(scenario: &Scenario, now: &Evaluation) -> Section {
    let results = [Some(scenario.calculator.decision()), now.model.step("npv")];
    let results: Vec<_> = results
        .into_iter()
        .flatten()
        .map(|step| step.node)
        .collect();
    let feeds = now.feeding(&results);
    // Such as the discount on batch work, where there is none.
    let is_idle = |input: &Input, entry: &Entry| {
        let changes_nothing = |times: f64| {
            let then = now.with(&[(input.id, entry.value * times)]);
            results
                .iter()
                .all(|&node| then.values[node] == now.values[node])
        };
        entry.source == Source::Example
            && entry.value != 0.0
            && entry.range.is_none()
            && [0.5, 1.5].into_iter().all(changes_nothing)
    };
    let in_use = now.in_use();
    let (mut lines, mut zeros, mut accounts) = (Vec::new(), Vec::new(), Vec::<&str>::new());
    for (input, entry) in scenario.inputs().iter().zip(scenario.entries()) {
        let is_leading =
            in_use[input.node] && scenario.calculator.about.leading.contains(&input.id);
        if input.unit == Unit::Switch
            || !((feeds[input.node] && !is_idle(input, entry)) || is_leading)
        {
            continue;
        }
        if is_left_at_zero(entry) {
            zeros.push(input.label);
            continue;
        }
        let mut source = Text::from(entry.source.word());
        if let Source::Measured(account) = &entry.source {
            let known = accounts
                .iter()
                .position(|known| known == account)
                .unwrap_or_else(|| {
                    accounts.push(account);
                    accounts.len() - 1
                });
            source = source.and(" ".into()).and(footnote(known));
        }
        let range = entry.range.map(|range| {
            text(
                ", from {} to {}",
                &[range.low, range.high].map(|end| figure(end, input.unit)),
            )
        });
        let value = text(
            "{}: *{}*{} ",
            &[
                input.label.into(),
                with_suffix(input, entry.value),
                range.unwrap_or_default(),
            ],
        );
        lines.push(value.and(source.toned(Tone::Muted)));
    }

    let mut small_print = Vec::new();
    for (index, account) in accounts.iter().enumerate() {
        small_print.push(text(
            "{} {}. ",
            &[
                footnote(index),
                shortened(account.trim_end_matches('.'), LONGEST_ACCOUNT),
            ],
        ));
    }
    if !zeros.is_empty() {
        small_print.push(text(
            "Left at zero: {}. ",
            &[zeros.join(", ").as_str().into()],
        ));
    }
    small_print.push("An example is a worked figure, not a market rate.".into());
    let small_print = small_print.into_iter().fold(Text::default(), Text::and);
    Section::wide(
        "Assumptions, and where each came from".into(),
        vec![Block::List(lines), Block::Note(small_print)],
    )
}

fn footnote(index: usize) -> Text {
    text("[{}]", &[figure(index as f64 + 1.0, Unit::Count)])
}
