//! Tunes a matrix product for this CPU.
//!
//! ```sh
//! cargo run --release --example gemm                            # 256 × 256 × 256
//! cargo run --release --example gemm -- 1024 16 1024            # M N K
//! cargo run --release --example gemm -- 1024 16 1024 --afresh   # ignore the stored winner
//! ```
//!
//! Trials are stored beside the executable: a second run answers at once, and one that was killed resumes.
//!
//! Start reading at `tile.rs`, which declares the space, and `tuning.rs`, which judges a point of it.
//! `kernel.rs` and `micro.rs` are a plain const-generic GEMM that knows nothing of tuning.

mod args;
mod heat_map;
mod kernel;
mod micro;
mod operands;
mod tile;
mod tuning;

use std::env;
use std::error::Error;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use args::Args;
use constune::RuleSet;
use constune::tune::{Progress, Report, Store};
use heat_map::HeatMap;
use indicatif::{ProgressBar, ProgressStyle};
use kernel::Shape;
use tile::Tile;

fn main() -> ExitCode {
    if let Err(error) = run() {
        eprintln!("{error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run() -> Result<(), Box<dyn Error>> {
    let Args { shape, afresh } = Args::parse()?;
    if cfg!(debug_assertions) {
        eprintln!("This is a debug build. For real speeds, run with --release.");
    }
    let store = Store::open(env::current_exe()?.with_extension("jsonl"))?;
    let style = ProgressStyle::with_template("{prefix} {bar:30} {pos}/{len}  {wide_msg}")?;
    let bar = ProgressBar::no_length().with_style(style);

    let report = tuning::tuner(shape)?
        .store(store)
        .afresh(afresh)
        .on_progress(|progress| show_progress(&bar, progress, shape))
        .run(Tile::space(&shape), tuning::evaluator(shape))?;

    bar.finish_and_clear();
    Ok(show_report(&report, shape)?)
}

fn show_progress(bar: &ProgressBar, progress: &Progress, shape: Shape) {
    bar.set_length(progress.total as u64);
    bar.set_position(progress.done as u64);
    bar.set_prefix(progress.phase.to_string());
    if let Some((tile, cost)) = progress.best {
        let speed = shape.gflops(cost.value());
        bar.set_message(format!("{speed:.1} GFLOP/s at {tile}"));
    }
}

fn show_report(report: &Report<Tile>, shape: Shape) -> io::Result<()> {
    let mut out = io::stdout();
    let mut heat_map = HeatMap::new(out.is_terminal() && env::var_os("NO_COLOR").is_none());
    for (tile, trial) in report.trials() {
        if let Some(cost) = trial.cost() {
            heat_map.record(tile.mr, tile.nr, shape.gflops(cost.value()));
        }
    }
    let Shape { m, n, k } = shape;
    let Tile { mr, nr, .. } = report.best();
    let valid = Tile::space(&shape).count();
    let speed = shape.gflops(report.cost().value());

    writeln!(out, "f32 GEMM of {m} × {n} × {k}: {valid} valid configs\n")?;
    writeln!(out, "{report}\n")?;
    writeln!(out, "Best GFLOP/s of each register tile\n\n{heat_map}\n")?;
    writeln!(
        out,
        "gemm::<{mr}, {nr}> wins, at a median {speed:.1} GFLOP/s"
    )
}
