//! GPU Break-even. Each module depends only on those above it; see `docs/architecture.md`.

pub mod formula;

pub mod calculators;

pub mod scenario;

pub mod analysis;

pub mod report;

pub mod sweep;

pub mod import;

#[cfg(feature = "workbook")]
pub mod workbook;

#[cfg(feature = "browser")]
pub mod locale;

#[cfg(feature = "browser")]
pub mod worker;

#[cfg(feature = "page")]
pub mod ui;
