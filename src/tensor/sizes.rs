//! What follows from a list of sizes.

use crate::hash::{Arg, DataHasher, Hash128};
use crate::scalar::DType;

/// The strides, in elements, of a row-major array: each is the product of the sizes after it.
///
/// As in PyTorch, a size of 0 makes the strides before it 0, and the first size is never read.
///
/// # Panics
///
/// If a stride overflows `usize`, which in a `const` is a compile error. For sizes that come from
/// input, use [`checked_array_strides`].
///
/// ```
/// const STRIDES: [usize; 3] = constune::tensor::array_strides([2, 3, 4]);
/// assert_eq!(STRIDES, [12, 4, 1]);
/// ```
#[doc(alias = "ComputeArrayStrides")]
#[must_use]
#[track_caller]
pub const fn array_strides<const RANK: usize>(sizes: [usize; RANK]) -> [usize; RANK] {
    checked_array_strides(sizes).expect("a stride overflows `usize`")
}

/// [`array_strides`], or `None` if a stride overflows `usize`.
///
/// ```
/// assert_eq!(constune::tensor::checked_array_strides([1, usize::MAX, 2]), None);
/// ```
#[must_use]
pub const fn checked_array_strides<const RANK: usize>(
    sizes: [usize; RANK],
) -> Option<[usize; RANK]> {
    let mut strides = [0; RANK];
    if write_strides(&sizes, &mut strides) {
        Some(strides)
    } else {
        None
    }
}

/// Fills `strides`, which is as long as `sizes`, and tells whether all of them fit.
pub(super) const fn write_strides(sizes: &[usize], strides: &mut [usize]) -> bool {
    let (mut axis, mut next) = (sizes.len(), Some(1_usize));
    while axis > 0 {
        axis -= 1;
        let Some(stride) = next else { return false };
        strides[axis] = stride;
        next = stride.checked_mul(sizes[axis]);
    }
    true
}

/// The product of the sizes, or `None` if that of the nonzero ones overflows.
///
/// Leaving the zeros out makes the answer independent of the order, and keeps every stride in range.
#[cfg(any(feature = "alloc", feature = "typenum"))]
pub(super) const fn element_count(mut sizes: &[usize]) -> Option<usize> {
    let (mut product, mut is_empty) = (1_usize, false);
    while let [size, rest @ ..] = sizes {
        match product.checked_mul(*size) {
            Some(0) => is_empty = true,
            Some(larger) => product = larger,
            None => return None,
        }
        sizes = rest;
    }
    Some(if is_empty { 0 } else { product })
}

/// The hash of the `Shape` with this dtype and these sizes, in a `const` and with no allocator.
///
/// ```
/// use constune::{Hash128, mhash, scalar::DType, tensor::shape_hash};
///
/// const INPUT: Hash128 = shape_hash(DType::F32, &[2, 3]);
/// const KEY: Hash128 = mhash!("relu", INPUT);
/// assert_eq!(INPUT.to_string(), "b6fa1ed1ecf5762e66d580d7b39c75ff");
/// ```
#[must_use]
pub const fn shape_hash(dtype: DType, mut sizes: &[usize]) -> Hash128 {
    let mut hasher = DataHasher::new(size_of::<u64>() * sizes.len());
    while let [size, rest @ ..] = sizes {
        hasher.update(&(*size as u64).to_le_bytes());
        sizes = rest;
    }
    Arg(&dtype).mhash_argument().combine(hasher.finish())
}

/// Writes PyTorch's text, such as `Float[2,3]`.
#[cfg(any(feature = "alloc", feature = "typenum"))]
pub(super) fn write_shape(
    dtype: DType,
    sizes: &[usize],
    f: &mut core::fmt::Formatter<'_>,
) -> core::fmt::Result {
    write!(f, "{dtype}[")?;
    for (axis, size) in sizes.iter().enumerate() {
        write!(f, "{}{size}", if axis == 0 { "" } else { "," })?;
    }
    f.write_str("]")
}
