//! From the files that people really have to a calculator's inputs.
//!
//! `read` turns a file's bytes into `records`, stopping with a `problem` or a `question` where it must; `measure` turns
//! every file's records into figures; `pairing` proposes inputs from those; and `report` says it all as sections. A
//! `session` holds what has been read. Only [`question`] and [`summary`], which cross to the page, are always compiled.

pub mod question;

#[cfg(feature = "import")]
mod calendar;
#[cfg(feature = "import")]
pub mod commands;
#[cfg(feature = "import")]
pub mod form;
#[cfg(feature = "import")]
pub mod measure;
#[cfg(feature = "import")]
mod metrics;
#[cfg(feature = "import")]
pub mod problem;
#[cfg(feature = "import")]
pub mod read;
#[cfg(feature = "import")]
mod records;
#[cfg(feature = "import")]
pub mod samples;
