//! Handing things to the user: a file, or text on the clipboard.

use js_sys::Array;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, BlobPropertyBag};

use super::App;
use crate::report::{Block, Section};

#[wasm_bindgen(module = "/src/ui/browser.js")]
extern "C" {
    pub fn download(name: &str, blob: &Blob);
    #[wasm_bindgen(js_name = copy)]
    fn write_to_clipboard(text: &str, done: JsValue);
}

/// `content` is a string or bytes.
pub fn save(app: App, name: &str, content: &JsValue, media_type: &str) {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    if let Ok(blob) = Blob::new_with_u8_array_sequence_and_options(&Array::of1(content), &options) {
        download(name, &blob);
        app.status.set("Saved to your downloads");
    }
}

/// Says `done`, or shows the text to copy by hand where the browser keeps the clipboard from the page.
pub fn copy(app: App, text: String, done: &'static str) {
    let by_hand = Section::wide(
        "Select this and copy it".into(),
        vec![Block::Command(text.clone())],
    );
    let after = move |copied: bool| {
        if copied {
            app.status.set(done)
        } else {
            app.dialog.set(Some(by_hand))
        }
    };
    write_to_clipboard(&text, Closure::once_into_js(after));
}
