//! The export worker's messages.
