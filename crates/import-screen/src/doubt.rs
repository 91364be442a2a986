//! A doubt that could move a figure, with the choices that settle it.

use serde::{Deserialize, Serialize};

use crate::Action;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    CutOff,
    Period,
    Overlap,
    LeftOut,
    Unlabelled,
}

impl Kind {
    /// The value of the page's `data-warning` hook.
    pub fn hook(self) -> &'static str {
        match self {
            Self::CutOff => "cut-off",
            Self::Period => "period",
            Self::Overlap => "overlap",
            Self::LeftOut => "left-out",
            Self::Unlabelled => "unlabelled",
        }
    }
}

/// The kinds of data that each have a period of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Topic {
    /// Of GPUs and of model servers.
    Readings,
    Requests,
    Jobs,
    Sales,
    Costs,
}

impl Topic {
    pub fn name(self) -> &'static str {
        match self {
            Self::Readings => "Readings",
            Self::Requests => "Requests",
            Self::Jobs => "Jobs",
            Self::Sales => "Billing",
            Self::Costs => "Bills paid",
        }
    }
}

/// What a later file does to an earlier one that covers the same things and time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Overlap {
    Replaces,
    Adds,
    /// Rows that both hold count once, and the others add.
    Merges,
}

/// How to count hosts that never name a workload, beside hosts that do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Unlabelled {
    Unknown,
    Allocated,
    Unallocated,
}

/// Raised only while it is unsettled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Doubt {
    pub kind: Kind,
    /// What is in doubt, and what is assumed meanwhile.
    pub words: String,
    pub choices: Vec<Choice>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub label: String,
    pub action: Action,
}

impl Doubt {
    pub fn new(kind: Kind, words: impl Into<String>) -> Self {
        Self {
            kind,
            words: words.into(),
            choices: Vec::new(),
        }
    }

    pub fn or(mut self, label: impl Into<String>, action: Action) -> Self {
        self.choices.push(Choice {
            label: label.into(),
            action,
        });
        self
    }
}
