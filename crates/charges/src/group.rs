//! A group, with the hours that it held in one period.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Group {
    /// Empty for hours with no group.
    pub name: String,
    /// Its names in the files.
    pub members: Vec<String>,
    /// Places in [`Charges::types`](crate::Charges::types), with their hours.
    pub by_type: Vec<(usize, f64)>,
    pub hours: f64,
    pub weighted: f64,
    pub lost: f64,
}

impl Group {
    pub fn is_renamed(&self) -> bool {
        self.members != [self.name.as_str()]
    }
}
