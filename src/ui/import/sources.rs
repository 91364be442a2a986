//! The ways that data comes in, and the list of what has.

use gloo::events::{EventListener, EventListenerOptions};
use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{ClipboardEvent, DragEvent, Event, File, FileList, HtmlInputElement};

use super::store::Store;
use super::{button, fields, group, live, note};
use crate::import::screen::{Action, ListedFile};
use crate::ui::app::IMPORT;

fn files_in(list: Option<FileList>) -> Vec<File> {
    list.map(|list| (0..list.length()).filter_map(|index| list.get(index)).collect()).unwrap_or_default()
}

pub fn listen(store: Store) {
    let on = |name: &'static str, handle: fn(Store, &Event)| {
        let options = EventListenerOptions::enable_prevent_default();
        EventListener::new_with_options(&window(), name, options, move |event| handle(store, event)).forget();
    };
    on("dragover", drag);
    on("drop", drag);
    on("paste", paste);
}

fn drag(store: Store, event: &Event) {
    let data = event.unchecked_ref::<DragEvent>().data_transfer();
    let Some(data) = data.filter(|data| data.types().includes(&"Files".into(), 0)) else { return };
    event.prevent_default();
    if event.type_() == "drop" {
        store.take(&files_in(data.files()));
        let _ = window().location().set_hash(&["/", IMPORT].concat());
    }
}

/// Anywhere on the import screen, other than in a setting.
fn paste(store: Store, event: &Event) {
    let in_a_field = event.target().and_then(|target| target.dyn_into::<HtmlInputElement>().ok());
    let Some(data) = event.unchecked_ref::<ClipboardEvent>().clipboard_data() else { return };
    if store.app.on_import.get() && in_a_field.is_none_or(|field| field.type_() == "file") {
        event.prevent_default();
        // A spreadsheet copies a picture of its cells beside their text.
        match data.get_data("text/plain").ok().filter(|text| !text.is_empty()) {
            Some(text) => take_text(store, &text),
            None => store.take(&files_in(data.files())),
        }
    }
}

fn take_text(store: Store, text: &str) {
    let file = File::new_with_str_sequence(&js_sys::Array::of1(&JsValue::from(text)), "Pasted text");
    store.take(file.ok().as_slice());
}

pub fn chooser(store: Store) -> AnyView {
    let choose = move |event: Event| {
        let input = event_target::<HtmlInputElement>(&event);
        store.take(&files_in(input.files()));
        // Otherwise choosing the same file again would be no change.
        input.set_value("");
    };
    // For text that came without a paste event: typed, dragged, or inserted by a phone's keyboard.
    let typed = RwSignal::new(String::new());
    let read = button(
        "Read this text",
        "button",
        Some("read"),
        Box::new(move || take_text(store, &std::mem::take(&mut *typed.write()))),
    );
    let sample = button("Try sample data", "button", Some("sample"), Box::new(move || store.send(Action::TrySample)));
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
            ></textarea>
            {read}
            <div class="stack" hidden=move || !store.screen.read().summary.is_empty()>{sample}</div>
            {progress(store)}
        </div>
    }
    .into_any()
}

fn progress(store: Store) -> AnyView {
    let cancel = button("Cancel", "button", Some("cancel"), Box::new(move || store.cancel()));
    view! {
        <div class="card reading" hidden=move || !store.work.read().is_reading>
            <p role="status">"Reading " {move || store.work.read().file.clone()}</p>
            <progress aria-label="Share read" prop:value=move || store.work.read().share></progress>
            {cancel}
        </div>
    }
    .into_any()
}

pub fn files(store: Store) -> AnyView {
    let row = move |file: &ListedFile| {
        let id = file.id;
        let mut links = Vec::new();
        if file.can_review {
            links.push(button("Review", "link", Some("review"), Box::new(move || store.send(Action::Review(id)))));
        }
        links.push(button("Remove", "link", Some("remove"), Box::new(move || store.send(Action::Remove(id)))));
        let about = store.renderer("").text(&file.about);
        view! { <li><b>{file.name.clone()}</b> <p class="note">{about}</p> {group("row", links)}</li> }.into_any()
    };
    let list = live(Box::new(move || store.screen.read().files.iter().map(row).collect::<Vec<_>>().into_any()));
    view! {
        <section class="card stack files" aria-label="Files and settings" hidden=move || store.screen.read().files.is_empty()>
            <ul>{list}</ul>
            {fields::settings(store, |screen| &screen.settings)}
            {note("Files are kept only until you close or reload this page.")}
        </section>
    }
    .into_any()
}
