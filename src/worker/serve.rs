//! The worker's end of a bridge.

use gloo::events::EventListener;
use js_sys::{Array, Uint8ClampedArray};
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
        handle(
            serde_wasm_bindgen::from_value(event.unchecked_ref::<MessageEvent>().data())
                .unwrap_throw(),
        );
    })
    .forget();
    // Requests sent before the wasm had loaded would have been lost, so the bridge waits for this.
    scope().post_message(&JsValue::NULL).unwrap_throw();
}

/// Sends a reply to the page.
pub fn reply(reply: &impl Serialize) {
    let message = super::packing::pack(reply).unwrap_throw();
    // A map's pixels are handed over, which saves two copies of them.
    let pixels = message
        .iter()
        .filter_map(|part| part.dyn_into::<Uint8ClampedArray>().ok());
    let handed_over: Array = pixels.map(|pixels| pixels.buffer()).collect();
    scope()
        .post_message_with_transfer(&message, &handed_over)
        .unwrap_throw();
}
