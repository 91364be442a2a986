//! What a declaration keeps of its inputs and steps, so that the compiler checks each use of them.

use serde::{Deserialize, Serialize};

use crate::NodeId;

/// An input. It can be set, and always has a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InputRef {
    pub(crate) index: usize,
    pub(crate) node: NodeId,
}

/// An input, or a step that has a result whenever the inputs are within their limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ValueRef(pub(crate) NodeId);

/// An input or a step that may have no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PartialRef(pub(crate) NodeId);

/// A step with a value in each month.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MonthlyRef(pub(crate) NodeId);

/// Something that holds, or does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition(pub(crate) NodeId);

impl InputRef {
    /// Its place among its model's inputs.
    pub fn index(self) -> usize {
        self.index
    }

    pub fn node(self) -> NodeId {
        self.node
    }
}

macro_rules! with_node {
    ($($handle:ty),*) => {$(
        impl $handle {
            pub fn node(self) -> NodeId {
                self.0
            }
        }
    )*};
}

with_node!(ValueRef, PartialRef, MonthlyRef, Condition);

impl From<InputRef> for ValueRef {
    fn from(input: InputRef) -> Self {
        Self(input.node)
    }
}

impl From<InputRef> for PartialRef {
    fn from(input: InputRef) -> Self {
        Self(input.node)
    }
}

impl From<ValueRef> for PartialRef {
    fn from(value: ValueRef) -> Self {
        Self(value.0)
    }
}
