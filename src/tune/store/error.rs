//! What can be wrong with a store.

use std::path::{Path, PathBuf};
use std::string::String;
use std::{error, fmt, io};

use super::Store;
use super::record::FORMAT;
use crate::tune::text::OneLine;

/// Why a [`Store`] could not be read or written.
#[derive(Debug)]
pub struct StoreError {
    path: Option<PathBuf>,
    kind: StoreErrorKind,
}

/// The cause of a [`StoreError`].
#[derive(Debug)]
#[non_exhaustive]
pub enum StoreErrorKind {
    /// The file could not be opened, locked, read or written.
    Io(io::Error),
    /// The file or text is something else. It was left untouched.
    NotAStore,
    /// A later release wrote to the store. It was left untouched.
    #[non_exhaustive]
    NewerFormat {
        /// The number of the first such line, counting from 1.
        line: u64,
        /// The version of its format.
        version: u64,
    },
    /// The store was made by [`Store::from_text`].
    ReadOnly,
    /// A record would take more than [`Store::MAX_LINE_BYTES`].
    RecordTooLong,
}

impl StoreError {
    pub(super) fn new(path: Option<&Path>, kind: StoreErrorKind) -> Self {
        let path = path.map(PathBuf::from);
        Self { path, kind }
    }

    /// What went wrong.
    #[must_use]
    pub fn kind(&self) -> &StoreErrorKind {
        &self.kind
    }
}

impl fmt::Display for StoreError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = &self.path {
            write!(f, "{}: ", path.display())?;
        }
        match &self.kind {
            StoreErrorKind::Io(error) => error.fmt(f),
            StoreErrorKind::NotAStore => f.write_str("not a constune store"),
            StoreErrorKind::NewerFormat { line, version } => write!(
                f,
                "line {line} is in store format {version}, but this release of constune reads only format {FORMAT}"
            ),
            StoreErrorKind::ReadOnly => f.write_str("a store made from text is read-only"),
            StoreErrorKind::RecordTooLong => write!(
                f,
                "the key and config do not fit in a line of {} bytes",
                Store::MAX_LINE_BYTES
            ),
        }
    }
}

impl error::Error for StoreError {}

/// A line of a store that was skipped, wholly or in part.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DamagedLine {
    /// The number of the line, counting from 1.
    pub number: u64,
    /// What is wrong with it.
    pub reason: String,
}

impl fmt::Display for DamagedLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.number, OneLine(&self.reason))
    }
}
