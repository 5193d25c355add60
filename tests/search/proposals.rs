//! What each strategy proposes, and when it stops.

use constune::tune::{Search, Strategy};
use constune::{RuleSet, Sequence, Span};

use crate::support::*;

#[test]
fn every_strategy_proposes_each_valid_config_once_and_then_ends() {
    for strategy in STRATEGIES {
        let mut search = blocks(strategy);
        let proposals = finish(&mut search, block_cost);
        assert_valid_and_distinct(Block::space(&()), &proposals);
        assert_eq!(proposals.len(), BLOCKS, "{strategy:?}");
        assert_eq!(search.ask(), Ok(None));
    }
}

#[test]
fn auto_is_exhaustive_just_when_the_budget_covers_the_space() {
    let run = |strategy, planned| finish(&mut blocks(strategy).evaluations(planned), block_cost);
    let walk: Vec<Block> = Block::space(&()).iter().collect();
    assert_eq!(run(Strategy::Exhaustive, BLOCKS), walk);
    for planned in [BLOCKS, BLOCKS + 1, usize::MAX] {
        assert_eq!(run(Strategy::Auto, planned), walk);
    }
    assert_eq!(
        run(Strategy::Auto, BLOCKS - 1),
        run(Strategy::Model, BLOCKS - 1)
    );
    assert_eq!(
        finish(&mut blocks(Strategy::Auto), block_cost),
        run(Strategy::Model, BLOCKS)
    );
    assert_ne!(run(Strategy::Model, BLOCKS), walk);
}

#[test]
fn the_budget_is_kept() {
    for strategy in STRATEGIES {
        for planned in [0, 1, 25] {
            let proposals = finish(&mut blocks(strategy).evaluations(planned), block_cost);
            assert_eq!(proposals.len(), planned, "{strategy:?}");
        }
    }
}

#[test]
fn the_seed_decides_the_order() {
    for strategy in [Strategy::Random, Strategy::Model] {
        let run = |seed| finish(&mut blocks(strategy).seed(seed).evaluations(30), block_cost);
        assert_eq!(run(7), run(7));
        assert_ne!(run(7), run(8));
    }
}

#[test]
fn random_is_uniform_over_seeds() {
    const EACH: usize = 50;
    let mut counts = [0_usize; Block::SIZE as usize];
    for seed in 0..(EACH * BLOCKS) as u64 {
        let first = blocks(Strategy::Random).seed(seed).ask().unwrap().unwrap();
        counts[Block::index_of(&first).unwrap() as usize] += 1;
    }
    let valid = Block::space(&())
        .iter()
        .map(|block| counts[Block::index_of(&block).unwrap() as usize]);
    let chi_squared: f64 = valid
        .map(|count| count.abs_diff(EACH).pow(2) as f64 / EACH as f64)
        .sum();
    // The 99.9th percentile for 75 degrees of freedom.
    assert!(chi_squared < 118.6, "{chi_squared}");
}

#[test]
fn only_the_order_of_costs_matters() {
    let run = |scale: fn(f64) -> f64| {
        finish(&mut blocks(Strategy::Model).evaluations(40), |block| {
            block_cost(block).map(scale)
        })
    };
    assert_eq!(run(|cost| cost), run(|cost| cost * 1e-300));
    assert_eq!(run(|cost| cost), run(|cost| cost.exp() * 1e290));
}

#[test]
fn costs_that_teach_nothing_do_no_harm() {
    for cost in [None, Some(0.0), Some(f64::MAX)] {
        let proposals = finish(&mut blocks(Strategy::Model), |_| cost);
        assert_valid_and_distinct(Block::space(&()), &proposals);
        assert_eq!(proposals.len(), BLOCKS);
    }
}

#[test]
fn empty_and_single_spaces_end_at_once() {
    #[derive(RuleSet, Debug, PartialEq)]
    #[rule_set(context = u8)]
    #[require(a < *context)]
    struct Below {
        #[rule(Span<0, 9>)]
        a: u8,
    }
    #[derive(RuleSet, Debug, PartialEq)]
    struct Only {
        #[rule(Sequence<5>)]
        a: u8,
    }
    for strategy in STRATEGIES {
        let below = |bound| {
            finish(
                &mut Search::new(Below::space(&bound)).strategy(strategy),
                |_| Some(1.0),
            )
        };
        assert_eq!(below(0), []);
        assert_eq!(below(1), [Below { a: 0 }]);
        let mut only = Search::new(Only::space(&())).strategy(strategy);
        assert_eq!(finish(&mut only, |_| Some(1.0)), [Only { a: 5 }]);
    }
}
