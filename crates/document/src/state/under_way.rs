//! What a tab remembers of the edits that are under way. The document holds none of it.

use formula::{InputRef, Text};
use model::scenario::Scenario;

use crate::Control;

/// A field's text while it has the focus, or for as long as it is at fault.
#[derive(Clone, Debug, PartialEq)]
pub struct Typing {
    pub(super) work: String,
    pub(super) control: Control,
    pub text: String,
    /// Why the text is not in use.
    pub fault: Option<Text>,
    /// What the text reads as, even if the input cannot take it.
    pub(super) number: Option<f64>,
}

impl Typing {
    pub(super) fn is_in(&self, work: &str) -> bool {
        self.work == work
    }
}

/// The control that the last actions were all on, and the scenario from before them.
pub(super) type Run = Option<(Control, Scenario)>;

/// A typed or measured value that stayed as it was while the size that it is for changed.
pub(super) struct LeftBehind {
    pub work: String,
    pub follower: InputRef,
    /// The size when the value was given.
    pub size: f64,
}
