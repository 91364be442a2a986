//! From a header to a role for each column. Plain names settle it; otherwise hints and the first rows give a proposal,
//! which the user confirms.

pub use super::header::Header;
use super::layout::{Layout, is_date, is_number};
use super::roles::{self, KINDS, Kind, Role};
use super::shapes::{guess_telemetry, is_panel, panel_roles};
use crate::form::{Form, Trust};
use crate::metrics::Metric;
use crate::problem::{Cause, Stop};
use crate::read::labels::{Labels, NAME};
use crate::read::time;

/// Beyond this, columns are too many to be asked about one by one.
const MAX_FIELDS: usize = 300;
/// Two of these make a table sacct's.
const SACCT_COLUMNS: &str = "jobid jobidraw jobname state elapsed elapsedraw submit timelimit exitcode partition \
    alloccpus reqcpus ncpus nnodes cputime cputimeraw consumedenergy consumedenergyraw";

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

/// The roles, if the header leaves no doubt.
pub fn plain(layout: &Layout) -> Option<Vec<Role>> {
    KINDS.into_iter().find_map(|kind| {
        let (roles, contested) = by_name(layout, kind, false);
        let misses_a_date = kind != Kind::Jobs
            && !roles.contains(&Role::Time)
            && date_column(layout, &roles).is_some();
        // GPUs and a duration with money beside them may be a bill.
        let may_be_a_bill = kind == Kind::Jobs
            && !roles.contains(&Role::State)
            && is_hinted_as(layout, Kind::Billing);
        let misses_a_cache = kind == Kind::Requests
            && (0..roles.len())
                .any(|it| roles[it] == Role::Ignore && counts_cached_tokens(&layout.names[it]));
        (kind.is_met_by(&roles)
            && !may_be_a_bill
            && !misses_a_cache
            && !contested
            && !misses_a_date
            && !has_unnamed_values(layout, &roles))
        .then_some(roles)
    })
}

fn counts_cached_tokens(name: &str) -> bool {
    let name = Header::new(name).whole;
    let is_a_part = ["uncached", "miss", "audio", "image", "text"]
        .iter()
        .any(|part| name.contains(part));
    name.contains("cache") && name.contains("token") && !is_a_part
}

/// Whether the headers at least hint at all that some kind of table needs.
pub fn is_hinted(layout: &Layout) -> bool {
    KINDS.into_iter().any(|kind| is_hinted_as(layout, kind))
}

fn is_hinted_as(layout: &Layout, kind: Kind) -> bool {
    kind.is_met_by(&by_name(layout, kind, true).0)
}

pub fn date_column(layout: &Layout, roles: &[Role]) -> Option<usize> {
    (0..roles.len()).find(|&column| roles[column] == Role::Ignore && layout.mostly(column, is_date))
}

/// A long table whose "metric" column holds series' names, as Grafana writes it, and no metric's.
fn has_unnamed_values(layout: &Layout, roles: &[Role]) -> bool {
    let is_metric_name = |cell: &str| metric_in(cell).is_some() || cell.matches('_').count() > 1;
    let names = roles.iter().position(|&role| role == Role::MetricName);
    names.is_some_and(|column| {
        !layout.sample.is_empty() && !layout.column(column).any(is_metric_name)
    })
}

fn guess(layout: &Layout) -> Vec<Role> {
    let candidates = KINDS.map(|kind| (kind, by_name(layout, kind, true).0));
    let met = candidates
        .iter()
        .filter(|(kind, roles)| kind.is_met_by(roles) && !has_unnamed_values(layout, roles));
    // A bill and a log may also have GPUs and hours, so a list with no sign of jobs is the last choice.
    let is_telling = |kind: Kind, roles: &[Role]| {
        let signs = [Role::State, Role::Tres];
        kind != Kind::Jobs || signs.iter().any(|sign| roles.contains(sign))
    };
    let best = met.rev().max_by_key(|(kind, roles)| {
        let named = roles.iter().filter(|&&role| role != Role::Ignore);
        (is_telling(*kind, roles), named.count())
    });
    // A bill or a job list that lacks a column is still no table of readings.
    let plain_names = |kind| {
        by_name(layout, kind, false)
            .0
            .iter()
            .filter(|&&role| role != Role::Ignore)
            .count()
    };
    let nearest = candidates.iter().max_by_key(|(kind, _)| plain_names(*kind));
    let incomplete = nearest.filter(|(kind, _)| *kind != Kind::Telemetry && plain_names(*kind) > 1);
    let mut roles = best
        .or(incomplete)
        .map_or_else(|| guess_telemetry(layout), |(_, roles)| roles.clone());
    if let Some(column) = date_column(layout, &roles)
        .filter(|_| !roles.contains(&Role::Time) && !roles.contains(&Role::State))
    {
        roles[column] = Role::Time;
    }
    roles
}

/// Gives each column its role. The reader confirms them, once it has added any choices of its own.
pub fn settle(layout: &Layout, form: &mut Form) -> Result<(Kind, Vec<Role>), Stop> {
    let certain = plain(layout);
    let of_sacct = SACCT_COLUMNS
        .split_whitespace()
        .filter_map(|name| layout.named(&[name]));
    let lists_jobs = of_sacct.count() > 1
        && !Kind::Telemetry.is_met_by(&by_name(layout, Kind::Telemetry, false).0)
        && !is_hinted_as(layout, Kind::Billing);
    let (hinted, _) = by_name(layout, Kind::Jobs, true);
    if certain.is_none()
        && lists_jobs
        && !hinted.contains(&Role::Gpus)
        && !hinted.contains(&Role::Tres)
    {
        return Err(Cause::NoGpuColumn.into());
    } else if layout.sample.is_empty() {
        return Err(Cause::NoRows.into());
    }
    let trust = if certain.is_some() {
        Trust::Certain
    } else {
        Trust::Doubtful
    };
    let roles = if certain.is_none() && is_panel(layout) {
        panel_roles(layout, form)
    } else {
        let mut roles = certain.unwrap_or_else(|| guess(layout));
        let options = roles::options();
        for (column, role) in roles.iter_mut().enumerate().take(MAX_FIELDS) {
            *role = form.choose(
                &format!("column_{column}"),
                &layout.names[column],
                &options,
                *role,
                trust,
            );
        }
        roles
    };
    if layout.names.len() == 2 && layout.names[0] == "Time" {
        form.question.warnings.push(
            "This file holds one series. Grafana exports only the first series unless you choose \"Series joined by \
             time\" under Inspect, Data, so other GPUs may be missing."
                .into(),
        );
    }
    let is_single = |role: &Role| {
        !matches!(
            role,
            Role::Ignore | Role::Metric(_) | Role::Label(_) | Role::CacheWrite | Role::Factor
        )
    };
    if roles
        .iter()
        .enumerate()
        .any(|(column, role)| is_single(role) && roles[..column].contains(role))
    {
        return Err(Stop::ask(
            "Two columns have the same meaning. Keep one, and set the other to \"Not used\".",
        ));
    }
    let kind = KINDS.into_iter().find(|kind| kind.is_met_by(&roles)).ok_or_else(|| {
        Stop::ask(
            "Nothing here can be measured yet. Pick out GPU utilization; or GPU-hours and an amount; or each job's \
             GPUs, duration and ending; or a time and token counts.",
        )
    })?;
    Ok((kind, roles))
}
