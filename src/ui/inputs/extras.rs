//! The buttons in an input's line of help: named values, itemising, and published figures.

use leptos::prelude::*;
use web_sys::HtmlElement;

use super::field::Field;
use crate::calculators::references::{Day, REFERENCES, Reference, Shelf};
use crate::report::field::references;
use crate::ui::Host;
use crate::ui::html::{Content, button, find};

const DAY_MS: f64 = 86_400_000.0;

pub fn view(field: Field) -> Vec<AnyView> {
    let Field {
        app, index, input, ..
    } = field;
    let mut buttons = Vec::new();
    if !field.is_locked {
        let offer = |&(name, value): &(&'static str, f64)| {
            link(name, Box::new(move || app.drafts.choose(index, value)))
        };
        buttons.extend(input.offers.iter().map(offer));
    }
    if app.host.embedded().is_some() {
        return buttons;
    }
    if input.id == app.calculator.get().about.one_figure {
        buttons.push(link("Itemise", Box::new(itemise)));
    }
    let own_prices = app.host.prices_for(input.id);
    if !informing(input.id, &own_prices).is_empty() {
        let show = move || {
            let today = (js_sys::Date::now() / DAY_MS) as Day;
            app.dialog.set(Some(references(
                input,
                &informing(input.id, &own_prices),
                today,
            )));
        };
        buttons.push(link("What others report", Box::new(show)));
    }
    buttons
}

fn link(name: &'static str, press: Box<dyn Fn()>) -> AnyView {
    vec![button("button.link", name, press).done(), " ".done()].done()
}

/// Unfolds the cost's group and presses its switch, which takes over the focus from the field that goes away.
fn itemise() {
    let Some(switch) = find::<HtmlElement>("input[name=itemised]") else {
        return;
    };
    while let Ok(Some(folded)) = switch.closest("details:not([open])") {
        let _ = folded.set_attribute("open", "");
    }
    let _ = switch.focus();
    switch.click();
}

/// The host's own prices for an input take the place of the built-in ones.
fn informing<'a>(id: &str, own_prices: &'a [Host]) -> Vec<Reference<'a>> {
    let mut found: Vec<Reference> = own_prices.iter().map(Host::as_reference).collect();
    let keeps_prices = found.is_empty();
    let is_kept = |built_in: &&Reference| keeps_prices || matches!(built_in.shelf, Shelf::Lasting);
    found.extend(
        REFERENCES
            .iter()
            .filter(|built_in| built_in.inputs.contains(&id))
            .filter(is_kept),
    );
    found
}
