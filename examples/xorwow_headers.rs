//! Writes MIOpen's four skip-ahead headers into a folder.
//!
//! `cargo run --example xorwow_headers -- FOLDER`

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use constune::xorwow::{Header, Matrix, OffsetTable, SubsequenceTable};

static OFFSET: [Matrix; 32] = OffsetTable::MATRICES;
static SUBSEQUENCE: [Matrix; 32] = SubsequenceTable::MATRICES;

fn write_headers(folder: &Path) -> Result<(), Box<dyn Error>> {
    fs::create_dir_all(folder)
        .map_err(|error| format!("cannot create {}: {error}", folder.display()))?;
    for (header, table) in [
        (Header::OFFSET_HOST, &OFFSET),
        (Header::OFFSET_DEVICE, &OFFSET),
        (Header::SUBSEQUENCE_HOST, &SUBSEQUENCE),
        (Header::SUBSEQUENCE_DEVICE, &SUBSEQUENCE),
    ] {
        let mut text = String::new();
        header.write(table, &mut text)?;
        let path = folder.join(header.file_name());
        fs::write(&path, text)
            .map_err(|error| format!("cannot write {}: {error}", path.display()))?;
        println!("wrote {}", path.display());
    }
    Ok(())
}

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let outcome = match arguments.as_slice() {
        [folder] if !folder.to_string_lossy().starts_with('-') => write_headers(Path::new(folder)),
        _ => Err("usage: xorwow_headers FOLDER".into()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
