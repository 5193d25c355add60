//! The XORWOW generator.
