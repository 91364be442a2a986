//! A reply on its way to the page: a list of its bytes in postcard, and then the browser objects that it refers to.
//!
//! Replies hold whole reports. Reading them from JavaScript objects would take a tenth of the page's size budget.

use std::cell::RefCell;

use js_sys::{Array, Uint8Array};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::{JsCast, JsValue};

thread_local! {
    /// The message that is being packed or unpacked.
    static MESSAGE: RefCell<Array> = RefCell::default();
}

pub fn pack(reply: &impl Serialize) -> Option<Array> {
    MESSAGE.set(Array::new_with_length(1));
    let bytes = postcard::to_allocvec(reply).ok()?;
    let message = MESSAGE.take();
    message.set(0, Uint8Array::from(&bytes[..]).into());
    Some(message)
}

pub fn unpack<Reply: DeserializeOwned>(message: JsValue) -> Option<Reply> {
    let message: Array = message.unchecked_into();
    let bytes = message.get(0).unchecked_into::<Uint8Array>().to_vec();
    MESSAGE.set(message);
    let reply = postcard::from_bytes(&bytes).ok();
    MESSAGE.take();
    reply
}

/// For `#[serde(with)]`, on a field of a reply that is a browser object, such as a blob or an image.
pub mod attached {
    use serde::{Deserialize, Deserializer, Serializer};
    use wasm_bindgen::JsCast;

    use super::MESSAGE;

    pub fn serialize<S: Serializer>(
        object: &impl JsCast,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(MESSAGE.with_borrow(|message| message.push(object.as_ref()) - 1))
    }

    pub fn deserialize<'de, D: Deserializer<'de>, T: JsCast>(
        deserializer: D,
    ) -> Result<T, D::Error> {
        u32::deserialize(deserializer)
            .map(|place| MESSAGE.with_borrow(|message| message.get(place).unchecked_into()))
    }
}
