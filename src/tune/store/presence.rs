//! Tells a run that is still inside a trial from one that died there.
//!
//! In the store the two look alike. So a run keeps an empty file locked in the temporary directory, and the system
//! lifts the lock when the process ends. A run whose file cannot be made or seen counts as dead.

use std::fs::{self, File, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::string::String;
use std::time::SystemTime;
use std::{env, format, process};

use crate::hash::data_hash;

/// Shows that a run is alive, until it is dropped.
#[derive(Debug)]
pub(super) struct Presence {
    pub run: String,
    _locked: Option<File>,
}

impl Presence {
    pub fn new() -> Self {
        let unique = RandomState::new().hash_one((process::id(), SystemTime::now()));
        let run = format!("{unique:016x}");
        let file = File::create_new(marker(&run)).ok();
        let _locked = file.filter(|file| file.try_lock().is_ok());
        Self { run, _locked }
    }
}

impl Drop for Presence {
    fn drop(&mut self) {
        remove_marker(&self.run);
    }
}

/// Also clears away the file that a dead run left.
pub(super) fn is_alive(run: &str) -> bool {
    let lock = File::open(marker(run)).map(|file| file.try_lock_shared());
    let alive = matches!(lock, Ok(Err(TryLockError::WouldBlock)));
    if !alive {
        remove_marker(run);
    }
    alive
}

fn remove_marker(run: &str) {
    // An empty file that stays behind does no harm.
    let _ = fs::remove_file(marker(run));
}

/// The name is hashed because it comes from a file, and could hold anything.
fn marker(run: &str) -> PathBuf {
    let name = data_hash(run.as_bytes()).to_u128();
    env::temp_dir().join(format!("constune-{name:032x}.run"))
}
