//! The Support sheet: the steps between the cash table and its results, and the points of the summary's chart.

use super::Book;
use super::cash::{CUMULATIVE, MONTH, longest_life, range};
use super::sheet::{Sheet, Written, live, number, words};
use crate::analysis::cash::{CashTable, IRR_LIMITS, NEGLIGIBLE};
use crate::formula::Unit;

pub const NAME: &str = "Support";
pub const FIRST_IN: &str = "first_month_in";
pub const LAST_OUT: &str = "last_month_out";
pub const LAST_SHORT: &str = "last_month_short";
pub const VALUE_AT_LOWEST: &str = "value_at_lowest_rate";
pub const VALUE_AT_HIGHEST: &str = "value_at_highest_rate";
pub const SEARCHED_RATE: &str = "searched_rate";
const HALVINGS: u32 = 36;
/// Where the chart's points start: under the introduction, the months, the search and their headings.
pub const FIRST_POINT: u32 = 3 + 5 + (HALVINGS + 4) + 1;

/// The arguments that pick a column's cells that are below zero. A joined number suits any language's decimal mark.
pub fn below_zero(column: &str) -> String {
    format!("{},\"<\"&(-{NEGLIGIBLE})", range(column))
}

pub fn sheet(book: &Book, table: &CashTable) -> Written<Sheet> {
    let mut sheet = book.sheet(NAME, &[46.0, 18.0, 30.0])?;
    sheet.introduce(
        "Support",
        "Steps that the Life sheet and the summary’s chart rest on. Nothing here is to be typed over.",
    )?;

    sheet.header(&["Turning points (0 if there is none)", ">Month", ""])?;
    let above_zero = format!("{},\">\"&{NEGLIGIBLE}", range("cash"));
    for (label, name, function, test, month) in [
        (
            "First month that brings in cash",
            FIRST_IN,
            "MINIFS",
            above_zero,
            table.first_month_in(),
        ),
        (
            "Last month that pays out cash",
            LAST_OUT,
            "MAXIFS",
            below_zero("cash"),
            table.last_month_out(),
        ),
        (
            "Last month of cumulative cash below zero",
            LAST_SHORT,
            "MAXIFS",
            below_zero(CUMULATIVE),
            table.last_month_short(),
        ),
    ] {
        let formula = format!("{function}({},{test})", range(MONTH));
        sheet.line([
            words(label),
            live(formula, month as f64, Unit::Count).named(name),
        ])?;
    }
    sheet.row += 1;
    search(&mut sheet, table)?;
    sheet.page.set_print_area(0, 0, sheet.row - 1, 2)?;
    sheet.row += 1;

    // A chart draws a blank as zero, so past the life the last point is repeated instead.
    sheet.header(&["The chart’s points", ">Month", ">Cumulative cash"])?;
    debug_assert_eq!(sheet.row, FIRST_POINT);
    for point in 0..=longest_life(book) {
        let month = (point as usize).min(table.months.len() - 1);
        let cumulative = format!("INDEX({},{}+1)", range(CUMULATIVE), sheet.at(1));
        sheet.line([
            words(""),
            live(
                format!("MIN({point},{})", book.name("life_months")),
                month as f64,
                Unit::Count,
            ),
            live(cumulative, table.months[month].cumulative, Unit::Money),
        ])?;
    }
    Ok(sheet)
}

/// Finds the rate of return by halving, for Excel's IRR to start from.
fn search(sheet: &mut Sheet, table: &CashTable) -> Written {
    sheet.header(&[
        "The search for the rate of return",
        ">Rate a year",
        ">Net present value at it",
    ])?;
    // NPV discounts its first flow too, which the last factor undoes.
    let value = |sheet: &Sheet, rate: f64| {
        let growth = format!("(1+{})^(1/12)", sheet.at(1));
        live(
            format!("NPV({growth}-1,{})*{growth}", range("cash")),
            table.present_value(rate * 100.0),
            Unit::Money,
        )
    };
    let (lowest, highest) = (IRR_LIMITS.0 / 100.0, IRR_LIMITS.1 / 100.0);
    for (label, rate, name) in [
        ("Lowest reported", lowest, VALUE_AT_LOWEST),
        ("Highest reported", highest, VALUE_AT_HIGHEST),
    ] {
        sheet.line([
            words(label),
            number(rate, Unit::Percent),
            value(sheet, rate).named(name),
        ])?;
    }
    let span = format!("($B${}-$B${})", sheet.row, sheet.row - 1);
    let mut rate = highest;
    for halving in 1..=HALVINGS {
        let above = sheet.row;
        let is_too_low = halving > 1 && table.present_value(rate * 100.0) > 0.0;
        rate +=
            (highest - lowest) / 2f64.powf(halving.into()) * if is_too_low { 1.0 } else { -1.0 };
        let sign = if halving == 1 {
            "-".into()
        } else {
            format!("+IF(C{above}>0,1,-1)*")
        };
        let trial = live(
            format!("B{above}{sign}{span}/2^{halving}"),
            rate,
            Unit::Percent,
        );
        let trial = if halving == HALVINGS {
            trial.named(SEARCHED_RATE)
        } else {
            trial
        };
        sheet.line([
            words(&format!("Halving {halving}")),
            trial,
            value(sheet, rate),
        ])?;
    }
    Ok(())
}
