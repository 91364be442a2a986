//! Seeded samples of ranged inputs.
