//! A space as the strategies see it. A point is an index into the product, so they are compiled only once.

use alloc::vec::Vec;

use super::random::Random;
use crate::rules::{self, Field, RuleSet, SampleError, Space};

pub(super) trait Domain {
    fn fields(&self) -> &'static [Field];

    fn is_valid(&self, point: u128) -> bool;

    /// All valid points in walk order, unless there are more than `most` or they take too long to find.
    fn list(&self, most: usize) -> Option<Vec<u128>>;

    fn draw(&self, random: &mut Random) -> Result<u128, SampleError>;
}

impl<R: RuleSet> Domain for Space<'_, R> {
    fn fields(&self) -> &'static [Field] {
        rules::fields::<R>()
    }

    fn is_valid(&self, point: u128) -> bool {
        R::from_index(point).is_some_and(|config| self.contains(&config))
    }

    fn list(&self, most: usize) -> Option<Vec<u128>> {
        self.indices_within(most)
    }

    fn draw(&self, random: &mut Random) -> Result<u128, SampleError> {
        Ok(point_of::<R>(&self.sample(|| random.word())?))
    }
}

/// The point of a config that is known to be valid.
pub(super) fn point_of<R: RuleSet>(config: &R::Config) -> u128 {
    R::index_of(config).expect("a valid config is in the product")
}
