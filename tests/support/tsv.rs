//! Reads the reference vectors in `tests/data`.

use std::collections::BTreeMap;

/// One row of a vector file, by column name.
pub type Row = BTreeMap<String, String>;

/// The rows of `tests/data/<file>`, of which there is at least one.
pub fn rows(file: &str) -> Vec<Row> {
    let path = format!("{}/tests/data/{file}", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"));
    let mut lines = text.lines().map(|line| line.split('\t').map(String::from));
    let header = lines.next().expect("a header");
    let rows: Vec<Row> = lines
        .map(|cells| header.clone().zip(cells).collect())
        .collect();
    assert!(!rows.is_empty(), "{path} has no rows");
    rows
}
