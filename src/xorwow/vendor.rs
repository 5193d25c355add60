//! What sets cuRAND's and rocRAND's generators apart.

use core::fmt::Debug;
use core::hash::Hash;

use super::engine::Engine;

/// Whose numbers a [`Xorwow`](super::Xorwow) reproduces: [`Curand`] or [`Rocrand`].
///
/// The trait is sealed.
pub trait Vendor: Conventions + Copy + Debug + Default + Eq + Hash + Send + Sync + 'static {}

/// NVIDIA's cuRAND.
#[doc(alias = "curandStateXORWOW_t")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Curand;

/// AMD's rocRAND, whose generator MIOpen shares.
#[doc(alias = "rocrand_state_xorwow")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rocrand;

impl Vendor for Curand {}
impl Vendor for Rocrand {}

/// Seals [`Vendor`], since this module is private.
pub trait Conventions {
    /// The mask and the multiplier that mix the low half of a seed, then those of the high half.
    const SEED_MIXERS: [(u32, u32); 2];
    /// How far a uniform lies above its integer, in units of that integer.
    const BIAS: f32;
    /// Whether a log-normal call keeps its spare finished and apart from the normals.
    const KEEPS_LOG_NORMALS: bool;
    /// Whether an `f64` spare comes back rounded to `f32`.
    const ROUNDS_SPARE: bool;

    /// The integer behind an `f64` uniform.
    fn uniform_bits(first: u32, second: u32) -> u64;
}

impl Conventions for Curand {
    const SEED_MIXERS: [(u32, u32); 2] =
        [(0xaad2_6b49, 1_099_087_573), (0xf7dc_efdd, 2_591_861_531)];
    const BIAS: f32 = 0.5;
    const KEEPS_LOG_NORMALS: bool = true;
    const ROUNDS_SPARE: bool = false;

    #[inline]
    fn uniform_bits(first: u32, second: u32) -> u64 {
        overlap(first, second)
    }
}

impl Conventions for Rocrand {
    const SEED_MIXERS: [(u32, u32); 2] =
        [(0x2c7f_967f, 1_228_688_033), (0xa036_97cb, 2_073_658_381)];
    const BIAS: f32 = 1.0;
    const KEEPS_LOG_NORMALS: bool = false;
    const ROUNDS_SPARE: bool = true;

    #[inline]
    fn uniform_bits(first: u32, second: u32) -> u64 {
        u64::from(first) | u64::from(second >> 11) << 32
    }
}

/// Makes 53 bits of two words by letting them overlap.
#[inline]
pub(super) fn overlap(first: u32, second: u32) -> u64 {
    u64::from(first) ^ u64::from(second) << 21
}

/// The start of the stream that `V` gives `seed`.
pub(super) const fn seeded<V: Vendor>(seed: u64) -> Engine {
    let [(low_mask, low_factor), (high_mask, high_factor)] = V::SEED_MIXERS;
    Engine::seeded(
        (seed as u32 ^ low_mask).wrapping_mul(low_factor),
        ((seed >> 32) as u32 ^ high_mask).wrapping_mul(high_factor),
    )
}
