//! The export worker's messages: a scenario goes in, and the bytes of a workbook come out.

use document::Saved;
use model::report::memo::Cover;
use serde::{Deserialize, Serialize};

pub const NAME: &str = "export_worker";

#[derive(Serialize, Deserialize)]
pub struct Request {
    pub scenario: Saved,
    pub cover: Cover,
    /// An amount in the millions, with its cents, as the page writes it.
    pub money_example: String,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    /// A file's name. Its bytes are attached.
    Workbook(String),
    /// A whole message for the user.
    Failed(String),
}
