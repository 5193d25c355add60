//! What the records, taken in order, say about each key.

use super::StoredKey;
use super::key::{Family, Sizes};
use super::record::{Event, Record, Winner};
use crate::tune::Outcome;
use std::collections::{BTreeMap, BTreeSet};
use std::string::String;
use std::vec::Vec;

#[derive(Debug, Default)]
pub(super) struct Index {
    families: BTreeMap<Family, BTreeMap<Sizes, History>>,
}

/// All that is known about one key.
#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    /// Oldest first. Contexts that share a key may each need their own.
    winners: Vec<Winner>,
    /// Tuning afresh has begun and has no winner yet. Until it has, lookups get the old ones.
    retuning: bool,
    trials: Vec<(String, Outcome)>,
    /// How many of the trials belong to tunings that have ended.
    concluded: usize,
    /// By run, the start that is its last record.
    starts: BTreeMap<String, Start>,
}

#[derive(Clone, Debug)]
struct Start {
    config: String,
    trials_before: usize,
}

impl History {
    /// The winners that make tuning needless, newest first.
    pub fn standing_winners(&self) -> impl Iterator<Item = &Winner> {
        self.winners.iter().rev().filter(|_| !self.retuning)
    }

    /// Every trial since the key was last tuned afresh, oldest first.
    pub fn trials(&self) -> &[(String, Outcome)] {
        &self.trials
    }

    /// The trials of a tuning that never ended.
    pub fn trials_to_resume(&self) -> &[(String, Outcome)] {
        &self.trials[self.concluded..]
    }

    /// The configs that two runs have started and died in, with no trial of them finished since.
    pub fn crashed(&self) -> Vec<&str> {
        let trials = self.trials.iter().enumerate();
        let last_trial: BTreeMap<_, _> = trials.map(|(at, (config, _))| (config, at)).collect();
        let mut deaths = BTreeMap::<&str, usize>::new();
        for (run, start) in &self.starts {
            let finished = last_trial.get(&start.config) >= Some(&start.trials_before);
            if !finished && !super::presence::is_alive(run) {
                *deaths.entry(&start.config).or_default() += 1;
            }
        }
        deaths.retain(|_, count| *count >= 2);
        deaths.into_keys().collect()
    }

    fn apply(&mut self, run: Option<String>, event: Event) {
        // A run tries one config at a time, so whatever it writes next shows that it survived.
        if let Some(run) = &run {
            self.starts.remove(run);
        }
        match event {
            Event::Afresh => {
                *self = Self {
                    winners: std::mem::take(&mut self.winners),
                    retuning: true,
                    ..Self::default()
                };
            }
            Event::Start(config) => {
                let start = Start {
                    config,
                    trials_before: self.trials.len(),
                };
                self.starts.extend(run.map(|run| (run, start)));
            }
            Event::Trial(config, outcome) => {
                if self.retuning && outcome.is_err() {
                    self.winners.retain(|winner| winner.config != config);
                }
                self.trials.push((config, outcome));
            }
            Event::Winner(winner) => {
                if std::mem::take(&mut self.retuning) {
                    self.winners.clear();
                }
                self.winners.push(winner);
                self.concluded = self.trials.len();
            }
            Event::NoWinner => self.concluded = self.trials.len(),
        }
    }

    /// Offers the winners to `accept`, newest first, until it takes one.
    fn offer(&self, accept: &mut dyn FnMut(&str) -> bool) -> bool {
        (self.winners.iter().rev()).any(|winner| accept(&winner.config))
    }
}

impl Index {
    pub fn is_empty(&self) -> bool {
        self.families.is_empty()
    }

    pub fn apply(&mut self, Record { key, run, event }: Record) {
        let (family, sizes) = key.split();
        let members = self.families.entry(family).or_default();
        members.entry(sizes).or_default().apply(run, event);
    }

    pub fn history(&self, key: StoredKey) -> Option<&History> {
        let (family, sizes) = key.split();
        self.families.get(&family)?.get(&sizes)
    }

    /// Offers the winners of `key` to `accept` until it takes one.
    pub fn offer_exact(&self, key: StoredKey, accept: &mut dyn FnMut(&str) -> bool) {
        if let Some(history) = self.history(key) {
            history.offer(accept);
        }
    }

    /// The same for all keys that differ from `key` only in sizes: the nearest first, then the smaller.
    pub fn offer_nearest(&self, key: StoredKey, accept: &mut dyn FnMut(&str) -> bool) {
        let (family, wanted) = key.split();
        let Some(members) = self.families.get(&family) else {
            return;
        };
        if members.get(&wanted).is_some_and(|own| own.offer(accept)) {
            return;
        }
        let by_distance = |(sizes, history)| (wanted.distance(sizes), history);
        let mut ranked: Vec<(f64, &History)> = members.iter().map(by_distance).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        ranked.iter().any(|(_, history)| history.offer(accept));
    }

    /// The lines of a store that answers every lookup as this one does, and holds nothing else.
    pub fn export(&self) -> String {
        let mut text = String::new();
        for (family, members) in &self.families {
            for (sizes, history) in members {
                let mut seen = BTreeSet::new();
                let newest_first = history.winners.iter().rev();
                let distinct: Vec<_> = newest_first.filter(|w| seen.insert(&w.config)).collect();
                for winner in distinct.into_iter().rev() {
                    let record = Record {
                        key: family.member(sizes),
                        run: None,
                        event: Event::Winner(Winner {
                            finalists: Vec::new(),
                            ..winner.clone()
                        }),
                    };
                    text += &record.into_line();
                }
            }
        }
        text
    }
}
