//! Many engines that take turns, as the threads of a GPU do.

use super::engine::Engine;
use super::generator::Xorwow;
use super::linear::WORDS;
use super::vendor::Vendor;

/// `N` engines, stored word by word so that a loop over them vectorises.
///
/// The alignment also aligns the frame of the fill kernel. Otherwise, at some stack addresses, its
/// spilled vectors straddle a page and it runs several times slower.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Bank<const N: usize> {
    pub x: [[u32; N]; WORDS],
    pub d: [u32; N],
}

impl<const N: usize> Bank<N> {
    /// A bank whose every lane must be [`set`](Self::set) before it draws.
    pub const fn blank() -> Self {
        Self {
            x: [[0; N]; WORDS],
            d: [0; N],
        }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Engine {
        Engine {
            x: core::array::from_fn(|word| self.x[word][lane]),
            d: self.d[lane],
        }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, engine: Engine) {
        for word in 0..WORDS {
            self.x[word][lane] = engine.x[word];
        }
        self.d[lane] = engine.d;
    }

    /// Draws one value from each lane, from `first` on, until `values` or the lanes run out.
    #[inline]
    pub fn draw<V: Vendor, T>(
        &mut self,
        first: usize,
        values: &mut [T],
        draw: impl Fn(&mut Xorwow<V>) -> T,
    ) {
        for (lane, value) in (first..N).zip(values) {
            let mut generator = Xorwow::from_engine(self.get(lane));
            *value = draw(&mut generator);
            self.set(lane, generator.engine);
        }
    }
}
