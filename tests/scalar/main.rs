//! Scalars and dtypes, against MindSpore's and libtorch's own output.

#[path = "../support/cells.rs"]
mod cells;
#[path = "../support/tsv.rs"]
mod tsv;

mod compare;
mod kinds;
mod special;
mod text;
