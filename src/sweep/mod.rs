//! Maps and chances.
