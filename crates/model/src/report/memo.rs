//! The one-page memo: the verdict, the main chart, what matters most, the assumptions and what is
//! left out.

use formula::{Evaluation, Input, Style, Text, Tone, Unit, figure, say, text};
use serde::{Deserialize, Serialize};

use super::field::flip_points;
use super::messages::{range_ends, shortened, with_suffix};
use super::sensitivity::flips_or_never;
use super::working::Line;
use super::{Block, Section, Table, doubts, percent, rests_on_examples, verdict, words};
use crate::analysis::sampling::{chance_of, outlook};
use crate::analysis::sensitivity::{Swing, swings};
use crate::parts::Life;
use crate::scenario::{Entry, Moves, Scenario, Source};

const LEADERS: usize = 3;
/// The most letters that the page has room for.
const LONGEST_ACCOUNT: usize = 240;
const LONGEST_NAME: usize = 80;
const LONGEST_NOTES: usize = 400;
const LONGEST_TITLE: usize = 40;
/// The most that fit across the page, beside the rows' titles.
const MOST_COLUMNS: usize = 8;

/// What a memo or a workbook says about itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cover {
    /// Today, as the reader writes it.
    pub date: String,
    /// The whole address that reopens the scenario.
    pub link: String,
    /// What was picked from the catalogue, which only the page has. It may be empty.
    pub chosen: String,
}

pub fn provenance(scenario: &Scenario, cover: &Cover) -> Text {
    let prepared = text!(
        "Prepared on {cover.date} with GPU Break-even {}. Amounts are in {}, {}.",
        env!("CARGO_PKG_VERSION"),
        scenario.currency.code(),
        scenario.calculator.story.basis()
    );
    match cover.chosen.is_empty() || has_rows(scenario) {
        true => prepared,
        false => text!("*{cover.chosen}.* {prepared}"),
    }
}

fn has_rows(scenario: &Scenario) -> bool {
    !scenario.calculator.model.rows.is_empty()
}

/// What was picked for single rows, which is no subtitle for the whole.
pub fn chosen_for_rows(scenario: &Scenario, cover: &Cover) -> Option<Text> {
    (has_rows(scenario) && !cover.chosen.is_empty()).then(|| text!("{cover.chosen}."))
}

/// Nothing, if no input has a range.
pub fn chance(scenario: &Scenario) -> Option<Text> {
    if let Some(&input) = scenario.outside_their_ranges().first() {
        return Some(text!(
            "No chance is given, since “{}” lies outside its range.",
            scenario.label(input)
        ));
    }
    let outlook = outlook(scenario)?;
    let unit = scenario.calculator.decision_step().unit;
    let [low, high] = [outlook.p10, outlook.p90].map(|value| figure(value, unit));
    let risk = scenario.calculator.story.risk();
    let risk = risk.map(|risk| text!("*{risk.label}: {}.* ", percent(chance_of(scenario, risk))));
    let ranges = scenario.ranges();
    let linked = match ranges
        .iter()
        .filter(|(_, range)| range.moves != Moves::Alone)
        .count()
    {
        0 | 1 => Text::default(),
        count => text!(
            ", {} of which move with or against each other",
            figure(count as f64, Unit::Count)
        ),
    };
    Some(text!(
        "Over the inputs’ ranges{linked}, *the chance that it pays is {}*. Eight times in ten the result is between \
         {low} and {high}. {}The chance is only as good as the ranges.",
        percent(outlook.chance),
        risk.unwrap_or_default()
    ))
}

pub fn sections(scenario: &Scenario, cover: &Cover) -> Vec<Section> {
    let (calculator, now) = (scenario.calculator, scenario.evaluate());
    let left_out = calculator.story.left_out(&now);
    let mut chart = calculator.story.main_chart(&now);
    chart
        .blocks
        .retain(|block| !matches!(block, Block::Note(note) if *note == left_out));

    let mut findings = what_matters(scenario);
    let over_its_life = calculator
        .lifetime
        .as_ref()
        .map(|lifetime| over_its_life(&lifetime.life, &now));
    findings.blocks.extend(
        chance(scenario)
            .into_iter()
            .chain(over_its_life)
            .map(Block::Paragraph),
    );
    let mut sections = vec![
        question(scenario, cover),
        answer(scenario, &now),
        Section::half(chart.title, chart.blocks),
        findings,
        assumptions(scenario, &now, cover),
        Section::wide("What is left out".into(), vec![Block::Paragraph(left_out)]),
    ];
    sections.splice(4..4, calculator.story.solved(scenario));
    sections
}

fn question(scenario: &Scenario, cover: &Cover) -> Section {
    let (name, notes) = (scenario.name.trim(), scenario.notes.trim());
    let mut title = Text::from(scenario.calculator.question);
    if !name.is_empty() {
        title = title.and(text!(" {}", shortened(name, LONGEST_NAME)).toned(Tone::Muted));
    }
    let mut blocks = vec![Block::Note(provenance(scenario, cover))];
    if !notes.is_empty() {
        blocks.push(Block::Paragraph(shortened(notes, LONGEST_NOTES)));
    }
    Section::wide(title, blocks)
}

fn answer(scenario: &Scenario, now: &Evaluation) -> Section {
    let verdict = verdict(scenario.calculator, now);
    let mut blocks = vec![Block::Paragraph(verdict.detail)];
    let mut cautions = verdict.caveats;
    cautions.extend(now.notices().chain(doubts(scenario, now)));
    cautions.extend(rests_on_examples(scenario, now, &[]));
    if !cautions.is_empty() {
        blocks.push(Block::Warning(Text::sentences(cautions)));
    }
    blocks.push(Block::Figures(verdict.key_figures));
    let sum = Line::new(now, scenario.calculator.decision_step());
    blocks.push(Block::Note(match sum.in_numbers {
        Some(numbers) => text!(
            "{sum.label} = {sum.in_words} = {}",
            numbers.styled(Style::Rounded)
        ),
        None => text!("{sum.label} = {sum.in_words}"),
    }));
    Section::wide(verdict.headline, blocks)
}

fn what_matters(scenario: &Scenario) -> Section {
    let mut swings = swings(scenario, scenario.calculator.decision);
    swings.retain(|swing| !scenario.is_left_at_zero(swing.input));
    let (leaders, others) = swings.split_at(swings.len().min(LEADERS));
    let row = |swing: &Swing| {
        let input = scenario.input(swing.input);
        vec![
            scenario.label(swing.input).as_str().into(),
            figure(scenario[swing.input].value, input.unit),
            flips_or_never(input, swing),
        ]
    };
    let mut blocks = vec![match leaders {
        [] => Block::Paragraph("None of the inputs in use moves the answer alone.".into()),
        _ => Block::Table(Table {
            header: words(&["Input", "Now", "The answer flips at"]),
            rows: leaders.iter().map(row).collect(),
        }),
    }];
    if leaders.iter().all(|swing| swing.flips.points.is_empty()) {
        let flipping = others.iter().filter_map(|swing| {
            let input = scenario.input(swing.input);
            Some(text!(
                "{} at *{}*",
                scenario.label(swing.input),
                flip_points(input, &swing.flips)?
            ))
        });
        let list = flipping
            .take(LEADERS)
            .reduce(|all, next| text!("{all}; {next}"));
        blocks.extend(list.map(|list| Block::Paragraph(text!("It does flip with {list}."))));
    }
    Section::half("What matters most".into(), blocks)
}

fn over_its_life(life: &Life, now: &Evaluation) -> Text {
    let Life { cost, prices, .. } = life;
    let assumed = match prices.move_at_all(now) {
        true => say!(now, "prices changing by {prices.price_change} a year"),
        false => "flat prices".into(),
    };
    let npv = say!(
        now,
        "Over {cost.life_months} and with {assumed}, *the net present value is {prices.npv}* at \
         {cost.capital_rate} a year"
    );
    if !now.is_set(cost.outlay) {
        let lease = if now.is_set(cost.itemised) {
            ""
        } else {
            ", with the cost treated as a lease"
        };
        return text!("{npv}{lease}.");
    }
    let payback = match now.get(life.payback_month) {
        Some(_) => say!(now, "is paid back in month {life.payback_month}"),
        None => "is not paid back".into(),
    };
    let cash = say!(
        now,
        "{npv}. The hardware costs {cost.outlay}. It needs up to {life.peak_cash} in cash, and {payback}."
    );
    match now.get(life.irr) {
        Some(_) => say!(now, "{cash} Its rate of return is {life.irr} a year."),
        None => cash,
    }
}

/// The inputs that the verdict and the lifetime figures rest on, and the leading ones.
fn inputs_that_count<'s>(
    scenario: &'s Scenario,
    now: &Evaluation,
) -> Vec<(&'static Input, &'s Entry)> {
    let calculator = scenario.calculator;
    let shortfall = calculator.story.risk().map(|risk| risk.shortfall);
    let results = [Some(calculator.decision), calculator.npv(), shortfall];
    let results: Vec<_> = results
        .into_iter()
        .flatten()
        .map(|result| result.node())
        .collect();
    let (feeds, in_use) = (now.feeding(&results), now.in_use());
    // Such as the discount on batch work, where there is none.
    let is_idle = |input: &Input, entry: &Entry| {
        let changes_nothing = |times: f64| {
            let then = now.with(&[(input.handle, entry.value * times)]);
            let mut outputs = now.model.outputs();
            outputs.all(|step| then.raw(step.node) == now.raw(step.node))
        };
        let is_plain_example =
            entry.source == Source::Example && entry.value != 0.0 && entry.range.is_none();
        is_plain_example && changes_nothing(0.5) && changes_nothing(1.5)
    };
    let counts = |&(input, entry): &(&Input, &Entry)| {
        let node = input.handle.node();
        let leads = in_use[node] && calculator.leading.contains(&input.handle);
        input.unit != Unit::Switch && (leads || (feeds[node] && !is_idle(input, entry)))
    };
    let outside_rows = scenario
        .entries()
        .filter(|(input, _)| input.row.is_none() && !input.counts_rows);
    outside_rows.filter(counts).collect()
}

/// Examples left at zero share one line.
fn assumptions(scenario: &Scenario, now: &Evaluation, cover: &Cover) -> Section {
    let (mut lines, mut zeros, mut accounts) = (Vec::new(), Vec::new(), Vec::<&str>::new());
    for (input, entry) in inputs_that_count(scenario, now) {
        if entry.source == Source::Example && entry.value == 0.0 && entry.range.is_none() {
            zeros.push(input.label);
            continue;
        }
        let mut source = Text::from(entry.source.word());
        if let Some(account) = entry.source.account() {
            source = text!("{source} {}", cite(account, &mut accounts));
        }
        let mut line = text!("{input.label}: *{}*", value_in_words(scenario, input));
        if let Some(range) = entry.range {
            line = text!("{line}, from {}", range_ends(input, range));
        }
        lines.push(text!("{line} {}", source.toned(Tone::Muted)));
    }

    let rows = in_rows(scenario, &mut accounts);
    let mut small_print = Vec::from_iter(chosen_for_rows(scenario, cover));
    for (index, account) in accounts.iter().enumerate() {
        small_print.push(text!(
            "{} {}.",
            footnote(index),
            shortened(account.trim_end_matches('.'), LONGEST_ACCOUNT)
        ));
    }
    if !zeros.is_empty() {
        small_print.push(text!("Left at zero: {}.", zeros.join(", ")));
    }
    if !rows.is_empty() {
        small_print.push("In the tables, † marks an example, a figure with no mark was typed, and a column of zeros is left out.".into());
    }
    small_print.push("An example is a worked figure, not a market rate.".into());
    let note = Block::Note(Text::sentences(small_print));
    let blocks = [vec![Block::List(lines)], rows, vec![note]].concat();
    Section::wide("Assumptions, and where each came from".into(), blocks)
}

fn value_in_words(scenario: &Scenario, input: &Input) -> Text {
    let meaning = scenario.calculator.story.meaning(scenario, input.handle);
    meaning.unwrap_or_else(|| with_suffix(input, scenario[input.handle].value))
}

/// Tables of each kind of row. It adds to the `accounts` that its footnotes point to.
fn in_rows<'s>(scenario: &'s Scenario, accounts: &mut Vec<&'s str>) -> Vec<Block> {
    let model = &scenario.calculator.model;
    let in_use = Vec::from_iter(model.rows.iter().filter(|row| scenario.has(row.handle)));
    let mut tables = Vec::new();
    for rows in in_use.chunk_by(|a, b| a.count == b.count) {
        let inputs = Vec::from_iter(rows.iter().map(|row| {
            Vec::from_iter(
                model
                    .inputs
                    .iter()
                    .filter(|input| input.row == Some(row.handle)),
            )
        }));
        let is_zero = |input: &Input| input.min == 0.0 && scenario.is_left_at_zero(input.handle);
        let columns = (0..inputs[0].len()).filter(|&at| !inputs.iter().all(|row| is_zero(row[at])));
        let columns = Vec::from_iter(columns);
        for columns in columns.chunks(MOST_COLUMNS) {
            let mut table = Table {
                header: words(&[model[rows[0].count].label]),
                rows: Vec::new(),
            };
            let headed = columns.iter().map(|&at| inputs[0][at]);
            table
                .header
                .extend(headed.map(|input| model.heading(input.label, input.row).into()));
            for (row, inputs) in rows.iter().zip(&inputs) {
                let mut cells = vec![shortened(&scenario.row_title(row.handle), LONGEST_TITLE)];
                cells.extend(
                    columns
                        .iter()
                        .map(|&at| cell(scenario, inputs[at], accounts)),
                );
                table.rows.push(cells);
            }
            tables.push(Block::Table(table));
        }
    }
    tables
}

fn cell<'s>(scenario: &'s Scenario, input: &Input, accounts: &mut Vec<&'s str>) -> Text {
    let entry = &scenario[input.handle];
    let mark = match entry.source.account() {
        Some(account) => text!(" {}", cite(account, accounts)),
        None if entry.source == Source::Example => "†".into(),
        None => Text::default(),
    };
    let range = entry
        .range
        .map(|range| text!(" ({})", range_ends(input, range)));
    value_in_words(scenario, input).and(mark.and(range.unwrap_or_default()).toned(Tone::Muted))
}

/// The footnote of an account, which joins the `accounts` if it is new.
fn cite<'s>(account: &'s str, accounts: &mut Vec<&'s str>) -> Text {
    let known = accounts.iter().position(|known| *known == account);
    accounts.extend(known.is_none().then_some(account));
    footnote(known.unwrap_or(accounts.len() - 1))
}

fn footnote(index: usize) -> Text {
    text!("[{}]", figure(index as f64 + 1.0, Unit::Count))
}
