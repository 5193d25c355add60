//! The GEMM example: its winner beside two libraries, and how often its pick is a good one.

#[path = "../../../examples/gemm/kernel.rs"]
mod kernel;
#[path = "../../../examples/gemm/micro.rs"]
mod micro;
#[path = "../../../examples/gemm/operands.rs"]
mod operands;
#[path = "../../../examples/gemm/tile.rs"]
mod tile;
#[path = "../../../examples/gemm/tuning.rs"]
mod tuning;

use std::cell::RefCell;
use std::time::Instant;

use constune::RuleSet;
use constune::xorwow::Xorwow;
use constune_benches::{Target, fastest_ns, heading, row};
use kernel::{Product, Shape};
use operands::Operands;
use tile::Tile;

const SHAPES: [[usize; 3]; 4] = [
    [256, 256, 256],
    [512, 512, 512],
    [1024, 16, 1024],
    [64, 64, 64],
];
const RUNS: u64 = 20;

fn main() {
    heading("The example's winner, as a multiple of a library's speed on one thread");
    for [m, n, k] in SHAPES {
        compare_with_libraries(Shape { m, n, k });
    }
    heading("The example's pick, against the fastest of all valid configs");
    judge_picks(tuning::DEFAULT_SHAPE);
}

fn tune(shape: Shape, seed: u64) -> Tile {
    let tuner = tuning::tuner(shape).expect("a small shape").seed(seed);
    let report = tuner
        .run(Tile::space(&shape), tuning::evaluator(shape))
        .expect("a winner");
    assert!(report.rejections().is_empty(), "{report}");
    report.into_best()
}

fn compare_with_libraries(shape: Shape) {
    let winner = tune(shape, 0);
    let operands = RefCell::new(Operands::random(shape, Xorwow::new(0, 0, 0)));
    for library in [with_gemm, with_matrixmultiply] {
        let operands = &mut *operands.borrow_mut();
        operands.c.fill(f32::NAN);
        library(operands.product());
        let mut pairs = operands.c.iter().zip(&operands.expected);
        let close =
            |(&c, e): (&f32, &f64)| (f64::from(c) - e).abs() <= tuning::TOLERANCE.relative * e;
        assert!(pairs.all(close), "a library computes another product");
    }
    let times = fastest_ns(
        500,
        [
            &mut || winner.multiply(operands.borrow_mut().product()),
            &mut || with_gemm(operands.borrow_mut().product()),
            &mut || with_matrixmultiply(operands.borrow_mut().product()),
        ],
    );
    let [ours, gemm, matrixmultiply] = times.map(|ns| shape.gflops(ns * 1e-9));
    let (Shape { m, n, k }, winner) = (shape, Tile::display_config(&winner));
    for (library, theirs, least) in [
        ("gemm", gemm, 0.93),
        ("matrixmultiply", matrixmultiply, 1.05),
    ] {
        let detail = format!("{ours:.1} against {theirs:.1} GFLOP/s, with {winner}");
        row(
            &format!("{m} x {n} x {k}, {library}"),
            ours / theirs,
            Target::AtLeast(least),
            &detail,
        );
    }
}

fn with_gemm(Product { shape, a, b, c, .. }: Product) {
    let Shape { m, n, k } = shape;
    assert_eq!([a.len(), b.len(), c.len()], [m * k, k * n, m * n]);
    let (a, b, c, threads) = (
        a.as_ptr(),
        b.as_ptr(),
        c.as_mut_ptr(),
        gemm::Parallelism::None,
    );
    let (long_k, long_n) = (k.cast_signed(), n.cast_signed());
    // SAFETY: the strides are those of row-major matrices of the lengths checked above.
    unsafe {
        gemm::gemm(
            m, n, k, c, 1, long_n, false, a, 1, long_k, b, 1, long_n, 0.0, 1.0, false, false,
            false, threads,
        );
    }
}

fn with_matrixmultiply(Product { shape, a, b, c, .. }: Product) {
    let Shape { m, n, k } = shape;
    assert_eq!([a.len(), b.len(), c.len()], [m * k, k * n, m * n]);
    let (a, b, c) = (a.as_ptr(), b.as_ptr(), c.as_mut_ptr());
    let (long_k, long_n) = (k.cast_signed(), n.cast_signed());
    // SAFETY: the strides are those of row-major matrices of the lengths checked above.
    unsafe { matrixmultiply::sgemm(m, k, n, 1.0, a, long_k, 1, b, long_n, 1, 0.0, c, long_n, 1) }
}

fn judge_picks(shape: Shape) {
    let start = Instant::now();
    let picks: Vec<Tile> = (0..RUNS).map(|seed| tune(shape, seed)).collect();
    let seconds = start.elapsed().as_secs_f64() / RUNS as f64;

    // The truth is measured apart from the tuner: every config a few times, then the best and the picks many times.
    let mut operands = Operands::random(shape, Xorwow::new(0, 0, 0));
    let mut times: Vec<_> = Tile::space(&shape)
        .iter()
        .map(|tile| (tile, f64::INFINITY))
        .collect();
    time_in_turns(&mut times, &mut operands, 15);
    let runner_up = times[24].1;
    times.retain(|(tile, time)| *time <= runner_up || picks.contains(tile));
    time_in_turns(&mut times, &mut operands, 600);

    let (best, least) = times[0];
    let time_of = |pick| {
        times
            .iter()
            .find(|(tile, _)| tile == pick)
            .expect("a pick is kept")
            .1
    };
    let ratios: Vec<f64> = picks.iter().map(|pick| time_of(pick) / least).collect();
    let good = ratios.iter().filter(|&&ratio| ratio <= 1.05).count();
    let detail = format!(
        "{good} of {RUNS}; the best is {}",
        Tile::display_config(&best)
    );
    row(
        "share of picks within 5% of the best",
        good as f64 / RUNS as f64,
        Target::AtLeast(0.85),
        &detail,
    );
    row(
        "time of the worst pick over the best",
        ratios.into_iter().fold(0.0, f64::max),
        Target::None,
        "",
    );
    row("seconds for one run", seconds, Target::AtMost(30.0), "");
}

/// Lowers each time to the least seen in `rounds` shuffled rounds, and sorts the fastest first.
fn time_in_turns(times: &mut [(Tile, f64)], operands: &mut Operands, rounds: usize) {
    let mut rng = fastrand::Rng::with_seed(0);
    for _ in 0..rounds {
        rng.shuffle(times);
        for (tile, least) in &mut *times {
            let start = Instant::now();
            tile.multiply(operands.product());
            *least = least.min(start.elapsed().as_secs_f64());
        }
    }
    times.sort_by(|a, b| a.1.total_cmp(&b.1));
}
