//! Decodes the cells of the hash and scalar vectors.

// Each test binary uses some of these.
#![allow(dead_code)]

use constune::{Hash128, Scalar};

/// 32 hex digits.
pub fn hash(cell: &str) -> Hash128 {
    Hash128::from_u128(u128::from_str_radix(cell, 16).unwrap())
}

/// Up to 16 hex digits.
pub fn word(cell: &str) -> u64 {
    u64::from_str_radix(cell, 16).unwrap()
}

/// `0` or `1`.
pub fn flag(cell: &str) -> bool {
    assert!(cell == "0" || cell == "1", "{cell} is not a flag");
    cell == "1"
}

/// `[2,3]` or `[]`.
pub fn list(cell: &str) -> Vec<usize> {
    let items = cell.trim_matches(['[', ']']).split_terminator(',');
    items.map(|item| item.parse().unwrap()).collect()
}

/// Two hex digits a byte.
pub fn hex(digits: &str) -> Vec<u8> {
    let starts = (0..digits.len()).step_by(2);
    starts.map(|i| word(&digits[i..i + 2]) as u8).collect()
}

/// `hex:…`, or `gen:N:A:B`: `N` bytes, byte `i` being `A·i + B + i / 256`.
pub fn bytes(cell: &str) -> Vec<u8> {
    match cell.split(':').collect::<Vec<_>>()[..] {
        ["hex", digits] => hex(digits),
        ["gen", n, a, b] => {
            let [n, a, b] = [n, a, b].map(|number| number.parse::<usize>().unwrap());
            (0..n).map(|i| (a * i + b + i / 256) as u8).collect()
        }
        _ => panic!("{cell} is not bytes"),
    }
}

/// `kind:text`, with integers in decimal and floats as their bits.
pub fn number(cell: &str) -> Scalar {
    let (kind, text) = cell.split_once(':').unwrap();
    match kind {
        "bool" => flag(text).into(),
        "i8" => text.parse::<i8>().unwrap().into(),
        "i16" => text.parse::<i16>().unwrap().into(),
        "i32" => text.parse::<i32>().unwrap().into(),
        "i64" => text.parse::<i64>().unwrap().into(),
        "u8" => text.parse::<u8>().unwrap().into(),
        "u16" => text.parse::<u16>().unwrap().into(),
        "u32" => text.parse::<u32>().unwrap().into(),
        "u64" => text.parse::<u64>().unwrap().into(),
        "f32" => f32::from_bits(word(text) as u32).into(),
        "f64" => f64::from_bits(word(text)).into(),
        _ => panic!("{cell} is not a number"),
    }
}
