//! Turns a distance into the polynomial that jumps it.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod clmul;
mod polynomial;

use polynomial::Multiples;
pub(super) use polynomial::{Orbit, Polynomial};

/// A subsequence is 2 to this power draws long.
pub(super) const SUBSEQUENCE_LOG2: u32 = 67;

/// Hexadecimal digits in a `u64`.
const PLACES: usize = 16;

/// `DIGIT_JUMPS[place][digit - 1]` jumps what that digit of [`Factors::digits`] is worth.
static DIGIT_JUMPS: [[Polynomial; 15]; 2 * PLACES] = {
    let mut jumps = [[Polynomial::ONE; 15]; 2 * PLACES];
    let mut jump = Polynomial::Z;
    let mut place = 0;
    while place < 2 * PLACES {
        let mut log2 = u64::BITS;
        while place == PLACES && log2 < SUBSEQUENCE_LOG2 {
            jump = jump.times(jump);
            log2 += 1;
        }
        let unit = Multiples::of(jump);
        let mut digit = 0;
        while digit < 15 {
            jumps[place][digit] = jump;
            jump = unit.times(jump);
            digit += 1;
        }
        place += 1;
    }
    jumps
};

/// A number of steps, `subsequences * 2^67 + draws`, which is too wide for a `u128`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Distance {
    pub subsequences: u64,
    pub draws: u64,
}

impl Distance {
    pub const fn new(subsequences: u64, draws: u64) -> Self {
        Self {
            subsequences,
            draws,
        }
    }

    /// `z` to the power of this distance.
    pub fn polynomial(self) -> Polynomial {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        if super::cpu::has_clmul() {
            // SAFETY: the CPU has the one feature that the function enables.
            return unsafe { clmul::product(self.factors()) };
        }
        self.const_polynomial()
    }

    /// [`polynomial`](Self::polynomial) without the CPU's help.
    pub const fn const_polynomial(self) -> Polynomial {
        let mut factors = self.factors();
        let Some(&(mut product)) = factors.take() else {
            return Polynomial::ONE;
        };
        while let Some(factor) = factors.take() {
            product = product.times(*factor);
        }
        product
    }

    const fn factors(self) -> Factors {
        Factors {
            digits: (self.subsequences as u128) << 64 | self.draws as u128,
        }
    }
}

/// The jumps that make up a distance, one for each digit that is not zero.
struct Factors {
    /// Those of the draws, and above them those of the subsequences.
    digits: u128,
}

impl Factors {
    #[inline]
    const fn take(&mut self) -> Option<&'static Polynomial> {
        if self.digits == 0 {
            return None;
        }
        let place = self.digits.trailing_zeros() as usize / 4;
        let digit = (self.digits >> (4 * place)) as usize & 15;
        self.digits &= !(15 << (4 * place));
        Some(&DIGIT_JUMPS[place][digit - 1])
    }
}
