//! Errors, the question, the measures, what they would change, and how to get a file.

use leptos::prelude::*;

use super::store::Store;
use super::{fields, group, live};
use crate::import::screen::{Offer, Screen};
use crate::report::{Block, Section, text};
use crate::ui::shell::afresh;

const INTRODUCTION: &str = "Drop in a billing table, an export from your GPU monitoring, a job list or a request log. \
    You see what it measures and what was left out, and one click puts the figures into a calculator.";

pub fn view(store: Store) -> Vec<AnyView> {
    let asked = Memo::new(move |_| store.screen.read().question.clone());
    let question = afresh(move || match &*asked.read() {
        Some(prompt) => fields::question(store, prompt),
        None => ().into_any(),
    });
    let sections = move |pick: fn(&Screen) -> &Vec<Section>| {
        live(Box::new(move || {
            let screen = store.screen.read();
            store.renderer(&screen.currency).sections(pick(&screen))
        }))
    };
    let headline = move || {
        let screen = store.screen.read();
        match screen.headline.is_empty() {
            true => "Measure it from your own data.".into_any(),
            false => store.renderer(&screen.currency).text(&screen.headline),
        }
    };
    let is_empty = move || store.screen.read().summary.is_empty();
    let offers = live(Box::new(move || {
        group("offers", store.screen.read().offers.iter().filter_map(|each| offer(store, each)).collect())
    }));
    vec![
        live(Box::new(move || errors(store))),
        question,
        view! {
            <div class="card stack lead">
                <h1 aria-live="polite">{live(Box::new(headline))}</h1>
                <p class="muted" hidden=move || !is_empty()>{INTRODUCTION}</p>
                {sections(|screen| &screen.summary)}
            </div>
        }
        .into_any(),
        offers,
        view! { <div class="card details" hidden=is_empty>{sections(|screen| &screen.details)}</div> }.into_any(),
        view! {
            <section class="card stack how">
                <h2>"How do I get this file?"</h2>
                {fields::settings(store, |screen| &screen.help.fields)}
                {sections(|screen| &screen.help.sections)}
            </section>
        }
        .into_any(),
    ]
}

fn errors(store: Store) -> AnyView {
    let work = store.work.read();
    let mut errors = store.screen.read().errors.clone();
    if let Some(failure) = work.failure {
        let file = if work.file.is_empty() { "Your data" } else { &work.file };
        errors.push(Section::wide(
            text("{} could not be read", &[file.into()]),
            vec![Block::Paragraph(failure.words().into())],
        ));
    }
    match errors.is_empty() {
        true => ().into_any(),
        false => {
            view! { <div class="card errors" role="alert">{store.renderer("").sections(&errors)}</div> }.into_any()
        }
    }
}

fn offer(store: Store, offer: &Offer) -> Option<AnyView> {
    let calculator = store.app.host.menu().into_iter().find(|calculator| calculator.about.id == offer.calculator)?;
    let mut parts = vec![store.renderer(&offer.currency).sections(&offer.preview)];
    if !offer.changes.is_empty() {
        let offer = offer.clone();
        let is_stale = move || store.work.read().is_reading;
        parts.push(
            view! {
                <button class="button primary" data-apply=calculator.about.id disabled=is_stale on:click=move |_| store.apply(&offer)>
                    {["Use in “", calculator.about.question, "”"].concat()}
                </button>
            }
            .into_any(),
        );
    }
    Some(group("card stack", parts))
}
