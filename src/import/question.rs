//! What the page asks when a file leaves something open, and what the user answers. Both cross to the worker.

use serde::{Deserialize, Serialize};

/// The chosen option's value, by field id.
pub type Answers = Vec<(String, String)>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Question {
    /// Why the file cannot be read without help.
    pub reason: String,
    pub warnings: Vec<String>,
    /// A query or command that gives a clearer file.
    pub command: Option<String>,
    /// The file's column names, then its first rows.
    pub preview: Vec<Vec<String>>,
    pub fields: Vec<Field>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Field {
    pub id: String,
    pub label: String,
    /// Each option's value and wording.
    pub options: Vec<(String, String)>,
    pub proposal: String,
    /// Unlikely to need a change, so it is folded away.
    pub minor: bool,
}
