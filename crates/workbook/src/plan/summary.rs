//! A plan's Summary sheet. Its verdict is a formula over the page's own words.

use calculators::plan::statements::Period;
use calculators::plan::{PLAN, Plan};
use formula::{PartialRef, Text, Unit};
use model::report::digits::MONTH_NAMES;
use model::report::memo::{Cover, chosen_for_rows};
use model::report::{Block, HALF_A_CENT, Sign};
use rust_xlsxwriter::{
    Chart, ChartLegendPosition, ChartLine, ChartSeries, ChartSolidFill, ChartType,
};

use super::checks::{EXPLANATION, FAILED, IMBALANCE, NOTICES};
use super::months::Grid;
use super::statements::{self, AVAILABLE_ROW, DATE_ROW, NEEDED_ROW, TODAY};
use crate::book::Book;
use crate::cell::{ACCENT, BAD, GOOD, Look, live, note, words};
use crate::charts;
use crate::inputs::FAULTY;
use crate::sentence::{Sentence, quoted};
use crate::sheet::{Sheet, Written};
use crate::summary::{about, close_call, detail, explanation, figure, opening};

pub fn sheet(book: &Book, grid: &Grid, cover: &Cover) -> Written<Sheet> {
    let (plan, results) = (&PLAN.0, PLAN.0.results);
    let mut sheet = opening(book, cover)?;
    let is_withheld = format!("{FAULTY}+{FAILED}>0");
    let has_conflicts = book.now.conflicts().next().is_some();
    let [npv, breach] =
        [results.equity.npv.node(), plan.covenant.breach_month.node()].map(|node| book.name(node));
    sheet.ink_if(1, &format!("=IF({is_withheld},TRUE,{npv}<0)"), BAD)?;
    sheet.ink_if(
        1,
        &format!("=IF({is_withheld},FALSE,AND({npv}>0,NOT(ISNUMBER({breach}))))"),
        GOOD,
    )?;
    let verdict = withheld(book).when(&is_withheld, has_conflicts, headline(book));
    sheet.paragraph(
        verdict
            .cell()
            .look(Look::Verdict)
            .room_for(2)
            .named("verdict"),
    )?;
    let as_exported = Sentence {
        formula: EXPLANATION.into(),
        reads: explanation(book),
    };
    let detail = detail(as_exported)
        .cell()
        .blank_if(&is_withheld, has_conflicts);
    sheet.paragraph(detail.room_for(2).named("verdict_detail"))?;
    let see_the_checks = Sentence::fixed("A batch or a contract is odd: see the Checks sheet.");
    let notices = see_the_checks.when(
        &format!("{NOTICES}>0"),
        book.now.notices().next().is_some(),
        Sentence::fixed(""),
    );
    let caveats = close_call(book)
        .and(notices)
        .cell()
        .blank_if(&is_withheld, has_conflicts);
    sheet.paragraph(caveats.look(Look::Strong).named("verdict_caveats"))?;

    let value = [
        results.equity.npv.into(),
        results.equity.irr,
        results.peak_cash.into(),
        results.project.npv.into(),
        results.project.irr,
    ];
    let debt = [
        results.peak_debt.into(),
        plan.terms.covenant.into(),
        plan.covenant.min_cover,
        plan.covenant.breach_month,
    ];
    let totals = [
        plan.months,
        results.hardware_cost,
        results.total_revenue,
        results.total_ebitda,
        results.total_net_income,
    ];
    for (topic, figures) in [
        ("Value", &value[..]),
        ("Debt", &debt),
        ("Over the plan", &totals.map(PartialRef::from)),
    ] {
        sheet.topic(topic)?;
        for &handle in figures {
            let [label, value, remark] = figure(book, handle);
            sheet.line([
                label,
                value,
                remark.blank_if(&book.is_outgrown(), false).room_for(1),
            ])?;
        }
    }
    sheet.line([
        words("Balance check"),
        live(IMBALANCE, 0.0, Unit::Money).look(Look::Strong),
        note("The widest gap in any month’s balance sheet."),
    ])?;
    sheet
        .page
        .insert_chart(sheet.row + 1, 0, &cover_chart(book, grid))?;
    sheet.row += charts::ROWS + 2;

    if let Some(solved) = book.calculator.story.solved(book.scenario) {
        sheet.topic("With the exported inputs")?;
        for block in solved.blocks {
            if let Block::Paragraph(text) = block {
                sheet.paragraph(words(&book.words(&text)))?;
            }
        }
        sheet.row += 1;
    }
    if let Some(chosen) = chosen_for_rows(book.scenario, cover) {
        sheet.topic("From the catalogue")?;
        sheet.paragraph(note(&book.words(&chosen)))?;
        sheet.row += 1;
    }
    let guide = "Change the yellow cells on the Inputs sheet. Batches and Contracts work out each row by \
                 month, Business adds them up, and Years, Quarters and Months hold the statements. \
                 Working has every other step, and each formula in words.";
    about(book, &mut sheet, guide, cover)?;
    Ok(sheet)
}

fn withheld(book: &Book) -> Sentence {
    let no_room = "No verdict: the plan has grown past the months that this workbook has room for. Export it again.";
    let failed = Sentence::fixed("No verdict: a check has failed. See the Checks sheet.");
    Sentence::fixed("No verdict: an input is not allowed. See the Inputs sheet.").when(
        &format!("{FAULTY}>0"),
        false,
        Sentence::fixed(no_room).when(&book.is_outgrown(), false, failed),
    )
}

fn headline(book: &Book) -> Sentence {
    let (plan, now) = (&PLAN.0, &book.now);
    let (npv, peak_cash, breach) = (
        plan.results.equity.npv,
        plan.results.peak_cash,
        plan.covenant.breach_month,
    );
    let sign = Sign::of(now.value(npv));
    let following = |text: Text| Sentence::following(book, &text);
    let gains = format!("{}>={HALF_A_CENT}", book.name(npv.node()));
    let loses = format!("{}<=-{HALF_A_CENT}", book.name(npv.node()));

    let [gain, even, loss] =
        [Sign::Gain, Sign::Even, Sign::Loss].map(|sign| following(plan.value_in_words(now, sign)));
    let value = gain.when(
        &gains,
        sign == Sign::Gain,
        loss.when(&loses, sign == Sign::Loss, even),
    );
    let [some_cash, no_cash] =
        [true, false].map(|needs_any| following(plan.cash_in_words(now, needs_any)));
    let needs_cash = format!("{}>={HALF_A_CENT}", book.name(peak_cash.node()));
    let cash = some_cash.when(&needs_cash, now.value(peak_cash) >= HALF_A_CENT, no_cash);
    let [but, also] = [Sign::Gain, Sign::Loss]
        .map(|sign| following(Plan::breach_in_words(sign, Text::default())));
    let breaks = but
        .when(&gains, sign == Sign::Gain, also)
        .and(month_of_the_breach(book));
    let is_broken = format!("ISNUMBER({})", book.name(breach.node()));
    let breaks = breaks.when(&is_broken, now.get(breach).is_some(), Sentence::fixed(""));
    Sentence::fixed(Plan::SUBJECT)
        .and(value)
        .and(cash)
        .and(breaks)
        .and(Sentence::fixed("."))
}

/// It is spelt out, since Excel in another language would misread a date's format code.
fn month_of_the_breach(book: &Book) -> Sentence {
    let (terms, breach) = (PLAN.0.terms, PLAN.0.covenant.breach_month);
    let [year, first, month] = [
        terms.start_year.node(),
        terms.start_month.node(),
        breach.node(),
    ]
    .map(|node| book.name(node));
    let (names, months_on) = (
        quoted(&MONTH_NAMES.concat()),
        format!("({first}+{month}-2)"),
    );
    Sentence {
        formula: format!(
            "MID({names},3*MOD({months_on},12)+1,3)&\"\u{a0}\"&({year}+INT({months_on}/12))"
        ),
        reads: book.words(&terms.date(&book.now, book.now.get(breach).unwrap_or_default())),
    }
}

fn cover_chart(book: &Book, grid: &Grid) -> Chart {
    let name = statements::name(Period::Quarter);
    let (first, last) = (TODAY + 1, TODAY + (grid.now.last_month() / 3) as u16);
    let across = |row: u32| (name.as_str(), row, first, row, last);
    let series = |row: u32| {
        let mut series = ChartSeries::new();
        series
            .set_name((name.as_str(), row, 0))
            .set_categories(across(DATE_ROW))
            .set_values(across(row));
        series
    };
    let mut line = Chart::new(ChartType::Line);
    line.push_series(
        series(NEEDED_ROW).set_format(ChartLine::new().set_color(BAD).set_width(2.25)),
    );
    let mut chart = charts::chart(
        book,
        ChartType::Column,
        "Each quarter’s cash, against what the covenant asks",
    );
    chart.push_series(
        series(AVAILABLE_ROW)
            .set_gap(40)
            .set_format(ChartSolidFill::new().set_color(ACCENT)),
    );
    chart
        .combine(&line)
        .legend()
        .set_position(ChartLegendPosition::Bottom);
    chart
        .x_axis()
        .set_text_axis(true)
        .set_num_format("mmm yyyy")
        .set_label_interval(4);
    chart
}
