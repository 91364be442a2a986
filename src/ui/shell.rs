//! The full page: its header, what stands under it, and its footer.

use leptos::prelude::*;

use super::app::{IMPORT, MEMO};
use super::html::{Content, afresh, button, effect, el, node};
use super::{App, browser, calculator, dialog, excel, import};
use crate::calculators::Calculator;

const IMPORT_TITLE: &str = "Your data";
const PROMISE: &str = "Everything is calculated in this browser, and nothing that you type or import leaves it. \
    Defaults are worked examples, not market rates. Figures are before tax.";

pub fn view(app: App) -> AnyView {
    import::start(app);
    effect(move || {
        let page = if app.on_import.get() {
            IMPORT_TITLE
        } else {
            app.calculator.get().about.question
        };
        document().set_title(&[page, " · ", app.host.name()].concat());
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
    vec![
        header(app),
        node(
            "main",
            vec![dialog::alerts(app), import::undo_notice(app), afresh(page)],
        ),
        node(
            "footer",
            vec![
                node("p", PROMISE),
                node("p", concat!("GPU Break-even ", env!("CARGO_PKG_VERSION"))),
            ],
        ),
        dialog::view(app),
    ]
    .done()
}

/// A link in a row of which one is the open page.
pub fn tab(
    name: &'static str,
    href: impl Fn() -> String + Send + 'static,
    is_open: impl Fn() -> bool + Send + 'static,
) -> AnyView {
    el("a")
        .bind("href", move || Some(href()))
        .bind("aria-current", move || is_open().then(|| "page".into()))
        .child(name)
        .done()
}

fn header(app: App) -> AnyView {
    let question = move |calculator: &'static Calculator| {
        let href = move || app.href(&app.scenario_of(calculator), &Vec::new());
        let is_open = move || !app.on_import.get() && app.calculator.get() == calculator;
        tab(calculator.about.question, href, is_open)
    };
    let mut questions: Vec<_> = app.host.menu().into_iter().map(question).collect();
    questions.push(tab(
        IMPORT_TITLE,
        || ["#/", IMPORT].concat(),
        move || app.on_import.get(),
    ));
    let logo = app.host.get("logo").map(|logo| {
        el("img")
            .attr("src", logo)
            .attr("alt", "")
            .attr("height", "28")
    });

    let copy_link =
        |app: App| browser::copy(app, app.share_link(&app.options.read()), "Link copied");
    let open_memo = |app: App| app.open(app.scenario.get(), app.options_with("view", MEMO));
    let header_action = move |selector, words: &'static str, hook, press: fn(App)| {
        let is_blocked = move || app.at_fault().is_some();
        button(selector, words, move || press(app))
            .attr("data-action", hook)
            .bind_flag("disabled", is_blocked)
    };
    let actions = el("div.actions")
        .bind_flag("hidden", move || app.on_import.get())
        .child(header_action(
            "button.button",
            "Copy link",
            "copy-link",
            copy_link,
        ))
        .child(header_action("button.button", "Memo", "memo", open_memo))
        .child(header_action(
            "button.button.primary",
            "Excel",
            "excel",
            excel::export,
        ));
    el("header")
        .child(el("p.brand").child(logo).child(app.host.name()))
        .child(
            el("nav.tabs")
                .attr("aria-label", "Questions")
                .child(questions),
        )
        .child(actions)
        .done()
}
