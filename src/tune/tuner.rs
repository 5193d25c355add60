//! The entry point.

use std::boxed::Box;
use std::fmt;
use std::string::ToString;
use std::time::Duration;
use std::vec::Vec;

use super::run::tune;
use super::settings::Settings;
use super::subject::{Typed, config_at};
use super::{Budget, Cost, Key, Progress, Reject, Report, Search, Store, Strategy, Trial};
use super::{TuneError, TuneErrorKind};
use crate::rules::{RuleSet, Space};

/// Finds the cheapest valid config of a space. `C` is the type of the configs, which [`run`](Self::run) settles.
///
/// ```
/// use constune::tune::{Budget, Key, Tolerance, Tuner};
/// use constune::{RuleSet, TwoPowersSpan};
///
/// #[derive(RuleSet)]
/// struct Sum {
///     #[rule(TwoPowersSpan<1, 64>)]
///     chunk: usize,
/// }
///
/// let input: Vec<u32> = (0..1000).collect();
/// let report = Tuner::new(Key::new("sum"))
///     .budget(Budget::evaluations(5))
///     .start_from(Sum { chunk: 1 })
///     .run(Sum::space(&()), |config, trial| {
///         let sum = || input.chunks(config.chunk).map(|c| c.iter().sum::<u32>()).sum::<u32>();
///         trial.check(&[sum()], &[499_500], Tolerance::EXACT)?;
///         Ok(trial.time(sum))
///     })?;
/// println!("chunks of {} win\n{report}", report.best().chunk);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "a tuner does nothing until it is run"]
#[doc(alias = "GenericSearch")]
pub struct Tuner<'a, C> {
    settings: Settings<'a>,
    starts: Vec<C>,
}

impl<'a, C> Tuner<'a, C> {
    /// A tuner for the problem `key`, with no store.
    pub fn new(key: Key) -> Self {
        Self {
            settings: Settings::new(key),
            starts: Vec::new(),
        }
    }

    /// Sets when to stop. The default is 200 evaluations, or no limit under [`Strategy::Exhaustive`].
    pub fn budget(mut self, budget: Budget) -> Self {
        self.settings.budget = Some(budget);
        self
    }

    /// Sets how configs are chosen.
    ///
    /// Under a limit on time, [`Strategy::Auto`] is model-based, since a walk that is cut short sees only one corner.
    pub fn strategy(mut self, strategy: Strategy) -> Self {
        self.settings.strategy = strategy;
        self
    }

    /// Seeds the search, the order of the finalists and [`Trial::rng`]. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self
    }

    /// Adds a config to try before any other, such as today's default.
    ///
    /// The first is the baseline of [`Report::speed_up`]. Only the fields that have a rule are taken from it.
    pub fn start_from(mut self, config: C) -> Self {
        self.starts.push(config);
        self
    }

    /// Keeps each trial and the winner in `store`.
    ///
    /// A winner that is already there is returned with no trial, whatever the budget: see [`afresh`](Self::afresh). A run
    /// that was killed is resumed.
    pub fn store(mut self, store: Store) -> Self {
        self.settings.store = Some(store);
        self
    }

    /// If `true`, sets aside the winners, trials and crashes that the store holds for this key.
    ///
    /// If this run is killed, resume it with one that is not afresh.
    pub fn afresh(mut self, afresh: bool) -> Self {
        self.settings.afresh = afresh;
        self
    }

    /// Calls `callback` after each trial.
    pub fn on_progress(mut self, callback: impl FnMut(&Progress<'_>) + 'a) -> Self {
        self.settings.on_progress = Some(Box::new(callback));
        self
    }

    /// Replaces the wall clock in [`Trial::time`] and [`Budget::time`], say with CPU time or a simulation.
    ///
    /// `now` gives the time since any fixed moment. It should tick at least once a microsecond.
    pub fn clock(mut self, now: impl Fn() -> Duration + 'a) -> Self {
        self.settings.clock = Box::new(now);
        self
    }

    /// Tunes: calls `evaluate` once for each config that the search proposes, and up to 15 more times for each finalist.
    ///
    /// A rejection, a failed check, a panic or a bad cost fails that config alone. `evaluate` is called again after it
    /// has panicked, so it must not rely on what an earlier call left behind.
    ///
    /// # Errors
    ///
    /// If no config succeeds, a starting config is not in `space`, or the store cannot be read. Also if the store
    /// cannot be written, and then [`TuneError::into_report`] still gives the result.
    pub fn run<R, F>(self, space: Space<'_, R>, mut evaluate: F) -> Result<Report<C>, TuneError<C>>
    where
        R: RuleSet<Config = C>,
        F: FnMut(&C, &mut Trial<'_>) -> Result<Cost, Reject>,
    {
        let settings = self.settings;
        let mut search = Search::new(space)
            .strategy(settings.search_strategy())
            .seed(settings.seed)
            .evaluations(settings.evaluations());
        for start in &self.starts {
            search.start_from(start).map_err(|violation| {
                let config = R::display_config(start).to_string();
                TuneError::new(TuneErrorKind::InvalidStart { config, violation }, None)
            })?;
        }
        let baseline = self.starts.first().and_then(R::index_of);
        let mut subject = Typed {
            space,
            search,
            evaluate: &mut evaluate,
        };
        let (summary, unsaved) = tune(settings, &mut subject, R::FINGERPRINT, baseline)
            .map_err(|kind| TuneError::new(kind, None))?;
        let report = Report::new(summary, config_at::<R>);
        match unsaved {
            None => Ok(report),
            Some(error) => Err(TuneError::new(TuneErrorKind::NotSaved(error), Some(report))),
        }
    }
}

impl<C> fmt::Debug for Tuner<'_, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let settings = &self.settings;
        f.debug_struct("Tuner")
            .field("key", &settings.key)
            .field("budget", &settings.budget)
            .field("strategy", &settings.strategy)
            .field("seed", &settings.seed)
            .field("store", &settings.store)
            .field("afresh", &settings.afresh)
            .finish_non_exhaustive()
    }
}
