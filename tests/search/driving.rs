//! The ways in which a caller may order `start_from`, `ask` and `tell`.

use std::iter;

use constune::RuleSet;
use constune::tune::{Search, Strategy};

use crate::support::*;

static_assertions::assert_impl_all!(Search<'static, Block>: Send, Sync, std::fmt::Debug);

#[test]
fn starting_configs_come_first_in_order_and_once() {
    for strategy in STRATEGIES {
        let mut search = blocks(strategy);
        for start in [block(8, 8), block(2, 4), block(8, 8), block(1, 1)] {
            search.start_from(&start).unwrap();
        }
        let proposals = finish(&mut search, block_cost);
        assert_eq!(proposals[..3], [block(8, 8), block(2, 4), block(1, 1)]);
        assert_valid_and_distinct(Block::space(&()), &proposals);
        assert_eq!(proposals.len(), BLOCKS);
    }
}

#[test]
fn starting_configs_count_against_the_budget() {
    let mut search = blocks(Strategy::Auto).evaluations(1);
    search.start_from(&block(8, 8)).unwrap();
    search.start_from(&block(2, 4)).unwrap();
    assert_eq!(finish(&mut search, block_cost), [block(8, 8)]);
}

#[test]
fn an_invalid_start_is_refused_with_the_reason() {
    let mut search = blocks(Strategy::Exhaustive);
    let violation = search.start_from(&block(8, 32)).unwrap_err();
    assert_eq!(violation.constraint(), Some("rows * columns <= 64"));
    assert!(search.start_from(&block(1, 3)).is_err());
    assert_eq!(search.ask(), Ok(Some(block(1, 1))));
}

#[test]
fn told_configs_count_and_are_never_proposed() {
    for strategy in STRATEGIES {
        let mut all: Vec<Block> = Block::space(&()).iter().step_by(4).collect();
        let mut search = blocks(strategy).evaluations(50);
        search.start_from(&all[0]).unwrap();
        for earlier in &all {
            search.tell(earlier, block_cost(earlier));
        }
        all.extend(finish(&mut search, block_cost));
        assert_valid_and_distinct(Block::space(&()), &all);
        assert_eq!(all.len(), 50);
    }
}

/// What the model proposes after it has been told of some blocks, and then `more`.
fn proposals_after(more: &[(Block, Option<f64>)]) -> Vec<Block> {
    let mut search = blocks(Strategy::Model).evaluations(30);
    for earlier in Block::space(&()).iter().step_by(6) {
        search.tell(&earlier, block_cost(&earlier));
    }
    for (block, cost) in more {
        search.tell(block, *cost);
    }
    finish(&mut search, block_cost)
}

#[test]
fn a_bad_cost_is_a_failure() {
    let after = |cost| proposals_after(&[(block(3, 16), cost)]);
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, -1.0] {
        assert_eq!(after(Some(bad)), after(None), "{bad}");
    }
    assert_ne!(after(Some(0.0)), after(None));
}

#[test]
fn a_second_cost_replaces_the_first() {
    let twice = proposals_after(&[(block(3, 16), Some(0.0)), (block(3, 16), Some(99.0))]);
    assert_eq!(twice, proposals_after(&[(block(3, 16), Some(99.0))]));
}

#[test]
fn an_invalid_config_is_ignored() {
    let invalid = [(block(8, 32), Some(0.0)), (block(9, 1), Some(0.0))];
    assert_eq!(proposals_after(&invalid), proposals_after(&[]));
}

#[test]
fn the_whole_space_can_be_outstanding() {
    for strategy in STRATEGIES {
        let mut search = blocks(strategy);
        let proposals: Vec<Block> = iter::from_fn(|| search.ask().unwrap()).collect();
        assert_valid_and_distinct(Block::space(&()), &proposals);
        assert_eq!(proposals.len(), BLOCKS);
    }
}

#[test]
fn any_order_of_calls_covers_the_space_once() {
    for seed in 0..24 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut search = blocks(Strategy::Model).seed(seed);
        let (mut taken, mut outstanding) = (Vec::new(), Vec::new());
        let space = Block::space(&());
        loop {
            let any = space.sample(|| rng.u64(..)).unwrap();
            match rng.u8(..40) {
                0 => search = search.strategy(STRATEGIES[rng.usize(..4)]),
                1..3 => search.start_from(&any).unwrap(),
                3..7 => {
                    search.tell(&any, Some(rng.f64()));
                    taken.extend((!taken.contains(&any)).then_some(any));
                }
                7..22 if !outstanding.is_empty() => {
                    let done = outstanding.swap_remove(rng.usize(..outstanding.len()));
                    search.tell(&taken[done], rng.bool().then(|| rng.f64()));
                }
                _ => {
                    let Some(block) = search.ask().unwrap() else {
                        break;
                    };
                    outstanding.push(taken.len());
                    taken.push(block);
                }
            }
        }
        assert_valid_and_distinct(space, &taken);
        assert_eq!(taken.len(), BLOCKS, "seed {seed}");
    }
}
