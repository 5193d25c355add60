//! The trait for values that have a hash, and the pointers that pass it on.

use super::Hash128;

/// A value with the hash that PyTorch's lazy-tensor core gives its C++ counterpart.
///
/// A number's width matters and its type does not: `1_i32` and `1_i64` differ, while `1_i32` and
/// `1_u32` collide. `usize` and `isize` hash as 64 bits everywhere. Floats hash by their bits.
///
/// `HashMap` and `HashSet` have no impl, since their order changes from run to run.
///
/// ```
/// use constune::{Hash128, LazyHash, mhash};
///
/// struct Conv {
///     stride: [i64; 2],
///     bias: bool,
/// }
///
/// impl LazyHash for Conv {
///     fn lazy_hash(&self) -> Hash128 {
///         mhash!("conv", self.stride, self.bias)
///     }
/// }
///
/// let conv = Conv { stride: [2, 2], bias: true };
/// assert_eq!(conv.lazy_hash(), mhash!("conv", vec![2_i64, 2], true));
/// ```
#[doc(alias = "Hash")]
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no `LazyHash`",
    note = "for a type of your own, implement `LazyHash` with `mhash!` over its fields",
    note = "for an unordered container, sort the items and pass them to `hash::container_hash`"
)]
pub trait LazyHash {
    /// The hash of this value.
    #[must_use]
    fn lazy_hash(&self) -> Hash128;

    /// The hash of `Some(self)`, which differs only for [`Bits`](super::Bits). Not public API.
    #[doc(hidden)]
    #[inline]
    fn __lazy_hash_in_option(&self) -> Hash128 {
        self.lazy_hash()
    }
}

macro_rules! hash_as_pointee {
    ($($(#[$cfg:meta])* $pointer:ty $(where T: $bound:path)?;)*) => {$(
        $(#[$cfg])*
        impl<T: LazyHash + ?Sized $(+ $bound)?> LazyHash for $pointer {
            #[inline]
            fn lazy_hash(&self) -> Hash128 {
                T::lazy_hash(self)
            }

            #[inline]
            fn __lazy_hash_in_option(&self) -> Hash128 {
                T::__lazy_hash_in_option(self)
            }
        }
    )*};
}

hash_as_pointee! {
    &T;
    &mut T;
    #[cfg(feature = "alloc")]
    alloc::boxed::Box<T>;
    #[cfg(feature = "alloc")]
    alloc::rc::Rc<T>;
    #[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
    alloc::sync::Arc<T>;
    #[cfg(feature = "alloc")]
    alloc::borrow::Cow<'_, T> where T: alloc::borrow::ToOwned;
}
