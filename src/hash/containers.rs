//! Hashes of options, pairs and ordered containers.

use super::{Arg, Hash128, LazyHash};

pub(crate) const ABSENT: Hash128 = Hash128::from_u64(0x8655_d738_f367_8dda);
pub(crate) const EMPTY_LIST: Hash128 = Hash128::from_u64(0x85eb_ca77_c2b2_ae63);
const EMPTY_BITS: Hash128 = Hash128::from_u64(0xad2e_d198_3bbf_2e28);
const CLEAR_BIT: Hash128 = Hash128::from_u64(0xe39f_3078_9cab_5382);
const SET_BIT: Hash128 = Hash128::from_u64(0x074f_6b51_98da_a2b2);

/// Hashes the items in order, as a slice of them would hash.
///
/// ```
/// use constune::{LazyHash, hash::container_hash};
///
/// assert_eq!(container_hash(2..5_i64), [2_i64, 3, 4].lazy_hash());
/// ```
#[doc(alias = "ContainerHash")]
#[must_use]
pub fn container_hash(items: impl IntoIterator<Item: LazyHash>) -> Hash128 {
    let hashes = items.into_iter().map(|item| item.lazy_hash());
    hashes.fold(EMPTY_LIST, Hash128::combine)
}

/// Bools that hash as C++'s `std::vector<bool>`.
///
/// A plain `[bool]` or `Vec<bool>` hashes as `ArrayRef<bool>`, like any other list. So does `Bits`
/// directly inside an `Option`, because PyTorch's `optional<vector<bool>>` does.
///
/// ```
/// use constune::{LazyHash, hash::Bits};
///
/// let mask = [true, false, true];
/// assert_ne!(Bits(&mask).lazy_hash(), mask.lazy_hash());
/// assert_eq!(Some(Bits(&mask)).lazy_hash(), mask.lazy_hash());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bits<'a>(pub &'a [bool]);

#[doc(hidden)]
impl Arg<'_, Bits<'_>> {
    pub const fn mhash_argument(self) -> Hash128 {
        let (mut hash, Bits(mut bits)) = (EMPTY_BITS, *self.0);
        while let [bit, rest @ ..] = bits {
            hash = hash.combine(if *bit { SET_BIT } else { CLEAR_BIT });
            bits = rest;
        }
        hash
    }
}

impl LazyHash for Bits<'_> {
    fn lazy_hash(&self) -> Hash128 {
        Arg(self).mhash_argument()
    }

    fn __lazy_hash_in_option(&self) -> Hash128 {
        self.0.lazy_hash()
    }
}

impl<T: LazyHash> LazyHash for Option<T> {
    fn lazy_hash(&self) -> Hash128 {
        self.as_ref().map_or(ABSENT, T::__lazy_hash_in_option)
    }
}

impl<A: LazyHash, B: LazyHash> LazyHash for (A, B) {
    fn lazy_hash(&self) -> Hash128 {
        self.0.lazy_hash().combine(self.1.lazy_hash())
    }
}

macro_rules! hash_as_list {
    ($($(#[$cfg:meta])* $list:ty $(where const $len:ident)?;)*) => {$(
        $(#[$cfg])*
        impl<T: LazyHash $(, const $len: usize)?> LazyHash for $list {
            fn lazy_hash(&self) -> Hash128 {
                container_hash(self)
            }
        }
    )*};
}

hash_as_list! {
    [T];
    [T; N] where const N;
    #[cfg(feature = "alloc")]
    alloc::vec::Vec<T>;
    #[cfg(feature = "alloc")]
    alloc::collections::VecDeque<T>;
    #[cfg(feature = "alloc")]
    alloc::collections::BTreeSet<T>;
}
