//! The integer stream, which is the same for every vendor once it is seeded.

use super::jump::Distance;
use super::linear::{self, Linear};

/// What each draw adds to the counter.
pub(super) const INCREMENT: u32 = 362_437;

/// A xorshift register and the counter that is added to its output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Engine {
    pub x: Linear,
    pub d: u32,
}

impl Engine {
    /// The start of a stream, from the two mixed halves of its seed.
    pub const fn seeded(a: u32, b: u32) -> Self {
        Self {
            x: [
                a.wrapping_add(123_456_789),
                a ^ 362_436_069,
                b.wrapping_add(521_288_629),
                b ^ 88_675_123,
                a.wrapping_add(5_783_321),
            ],
            d: a.wrapping_add(b).wrapping_add(6_615_241),
        }
    }

    #[inline(always)]
    pub const fn next(&mut self) -> u32 {
        self.x = linear::step(self.x);
        self.d = self.d.wrapping_add(INCREMENT);
        self.x[4].wrapping_add(self.d)
    }

    /// The engine `distance` further on.
    pub fn jumped(self, distance: Distance) -> Self {
        self.arrived(distance.polynomial().apply(self.x), distance)
    }

    /// [`jumped`](Self::jumped) without the CPU's help.
    pub const fn const_jumped(self, distance: Distance) -> Self {
        self.arrived(distance.const_polynomial().apply(self.x), distance)
    }

    /// The engine `distance` further on, whose register is known to be `x`.
    pub const fn arrived(self, x: Linear, distance: Distance) -> Self {
        // The counter has period 2^32, so subsequences and the high bits of the draws leave it alone.
        let d = self
            .d
            .wrapping_add(INCREMENT.wrapping_mul(distance.draws as u32));
        Self { x, d }
    }
}
