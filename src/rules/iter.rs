//! The walk over a space.

use core::fmt;
use core::iter::FusedIterator;

use super::backtrack::{Backtracker, Progress};
use super::{RuleSet, Space};

/// Where a walk stands.
pub struct Cursor<R: RuleSet> {
    /// The current point.
    pub bits: R::__Bits,
    /// For each field, the position of the value that it takes next.
    pub(super) positions: R::__Bits,
    pub(super) progress: Progress,
}

impl<R: RuleSet> Cursor<R> {
    /// Every field starts out spent, so a nest goes to its outermost level first, like on any carry.
    #[inline(always)]
    pub(super) fn new() -> Self {
        let mut positions = R::__FIRST;
        positions.as_mut().fill(u64::MAX);
        Self {
            bits: R::__FIRST,
            positions,
            progress: Progress::Fresh,
        }
    }

    /// The level outside the last field, which yields once.
    #[inline(always)]
    pub fn start(&mut self) -> bool {
        core::mem::replace(&mut self.progress, Progress::Running) == Progress::Fresh
    }

    /// A backtracker that moves this cursor.
    pub(super) fn backtracker<'a>(
        &'a mut self,
        holds: &'a dyn Fn(usize, &[u64]) -> bool,
    ) -> Backtracker<'a> {
        Backtracker::new(
            R::__FIELDS,
            holds,
            self.bits.as_mut(),
            self.positions.as_mut(),
        )
    }
}

impl<R: RuleSet> fmt::Debug for Cursor<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cursor")
            .field("bits", &self.bits.as_ref())
            .finish_non_exhaustive()
    }
}

pub(super) fn advance_by_plan<R: RuleSet>(cursor: &mut Cursor<R>, context: &R::Context) -> bool {
    let (holds, progress) = (R::space(context).holds(), cursor.progress);
    cursor.progress = cursor
        .backtracker(&holds)
        .advance(R::__WALK_ORDER, progress);
    cursor.progress == Progress::Running
}

pub(super) fn fold_by_plan<R: RuleSet, B>(
    context: &R::Context,
    init: B,
    f: impl FnMut(B, R::Config) -> B,
) -> B {
    // Not `Iter::new`: the iterator that is being folded has already looked for an empty space.
    Iter::<R> {
        context,
        cursor: Cursor::new(),
    }
    .fold_by_steps(init, f)
}

/// Nested loops find that an inner field has no valid value only by trying every outer point. Beyond
/// this many, that would look like a hang.
const MOST_POINTS_TO_WALK_BLINDLY: u128 = 1 << 32;

#[inline(never)]
fn is_plainly_empty<R: RuleSet>(space: Space<R>) -> bool {
    const WORK: u64 = 1 << 16;
    let (mut cursor, holds) = (Cursor::<R>::new(), space.holds());
    let mut backtracker = cursor.backtracker(&holds);
    backtracker.work = WORK;
    backtracker.finds_empty_group(R::__PRUNING_ORDER)
}

/// The valid configs of a [`Space`], in the order of the product. It does not allocate.
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Iter<'a, R: RuleSet> {
    context: &'a R::Context,
    cursor: Cursor<R>,
}

impl<'a, R: RuleSet> Iter<'a, R> {
    #[inline(always)]
    pub(super) fn new(space: Space<'a, R>) -> Self {
        let mut cursor = Cursor::new();
        if const { R::SIZE > MOST_POINTS_TO_WALK_BLINDLY } && is_plainly_empty(space) {
            cursor.progress = Progress::Finished;
        }
        Self {
            context: space.context(),
            cursor,
        }
    }

    fn fold_by_steps<B>(self, mut state: B, mut f: impl FnMut(B, R::Config) -> B) -> B {
        for config in self {
            state = f(state, config);
        }
        state
    }
}

impl<R: RuleSet> Iterator for Iter<'_, R> {
    type Item = R::Config;

    #[inline(always)]
    fn next(&mut self) -> Option<R::Config> {
        if R::__advance(&mut self.cursor, self.context) {
            Some(R::__build(&self.cursor.bits))
        } else {
            None
        }
    }

    #[inline]
    fn fold<B, F: FnMut(B, R::Config) -> B>(self, init: B, f: F) -> B {
        match self.cursor.progress {
            Progress::Fresh => R::__fold(self.context, init, f),
            _ => self.fold_by_steps(init, f),
        }
    }
}

impl<R: RuleSet> FusedIterator for Iter<'_, R> {}

impl<R: RuleSet> Clone for Iter<'_, R> {
    fn clone(&self) -> Self {
        Self {
            context: self.context,
            cursor: Cursor { ..self.cursor },
        }
    }
}

impl<R: RuleSet> fmt::Debug for Iter<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Iter")
            .field("space", &R::space(self.context))
            .finish_non_exhaustive()
    }
}
