//! The worker's end of a bridge.

use gloo::events::EventListener;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

/// Hands each request to `handle`, for as long as the worker lives.
pub fn serve<Request: DeserializeOwned>(mut handle: impl FnMut(Request) + 'static) {
    EventListener::new(&scope(), "message", move |event| {
        handle(serde_wasm_bindgen::from_value(event.unchecked_ref::<MessageEvent>().data()).unwrap_throw());
    })
    .forget();
    // Requests sent before the wasm had loaded would have been lost, so the bridge waits for this.
    scope().post_message(&JsValue::NULL).unwrap_throw();
}

/// Sends a reply to the page.
pub fn reply(reply: &impl Serialize) {
    scope().post_message(&super::packing::pack(reply).unwrap_throw()).unwrap_throw();
}
