//! From the files that people really have to a calculator's inputs.
//!
//! `read` turns a file's bytes into `records`, stopping with a `problem` or a question where it must; `measure` turns
//! every file's records into figures; `pairing` proposes inputs from those; and `report` says it all as sections. A
//! `session` holds what has been read. Only [`screen`], which crosses to the page, is always compiled.

pub mod screen;

#[cfg(feature = "import")]
mod calendar;
#[cfg(feature = "import")]
pub mod commands;
#[cfg(feature = "import")]
mod form;
#[cfg(feature = "import")]
mod measure;
#[cfg(feature = "import")]
mod metrics;
#[cfg(feature = "import")]
mod pairing;
#[cfg(feature = "import")]
mod problem;
#[cfg(feature = "import")]
mod read;
#[cfg(feature = "import")]
mod records;
#[cfg(feature = "import")]
mod report;
#[cfg(feature = "import")]
mod samples;
#[cfg(feature = "import")]
mod session;
#[cfg(feature = "import")]
mod settings;
#[cfg(feature = "import")]
mod synthetic;

#[cfg(feature = "import")]
pub use {
    read::Source,
    session::{Session, Upload},
};
