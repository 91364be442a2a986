//! How the charges write their figures.

use formula::{Figure, Style, Text, Unit, figure};

use crate::rounding::money;

/// To the cent.
pub fn amount(cents: i64) -> Text {
    price(money(cents))
}

pub fn price(value: f64) -> Text {
    figure(value, Unit::Price).styled(Style::Exact)
}

/// To a hundredth, which is enough to check a charge by hand.
pub fn hours(value: f64) -> Text {
    figure((value * 100.0).round() / 100.0, Unit::Number).styled(Style::Exact)
}

/// Always with two decimals, so that a column lines up. A figure's own style drops zeros.
pub fn hundredths(value: f64, decimal_mark: char) -> Text {
    let all = (value * 100.0).round();
    let decimals = format!("{decimal_mark}{:02}", (all % 100.0) as u8);
    figure((all / 100.0).floor(), Unit::Count).and(decimals.as_str().into())
}

pub fn share(part: f64, whole: f64) -> Text {
    figure(
        if whole > 0.0 {
            100.0 * part / whole
        } else {
            0.0
        },
        Unit::Percent,
    )
}

/// Money with a `data-output` hook.
pub fn output(id: &str, value: impl Into<Option<f64>>) -> Text {
    let figure = Figure {
        style: Style::Exact,
        step: Some(id.into()),
        is_output: true,
        ..Figure::new(value.into(), Unit::Price)
    };
    figure.into()
}
