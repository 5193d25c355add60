//! Hashes of bytes.

use super::Hash128;
use super::hash128::{from_halves, halves};

const MULTIPLIER: u128 = 0xc6a4_a793_5bd1_e995;
const DATA_SEED: Hash128 = Hash128::from_u64(0xc2b2_ae3d_27d4_eb4f);
const WORD_BYTES: usize = 16;

/// The state of the hash between two 128-bit words.
#[derive(Clone, Copy)]
struct State(u128);

impl State {
    #[inline]
    const fn new(total_len: usize, seed: Hash128) -> Self {
        Self(seed.to_u128() ^ (total_len as u128).wrapping_mul(MULTIPLIER))
    }

    #[inline]
    const fn absorb(&mut self, word: u128) {
        let word = fold_high_bits(word.wrapping_mul(MULTIPLIER)).wrapping_mul(MULTIPLIER);
        self.0 = (self.0 ^ word).wrapping_mul(MULTIPLIER);
    }

    /// Absorbs every whole word and returns the bytes left over.
    #[inline]
    const fn absorb_words<'a>(&mut self, bytes: &'a [u8]) -> &'a [u8] {
        let (mut words, tail) = bytes.as_chunks::<WORD_BYTES>();
        while let [word, rest @ ..] = words {
            self.absorb(u128::from_le_bytes(*word));
            words = rest;
        }
        tail
    }

    #[inline(always)]
    const fn finish(mut self, tail: &[u8]) -> Hash128 {
        if !tail.is_empty() {
            self.absorb(short_word(tail));
        }
        let mixed = fold_high_bits(self.0).wrapping_mul(MULTIPLIER);
        Hash128::from_u128(fold_high_bits(mixed))
    }
}

/// `x ^ (x >> 47)`, written by halves to avoid x86's double shift, which is slow on AMD's cores.
#[inline]
const fn fold_high_bits(x: u128) -> u128 {
    let (high, low) = halves(x);
    let partly = from_halves(high ^ (high >> 47), low ^ (high << 17));
    partly ^ (low >> 47) as u128
}

/// Reads 1 to 15 bytes as a zero-filled word.
///
/// Overlapping loads avoid a call to `memcpy` and the stalled wide load that would follow it.
#[inline]
const fn short_word(bytes: &[u8]) -> u128 {
    let len = bytes.len();
    if let (Some(first), Some(last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        // Two shifts, since one of 64 bits would overflow at a length of 8.
        let high = u64::from_le_bytes(*last) >> 8 >> (8 * (15 - len));
        from_halves(high, u64::from_le_bytes(*first))
    } else if let (Some(first), Some(last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        let high = (u32::from_le_bytes(*last) as u64) << (8 * (len - 4));
        (high | u32::from_le_bytes(*first) as u64) as u128
    } else {
        let middle = (bytes[len / 2] as u32) << (8 * (len / 2));
        let last = (bytes[len - 1] as u32) << (8 * (len - 1));
        (bytes[0] as u32 | middle | last) as u128
    }
}

/// Hashes `bytes`, starting from `seed`.
///
/// ```
/// use constune::{Hash128, hash::hash_block};
///
/// const SALTED: Hash128 = hash_block(b"kernel", Hash128::from_u64(1));
/// assert_ne!(SALTED, hash_block(b"kernel", Hash128::from_u64(2)));
/// ```
#[doc(alias = "HashBlock")]
#[inline]
#[must_use]
pub const fn hash_block(bytes: &[u8], seed: Hash128) -> Hash128 {
    let mut state = State::new(bytes.len(), seed);
    let tail = state.absorb_words(bytes);
    state.finish(tail)
}

/// Hashes `bytes` with PyTorch's default seed.
///
/// ```
/// use constune::{Hash128, hash::data_hash};
///
/// const CONV: Hash128 = data_hash(b"conv");
/// assert_eq!(CONV.to_string(), "4a8a0ec5c6a9eabf64ddcaf8f7129f6e");
/// ```
#[doc(alias = "DataHash")]
#[inline]
#[must_use]
pub const fn data_hash(bytes: &[u8]) -> Hash128 {
    hash_block(bytes, DATA_SEED)
}

/// [`data_hash`], [reduced](Hash128::reduce) to 64 bits.
///
/// ```
/// assert_eq!(constune::hash::std_data_hash(&[0xd6]), 0x24ce_be54_2d0a_7046);
/// ```
#[doc(alias = "StdDataHash")]
#[inline]
#[must_use]
pub const fn std_data_hash(bytes: &[u8]) -> u64 {
    data_hash(bytes).reduce()
}

/// Hashes `text` as a C string: up to its first NUL, if it has one.
///
/// A string's [`LazyHash`](super::LazyHash) covers all its bytes instead.
///
/// ```
/// use constune::hash::{data_hash, string_hash};
///
/// assert_eq!(string_hash("ab\0cd"), data_hash(b"ab"));
/// ```
#[doc(alias = "StringHash")]
#[must_use]
pub const fn string_hash(text: &str) -> Hash128 {
    match core::ffi::CStr::from_bytes_until_nul(text.as_bytes()) {
        Ok(before_nul) => data_hash(before_nul.to_bytes()),
        Err(_) => data_hash(text.as_bytes()),
    }
}

/// [`data_hash`] of bytes that arrive in pieces.
pub(crate) struct DataHasher {
    state: State,
    partial_word: [u8; WORD_BYTES],
    partial_len: usize,
}

impl DataHasher {
    /// The pieces must add up to `total_len` bytes, which the hash mixes in first.
    pub(crate) const fn new(total_len: usize) -> Self {
        Self {
            state: State::new(total_len, DATA_SEED),
            partial_word: [0; WORD_BYTES],
            partial_len: 0,
        }
    }

    #[inline]
    pub(crate) const fn update(&mut self, mut bytes: &[u8]) {
        if self.partial_len > 0 {
            let Some((missing, rest)) = bytes.split_at_checked(WORD_BYTES - self.partial_len)
            else {
                return self.hold(bytes);
            };
            self.hold(missing);
            self.state.absorb(u128::from_le_bytes(self.partial_word));
            self.partial_len = 0;
            bytes = rest;
        }
        let tail = self.state.absorb_words(bytes);
        self.hold(tail);
    }

    #[inline]
    const fn hold(&mut self, bytes: &[u8]) {
        let (_, free) = self.partial_word.split_at_mut(self.partial_len);
        free.split_at_mut(bytes.len()).0.copy_from_slice(bytes);
        self.partial_len += bytes.len();
    }

    pub(crate) const fn finish(self) -> Hash128 {
        let (tail, _) = self.partial_word.split_at(self.partial_len);
        self.state.finish(tail)
    }
}
