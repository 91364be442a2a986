//! The sweep worker's messages.
