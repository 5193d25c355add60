//! The lazy-tensor hash, against libtorch's own output.

#[path = "../support/cells.rs"]
mod cells;
#[path = "../support/tsv.rs"]
mod tsv;

mod hash128;
mod hygiene;
mod mhash;
mod mixers;
mod values;
