//! Lanes in plain arrays, which the compiler turns into SSE2, NEON or the like.

use core::array;
use core::ops::{Add, BitXor, Shl, Shr};

use super::kernel::{self, Vector};
use crate::xorwow::engine::Engine;

const LANES: usize = 4;

pub(super) fn fill<T>(engine: &mut Engine, values: &mut [T], convert: impl Fn(u32) -> T + Copy) {
    kernel::fill::<Portable, LANES, T>(engine, values, convert);
}

#[derive(Clone, Copy)]
#[repr(align(16))]
struct Portable([u32; LANES]);

impl Vector<LANES> for Portable {
    #[inline(always)]
    fn from_array(words: [u32; LANES]) -> Self {
        Self(words)
    }

    #[inline(always)]
    fn to_array(self) -> [u32; LANES] {
        self.0
    }

    #[inline(always)]
    fn transpose(square: [Self; LANES]) -> [Self; LANES] {
        array::from_fn(|lane| Self(array::from_fn(|draw| square[draw].0[lane])))
    }
}

impl Add for Portable {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(array::from_fn(|lane| {
            self.0[lane].wrapping_add(other.0[lane])
        }))
    }
}

impl BitXor for Portable {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(array::from_fn(|lane| self.0[lane] ^ other.0[lane]))
    }
}

impl Shl<u32> for Portable {
    type Output = Self;

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(self.0.map(|word| word << bits))
    }
}

impl Shr<u32> for Portable {
    type Output = Self;

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(self.0.map(|word| word >> bits))
    }
}
