//! Hash maps whose keys are hashes already.

use core::hash::{BuildHasher, Hasher};

use super::{Hash128, data_hash};

/// Makes a map keyed by [`Hash128`] use [`reduce`](Hash128::reduce), with no second hash.
///
/// Other key types work too, but gain nothing. Do not use it for keys that an adversary chooses.
///
/// ```
/// use constune::{Hash128, hash::HashReducer, mhash};
/// use std::collections::HashMap;
///
/// let mut kernels: HashMap<Hash128, &str, HashReducer> = HashMap::default();
/// kernels.insert(mhash!("conv", 3_i64), "conv3x3");
/// assert_eq!(kernels[&mhash!("conv", 3_i64)], "conv3x3");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HashReducer;

impl BuildHasher for HashReducer {
    type Hasher = ReducingHasher;

    #[inline]
    fn build_hasher(&self) -> ReducingHasher {
        ReducingHasher(None)
    }
}

/// The hasher that [`HashReducer`] builds.
#[derive(Clone, Debug, Default)]
pub struct ReducingHasher(Option<Hash128>);

impl Hasher for ReducingHasher {
    #[inline]
    fn write_u128(&mut self, bits: u128) {
        let part = Hash128::from_u128(bits);
        self.0 = Some(self.0.map_or(part, |earlier| earlier.combine(part)));
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.write_u128(data_hash(bytes).to_u128());
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0.unwrap_or_default().reduce()
    }
}
