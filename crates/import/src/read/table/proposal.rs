//! From a header to a role for each column. Plain names settle it; otherwise hints and the first rows give a proposal,
//! which the user confirms.

use super::header::Header;
use super::layout::Layout;
use super::names::{MAX_FIELDS, by_name, date_column, metric_in};
use super::roles::{self, KINDS, Kind, Role};
use super::shapes::{guess_telemetry, is_panel, panel_roles};
use crate::form::{Form, Trust};
use crate::problem::{Cause, Stop};

/// Two of these make a table sacct's.
const SACCT_COLUMNS: &str = "jobid jobidraw jobname state elapsed elapsedraw submit timelimit exitcode partition \
    alloccpus reqcpus ncpus nnodes cputime cputimeraw consumedenergy consumedenergyraw";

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
