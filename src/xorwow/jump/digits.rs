//! The jump of each hexadecimal digit of a distance, which saves all the squarings of a power.

use core::array;
use std::sync::LazyLock;

use super::{Distance, Polynomial, product};

/// Hexadecimal digits in a `u64`.
const PLACES: usize = 16;

/// `JUMPS[place][digit - 1]`, with the places of the draws and then those of the subsequences.
///
/// Filled in at first use, which takes microseconds. As a constant it would slow every build.
static JUMPS: LazyLock<[[Polynomial; 15]; 2 * PLACES]> = LazyLock::new(|| {
    let mut jump = Polynomial::Z;
    array::from_fn(|place| {
        if place == PLACES {
            jump = Polynomial::SUBSEQUENCE;
        }
        let unit = jump;
        array::from_fn(|_| {
            let this = jump;
            jump = product([jump, unit]);
            this
        })
    })
});

/// The jumps that make up `distance`, one for each digit that is not zero.
pub(super) fn factors(distance: Distance) -> impl Iterator<Item = Polynomial> {
    let mut digits = u128::from(distance.subsequences) << 64 | u128::from(distance.draws);
    core::iter::from_fn(move || {
        (digits != 0).then(|| {
            let place = digits.trailing_zeros() as usize / 4;
            let digit = (digits >> (4 * place)) as usize & 15;
            digits &= !(15 << (4 * place));
            JUMPS[place][digit - 1]
        })
    })
}
