//! "Over its life": the cash table as figures, a chart and two tables by year, one of cash and one of accounts.

use super::cash_outputs::outputs;
use super::overview::{CashSubject, cash_subject};
use super::{
    Axis, Block, Corner, KeyFigure, Mark, Plot, Section, Series, Shape, Table, Text, Tone, figure,
    text,
};
use crate::analysis::cash::{CashTable, Month, NEGLIGIBLE, NoPayback, total};
use crate::analysis::flips::crossings;
use crate::calculators::Calculator;
use crate::formula::{Evaluation, Unit};

pub const BASIS: &str = "All figures are before tax and debt.";

pub fn sections(calculator: &Calculator, now: &Evaluation) -> Vec<Section> {
    let Some(table) = CashTable::new(now) else {
        return Vec::new();
    };
    let subject = cash_subject(calculator);
    vec![
        findings(now, &table, subject),
        cumulative_chart(&table),
        cash_by_year(&table, subject),
        accounts_by_year(now, &table, subject),
        cash_by_month(&table, subject),
    ]
}

fn findings(now: &Evaluation, table: &CashTable, subject: &CashSubject) -> Section {
    let key = |label: &str, value, remark| KeyFigure {
        label: label.into(),
        value,
        remark,
        measure: None,
    };
    let because = |reason: &str| text("Because {}", &[reason.into()]);
    let threshold = now.model.step("lifetime_breakeven");
    let caution = threshold
        .and_then(|step| now.caution(step))
        .map(|words| text(" ({})", &[words.into()]));
    let breakeven = match threshold.and_then(|step| now.why_none(step)) {
        Some(reason) => because(reason),
        None if now.number("lifetime_breakeven") > 100.0 => "Unreachable: it is above 100%".into(),
        None => text("You are at {}", &[now.figure(subject.share).detached()])
            .and(caution.unwrap_or_default()),
    };
    let mut figures = vec![
        key(
            "Break-even over its life",
            now.figure("lifetime_breakeven"),
            breakeven,
        ),
        key(
            "Net present value",
            now.figure("npv"),
            now.say("All its cash, discounted at {capital_rate} a year"),
        ),
    ];
    let peak = match table.peak_cash() {
        (_, 0.0) => "Cumulative cash never falls below zero".into(),
        (0, _) => "At the purchase".into(),
        (month, _) => text("At the end of month {}", &[count(month)]),
    };
    let remarks = [
        "What the purchase earns a year".into(),
        "The purchase is recovered for good".into(),
        peak,
        "It then does not cover its accounting cost".into(),
    ];
    for (output, remark) in outputs(table).into_iter().zip(remarks) {
        figures.push(key(
            output.label,
            output.figure(),
            output.why_none.map_or(remark, because),
        ));
    }

    let mut blocks = vec![Block::Figures(figures), Block::Paragraph(prices(now))];
    if !now.is_set("itemised") {
        blocks.push(Block::Paragraph(
            "The cost is one figure, so it is treated as a lease: paid evenly, with nothing bought up front. Itemise \
             the cost to see a payback month and a rate of return."
                .into(),
        ));
    }
    blocks.push(Block::Note(text(
        "{} {}",
        &[subject.baseline.into(), BASIS.into()],
    )));
    let title = match now.number("npv") {
        npv if npv > NEGLIGIBLE => "Over {life_months} it comes out {npv} ahead, in today’s money",
        npv if npv < -NEGLIGIBLE => {
            "Over {life_months} it comes out {|npv|} behind, in today’s money"
        }
        _ => "Over {life_months} it exactly breaks even",
    };
    Section::wide(now.say(title).detached(), blocks)
}

/// What is assumed of prices, and the change in them that would turn the result over.
fn prices(now: &Evaluation) -> Text {
    let assumed = now.say(match now.is_set("price_change") {
        true => "This assumes that prices change by {price_change} a year, as set under “Future prices”. ",
        false => "This assumes flat prices, as set under “Future prices”. ",
    });
    let along = now
        .model
        .input_index("price_change")
        .zip(now.model.step("npv"));
    let turn = along
        .and_then(|(input, npv)| crossings(now, input, npv).nearest(now.number("price_change")));
    let template = match (turn, now.number("npv") > 0.0) {
        (None, _) => "No change in them, within that input's limits, turns the result over.",
        (Some(..0.0), true) => "It stays ahead unless they fall by more than *{}* a year.",
        (Some(..0.0), false) => "It comes out ahead if they fall by less than *{}* a year.",
        (Some(_), true) => "It stays ahead only if they rise by more than *{}* a year.",
        (Some(_), false) => "To come out ahead, they would have to rise by over *{}* a year.",
    };
    assumed.and(text(template, &[figure(turn.map(f64::abs), Unit::Percent)]))
}

fn count(number: usize) -> Text {
    figure(number as f64, Unit::Count)
}

fn money(amount: f64) -> Text {
    figure(amount, Unit::Money)
}

fn cumulative_chart(table: &CashTable) -> Section {
    let life = table.months.len() - 1;
    let amounts: Vec<f64> = table.months.iter().map(|month| month.cumulative).collect();
    let end = amounts[life];
    let mark = |month: usize, words: &'static str, shown: Text, tone, corner| {
        Mark::dot(
            month as f64,
            amounts[month],
            text(words, &[shown]),
            tone,
            corner,
        )
    };
    let end_corner = if end < amounts[life - 1] {
        Corner::BelowLeft
    } else {
        Corner::AboveLeft
    };
    let mut marks = vec![mark(
        life,
        "Ends at {}",
        money(end),
        Tone::good_if(end > -NEGLIGIBLE),
        end_corner,
    )];
    let (lowest, peak) = table.peak_cash();
    // Labels near the end would collide with its own; the figures above the chart say the same.
    let is_clear_of_the_end = |month: usize| month * 5 < life * 4;
    if peak > 0.0 && is_clear_of_the_end(lowest) {
        marks.push(mark(
            lowest,
            "Peak need: {}",
            money(peak),
            Tone::Bad,
            Corner::BelowRight,
        ));
    }
    let title = match table.payback_month() {
        Ok(month) => {
            if is_clear_of_the_end(month) {
                marks.push(mark(
                    month,
                    "Paid back in month {}",
                    count(month),
                    Tone::Accent,
                    Corner::BelowRight,
                ));
            }
            text("The purchase is paid back in month {}", &[count(month)])
        }
        Err(NoPayback::Never) => text(
            "The purchase is not paid back: cash ends {} short",
            &[money(-end)],
        ),
        Err(NoPayback::NothingBought) if end < -NEGLIGIBLE => {
            text("Cumulative cash ends {} short", &[money(-end)])
        }
        Err(NoPayback::NothingBought) => text("Cumulative cash ends at {}", &[money(end)]),
    };

    let points = amounts
        .iter()
        .enumerate()
        .map(|(month, amount)| (month as f64, Some(*amount)))
        .collect();
    // Room beyond the line for its labels.
    let (least, most) = amounts.iter().fold((0.0, 0.0), |(least, most), at| {
        (at.min(least), at.max(most))
    });
    let room = (most - least) * 0.12;
    let extent = [
        if least < 0.0 { least - room } else { 0.0 },
        if most > 0.0 { most + room } else { 0.0 },
    ];
    let plot = Plot {
        x: Axis::new("Months from the start", Unit::Months, 0.0, life as f64),
        y: Axis::around("Cumulative cash", Unit::Money, &extent),
        series: vec![
            Series::new(
                "",
                Shape::Dashed,
                Tone::Muted,
                vec![(0.0, Some(0.0)), (life as f64, Some(0.0))],
            ),
            Series::new("Cumulative cash", Shape::Line, Tone::Accent, points),
        ],
        marks,
    };
    Section::wide(title, vec![Block::Plot(plot)])
}

/// A column of a table of periods.
struct Column {
    heading: &'static str,
    /// The steps of the month's model that it adds up, each with its sign. With none, it is cumulative cash.
    terms: &'static [(&'static str, f64)],
}

impl Column {
    fn amount(&self, months: &[Month]) -> f64 {
        match (self.terms, months.last()) {
            ([], Some(last)) => last.cumulative,
            (terms, _) => terms
                .iter()
                .fold(0.0, |sum, (step, sign)| sum + sign * total(months, step)),
        }
    }
}

const VARIABLE: Column = Column {
    heading: "Variable cost",
    terms: &[("variable_paid", -1.0)],
};
const RUNNING: Column = Column {
    heading: "Running cost",
    terms: &[("running_paid", -1.0)],
};

fn benefit(subject: &CashSubject) -> Column {
    Column {
        heading: subject.benefit,
        terms: &[("benefit", 1.0)],
    }
}

fn cash_columns(subject: &CashSubject) -> Vec<Column> {
    vec![
        benefit(subject),
        VARIABLE,
        RUNNING,
        Column {
            heading: "Hardware",
            terms: &[("bought", -1.0), ("sold", 1.0)],
        },
        Column {
            heading: "Net cash",
            terms: &[("cash", 1.0)],
        },
        Column {
            heading: "Cumulative",
            terms: &[],
        },
        Column {
            heading: "Present value",
            terms: &[("present_value", 1.0)],
        },
    ]
}

/// One row to a period, and a total. A column that holds only zeros is left out.
fn by_period(
    table: &CashTable,
    heading: &str,
    periods: Vec<(Text, &[Month])>,
    mut columns: Vec<Column>,
) -> Block {
    columns.retain(|column| {
        periods
            .iter()
            .any(|(_, months)| column.amount(months).abs() > NEGLIGIBLE)
    });
    let row = |label: Text, months: &[Month], tone| {
        let mut cells = vec![label.toned(tone)];
        cells.extend(
            columns
                .iter()
                .map(|column| money(column.amount(months)).toned(tone)),
        );
        cells
    };
    let mut rows: Vec<_> = periods
        .into_iter()
        .map(|(label, months)| row(label, months, Tone::Plain))
        .collect();
    rows.push(row("Total".into(), &table.months, Tone::Strong));
    let mut header = vec![heading.into()];
    header.extend(columns.iter().map(|column| Text::from(column.heading)));
    Block::Table(Table { header, rows })
}

fn years(table: &CashTable, with_purchase: bool) -> Vec<(Text, &[Month])> {
    let label = |year, months: usize| match (year, months) {
        (0, _) => "Start".into(),
        (_, 12) => count(year),
        _ => text(
            "{} ({})",
            &[count(year), figure(months as f64, Unit::Months)],
        ),
    };
    let years = table.years().enumerate().skip(usize::from(!with_purchase));
    years
        .map(|(year, months)| (label(year, months.len()), months))
        .collect()
}

fn cash_by_year(table: &CashTable, subject: &CashSubject) -> Section {
    let blocks = vec![by_period(
        table,
        "Year",
        years(table, table.buys_hardware()),
        cash_columns(subject),
    )];
    Section::wide(
        "Cash by year: what is paid and received, and when".into(),
        blocks,
    )
}

fn accounts_by_year(now: &Evaluation, table: &CashTable, subject: &CashSubject) -> Section {
    let columns = vec![
        benefit(subject),
        VARIABLE,
        RUNNING,
        Column {
            heading: "Hardware charge",
            terms: &[("full_cost", -1.0), ("running_paid", 1.0)],
        },
        Column {
            heading: "Result",
            terms: &[("result", 1.0)],
        },
    ];
    let note = match (table.buys_hardware(), now.is_set("capital_rate")) {
        (false, _) => "With nothing bought up front, cash and accounting cost are the same.",
        (true, false) => {
            "The hardware charge is straight-line depreciation. It is a cost, but no cash moves."
        }
        (true, true) => {
            "The hardware charge is depreciation plus a return of {capital_rate} a year on the money tied up, as one \
             level amount. It is a cost, but no cash moves."
        }
    };
    let mut blocks = vec![Block::Note(now.say(note))];
    if table.buys_hardware() {
        blocks.insert(0, by_period(table, "Year", years(table, false), columns));
    }
    Section::wide(
        "Accounting cost: the hardware spread over its life".into(),
        blocks,
    )
}

fn cash_by_month(table: &CashTable, subject: &CashSubject) -> Section {
    let months = table
        .months
        .chunks(1)
        .enumerate()
        .skip(usize::from(!table.buys_hardware()));
    let months = months
        .map(|(number, month)| (count(number), month))
        .collect();
    Section::folded(
        "Cash month by month".into(),
        vec![by_period(table, "Month", months, cash_columns(subject))],
    )
}
