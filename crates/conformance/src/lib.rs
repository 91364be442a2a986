//! This crate is its tests: the scalar, batch, WGSL and Excel back ends, against one another and
//! against figures worked out elsewhere.
