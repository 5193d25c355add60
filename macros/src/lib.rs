//! The procedural macros of `constune`, which re-exports and documents them.
