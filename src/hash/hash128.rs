//! The 128-bit hash value.

const GOLDEN_RATIO: u128 = 0x9e37_79b9_7f4a_7c15;
const COMBINE_FACTOR: u128 = (101 << 64) | 0x27d4_eb2f_1656_67c5;

/// A 128-bit hash, equal to PyTorch's `hash_t`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hash128(u128);

impl Hash128 {
    /// The hash with these bits; nothing is mixed.
    pub const fn from_u128(bits: u128) -> Self {
        Self(bits)
    }

    /// The bits of the hash.
    pub const fn to_u128(self) -> u128 {
        self.0
    }

    /// Mixes `other` into this hash. The order matters.
    pub const fn combine(self, other: Self) -> Self {
        let mixed = other
            .0
            .wrapping_mul(COMBINE_FACTOR)
            .wrapping_add(GOLDEN_RATIO);
        Self(self.0 ^ mixed.wrapping_add(self.0 << 6).wrapping_add(self.0 >> 2))
    }
}
