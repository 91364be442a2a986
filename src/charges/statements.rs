//! A statement for each group, or for one. Each prints on a page of its own.

use std::time::Duration;

use charges::{Papers, Warning, report};
use document::Page;
use formula::text;
use leptos::prelude::*;

use super::Address;
use super::desk::use_desk;
use crate::controls::{Button, PageLink};
use crate::report::{section, words};

/// Hundreds at once would freeze the page.
const DRAWN_AT_ONCE: usize = 10;

#[component]
pub fn Statements() -> impl IntoView {
    let desk = use_desk();
    window().scroll_to_with_x_and_y(0.0, 0.0);
    let places = desk.pick(move |charges| {
        let only = desk.only_group.read();
        let own = charges
            .groups
            .iter()
            .position(|group| Some(&group.name) == only.as_ref());
        own.map_or(0..charges.groups.len(), |place| place..place + 1)
    });
    let drawn = RwSignal::new(DRAWN_AT_ONCE);
    let is_drawing = Memo::new(move |_| drawn.get() < places.read().len());
    Effect::new(move || {
        if drawn.get() < places.read().len() {
            set_timeout(
                move || _ = drawn.try_update(|count| *count += DRAWN_AT_ONCE),
                Duration::ZERO,
            );
        }
    });
    let sheet = move |place: usize| {
        move || {
            desk.papers
                .read()
                .as_ref()
                .and_then(|papers| statement(papers, place, &desk.app.host.name))
        }
    };
    let title = move || match places.read().len() {
        1 => "One statement".into(),
        count => format!("{count} statements, each on a page of its own"),
    };
    view! {
        <div class="card stack charges">
            <div class="row tools">
                <PageLink page=Page::Import options=Address::Overview.options() class="back">"Charges"</PageLink>
                <Button label="Print, or save as a PDF" hook="print" class="button primary" disabled=is_drawing on_press=|| _ = window().print() />
            </div>
            <h1>{title}</h1>
        </div>
        <div class="statements">
            <For each=move || places.get().take(drawn.get()) key=|place| *place children=sheet />
        </div>
    }
    .into_any()
}

fn statement(papers: &Papers, place: usize, issuer: &str) -> Option<AnyView> {
    let charges = &papers.charges;
    let name = &charges.groups.get(place)?.name;
    let warning = |Warning { kind, words: said }| view! { <p class="warning" data-warning=kind>{words(&said.as_str().into())}</p> };
    let sheet = view! {
        <article class="card stack statement" data-statement=name.clone()>
            <div class="letterhead">
                <p class="muted">{words(&text!("GPU statement, {}", charges.period.title()))}</p>
                <h2><bdi>{charges.by.label(name)}</bdi></h2>
                <p class="muted">{words(&text!("Issued by {issuer}. Reference: {}", charges.period.month.id()))}</p>
            </div>
            {papers.warnings().into_iter().map(warning).collect_view()}
            <div class="sections">{report::statement(papers, place, locale::decimal_mark()).iter().map(section).collect_view()}</div>
        </article>
    };
    Some(sheet.into_any())
}
