//! Rule 10: one writing run at a time. Taking the lock creates nothing in the source or the output.

use std::fs::{File, TryLockError};
use std::io;
use std::time::{Duration, Instant};

use agent_wiki_core::Refusal;
use camino::Utf8Path;

use crate::error::Result;
use crate::locate::{Output, Source};

const LONGEST_WAIT: Duration = Duration::from_secs(30);
const RETRY_EVERY: Duration = Duration::from_millis(10);

/// Held from before the notes are read until the last write. The system frees it if the run dies.
pub(crate) struct Lock {
    _held: [Option<File>; 2],
}

impl Lock {
    /// Waits for the other runs that write for this source, or to this output.
    pub(crate) fn take(source: &Source, output: &Output) -> Result<Self> {
        source.check_vault_was_not_meant()?;
        let deadline = Instant::now() + LONGEST_WAIT;
        // The source is locked because the output may not exist yet.
        Ok(Self { _held: [hold(&source.path, deadline)?, hold(output.path(), deadline)?] })
    }
}

/// Where there is nothing to lock, or the file system has no locks, the run goes on without: the
/// writer's own checks keep every file whole, as they must against other synced devices.
fn hold(folder: &Utf8Path, deadline: Instant) -> Result<Option<File>> {
    let Ok(file) = lockable(folder) else { return Ok(None) };
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(Some(file)),
            Err(TryLockError::Error(_)) => return Ok(None),
            Err(TryLockError::WouldBlock) if Instant::now() < deadline => {
                std::thread::sleep(RETRY_EVERY);
            }
            Err(TryLockError::WouldBlock) => {
                let seconds = LONGEST_WAIT.as_secs();
                return Err(Refusal::Locked { folder: folder.to_owned(), seconds }.into());
            }
        }
    }
}

#[cfg(unix)]
fn lockable(folder: &Utf8Path) -> io::Result<File> {
    File::open(folder)
}

/// Windows cannot lock a folder, so an empty file among the user's temporary ones stands for it.
#[cfg(not(unix))]
fn lockable(folder: &Utf8Path) -> io::Result<File> {
    let hash = blake3::hash(folder.as_str().to_lowercase().as_bytes()).to_hex();
    let path = std::env::temp_dir().join(format!("agent-wiki-{}.lock", &hash[..16]));
    File::options().create(true).append(true).read(true).open(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wait_for_a_held_lock_ends_in_a_refusal() {
        let folder = tempfile::tempdir().unwrap();
        let path = Utf8Path::from_path(folder.path()).unwrap();
        let held = hold(path, Instant::now()).unwrap();
        assert_eq!(hold(path, Instant::now() + 3 * RETRY_EVERY).unwrap_err().exit_code(), 3);
        drop(held);
        assert!(hold(path, Instant::now() + LONGEST_WAIT).unwrap().is_some());
    }
}
