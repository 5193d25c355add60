//! The part of a tuner that does not depend on the type of its configs.

use std::boxed::Box;
use std::time::{Duration, Instant};

use super::{Budget, Key, Progress, Store, Strategy};

const DEFAULT_BUDGET: Budget = Budget::evaluations(200);

type Callback<'a> = Box<dyn FnMut(&Progress<'_>) + 'a>;

pub(super) struct Settings<'a> {
    pub key: Key,
    pub budget: Option<Budget>,
    pub strategy: Strategy,
    pub seed: u64,
    pub store: Option<Store>,
    pub afresh: bool,
    pub on_progress: Option<Callback<'a>>,
    pub clock: Box<dyn Fn() -> Duration + 'a>,
}

impl Settings<'_> {
    pub fn new(key: Key) -> Self {
        let epoch = Instant::now();
        Self {
            key,
            budget: None,
            strategy: Strategy::Auto,
            seed: 0,
            store: None,
            afresh: false,
            on_progress: None,
            clock: Box::new(move || epoch.elapsed()),
        }
    }

    pub fn budget(&self) -> Budget {
        self.budget.unwrap_or(match self.strategy {
            Strategy::Exhaustive => Budget::UNLIMITED,
            _ => DEFAULT_BUDGET,
        })
    }

    pub fn evaluations(&self) -> usize {
        self.budget().evaluations.unwrap_or(usize::MAX)
    }

    pub fn search_strategy(&self) -> Strategy {
        match (self.strategy, self.budget()) {
            (Strategy::Auto, Budget::UNLIMITED) => Strategy::Exhaustive,
            (Strategy::Auto, Budget { time: Some(_), .. }) => Strategy::Model,
            (strategy, _) => strategy,
        }
    }
}
