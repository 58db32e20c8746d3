//! Looks at what the output folder holds, without following a link or changing anything.

use std::io;

use agent_wiki_core::{Disk, OnDisk};
use camino::Utf8Path;
use cap_fs_ext::DirExt;
use cap_std::fs::{Dir, FileType};
use rayon::prelude::*;

use super::{file, manifest};
use crate::error::{Error, Result, cause};

/// Starting the threads costs more than reading this many files does.
const FEW_FILES: usize = 32;

/// Does `work` and a [`survey`]. A large wiki is read meanwhile, on the cores that `work` leaves
/// idle.
pub(crate) fn survey_beside<T>(
    output: &Utf8Path,
    work: impl FnOnce() -> Result<T>,
) -> Result<(T, Disk)> {
    if !manifest::is_large(output) {
        return Ok((work()?, survey(output)?));
    }
    let mut disk = Ok(Disk::new());
    let done = rayon::in_place_scope(|scope| {
        scope.spawn(|_| disk = survey(output));
        work()
    });
    Ok((done?, disk?))
}

/// All that stands at the output's top and in its page folders. A dry run holds no lock, so a
/// writing run may remove anything between listing and reading it; that counts as absent.
pub(crate) fn survey(output: &Utf8Path) -> Result<Disk> {
    let Some(top) = open(output)? else { return Ok(Disk::new()) };
    let failed = |folder: &str, error| Error::io("read", output.join(folder), &error);
    let mut disk = Disk::from_iter(list(&top, "").map_err(|error| failed("", error))?);
    for &name in OnDisk::FOLDERS {
        if disk.get(name) == Some(&OnDisk::Folder) {
            let folder = top.open_dir_nofollow(name);
            match folder.and_then(|folder| list(&folder, &format!("{name}/"))) {
                Ok(found) => disk.extend(found),
                Err(error) if is_gone(&error) => drop(disk.remove(name)),
                Err(error) => return Err(failed(name, error)),
            }
        }
    }
    Ok(disk)
}

pub(super) fn open(output: &Utf8Path) -> Result<Option<Dir>> {
    match file::open_folder(output) {
        Ok(folder) => Ok(Some(folder)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(Error::io("open", output, &error)),
    }
}

fn list(folder: &Dir, prefix: &str) -> io::Result<Vec<(String, OnDisk)>> {
    let mut names = Vec::new();
    for entry in folder.entries()? {
        let entry = entry?;
        // A name that is not UTF-8 is no page's.
        if let Ok(name) = entry.file_name().into_string() {
            let kind = entry.file_type()?;
            // Some file systems list no types.
            let known = kind.is_file() || kind.is_dir();
            match if known {
                Ok(kind)
            } else {
                folder.symlink_metadata(&name).map(|it| it.file_type())
            } {
                Ok(kind) => names.push((name, kind)),
                Err(error) if is_gone(&error) => {}
                Err(error) => return Err(error),
            }
        }
    }
    let look = |(name, kind): &(String, FileType)| {
        Some(([prefix, name].concat(), look_at(folder, name, *kind)?))
    };
    Ok(if names.len() > FEW_FILES {
        names.par_iter().with_max_len(FEW_FILES).filter_map(look).collect()
    } else {
        names.iter().filter_map(look).collect()
    })
}

/// `None` for a file that was removed after it was listed.
pub(super) fn look_at(folder: &Dir, name: &str, kind: FileType) -> Option<OnDisk> {
    Some(if kind.is_dir() {
        OnDisk::Folder
    } else if kind.is_symlink() {
        OnDisk::Other("a symlink".to_owned())
    } else if !kind.is_file() {
        OnDisk::Other("not a regular file".to_owned())
    } else if !OnDisk::may_be_ours(name) {
        OnDisk::Other("a file".to_owned())
    } else {
        match file::read(folder, name, manifest::SIZE_LIMIT) {
            Ok(bytes) => OnDisk::File(bytes),
            Err(error) if is_gone(&error) => return None,
            Err(error) => {
                OnDisk::Unreadable(format!("a file that cannot be read ({})", cause(&error)))
            }
        }
    })
}

fn is_gone(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::NotFound
}

#[cfg(test)]
#[expect(clippy::disallowed_methods, reason = "the test sets files up")]
mod tests {
    use super::*;

    #[test]
    fn a_page_that_goes_after_it_was_listed_is_absent() {
        let top = tempfile::tempdir().unwrap();
        let folder = file::open_folder(Utf8Path::from_path(top.path()).unwrap()).unwrap();
        folder.write("a.md", "A").unwrap();
        let kind = folder.symlink_metadata("a.md").unwrap().file_type();
        assert_eq!(look_at(&folder, "a.md", kind), Some(OnDisk::File(b"A".to_vec())));
        folder.remove_file("a.md").unwrap();
        assert_eq!(look_at(&folder, "a.md", kind), None);
    }
}
