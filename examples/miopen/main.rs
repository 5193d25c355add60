//! One of MIOpen's tuning spaces, and a check of the winners that MIOpen ships for it.
//!
//! `cargo run --release --example miopen` counts the space of one layer of ResNet-50. Given a file of
//! winners, it parses each config and validates it under its own problem. The file is tab-separated,
//! with a header that names the `COLUMNS`, in any order.

mod space;

use std::collections::HashMap;
use std::error::Error;
use std::process::ExitCode;

use constune::RuleSet;
use space::{ConvAsm1x1U, Problem};

const COLUMNS: [&str; 8] = [
    "batch",
    "in_channels",
    "out_channels",
    "height",
    "width",
    "elements_in_dword",
    "backward",
    "config",
];

const RESNET_LAYER: Problem = Problem {
    batch: 32,
    in_channels: 256,
    out_channels: 64,
    pixels: 56 * 56,
    elements_in_dword: 1,
    backward: false,
};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    let Some(path) = std::env::args_os().nth(1) else {
        let valid = ConvAsm1x1U::space(&RESNET_LAYER).count();
        println!(
            "{valid} of {} configs are valid for {RESNET_LAYER:?}",
            ConvAsm1x1U::SIZE
        );
        return ExitCode::SUCCESS;
    };
    match std::fs::read_to_string(&path)
        .map_err(Box::from)
        .and_then(|text| check_winners(&text))
    {
        Ok(winners) => {
            println!("all {winners} winners parse and are valid");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{}: {error}", path.display());
            ExitCode::FAILURE
        }
    }
}

/// Prints what is wrong with each bad row, and returns the number of rows if there is none.
fn check_winners(text: &str) -> Result<usize> {
    let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
    let mut lines = lines.filter(|(_, line)| !line.trim().is_empty());
    let header: Vec<&str> = cells(lines.next().ok_or("the file is empty")?.1).collect();
    if let Some(missing) = COLUMNS.iter().find(|column| !header.contains(column)) {
        return Err(format!("the tab-separated header has no column `{missing}`").into());
    }
    let (mut rows, mut bad_rows) = (0, 0);
    for (number, line) in lines {
        rows += 1;
        if let Err(error) = check_winner(&header.iter().copied().zip(cells(line)).collect()) {
            eprintln!("line {number}: {error}");
            bad_rows += 1;
        }
    }
    if bad_rows > 0 {
        Err(format!("{bad_rows} of {rows} winners are bad").into())
    } else {
        Ok(rows)
    }
}

/// A spreadsheet quotes the cell of a config, for its commas.
fn cells(line: &str) -> impl Iterator<Item = &str> {
    line.split('\t').map(|cell| cell.trim().trim_matches('"'))
}

fn check_winner(row: &HashMap<&str, &str>) -> Result<()> {
    let cell = |column| {
        row.get(column)
            .ok_or_else(|| format!("`{column}` is missing"))
    };
    let number = |column, range: std::ops::RangeInclusive<u32>| {
        let text = cell(column)?;
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("`{column}` is `{text}`, not a whole number in {range:?}"))
    };
    let problem = Problem {
        batch: number("batch", 1..=u32::MAX)?,
        in_channels: number("in_channels", 1..=u32::MAX)?,
        out_channels: number("out_channels", 1..=u32::MAX)?,
        pixels: number("height", 1..=65_535)? * number("width", 1..=65_535)?,
        elements_in_dword: number("elements_in_dword", 1..=2)?,
        backward: number("backward", 0..=1)? == 1,
    };
    let config = ConvAsm1x1U::parse_config(cell("config")?)?;
    Ok(ConvAsm1x1U::space(&problem).check(&config)?)
}
