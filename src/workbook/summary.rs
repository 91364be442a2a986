//! The Summary sheet. Its verdict is a formula that chooses among the page's own sentences, so it stays true when the
//! inputs change. What cannot be worked out again here is shown only while they have not.

use rust_xlsxwriter::{
    Chart, ChartAxis, ChartAxisLabelPosition, ChartDataLabel, ChartLine, ChartSolidFill, ChartType,
};

use super::formula::{quoted, sentence};
use super::inputs::{CHANGED, FAULTY, exported, followers};
use super::sheet::{
    ACCENT, BAD, Cell, GOOD, Look, RULE, Sheet, Written, live, live_words, note, set_title, words,
};
use super::{Book, cash, life, support, working};
use crate::analysis::cash::CashTable;
use crate::calculators::About;
use crate::formula::{Evaluation, Step, Unit};
use crate::report::cash_outputs::cash_outputs;
use crate::report::memo::{Cover, chance, provenance};
use crate::report::{CLOSE, Content, HALF_A_CENT, Text, left_out, verdict, wording};
use crate::scenario::Scenario;

const NAME: &str = "Summary";
const CHART_ROWS: u32 = 16;
/// The steps that the chart compares when there is no cash table to draw.
const WEIGHED: [&str; 3] = ["recovered_value", "total_fee", "net_value"];

pub fn sheet(book: &Book, cover: &Cover, table: Option<&CashTable>) -> Written<Sheet> {
    let mut sheet = book.sheet(NAME, &[38.0, 17.0, 58.0])?;
    sheet.page.set_print_fit_to_pages(1, 1);
    sheet.paragraph(words(book.calculator.about.question).look(Look::Title))?;
    for text in [&cover.name, &cover.notes]
        .into_iter()
        .filter(|text| !text.is_empty())
    {
        sheet.paragraph(words(text))?;
    }
    sheet.paragraph(note(&book.words(&provenance(book.scenario, cover))))?;
    sheet.row += 1;

    let decision = book.name(book.calculator.about.decision);
    sheet.ink_if(1, &format!("=IF({FAULTY}=0,{decision}>0,FALSE)"), GOOD)?;
    sheet.ink_if(1, &format!("=IF({FAULTY}=0,{decision}<0,TRUE)"), BAD)?;
    sheet.paragraph(headline(book).look(Look::Verdict).named("verdict"))?;
    sheet.paragraph_of(2, detail(book).named("verdict_detail"))?;
    sheet.paragraph_of(2, caveats(book).look(Look::Strong).named("verdict_caveats"))?;

    sheet.topic("Key figures")?;
    let mut ids = key_figures(book);
    if table.is_none() {
        ids.retain(|id| !WEIGHED.contains(&id.as_str()));
        ids.splice(0..0, WEIGHED.map(String::from));
    }
    let first_figure = sheet.row;
    ids.iter()
        .filter_map(|id| book.model.step(id))
        .try_for_each(|step| figure(book, &mut sheet, step))?;
    if table.is_some() {
        over_its_life(book, &mut sheet)?;
    }

    let chart = if table.is_some() {
        cash_chart(book)
    } else {
        weighing_chart(book, first_figure)
    };
    sheet.page.insert_chart(sheet.row + 1, 0, &chart)?;
    sheet.row += CHART_ROWS + 2;

    sheet.topic("About these figures")?;
    let left_out = book.words(&left_out(book.calculator, &book.now));
    let caution = quoted("With the exported inputs: ");
    sheet.paragraph(
        live_words(
            format!("IF({CHANGED}=0,\"\",{caution})&{}", quoted(&left_out)),
            &left_out,
        )
        .look(Look::Note),
    )?;
    sheet.paragraph(note(
        "Change the yellow cells on the Inputs sheet. The Working sheet shows every step from them to these figures.",
    ))?;
    sheet.paragraph(note(
        "To reopen the exported scenario in the app, paste this link into a browser:",
    ))?;
    sheet.paragraph(note(&cover.link))?;
    Ok(sheet)
}

fn headline(book: &Book) -> Cell {
    let sentences = |now: &Evaluation| {
        let wording = wording(book.calculator, now);
        [wording.yes, wording.no, wording.even]
            .map(|text| sentence(book.model, &text, &book.notation))
    };
    let [yes, mut no, even] = sentences(&book.now);
    // The exported sentence may name what is cheapest, which other inputs could change. The example's names nothing.
    let [_, general, _] = sentences(&Scenario::new(book.calculator).evaluate());
    if general.0 != no.0 {
        no.0 = format!("IF({CHANGED}=0,{},{})", no.0, general.0);
    }
    let faulty = quoted("No verdict: an input is not allowed. See the Inputs sheet.");
    let id = book.calculator.about.decision;
    let (name, value) = (book.name(id), book.now.number(id));
    let formula = format!(
        "IF({FAULTY}>0,{faulty},IF(ABS({name})<{HALF_A_CENT},{},IF({name}>0,{},{})))",
        even.0, yes.0, no.0
    );
    let reads = if value > 0.0 { yes.1 } else { no.1 };
    live_words(
        formula,
        if value.abs() < HALF_A_CENT {
            &even.1
        } else {
            &reads
        },
    )
}

/// The page's explanation and its chance of paying, which take solvers and samples.
fn detail(book: &Book) -> Cell {
    let (verdict, wording) = (
        verdict(book.calculator, &book.now),
        wording(book.calculator, &book.now),
    );
    let is_live =
        |caveat: &Text| *caveat == wording.close || wording.over_its_life.contains(caveat);
    let fixed = verdict
        .caveats
        .into_iter()
        .filter(|caveat| !is_live(caveat));
    let sentences = [verdict.detail]
        .into_iter()
        .chain(fixed)
        .chain(chance(book.scenario));
    let reads = sentences
        .map(|text| book.words(&text))
        .collect::<Vec<_>>()
        .join(" ");
    let changed = quoted(
        "Inputs have changed since the export. The verdict, the figures and the chart follow them.",
    );
    live_words(
        format!("IF({CHANGED}=0,{},{changed})", quoted(&reads)),
        &reads,
    )
    .blank_if(&format!("{FAULTY}>0"), false)
}

/// Each sentence that must be heard with the verdict, while its condition holds.
fn caveats(book: &Book) -> Cell {
    let (about, now, wording) = (
        book.calculator.about,
        &book.now,
        wording(book.calculator, &book.now),
    );
    let (decision, stake) = (book.name(about.decision), book.name(about.stake));
    let is_close = now.number(about.decision).abs() <= CLOSE * now.number(about.stake);
    let mut caveats = vec![(
        format!("ABS({decision})<={CLOSE}*{stake}"),
        is_close,
        wording.close,
    )];
    if book.calculator.has_life() {
        let (npv, today, over_life) = (
            book.name("npv"),
            now.number(about.decision),
            now.number("npv"),
        );
        let [loses, earns] = wording.over_its_life;
        let (is_loss, is_gain) = (|value| value <= -HALF_A_CENT, |value| value >= HALF_A_CENT);
        let when = format!("AND({npv}<=-{HALF_A_CENT},{decision}>-{HALF_A_CENT})");
        caveats.push((when, is_loss(over_life) && !is_loss(today), loses));
        let when = format!("AND({npv}>={HALF_A_CENT},{decision}<{HALF_A_CENT})");
        caveats.push((when, is_gain(over_life) && !is_gain(today), earns));
    }
    for notice in &book.model.notices {
        caveats.push((
            book.print(|printer| printer.holds(notice.condition)),
            now.holds(notice),
            now.say(notice.words),
        ));
    }
    for leader in &book.model.inputs {
        let Some(follower) = followers(book, leader).next() else {
            continue;
        };
        let in_use = book
            .needs_switch(follower.node)
            .map(|(switch, on)| format!(",{}={on}", book.name(switch.id)));
        let (moved, kept) = (book.name(leader.id), book.name(follower.id));
        let when = format!(
            "AND({moved}<>{},{kept}={}{})",
            exported(leader),
            exported(follower),
            in_use.unwrap_or_default()
        );
        let warning = format!(
            "“{}” has changed but “{}” has not: check it.",
            leader.label, follower.label
        );
        caveats.push((when, false, warning.as_str().into()));
    }

    let (mut formula, mut reads) = (Vec::new(), String::new());
    for (condition, holds, text) in caveats {
        let (live, words) = sentence(book.model, &text.and(" ".into()), &book.notation);
        formula.push(format!("IF({condition},{live},\"\")"));
        reads += if holds { &words } else { "" };
    }
    live_words(formula.join("&"), &reads).blank_if(&format!("{FAULTY}>0"), false)
}

/// The decision, the cost that it is weighed against, and the steps that the page shows under its verdict.
fn key_figures(book: &Book) -> Vec<String> {
    let spans = verdict(book.calculator, &book.now)
        .key_figures
        .into_iter()
        .flat_map(|key| key.value.0);
    let steps = spans.filter_map(|span| {
        if let Content::Figure(figure) = span.content {
            figure.step
        } else {
            None
        }
    });
    let About {
        decision, stake, ..
    } = *book.calculator.about;
    [decision.into(), stake.into()]
        .into_iter()
        .chain(steps.filter(|id| id != stake))
        .collect()
}

fn figure(book: &Book, sheet: &mut Sheet, step: &Step) -> Written {
    let (name, value) = (book.name(step.id), book.now.values[step.node]);
    let mut remark = ("\"\"".to_owned(), String::new());
    let mut overrule = |condition: String, holds: bool, words: &str| {
        remark.0 = format!("IF({condition},{},{})", quoted(words), remark.0);
        if holds {
            remark.1 = words.into();
        }
    };
    for caution in step.cautions.iter().rev() {
        let condition = book.print(|printer| printer.holds(caution.condition));
        overrule(
            condition,
            book.now.holds(caution),
            &format!("Note: {}.", caution.words),
        );
    }
    if step.is_share_threshold() {
        overrule(
            format!("{name}>1"),
            value > Some(1.0),
            "Unreachable: it is above 100%.",
        );
    }
    if let Some(why) = working::why_name(book, step) {
        let formula = format!(
            "IF(ISNUMBER({name}),{},\"None, because \"&{why}&\".\")",
            remark.0
        );
        remark = (
            formula,
            book.now.why_none(step).map_or(remark.1, life::because),
        );
    }
    let remark = live_words(remark.0, &remark.1).look(Look::Note);
    let label = if step.unit == Unit::Points {
        format!("{}, in points", step.label)
    } else {
        step.label.into()
    };
    sheet.line([
        words(&label),
        book.shown(step.id).look(Look::Strong),
        remark,
    ])
}

fn over_its_life(book: &Book, sheet: &mut Sheet) -> Written {
    sheet.row += 1;
    sheet.topic("Over its life")?;
    sheet.line([
        words("Life, in months"),
        book.shown("life_months").look(Look::Strong),
    ])?;
    sheet.line([
        words("Price change a year"),
        book.shown("price_change").look(Look::Strong),
    ])?;
    let steps = ["outlay", "lifetime_breakeven", "npv"]
        .into_iter()
        .filter_map(|id| book.model.step(id));
    steps
        .into_iter()
        .try_for_each(|step| figure(book, sheet, step))?;
    for output in cash_outputs(&book.now) {
        let name = format!("out_{}", output.id);
        let why = live_words(
            life::about_name(&output),
            &output.why_none.map(life::because).unwrap_or_default(),
        );
        sheet.line([
            words(output.label),
            live(
                &name,
                output.value.map(|value| value / output.unit.scale()),
                output.unit,
            )
            .look(Look::Strong),
            why.blank_if(&format!("ISNUMBER({name})"), false)
                .look(Look::Note),
        ])?;
    }
    Ok(())
}

pub fn money_axis(book: &Book, axis: &mut ChartAxis) {
    axis.set_num_format(book.notation.money_format("#,##0"));
    axis.set_major_gridlines(true)
        .set_major_gridlines_line(ChartLine::new().set_color(RULE));
}

fn chart(book: &Book, kind: ChartType, title: &str) -> Chart {
    let mut chart = Chart::new(kind);
    chart.set_width(800).set_height(CHART_ROWS * 20);
    set_title(&mut chart, title);
    chart.legend().set_hidden();
    chart
        .x_axis()
        .set_label_position(ChartAxisLabelPosition::Low)
        .set_major_gridlines(false);
    money_axis(book, chart.y_axis());
    chart
}

fn cash_chart(book: &Book) -> Chart {
    let mut chart = chart(
        book,
        ChartType::ScatterStraight,
        "Cumulative cash, before tax and debt",
    );
    let (first, last) = (
        support::FIRST_POINT,
        support::FIRST_POINT + cash::longest_life(book),
    );
    let series = chart.add_series().set_name("Cumulative cash");
    series
        .set_categories((support::NAME, first, 1, last, 1))
        .set_values((support::NAME, first, 2, last, 2));
    series.set_format(ChartLine::new().set_color(ACCENT).set_width(2.25));
    chart
        .x_axis()
        .set_name("Months from the start")
        .set_min(0)
        .set_major_unit(12);
    chart
}

fn weighing_chart(book: &Book, first: u32) -> Chart {
    let mut chart = chart(
        book,
        ChartType::Column,
        "The value recovered, against the fee",
    );
    let last = first + WEIGHED.len() as u32 - 1;
    let series = chart
        .add_series()
        .set_name("A year")
        .set_gap(80)
        .set_data_label(ChartDataLabel::new().show_value());
    series
        .set_categories((NAME, first, 0, last, 0))
        .set_values((NAME, first, 1, last, 1));
    series.set_format(ChartSolidFill::new().set_color(ACCENT));
    chart
}
