//! The business plan.

mod editing;
mod figures;
mod fleet;
mod solvers;
mod words;
