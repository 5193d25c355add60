//! Many draws at once, with the widest vectors that the CPU has.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod kernel;
mod portable;

use super::engine::Engine;
use super::floats::uniform_f32;
use super::generator::Xorwow;
use super::vendor::Vendor;

impl<V: Vendor> Xorwow<V> {
    /// Fills `words`, with exactly the values and final state of a [`next_u32`](Self::next_u32) for each.
    ///
    /// A slice of some thousands or more is filled with SIMD, whatever its alignment.
    ///
    /// ```
    /// use constune::xorwow::{Curand, Xorwow};
    ///
    /// let mut rng = Xorwow::<Curand>::new(1234, 0, 0);
    /// let mut words = vec![0; 100_000];
    /// rng.fill_u32(&mut words);
    /// assert_eq!(words[99_999], Xorwow::<Curand>::new(1234, 0, 99_999).next_u32());
    /// assert_eq!(rng, Xorwow::new(1234, 0, 100_000));
    /// ```
    #[inline]
    pub fn fill_u32(&mut self, words: &mut [u32]) {
        fill(&mut self.engine, words, core::convert::identity);
    }

    /// [`fill_u32`](Self::fill_u32) for [`uniform_f32`](Self::uniform_f32).
    ///
    /// ```
    /// use constune::xorwow::{Rocrand, Xorwow};
    ///
    /// let mut floats = vec![0.0; 100_000];
    /// Xorwow::<Rocrand>::new(1234, 0, 0).fill_uniform_f32(&mut floats);
    /// assert_eq!(floats[500], Xorwow::<Rocrand>::new(1234, 0, 500).uniform_f32());
    /// ```
    #[inline]
    pub fn fill_uniform_f32(&mut self, floats: &mut [f32]) {
        fill(&mut self.engine, floats, |word| uniform_f32(word, V::BIAS));
    }
}

/// Below this length no kernel earns back the jumps that set up its lanes.
const SHORTEST: usize = 2048;

/// Sets each of `values` to the next word, converted.
#[inline]
pub(super) fn fill<T>(engine: &mut Engine, values: &mut [T], convert: impl Fn(u32) -> T + Copy) {
    if values.len() < SHORTEST {
        one_by_one(engine, values, convert);
    } else {
        *engine = fill_long(*engine, values, convert);
    }
}

#[inline(never)]
fn fill_long<T>(mut engine: Engine, values: &mut [T], convert: impl Fn(u32) -> T + Copy) -> Engine {
    #[cfg(target_arch = "x86_64")]
    if super::cpu::has_feature!("avx2") {
        // SAFETY: the CPU has the one feature that the function enables.
        unsafe { avx2::fill(&mut engine, values, convert) };
        return engine;
    }
    portable::fill(&mut engine, values, convert);
    engine
}

#[inline(always)]
fn one_by_one<T>(engine: &mut Engine, values: &mut [T], convert: impl Fn(u32) -> T) {
    for value in values {
        *value = convert(engine.next());
    }
}
