//! What became of each file: a question, an error, or an account of what was used and what was assumed.

use super::{Findings, amount, percent};
use crate::calendar::SECOND;
use crate::commands;
use crate::measure::Origin;
use crate::pairing::months_billed;
use crate::problem::Stop;
use crate::screen::{ListedFile, Prompt};
use crate::session::File;
use gpu_breakeven::report::{Block, Section, Table, Text, text};

pub fn listed(file: &File) -> ListedFile {
    let about = match file.outcome {
        Ok(records) => {
            let account = &records.account;
            text(
                "{}. {} used: {}",
                &[
                    account.format.into(),
                    account.unit.into(),
                    amount(account.used as f64),
                ],
            )
        }
        Err(Stop::Ask(_)) => "Waiting for your answer".into(),
        Err(Stop::Fail(_)) => "Not used".into(),
    };
    let can_review = !file.question.fields.is_empty() && !matches!(file.outcome, Err(Stop::Ask(_)));
    ListedFile {
        id: file.id,
        name: file.name.into(),
        about,
        can_review,
    }
}

pub fn error(file: &File) -> Option<Section> {
    let Err(Stop::Fail(problem)) = file.outcome else {
        return None;
    };
    let mut blocks = vec![Block::Paragraph(problem.to_string().as_str().into())];
    blocks.extend(problem.cause.command().map(Block::Command));
    Some(Section::wide(
        text("{} could not be used", &[file.name.into()]),
        blocks,
    ))
}

pub fn question(file: &File) -> Prompt {
    let reason = match file.outcome {
        Err(Stop::Ask(reason)) => reason,
        _ => "This is how it is read now.",
    };
    let question = file.question;
    let mut blocks = vec![Block::Paragraph(text(
        "{} Check the choices below, and correct any that are wrong.",
        &[reason.into()],
    ))];
    blocks.extend(
        question
            .warnings
            .iter()
            .map(|warning| Block::Warning(warning.as_str().into())),
    );
    blocks.extend(question.command.clone().map(Block::Command));
    if let [header, rows @ ..] = question.preview.as_slice() {
        let row = |row: &Vec<Text>| {
            (0..header.len())
                .map(|at| row.get(at).cloned().unwrap_or_default())
                .collect()
        };
        blocks.push(Block::Table(Table {
            header: row(header),
            rows: rows.iter().map(row).collect(),
        }));
    }
    let title = text("What does {} hold?", &[file.name.into()]);
    Prompt {
        sections: vec![Section::wide(title, blocks)],
        fields: question.fields.clone(),
    }
}

pub fn section(files: &[File], findings: &Findings) -> Option<Section> {
    let origins = findings.measures.origins();
    origins.first()?;
    let origin = |(kind, origin): &(&str, &Origin)| {
        text(
            "*{}:* {}.",
            &[(*kind).into(), origin.words().as_str().into()],
        )
    };
    let (mut rows, mut assumed) = (Vec::new(), Vec::new());
    for file in files {
        let Ok(records) = file.outcome else { continue };
        let account = &records.account;
        rows.push(vec![
            file.name.into(),
            text("{} used", &[account.unit.into()]),
            amount(account.used as f64),
        ]);
        for (reason, count) in account
            .left_out()
            .iter()
            .map(|it| (it.reason.words, it.tally.rows))
        {
            rows.push(vec![
                file.name.into(),
                text("Left out: {}", &[reason.into()]),
                amount(count as f64),
            ]);
        }
        assumed.extend(
            account
                .assumptions
                .iter()
                .map(|words| text("{}: {}", &[file.name.into(), words.as_str().into()])),
        );
    }
    if files.iter().filter(|file| file.outcome.is_ok()).count() > origins.len() {
        assumed.push("Data that is in more than one file counts once.".into());
    }
    assumed.extend(assumptions(findings));

    let mut blocks = vec![Block::List(origins.iter().map(origin).collect())];
    blocks.push(Block::Table(super::table(&["File", "What", "Count"], rows)));
    if !assumed.is_empty() {
        blocks.extend([
            Block::Paragraph(text("*Assumptions*", &[])),
            Block::List(assumed),
        ]);
    }
    if findings
        .measures
        .gpus
        .as_ref()
        .is_some_and(|gpus| gpus.total.sm_active.value().is_none())
    {
        let words = "SM activity, the share of a GPU's cores at work, is not in these files. NVIDIA's dcgm-exporter leaves \
                     it off by default. To turn it on, add this line to its counters file and restart it.";
        blocks.extend([
            Block::Note(words.into()),
            Block::Command(commands::SM_COUNTER.into()),
        ]);
    }
    Some(Section::wide(
        "What was used, left out and assumed".into(),
        blocks,
    ))
}

fn assumptions(
    Findings {
        measures, settings, ..
    }: &Findings,
) -> Vec<Text> {
    let mut assumed: Vec<Text> = Vec::new();
    if let Some(gpus) = &measures.gpus {
        assumed.extend(gpus.assumptions.iter().map(|words| words.as_str().into()));
        if let Some(step) = gpus.step {
            let words = "GPU samples are about {} seconds apart. Each stands until the next; a gap of over three such steps \
                         is unknown, not idle.";
            assumed.push(text(words, &[amount(step / SECOND as f64)]));
        }
        if gpus.total.busy.value().is_some() {
            assumed.push(text(
                "A GPU is in use while its utilization is above {}.",
                &[percent(settings.threshold())],
            ));
        }
        assumed.push(match gpus.total.allocated.value() {
            Some(_) => {
                "A GPU is allocated while its readings name a workload, such as a Kubernetes pod or a Slurm job.".into()
            }
            None => "No reading names a workload, so allocation is unknown, not zero.".into(),
        });
    }
    if let Some(serving) = &measures.serving {
        assumed.push(text(
            "Model server engines, each counted once and their time pooled: {}.",
            &[amount(serving.engines as f64)],
        ));
        if serving.restarts > 0 {
            assumed.push(text(
                "Token counters are followed through restarts: {}.",
                &[amount(serving.restarts as f64)],
            ));
        }
        if serving.ignored_router {
            assumed.push("A router's copies of the engines' own series are set aside.".into());
        }
        if serving.tokens.output.is_some() && measures.requests.is_some() {
            assumed
                .push("The server's counters and the request log count the same tokens. The counters are used.".into());
        }
    }
    if let Some(sales) = &measures.sales {
        let basis = match (settings.number("billing_months"), sales.months()) {
            (Some(_), _) => "as you typed",
            (None, Some(_)) => "going by its dates",
            (None, None) => "since it has no dates",
        };
        assumed.push(text(
            "Months that the billing stands for, {}: {}.",
            &[basis.into(), amount(months_billed(sales, settings))],
        ));
        assumed.push(
            "Amounts are what you billed your customers. If you paid them, choose “Review” beside the file.".into(),
        );
        assumed.push(
            "Tiers named committed, reserved, contract, prepaid or savings count as committed."
                .into(),
        );
    }
    for bill in [&measures.sales, &measures.costs].into_iter().flatten() {
        if bill.currency.is_none() {
            assumed.push(text(
                "{} names no currency, so amounts are shown in yours.",
                &[bill.origin.files.as_str().into()],
            ));
        }
        if bill.has_credited_hours {
            assumed.push(
                "Hours on a row with a negative amount count as neither billed nor unbilled."
                    .into(),
            );
        }
    }
    assumed
}
