//! The Life sheet: what is read off the cash table, and the table summed by year.

use super::Book;
use super::cash::{self, CUMULATIVE, Column, MONTH, YEAR, range};
use super::formula::{NONE, quoted};
use super::sheet::{Cell, Look, Sheet, Written, live, live_words, words};
use super::support::{
    FIRST_IN, LAST_OUT, LAST_SHORT, SEARCHED_RATE, VALUE_AT_HIGHEST, VALUE_AT_LOWEST, below_zero,
};
use crate::analysis::cash::{CashTable, Month, NoIrr, NoPayback, total};
use crate::formula::Unit;
use crate::report::cash_outputs::{CashOutput, NEVER_UNDER_WATER, cash_outputs};
use crate::report::life::BASIS;

pub fn sheet(book: &Book, table: &CashTable) -> Written<Sheet> {
    let mut columns = cash::columns(book);
    columns.retain(|column| column.unit == Unit::Money);
    let mut sheet = book.sheet("Life", &[vec![26.0], vec![13.0; columns.len()]].concat())?;
    sheet.page.set_landscape();
    let about = format!(
        "Read off the Cash sheet. A cost given as one figure is treated as a lease. {BASIS}"
    );
    sheet.introduce("Over its life", &about)?;

    sheet.topic("Results")?;
    let npv = live(
        format!("SUM({})", range("present_value")),
        total(&table.months, "present_value"),
        Unit::Money,
    );
    let check = format!(
        "The sum of the months’ present values. It equals {} in the working.",
        book.name("npv")
    );
    sheet.wide_line([
        words("Net present value"),
        npv.named("table_npv"),
        words(&check).look(Look::Note),
    ])?;
    for output in cash_outputs(&book.now) {
        let (formula, reasons) = rule(book, &output);
        let name = format!("out_{}", output.id);
        let value = reasons.iter().rev().fold(formula, |value, (when, _)| {
            format!("IF({when},{NONE},{value})")
        });
        let working = format!("{}.", output.working);
        let why = reasons
            .iter()
            .rev()
            .fold(quoted(&working), |later, (when, reason)| {
                format!("IF({when},{},{later})", quoted(&because(reason)))
            });
        sheet.wide_line([
            words(output.label),
            live(
                value,
                output.value.map(|value| value / output.unit.scale()),
                output.unit,
            )
            .named(name),
            live_words(why, &output.why_none.map_or(working, because))
                .look(Look::Note)
                .named(about_name(&output)),
        ])?;
    }

    sheet.row += 1;
    let headings: Vec<String> = columns
        .iter()
        .map(|column| format!(">{}", column.label))
        .collect();
    sheet.header(&[vec!["Year".into()], headings].concat())?;
    let whole = columns
        .iter()
        .map(|column| sum(column, "", &table.months).look(Look::Total));
    sheet.line(
        [words("Whole life").look(Look::Total)]
            .into_iter()
            .chain(whole),
    )?;
    let mut years = table.years();
    for year in 0..=cash::longest_life(book).div_ceil(12) {
        let (months, label) = (
            years.next(),
            if year == 0 {
                "Start".into()
            } else {
                format!("Year {year}")
            },
        );
        let is_past = format!("{year}>MAX({})", range(YEAR));
        let sums = columns
            .iter()
            .map(|column| sum(column, &year.to_string(), months.unwrap_or_default()));
        let cells = [live_words(quoted(&label), &label)].into_iter().chain(sums);
        sheet.line(cells.map(|cell| cell.blank_if(&is_past, months.is_none())))?;
    }
    Ok(sheet)
}

/// The name of the cell that says how a result is worked out, or why there is none.
pub fn about_name(output: &CashOutput) -> String {
    format!("about_{}", output.id)
}

pub fn because(reason: &str) -> String {
    format!("None, because {reason}.")
}

/// A column over one year or, if `year` is empty, over the whole life.
fn sum(column: &Column, year: &str, months: &[Month]) -> Cell {
    let (cells, test, value) = match column.id {
        CUMULATIVE => (
            range("cash"),
            "<=",
            months.last().map(|month| month.cumulative),
        ),
        id => (range(id), "=", Some(total(months, id))),
    };
    let formula = match year {
        "" => format!("SUM({cells})"),
        _ => format!("SUMIF({},\"{test}{year}\",{cells})", range(YEAR)),
    };
    live(formula, value, Unit::Money)
}

/// A result's formula, and the conditions under which it is none, each with its reason, in the order of testing.
fn rule(book: &Book, output: &CashOutput) -> (String, Vec<(String, &'static str)>) {
    let nothing_bought = format!("{}=0", book.name("outlay"));
    match output.id {
        "irr" => {
            // Excel's IRR gives up unless it starts near the answer, and on some very large flows even then.
            let monthly = format!("IRR({},(1+{SEARCHED_RATE})^(1/12)-1)", range("cash"));
            let reasons = [
                (nothing_bought, NoIrr::NothingBought),
                (format!("{FIRST_IN}=0"), NoIrr::NeverPositive),
                (format!("{LAST_OUT}>{FIRST_IN}"), NoIrr::Ambiguous),
                (format!("{VALUE_AT_LOWEST}<0"), NoIrr::TooLow),
                (format!("{VALUE_AT_HIGHEST}>0"), NoIrr::TooHigh),
            ];
            (
                format!("IFERROR((1+{monthly})^12-1,{SEARCHED_RATE})"),
                reasons.map(|(when, why)| (when, why.words())).into(),
            )
        }
        "payback_month" => {
            let never = format!("{LAST_SHORT}={}", book.name("life_months"));
            let reasons = vec![
                (nothing_bought, NoPayback::NothingBought.words()),
                (never, NoPayback::Never.words()),
            ];
            (format!("{LAST_SHORT}+1"), reasons)
        }
        "underwater_month" => {
            let under = below_zero("result");
            (
                format!("MINIFS({},{under})", range(MONTH)),
                vec![(format!("COUNTIF({under})=0"), NEVER_UNDER_WATER)],
            )
        }
        _ => (format!("MAX(0,-MIN({}))", range(CUMULATIVE)), Vec::new()),
    }
}
