//! The formula graph.
//!
//! A calculator declares inputs and named steps on a [`Builder`], which gives a [`Model`]: a list of nodes in which
//! each refers only to earlier ones. The results, the working, the sweep kernels and the Excel formulas all come from
//! that one list.
//!
//! Inside the graph a share is a fraction. Everywhere else values are in their shown unit, where 60 means 60%.

mod builder;
mod evaluate;
mod graph;
mod input;
mod unit;
pub mod words;

pub use builder::{Builder, Expr};
pub use evaluate::{Evaluation, Probe};
pub use graph::{Group, Model, Node, NodeId, Notice, Operation, Step};
pub use input::{Fault, Follows, Input, Role};
pub use unit::Unit;
