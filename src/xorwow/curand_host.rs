//! The order in which cuRAND's host API returns its numbers.

use core::fmt;

use super::bank::Bank;
use super::generator::Xorwow;
use super::vendor::Curand;

const LANES: usize = 4096;

/// cuRAND's host API with `CURAND_RNG_PSEUDO_XORWOW` and the default ordering, in which 4096
/// subsequences take turns.
///
/// Calls continue each other, whatever their lengths and kinds: each value is the next subsequence's.
///
/// It holds its 96 KiB of state in place; box it if it is to move often.
///
/// ```
/// use constune::xorwow::{Curand, CurandHost, Xorwow};
///
/// let mut words = vec![0; 5000];
/// CurandHost::new(1234, 0).fill_u32(&mut words);
/// assert_eq!(words[7], Xorwow::<Curand>::new(1234, 7, 0).next_u32());
/// assert_eq!(words[4096 + 7], Xorwow::<Curand>::new(1234, 7, 1).next_u32());
/// ```
#[doc(alias(
    "curandGenerator_t",
    "curandCreateGenerator",
    "curandCreateGeneratorHost"
))]
#[derive(Clone)]
pub struct CurandHost {
    /// Lane `i` is subsequence `i`.
    lanes: Bank<LANES>,
    turn: usize,
}

impl CurandHost {
    /// The generator with this seed and offset.
    ///
    /// The offset drops that many words or `f32` uniforms. It does not drop whole `f64` uniforms,
    /// which take two words each.
    #[doc(alias("curandSetPseudoRandomGeneratorSeed", "curandSetGeneratorOffset"))]
    #[must_use]
    pub fn new(seed: u64, offset: u64) -> Self {
        let mut host = Self {
            lanes: Bank::blank(),
            turn: (offset % LANES as u64) as usize,
        };
        // Lanes before the first turn are a round ahead. cuRAND lets that position wrap.
        let ahead = offset.wrapping_add(LANES as u64);
        for (lanes, position) in [(0..host.turn, ahead), (host.turn..LANES, offset)] {
            let generators = Xorwow::<Curand>::subsequences(seed, position / LANES as u64);
            for (lane, generator) in lanes.clone().zip(generators.skip(lanes.start)) {
                host.lanes.set(lane, generator.engine.0);
            }
        }
        host
    }

    /// The next words.
    #[doc(alias = "curandGenerate")]
    pub fn fill_u32(&mut self, words: &mut [u32]) {
        self.fill(words, Xorwow::next_u32);
    }

    /// The next `f32` uniforms, in (0, 1].
    #[doc(alias = "curandGenerateUniform")]
    pub fn fill_uniform_f32(&mut self, floats: &mut [f32]) {
        self.fill(floats, Xorwow::uniform_f32);
    }

    /// The next `f64` uniforms, in (0, 1].
    #[doc(alias = "curandGenerateUniformDouble")]
    pub fn fill_uniform_f64(&mut self, floats: &mut [f64]) {
        self.fill(floats, Xorwow::uniform_f64);
    }

    fn fill<T>(&mut self, mut values: &mut [T], draw: impl Fn(&mut Xorwow<Curand>) -> T) {
        while !values.is_empty() {
            let (round, rest) = values.split_at_mut(values.len().min(LANES - self.turn));
            self.lanes.draw(self.turn, round, &draw);
            self.turn = (self.turn + round.len()) % LANES;
            values = rest;
        }
    }
}

impl fmt::Debug for CurandHost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CurandHost")
            .field("turn", &self.turn)
            .finish_non_exhaustive()
    }
}
