//! Decides at compile time in which order a backtracker binds the fields, and where it tests what.
//!
//! Fields that constraints tie together form a *group*. The valid points are the product of the
//! groups' valid points. A field with one value is bound from the start, and ties nothing together.

use super::field::{Constraint, Field};

/// One loop of a backtracking search.
#[derive(Clone, Copy, Debug)]
pub(super) struct Level {
    pub(super) field: usize,
    /// Names the group: its lowest field.
    pub(super) group: usize,
    /// The range of `Plan::tests` that this field completes.
    tests: (usize, usize),
}

/// Levels from the outermost in, or a part of them.
#[derive(Clone, Copy, Debug)]
pub struct Plan<'a> {
    pub(super) levels: &'a [Level],
    /// The constraints that need no level.
    pub(super) preconditions: &'a [usize],
    /// All constraints, in the order in which they are tested.
    tests: &'a [usize],
}

impl<'a> Plan<'a> {
    #[inline]
    pub(super) fn tests_at(&self, level: &Level) -> &'a [usize] {
        &self.tests[level.tests.0..level.tests.1]
    }

    /// Splits a plan in pruning order into independent ones: the preconditions, then each group.
    pub(super) fn groups(self) -> impl Iterator<Item = Self> {
        let groups = self.levels.chunk_by(|a, b| a.group == b.group);
        let groups = groups.map(move |levels| Self {
            levels,
            preconditions: &[],
            ..self
        });
        core::iter::once(Self {
            levels: &[],
            ..self
        })
        .chain(groups)
    }
}

/// Builds and owns a [`Plan`] for `N` fields and `C` constraints.
#[derive(Debug)]
pub struct PlanStorage<const N: usize, const C: usize> {
    fields: &'static [Field],
    constraints: &'static [Constraint],
    groups: [usize; N],
    /// For each field, the number of levels up to and including its own; 0 if it has none.
    depths: [usize; N],
    levels: [Level; N],
    level_count: usize,
    tests: [usize; C],
    precondition_count: usize,
}

impl<const N: usize, const C: usize> PlanStorage<N, C> {
    /// The order of the product: the last field is outermost.
    pub const fn walk_order(fields: &'static [Field], constraints: &'static [Constraint]) -> Self {
        let mut plan = Self::new(fields, constraints);
        let mut field = N;
        while field > 0 {
            field -= 1;
            plan.bind(field);
        }
        plan.with_tests()
    }

    /// Group after group, each in an order that completes its constraints early.
    pub const fn pruning_order(
        fields: &'static [Field],
        constraints: &'static [Constraint],
    ) -> Self {
        let mut plan = Self::new(fields, constraints);
        let mut field = 0;
        while field < N {
            while plan.groups[field] == field
                && let Some(constraint) = plan.cheapest_to_complete(field)
            {
                let mut i = 0;
                while i < constraint.fields.len() {
                    plan.bind(constraint.fields[i]);
                    i += 1;
                }
            }
            plan.bind(field);
            field += 1;
        }
        plan.with_tests()
    }

    /// The plan, free of the const parameters.
    pub const fn plan(&self) -> Plan<'_> {
        Plan {
            levels: self.levels.split_at(self.level_count).0,
            preconditions: self.tests.split_at(self.precondition_count).0,
            tests: &self.tests,
        }
    }

    const fn new(fields: &'static [Field], constraints: &'static [Constraint]) -> Self {
        Self {
            fields,
            constraints,
            groups: groups(fields, constraints),
            depths: [0; N],
            levels: [Level {
                field: 0,
                group: 0,
                tests: (0, 0),
            }; N],
            level_count: 0,
            tests: [0; C],
            precondition_count: 0,
        }
    }

    const fn is_unbound(&self, field: usize) -> bool {
        self.depths[field] == 0 && self.fields[field].values.len() > 1
    }

    const fn bind(&mut self, field: usize) {
        if self.is_unbound(field) {
            self.levels[self.level_count] = Level {
                field,
                group: self.groups[field],
                tests: (0, 0),
            };
            self.level_count += 1;
            self.depths[field] = self.level_count;
        }
    }

    /// The open constraint of `group` whose unbound fields have the fewest combinations.
    const fn cheapest_to_complete(&self, group: usize) -> Option<&'static Constraint> {
        let (mut cheapest, mut fewest) = (None, f64::INFINITY);
        let mut rest = self.constraints;
        while let [constraint, others @ ..] = rest {
            let (mut combinations, mut fields) = (1.0, constraint.fields);
            while let [field, others @ ..] = fields {
                if self.groups[*field] == group && self.depths[*field] == 0 {
                    combinations *= self.fields[*field].values.len() as f64;
                }
                fields = others;
            }
            if 1.0 < combinations && combinations < fewest {
                (cheapest, fewest) = (Some(constraint), combinations);
            }
            rest = others;
        }
        cheapest
    }

    /// Puts each constraint at the level of its innermost field.
    const fn with_tests(mut self) -> Self {
        let (mut ready_at, mut constraint) = ([0; C], 0);
        while constraint < C {
            let mut fields = self.constraints[constraint].fields;
            while let [field, others @ ..] = fields {
                if self.depths[*field] > ready_at[constraint] {
                    ready_at[constraint] = self.depths[*field];
                }
                fields = others;
            }
            constraint += 1;
        }
        let (mut depth, mut end) = (0, 0);
        while depth <= self.level_count {
            let (start, mut constraint) = (end, 0);
            while constraint < C {
                if ready_at[constraint] == depth {
                    self.tests[end] = constraint;
                    end += 1;
                }
                constraint += 1;
            }
            match depth {
                0 => self.precondition_count = end,
                _ => self.levels[depth - 1].tests = (start, end),
            }
            depth += 1;
        }
        self
    }
}

/// For each field, the lowest field of its group, by union-find.
const fn groups<const N: usize>(fields: &[Field], mut constraints: &[Constraint]) -> [usize; N] {
    let (mut parents, mut field) = ([0; N], 0);
    while field < N {
        parents[field] = field;
        field += 1;
    }
    while let [constraint, others @ ..] = constraints {
        let (mut root, mut tied) = (None, constraint.fields);
        while let [field, others @ ..] = tied {
            if fields[*field].values.len() > 1 {
                let mut own = *field;
                while parents[own] != own {
                    own = parents[own];
                }
                let (lower, higher) = match root {
                    Some(root) if root < own => (root, own),
                    Some(root) => (own, root),
                    None => (own, own),
                };
                parents[higher] = lower;
                root = Some(lower);
            }
            tied = others;
        }
        constraints = others;
    }
    // A parent is never above its child, so one pass upwards flattens every tree.
    let mut field = 0;
    while field < N {
        parents[field] = parents[parents[field]];
        field += 1;
    }
    parents
}
