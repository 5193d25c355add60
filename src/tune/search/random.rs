//! The search's random choices.

use crate::xorwow::{Curand, Xorwow};

/// Apart from those that the tuner takes from the same seed for inputs and finals.
const SUBSEQUENCE: u64 = 2;

#[derive(Debug)]
pub(super) struct Random {
    generator: Xorwow<Curand>,
    drawn: u64,
}

impl Random {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            generator: Xorwow::new(seed, SUBSEQUENCE, 0),
            drawn: 0,
        }
    }

    /// How many words have been drawn. Unlike a clock, this measures the work of sampling repeatably.
    pub(super) fn drawn(&self) -> u64 {
        self.drawn
    }

    pub(super) fn word(&mut self) -> u64 {
        self.drawn += 1;
        u64::from(self.generator.next_u32()) << 32 | u64::from(self.generator.next_u32())
    }

    /// A number less than `bound`, which is not zero.
    pub(super) fn below(&mut self, bound: usize) -> usize {
        (self.word() % bound as u64) as usize
    }

    /// One of `items`, which is not empty.
    pub(super) fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }
}
