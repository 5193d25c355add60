//! Draws a valid point, uniformly.
//!
//! Each group is drawn by itself. Guessing is quick where valid points are common, and counting
//! where the constraints prune well. The two take turns with ever more work, so a draw costs a small
//! multiple of the better one. Each is uniform whenever it succeeds, so their mixture is too.

use super::SampleError;
use super::backtrack::{Backtracker, Progress};
use super::plan::Plan;

/// The values that guessing and counting may each try in their last turn.
pub(super) const WORK_LIMIT: u64 = 1 << 24;
const FIRST_WORK: u64 = 1 << 8;
const GROWTH: u64 = 4;

type Random<'a> = dyn FnMut() -> u64 + 'a;

/// Leaves `backtracker` at a random valid point of `plan`, which is in pruning order.
pub(super) fn sample(
    backtracker: &mut Backtracker,
    plan: Plan,
    random: &mut Random,
) -> Result<(), SampleError> {
    let mut outcome = Ok(());
    for group in plan.groups() {
        match sample_group(backtracker, group, random) {
            Err(SampleError::Empty) => return Err(SampleError::Empty),
            // A later group may yet prove the space empty, which is the better answer.
            drawn => outcome = outcome.and(drawn),
        }
    }
    outcome
}

fn sample_group(
    backtracker: &mut Backtracker,
    group: Plan,
    random: &mut Random,
) -> Result<(), SampleError> {
    if !backtracker.passes(group.preconditions) {
        return Err(SampleError::Empty);
    }
    let mut work = FIRST_WORK;
    while work <= WORK_LIMIT {
        backtracker.work = work;
        while backtracker.work > 0 {
            if guess(backtracker, group, random) {
                return Ok(());
            }
        }
        backtracker.work = work;
        match backtracker.count(group) {
            Some(0) => return Err(SampleError::Empty),
            Some(count) => {
                backtracker.work = u64::MAX;
                let steps = 0..=below(count as u64, random);
                steps.fold(Progress::Fresh, |progress, _| {
                    backtracker.advance(group, progress)
                });
                return Ok(());
            }
            None => work *= GROWTH,
        }
    }
    Err(SampleError::GaveUp)
}

fn guess(backtracker: &mut Backtracker, group: Plan, random: &mut Random) -> bool {
    group.levels.iter().all(|level| {
        let position = below(backtracker.len(level), random);
        backtracker.try_value(&group, level, position)
    })
}

/// A uniform number below `bound`, by Lemire's method.
fn below(bound: u64, random: &mut Random) -> u64 {
    // A fair source is refused at most half the time. The limit is for one that is stuck.
    const MOST_DRAWS: usize = 64;
    let mut product = 0;
    for _ in 0..MOST_DRAWS {
        product = u128::from(random()) * u128::from(bound);
        let fraction = product as u64;
        if fraction >= bound || fraction >= bound.wrapping_neg() % bound {
            break;
        }
    }
    (product >> 64) as u64
}
