//! What is worked out on top of the formula graph, in plain Rust.

pub mod bridge;
pub mod flips;
pub mod remedy;
pub mod sampling;
pub mod sensitivity;
pub mod span;
