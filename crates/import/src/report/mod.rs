//! What the import screen says, as sections for the page's renderer.

mod account;
mod help;
mod jobs;
mod months;
mod offer;
mod sales;
mod serving;
mod sizing;
mod summary;
mod usage;
mod warnings;

pub use warnings::doubts;

use super::calendar::SECOND;
use super::doubt::{Decisions, Topic};
use super::measure::Measures;
use super::pairing::{Pairing, pair};
use super::problem::Stop;
use super::screen::{Prompt, Screen};
use super::session::File;
use super::settings::Settings;
use gpu_breakeven::formula::Unit;
use gpu_breakeven::report::{Axis, Table, Text, figure};
use gpu_breakeven::scenario::Scenario;

pub struct Findings<'a> {
    pub measures: &'a Measures,
    pub settings: &'a Settings<'a>,
    pub decisions: &'a Decisions,
    pub refused_period: Option<Topic>,
    /// One for each calculator.
    pub scenarios: &'a [Scenario],
}

pub fn screen(
    files: &[File],
    asked: Option<&File>,
    findings: &Findings,
    is_sample: bool,
) -> Screen {
    let Findings {
        measures,
        settings,
        scenarios,
        ..
    } = *findings;
    let stage = match asked {
        Some(_) => "asking",
        None if files
            .iter()
            .any(|file| matches!(file.outcome, Err(Stop::Fail(_)))) =>
        {
            "error"
        }
        None if files.is_empty() => "empty",
        None => "done",
    };
    let pairings: Vec<_> = scenarios
        .iter()
        .map(|scenario| pair(scenario, measures, settings))
        .collect();
    let bills = [&measures.sales, &measures.costs].into_iter().flatten();
    let currency = bills
        .filter_map(|bill| bill.currency.as_deref())
        .next()
        .unwrap_or(scenarios[0].currency.code());
    let paired = |id: &str| {
        pairings
            .iter()
            .find(|pairing: &&Pairing| pairing.after.calculator.about.id == id)
    };
    let ladder = paired("ladder").map(|pairing| &pairing.after);
    let months = ladder.and_then(|ladder| months::table(findings, ladder));

    let mut details = Vec::new();
    details.extend(paired("ladder").and_then(|pairing| usage::ladder(measures, pairing)));
    details.extend(usage::over_time(measures));
    details.extend(months.clone().map(months::section));
    details.extend(
        measures
            .sales
            .as_ref()
            .zip(paired("ladder"))
            .map(|(bill, ladder)| sales::by_tier(bill, ladder)),
    );
    details.extend(
        measures
            .jobs
            .as_ref()
            .filter(|hours| hours.has_states())
            .map(|hours| jobs::by_ending(hours, settings)),
    );
    details.extend(serving::sections(measures));
    details.extend(
        paired("fleet").and_then(|fleet| sizing::section(measures, &fleet.after, currency)),
    );
    details.extend(measures.gpus.iter().flat_map(usage::by_group));
    details.extend(account::section(files, findings));

    Screen {
        stage: stage.into(),
        files: files.iter().map(account::listed).collect(),
        settings: settings.fields(measures),
        errors: files.iter().filter_map(account::error).collect(),
        question: asked.map(account::question),
        currency: currency.into(),
        headline: summary::headline(measures),
        warnings: warnings::all(measures),
        decided: warnings::decided(files, findings.decisions),
        periods: warnings::periods(findings),
        summary: summary::section(files, measures, is_sample)
            .into_iter()
            .collect(),
        offers: scenarios
            .iter()
            .zip(&pairings)
            .filter_map(|(before, pairing)| offer::offer(before, pairing))
            .collect(),
        details,
        months,
        help: Prompt {
            sections: help::sections(settings.export_days()),
            fields: vec![settings.export_field()],
        },
        ..Screen::default()
    }
}

fn percent(value: f64) -> Text {
    figure(value, Unit::Percent)
}

fn amount(value: f64) -> Text {
    figure(value, Unit::Number)
}

/// A cell that is empty where the value is unknown.
fn cell(value: Option<f64>, unit: Unit) -> Text {
    value.map(|value| figure(value, unit)).unwrap_or_default()
}

/// A table without the columns that are empty in every row.
fn table(header: &[&str], rows: Vec<Vec<Text>>) -> Table {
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

fn seconds(time: i64) -> f64 {
    time as f64 / SECOND as f64
}

fn time_axis(first: f64, last: f64) -> Axis {
    const DAYS_SHOWN_WITH_TIMES: f64 = 4.0;
    match last - first > DAYS_SHOWN_WITH_TIMES * 86_400.0 {
        true => Axis::new("Day (UTC)", Unit::Date, first, last),
        false => Axis::new("Time (UTC)", Unit::Time, first, last),
    }
}
