//! A generator as part of a cache key.

use super::generator::Xorwow;
use super::vendor::Vendor;
use crate::hash::{Hash128, LazyHash, data_hash};

/// As PyTorch hashes a generator: the hash of a byte tensor that holds its [`state`](Xorwow::state),
/// little-endian. So neither the vendor nor a cached normal counts.
///
/// ```
/// use constune::xorwow::{Curand, Xorwow};
/// use constune::{LazyHash, hash};
///
/// let rng = Xorwow::<Curand>::new(1234, 0, 0);
/// let bytes = rng.state().map(u32::to_le_bytes);
/// assert_eq!(rng.lazy_hash(), hash::data_hash(bytes.as_flattened()));
/// ```
impl<V: Vendor> LazyHash for Xorwow<V> {
    fn lazy_hash(&self) -> Hash128 {
        data_hash(self.state().map(u32::to_le_bytes).as_flattened())
    }
}
