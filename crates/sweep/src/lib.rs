//! Maps of one result over two inputs.
//!
//! A scenario and a map's settings become a [`job::Job`]. The job is lowered to a [`plan::Plan`],
//! which [`cpu`] or [`gpu`] works through in [`tiles`]; [`engines`] picks between them. The cells
//! are then shown by [`picture`], [`contour`] and [`findings`], or saved by [`csv`].
//!
//! Engines work in f32, and only colour cells. Any figure that the user reads comes from the job,
//! in f64.

pub mod contour;
pub mod cpu;
pub mod csv;
mod cursor;
pub mod engines;
pub mod findings;
pub mod gpu;
pub mod job;
mod lowering;
mod packs;
pub mod picture;
pub mod plan;
mod schedule;
mod stores;
pub mod subject;
mod sums;
pub mod tiles;
mod values;
pub mod wgsl;
