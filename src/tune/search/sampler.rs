//! Draws valid points that have not been taken, and finds out when there are none.

use alloc::vec::Vec;
use std::collections::HashSet;

use super::domain::Domain;
use super::random::Random;
use crate::rules::SampleError;

/// A space with at most this many valid points is listed at once, since a list is the cheapest to draw from.
const SMALL_SPACE: usize = 1 << 14;
/// After this many taken points in a row, most of the space is taken, so it is short enough to list.
const REPEATS_BEFORE_LISTING: usize = 16;
/// In a space that cannot be listed, a draw gives up after this many taken points, or this many random words.
const MOST_REPEATS: usize = 1 << 12;
const MOST_WORDS: u64 = 1 << 26;

/// The points that have been proposed or told.
pub(super) type Taken = HashSet<u128>;

/// A uniform sampler without replacement.
#[derive(Debug)]
pub(super) struct Sampler {
    /// Every point that is left, and some that have been taken since.
    listed: Option<Vec<u128>>,
    /// The greatest length at which listing has been tried.
    tried: usize,
}

impl Sampler {
    pub(super) fn new(domain: &dyn Domain) -> Self {
        Self {
            listed: domain.list(SMALL_SPACE),
            tried: SMALL_SPACE,
        }
    }

    /// A point that is not in `taken`, or `None` if there is none.
    pub(super) fn draw(
        &mut self,
        domain: &dyn Domain,
        taken: &Taken,
        random: &mut Random,
    ) -> Result<Option<u128>, SampleError> {
        let start = random.drawn();
        for repeats in 0..MOST_REPEATS {
            if repeats == REPEATS_BEFORE_LISTING && self.tried < 2 * taken.len() {
                self.tried = 4 * taken.len();
                self.listed = domain.list(self.tried);
            }
            if let Some(listed) = &mut self.listed {
                return Ok(draw_listed(listed, taken, random));
            }
            match domain.draw(random) {
                Ok(point) if !taken.contains(&point) => return Ok(Some(point)),
                Ok(_) if random.drawn() - start > MOST_WORDS => break,
                Ok(_) => {}
                Err(SampleError::Empty) => return Ok(None),
                Err(error) => return Err(error),
            }
        }
        Err(SampleError::GaveUp)
    }
}

fn draw_listed(listed: &mut Vec<u128>, taken: &Taken, random: &mut Random) -> Option<u128> {
    while !listed.is_empty() {
        let at = random.below(listed.len());
        if !taken.contains(&listed[at]) {
            return Some(listed[at]);
        }
        listed.swap_remove(at);
    }
    None
}
