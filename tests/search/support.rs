//! A small space, and loops that drive a search.

use std::collections::HashSet;

use constune::rules::Space;
use constune::tune::{Search, Strategy};
use constune::{RuleSet, Span, TwoPowersSpan};

pub const STRATEGIES: [Strategy; 4] = [
    Strategy::Auto,
    Strategy::Exhaustive,
    Strategy::Random,
    Strategy::Model,
];

/// Neither `Clone` nor `Copy`, which a search must not need.
#[derive(RuleSet, Debug, PartialEq)]
#[require(rows * columns <= 64)]
pub struct Block {
    #[rule(Span<1, 8>)]
    pub rows: u32,
    #[rule(TwoPowersSpan<1, 32>)]
    pub columns: u32,
    #[rule]
    pub padded: bool,
}

/// How many blocks are valid, of 96.
pub const BLOCKS: usize = 76;

pub fn block(rows: u32, columns: u32) -> Block {
    Block {
        rows,
        columns,
        padded: false,
    }
}

pub fn blocks(strategy: Strategy) -> Search<'static, Block> {
    Search::new(Block::space(&())).strategy(strategy)
}

pub fn block_cost(block: &Block) -> Option<f64> {
    Some(f64::from(
        block.rows.abs_diff(3) + block.columns.abs_diff(16) + u32::from(block.padded),
    ))
}

/// Asks and tells in turn until the search ends, and gives the proposals.
pub fn finish<R: RuleSet>(
    search: &mut Search<R>,
    mut cost: impl FnMut(&R::Config) -> Option<f64>,
) -> Vec<R::Config> {
    let mut proposals = Vec::new();
    while let Some(config) = search.ask().unwrap() {
        search.tell(&config, cost(&config));
        proposals.push(config);
    }
    proposals
}

#[track_caller]
pub fn assert_valid_and_distinct<R: RuleSet>(space: Space<R>, configs: &[R::Config]) {
    let mut seen = HashSet::new();
    for config in configs {
        let text = R::display_config(config);
        assert!(space.contains(config), "{text} is invalid");
        assert!(seen.insert(R::index_of(config)), "{text} is repeated");
    }
}
