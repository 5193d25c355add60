//! Shapes and tensors.

mod device;
#[cfg(feature = "alloc")]
mod error;
#[cfg(feature = "alloc")]
mod shape;
mod sizes;

pub use device::{Device, DeviceType, Layout, MemoryFormat};
pub use sizes::{array_strides, checked_array_strides, shape_hash};
#[cfg(feature = "alloc")]
pub use {error::TensorError, shape::Shape};
