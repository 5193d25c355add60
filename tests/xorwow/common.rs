//! Reads the cells of the vector files.

use std::fmt::Debug;
use std::str::FromStr;

use crate::tsv::Row;

pub fn number<T: FromStr<Err: Debug>>(row: &Row, column: &str) -> T {
    row[column].parse().unwrap()
}

pub fn hex(text: &str) -> u64 {
    u64::from_str_radix(text, 16).unwrap()
}

pub fn word(text: &str) -> u32 {
    hex(text).try_into().unwrap()
}
