//! What the names in a header say that their columns hold.

use super::header::Header;
use super::layout::{Layout, is_date, is_number};
use super::roles::{KINDS, Kind, Role};
use crate::metrics::Metric;
use crate::read::labels::{Labels, NAME};
use crate::read::time;

/// Beyond this, columns are too many to be asked about one by one.
pub const MAX_FIELDS: usize = 300;

/// The metric that a header or a cell names, alone or with labels.
pub fn metric_in(text: &str) -> Option<Metric> {
    match Labels::parse(text) {
        Some((labels, "")) if text.contains('{') => Metric::named(labels.get(&[NAME])),
        _ => Metric::heading(text).or_else(|| Metric::heading(&Header::new(text).name)),
    }
}

/// How many of a row's cells are headers with a plain meaning.
pub fn known_names(row: &[String]) -> usize {
    let is_known = |cell: &&String| {
        let header = Header::new(cell);
        let mut columns = KINDS.iter().flat_map(|kind| kind.columns());
        columns.any(|column| header.plain_rank(column).is_some())
            || metric_in(cell).is_some()
            || super::cloud::is_known_name(&header.whole)
    };
    row.iter()
        .take(MAX_FIELDS)
        .filter(|cell| !cell.starts_with(|first: char| first.is_ascii_digit()))
        .filter(is_known)
        .count()
}

/// Roles from the headers alone, and whether two columns compete for an amount.
pub fn by_name(layout: &Layout, kind: Kind, with_hints: bool) -> (Vec<Role>, bool) {
    let headers: Vec<_> = layout.names.iter().map(|name| Header::new(name)).collect();
    let metric = |name: &String| {
        metric_in(name)
            .filter(|_| kind == Kind::Telemetry)
            .map_or(Role::Ignore, Role::Metric)
    };
    let mut roles: Vec<_> = layout.names.iter().map(metric).collect();
    let mut contested = false;
    let is_long = layout.named(&["value"]).is_some();
    for hinted in [false, true].into_iter().take(1 + usize::from(with_hints)) {
        for column in kind
            .columns()
            .iter()
            .filter(|column| is_long || column.role != Role::MetricName)
        {
            let rank = |header: &Header| {
                if hinted {
                    header.hint_rank(column)
                } else {
                    header.plain_rank(column)
                }
            };
            let free = (0..roles.len()).filter(|&position| roles[position] == Role::Ignore);
            let claims: Vec<_> = free
                .filter_map(|position| Some((rank(&headers[position])?, position)))
                .collect();
            let Some(&(best, position)) = claims
                .iter()
                .min()
                .filter(|_| !roles.contains(&column.role))
            else {
                continue;
            };
            contested |= claims.len() > 1
                && matches!(
                    column.role,
                    Role::Amount | Role::GpuHours | Role::OutputTokens
                );
            roles[position] = column.role;
            if column.role == Role::CacheWrite {
                claims.iter().for_each(|claim| roles[claim.1] = column.role);
            } else if matches!(column.role, Role::Metric(_)) {
                claims
                    .iter()
                    .filter(|claim| claim.0 == best)
                    .for_each(|claim| roles[claim.1] = column.role);
            }
        }
    }
    if kind == Kind::Billing && with_hints {
        propose_factors(layout, &headers, &mut roles);
    }
    let is_clock = |cell: &str| cell.contains(':') && time::duration(cell.as_bytes()).is_some();
    let clock = layout
        .named(&["time"])
        .filter(|&column| roles[column] == Role::Ignore && layout.mostly(column, is_clock));
    if let Some(column) = clock.filter(|_| roles.contains(&Role::Time)) {
        roles[column] = Role::TimeOfDay;
    }
    (roles, contested)
}

/// Hours a day need their days, GPUs a machine need their machines, and bare hours beside a quantity need that.
fn propose_factors(layout: &Layout, headers: &[Header], roles: &mut [Role]) {
    let header_of = |role| {
        roles
            .iter()
            .position(|&it| it == role)
            .map(|it| &headers[it])
    };
    let Some(hours) = header_of(Role::GpuHours) else {
        return;
    };
    let gpus = header_of(Role::Gpus);
    let wanted = [
        (hours.is_daily_hours(), "days"),
        (
            gpus.is_some_and(|it| it.says("per")),
            "nodes servers machines instances",
        ),
        (
            gpus.is_none() && hours.hours().is_some(),
            "qty quantity count anzahl",
        ),
    ];
    for (_, words) in wanted.into_iter().filter(|(is_wanted, _)| *is_wanted) {
        let is_factor = |&it: &usize| {
            roles[it] == Role::Ignore && headers[it].says(words) && layout.mostly(it, is_number)
        };
        if let Some(column) = (0..roles.len()).find(is_factor) {
            roles[column] = Role::Factor;
        }
    }
}

pub fn date_column(layout: &Layout, roles: &[Role]) -> Option<usize> {
    (0..roles.len()).find(|&column| roles[column] == Role::Ignore && layout.mostly(column, is_date))
}
