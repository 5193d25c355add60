//! Elements seen as bytes, and bytes as elements.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::panic::{RefUnwindSafe, UnwindSafe};
use core::slice;

use super::TensorError;
use crate::hash::DataHasher;
use crate::scalar::{DType, Element};

pub(super) fn as_bytes<T: Element>(elements: &[T]) -> &[u8] {
    // SAFETY: an `Element` has no padding and no interior mutability, so the slice is
    // `size_of_val` initialised bytes that stay unchanged while it is borrowed.
    unsafe { slice::from_raw_parts(elements.as_ptr().cast(), size_of_val(elements)) }
}

/// Hashes whole elements, which are in the machine's byte order, as little-endian bytes.
pub(super) fn hash_elements(hasher: &mut DataHasher, bytes: &[u8], dtype: DType) {
    if cfg!(target_endian = "little") {
        return hasher.update(bytes);
    }
    let is_complex = matches!(dtype, DType::ComplexF32 | DType::ComplexF64);
    let numbers = bytes.chunks(dtype.size() / if is_complex { 2 } else { 1 });
    for &byte in numbers.flat_map(|number| number.iter().rev()) {
        hasher.update(&[byte]);
    }
}

/// Checks that `bytes`, which are elements of `dtype`, are valid values of `T`.
fn check_readable<T: Element>(bytes: &[u8], dtype: DType) -> Result<(), TensorError> {
    check_dtype(T::DTYPE, dtype)?;
    if dtype == DType::Bool
        && let Some(&byte) = bytes.iter().find(|&&byte| byte > 1)
    {
        return Err(TensorError::InvalidBool { byte });
    }
    Ok(())
}

pub(super) fn check_dtype(requested: DType, found: DType) -> Result<(), TensorError> {
    if requested == found {
        Ok(())
    } else {
        Err(TensorError::DTypeMismatch { requested, found })
    }
}

/// Reads the element of `dtype` at the start of `bytes`, which need not be aligned.
pub(super) fn read<T: Element>(bytes: &[u8], dtype: DType) -> Result<T, TensorError> {
    let bytes = &bytes[..dtype.size()];
    check_readable::<T>(bytes, dtype)?;
    // SAFETY: `T` has this dtype, so `bytes` has the size of a `T`, and was just found to be a valid one.
    Ok(unsafe { bytes.as_ptr().cast::<T>().read_unaligned() })
}

/// A `Vec` of elements with their type erased.
trait Allocation: Send + Sync + UnwindSafe + RefUnwindSafe {
    fn bytes(&self) -> &[u8];

    /// # Safety
    ///
    /// The bytes must be left as valid elements of the `Vec`.
    unsafe fn bytes_mut(&mut self) -> &mut [u8];
}

impl<T: Element> Allocation for Vec<T> {
    fn bytes(&self) -> &[u8] {
        as_bytes(self)
    }

    unsafe fn bytes_mut(&mut self) -> &mut [u8] {
        let len = size_of_val(self.as_slice());
        // SAFETY: as in `as_bytes`; the borrow is unique, and the caller keeps the elements valid.
        unsafe { slice::from_raw_parts_mut(self.as_mut_ptr().cast(), len) }
    }
}

/// Owned elements of one dtype, aligned for it.
///
/// The allocation is a `Vec` of the dtype's own Rust type, or of `u64`, which is aligned for them all.
pub(super) struct Buffer {
    allocation: Box<dyn Allocation>,
    len: usize,
    dtype: DType,
}

impl Buffer {
    pub(super) fn from_vec<T: Element>(elements: Vec<T>) -> Self {
        Self {
            len: size_of_val(elements.as_slice()),
            allocation: Box::new(elements),
            dtype: T::DTYPE,
        }
    }

    /// Allocates `len` zero bytes and lets `fill` overwrite them.
    pub(super) fn filled(
        dtype: DType,
        len: usize,
        fill: impl FnOnce(&mut [u8]),
    ) -> Result<Self, TensorError> {
        let (mut words, count) = (Vec::new(), len.div_ceil(size_of::<u64>()));
        let refusal = TensorError::OutOfMemory { bytes: len };
        words.try_reserve_exact(count).map_err(|_| refusal)?;
        words.resize(count, 0_u64);
        // SAFETY: any eight bytes are a valid `u64`.
        fill(&mut unsafe { words.bytes_mut() }[..len]);
        let allocation = Box::new(words);
        Ok(Self {
            allocation,
            len,
            dtype,
        })
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.allocation.bytes()[..self.len]
    }

    pub(super) fn elements<T: Element>(&self) -> Result<&[T], TensorError> {
        let bytes = self.bytes();
        check_readable::<T>(bytes, self.dtype)?;
        // SAFETY: the allocation is aligned for the dtype, and the bytes were just found to be valid `T`s.
        Ok(unsafe { slice::from_raw_parts(bytes.as_ptr().cast(), self.len / size_of::<T>()) })
    }

    pub(super) fn elements_mut<T: Element>(&mut self) -> Result<&mut [T], TensorError> {
        let count = self.elements::<T>()?.len();
        // SAFETY: `elements` found `count` valid, aligned `T`s. The allocation holds `T` or `u64`, so
        // writing a `T` leaves it valid.
        Ok(unsafe {
            slice::from_raw_parts_mut(self.allocation.bytes_mut().as_mut_ptr().cast(), count)
        })
    }
}
