//! Prices a call option by Monte Carlo, to the same last bit on any number of threads.
//!
//! Two things make that so. Each block of paths has a subsequence of its own, whichever thread runs
//! it, and the blocks' sums are added in block order, since floating-point addition is not associative.

use std::thread;

use constune::xorwow::{Curand, Xorwow};

const SEED: u64 = 1234;
const BLOCKS: usize = 256;
const PATHS_PER_BLOCK: usize = 2048;

const SPOT: f64 = 100.0;
const STRIKE: f64 = 105.0;
const RATE: f64 = 0.05;
const VOLATILITY: f64 = 0.2;

/// The sum of one block's payoffs after a year.
fn simulate_block(mut rng: Xorwow<Curand>) -> f64 {
    let drift = RATE - VOLATILITY * VOLATILITY / 2.0;
    (0..PATHS_PER_BLOCK)
        .map(|_| (SPOT * rng.log_normal_f64(drift, VOLATILITY) - STRIKE).max(0.0))
        .sum()
}

fn price(threads: usize) -> f64 {
    let mut sums = [0.0; BLOCKS];
    let share = BLOCKS.div_ceil(threads);
    thread::scope(|scope| {
        for (thread, sums) in sums.chunks_mut(share).enumerate() {
            scope.spawn(move || {
                let generators = Xorwow::subsequences(SEED, 0).skip(thread * share);
                for (sum, rng) in sums.iter_mut().zip(generators) {
                    *sum = simulate_block(rng);
                }
            });
        }
    });
    (-RATE).exp() * sums.iter().sum::<f64>() / (BLOCKS * PATHS_PER_BLOCK) as f64
}

fn main() {
    let prices = [1, 2, 8].map(|threads| (threads, price(threads)));
    for (threads, price) in prices {
        println!("threads: {threads}, price: {price}");
        assert_eq!(price.to_bits(), prices[0].1.to_bits());
    }
}
