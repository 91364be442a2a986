//! When a doubt is worth raising, and what the user has decided about those raised.

use serde::{Deserialize, Serialize};

use crate::calendar::Period;
pub use crate::screen::{Doubt, Kind, Overlap, Topic, Unlabelled};

/// The share of a figure below which a doubt is not worth a warning.
pub const MATERIAL: f64 = 0.01;

/// What the user has said about the files together. Anything unsaid is inferred.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Decisions {
    pub periods: Vec<(Topic, Period)>,
    /// Topics whose inferred period the user has found right.
    pub accepted_periods: Vec<Topic>,
    /// By the id of the later file.
    pub overlaps: Vec<(u32, Overlap)>,
    pub unlabelled: Option<Unlabelled>,
}

impl Decisions {
    pub fn period(&self, topic: Topic) -> Option<Period> {
        let set = self.periods.iter().find(|(other, _)| *other == topic);
        set.map(|(_, period)| *period)
    }

    pub fn overlap(&self, later_file: u32) -> Option<Overlap> {
        let decided = self.overlaps.iter().find(|(file, _)| *file == later_file);
        decided.map(|(_, overlap)| *overlap)
    }
}
