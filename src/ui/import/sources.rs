//! The ways that data comes in, and the list of what has.

use gloo::events::{EventListener, EventListenerOptions};
use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{ClipboardEvent, DragEvent, Event, File, FileList, HtmlInputElement};

use super::fields;
use super::store::Store;
use crate::import::screen::{Action, ListedFile};
use crate::ui::app::IMPORT;
use crate::ui::html::{Content, action, button, el, live, node};

fn files_in(list: Option<FileList>) -> Vec<File> {
    list.map(|list| {
        (0..list.length())
            .filter_map(|index| list.get(index))
            .collect()
    })
    .unwrap_or_default()
}

pub fn listen(store: Store) {
    let on = |name: &'static str, handle: fn(Store, &Event)| {
        let options = EventListenerOptions::enable_prevent_default();
        EventListener::new_with_options(&window(), name, options, move |event| {
            handle(store, event)
        })
        .forget();
    };
    on("dragover", drag);
    on("drop", drag);
    on("paste", paste);
}

fn drag(store: Store, event: &Event) {
    let data = event.unchecked_ref::<DragEvent>().data_transfer();
    let Some(data) = data.filter(|data| data.types().includes(&"Files".into(), 0)) else {
        return;
    };
    event.prevent_default();
    if event.type_() == "drop" {
        store.take(&files_in(data.files()));
        let _ = window().location().set_hash(&["/", IMPORT].concat());
    }
}

/// Anywhere on the import screen, other than in a setting.
fn paste(store: Store, event: &Event) {
    let in_a_field = event
        .target()
        .and_then(|target| target.dyn_into::<HtmlInputElement>().ok());
    let Some(data) = event.unchecked_ref::<ClipboardEvent>().clipboard_data() else {
        return;
    };
    if store.app.on_import.get() && in_a_field.is_none_or(|field| field.type_() == "file") {
        event.prevent_default();
        // A spreadsheet copies a picture of its cells beside their text.
        match data
            .get_data("text/plain")
            .ok()
            .filter(|text| !text.is_empty())
        {
            Some(text) => take_text(store, &text),
            None => store.take(&files_in(data.files())),
        }
    }
}

fn take_text(store: Store, text: &str) {
    let file =
        File::new_with_str_sequence(&js_sys::Array::of1(&JsValue::from(text)), "Pasted text");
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
    let read = action("Read this text", "read", move || {
        take_text(store, &std::mem::take(&mut *typed.write()))
    });
    let sample = action("Try sample data", "sample", move || {
        store.send(Action::TrySample)
    });
    let picker = el("label.drop")
        .child(node("b", "Drop files here, or choose them"))
        .child("CSV, Excel, JSON or text. They never leave this browser")
        .child(
            el("input.unseen")
                .attr("type", "file")
                .flag("multiple", true)
                .on("change", choose),
        );
    let pasted = el("textarea")
        .attr("rows", "1")
        .attr("aria-label", "Paste cells from a spreadsheet")
        .attr("placeholder", "Or paste cells from a spreadsheet")
        .property("value", move || typed.get())
        .on_value("input", move |text| typed.set(text));
    let sample = el("div.stack")
        .bind_flag("hidden", move || !store.screen.read().summary.is_empty())
        .child(sample);
    node(
        "div.card.stack.chooser",
        vec![
            picker.done(),
            pasted.done(),
            read,
            sample.done(),
            progress(store),
        ],
    )
}

fn progress(store: Store) -> AnyView {
    el("div.card.reading")
        .bind_flag("hidden", move || !store.work.read().is_reading)
        .child(
            el("p")
                .attr("role", "status")
                .child("Reading ")
                .child(live(move || store.work.read().file.clone())),
        )
        .child(
            el("progress")
                .attr("aria-label", "Share read")
                .property("value", move || store.work.read().share),
        )
        .child(action("Cancel", "cancel", move || store.cancel()))
        .done()
}

pub fn files(store: Store) -> AnyView {
    let row = move |file: &ListedFile| {
        let id = file.id;
        let link = |words: &'static str, hook, request: fn(u32) -> Action| {
            button("button.link", words, move || store.send(request(id)))
                .attr("data-action", hook)
                .done()
        };
        let review = file
            .can_review
            .then(|| link("Review", "review", Action::Review));
        let links = vec![review.done(), link("Remove", "remove", Action::Remove)];
        let about = store.renderer("").text(&file.about);
        node(
            "li",
            vec![
                node("b", file.name.clone()),
                node("p.note", about),
                node("div.row", links),
            ],
        )
    };
    let list = live(move || {
        store
            .screen
            .read()
            .files
            .iter()
            .map(row)
            .collect::<Vec<_>>()
    });
    el("section.card.stack.files")
        .attr("aria-label", "Files and settings")
        .bind_flag("hidden", move || store.screen.read().files.is_empty())
        .child(node("ul", list))
        .child(fields::settings(store, |screen| &screen.settings))
        .child(node(
            "p.note",
            "Files are kept only until you close or reload this page.",
        ))
        .done()
}
