//! Rule 9: an open folder of the output, changed by single names and never through a link.

use std::io::{self, ErrorKind, Write};
use std::sync::atomic::{AtomicU64, Ordering};

use camino::{Utf8Component, Utf8Path, Utf8PathBuf};
use cap_std::ambient_authority;
use cap_std::fs::{Dir, OpenOptions};

use crate::read::file::{self, open_subfolder};

/// Obsidian hides a name that starts with a dot, and Dropbox does not sync one with `.~`.
const TEMP_PREFIX: &str = ".~agent-wiki-";
const TEMP_SUFFIX: &str = ".tmp";

/// Whether a file must outlast a power cut. Pages need not, and syncing costs milliseconds a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Durability {
    Synced,
    Cached,
}

/// What to do about a folder that does not exist.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum IfAbsent {
    Create,
    Fail,
}

pub(super) struct Folder {
    handle: Dir,
    path: Utf8PathBuf,
    #[cfg(unix)]
    identity: (u64, u64),
}

impl Folder {
    /// Opens a real path name by name from the root, so a link anywhere in it is an error.
    pub(super) fn open(path: &Utf8Path, if_absent: IfAbsent) -> io::Result<Self> {
        let is_name = |part: &Utf8Component<'_>| matches!(part, Utf8Component::Normal(_));
        let root: Utf8PathBuf = path.components().take_while(|part| !is_name(part)).collect();
        let root = Self::new(Dir::open_ambient_dir(&root, ambient_authority())?, root)?;
        let mut names = path.components().filter(is_name);
        names.try_fold(root, |folder, name| folder.subfolder(name.as_str(), if_absent))
    }

    fn new(handle: Dir, path: Utf8PathBuf) -> io::Result<Self> {
        Ok(Self {
            #[cfg(unix)]
            identity: {
                use cap_std::fs::MetadataExt;
                handle.dir_metadata().map(|found| (found.dev(), found.ino()))?
            },
            handle,
            path,
        })
    }

    pub(super) fn subfolder(&self, name: &str, if_absent: IfAbsent) -> io::Result<Self> {
        let handle = match open_subfolder(&self.handle, name) {
            Err(error) if error.kind() == ErrorKind::NotFound && if_absent == IfAbsent::Create => {
                match self.handle.create_dir(name) {
                    Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(error),
                    _ => open_subfolder(&self.handle, name),
                }
            }
            opened => opened,
        };
        Self::new(handle?, self.path.join(name))
    }

    /// Checks that the folder has not been moved, since a handle goes wherever its folder does.
    #[cfg(unix)]
    pub(super) fn check_in_place(&self) -> io::Result<()> {
        use std::os::unix::fs::MetadataExt;
        let found = self.path.symlink_metadata()?;
        if (found.dev(), found.ino()) == self.identity {
            Ok(())
        } else {
            Err(io::Error::other("its folder was moved or replaced during the run"))
        }
    }

    /// Windows does not let an open folder be moved.
    #[cfg(not(unix))]
    pub(super) fn check_in_place(&self) -> io::Result<()> {
        Ok(())
    }

    /// Adds a file, whole. It fails with `AlreadyExists` if anything has that name.
    pub(super) fn create(
        &self,
        name: &str,
        bytes: &[u8],
        durability: Durability,
    ) -> io::Result<()> {
        self.through_temp(bytes, durability, |temp| self.rename_without_replacing(temp, name))
    }

    /// Replaces a file, whole, if it still holds `old`.
    pub(super) fn replace(
        &self,
        name: &str,
        old: &[u8],
        new: &[u8],
        durability: Durability,
    ) -> io::Result<()> {
        self.through_temp(new, durability, |temp| {
            self.check_holds(name, old)?;
            retry_while_busy(|| self.handle.rename(temp, &self.handle, name))
        })
    }

    /// Removes a file, if it still holds `old`.
    pub(super) fn remove(&self, name: &str, old: &[u8]) -> io::Result<()> {
        self.check_holds(name, old)?;
        retry_while_busy(|| self.handle.remove_file(name))
    }

    pub(super) fn check_holds(&self, name: &str, expected: &[u8]) -> io::Result<()> {
        let changed = || io::Error::other("somebody changed it during the run");
        match file::read(&self.handle, name, expected.len() as u64) {
            Ok(found) if found == expected => Ok(()),
            Err(error) if error.kind() != ErrorKind::FileTooLarge => Err(error),
            _ => Err(changed()),
        }
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.handle.symlink_metadata(name).is_ok()
    }

    /// Removes a folder below this one, if it is there and empty.
    pub(super) fn remove_if_empty(&self, name: &str) -> io::Result<()> {
        match self.handle.remove_dir(name) {
            Err(error) if file::is_absent(&error) => Ok(()),
            Err(error) if error.kind() == ErrorKind::DirectoryNotEmpty => Ok(()),
            removed => removed,
        }
    }

    /// Removes the temporary files that a killed run left.
    pub(super) fn tidy(&self) -> io::Result<()> {
        for entry in self.handle.entries()? {
            let entry = entry?;
            if entry.file_name().to_str().is_some_and(is_temp_name) && entry.metadata()?.is_file() {
                self.handle.remove_file(entry.file_name())?;
            }
        }
        Ok(())
    }

    /// Makes the folder's new names outlast a power cut, where the file system can.
    pub(super) fn sync(&self) {
        let _ = self.handle.open(".").and_then(|folder| folder.sync_all());
    }

    fn through_temp(
        &self,
        bytes: &[u8],
        durability: Durability,
        publish: impl FnOnce(&str) -> io::Result<()>,
    ) -> io::Result<()> {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let number = COUNT.fetch_add(1, Ordering::Relaxed);
        let temp = format!("{TEMP_PREFIX}{}-{number}{TEMP_SUFFIX}", std::process::id());
        let mut file =
            self.handle.open_with(&temp, OpenOptions::new().write(true).create_new(true))?;
        let written = file.write_all(bytes).and_then(|()| match durability {
            Durability::Synced => file.sync_all(),
            Durability::Cached => Ok(()),
        });
        drop(file);
        written.and_then(|()| publish(&temp)).inspect_err(|_| {
            // If this fails too, the next run tidies up.
            let _ = self.handle.remove_file(&temp);
        })
    }

    fn rename_without_replacing(&self, temp: &str, name: &str) -> io::Result<()> {
        #[cfg(any(target_os = "linux", target_os = "macos"))]
        {
            use rustix::fs::{RenameFlags, renameat_with};
            use rustix::io::Errno;
            match renameat_with(&self.handle, temp, &self.handle, name, RenameFlags::NOREPLACE) {
                Err(Errno::INVAL | Errno::NOSYS | Errno::NOTSUP) => {}
                renamed => return Ok(renamed?),
            }
        }
        match self.handle.hard_link(temp, &self.handle, name) {
            Ok(()) => self.handle.remove_file(temp),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => Err(error),
            // No hard links either, as on FAT: claim the name with an empty file, which is ours.
            Err(_) => {
                self.handle.open_with(name, OpenOptions::new().write(true).create_new(true))?;
                retry_while_busy(|| self.handle.rename(temp, &self.handle, name))
            }
        }
    }
}

fn is_temp_name(name: &str) -> bool {
    let numbers = name.strip_prefix(TEMP_PREFIX).and_then(|rest| rest.strip_suffix(TEMP_SUFFIX));
    numbers.is_some_and(|numbers| numbers.bytes().all(|it| it.is_ascii_digit() || it == b'-'))
}

/// On Windows a virus scanner or sync client that has a file open blocks it for a moment.
fn retry_while_busy(change: impl Fn() -> io::Result<()>) -> io::Result<()> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    for _ in 0..if cfg!(windows) { 20 } else { 0 } {
        match change() {
            Err(error)
                if matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION)) =>
            {
                std::thread::sleep(std::time::Duration::from_millis(25));
            }
            done => return done,
        }
    }
    change()
}
