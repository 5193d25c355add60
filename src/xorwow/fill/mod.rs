//! Many draws at once.

use super::generator::Xorwow;
use super::vendor::Vendor;

impl<V: Vendor> Xorwow<V> {
    /// Fills `words` as calling [`next_u32`](Self::next_u32) for each would.
    pub fn fill_u32(&mut self, words: &mut [u32]) {
        words.fill_with(|| self.next_u32());
    }

    /// Fills `floats` as calling [`uniform_f32`](Self::uniform_f32) for each would.
    pub fn fill_uniform_f32(&mut self, floats: &mut [f32]) {
        floats.fill_with(|| self.uniform_f32());
    }
}
