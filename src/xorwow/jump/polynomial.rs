//! Polynomials over GF(2), modulo the minimal polynomial `p` of the linear step.
//!
//! `p(step)` is zero, so `z^n mod p`, evaluated at the step, takes `n` steps at once.

use crate::xorwow::linear::{self, BITS, Linear, WORDS};

/// A polynomial of degree below 160. Bit `k` is the coefficient of `z^k`.
///
/// Const evaluation costs by the operation, not by the bit, hence the wide field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::xorwow) struct Polynomial {
    pub(super) low: u128,
    pub(super) high: u32,
}

impl Polynomial {
    pub const ONE: Self = Self { low: 1, high: 0 };
    pub const Z: Self = Self { low: 2, high: 0 };
    /// `z^(2^67) mod p`, the jump to the next subsequence.
    pub const SUBSEQUENCE: Self = Self {
        low: 0x9300_52d4_1a87_dad0_77bb_c248_2629_4934,
        high: 0x947e_6dd2,
    };
    /// `p` without its leading term, which is `z^160 mod p`.
    pub(super) const TAIL: Self = Self {
        low: 0x0f3c_0035_0006_2121_0861_0030_0006_0001,
        high: 0x0000_0f0e,
    };

    /// The product without the CPU's help, by Horner's rule on the nibbles of `other`.
    pub const fn times(self, other: Self) -> Self {
        let multiples = self.multiples();
        let (mut low, mut high) = (0_u128, 0_u32);
        let mut shift = BITS as u32;
        while shift > 0 {
            shift -= 4;
            let nibble = match shift {
                128.. => (other.high >> (shift - 128)) as usize,
                _ => (other.low >> shift) as usize,
            };
            let (term, overflow) = (multiples[nibble & 15], OVERFLOWS[(high >> 28) as usize]);
            high = (high << 4 | (low >> 124) as u32) ^ term.high ^ overflow.high;
            low = (low << 4) ^ term.low ^ overflow.low;
        }
        Self { low, high }
    }

    /// The products with each polynomial of degree below 4.
    const fn multiples(self) -> [Self; 16] {
        let mut multiples = [Self { low: 0, high: 0 }; 16];
        let mut half = 0;
        while half < 8 {
            let even = multiples[half].times_z();
            multiples[2 * half] = even;
            multiples[2 * half + 1] = Self {
                low: even.low ^ self.low,
                high: even.high ^ self.high,
            };
            half += 1;
        }
        multiples
    }

    pub(super) const fn times_z(self) -> Self {
        let carry = self.high >> 31;
        Self {
            low: (self.low << 1) ^ (Self::TAIL.low * carry as u128),
            high: (self.high << 1 | (self.low >> 127) as u32) ^ (Self::TAIL.high * carry),
        }
    }

    /// The state that this jump leads to from `x`: the sum of `step^k(x)` over its terms `z^k`.
    pub const fn apply(self, x: Linear) -> Linear {
        let terms = match self.high {
            0 => 128 - self.low.leading_zeros(),
            high => 160 - high.leading_zeros(),
        };
        self.apply_along(&Orbit::of(x, terms as usize))
    }

    /// [`apply`](Self::apply) to the start of an orbit that has a state for every term.
    pub const fn apply_along(self, orbit: &Orbit) -> Linear {
        let limbs = [self.low as u64, (self.low >> 64) as u64, self.high as u64];
        let mut sum = [0; WORDS];
        let mut limb = 0;
        while limb < limbs.len() {
            let mut terms = limbs[limb];
            while terms != 0 {
                let k = 64 * limb + terms.trailing_zeros() as usize;
                let words = &orbit.0;
                let state = [
                    words[k],
                    words[k + 1],
                    words[k + 2],
                    words[k + 3],
                    words[k + 4],
                ];
                sum = linear::xor(sum, state);
                terms &= terms - 1;
            }
            limb += 1;
        }
        sum
    }
}

/// Successive states. Each shares four words with the next, so state `k` is words `k..k + 5`.
pub(in crate::xorwow) struct Orbit([u32; BITS + WORDS]);

impl Orbit {
    /// At least the first `states` states from `x`, which is the first of them.
    #[inline]
    pub const fn of([x0, x1, x2, x3, x4]: Linear, states: usize) -> Self {
        // A fresh array stays in registers; the argument's own memory would be written each round.
        let mut x = [x0, x1, x2, x3, x4];
        let mut words = [0; BITS + WORDS];
        let (rounds, _) = words.as_chunks_mut();
        rounds[0] = x;
        let mut round = 1;
        while WORDS * (round - 1) + 1 < states {
            x = linear::renew(x);
            rounds[round] = x;
            round += 1;
        }
        Self(words)
    }
}

/// What the nibble that is shifted out at the top is worth.
const OVERFLOWS: &[Polynomial; 16] = &Polynomial::TAIL.multiples();
