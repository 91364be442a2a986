//! Proposals for tables of readings whose headers say nothing, from the shapes of their cells.

use super::layout::{Layout, is_date, is_number};
use super::names::{by_name, date_column, known_names};
use super::roles::{self, GPU, Kind, MODEL, Role, UUID};
use crate::form::{Form, Trust};
use crate::metrics::{BUSY_PERCENT, POWER};
use crate::read::number::{self, Unit};

fn unit_of(layout: &Layout, column: usize) -> Option<Unit> {
    layout
        .column(column)
        .find_map(|cell| number::written(cell.as_bytes()))
        .map(|number| number.unit)
}

/// With no helpful header, the cells' shapes suggest nvidia-smi's columns.
pub fn guess_telemetry(layout: &Layout) -> Vec<Role> {
    let (mut roles, _) = by_name(layout, Kind::Telemetry, false);
    let holds_percent = |column| unit_of(layout, column) == Some(Unit::Percent);
    let first_percent = (0..roles.len()).position(holds_percent);
    let counts_gpus = |column: usize| {
        let numbers: Vec<_> = layout
            .column(column)
            .map_while(|cell| cell.parse::<usize>().ok())
            .collect();
        let cycle = numbers
            .iter()
            .max()
            .map_or(0, |largest| largest.saturating_add(1));
        let before_more = first_percent.is_some_and(|percent| percent > column)
            || !layout.mostly(column + 1, is_number);
        (cycle > 1 || (cycle == 1 && before_more && column + 1 < layout.names.len()))
            && numbers
                .iter()
                .enumerate()
                .all(|(row, &number)| number == row % cycle)
    };
    let is_timed = roles.contains(&Role::Time) || date_column(layout, &roles).is_some();
    for column in 0..roles.len() {
        let text = |start: &[&str]| {
            layout.mostly(column, |cell| {
                start.iter().any(|word| cell.starts_with(word))
            })
        };
        let role = match roles[column] {
            Role::MetricName => GPU,
            Role::Ignore | Role::Value if layout.mostly(column, is_date) => Role::Time,
            Role::Ignore if text(&["GPU-"]) => UUID,
            Role::Ignore if text(&["NVIDIA", "Tesla", "GeForce", "Quadro"]) => MODEL,
            Role::Ignore if counts_gpus(column) => GPU,
            Role::Ignore | Role::Value => match unit_of(layout, column) {
                Some(Unit::Watts) => Role::Metric(POWER),
                Some(Unit::Percent) => Role::Metric(BUSY_PERCENT),
                Some(Unit::None) if first_percent.is_none() && is_timed => {
                    Role::Metric(BUSY_PERCENT)
                }
                _ => Role::Ignore,
            },
            role => role,
        };
        // "GPU 0" and "GPU 1" hold the same metric. Of other columns that look alike, only the first is proposed.
        let is_sibling = |first: usize| {
            layout.named
                && matches!(role, Role::Metric(_))
                && shape(&layout.names[first]) == shape(&layout.names[column])
        };
        let first = roles[..column].iter().position(|&other| other == role);
        roles[column] = if first.is_none_or(is_sibling) {
            role
        } else {
            Role::Ignore
        };
    }
    roles
}

fn shape(name: &str) -> String {
    name.replace(|letter: char| letter.is_ascii_digit(), "")
}

/// A time, then nothing but series with no known name: a Grafana panel.
pub fn is_panel(layout: &Layout) -> bool {
    let [time, series @ ..] = layout.names.as_slice() else {
        return false;
    };
    let is_series =
        |column| layout.mostly(column, is_number) || layout.column(column).next().is_none();
    layout.named
        && !series.is_empty()
        && layout.mostly(0, is_date)
        && known_names(series) == 0
        && (1..=series.len()).all(is_series)
        && (time == "Time"
            || (series.len() > 1 && series.iter().all(|name| shape(name) == shape(&series[0]))))
        && (series.len() == 1
            || series
                .iter()
                .all(|name| name.contains(|letter: char| letter.is_ascii_digit())))
}

pub fn panel_roles(layout: &Layout, form: &mut Form) -> Vec<Role> {
    let options: Vec<_> = roles::options()
        .into_iter()
        .filter(|option| matches!(option.0, Role::Metric(_)))
        .collect();
    let hinted = by_name(layout, Kind::Telemetry, true)
        .0
        .into_iter()
        .find(|role| matches!(role, Role::Metric(_)));
    let in_watts =
        (1..layout.names.len()).any(|column| unit_of(layout, column) == Some(Unit::Watts));
    let proposal = if in_watts {
        Role::Metric(POWER)
    } else {
        hinted.unwrap_or(Role::Metric(BUSY_PERCENT))
    };
    let role = form.choose(
        "values",
        "What do the values measure?",
        &options,
        proposal,
        Trust::Doubtful,
    );
    let mut roles = vec![role; layout.names.len()];
    roles[0] = Role::Time;
    roles
}
