//! The integer stream, which is the same for every vendor once it is seeded.

use core::fmt;

use super::jump::Distance;
use super::linear::{Linear, feedback, next_word, undo_feedback};

/// What each draw adds to the counter.
pub(super) const INCREMENT: u32 = 362_437;

/// Words in an [`Engine`].
pub(super) const ENGINE_WORDS: usize = 6;

/// A xorshift register and the counter that is added to its output, held as
/// `[x4, x3, x2, x1, feedback of x0, d of the next draw]`.
///
/// The last two are a draw ahead, which keeps LLVM from reordering their work into the chain from one
/// word to the next. That chain sets the speed of a loop of draws.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Engine(pub [u32; ENGINE_WORDS]);

impl Engine {
    #[inline(always)]
    pub const fn new([x0, x1, x2, x3, x4]: Linear, d: u32) -> Self {
        Self([x4, x3, x2, x1, feedback!(x0), d.wrapping_add(INCREMENT)])
    }

    /// The start of a stream, from the two mixed halves of its seed.
    pub const fn seeded(a: u32, b: u32) -> Self {
        let x = [
            a.wrapping_add(123_456_789),
            a ^ 362_436_069,
            b.wrapping_add(521_288_629),
            b ^ 88_675_123,
            a.wrapping_add(5_783_321),
        ];
        Self::new(x, a.wrapping_add(b).wrapping_add(6_615_241))
    }

    /// The register.
    #[inline]
    pub const fn x(&self) -> Linear {
        let [x4, x3, x2, x1, feedback, _] = self.0;
        [undo_feedback(feedback), x1, x2, x3, x4]
    }

    /// The counter.
    #[inline]
    pub const fn d(&self) -> u32 {
        let [.., next_d] = self.0;
        next_d.wrapping_sub(INCREMENT)
    }

    /// `[x0, x1, x2, x3, x4, d]`.
    #[inline]
    pub const fn state(&self) -> [u32; ENGINE_WORDS] {
        let [x0, x1, x2, x3, x4] = self.x();
        [x0, x1, x2, x3, x4, self.d()]
    }

    /// The register and the counter after one draw, which cost less than those before it.
    #[inline(always)]
    pub const fn following(&self) -> (Linear, u32) {
        let [x4, x3, x2, x1, feedback, d] = self.0;
        ([x1, x2, x3, x4, next_word!(feedback, x4)], d)
    }

    #[inline(always)]
    pub const fn next(&mut self) -> u32 {
        let (x, d) = self.following();
        *self = Self::new(x, d);
        x[4].wrapping_add(d)
    }

    /// The engine `distance` further on.
    pub fn jumped(self, distance: Distance) -> Self {
        self.arrived(distance.polynomial().apply(self.x()), distance)
    }

    /// [`jumped`](Self::jumped) without the CPU's help.
    pub const fn const_jumped(self, distance: Distance) -> Self {
        self.arrived(distance.const_polynomial().apply(self.x()), distance)
    }

    /// The engine `distance` further on, whose register is known to be `x`.
    #[inline]
    pub const fn arrived(self, x: Linear, distance: Distance) -> Self {
        // The counter has period 2^32, so subsequences and the high bits of the draws leave it alone.
        let gain = INCREMENT.wrapping_mul(distance.draws as u32);
        Self::new(x, self.d().wrapping_add(gain))
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine")
            .field("x", &self.x())
            .field("d", &self.d())
            .finish()
    }
}
