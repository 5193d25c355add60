//! The XORWOW generator, through its public API.

mod common;
mod curand_host;
mod dropout;
mod fills;
mod headers;
mod jumps;
mod matrices;
mod rand_core;
mod streams;
#[path = "../support/tsv.rs"]
mod tsv;
