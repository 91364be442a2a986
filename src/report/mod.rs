//! What the product says, as data: verdicts, advice, tables and charts.
//!
//! An evaluation becomes [`Section`]s of [`Block`]s, with [`Text`] whose figures are still unrounded. Nothing here
//! knows about the browser, so every sentence is tested natively, and the page, the memo and the workbook say the same.

mod axis;
mod blocks;
pub mod cash_outputs;
pub mod compare;
pub mod digits;
pub mod field;
pub mod glossary;
pub mod labels;
pub mod life;
pub mod memo;
pub mod messages;
mod overview;
pub mod sensitivity;
mod text;
mod verdict;
pub mod working;

pub use blocks::*;
pub use overview::{cash_subject, left_out, main_chart, overview};
pub use text::{Content, Figure, Span, Style, Text, Tone, figure, text};
pub use verdict::{CLOSE, HALF_A_CENT, Verdict, Wording, verdict, wording};
