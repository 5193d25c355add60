//! Fills without vectors: short slices, and the ends of long ones.

use super::Format;
use crate::xorwow::engine::{Engine, INCREMENT};
use crate::xorwow::linear::{WORDS, renew};

/// Sets each of `values` from the next word. Five at a time spares shifting the state along.
///
/// Inlined into a kernel, LLVM would hold its state in a vector, to its cost.
#[inline(never)]
pub(super) fn fill<F: Format>(engine: &mut Engine, mut values: &mut [F::Value], format: F) {
    let mut local = *engine;
    if values.len() > WORDS
        && let Some(first) = values.split_off_first_mut()
    {
        let (mut x, mut d) = local.following();
        *first = format.value(x[4].wrapping_add(d));
        while let Some(five) = values.split_off_mut(..WORDS) {
            x = renew(x);
            for (value, word) in five.iter_mut().zip(x) {
                d = d.wrapping_add(INCREMENT);
                *value = format.value(word.wrapping_add(d));
            }
        }
        local = Engine::new(x, d);
    }
    fill_singly(&mut local, values, format);
    *engine = local;
}

/// The plain loop, which nothing beats on a few values.
#[inline(always)]
pub(super) fn fill_singly<F: Format>(engine: &mut Engine, values: &mut [F::Value], format: F) {
    for value in values {
        *value = format.value(engine.next());
    }
}
