//! What lies over the page or at its top: the dialog, the alerts, and a few words on what was just done.

use gloo::timers::callback::Timeout;
use leptos::html::Dialog;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use super::App;

const STATUS_MS: u32 = 2500;

pub fn view(app: App) -> AnyView {
    let element = NodeRef::<Dialog>::new();
    Effect::new(move || match (element.get(), app.dialog.read().is_some()) {
        (Some(dialog), true) => {
            let _ = dialog.show_modal();
            // A figure in the dialog may have replaced its content, and itself with it.
            let _ = dialog.focus();
        }
        (Some(dialog), false) => dialog.close(),
        (None, _) => {}
    });
    // Each run drops the timer of the run before it.
    Effect::new(move |_: Option<Option<Timeout>>| {
        (!app.status.get().is_empty()).then(|| Timeout::new(STATUS_MS, move || app.status.set("")))
    });
    let close_from_backdrop = move |event: web_sys::MouseEvent| {
        if event.target().is_some_and(|target| target.has_type::<web_sys::HtmlDialogElement>()) {
            app.dialog.set(None);
        }
    };
    let content = move || {
        let renderer = app.renderer();
        app.dialog.read().as_ref().map(|section| {
            view! {
                <h2 id="dialog-title">{renderer.plain(&section.title)}</h2>
                {renderer.blocks(&section.blocks)}
            }
            .into_any()
        })
    };
    view! {
        <dialog
            node_ref=element
            tabindex="-1"
            aria-labelledby="dialog-title"
            on:close=move |_| app.dialog.set(None)
            on:click=close_from_backdrop
        >
            <div class="stack">
                <button class="button close" on:click=move |_| app.dialog.set(None)>"Close"</button>
                {content}
            </div>
        </dialog>
        <p class="status" role="status">{move || app.status.get()}</p>
    }
    .into_any()
}

pub fn alerts(app: App) -> AnyView {
    let list = move || {
        let (renderer, alerts) = (app.renderer(), app.alerts.read());
        let messages: Vec<_> = alerts.iter().map(|alert| view! { <p>{renderer.text(alert)}</p> }.into_any()).collect();
        (!messages.is_empty()).then(|| {
            view! {
                <div class="alerts">
                    <div role="alert">{messages}</div>
                    <button class="button" on:click=move |_| app.alerts.set(Vec::new())>"Dismiss"</button>
                </div>
            }
            .into_any()
        })
    };
    list.into_any()
}
