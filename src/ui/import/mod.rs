//! The import screen. The worker decides what it says; these views draw that, and send back what the user does.

mod fields;
mod results;
mod sources;
mod store;

use leptos::prelude::*;

use super::App;
use crate::import::screen::Action;
use crate::report::Table;
use crate::scenario::Source;
use store::Store;

/// From now on, a file may be dropped anywhere on the page. Nothing is loaded until one is.
pub fn start(app: App) {
    sources::listen(Store::start(app));
}

pub fn view(_: App) -> AnyView {
    let Some(store) = Store::get() else { return ().into_any() };
    // The previews depend on the calculators' inputs, which may have changed since the last visit.
    store.send(Action::Show);
    view! {
        <div class="import" data-import=move || store.stage()>
            <div class="side">{sources::chooser(store)} {sources::files(store)}</div>
            <div class="results">{results::view(store)}</div>
        </div>
    }
    .into_any()
}

/// The target for files at the top of a calculator's inputs.
pub fn drop_zone(_: App) -> AnyView {
    view! { <a class="drop" href="#/import"><b>"Drop a Prometheus or CSV export"</b> "It never leaves this browser"</a> }
        .into_any()
}

/// Offers to take back the measures that were last applied, while they are in the open calculator.
pub fn undo_notice(app: App) -> AnyView {
    let Some(store) = Store::get() else { return ().into_any() };
    let is_hidden = move || {
        let scenario = app.scenario.read();
        app.on_import.get()
            || store.before_applying.read().as_ref().is_none_or(|before| before.calculator != scenario.calculator)
            || !scenario.entries().iter().any(|entry| matches!(entry.source, Source::Measured(_)))
    };
    let undo = button("Undo", "button", Some("undo"), Box::new(move || store.undo()));
    view! { <div class="applied" hidden=is_hidden><p>"The inputs marked “measured” now come from your data."</p> {undo}</div> }
        .into_any()
}

/// The imported data month by month, if it has dates.
pub fn measured_months() -> Option<Table> {
    Store::get()?.screen.read_untracked().months.clone()
}

fn button(words: &'static str, class: &'static str, hook: Option<&'static str>, press: Box<dyn Fn()>) -> AnyView {
    view! { <button class=class data-action=hook on:click=move |_| press()>{words}</button> }.into_any()
}

fn note(words: &'static str) -> AnyView {
    view! { <p class="note">{words}</p> }.into_any()
}

fn folded(title: &'static str, content: Vec<AnyView>) -> AnyView {
    view! { <details><summary>{title}</summary> {group("stack", content)}</details> }.into_any()
}

fn group(class: &'static str, content: Vec<AnyView>) -> AnyView {
    view! { <div class=class>{content}</div> }.into_any()
}

/// A part of the page that is drawn again when what it reads changes.
fn live(draw: Box<dyn Fn() -> AnyView + Send>) -> AnyView {
    (move || draw()).into_any()
}
