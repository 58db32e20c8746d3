//! Rule 9: an open folder of the output, changed by single names and never through a link.

use std::io::{self, ErrorKind};

use camino::{Utf8Component, Utf8Path, Utf8PathBuf};
use cap_fs_ext::DirExt;
use cap_std::ambient_authority;
use cap_std::fs::Dir;

use crate::read::file;

/// What to do about a folder that does not exist.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum IfAbsent {
    Create,
    Fail,
}

pub(super) struct Folder {
    pub(super) handle: Dir,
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
        let handle = match self.handle.open_dir_nofollow(name) {
            Err(error) if error.kind() == ErrorKind::NotFound && if_absent == IfAbsent::Create => {
                match self.handle.create_dir(name) {
                    Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(error),
                    _ => self.handle.open_dir_nofollow(name),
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

    /// `None` where nothing has that name.
    pub(super) fn size_of(&self, name: &str) -> io::Result<Option<u64>> {
        match self.handle.symlink_metadata(name) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            found => Ok(Some(found?.len())),
        }
    }

    /// Removes a folder below this one, if it is there and empty.
    pub(super) fn remove_if_empty(&self, name: &str) -> io::Result<()> {
        match self.handle.remove_dir(name) {
            Err(error) if file::is_absent(&error) => Ok(()),
            Err(error) if error.kind() == ErrorKind::DirectoryNotEmpty => Ok(()),
            removed => removed,
        }
    }

    /// Makes the folder's new names outlast a power cut, where the file system can.
    pub(super) fn sync(&self) {
        let _ = self.handle.open(".").and_then(|folder| folder.sync_all());
    }
}
