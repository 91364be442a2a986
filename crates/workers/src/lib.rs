//! Work that loads on first use and runs off the page's thread.
//!
//! The page holds a [`Bridge`] to each worker. A worker, in `bin/`, calls [`serve`] once and
//! [`reply`] as often as it likes. The other modules are each worker's messages.
//!
//! A request is a JavaScript object, and a scenario in it is a [`document::Saved`]. A reply is
//! postcard, since it holds whole reports, and reading those from JavaScript objects would take a
//! tenth of the page's size budget.

mod bridge;
pub mod export;
pub mod finance;
pub mod import;
mod serve;
pub mod sweep;

pub use bridge::{Answer, Bridge, Failure};
pub use serve::{open, reply, reply_with, serve};
