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
use crate::ui::html::{Content, action, el, node, nothing};
use store::Store;

/// From now on, a file may be dropped anywhere on the page. Nothing is loaded until one is.
pub fn start(app: App) {
    sources::listen(Store::start(app));
}

pub fn view(_: App) -> AnyView {
    let Some(store) = Store::get() else {
        return nothing();
    };
    // The previews depend on the calculators' inputs, which may have changed since the last visit.
    store.send(Action::Show);
    el("div.import")
        .bind("data-import", move || Some(store.stage()))
        .child(node(
            "div.side",
            vec![sources::chooser(store), sources::files(store)],
        ))
        .child(node("div.results", results::view(store)))
        .done()
}

/// The target for files at the top of a calculator's inputs.
pub fn drop_zone() -> AnyView {
    el("a.drop")
        .attr("href", "#/import")
        .child(node("b", "Drop a Prometheus or CSV export"))
        .child("It never leaves this browser")
        .done()
}

/// Offers to take back the measures that were last applied, while they are in the open calculator.
pub fn undo_notice(app: App) -> AnyView {
    let Some(store) = Store::get() else {
        return nothing();
    };
    let is_hidden = move || app.on_import.get() || store.undone().is_none();
    let undo = action("Undo", "undo", move || store.undo());
    el("div.applied")
        .bind_flag("hidden", is_hidden)
        .child(node(
            "p",
            "The inputs marked “measured” now come from your data.",
        ))
        .child(undo)
        .done()
}

/// The imported data month by month with its currency, if it has dates and an input of the open scenario is from it.
pub fn measured_months() -> Option<(Table, String)> {
    let store = Store::get()?;
    let (screen, scenario) = (store.screen.read(), store.app.scenario.read());
    let mut origins = screen
        .offers
        .iter()
        .flat_map(|offer| &offer.changes)
        .filter_map(|change| change.2.as_ref());
    let is_used = origins.any(|origin| {
        scenario
            .entries()
            .iter()
            .any(|entry| entry.source == Source::Measured(origin.clone()))
    });
    Some((
        screen.months.clone().filter(|_| is_used)?,
        screen.currency.clone(),
    ))
}
