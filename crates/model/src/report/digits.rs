//! How many digits a figure is shown with. The page hands the answer to `Intl`; tests and the workbook use [`english`].

use formula::{Figure, Style, Unit};

use crate::analysis::span::within;

const MOST_DECIMALS: f64 = 12.0;

/// A figure, ready for a locale's separators and symbols.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Digits {
    /// Never -0, even once rounded.
    pub value: f64,
    pub least_decimals: u8,
    pub most_decimals: u8,
    /// What follows the number, apart from a currency or a percent sign.
    pub ending: &'static str,
}

/// Nothing, if the figure is none.
pub fn digits(figure: &Figure) -> Option<Digits> {
    let mut value = figure.value?;
    match figure.style {
        Style::Magnitude => value = value.abs(),
        Style::HundredthsDown => value = (value * 100.0).floor() / 100.0,
        _ => {}
    }

    let for_significant = |count: f64| match value.abs() {
        // What is left of a subtraction that should have given zero.
        ..1e-9 => 0,
        size => within(count - 1.0 - size.log10().floor(), 0.0, MOST_DECIMALS) as u8,
    };
    let has_cents = figure.unit.is_money() && value.fract() != 0.0;
    let (least_decimals, most_decimals) = match (figure.style, figure.unit) {
        (Style::Short, _) => (if has_cents { 2 } else { 0 }, for_significant(3.0)),
        (Style::Hundredths | Style::HundredthsDown, _) => (2, 2),
        (Style::Exact, Unit::Price) => (2, for_significant(6.0)),
        (Style::Exact, _) => (if has_cents { 2 } else { 0 }, for_significant(6.0)),
        (_, Unit::Price) if value.abs() < 1000.0 => (2, for_significant(2.0)),
        (_, Unit::Money) if value.abs() < 10.0 && has_cents => (2, for_significant(1.0)),
        (_, Unit::Money | Unit::Price) => (0, 0),
        (_, Unit::Count) => (0, for_significant(2.0)),
        // Rounded to 100%, a chance would read as certain and a threshold as just within reach.
        (_, Unit::Percent) if (1e-6..0.05).contains(&(value - 100.0).abs()) => {
            (0, (-(value - 100.0).abs().log10().floor()) as u8)
        }
        (_, Unit::Percent | Unit::Points) if value.abs() < 1000.0 => (
            0,
            for_significant(if figure.unit == Unit::Percent {
                3.0
            } else {
                2.0
            })
            .clamp(1, 2)
            .max(for_significant(1.0)),
        ),
        _ => (0, for_significant(3.0)),
    };
    let most_decimals = most_decimals.max(least_decimals);
    let scale = 10f64.powf(most_decimals.into());
    let rounded = (value * scale).round() / scale;
    if rounded == 0.0 {
        value = 0.0;
    }
    let ending = match (figure.unit, rounded.abs() == 1.0) {
        _ if figure.style == Style::Short => "",
        (Unit::Points, true) => " point",
        (Unit::Points, false) => " points",
        (Unit::Months, true) => " month",
        (Unit::Months, false) => " months",
        _ => "",
    };
    Some(Digits {
        value,
        least_decimals,
        most_decimals,
        ending,
    })
}

pub const MONTH_NAMES: [&str; 12] = [
    "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec",
];

/// "Mar 2028", if the figure is a month of the calendar. On an axis, January is its year alone.
pub fn month_and_year(figure: &Figure) -> Option<String> {
    let months = figure.value.filter(|_| figure.unit == Unit::Calendar)? as usize;
    let (month, year) = (months % 12, (months / 12).to_string());
    Some(match (month, figure.style) {
        (0, Style::Short) => year,
        _ => [MONTH_NAMES[month], "\u{a0}", &year].concat(),
    })
}

/// A figure in English, with `symbol` before money. A date is written as its seconds.
pub fn english(figure: &Figure, symbol: &str) -> String {
    if let Some(month) = month_and_year(figure) {
        return month;
    }
    let Some(Digits {
        value,
        least_decimals,
        most_decimals,
        ending,
    }) = digits(figure)
    else {
        return "none".into();
    };
    // Halves round away from zero, as they do in `Intl` and in Excel.
    let scale = 10f64.powf(most_decimals.into());
    let plain = format!(
        "{:.*}",
        most_decimals.into(),
        (value.abs() * scale).round() / scale
    );
    let (whole, fraction) = plain.split_once('.').unwrap_or((&plain, ""));
    let fraction = &fraction[..fraction
        .trim_end_matches('0')
        .len()
        .max(least_decimals.into())];

    let mut written = String::from(if value < 0.0 { "-" } else { "" });
    written += if figure.unit.is_money() { symbol } else { "" };
    for (index, digit) in whole.chars().enumerate() {
        written += if index > 0 && (whole.len() - index) % 3 == 0 {
            ","
        } else {
            ""
        };
        written.push(digit);
    }
    let point = if fraction.is_empty() { "" } else { "." };
    [
        written.as_str(),
        point,
        fraction,
        if figure.unit == Unit::Percent {
            "%"
        } else {
            ending
        },
    ]
    .concat()
}
