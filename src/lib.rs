//! GPU Break-even. Each module depends only on those above it; see `docs/architecture.md`.

pub mod sweep;

pub mod import;

#[cfg(feature = "workbook")]
pub mod workbook;
