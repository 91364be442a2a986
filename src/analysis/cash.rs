//! The monthly cash table.
