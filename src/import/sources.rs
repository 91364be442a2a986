//! The ways that data comes in.

use document::Page;
use document::link::Pairs;
use gloo::events::{EventListener, EventListenerOptions};
use import_screen::Action;
use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::spawn_local;
use web_sys::{ClipboardEvent, DragEvent, Event, File, FileList, HtmlInputElement};

use super::store::{Store, use_store};
use crate::browser::scenario_file;
use crate::controls::Button;

fn files_in(list: Option<FileList>) -> Vec<File> {
    let Some(list) = list else { return Vec::new() };
    (0..list.length())
        .filter_map(|index| list.get(index))
        .collect()
}

pub fn listen(store: Store) {
    let on = |name: &'static str, handle: fn(Store, &Event)| {
        let options = EventListenerOptions::enable_prevent_default();
        let listener = move |event: &Event| handle(store, event);
        EventListener::new_with_options(&window(), name, options, listener).forget();
    };
    on("dragover", drag);
    on("drop", drag);
    on("paste", paste);
}

fn is_on_import(store: Store) -> bool {
    store.app.page.get_untracked() == Page::Import
}

fn drag(store: Store, event: &Event) {
    let data = event.unchecked_ref::<DragEvent>().data_transfer();
    let Some(data) = data.filter(|data| data.types().includes(&"Files".into(), 0)) else {
        return;
    };
    event.prevent_default();
    if event.type_() == "drop" {
        take_files(store, files_in(data.files()));
    }
}

/// A saved scenario is opened. Anything else is imported.
fn take_files(store: Store, files: Vec<File>) {
    store.expect_files();
    spawn_local(async move {
        let mut data = Vec::new();
        for file in files {
            match scenario_file::is_one(&file).await {
                true => scenario_file::open(store.app, file),
                false => data.push(file),
            }
        }
        store.take(&data);
        if !data.is_empty() && !is_on_import(store) {
            store
                .app
                .dispatch(document::Action::Go(Page::Import, Pairs::new()));
        }
    });
}

/// Anywhere on the import screen, other than in a field.
fn paste(store: Store, event: &Event) {
    let field = event
        .target()
        .and_then(|it| it.dyn_into::<HtmlInputElement>().ok());
    let Some(data) = event.unchecked_ref::<ClipboardEvent>().clipboard_data() else {
        return;
    };
    if is_on_import(store) && field.is_none_or(|field| field.type_() == "file") {
        event.prevent_default();
        // A spreadsheet copies a picture of its cells beside their text.
        match data.get_data("text/plain").ok().filter(|it| !it.is_empty()) {
            Some(text) => take_text(store, &text),
            None => take_files(store, files_in(data.files())),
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
    let choose = move |event: Event| {
        let input = event_target::<HtmlInputElement>(&event);
        take_files(store, files_in(input.files()));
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
