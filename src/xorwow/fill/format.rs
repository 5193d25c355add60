//! What a fill makes of each word.

use crate::xorwow::floats::uniform_f32;

/// Turns a word into a value of four bytes, in two parts, so that the arithmetic can be done on
/// vectors of words and the rest is a cast.
pub(in crate::xorwow) trait Format: Copy {
    /// Four bytes, none of them padding.
    type Value: Copy;

    #[inline(always)]
    fn bits(self, word: u32) -> u32 {
        word
    }

    fn cast(bits: u32) -> Self::Value;

    #[inline(always)]
    fn value(self, word: u32) -> Self::Value {
        Self::cast(self.bits(word))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Words;

impl Format for Words {
    type Value = u32;

    #[inline(always)]
    fn cast(bits: u32) -> u32 {
        bits
    }
}

#[derive(Clone, Copy)]
pub(super) struct Uniforms {
    pub bias: f32,
}

impl Format for Uniforms {
    type Value = f32;

    #[inline(always)]
    fn bits(self, word: u32) -> u32 {
        uniform_f32(word, self.bias).to_bits()
    }

    #[inline(always)]
    fn cast(bits: u32) -> f32 {
        f32::from_bits(bits)
    }
}
