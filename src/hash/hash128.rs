//! The 128-bit hash value.

use core::fmt;
use core::str::FromStr;

const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
const COMBINE_FACTOR: u64 = 0x27d4_eb2f_1656_67c5;
/// The high word of the factor, when the hashes have 128 bits.
const COMBINE_FACTOR_HIGH: u64 = 101;

/// The text has at least one digit for the high word and always 16 for the low one.
const FEWEST_DIGITS: usize = 17;
const MOST_DIGITS: usize = 32;

/// A 128-bit hash, equal to PyTorch's `hash_t`.
///
/// The constructors only place bits. To hash a value, use [`LazyHash`](super::LazyHash).
///
/// `Display` writes PyTorch's text, 17 to 32 lower-case hex digits, and `FromStr` reads it.
///
/// ```
/// use constune::Hash128;
///
/// let hash = Hash128::from_words(0xab, 1);
/// assert_eq!(hash.to_string(), "ab0000000000000001");
/// assert_eq!("ab0000000000000001".parse(), Ok(hash));
/// ```
#[doc(alias = "hash_t", alias = "HashToString")]
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hash128(u128);

impl Hash128 {
    /// The hash with these bits.
    #[inline]
    #[must_use]
    pub const fn from_u128(bits: u128) -> Self {
        Self(bits)
    }

    /// The hash with these two halves.
    #[inline]
    #[must_use]
    pub const fn from_words(high: u64, low: u64) -> Self {
        Self(from_halves(high, low))
    }

    /// The hash with these low 64 bits.
    #[inline]
    #[must_use]
    pub const fn from_u64(bits: u64) -> Self {
        Self(bits as u128)
    }

    /// The hash with these low 64 bits. The sign does not reach the high word.
    #[inline]
    #[must_use]
    pub const fn from_i64(bits: i64) -> Self {
        Self::from_u64(bits.cast_unsigned())
    }

    /// The hash with these low 32 bits.
    #[inline]
    #[must_use]
    pub const fn from_u32(bits: u32) -> Self {
        Self(bits as u128)
    }

    /// The hash with these low 32 bits, so -1 gives `0xffff_ffff`.
    ///
    /// PyTorch converts an `i8` or `i16` by widening it to `i32` first.
    #[inline]
    #[must_use]
    pub const fn from_i32(bits: i32) -> Self {
        Self::from_u32(bits.cast_unsigned())
    }

    /// The bits of the hash.
    #[inline]
    #[must_use]
    pub const fn to_u128(self) -> u128 {
        self.0
    }

    /// Mixes `other` into this hash. This is neither commutative nor associative.
    ///
    /// ```
    /// use constune::LazyHash;
    ///
    /// let (a, b) = ("conv".lazy_hash(), 3_i64.lazy_hash());
    /// assert_eq!(a.combine(b), ("conv", 3_i64).lazy_hash());
    /// assert_ne!(a.combine(b), b.combine(a));
    /// ```
    #[doc(alias = "HashCombine")]
    #[inline]
    #[must_use]
    pub const fn combine(self, other: Self) -> Self {
        let spread = (self.0 << 6).wrapping_add(self.0 >> 2);
        let (spread_high, spread_low) = halves(spread.wrapping_add(GOLDEN_RATIO as u128));
        // `spread + other·factor` by halves, or the compiler adds the constant last and so lengthens
        // the chain of dependent steps in `mhash!`.
        let (other_high, other_low) = halves(other.0);
        let (product_high, product_low) = halves(other_low as u128 * COMBINE_FACTOR as u128);
        let (low, carry) = product_low.overflowing_add(spread_low);
        let high = spread_high
            .wrapping_add(other_high.wrapping_mul(COMBINE_FACTOR))
            .wrapping_add(other_low.wrapping_mul(COMBINE_FACTOR_HIGH))
            .wrapping_add(product_high)
            .wrapping_add(carry as u64);
        let (own_high, own_low) = halves(self.0);
        Self::from_words(own_high ^ high, own_low ^ low)
    }

    /// Folds the hash to 64 bits.
    ///
    /// ```
    /// assert_eq!(constune::Hash128::from_u64(1).reduce(), 0x9e37_79b9_7f4a_7c54);
    /// ```
    #[doc(alias = "HashReduce")]
    #[inline]
    #[must_use]
    pub const fn reduce(self) -> u64 {
        let (high, low) = halves(self.0);
        std_hash_combine(low, high)
    }
}

/// The 64-bit counterpart of [`Hash128::combine`].
///
/// ```
/// assert_eq!(constune::hash::std_hash_combine(0, 1), 0xc60c_64e8_95a0_e3da);
/// ```
#[doc(alias = "StdHashCombine")]
#[inline]
#[must_use]
pub const fn std_hash_combine(a: u64, b: u64) -> u64 {
    let mixed = b.wrapping_mul(COMBINE_FACTOR).wrapping_add(GOLDEN_RATIO);
    a ^ mixed.wrapping_add(a << 6).wrapping_add(a >> 2)
}

/// The high word and the low one.
#[inline]
pub(super) const fn halves(bits: u128) -> (u64, u64) {
    ((bits >> 64) as u64, bits as u64)
}

#[inline]
pub(super) const fn from_halves(high: u64, low: u64) -> u128 {
    (high as u128) << 64 | low as u128
}

impl From<u128> for Hash128 {
    fn from(bits: u128) -> Self {
        Self(bits)
    }
}

impl From<Hash128> for u128 {
    fn from(hash: Hash128) -> Self {
        hash.0
    }
}

impl fmt::Display for Hash128 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits: [u8; MOST_DIGITS] = core::array::from_fn(|i| {
            b"0123456789abcdef"[(self.0 >> (4 * (MOST_DIGITS - 1 - i))) as usize & 0xf]
        });
        let dropped = (self.0.leading_zeros() as usize / 4).min(MOST_DIGITS - FEWEST_DIGITS);
        f.pad(str::from_utf8(&digits[dropped..]).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Hash128 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Hash128({self})")
    }
}

impl FromStr for Hash128 {
    type Err = ParseHashError;

    /// Reads 17 to 32 hex digits of either case, with no sign or prefix.
    fn from_str(text: &str) -> Result<Self, ParseHashError> {
        let mut bits = 0;
        for character in text.chars().take(MOST_DIGITS) {
            let Some(digit) = character.to_digit(16) else {
                return Err(ParseHashError::NotHex(character));
            };
            bits = bits << 4 | u128::from(digit);
        }
        match text.len() {
            FEWEST_DIGITS..=MOST_DIGITS => Ok(Self(bits)),
            length => Err(ParseHashError::Length(length)),
        }
    }
}

/// Why a text is not a [`Hash128`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseHashError {
    /// The text holds this character, which is not a hex digit.
    NotHex(char),
    /// The text has this many bytes, rather than 17 to 32.
    Length(usize),
}

impl fmt::Display for ParseHashError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a hash is {FEWEST_DIGITS} to {MOST_DIGITS} hex digits, ")?;
        match self {
            Self::NotHex(character) => write!(f, "but the text holds {character:?}"),
            Self::Length(length) => write!(f, "but the text's length is {length}"),
        }
    }
}

impl core::error::Error for ParseHashError {}
