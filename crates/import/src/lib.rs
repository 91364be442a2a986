//! From the files that people really have to a calculator's inputs.
//!
//! `read` turns a file's bytes into `records`, stopping with a `problem` or a question where it must; `measure` turns
//! every file's records into figures; `pairing` proposes inputs from those; and `report` says it all as sections. A
//! `session` holds what has been read. Only [`screen`], which crosses to the page, is always compiled.

pub mod screen;

mod account;
pub mod calendar;
pub mod commands;
pub mod doubt;
mod form;
mod measure;
mod metrics;
mod mig;
mod pairing;
mod problem;
mod read;
mod records;
mod report;
mod samples;
mod session;
mod settings;
mod synthetic;

pub use {
    read::Source,
    session::{Session, Upload},
};
