//! Hashes of bytes.

use super::Hash128;

const MULTIPLIER: u128 = 0xc6a4_a793_5bd1_e995;
const DATA_SEED: Hash128 = Hash128::from_u128(0xc2b2_ae3d_27d4_eb4f);

const fn fold_high_bits(x: u128) -> u128 {
    x ^ (x >> 47)
}

const fn absorb(state: u128, word: [u8; 16]) -> u128 {
    let word = fold_high_bits(u128::from_le_bytes(word).wrapping_mul(MULTIPLIER));
    (state ^ word.wrapping_mul(MULTIPLIER)).wrapping_mul(MULTIPLIER)
}

/// Hashes `bytes`, starting from `seed`.
pub const fn hash_block(mut bytes: &[u8], seed: Hash128) -> Hash128 {
    let mut state = seed.to_u128() ^ (bytes.len() as u128).wrapping_mul(MULTIPLIER);
    while let Some((word, rest)) = bytes.split_first_chunk() {
        state = absorb(state, *word);
        bytes = rest;
    }
    if !bytes.is_empty() {
        let mut word = [0; 16];
        word.split_at_mut(bytes.len()).0.copy_from_slice(bytes);
        state = absorb(state, word);
    }
    Hash128::from_u128(fold_high_bits(
        fold_high_bits(state).wrapping_mul(MULTIPLIER),
    ))
}

/// Hashes `bytes` with PyTorch's default seed.
pub const fn data_hash(bytes: &[u8]) -> Hash128 {
    hash_block(bytes, DATA_SEED)
}
