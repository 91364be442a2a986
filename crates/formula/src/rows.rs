//! Rows, such as a plan's batches. Every row that there can be is unrolled into plain inputs and
//! steps, and an input counts those in use. That count chooses among branches as a switch does, so
//! the rest drop out of the months, the working and the kernels.

use crate::InputRef;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RowRef(pub(crate) usize);

#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// Such as `batch2`. The ids of its inputs and steps start with it.
    pub id: &'static str,
    /// Such as "Batch 2". So do their labels.
    pub label: &'static str,
    /// The input that counts the rows of its kind.
    pub count: InputRef,
    /// From 1.
    pub number: usize,
    pub handle: RowRef,
}

impl RowRef {
    /// Its place among its model's rows.
    pub fn index(self) -> usize {
        self.0
    }
}

impl Row {
    pub fn is_among(&self, count: f64) -> bool {
        self.number as f64 <= count
    }

    /// "Batch 2", or "Batch 2 (Oslo)".
    pub fn title(&self, name: &str) -> String {
        match name.trim() {
            "" => self.label.into(),
            name => [self.label, " (", name, ")"].concat(),
        }
    }
}

pub(crate) const LABEL_JOINT: &str = ": ";
