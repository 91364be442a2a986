//! Handing things to the user: a file, or text on the clipboard.

use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use super::App;
use crate::report::{Block, Section};

#[wasm_bindgen(module = "/src/ui/browser.js")]
extern "C" {
    pub fn download(name: &str, blob: &Blob);
    #[wasm_bindgen(js_name = copy)]
    fn write_to_clipboard(text: &str, done: JsValue);
}

/// Says `done`, or shows the text to copy by hand where the browser keeps the clipboard from the page.
pub fn copy(app: App, text: String, done: &'static str) {
    let by_hand = Section::wide("Select this and copy it".into(), vec![Block::Command(text.clone())]);
    let after = move |copied: bool| if copied { app.status.set(done) } else { app.dialog.set(Some(by_hand)) };
    write_to_clipboard(&text, Closure::once_into_js(after));
}
