//! The export worker's messages: a scenario goes in, and the bytes of a workbook come out.

use js_sys::Uint8Array;
use serde::{Deserialize, Serialize};

use crate::report::Table;
use crate::report::memo::Cover;

#[derive(Serialize, Deserialize)]
pub struct Request {
    /// As `scenario::link::write` gives it.
    pub scenario: String,
    pub cover: Cover,
    pub measured: Option<Table>,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Workbook(#[serde(with = "serde_wasm_bindgen::preserve")] Uint8Array),
    /// Why there is none.
    Failed(String),
}

#[cfg(feature = "workbook")]
pub fn answer(request: Request) -> Reply {
    let Some(link) = crate::scenario::link::open(&request.scenario) else {
        return Reply::Failed("the scenario names no calculator".into());
    };
    match crate::workbook::write(&link.scenario, &request.cover, request.measured.as_ref()) {
        Ok(bytes) => Reply::Workbook(bytes[..].into()),
        Err(error) => Reply::Failed(error.to_string()),
    }
}
