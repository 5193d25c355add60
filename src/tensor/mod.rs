//! Shapes and tensors.
