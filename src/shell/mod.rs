//! The full page: its header, what stands under it, and its footer.

mod header;
pub mod history;
pub mod settings;

use calculators::Listing;
use document::{Action, Page};
use header::{Header, title_of};
use leptos::ev::{self, KeyboardEvent};
use leptos::prelude::*;
use model::Calculator;
use settings::Settings;

use crate::answer::{Answer, CallToAction};
use crate::app::{App, use_app};
use crate::browser::focus;
use crate::clients::Clients;
use crate::controls::{Button, QuestionLink};
use crate::import::{self, DropZone};
use crate::in_turn::InTurn;
use crate::inputs::{FoldedFields, LeadingFields};
use crate::lazy::{Lazy, Part};
use crate::open::Open;
use crate::overlays::{Alerts, Overlays};
use crate::own_views::own_views;
use crate::views::Views;

const VERSION: &str = concat!("GPU Break-even ", env!("CARGO_PKG_VERSION"));

#[component]
pub fn Shell() -> impl IntoView {
    let app = use_app();
    Clients::provide();
    import::start();
    window_event_listener(ev::keydown, move |event| undo_by_key(app, &event));
    Effect::new(move || {
        let title = title_of(app.page.get());
        document().set_title(&format!("{title} · {}", app.host.name));
        // Starting at the top also keeps the new page's verdict in sight.
        window().scroll_to_with_x_and_y(0.0, 0.0);
    });
    // What the user has left must not take their next keys.
    let shown = Memo::new(move |_| (!app.is_on_the_way.get()).then(|| app.page.get()));
    let page = move || {
        let page = shown.get();
        // Leptos would redraw a view in place, and a field of one calculator would become a field
        // of the next. A closure is always built anew.
        move || match page {
            None => view! { <p class="waiting note" role="status">"Loading…"</p> }.into_any(),
            Some(Page::Calculator(calculator)) => {
                view! { <CalculatorPage calculator /> }.into_any()
            }
            Some(Page::Import) => view! { <Lazy part=Part::Import /> }.into_any(),
        }
    };
    view! {
        <nav class="skip" aria-label="Skip" hidden=move || app.page.get() == Page::Import>
            <Button label="Skip to the verdict" on_press=|| focus("#verdict") />
            <Button label="Skip to the inputs" on_press=|| focus(":is(.field:not([hidden]), .sentence, .entry) input") />
        </nav>
        <InTurn><Header /></InTurn>
        <main>
            <Alerts />
            <Replaced />
            <InTurn>{page}</InTurn>
        </main>
        <footer>
            <p>
                "Everything is calculated in this browser, and nothing that you type or import leaves it. "
                "Defaults are worked examples, not market rates. Figures are before tax, except in a business plan."
            </p>
            <p>{VERSION}</p>
        </footer>
        <Overlays />
    }
}

#[component]
fn CalculatorPage(calculator: &'static Calculator) -> impl IntoView {
    Open::provide(calculator);
    let own = own_views(calculator);
    if let Some(page) = own.page {
        return page();
    }
    let form = own.form.unwrap_or(standard_form);
    view! {
        <div class="calculator">
            <InTurn once_shown=true>
                <section class="card inputs" aria-label="Inputs">
                    <DropZone />
                    {form()}
                    <InTurn><Settings /></InTurn>
                </section>
            </InTurn>
            <div class="results">
                <Answer>
                    <Neighbour calculator />
                    <CallToAction />
                </Answer>
                <InTurn once_shown=true><Views /></InTurn>
            </div>
        </div>
    }
    .into_any()
}

fn standard_form() -> AnyView {
    view! {
        <LeadingFields />
        <div><FoldedFields /></div>
    }
    .into_any()
}

#[component]
fn Neighbour(calculator: &'static Calculator) -> impl IntoView {
    let menu = &use_app().host.menu;
    let neighbour = Listing::of(calculator).neighbour();
    neighbour.filter(|(_, listing)| menu.contains(listing)).map(|(lead, listing)| {
        view! { <p class="note">{lead} <QuestionLink listing>{listing.question}</QuestionLink></p> }
    })
}

/// Offers the work that a link or a kept scenario has taken the place of.
#[component]
fn Replaced() -> impl IntoView {
    let app = use_app();
    let replaced = app.after_the_verdict(|state| state.replaced().map(String::from));
    let offer = move |key: String| {
        let go_back = move || app.dispatch(Action::Open(key.clone()));
        view! {
            <div class="alerts replaced" role="status">
                <p>"These figures have taken the place of others that you entered. Those are not lost."</p>
                <div class="row">
                    <Button label="Return to those" hook="restore" on_press=go_back />
                    <Button label="Dismiss" on_press=move || app.dispatch(Action::DismissReplaced) />
                </div>
            </div>
        }
    };
    move || replaced.get().map(offer)
}

fn undo_by_key(app: App, event: &KeyboardEvent) {
    // The import's own fields are no part of the document, and keep the browser's undo.
    if !(event.ctrl_key() || event.meta_key())
        || event.alt_key()
        || app.page.get_untracked() == Page::Import
    {
        return;
    }
    let action = match (event.key().as_str(), event.shift_key()) {
        ("z" | "Z", false) => Action::Undo,
        ("z" | "Z", true) | ("y", false) => Action::Redo,
        _ => return,
    };
    event.prevent_default();
    app.dispatch(action);
}
