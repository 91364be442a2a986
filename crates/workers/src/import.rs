//! The import worker's messages.

use document::Saved;
use import_screen::{Request, Screen};
use serde::{Deserialize, Serialize};

pub const NAME: &str = "import_worker";

#[derive(Serialize, Deserialize)]
pub struct Message {
    /// Every `File` ever dropped. They are handles, so sending them copies nothing.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pub files: js_sys::Array,
    /// One for each calculator.
    pub scenarios: Vec<Saved>,
    pub request: Request,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    /// A file's name, and the share of it that has been read, from 0 to 1.
    Progress(String, f64),
    Done(Box<Screen>),
}
