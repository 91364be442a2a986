//! What lies over the page or at its top: the dialog, the alerts, and a few words on what was just done.

use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlDialogElement};

use super::App;
use super::html::{Content, alert, button, effect, el, find, live, node};

const STATUS_MS: u32 = 2500;

pub fn view(app: App) -> AnyView {
    effect(move || {
        match (
            find::<HtmlDialogElement>("dialog"),
            app.dialog.read().is_some(),
        ) {
            (Some(dialog), true) => {
                _ = dialog.show_modal();
                // A figure in the dialog may have replaced its content, and itself with it.
                _ = dialog.focus();
            }
            (Some(dialog), false) => dialog.close(),
            (None, _) => {}
        }
    });
    let close = move || app.dialog.set(None);
    let close_from_backdrop = move |event: Event| {
        if event
            .target()
            .is_some_and(|target| target.has_type::<HtmlDialogElement>())
        {
            close();
        }
    };
    let content = move || {
        let renderer = app.renderer();
        app.dialog.read().as_ref().map(|section| {
            let title = el("h2")
                .attr("id", "dialog-title")
                .child(renderer.plain(&section.title));
            vec![title.done(), renderer.blocks(&section.blocks)]
        })
    };
    let dialog = el("dialog")
        .attr("tabindex", "-1")
        .attr("aria-labelledby", "dialog-title")
        .on("close", move |_| close())
        .on("click", close_from_backdrop)
        .child(
            el("div.stack")
                .child(button("button.button.close", "Close", close))
                .child(live(content)),
        );
    vec![dialog.done(), status(app)].done()
}

fn status(app: App) -> AnyView {
    let mut timer = None;
    effect(move || {
        // Dropping a timer cancels it.
        drop(timer.take());
        timer = (!app.status.get().is_empty())
            .then(|| Timeout::new(STATUS_MS, move || app.status.set("")));
    });
    el("p.status")
        .attr("role", "status")
        .child(live(move || app.status.get()))
        .done()
}

pub fn alerts(app: App) -> AnyView {
    live(move || {
        let (renderer, alerts) = (app.renderer(), app.alerts.read());
        let messages: Vec<_> = alerts
            .iter()
            .map(|words| node("p", renderer.text(words)))
            .collect();
        let dismiss = move || app.alerts.set(Vec::new());
        (!messages.is_empty()).then(|| {
            el("div.alerts").child(alert("div", messages)).child(button(
                "button.button",
                "Dismiss",
                dismiss,
            ))
        })
    })
}
