//! What the browser holds for the user, and what it hands to them.

pub mod address;
pub mod handover;

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

/// Work that would hold up a key waits this long for the next.
pub const TYPING_PAUSE_MS: u32 = 200;

pub fn find(selector: &str) -> Option<HtmlElement> {
    Some(document().query_selector(selector).ok()??.unchecked_into())
}

/// Unfolds whatever hides the element, and gives it the focus.
pub fn focus(selector: &str) {
    let Some(element) = find(selector) else {
        return;
    };
    while let Ok(Some(folded)) = element.closest("details:not([open])") {
        _ = folded.set_attribute("open", "");
    }
    _ = element.focus();
}
