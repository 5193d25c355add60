//! The XORWOW generator, through its public API.

mod common;
mod streams;
#[path = "../support/tsv.rs"]
mod tsv;
