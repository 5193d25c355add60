//! The command line.

use std::env;

use super::kernel::Shape;
use super::tuning::DEFAULT_SHAPE;

const USAGE: &str = "usage: gemm [M N K] [--afresh]";
/// Limits that keep the matrices within memory, and the plain product within seconds.
const LONGEST_SIDE: usize = 8192;
const MOST_TERMS: u64 = 1 << 33;

pub struct Args {
    pub shape: Shape,
    /// Whether to tune again, though the store has a winner.
    pub afresh: bool,
}

impl Args {
    pub fn parse() -> Result<Self, String> {
        let (mut sides, mut afresh) = (Vec::new(), false);
        for arg in env::args_os().skip(1) {
            match &*arg.to_string_lossy() {
                "--afresh" => afresh = true,
                flag if flag.starts_with('-') => return Err(USAGE.into()),
                side => sides.push(parse_side(side)?),
            }
        }
        let shape = match sides[..] {
            [] => DEFAULT_SHAPE,
            [m, n, k] => Shape { m, n, k },
            _ => return Err(USAGE.into()),
        };
        if shape.terms() > MOST_TERMS {
            return Err(format!("M × N × K must be at most {MOST_TERMS}"));
        }
        Ok(Self { shape, afresh })
    }
}

fn parse_side(text: &str) -> Result<usize, String> {
    match text.parse() {
        Ok(side @ 1..=LONGEST_SIDE) => Ok(side),
        _ => Err(format!(
            "`{text}` is not a size from 1 to {LONGEST_SIDE}\n{USAGE}"
        )),
    }
}
