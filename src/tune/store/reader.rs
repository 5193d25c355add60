//! From bytes to records, past whatever damage lies between them.

use std::format;
use std::io::{BufRead, Read};
use std::string::String;
use std::vec::Vec;

use super::index::Index;
use super::record::{Record, Unreadable};
use super::{DamagedLine, Store, StoreErrorKind};

/// How every record begins. It cannot occur in a JSON string, whose quotes are escaped.
const OPENING: &[u8] = br#"{"constune":"#;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// How much of a file decides whether it is a store.
const HEAD_BYTES: u64 = 65_536;

/// All that has been read of a store.
#[derive(Debug, Default)]
pub(super) struct Contents {
    pub index: Index,
    pub damaged: Vec<DamagedLine>,
    lines: u64,
}

impl Contents {
    /// Reads a store from its first byte.
    pub fn read(source: &mut dyn BufRead) -> Result<Self, StoreErrorKind> {
        let mut head = Vec::new();
        let read = source.take(HEAD_BYTES).read_to_end(&mut head);
        read.map_err(StoreErrorKind::Io)?;
        if !looks_like_a_store(&head) {
            return Err(StoreErrorKind::NotAStore);
        }
        let mut contents = Self::default();
        contents.read_more(&mut head.as_slice().chain(source))?;
        Ok(contents)
    }

    /// Reads on from the start of a line.
    pub fn read_more(&mut self, source: &mut dyn BufRead) -> Result<(), StoreErrorKind> {
        let mut line = Vec::new();
        loop {
            line.clear();
            let mut limited = source.take(Store::MAX_LINE_BYTES as u64 + 1);
            let read = limited.read_until(b'\n', &mut line);
            read.map_err(StoreErrorKind::Io)?;
            if line.is_empty() {
                return Ok(());
            }
            self.lines += 1;
            if line.len() <= Store::MAX_LINE_BYTES {
                self.read_line(&line)?;
                continue;
            }
            self.note_damage(format!("longer than {} bytes", Store::MAX_LINE_BYTES));
            if !line.ends_with(b"\n") {
                source.skip_until(b'\n').map_err(StoreErrorKind::Io)?;
            }
        }
    }

    fn read_line(&mut self, line: &[u8]) -> Result<(), StoreErrorKind> {
        let Ok(record) = Record::parse(line) else {
            return self.salvage(line);
        };
        self.index.apply(record);
        Ok(())
    }

    /// A line holds several records where `cat` joined a store to one that had no final line feed.
    fn salvage(&mut self, line: &[u8]) -> Result<(), StoreErrorKind> {
        let mut damage = None;
        for piece in split_before_records(line).map(trim) {
            if piece.is_empty() {
                continue;
            }
            match Record::parse(piece) {
                Ok(record) => self.index.apply(record),
                Err(Unreadable::Damaged(reason)) => damage = damage.or(Some(reason)),
                Err(Unreadable::NewerFormat(version)) => {
                    let line = self.lines;
                    return Err(StoreErrorKind::NewerFormat { line, version });
                }
            }
        }
        if let Some(reason) = damage {
            self.note_damage(reason);
        }
        Ok(())
    }

    fn note_damage(&mut self, reason: String) {
        let number = self.lines;
        self.damaged.push(DamagedLine { number, reason });
    }
}

/// A store begins with a record or, if its first line is damaged, is at least half records.
fn looks_like_a_store(head: &[u8]) -> bool {
    // Blank lines, and records torn before their version, speak for neither side.
    let lines = head.split(|&byte| byte == b'\n').map(trim);
    let lines: Vec<_> = lines.filter(|line| !OPENING.starts_with(line)).collect();
    let holds_a_record = |line: &&&[u8]| split_before_records(line).any(opens_a_record);
    lines.first().is_some_and(|line| opens_a_record(line))
        || 2 * lines.iter().filter(holds_a_record).count() >= lines.len()
}

fn opens_a_record(text: &[u8]) -> bool {
    let version = text.strip_prefix(OPENING).map(<[u8]>::trim_ascii_start);
    version
        .and_then(<[u8]>::first)
        .is_some_and(u8::is_ascii_digit)
}

fn split_before_records(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let cuts = (1..line.len()).filter(|&at| line[at] == b'{' && line[at..].starts_with(OPENING));
    let mut start = 0;
    (cuts.chain([line.len()])).map(move |end| &line[std::mem::replace(&mut start, end)..end])
}

/// Strips white space and byte-order marks, which `cat` can leave on either side of a record.
fn trim(mut text: &[u8]) -> &[u8] {
    loop {
        text = text.trim_ascii();
        match (text.strip_prefix(BYTE_ORDER_MARK)).or(text.strip_suffix(BYTE_ORDER_MARK)) {
            Some(rest) => text = rest,
            None => return text,
        }
    }
}
