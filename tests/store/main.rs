//! The store: its format, damage to it, and sharing it.

mod common;
mod damage;
mod format;
mod lookup;
mod mutation;
mod refusal;
mod resume;
mod sharing;
