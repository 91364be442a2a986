//! What the import screen says, as sections for the page's renderer.

mod account;
mod figures;
pub mod findings;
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

use std::collections::BTreeSet;

use super::measure::Measures;
use super::problem::Stop;
use super::screen::{Prompt, Screen, Stage};
use calculators::{fleet::FLEET, inference::INFERENCE, ladder::LADDER, serving::SERVING};
use findings::{File, Findings};
use model::Calculator;
use model::report::{Layout, Section};
use offer::Draft;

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
    let has_failed = |file: &File| matches!(file.outcome, Err(Stop::Fail(_)));
    let stage = match asked {
        Some(_) => Stage::Asking,
        None if files.iter().any(has_failed) => Stage::Error,
        None if files.is_empty() => Stage::Empty,
        None => Stage::Done,
    };
    let summary = measures.summary(settings);
    let mut drafts: Vec<_> = scenarios
        .iter()
        .map(|it| Draft::new(it, &summary, settings))
        .collect();
    let best = best_fits(measures);
    drafts.sort_by_key(|draft| {
        let calculator = draft.before.calculator;
        let is_awaited = findings.came_from == Some(calculator.id) && draft.fits();
        let place = best.iter().position(|it| *it == calculator);
        (!is_awaited, place.unwrap_or(best.len()))
    });
    let bills = [&measures.sales, &measures.costs].into_iter().flatten();
    let mut currencies = bills.filter_map(|bill| bill.currency.as_deref());
    let own = drafts
        .first()
        .map_or(Default::default(), |draft| draft.before.currency.clone());
    let currency = currencies.next().unwrap_or(own.code());
    let ladder = draft_of(&drafts, &LADDER.1);
    let months = ladder.and_then(|ladder| months::of(findings, &ladder.pairing.after, currency));

    let mut details = charts(findings, &drafts, currency);
    details.extend(months.as_ref().map(months::section));
    details.extend(measures.gpus.iter().flat_map(usage::by_group));
    details.extend(account::section(files, findings));
    details
        .iter_mut()
        .for_each(|section| section.layout = Layout::Folded);
    Screen {
        stage,
        files: files.iter().map(account::listed).collect(),
        settings: settings.fields(measures),
        errors: files.iter().filter_map(account::error).collect(),
        question: asked.map(account::question),
        currency: currency.into(),
        headline: summary::headline(measures),
        warnings: warnings::all(measures),
        decided: warnings::decided(files, findings.decisions),
        periods: warnings::periods(findings),
        summary: Vec::from_iter(summary::section(files, measures, is_sample)),
        gpu_names: gpu_names(files, measures),
        offers: drafts
            .iter()
            .filter_map(|draft| draft.offer(months.as_ref()))
            .collect(),
        details,
        can_be_charged: measures.can_be_charged(),
        help: Prompt {
            sections: help::sections(settings.export_days()),
            fields: vec![settings.export_field()],
        },
        ..Screen::default()
    }
}

/// Readings name a GPU more exactly than a scheduler does. One that they leave unnamed has an empty name.
fn gpu_names(files: &[File], measures: &Measures) -> Vec<String> {
    let read = measures.gpus.iter().flat_map(|gpus| gpus.by_model.keys());
    let mut names: BTreeSet<&str> = read.map(String::as_str).collect();
    if names.iter().all(|name| name.is_empty()) {
        let records = files.iter().filter_map(|file| file.outcome.as_ref().ok());
        names = records.flat_map(|it| it.tags.gpu_types()).collect();
    }
    names.into_iter().map(String::from).collect()
}

/// The calculators that this kind of data says most about, the best first.
fn best_fits(measures: &Measures) -> Vec<&'static Calculator> {
    if measures.sales.is_some() {
        vec![&LADDER.1]
    } else if measures.serving.is_some() {
        vec![&INFERENCE.1, &SERVING.1]
    } else if measures.requests.is_some() {
        vec![&SERVING.1, &INFERENCE.1]
    } else {
        vec![&FLEET.1]
    }
}

fn draft_of<'a>(drafts: &'a [Draft], calculator: &Calculator) -> Option<&'a Draft<'a>> {
    drafts
        .iter()
        .find(|draft| draft.before.calculator == calculator)
}

fn charts(findings: &Findings, drafts: &[Draft], currency: &str) -> Vec<Section> {
    let (measures, ladder) = (findings.measures, draft_of(drafts, &LADDER.1));
    let mut charts = Vec::new();
    charts.extend(ladder.and_then(|ladder| usage::ladder(measures, &ladder.pairing)));
    charts.extend(
        draft_of(drafts, &FLEET.1).and_then(|fleet| sizing::section(measures, fleet, currency)),
    );
    charts.extend(usage::over_time(measures));
    charts.extend(
        measures
            .sales
            .as_ref()
            .zip(ladder)
            .map(|(bill, ladder)| sales::by_tier(bill, ladder)),
    );
    charts.extend(
        measures
            .jobs
            .iter()
            .filter(|hours| hours.has_states())
            .map(|hours| jobs::by_ending(hours, findings.settings)),
    );
    charts.extend(serving::sections(measures));
    charts
}
