//! The tuner.

mod search;

pub use search::{Search, Strategy};
