//! An import's figures month by month. They stay with the scenario that they were applied to.

use formula::Unit;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MeasuredMonths {
    /// The code of the currency that its amounts are in.
    pub currency: String,
    /// Each month's name.
    pub months: Vec<String>,
    pub columns: Vec<MeasuredColumn>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MeasuredColumn {
    pub label: String,
    pub unit: Unit,
    /// One for each month, in the shown unit.
    pub values: Vec<Option<f64>>,
}
