//! Exports, read into measures.
