//! Hides the rule set and the closure from the rest of the tuner, which is then compiled only once.

use std::string::{String, ToString};

use super::{Outcome, Search, Trial};
use crate::rules::{RuleSet, SampleError, Space};

/// Up to this many points, valid or not, counting a space takes no time to speak of.
const QUICK_TO_COUNT: u128 = 1 << 20;

/// What is being tuned. A config is known by its index in the rule set.
pub(super) trait Subject {
    fn text(&self, index: u128) -> String;
    /// `None` unless the text is a config that is valid in today's space.
    fn index(&self, text: &str) -> Option<u128>;
    /// There are no more valid configs than this.
    fn most_configs(&self) -> u128;
    fn ask(&mut self) -> Result<Option<u128>, SampleError>;
    fn tell(&mut self, index: u128, cost: Option<f64>);
    fn call(&mut self, index: u128, trial: &mut Trial<'_>) -> Outcome;
}

/// The user's closure.
pub(super) type Evaluate<'a, C> = dyn FnMut(&C, &mut Trial<'_>) -> Outcome + 'a;

pub(super) struct Typed<'a, 'f, R: RuleSet> {
    pub space: Space<'a, R>,
    pub search: Search<'a, R>,
    pub evaluate: &'f mut Evaluate<'f, R::Config>,
}

impl<R: RuleSet> Subject for Typed<'_, '_, R> {
    fn text(&self, index: u128) -> String {
        R::display_config(&config_at::<R>(index)).to_string()
    }

    fn index(&self, text: &str) -> Option<u128> {
        R::index_of(&parse_valid(self.space, text)?)
    }

    fn most_configs(&self) -> u128 {
        match R::SIZE {
            ..=QUICK_TO_COUNT => self.space.count(),
            size => size,
        }
    }

    fn ask(&mut self) -> Result<Option<u128>, SampleError> {
        Ok(self.search.ask()?.as_ref().and_then(R::index_of))
    }

    fn tell(&mut self, index: u128, cost: Option<f64>) {
        self.search.tell(&config_at::<R>(index), cost);
    }

    fn call(&mut self, index: u128, trial: &mut Trial<'_>) -> Outcome {
        (self.evaluate)(&config_at::<R>(index), trial)
    }
}

pub(super) fn config_at<R: RuleSet>(index: u128) -> R::Config {
    R::from_index(index).expect("the index came from this rule set")
}

pub(super) fn parse_valid<R: RuleSet>(space: Space<'_, R>, text: &str) -> Option<R::Config> {
    let config = R::parse_config(text).ok()?;
    space.contains(&config).then_some(config)
}
