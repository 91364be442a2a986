//! Maps of one result over two inputs.
//!
//! A link's options become [`settings::Settings`], and with its scenario a [`job::Job`]. The job is lowered to a
//! [`plan::Plan`], which [`cpu`] or [`gpu`] works through in [`tiles`]; [`engines`] picks between them. The cells are
//! then shown by [`picture`], [`contour`] and [`findings`], or saved by [`csv`].
//!
//! Engines work in f32, and only colour cells. Any figure that the user reads comes from the job, in f64.

pub mod menus;
pub mod settings;
pub mod spread;

#[cfg(feature = "sweep")]
pub mod contour;
#[cfg(feature = "sweep")]
pub mod cpu;
#[cfg(feature = "sweep")]
pub mod csv;
#[cfg(feature = "sweep")]
mod cursor;
#[cfg(feature = "sweep")]
pub mod engines;
#[cfg(feature = "sweep")]
pub mod findings;
#[cfg(feature = "sweep")]
pub mod gpu;
#[cfg(feature = "sweep")]
pub mod job;
#[cfg(feature = "sweep")]
pub mod picture;
#[cfg(feature = "sweep")]
pub mod plan;
#[cfg(feature = "sweep")]
pub mod tiles;
#[cfg(feature = "sweep")]
pub mod wgsl;
