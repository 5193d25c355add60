//! Fills without vectors: short slices, and the ends of long ones.

use super::Format;
use crate::xorwow::engine::{Engine, INCREMENT};
use crate::xorwow::linear::{WORDS, renew};

/// The length from which [`fill`] earns back its call.
pub(super) const SHORTEST_IN_FIVES: usize = 32;

/// Sets each of `values` from the next word.
#[inline(always)]
pub(super) fn fill_singly<F: Format>(engine: &mut Engine, values: &mut [F::Value], format: F) {
    for value in values {
        *value = format.value(engine.next());
    }
}

/// [`fill_singly`] five at a time, which spares shifting the state along.
#[inline(never)]
pub(super) fn fill<F: Format>(engine: &mut Engine, values: &mut [F::Value], format: F) {
    let mut local = *engine;
    let (fives, rest) = values.as_chunks_mut::<WORDS>();
    for five in fives {
        local.x = renew(local.x);
        for (value, word) in five.iter_mut().zip(local.x) {
            local.d = local.d.wrapping_add(INCREMENT);
            *value = format.value(word.wrapping_add(local.d));
        }
    }
    fill_singly(&mut local, rest, format);
    *engine = local;
}
