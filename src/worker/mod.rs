//! Work that loads on first use and runs off the page's thread.
//!
//! The page holds a [`Bridge`] to each worker; a worker calls [`serve`] once and [`reply`] as often as it likes. The
//! other files here are each worker's messages.

mod bridge;
pub mod export;
pub mod finance;
pub mod import;
mod packing;
mod serve;
pub mod sweep;

pub use bridge::{Bridge, Failure};
pub use serve::{reply, serve};
