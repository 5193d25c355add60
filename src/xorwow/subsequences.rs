//! The generators of consecutive subsequences.

use core::fmt;
use core::iter::FusedIterator;

use super::engine::Engine;
use super::generator::Xorwow;
use super::jump::Polynomial;
use super::linear::BITS;
use super::matrix::{Matrix, Probes};
use super::nibbles::NibbleTable;
use super::vendor::Vendor;

impl<V: Vendor> Xorwow<V> {
    /// The generators of subsequence 0, 1, 2 and on without end, each `offset` draws in.
    ///
    /// Each costs a fraction of [`new`](Self::new), and `nth` and `skip` jump.
    ///
    /// ```
    /// use constune::xorwow::{Curand, Xorwow};
    ///
    /// let threads: Vec<_> = Xorwow::<Curand>::subsequences(1234, 0).take(1024).collect();
    /// assert_eq!(threads[1000], Xorwow::new(1234, 1000, 0));
    /// ```
    pub fn subsequences(seed: u64, offset: u64) -> Subsequences<V> {
        let jump = Matrix::of_jump(Polynomial::SUBSEQUENCE, &Probes::new(BITS));
        Subsequences {
            next: Self::new(seed, 0, offset),
            jump: NibbleTable::new(jump.rows()),
        }
    }
}

/// The endless iterator of [`Xorwow::subsequences`]. It holds a table of 12.5 KiB in place.
#[derive(Clone)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Subsequences<V: Vendor> {
    next: Xorwow<V>,
    jump: NibbleTable,
}

impl<V: Vendor> Iterator for Subsequences<V> {
    type Item = Xorwow<V>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let engine = self.next.engine;
        self.next.engine = Engine::new(self.jump.apply(engine.x()), engine.d());
        Some(Xorwow::from_engine(engine))
    }

    fn nth(&mut self, n: usize) -> Option<Self::Item> {
        self.next.skip_subsequences(n as u64);
        self.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (usize::MAX, None)
    }
}

impl<V: Vendor> FusedIterator for Subsequences<V> {}

impl<V: Vendor> fmt::Debug for Subsequences<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Subsequences")
            .field("next", &self.next)
            .finish_non_exhaustive()
    }
}
