//! One run at a time in a folder, so that two cannot mix their cliffs.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::terminal;

/// Held until it is dropped, or the program ends in any way.
#[derive(Debug)]
pub struct Lock {
    held: Option<File>,
    /// The folders that were made for it, innermost first.
    made: Vec<PathBuf>,
}

impl Lock {
    /// Makes the folder if need be, and waits for any other run there to end.
    pub fn take(folder: &Path) -> io::Result<Self> {
        let missing = folder.ancestors().take_while(|folder| !folder.exists());
        let mut lock = Self {
            held: None,
            made: missing.map(PathBuf::from).collect(),
        };
        // A run that wrote nothing takes its folder away again.
        while lock.held.is_none() || !folder.exists() {
            fs::create_dir_all(folder)?;
            let handle = match cfg!(unix) {
                true => File::open(folder)?,
                false => File::create(folder.join(".cragsmith-lock"))?,
            };
            // Any other failure is of a file system that has no locks.
            if let Err(TryLockError::WouldBlock) = handle.try_lock() {
                terminal::note(format!("waiting for another run in {}", folder.display()));
                handle.lock()?;
            }
            lock.held = Some(handle);
        }
        Ok(lock)
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Only folders that are still empty can go.
        for folder in &self.made {
            fs::remove_dir(folder).ok();
        }
    }
}
