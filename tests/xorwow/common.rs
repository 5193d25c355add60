//! The tables, and readers for the cells of the vector files.

use std::fmt::Debug;
use std::str::FromStr;

use constune::xorwow::{Matrix, OffsetTable, SubsequenceTable};
use sha2::{Digest, Sha256};

use crate::tsv::Row;

pub static OFFSET: [Matrix; 32] = OffsetTable::MATRICES;
pub static SUBSEQUENCE: [Matrix; 32] = SubsequenceTable::MATRICES;

pub fn number<T: FromStr<Err: Debug>>(row: &Row, column: &str) -> T {
    row[column].parse().unwrap()
}

pub fn hex(text: &str) -> u64 {
    u64::from_str_radix(text, 16).unwrap()
}

pub fn word(text: &str) -> u32 {
    hex(text).try_into().unwrap()
}

pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    Sha256::digest(bytes)
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

/// A number of any width, so that short and long jumps are both common.
pub fn any_width(random: &mut fastrand::Rng) -> u64 {
    random.u64(..).unbounded_shr(random.u32(..=64))
}
