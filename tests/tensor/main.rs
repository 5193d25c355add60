//! Shapes, tensors, views and backends.

#[path = "../support/cells.rs"]
mod cells;
#[path = "../support/tsv.rs"]
mod tsv;

mod backend;
mod owned;
mod shapes;
mod static_shapes;
mod views;
