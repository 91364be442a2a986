//! The ways that data comes in.

use import_screen::Action;
use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{ClipboardEvent, Event, File, HtmlInputElement};

use super::store::{Store, use_store};
use crate::controls::Button;

/// Anywhere on the import page, other than in a field.
fn paste(store: Store, event: &Event) {
    let field = event
        .target()
        .and_then(|it| it.dyn_into::<HtmlInputElement>().ok());
    let Some(data) = event.unchecked_ref::<ClipboardEvent>().clipboard_data() else {
        return;
    };
    if field.is_none_or(|field| field.type_() == "file") {
        event.prevent_default();
        // A spreadsheet copies a picture of its cells beside their text.
        match data.get_data("text/plain").ok().filter(|it| !it.is_empty()) {
            Some(text) => take_text(store, &text),
            None => store.inbox.take(data.files()),
        }
    }
}

fn take_text(store: Store, text: &str) {
    let parts = js_sys::Array::of1(&JsValue::from(text));
    store.take(
        File::new_with_str_sequence(&parts, "Pasted text")
            .ok()
            .as_slice(),
    );
}

#[component]
pub fn Chooser() -> impl IntoView {
    let store = use_store();
    let pasting = window_event_listener(ev::paste, move |event| paste(store, &event));
    on_cleanup(move || pasting.remove());
    let choose = move |event: Event| {
        let input = event_target::<HtmlInputElement>(&event);
        store.inbox.take(input.files());
        // Otherwise choosing the same file again would be no change.
        input.set_value("");
    };
    // For text that came without a paste event: typed, dragged, or put in by a phone's keyboard.
    let typed = RwSignal::new(String::new());
    let read = move || take_text(store, &std::mem::take(&mut *typed.write()));
    view! {
        <div class="card stack chooser">
            <label class="drop">
                <b>"Drop files here, or choose them"</b>
                "CSV, Excel, JSON or text. They never leave this browser"
                <input class="unseen" type="file" multiple on:change=choose />
            </label>
            <textarea
                rows="1"
                aria-label="Paste cells from a spreadsheet"
                placeholder="Or paste cells from a spreadsheet"
                prop:value=move || typed.get()
                on:input=move |event| typed.set(event_target_value(&event))
            />
            <Button label="Read this text" hook="read" on_press=read />
            <div class="stack" hidden=move || !store.screen.read().summary.is_empty()>
                <Button label="Try sample data" hook="sample" on_press=move || store.send(Action::TrySample) />
            </div>
            <div class="card reading" hidden=move || !store.work.read().is_reading>
                <p role="status">"Reading " {move || store.work.read().file.clone()}</p>
                <progress aria-label="Share read" prop:value=move || store.work.read().share />
                <Button label="Cancel" hook="cancel" on_press=move || store.cancel() />
            </div>
        </div>
    }
    .into_any()
}
