//! The figures, tables and axes that every part of the report uses.

use formula::{Style, Text, Unit, figure};
use model::report::{Axis, Table};

use crate::calendar::SECOND;

/// A measured share is no threshold, so one that is all but whole may read as 100%.
pub fn percent(value: f64) -> Text {
    let is_all_but_whole = (value - 100.0).abs() < 0.05;
    let style = if is_all_but_whole {
        Style::Short
    } else {
        Style::Rounded
    };
    figure(value, Unit::Percent).styled(style)
}

pub fn amount(value: f64) -> Text {
    figure(value, Unit::Number)
}

/// A cell that is empty where the value is unknown.
pub fn cell(value: Option<f64>, unit: Unit) -> Text {
    match value {
        Some(share) if unit == Unit::Percent => percent(share),
        Some(value) => figure(value, unit),
        None => Text::default(),
    }
}

/// A table without the columns that are empty in every row.
pub fn table(header: &[&str], rows: Vec<Vec<Text>>) -> Table {
    let used: Vec<_> = (0..header.len())
        .filter(|&column| rows.iter().any(|row| !row[column].is_empty()))
        .collect();
    Table {
        header: used.iter().map(|&column| header[column].into()).collect(),
        rows: rows
            .iter()
            .map(|row| used.iter().map(|&column| row[column].clone()).collect())
            .collect(),
    }
}

pub fn seconds(time: i64) -> f64 {
    time as f64 / SECOND as f64
}

pub fn time_axis(first: f64, last: f64) -> Axis {
    const DAYS_SHOWN_WITH_TIMES: f64 = 4.0;
    match last - first > DAYS_SHOWN_WITH_TIMES * 86_400.0 {
        true => Axis::new("Day (UTC)", Unit::Date, first, last),
        false => Axis::new("Time (UTC)", Unit::Time, first, last),
    }
}
