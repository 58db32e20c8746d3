//! Opens folders and reads files through handles, so that no symlink leads anywhere else.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use camino::Utf8Path;
use cap_fs_ext::{FollowSymlinks, OpenOptionsFollowExt, OpenOptionsSyncExt};
use cap_std::ambient_authority;
use cap_std::fs::{Dir, OpenOptions};

/// Opens the folder at a real path. Its last name must not have become a link.
pub(crate) fn open_folder(path: &Utf8Path) -> io::Result<Dir> {
    let folder = Dir::open_ambient_dir(path, ambient_authority())?;
    if path.symlink_metadata()?.is_dir() {
        Ok(folder)
    } else {
        Err(io::ErrorKind::NotADirectory.into())
    }
}

/// Reads a regular file of at most `limit` bytes below `folder`.
pub(crate) fn read(folder: &Dir, path: impl AsRef<Path>, limit: u64) -> io::Result<Vec<u8>> {
    let (file, size) = open(folder, path.as_ref())?;
    if size > limit {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    // Stopping at the size just seen saves the call that would find the end.
    take(file, size)
}

/// Reads no more than the first `length` bytes of a regular file below `folder`.
pub(super) fn read_head(folder: &Dir, name: &str, length: u64) -> io::Result<Vec<u8>> {
    let (file, size) = open(folder, name.as_ref())?;
    take(file, size.min(length))
}

fn open(folder: &Dir, path: &Path) -> io::Result<(File, u64)> {
    // Without blocking, or a pipe in a file's place would hang the run.
    let mut options = OpenOptions::new();
    options.read(true).follow(FollowSymlinks::No).nonblock(true);
    let file = folder.open_with(path, &options)?.into_std();
    let found = file.metadata()?;
    if found.is_file() {
        Ok((file, found.len()))
    } else {
        Err(io::Error::other("not a regular file"))
    }
}

fn take(file: File, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(length as usize)?;
    file.take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Whether an error says that there is nothing at the path.
pub(crate) fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

#[cfg(all(test, unix))]
#[expect(clippy::disallowed_methods, reason = "the test sets files up")]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn a_link_that_appears_after_the_walk_is_not_read() {
        let top = tempfile::tempdir().unwrap();
        let top = Utf8Path::from_path(top.path()).unwrap();
        std::fs::create_dir(top.join("notes")).unwrap();
        for file in ["Diary.md", "notes/Excluded.md"] {
            std::fs::write(top.join(file), "Private.").unwrap();
        }
        for (link, target) in [("a.md", "../Diary.md"), ("b.md", "Excluded.md"), ("up", "..")] {
            symlink(target, top.join("notes").join(link)).unwrap();
        }
        let notes = open_folder(&top.join("notes")).unwrap();
        assert!(read(&notes, "Excluded.md", 8).is_ok() && read(&notes, "Excluded.md", 7).is_err());
        for path in ["a.md", "b.md", "up/Diary.md"] {
            assert!(read(&notes, path, 100).is_err(), "{path}");
        }
        assert!(open_folder(&top.join("notes/up")).is_err());
    }
}
