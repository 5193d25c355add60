//! Sequences.

mod model;
mod original_faults;
mod queries;
