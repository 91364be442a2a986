//! What the product says, as data: verdicts, advice, tables and charts.
//!
//! An evaluation becomes [`Section`]s of [`Block`]s, with [`Text`] whose figures are still unrounded. Nothing here
//! knows about the browser, so every sentence is tested natively, and the page, the memo and the workbook say the same.

mod axis;
mod blocks;
pub mod compare;
pub mod digits;
pub mod life;
pub mod memo;
pub mod sensitivity;
mod text;

pub use blocks::*;
pub use text::{Content, Figure, Span, Style, Text, Tone, figure, text};
