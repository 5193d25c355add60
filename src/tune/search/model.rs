//! The model-based strategy: which points become candidates, and when the model takes over from chance.

use alloc::vec::Vec;

use super::domain::Domain;
use super::geometry::Geometry;
use super::history::History;
use super::pool::Pool;
use super::random::Random;
use super::sampler::{Sampler, Taken};
use crate::rules::SampleError;

/// Proposals are random until this many have finished.
const RANDOM_START: usize = 10;
/// The random candidates of a new pool.
const FIRST_SAMPLES: usize = 1000;
/// Where valid points are rare, a new pool makes do with those that this many random words find.
const MOST_SAMPLING_WORDS: u64 = 1 << 22;
/// How many of the best points have their surroundings among the candidates.
const LEADERS: usize = 5;
/// The most one-field changes that one leader adds.
const MOST_NEIGHBOURS: usize = 192;
/// The changes of several fields that each proposal adds. They get past constraints that no one field can.
const MUTANTS: usize = 8;

#[derive(Debug)]
pub(super) struct Model {
    sampler: Sampler,
    random: Random,
    /// Whether the sampler has found nothing once. It is then a last resort, since giving up is slow.
    barren: bool,
    /// The epoch of the history that `pool` and `expanded` belong to.
    epoch: u64,
    pool: Option<Pool>,
    /// The leaders whose neighbours have been offered to the pool.
    expanded: Vec<u128>,
}

impl Model {
    pub(super) fn new(sampler: Sampler, random: Random) -> Self {
        Self {
            sampler,
            random,
            barren: false,
            epoch: 0,
            pool: None,
            expanded: Vec::new(),
        }
    }

    /// A valid point that is not in `taken`, or `None` if there is none.
    pub(super) fn propose(
        &mut self,
        domain: &dyn Domain,
        taken: &Taken,
        history: &History,
    ) -> Result<Option<u128>, SampleError> {
        let leaders = history.leaders(LEADERS);
        if leaders.is_empty() {
            return self.sampler.draw(domain, taken, &mut self.random);
        }
        if history.finished() < RANDOM_START
            && let Some(point) = self.sample(domain, taken, 1).pop()
        {
            return Ok(Some(point));
        }
        match self.most_promising(domain, taken, history, &leaders) {
            Some(point) => Ok(Some(point)),
            None => self.sampler.draw(domain, taken, &mut self.random),
        }
    }

    fn most_promising(
        &mut self,
        domain: &dyn Domain,
        taken: &Taken,
        history: &History,
        leaders: &[u128],
    ) -> Option<u128> {
        if self.epoch != history.epoch() {
            self.epoch = history.epoch();
            self.pool = None;
            self.expanded.clear();
        }
        let wanted = if self.pool.is_none() {
            FIRST_SAMPLES
        } else {
            1
        };
        let mut offers = self.sample(domain, taken, wanted);
        let pool = self.pool.get_or_insert_with(|| {
            let sample: Vec<u128> = history.points().chain(offers.iter().copied()).collect();
            Pool::new(Geometry::new(domain.fields(), &sample))
        });
        for point in history.points().skip(pool.known()) {
            pool.learn(point);
        }

        let (geometry, random) = (pool.geometry(), &mut self.random);
        let is_open = |point: &u128| !taken.contains(point) && domain.is_valid(*point);
        for &leader in leaders {
            if !self.expanded.contains(&leader) {
                self.expanded.push(leader);
                let mut neighbours = geometry.neighbours(leader, random);
                neighbours.retain(is_open);
                while neighbours.len() > MOST_NEIGHBOURS {
                    neighbours.swap_remove(random.below(neighbours.len()));
                }
                offers.append(&mut neighbours);
            }
        }
        let mutants =
            (0..MUTANTS).map(|i| geometry.mutate(*random.pick(leaders), 2 + i % 2, random));
        offers.extend(mutants.filter(is_open));

        for point in offers {
            pool.offer(point);
        }
        pool.most_promising(&history.targets())
    }

    /// Up to `wanted` random points that are not in `taken`, some of which may be the same.
    fn sample(&mut self, domain: &dyn Domain, taken: &Taken, wanted: usize) -> Vec<u128> {
        let limit = self.random.drawn() + MOST_SAMPLING_WORDS;
        let mut points = Vec::new();
        while points.len() < wanted && !self.barren && self.random.drawn() < limit {
            match self.sampler.draw(domain, taken, &mut self.random) {
                Ok(Some(point)) => points.push(point),
                Ok(None) | Err(_) => self.barren = true,
            }
        }
        points
    }
}
