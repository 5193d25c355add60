//! Sequences of integers, as types.
