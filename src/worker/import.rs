//! The import worker's messages.
