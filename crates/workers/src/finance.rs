//! The finance worker's messages: the life view, comparisons and the memo. A request comes after a
//! ticket, and its [`Reply`] has the same one. Of requests that queue up, only the last is answered.

use document::Saved;
use model::report::Section;
use model::report::memo::Cover;
use serde::{Deserialize, Serialize};

pub const NAME: &str = "finance_worker";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Request {
    Life(Saved),
    Compare {
        scenarios: Vec<Saved>,
        /// Two positions in `scenarios`.
        bridge: (usize, usize),
        /// The page's.
        currency: String,
    },
    Memo(Saved, Cover),
}

/// Of a comparison, the last section is its bridge.
pub type Reply = (u32, Vec<Section>);
