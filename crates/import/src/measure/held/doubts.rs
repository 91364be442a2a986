//! Which of the import's doubts go on a month's charges.

use charges::Warning;

use super::jobs::QUIET_HOURS;
use crate::calendar::{HOUR, Month, Period};
use crate::doubt::{Doubt, MATERIAL};
use crate::measure::origin::Origin;
use crate::screen::Action;

/// Those that can move any month's.
pub fn of_every_month(origin: &Origin) -> Vec<Warning> {
    let doubts = origin.doubts.iter();
    let general = doubts.filter(|doubt| periods_offered(doubt).next().is_none());
    let cautions = origin.cautions.iter().map(Warning::new);
    general.map(warning).chain(cautions).collect()
}

/// A doubt about the period moves a month's charges only if some answer to it changes how much of the month counts.
pub fn of_month(origin: &Origin, charged: &charges::Period) -> Vec<Warning> {
    let month = Month(charged.month.0.into()).period();
    let slack = match charged.is_whole() {
        true => (QUIET_HOURS / HOUR) as f64,
        false => MATERIAL * charged.hours,
    };
    let changes_it = |offered: Period| {
        let hours = offered.within(month).map_or(0.0, Period::hours);
        (hours - charged.hours).abs() > slack
    };
    let doubts = origin.doubts.iter();
    let moving = doubts.filter(|doubt| periods_offered(doubt).any(changes_it));
    moving.map(warning).collect()
}

fn periods_offered(doubt: &Doubt) -> impl Iterator<Item = Period> {
    doubt
        .choices
        .iter()
        .filter_map(|choice| match choice.action {
            Action::SetPeriod(_, Some((start, end))) => Some(Period { start, end }),
            _ => None,
        })
}

fn warning(doubt: &Doubt) -> Warning {
    Warning {
        kind: Some(doubt.kind.hook().into()),
        words: doubt.words.clone(),
    }
}
