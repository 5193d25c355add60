//! The XORWOW generator, with the streams of cuRAND and rocRAND.

mod cpu;
mod engine;
mod fill;
mod floats;
mod generator;
mod jump;
mod linear;
mod vendor;

pub use generator::Xorwow;
pub use vendor::{Curand, Rocrand, Vendor};
