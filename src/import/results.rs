//! Errors, the question, the doubts, the measures, what to do with them, and how to get a file.

use formula::text;
use leptos::prelude::*;
use model::report::{Block, Section};

use super::doubt::warning;
use super::fields::{Question, Settings};
use super::offers::Offers;
use super::store::use_store;
use crate::charges::{Address, CHARGES_QUESTION, Charges};
use crate::controls::Button;
use crate::report::{Sections, words};

const INTRODUCTION: &str = "Drop in a billing table, an export from your GPU monitoring, a job list or a request \
    log. You see what it measures and what was left out, and one click puts the figures into a calculator.";

#[component]
pub fn Results() -> impl IntoView {
    let store = use_store();
    let question = store.pick(|screen| screen.question.clone());
    let is_empty = store.pick(|screen| screen.summary.is_empty());
    let shows_charges = Memo::new(move |_| Address::of(&store.app.state().read()).is_some());
    let asked = Memo::new(move |earlier: Option<&u32>| {
        question.track();
        earlier.map_or(0, |count| count + 1)
    });
    let ask = move |_| {
        question
            .get_untracked()
            .map(|prompt| view! { <Question prompt /> })
    };
    view! {
        <Errors />
        // Keyed, so that no choice of one question becomes a choice of the next.
        <For each=move || [asked.get()] key=|count| *count children=ask />
        <Show when=move || shows_charges.get() fallback=move || view! { <Measured is_empty /> }>
            <Charges />
        </Show>
        <details class="card how" open=move || is_empty.get()>
            <summary>"How do I get this file?"</summary>
            <Settings fields=store.pick(|screen| screen.help.fields.clone()) />
            <Sections sections=store.pick(|screen| screen.help.sections.clone()) />
        </details>
    }
    .into_any()
}

#[component]
fn Measured(is_empty: Memo<bool>) -> impl IntoView {
    let store = use_store();
    let headline = store.pick(|screen| screen.headline.clone());
    let warnings = store.pick(|screen| screen.warnings.clone());
    let title = move || match &*headline.read() {
        none if none.is_empty() => "Measure it from your own data.".into_any(),
        headline => words(headline),
    };
    view! {
        <div class="card stack lead">
            <h1 aria-live="polite">{title}</h1>
            <p class="muted" hidden=move || !is_empty.get()>{INTRODUCTION}</p>
            {move || warnings.get().into_iter().map(warning).collect_view()}
            <Sections sections=store.pick(|screen| screen.summary.clone()) />
        </div>
        <Offers />
        <OfferOfCharges />
        <div class="card details" hidden=move || is_empty.get()>
            <Sections sections=store.pick(|screen| screen.details.clone()) />
        </div>
    }
    .into_any()
}

#[component]
fn OfferOfCharges() -> impl IntoView {
    let store = use_store();
    let app = store.app;
    let is_of_use = store.pick(move |screen| {
        screen.can_be_charged
            || screen.summary.is_empty()
            || !app.state().read().charges().is_empty()
    });
    let open = move || {
        app.dispatch(Address::Overview.go());
        window().scroll_to_with_x_and_y(0.0, 0.0);
    };
    view! {
        <section class="card to-charges" hidden=move || !is_of_use.get()>
            <h2>{CHARGES_QUESTION}</h2>
            <p class="note">"Share the cost by account, user or namespace, with a statement for each."</p>
            <Button label="Work out charges" hook="charges" on_press=open />
        </section>
    }
    .into_any()
}

#[component]
fn Errors() -> impl IntoView {
    let store = use_store();
    let errors = Memo::new(move |_| {
        let work = store.work.read();
        let failed = work.failure.map(|failure| {
            let file = if work.file.is_empty() {
                "Your data"
            } else {
                &work.file
            };
            Section::wide(
                text!("{file} could not be read"),
                vec![Block::Paragraph(failure.words().into())],
            )
        });
        store
            .screen
            .read()
            .errors
            .iter()
            .cloned()
            .chain(failed)
            .collect::<Vec<_>>()
    });
    let card =
        move || view! { <div class="card errors" role="alert"><Sections sections=errors /></div> };
    (move || (!errors.read().is_empty()).then(card)).into_any()
}
