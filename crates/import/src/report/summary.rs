//! The first thing that the screen says: one sentence, the measures, and anything that casts doubt on them.

use crate::doubt::Topic;
use crate::measure::{Measure, Measures};
use crate::records::Outcome;
use formula::Unit::{Count, Money, Price};
use formula::{Text, figure, text};
use model::report::{Block, KeyFigure, Section};

use super::figures::{amount, cell, percent};
use super::findings::File;

/// Below this % of its period, data is called patchy.
const PATCHY: f64 = 90.0;
const MUCH_STILL_RUNNING: f64 = 20.0;

pub fn headline(measures: &Measures) -> Text {
    let sentences = [of_gpus, of_tokens, of_jobs, of_bills, of_readings];
    sentences
        .iter()
        .find_map(|sentence| sentence(measures))
        .unwrap_or_default()
}

fn of_gpus(measures: &Measures) -> Option<Text> {
    let gpus = measures.gpus.as_ref()?;
    let subject = if gpus.count == 1 {
        "This GPU was".into()
    } else {
        text!("These {} GPUs were", amount(gpus.count as f64))
    };
    Some(
        match (gpus.total.allocated.value(), gpus.total.busy.value()) {
            (Some(allocated), Some(busy)) => text!(
                "{} *{} allocated* and *{} busy*.",
                subject,
                percent(allocated),
                percent(busy)
            ),
            (None, Some(busy)) => text!("{} *{} busy*.", subject, percent(busy)),
            (_, None) => text!(
                "{} in use *{} of the time*.",
                subject,
                percent(gpus.total.duty.value()?)
            ),
        },
    )
}

fn of_tokens(measures: &Measures) -> Option<Text> {
    if let Some(duty) = measures
        .serving
        .as_ref()
        .and_then(|serving| serving.total.duty.value())
    {
        return Some(text!(
            "The server had a request in flight *{} of the time*.",
            percent(duty)
        ));
    }
    let tokens = measures.tokens()?;
    let written = tokens
        .output
        .map(|output| text!("The model wrote *{} tokens*.", figure(output, Count)));
    written.or(tokens
        .input
        .map(|input| text!("The model read *{} tokens*.", figure(input, Count))))
}

fn of_jobs(measures: &Measures) -> Option<Text> {
    let jobs = measures.jobs.as_ref()?;
    let Some(failed) = jobs.share(&[Outcome::Failed]) else {
        return Some(text!("Jobs held *{} GPU-hours*.", amount(jobs.total())));
    };
    Some(text!(
        "Jobs held *{} GPU-hours*, and *{}* of those failed.",
        amount(jobs.total()),
        percent(failed)
    ))
}

fn of_bills(measures: &Measures) -> Option<Text> {
    match (&measures.sales, &measures.costs) {
        (Some(sales), _) => Some(text!(
            "You billed *{}* for *{} GPU-hours*.",
            figure(sales.total.net(), Money),
            amount(sales.total.billed_hours)
        )),
        (None, costs) => Some(text!(
            "You paid *{}* a GPU-hour.",
            figure(costs.as_ref()?.total.rate()?, Price)
        )),
    }
}

fn of_readings(measures: &Measures) -> Option<Text> {
    let has_any = measures.gpus.is_some() || measures.serving.is_some() || measures.costs.is_some();
    has_any.then(|| "These files say little about use.".into())
}

pub fn section(files: &[File], measures: &Measures, is_sample: bool) -> Option<Section> {
    let origins = measures.origins();
    let period = origins
        .first()?
        .1
        .period
        .map_or("no dates".into(), |period| period.name());
    let key_figure = |measure: &Measure| KeyFigure {
        label: measure.label.into(),
        value: cell(Some(measure.value), measure.unit),
        remark: measure.meaning.into(),
        measure: Some(measure.id.into()),
    };
    let list = measures.list();
    let topics: Vec<_> = list.chunk_by(|a, b| a.topic == b.topic).collect();
    let mut blocks = Vec::new();
    for topic in &topics {
        blocks.extend((topics.len() > 1).then(|| Block::Paragraph(text!("*{}*", topic[0].topic))));
        blocks.push(Block::Figures(topic.iter().map(key_figure).collect()));
    }
    blocks.extend(warnings(files, measures).into_iter().map(Block::Warning));
    let title = match is_sample {
        true => "Synthetic sample data, made up by this page. It describes no real fleet".into(),
        false => text!("Measured from your data: {}", period),
    };
    Some(Section::wide(title, blocks))
}

fn warnings(files: &[File], measures: &Measures) -> Vec<Text> {
    let mismatches = [Topic::Sales, Topic::Jobs].map(|topic| measures.period_mismatch(topic));
    let origins = measures.origins();
    let cautions = origins.iter().flat_map(|(_, origin)| &origin.cautions);
    let mut warnings = Vec::<Text>::new();
    for words in mismatches.iter().flatten().chain(cautions) {
        if !warnings.contains(&words.as_str().into()) {
            warnings.push(words.as_str().into());
        }
    }
    for file in files
        .iter()
        .filter(|file| file.recalled && file.outcome.is_ok())
    {
        warnings.push(text!(
            "{file.name}: It was read with the answers that you gave for a file with the same header. Choose “Review” to see them."
        ));
    }
    if let Some(gpus) = &measures.gpus {
        if gpus.step.is_none() {
            warnings.push("The readings have no duration, so they give shares and no hours. Export a week or more before you decide.".into());
        }
        if gpus.total.duty.value().is_none() {
            warnings.push(
                "The files hold no GPU utilization. Export DCGM_FI_DEV_GPU_UTIL as well.".into(),
            );
        }
    }
    if measures
        .serving
        .as_ref()
        .is_some_and(|serving| serving.timeline.is_none() && serving.tokens.output.is_none())
    {
        warnings.push(
            "One reading of a model server says nothing about its volume. Export a week or more."
                .into(),
        );
    }
    for (_, origin) in origins {
        if let Some(coverage) = origin.coverage.filter(|coverage| *coverage < PATCHY) {
            warnings.push(text!("Only {} of the period is covered by {}. The figures describe that time, and the rest is unknown.", percent(coverage), origin.files));
        }
    }
    let running = measures
        .jobs
        .as_ref()
        .and_then(|jobs| jobs.share(&[Outcome::Running]));
    if let Some(running) = running.filter(|running| *running > MUCH_STILL_RUNNING) {
        warnings.push(text!("Jobs that are still running hold {} of the hours. Some may yet fail, so the failed share may be too low.", percent(running)));
    }
    warnings
}
