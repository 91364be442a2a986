//! The charges' main view: the finding and its terms, the groups, and the year.

use charges::{ledger, report};
use document::Page;
use document::storage::CHARGES;
use formula::Text;
use import_screen::{Action, Topic};
use leptos::prelude::*;
use model::report::{Block, Section};

use super::Address;
use super::desk::use_desk;
use super::groups::Groups;
use super::terms::{FoldedTerms, Grouping, Terms};
use super::year::YearToDate;
use crate::browser::handover;
use crate::clients::use_clients;
use crate::controls::{Button, PageLink};
use crate::import::warning;
use crate::inputs::Credit;
use crate::report::{Blocks, Sections, words};
use crate::shell::history::History;
use crate::storage::Storage;

pub const CHARGES_QUESTION: &str = "Who used it, and what do we charge them?";
const INTRODUCTION: &str = "Drop in a month of Slurm’s sacct output, or of GPU telemetry from Kubernetes, and type what the \
    month cost. You get each group’s charge, a statement to send it, and a file for the ledger. If you saved earlier \
    months to a file, drop that in too.";
const NO_HOLDERS: &str = "These files do not say who held the GPUs, or for how long. Charges need a list of jobs, or \
    readings over time that name each GPU’s pod or job.";

#[component]
pub fn Overview() -> impl IntoView {
    let desk = use_desk();
    let has_charges = desk.pick(|_| true);
    view! {
        <div class="card stack lead charges">
            <div class="row tools">
                <PageLink page=Page::Import class="back">"What was measured"</PageLink>
                <History />
            </div>
            <Show when=move || has_charges.get() fallback=|| view! { <NoCharges /> }>
                <Finding />
            </Show>
            <Unsaved />
        </div>
        <Show when=move || has_charges.get()>
            <Owed />
        </Show>
        <YearToDate />
    }
    .into_any()
}

#[component]
fn NoCharges() -> impl IntoView {
    let desk = use_desk();
    let is_unreadable = move || desk.books.read().is_none();
    let was_stopped = move || {
        let (screen, work) = (desk.store.screen.read(), desk.store.work.read());
        screen.can_be_charged && screen.usage.is_none() && !work.is_reading
    };
    let why = move || {
        match &*desk.usage.read() {
        _ if is_unreadable() => "The charges stored in this browser are damaged, or are from a newer version of this app. \
            Reload the page to get that version, or drop in a saved file."
            .into(),
        Some(usage) => usage.obstacle.clone(),
        None => match &*desk.store.screen.read() {
            screen if screen.can_be_charged => "Each group’s hours are not added up yet.".into(),
            screen if screen.summary.is_empty() => INTRODUCTION.into(),
            _ => NO_HOLDERS.to_owned(),
        },
    }
    };
    view! {
        <h1>{CHARGES_QUESTION}</h1>
        <p class="muted" role="status">{why}</p>
        <div class="row" hidden=move || !was_stopped()>
            <Button label="Add them up" on_press=move || desk.store.send(Action::Show) />
        </div>
        <div class="row" hidden=move || !is_unreadable()>
            <Button label="Start afresh" on_press=move || desk.edit_and_say("The stored charges are erased", |_| {}) />
        </div>
        <Show when=move || desk.usage.read().is_some() && !is_unreadable()>
            <div class="choices"><Grouping /></div>
        </Show>
    }
    .into_any()
}

#[component]
fn Finding() -> impl IntoView {
    let desk = use_desk();
    let headline =
        desk.pick(move |it| report::headline(it, desk.papers.read().as_ref().map(|it| &it.bill)));
    let outcome = desk.pick(
        move |charges| match (&*desk.papers.read(), desk.missing.get()) {
            (Some(papers), _) => vec![Block::Figures(report::key_figures(papers))],
            (None, Some(missing)) => {
                vec![Block::Warning(report::what_is_missing(charges, missing))]
            }
            (None, None) => vec![Block::Warning(
                "There are no charges while a field holds a fault.".into(),
            )],
        },
    );
    view! {
        <h1 aria-live="polite">{move || words(&headline.read())}</h1>
        <Cautions />
        <Terms />
        <Blocks blocks=outcome />
        <FoldedTerms />
    }
    .into_any()
}

/// All that goes on the statements. The import's own doubts come with the choices that settle them.
#[component]
fn Cautions() -> impl IntoView {
    let desk = use_desk();
    let all = desk.pick(move |it| {
        desk.papers
            .read()
            .as_ref()
            .map_or(it.warnings.clone(), |it| it.warnings())
    });
    let doubts = desk.store.pick(|screen| screen.warnings.clone());
    let caution = move |caution: charges::Warning| {
        let doubt = doubts
            .get()
            .into_iter()
            .find(|doubt| doubt.words == caution.words);
        doubt.map_or_else(
            || view! { <p class="warning">{words(&caution.words.as_str().into())}</p> }.into_any(),
            warning,
        )
    };
    let part = desk.pick(|it| Some((report::part_of_month(&it.period)?, it.period.widened)));
    let about_part = move |(text, widened): (Text, Option<(i64, i64)>)| {
        let widen = move || desk.store.send(Action::SetPeriod(Topic::Jobs, widened));
        let button = widened.map(|_| view! { <Button label="The export covers the whole month" hook="whole-month" on_press=widen /> });
        view! {
            <div class="warning stack part-month">
                <p>{words(&text)}</p>
                <div class="row">{button}</div>
            </div>
        }
    };
    view! {
        {move || all.get().into_iter().map(caution).collect_view()}
        {move || part.get().map(about_part)}
    }
    .into_any()
}

#[component]
fn Unsaved() -> impl IntoView {
    let storage: Storage = expect_context();
    view! {
        <p class="warning" role="status" hidden=move || !storage.refused.read().iter().any(|key| key == CHARGES)>
            "This browser’s storage is blocked or full, so these settings and closed months go when the tab closes. Save them to a file."
        </p>
    }
}

#[component]
fn Owed() -> impl IntoView {
    let (desk, clients) = (use_desk(), use_clients());
    let (app, disabled) = (desk.app, desk.is_unready());
    let show_statements = move || {
        desk.only_group.set(None);
        app.dispatch(Address::Statements.go());
    };
    let save_workbook = move || {
        if let Some(papers) = desk.papers.get() {
            clients.save_charges(app, papers);
        }
    };
    let save_ledger = move || {
        if let Some(papers) = &*desk.papers.read() {
            handover::save(
                app,
                &papers.file_name("csv"),
                &ledger::csv(papers).into(),
                "text/csv",
            );
        }
    };
    let (rents, needs_credit) = (
        desk.pick(report::rents),
        desk.pick(|it| it.has_catalogue_rents()),
    );
    let working = desk.pick(move |charges| {
        let method = desk
            .papers
            .with(|it| Some(report::method(charges, &it.as_ref()?.bill)));
        let method = method
            .map(|steps| Section::folded("How it is worked out".into(), vec![Block::Steps(steps)]));
        method
            .into_iter()
            .chain([report::account(charges)])
            .collect::<Vec<_>>()
    });
    view! {
        <section class="card stack charges owed" aria-label="Each group’s charge">
            <div class="row">
                <Button label="Statements" hook="statements" class="button primary" disabled on_press=show_statements />
                <Button label="Excel" hook="charges-excel" disabled on_press=save_workbook />
                <Button label="Ledger CSV" hook="charges-csv" disabled on_press=save_ledger />
            </div>
            <Groups />
            <p class="note">{move || words(&rents.read())} " " <Show when=move || needs_credit.get()><Credit /></Show></p>
            <Sections sections=working />
        </section>
    }
    .into_any()
}
