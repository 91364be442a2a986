//! What the full page (`main.rs`) and the embed (`embed/main.rs`) share. Each holds one
//! [`app::App`], draws what `model::report` says about the work on screen, and does no arithmetic of
//! the model.
//!
//! Every control sends a [`document::Action`] to [`app::App::dispatch`]. The views, the address and
//! the browser's storage all follow from the state that comes of it.

pub mod answer;
pub mod app;
pub mod browser;
pub mod controls;
mod dialog;
pub mod in_turn;
pub mod inputs;
pub mod loading;
pub mod open;
pub mod overlays;
pub mod report;
