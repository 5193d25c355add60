//! What can be wrong with a shape, a tensor or a view.

use alloc::vec::Vec;
use core::fmt;

use super::Shape;
use crate::scalar::DType;

/// Why a shape, tensor or view could not be made or read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TensorError {
    /// The product of the nonzero sizes overflows `usize`.
    SizeOverflow {
        /// The sizes given.
        sizes: Vec<usize>,
    },
    /// The elements of a shape take more than `isize::MAX` bytes.
    ByteOverflow {
        /// The shape given.
        shape: Shape,
    },
    /// The data has more or fewer elements than the shape.
    ElementCount {
        /// The shape given.
        shape: Shape,
        /// The elements in the data.
        found: usize,
    },
    /// The data has more or fewer bytes than the shape takes.
    ByteLength {
        /// The shape given.
        shape: Shape,
        /// The bytes in the data.
        found: usize,
    },
    /// A view's buffer ends in part of an element.
    PartialElement {
        /// The type of the elements.
        dtype: DType,
        /// The bytes in the buffer.
        found: usize,
    },
    /// A view was not given one stride for each axis.
    StrideCount {
        /// The number of axes.
        rank: usize,
        /// The number of strides.
        found: usize,
    },
    /// A view reaches outside its buffer.
    OutOfBuffer {
        /// The elements that the buffer would need, or `None` if that overflows `usize`.
        needed: Option<usize>,
        /// The elements in the buffer.
        found: usize,
    },
    /// An axis does not exist, or a permutation does not name each axis once.
    InvalidAxes {
        /// The number of axes.
        rank: usize,
        /// The axes given.
        axes: Vec<usize>,
    },
    /// An index does not name an element.
    InvalidIndex {
        /// The shape indexed.
        shape: Shape,
        /// The index given.
        index: Vec<usize>,
    },
    /// Elements were requested as another dtype than their own.
    DTypeMismatch {
        /// The dtype asked for.
        requested: DType,
        /// The dtype of the elements.
        found: DType,
    },
    /// A byte that is neither 0 nor 1 was to be read as a `bool`.
    InvalidBool {
        /// The byte.
        byte: u8,
    },
    /// The allocator refused the memory for a copy.
    OutOfMemory {
        /// The bytes asked for.
        bytes: usize,
    },
}

impl fmt::Display for TensorError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SizeOverflow { sizes } => {
                write!(f, "the product of the sizes {sizes:?} overflows `usize`")
            }
            Self::ByteOverflow { shape } => write!(f, "{shape} takes over `isize::MAX` bytes"),
            Self::ElementCount { shape, found } => {
                let count = shape.numel();
                write!(f, "{shape} has {count} elements, but the data has {found}")
            }
            Self::ByteLength { shape, found } => {
                let bytes = shape.numel() as u128 * shape.dtype().size() as u128;
                write!(f, "{shape} takes {bytes} bytes, but the data has {found}")
            }
            Self::PartialElement { dtype, found } => {
                write!(
                    f,
                    "{found} bytes are not a whole number of {dtype} elements"
                )
            }
            Self::StrideCount { rank, found } => {
                write!(
                    f,
                    "a view of rank {rank} needs as many strides, not {found}"
                )
            }
            Self::OutOfBuffer { needed, found } => {
                match needed {
                    Some(needed) => write!(f, "the view needs {needed} elements")?,
                    None => f.write_str("the view needs over `usize::MAX` elements")?,
                }
                write!(f, ", but its buffer has {found}")
            }
            Self::InvalidAxes { rank, axes } => {
                write!(
                    f,
                    "cannot reorder a view of rank {rank} by the axes {axes:?}"
                )
            }
            Self::InvalidIndex { shape, index } => write!(f, "{shape} has no element {index:?}"),
            Self::DTypeMismatch { requested, found } => {
                write!(f, "{requested} was requested, but the elements are {found}")
            }
            Self::InvalidBool { byte } => write!(f, "a Bool element holds {byte}, not 0 or 1"),
            Self::OutOfMemory { bytes } => write!(f, "could not allocate {bytes} bytes"),
        }
    }
}

impl core::error::Error for TensorError {}
