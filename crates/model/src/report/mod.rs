//! What the product says, as data: verdicts, advice, tables and charts.
//!
//! An evaluation becomes [`Section`]s of [`Block`]s, whose figures are still unrounded. Nothing here
//! knows about the browser, so every sentence is tested natively, and the page, the memo and the
//! workbook say the same.

mod axis;
mod blocks;
pub mod compare;
pub mod digits;
pub mod field;
mod finding;
pub mod glossary;
pub mod labels;
pub mod life;
pub mod memo;
pub mod messages;
mod overview;
mod remedy;
pub mod sensitivity;
mod sign;
mod verdict;
pub mod working;

pub use blocks::*;
pub use finding::{Explanation, Finding, key_figure, remark};
pub use overview::{curve, overview, percent, share_axis, words};
pub use remedy::Remedy;
pub use sign::{HALF_A_CENT, Sign};
pub use verdict::*;
