//! The file: locking it, following it as it grows, and appending to it.

use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::vec::Vec;

use super::StoreErrorKind;
use super::reader::Contents;

/// How many of the last bytes read must still be in place for the file to count as the same.
const TAIL_BYTES: u64 = 1024;

/// The file, opened anew for each use, so that nothing goes to one that was since deleted or replaced.
///
/// Each use has its own handle, so the lock holds between threads as well as processes.
pub(super) struct Locked(File);

impl Locked {
    /// `None` if there is no such file.
    pub fn to_read(path: &Path) -> Result<Option<Self>, StoreErrorKind> {
        refuse_special_files(path)?;
        match File::open(path).and_then(|file| Self::new(file, File::lock_shared)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            locked => locked.map(Some).map_err(StoreErrorKind::Io),
        }
    }

    /// Creates the file if there is none.
    pub fn to_write(path: &Path) -> Result<Self, StoreErrorKind> {
        refuse_special_files(path)?;
        let file = (File::options().read(true).append(true).create(true)).open(path);
        let locked = file.and_then(|file| Self::new(file, File::lock));
        locked.map_err(StoreErrorKind::Io)
    }

    fn new(file: File, lock: fn(&File) -> io::Result<()>) -> io::Result<Self> {
        loop {
            match lock(&file) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                locked => return locked.map(|()| Self(file)),
            }
        }
    }

    /// Waits until what was written is on the disk.
    pub fn sync(&self) -> Result<(), StoreErrorKind> {
        self.0.sync_data().map_err(StoreErrorKind::Io)
    }

    /// Leaves the cursor at `end`, or at the end of a file that is shorter.
    fn bookmark(&self, end: u64) -> Result<Bookmark, StoreErrorKind> {
        let (mut file, mut tail) = (&self.0, Vec::new());
        let length = end.min(TAIL_BYTES);
        file.seek(SeekFrom::Start(end - length))
            .and_then(|_| file.take(length).read_to_end(&mut tail))
            .map_err(StoreErrorKind::Io)?;
        Ok(Bookmark { end, tail })
    }
}

impl Drop for Locked {
    fn drop(&mut self) {
        // Closing is not enough if another thread has forked, since the child shares the lock.
        let _ = self.0.unlock();
    }
}

/// Opening a pipe would block, and a device may never end.
fn refuse_special_files(path: &Path) -> Result<(), StoreErrorKind> {
    match fs::metadata(path) {
        Ok(metadata) if !metadata.is_file() => Err(StoreErrorKind::NotAStore),
        _ => Ok(()),
    }
}

/// How far a file was read, and the last bytes before that.
#[derive(Debug, PartialEq)]
struct Bookmark {
    end: u64,
    tail: Vec<u8>,
}

impl Bookmark {
    fn is_inside_a_line(&self) -> bool {
        self.tail.last().is_some_and(|&byte| byte != b'\n')
    }
}

/// The file's contents as last seen.
#[derive(Debug, Default)]
pub(super) struct Mirror {
    pub contents: Contents,
    bookmark: Option<Bookmark>,
}

impl Mirror {
    pub fn detached(contents: Contents) -> Self {
        let bookmark = None;
        Self { contents, bookmark }
    }

    /// Reads what was appended since the last time, or everything if the file changed in another way.
    pub fn catch_up(&mut self, locked: &Locked) -> Result<(), StoreErrorKind> {
        let mut file = &locked.0;
        let end = file.metadata().map_err(StoreErrorKind::Io)?.len();
        // Taken, so that an error below makes the next call start over.
        match self.bookmark.take() {
            Some(old) if self.can_read_on(&old) && locked.bookmark(old.end)? == old => {
                let mut rest = BufReader::new(file.take(end.saturating_sub(old.end)));
                self.contents.read_more(&mut rest)?;
            }
            _ => {
                file.rewind().map_err(StoreErrorKind::Io)?;
                self.contents = Contents::read(&mut BufReader::new(file.take(end)))?;
            }
        }
        self.bookmark = Some(locked.bookmark(end)?);
        Ok(())
    }

    /// Not after half a line, which may have grown, nor before a first record has shown the file to be a store.
    fn can_read_on(&self, old: &Bookmark) -> bool {
        !old.is_inside_a_line() && !self.contents.index.is_empty()
    }

    /// Catches up first, so as never to write to a file that has turned into something else.
    pub fn append(&mut self, locked: &Locked, line: &str) -> Result<(), StoreErrorKind> {
        self.catch_up(locked)?;
        let torn = (self.bookmark.as_ref()).is_some_and(Bookmark::is_inside_a_line);
        let text = [if torn { "\n" } else { "" }, line].concat();
        let written = (&locked.0).write_all(text.as_bytes());
        written.map_err(StoreErrorKind::Io)?;
        self.catch_up(locked)
    }
}
