//! Errors, the question, the measures, what they would change, and how to get a file.

use leptos::prelude::*;

use super::fields;
use super::store::Store;
use crate::import::screen::{Offer, Screen};
use crate::report::{Block, Section, text};
use crate::ui::html::{Content, afresh, alert, button, el, live, node, nothing};

const INTRODUCTION: &str = "Drop in a billing table, an export from your GPU monitoring, a job list or a request log. \
    You see what it measures and what was left out, and one click puts the figures into a calculator.";

pub fn view(store: Store) -> Vec<AnyView> {
    let asked = Memo::new(move |_| store.screen.read().question.clone());
    let question = afresh(move || match &*asked.read() {
        Some(prompt) => fields::question(store, prompt),
        None => nothing(),
    });
    let sections = move |pick: fn(&Screen) -> &Vec<Section>| {
        live(move || {
            let screen = store.screen.read();
            store.renderer(&screen.currency).sections(pick(&screen))
        })
    };
    let headline = move || {
        let screen = store.screen.read();
        match screen.headline.is_empty() {
            true => "Measure it from your own data.".done(),
            false => store.renderer(&screen.currency).text(&screen.headline),
        }
    };
    let is_empty = move || store.screen.read().summary.is_empty();
    let offers = live(move || {
        node(
            "div.offers",
            store
                .screen
                .read()
                .offers
                .iter()
                .filter_map(|each| offer(store, each))
                .collect::<Vec<_>>(),
        )
    });
    vec![
        live(move || errors(store)),
        question,
        el("div.card.stack.lead")
            .child(el("h1").attr("aria-live", "polite").child(live(headline)))
            .child(
                el("p.muted")
                    .bind_flag("hidden", move || !is_empty())
                    .child(INTRODUCTION),
            )
            .child(sections(|screen| &screen.summary))
            .done(),
        offers,
        el("div.card.details")
            .bind_flag("hidden", is_empty)
            .child(sections(|screen| &screen.details))
            .done(),
        el("section.card.stack.how")
            .child(node("h2", "How do I get this file?"))
            .child(fields::settings(store, |screen| &screen.help.fields))
            .child(sections(|screen| &screen.help.sections))
            .done(),
    ]
}

fn errors(store: Store) -> AnyView {
    let work = store.work.read();
    let mut errors = store.screen.read().errors.clone();
    if let Some(failure) = work.failure {
        let file = if work.file.is_empty() {
            "Your data"
        } else {
            &work.file
        };
        errors.push(Section::wide(
            text("{} could not be read", &[file.into()]),
            vec![Block::Paragraph(failure.words().into())],
        ));
    }
    match errors.is_empty() {
        true => nothing(),
        false => alert("div.card.errors", store.renderer("").sections(&errors)),
    }
}

fn offer(store: Store, offer: &Offer) -> Option<AnyView> {
    let calculator = store
        .app
        .host
        .menu()
        .into_iter()
        .find(|calculator| calculator.about.id == offer.calculator)?;
    let mut parts = vec![store.renderer(&offer.currency).sections(&offer.preview)];
    if !offer.changes.is_empty() {
        let offer = offer.clone();
        let is_stale = move || store.work.read().is_reading;
        parts.push(
            button(
                "button.button.primary",
                ["Use in “", calculator.about.question, "”"].concat(),
                move || store.apply(&offer),
            )
            .attr("data-apply", calculator.about.id)
            .bind_flag("disabled", is_stale)
            .done(),
        );
    }
    Some(node("div.card.stack", parts))
}
