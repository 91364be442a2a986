//! What became of each file: a question, an error, or an account of what was used and what was assumed.

use crate::account::{Account, LeftOut, Quote, Tally};
use crate::calendar::SECOND;
use crate::commands;
use crate::doubt::Topic;
use crate::measure::Origin;
use crate::problem::Stop;
use crate::screen::{Action, Amendment, LeftOutRows, ListedFile, Prompt, QuotedRow};
use formula::Unit::Price;
use formula::{Text, figure, text};
use model::report::{Block, Section, Table};

use super::figures::{amount, percent};
use super::findings::{File, Findings};

pub fn listed(file: &File) -> ListedFile {
    let about = match file.outcome {
        Ok(records) => {
            let account = &records.account;
            text!(
                "{}. {} used: {} of {}",
                account.format,
                account.counted.name(),
                amount(account.used().rows as f64),
                amount(account.read().rows as f64)
            )
        }
        Err(Stop::Ask(_)) => "Waiting for your answer".into(),
        Err(Stop::Fail(_)) => "Not used".into(),
    };
    let can_review = !file.question.fields.is_empty() && !matches!(file.outcome, Err(Stop::Ask(_)));
    let entries = file
        .outcome
        .iter()
        .flat_map(|records| records.account.left_out());
    ListedFile {
        id: file.id,
        name: file.name.into(),
        about,
        can_review,
        left_out: entries.map(|entry| left_out(file.id, entry)).collect(),
    }
}

/// Puts back the rows of a reason, or the one on a line, if they can be read at all.
pub fn put_back(file: u32, entry: &LeftOut, line: Option<u64>) -> Option<Action> {
    let amendment = Amendment::PutBack(entry.reason.words.into(), line);
    entry
        .reason
        .reversible
        .then_some(Action::Amend(file, amendment))
}

pub fn quoted(quote: &Quote) -> String {
    match quote.line {
        0 => quote.text.clone(),
        line => format!("Line {line}: {}", quote.text),
    }
}

fn left_out(file: u32, entry: &LeftOut) -> LeftOutRows {
    let Tally { rows, money } = entry.tally;
    let title = text!("Left out: {} ({})", entry.reason.words, amount(rows as f64));
    let row = |quote: &Quote| QuotedRow {
        text: quoted(quote),
        put_back: put_back(file, entry, Some(quote.line)).filter(|_| rows > 1 && quote.line > 0),
    };
    LeftOutRows {
        title: match money {
            0.0 => title,
            _ => title.and(text!(", {}", figure(money, Price))),
        },
        rows: entry.quotes.iter().map(row).collect(),
        note: match rows - entry.quotes.len() as u64 {
            0 => String::new(),
            more => format!("{more} more are not shown."),
        },
        put_back: put_back(file, entry, None),
    }
}

/// Rows and money read, then those used, then those left out.
fn balance(name: &str, account: &Account) -> Vec<Vec<Text>> {
    let unit: Text = account.counted.name().into();
    let lines = [
        (text!("{unit} read"), account.read()),
        (text!("{} used", unit), account.used()),
    ];
    let left_out = account.left_out().iter();
    let left_out = left_out.map(|entry| (text!("Left out: {}", entry.reason.words), entry.tally));
    let row = |(what, tally): (Text, Tally)| {
        let money = Some(tally.money).filter(|money| *money != 0.0);
        vec![
            name.into(),
            what,
            amount(tally.rows as f64),
            super::figures::cell(money, Price),
        ]
    };
    lines.into_iter().chain(left_out).map(row).collect()
}

pub fn error(file: &File) -> Option<Section> {
    let Err(Stop::Fail(problem)) = file.outcome else {
        return None;
    };
    let mut blocks = vec![Block::Paragraph(problem.to_string().as_str().into())];
    blocks.extend(problem.cause.command().map(Block::Command));
    Some(Section::wide(
        text!("{} could not be used", file.name),
        blocks,
    ))
}

pub fn question(file: &File) -> Prompt {
    let reason = match file.outcome {
        Err(Stop::Ask(reason)) => reason,
        _ => "This is how it is read now.",
    };
    let question = file.question;
    let lead = text!("{reason} Check the choices below, and correct any that are wrong.");
    // Otherwise an answer that leads to the same question would seem to have done nothing.
    let mut blocks = match file.is_answered && file.outcome.is_err() {
        true => vec![Block::Warning(lead)],
        false => vec![Block::Paragraph(lead)],
    };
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
    let title = text!("What does {} hold?", file.name);
    Prompt {
        sections: vec![Section::wide(title, blocks)],
        fields: question.fields.clone(),
    }
}

pub fn section(files: &[File], findings: &Findings) -> Option<Section> {
    let origins = findings.measures.origins();
    origins.first()?;
    let origin =
        |(topic, origin): &(Topic, &Origin)| text!("*{}:* {}.", topic.name(), origin.words());
    let (mut rows, mut assumed) = (Vec::new(), Vec::new());
    for file in files {
        let Ok(records) = file.outcome else { continue };
        let account = &records.account;
        rows.extend(balance(file.name, account));
        assumed.extend(
            account
                .assumptions
                .iter()
                .map(|words| text!("{}: {}", file.name, words)),
        );
    }
    if files.iter().filter(|file| file.outcome.is_ok()).count() > origins.len() {
        assumed.push("Data that is in more than one file counts once.".into());
    }
    assumed.extend(assumptions(findings));

    let mut blocks = vec![Block::List(origins.iter().map(origin).collect())];
    blocks.push(Block::Table(super::figures::table(
        &["File", "What", "Count", "Amount"],
        rows,
    )));
    if !assumed.is_empty() {
        blocks.extend([
            Block::Paragraph(text!("*Assumptions*")),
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
            assumed.push(text!("GPU samples are about {} seconds apart. Each stands until the next; a gap of over three such steps \
                         is unknown, not idle.", amount(step / SECOND as f64)));
        }
        if gpus.total.busy.value().is_some() {
            assumed.push(text!(
                "A GPU is in use while its utilization is above {}.",
                percent(settings.threshold())
            ));
        }
        assumed.push(match gpus.total.allocated.value() {
            Some(_) => {
                "A GPU is allocated while its readings name a workload, such as a Kubernetes pod or a Slurm job.".into()
            }
            None => "No reading names a workload, so allocation is unknown, not zero.".into(),
        });
    }
    let of_jobs = measures.jobs.iter().flat_map(|jobs| &jobs.assumptions);
    assumed.extend(of_jobs.map(|words| words.as_str().into()));
    if let Some(serving) = &measures.serving {
        assumed.push(text!(
            "Model server engines, each counted once and their time pooled: {}.",
            amount(serving.engines as f64)
        ));
        if serving.restarts > 0 {
            assumed.push(text!(
                "Token counters are followed through restarts: {}.",
                amount(serving.restarts as f64)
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
        assumed.push(text!(
            "Months that the billing stands for: {}.",
            amount(sales.months())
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
            assumed.push(text!(
                "{} names no currency, so amounts are shown in yours.",
                bill.origin.files
            ));
        }
        if bill.superseded.rows > 0 {
            assumed.push(text!(
                "Rows that another file repeats or replaces are not added: {}, worth {}.",
                amount(bill.superseded.rows as f64),
                figure(bill.superseded.money, Price)
            ));
        }
        if bill.has_credited_hours {
            assumed.push(
                "Hours that a credit names, and does not take back, count as neither billed nor unbilled."
                    .into(),
            );
        }
    }
    assumed
}
