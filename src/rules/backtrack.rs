//! Backtracking over a [`Plan`]: the one engine behind counting, sampling and very wide walks.

use super::field::Field;
use super::plan::{Level, Plan};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    Fresh,
    /// At a valid point.
    Running,
    Finished,
    OutOfWork,
}

pub(super) struct Backtracker<'a> {
    pub(super) fields: &'static [Field],
    holds: &'a dyn Fn(usize, &[u64]) -> bool,
    bits: &'a mut [u64],
    /// For each field, one more than the position of its value.
    positions: &'a mut [u64],
    /// How many more values it may try.
    pub(super) work: u64,
}

impl<'a> Backtracker<'a> {
    /// `bits` must hold the value of each field that has only one.
    pub(super) fn new(
        fields: &'static [Field],
        holds: &'a dyn Fn(usize, &[u64]) -> bool,
        bits: &'a mut [u64],
        positions: &'a mut [u64],
    ) -> Self {
        Self {
            fields,
            holds,
            bits,
            positions,
            work: u64::MAX,
        }
    }

    #[inline]
    pub(super) fn len(&self, level: &Level) -> u64 {
        self.fields[level.field].values.len() as u64
    }

    pub(super) fn passes(&self, tests: &[usize]) -> bool {
        tests
            .iter()
            .all(|&constraint| (self.holds)(constraint, self.bits))
    }

    /// Gives the field of `level` a value, and tells whether the constraints that it completes hold.
    #[inline]
    pub(super) fn try_value(&mut self, plan: &Plan, level: &Level, position: u64) -> bool {
        self.work = self.work.saturating_sub(1);
        self.bits[level.field] = self.fields[level.field].bits_at(position as usize);
        self.positions[level.field] = position + 1;
        self.passes(plan.tests_at(level))
    }

    /// Moves to the first valid point of `plan`, or from one to the next.
    pub(super) fn advance(&mut self, plan: Plan, progress: Progress) -> Progress {
        let levels = plan.levels;
        // The levels above `fruitful` have led to a valid point since they were entered.
        let (mut depth, mut fruitful) = match progress {
            Progress::Fresh if !self.passes(plan.preconditions) => return Progress::Finished,
            Progress::Fresh if levels.is_empty() => return Progress::Running,
            Progress::Fresh => {
                self.positions[levels[0].field] = 0;
                (0, 0)
            }
            Progress::Running if levels.is_empty() => return Progress::Finished,
            Progress::Running => (levels.len() - 1, levels.len()),
            Progress::Finished | Progress::OutOfWork => return progress,
        };
        loop {
            let level = &levels[depth];
            let position = self.positions[level.field];
            if position >= self.len(level) {
                // At a dead end, only a field of the same group can help, so jump over the others.
                let can_help = |outer: &Level| depth < fruitful || outer.group == level.group;
                match levels[..depth].iter().rposition(can_help) {
                    Some(outer) => depth = outer,
                    None => return Progress::Finished,
                }
            } else if self.work == 0 {
                return Progress::OutOfWork;
            } else if self.try_value(&plan, level, position) {
                depth += 1;
                match levels.get(depth) {
                    Some(inner) => self.positions[inner.field] = 0,
                    None => return Progress::Running,
                }
                fruitful = fruitful.min(depth);
            }
        }
    }

    /// The number of valid points of one group, or `None` if the work runs out.
    pub(super) fn count(&mut self, group: Plan) -> Option<u128> {
        if let [level] = group.levels
            && group.tests_at(level).is_empty()
        {
            return Some(self.len(level).into());
        }
        let (mut count, mut progress) = (0, Progress::Fresh);
        loop {
            progress = self.advance(group, progress);
            match progress {
                Progress::Running => count += 1,
                Progress::OutOfWork => return None,
                _ => return Some(count),
            }
        }
    }

    /// Whether it can show, with the work that it has, that a plan in pruning order has no valid point.
    pub(super) fn finds_empty_group(&mut self, plan: Plan) -> bool {
        plan.groups()
            .any(|group| self.advance(group, Progress::Fresh) == Progress::Finished)
    }

    /// The number of valid points of a plan in pruning order.
    pub(super) fn count_all(&mut self, plan: Plan) -> u128 {
        // An empty group settles it, however long another would take to count.
        if self.finds_empty_group(plan) {
            return 0;
        }
        plan.groups()
            .map(|group| self.count(group).expect("2^64 steps take centuries"))
            .product()
    }

    /// The indices of all valid points of a plan in pruning order, ascending. `None` if there are
    /// more than `most`, or if the work runs out.
    #[cfg(feature = "tune")]
    pub(super) fn list(&mut self, plan: Plan, most: usize) -> Option<alloc::vec::Vec<u128>> {
        use alloc::vec::Vec;

        let lens = self.fields.iter().map(|field| field.values.len() as u128);
        let strides: Vec<u128> = lens
            .scan(1, |stride, len| {
                Some(core::mem::replace(stride, *stride * len))
            })
            .collect();
        // An index is a sum over the fields, and so over the groups.
        let mut indices = alloc::vec![0];
        for group in plan.groups() {
            let mut sums = Vec::new();
            let mut progress = self.advance(group, Progress::Fresh);
            while progress == Progress::Running && sums.len() + indices.len() <= most {
                let term = |level: &Level| {
                    u128::from(self.positions[level.field] - 1) * strides[level.field]
                };
                let part: u128 = group.levels.iter().map(term).sum();
                sums.extend(indices.iter().map(|index| index + part));
                progress = self.advance(group, progress);
            }
            if progress != Progress::Finished {
                return None;
            }
            indices = sums;
            if indices.is_empty() {
                break;
            }
        }
        indices.sort_unstable();
        Some(indices)
    }
}
