//! Figures as the browser's language writes them, and as its user types them.

use wasm_bindgen::prelude::*;

use crate::formula::{Input, Unit};
use crate::report::digits::{Digits, digits};
use crate::report::{Figure, Style, Text, messages};
use crate::scenario::{Currency, typed};

#[wasm_bindgen(module = "/src/locale/intl.js")]
extern "C" {
    #[wasm_bindgen(js_name = writeNumber)]
    fn write_number(value: f64, kind: &str, least: u8, most: u8, compact: bool) -> String;
    #[wasm_bindgen(js_name = writeDate)]
    fn write_date(seconds: f64, with_time: bool, with_year: bool) -> String;
    fn part(currency: &str, kind: &str) -> String;
}

pub fn write(figure: &Figure, currency: &Currency) -> String {
    let Some(Digits {
        value,
        least_decimals,
        most_decimals,
        ending,
    }) = digits(figure)
    else {
        return "none".into();
    };
    let is_short = figure.style == Style::Short;
    let kind = match figure.unit {
        Unit::Date | Unit::Time => return write_date(value, figure.unit == Unit::Time, !is_short),
        Unit::Money | Unit::Price => currency.code(),
        Unit::Percent => "%",
        _ => "",
    };
    write_number(
        value,
        kind,
        least_decimals,
        most_decimals,
        is_short && value.abs() >= 1000.0,
    ) + ending
}

pub fn decimal_mark() -> char {
    if part("", "decimal") == "," { ',' } else { '.' }
}

pub fn symbol(currency: &Currency) -> String {
    part(currency.code(), "currency")
}

/// A value as it stands in a field, where its unit is written beside it.
pub fn write_for_field(input: &Input, value: f64) -> String {
    let shown = digits(&Figure {
        value: Some(value),
        unit: input.unit,
        style: Style::Exact,
        step: None,
    });
    shown
        .map(|shown| {
            write_number(
                shown.value,
                "",
                shown.least_decimals,
                shown.most_decimals,
                false,
            )
        })
        .unwrap_or_default()
}

/// Reads what was typed in a field. It does not check the input's limits.
pub fn read(input: &Input, typed: &str, currency: &Currency) -> Result<f64, Text> {
    typed::read(
        typed,
        decimal_mark(),
        &[input.suffix, currency.code(), &symbol(currency)],
    )
    .map_err(messages::unreadable)
}
