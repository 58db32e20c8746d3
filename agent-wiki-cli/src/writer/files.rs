//! Rules 9 and 10: a file is added, replaced or removed in one step, and only if it is as planned.

use std::io::{self, ErrorKind, Write};
use std::sync::atomic::{AtomicU64, Ordering};

use cap_std::fs::{File, OpenOptions};

use super::folder::{Folder, IfAbsent};
use crate::read::file;

/// Obsidian hides a name that starts with a dot, and Dropbox does not sync one with `.~`.
const TEMP_PREFIX: &str = ".~agent-wiki-";
const TEMP_SUFFIX: &str = ".tmp";

/// Whether a file must outlast a power cut. Pages need not, and syncing costs milliseconds a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Durability {
    Synced,
    Cached,
}

/// The renames that not every system has.
#[derive(Clone, Copy)]
enum Rename {
    WithoutReplacing,
    Exchange,
}

impl Folder {
    /// Adds a file. It fails with `AlreadyExists` if anything has that name.
    pub(super) fn create(
        &self,
        name: &str,
        bytes: &[u8],
        durability: Durability,
    ) -> io::Result<()> {
        let temp = self.write_temp(bytes, durability)?;
        self.move_to_free_name(&temp, name).inspect_err(|_| self.discard(&temp))
    }

    /// Adds a folder with all its files in one step, which takes half the time of adding them one
    /// by one. It fails if anything but an empty folder has that name.
    pub(super) fn create_folder<'a>(
        &self,
        name: &str,
        mut files: impl Iterator<Item = (&'a str, &'a [u8])>,
    ) -> io::Result<()> {
        let temp = temp_name();
        let filled = self.subfolder(&temp, IfAbsent::Create).and_then(|folder| {
            files.try_for_each(|(name, bytes)| {
                self.check_in_place()?;
                folder.create_empty(name)?.write_all(bytes)
            })
        });
        filled.and_then(|()| self.rename(&temp, name)).inspect_err(|_| {
            // If this fails too, the next run tidies up.
            let _ = self.remove_temp_folder(&temp);
        })
    }

    /// Replaces a file, if it still holds `old`.
    pub(super) fn replace(
        &self,
        name: &str,
        old: &[u8],
        new: &[u8],
        durability: Durability,
    ) -> io::Result<()> {
        let temp = self.write_temp(new, durability)?;
        self.check_holds(name, old).inspect_err(|_| self.discard(&temp))?;
        let Some(exchanged) = self.rename_as(Rename::Exchange, &temp, name) else {
            return self.rename(&temp, name).inspect_err(|_| self.discard(&temp));
        };
        exchanged.inspect_err(|_| self.discard(&temp))?;
        // An editor may have saved between the check and the exchange. Its file is still here.
        let unchanged = self.check_holds(&temp, old);
        // macOS is said to do a plain rename instead on FAT32, and that has done the job.
        if unchanged.as_ref().is_err_and(file::is_absent) {
            return Ok(());
        }
        if unchanged.is_err() {
            self.rename_as(Rename::Exchange, &temp, name).transpose()?;
        }
        self.handle.remove_file(&temp)?;
        unchanged
    }

    /// Removes a file, if it still holds `old`. It is set aside and looked at again before it goes.
    pub(super) fn remove(&self, name: &str, old: &[u8]) -> io::Result<()> {
        self.check_holds(name, old)?;
        let temp = temp_name();
        self.rename(name, &temp)?;
        match self.check_holds(&temp, old) {
            Ok(()) => self.handle.remove_file(&temp),
            Err(error) => self.move_to_free_name(&temp, name).and(Err(error)),
        }
    }

    pub(super) fn check_holds(&self, name: &str, expected: &[u8]) -> io::Result<()> {
        match file::read(&self.handle, name, expected.len() as u64) {
            Ok(found) if found == expected => Ok(()),
            Err(error) if error.kind() != ErrorKind::FileTooLarge => Err(error),
            _ => Err(io::Error::other("somebody changed it during the run")),
        }
    }

    /// Removes the temporary files and folders that a killed run left.
    pub(super) fn tidy(&self) -> io::Result<()> {
        for entry in self.handle.entries()? {
            let name = entry?.file_name();
            let Some(name) = name.to_str().filter(|name| is_temp_name(name)) else { continue };
            match self.handle.symlink_metadata(name)? {
                found if found.is_file() => self.handle.remove_file(name)?,
                found if found.is_dir() => self.remove_temp_folder(name)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn remove_temp_folder(&self, temp: &str) -> io::Result<()> {
        for entry in self.subfolder(temp, IfAbsent::Fail)?.handle.entries()? {
            entry?.remove_file()?;
        }
        self.handle.remove_dir(temp)
    }

    fn write_temp(&self, bytes: &[u8], durability: Durability) -> io::Result<String> {
        let temp = temp_name();
        let mut file = self.create_empty(&temp)?;
        let written = file.write_all(bytes).and_then(|()| match durability {
            Durability::Synced => file.sync_all(),
            Durability::Cached => Ok(()),
        });
        drop(file);
        written.inspect_err(|_| self.discard(&temp))?;
        Ok(temp)
    }

    fn create_empty(&self, name: &str) -> io::Result<File> {
        self.handle.open_with(name, OpenOptions::new().write(true).create_new(true))
    }

    /// Removes a temporary file after a failure. If this fails too, the next run tidies up.
    fn discard(&self, temp: &str) {
        let _ = self.handle.remove_file(temp);
    }

    fn move_to_free_name(&self, temp: &str, name: &str) -> io::Result<()> {
        if let Some(renamed) = self.rename_as(Rename::WithoutReplacing, temp, name) {
            return renamed;
        }
        match self.handle.hard_link(temp, &self.handle, name) {
            Ok(()) => self.handle.remove_file(temp),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => Err(error),
            // No hard links either, as on FAT: claim the name with an empty file, which is ours.
            Err(_) => self.create_empty(name).map(drop).and_then(|()| self.rename(temp, name)),
        }
    }

    /// On Windows a virus scanner or sync client that has a file open blocks it for a moment.
    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        const ACCESS_DENIED: i32 = 5;
        const SHARING_VIOLATION: i32 = 32;
        let is_busy = |error: &io::Error| {
            cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION))
        };
        let mut tries_left = 20;
        loop {
            match self.handle.rename(from, &self.handle, to) {
                Err(error) if is_busy(&error) && tries_left > 0 => tries_left -= 1,
                done => return done,
            }
            std::thread::sleep(std::time::Duration::from_millis(25));
        }
    }

    /// `None` where the system or the file system lacks that kind of rename.
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    fn rename_as(&self, kind: Rename, from: &str, to: &str) -> Option<io::Result<()>> {
        use rustix::fs::{RenameFlags, renameat_with};
        use rustix::io::Errno;
        let flags = match kind {
            Rename::WithoutReplacing => RenameFlags::NOREPLACE,
            Rename::Exchange => RenameFlags::EXCHANGE,
        };
        match renameat_with(&self.handle, from, &self.handle, to, flags) {
            Err(Errno::INVAL | Errno::NOSYS | Errno::NOTSUP | Errno::PERM) => None,
            renamed => Some(renamed.map_err(io::Error::from)),
        }
    }

    #[cfg(not(any(target_os = "linux", target_os = "macos")))]
    fn rename_as(&self, _kind: Rename, _from: &str, _to: &str) -> Option<io::Result<()>> {
        None
    }
}

fn temp_name() -> String {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    static PROCESS: std::sync::LazyLock<u32> = std::sync::LazyLock::new(std::process::id);
    format!("{TEMP_PREFIX}{}-{}{TEMP_SUFFIX}", *PROCESS, COUNT.fetch_add(1, Ordering::Relaxed))
}

fn is_temp_name(name: &str) -> bool {
    let numbers = name.strip_prefix(TEMP_PREFIX).and_then(|rest| rest.strip_suffix(TEMP_SUFFIX));
    numbers.is_some_and(|numbers| numbers.bytes().all(|it| it.is_ascii_digit() || it == b'-'))
}
