//! The formula graph.
//!
//! A calculator declares inputs and named steps on a [`Builder`], and keeps the handles that it is
//! given. That makes a [`Model`]: a list of nodes in which each refers to earlier ones, or to a
//! step's value a month before. An [`Evaluation`] holds their values, and [`say!`] puts those into
//! sentences. The working, the sweep kernels and the Excel formulas all come from the same list.
//!
//! Inside the graph a share is a fraction. Everywhere else values are in their shown unit, where
//! 60 means 60%.
//!
//! ```
//! use formula::{Builder, Input, Unit, say};
//! let mut b = Builder::default();
//! let rate = Input::new(Unit::Price, "rate", "Rate", 2.0).declare(&mut b);
//! let day = b.output(Unit::Money, "day", "A day").is(24.0 * rate);
//! let model = b.finish();
//! let now = model.evaluate(&[2.0]);
//! assert_eq!(now.value(day), 48.0);
//! say!(now, "At {rate} a day earns {day}");
//! ```
//!
//! A misspelt name does not compile, and nor does a gap that nothing fills:
//!
//! ```compile_fail,E0425
//! # let mut b = formula::Builder::default();
//! # let rate = formula::Input::new(formula::Unit::Price, "rate", "Rate", 2.0).declare(&mut b);
//! # let model = b.finish();
//! formula::say!(model.evaluate(&[2.0]), "At {rat}");
//! ```
//!
//! ```compile_fail
//! formula::text!("From {} to {}", "here");
//! ```

mod builder;
mod evaluate;
mod expr;
pub mod gaps;
mod graph;
mod handle;
mod input;
mod months;
mod node;
mod operation;
pub mod rate_of_return;
mod reasons;
mod rows;
mod switches;
pub mod text;
mod timeline;
mod unit;
pub mod words;

pub use builder::{Builder, GroupRef, StepDraft};
pub use evaluate::{Evaluation, Probe};
pub use expr::{Expr, Formula, Previous};
pub use graph::{Caution, Group, Model, Months, Name, Notice, Step};
pub use handle::{Condition, InputRef, MonthlyRef, PartialRef, ValueRef};
pub use input::{Fault, Follows, Input, Role};
pub use node::{Node, NodeId, Phase};
pub use operation::{Fold, Operation};
pub use rows::{Row, RowRef};
pub use sentence::{say, text};
pub use text::{Content, Figure, Span, Style, Text, Tone, figure};
pub use unit::Unit;
