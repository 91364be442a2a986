//! The full page: its header, what stands under it, and its footer.

use leptos::prelude::*;

use super::app::{IMPORT, MEMO};
use super::{App, browser, calculator, dialog, excel, import};
use crate::calculators::Calculator;

const IMPORT_TITLE: &str = "Your data";

pub fn view(app: App) -> AnyView {
    import::start(app);
    Effect::new(move || {
        let page = if app.on_import.get() { IMPORT_TITLE } else { app.calculator.get().about.question };
        document().set_title(&[page, " · ", &app.host.name].concat());
    });
    let open = Memo::new(move |_| (!app.on_import.get()).then(|| app.calculator.get()));
    let page = move || {
        // Starting at the top also keeps the new page's verdict in sight.
        window().scroll_to_with_x_and_y(0.0, 0.0);
        match open.get() {
            Some(open) => untrack(|| calculator::view(app, open)),
            None => untrack(|| import::view(app)),
        }
    };
    view! {
        {header(app)}
        <main>{dialog::alerts(app)} {import::undo_notice(app)} {afresh(page)}</main>
        <footer>
            <p>
                "Everything is calculated in this browser, and nothing that you type or import leaves it. "
                "Defaults are worked examples, not market rates. Figures are before tax."
            </p>
            <p>{concat!("GPU Break-even ", env!("CARGO_PKG_VERSION"))}</p>
        </footer>
        {dialog::view(app)}
    }
    .into_any()
}

/// Builds a view anew each time, where Leptos would reuse the last one's elements with their state.
pub fn afresh(build: impl Fn() -> AnyView + Send + 'static) -> AnyView {
    let outer = move || {
        let mut built = Some(build());
        move || built.take()
    };
    outer.into_any()
}

/// A link in a row of which one is the open page.
pub fn tab(name: &'static str, href: Signal<String>, is_open: Signal<bool>) -> AnyView {
    view! { <a href=move || href.get() aria-current=move || is_open.get().then_some("page")>{name}</a> }.into_any()
}

fn header(app: App) -> AnyView {
    let question = move |calculator: &'static Calculator| {
        let href = Signal::derive(move || app.href(&app.scenario_of(calculator), &Vec::new()));
        let is_open = Signal::derive(move || !app.on_import.get() && app.calculator.get() == calculator);
        tab(calculator.about.question, href, is_open)
    };
    let questions: Vec<_> = app.host.menu().into_iter().map(question).collect();
    let logo = app.host.logo.as_deref().map(|logo| view! { <img src=logo alt="" height="28" /> }.into_any());

    let is_blocked = move || app.drafts.at_fault().is_some();
    let copy_link = move |_| browser::copy(app, app.share_link(&app.options.read()), "Link copied");
    let open_memo = move |_| app.open(app.scenario.get(), app.options_with("view", MEMO));
    view! {
        <header>
            <p class="brand">{logo} {app.host.name.as_str()}</p>
            <nav class="tabs" aria-label="Questions">
                {questions}
                {tab(IMPORT_TITLE, Signal::derive(|| ["#/", IMPORT].concat()), Signal::derive(move || app.on_import.get()))}
            </nav>
            <div class="actions" hidden=move || app.on_import.get()>
                <button class="button" data-action="copy-link" disabled=is_blocked on:click=copy_link>"Copy link"</button>
                <button class="button" data-action="memo" disabled=is_blocked on:click=open_memo>"Memo"</button>
                <button class="button primary" data-action="excel" disabled=is_blocked on:click=move |_| excel::export(app)>
                    "Excel"
                </button>
            </div>
        </header>
    }
    .into_any()
}
