//! Looks at what the output folder holds, without following a link or changing anything.

use std::io;

use agent_wiki_core::internal::{
    Disk, INBOX_FOLDER, MANIFEST_FILE, Manifest, OnDisk, OutputPath, PAGE_FOLDERS, is_note_name,
};
use camino::Utf8Path;
use cap_fs_ext::DirExt;
use cap_std::fs::{Dir, FileType};
use rayon::prelude::*;

use super::file;
use crate::error::{Error, Result, cause};
use crate::locate::Output;

/// No page or manifest of ours is larger, so a larger file is somebody else's.
const FILE_SIZE_LIMIT: u64 = 1 << 30;
const HEAD_SIZE: u64 = 2048;
/// The size of the manifest of a few hundred notes.
const LARGE_MANIFEST: u64 = 64 << 10;
/// Starting the threads costs more than reading this many files does.
pub(crate) const FEW_FILES: usize = 32;

/// The project and settings of the manifest in `folder`, if there is one and it is ours.
pub(crate) fn manifest(folder: &Utf8Path) -> Result<Option<Manifest>> {
    let path = folder.join(MANIFEST_FILE);
    let read = path.symlink_metadata().and_then(|found| {
        if !found.is_file() {
            return Ok(None);
        }
        // Every command comes here, and a large project's manifest is a megabyte.
        let folder = file::open_folder(folder)?;
        match Manifest::parse_head(&file::read_head(&folder, MANIFEST_FILE, HEAD_SIZE)?) {
            None => Ok(Manifest::parse(&file::read(&folder, MANIFEST_FILE, FILE_SIZE_LIMIT)?)),
            head => Ok(head),
        }
    });
    match read {
        Ok(manifest) => Ok(manifest),
        Err(error) if file::is_absent(&error) => Ok(None),
        Err(error) => Err(Error::io("read", path, &error)),
    }
}

/// Does `work` and a [`survey`]. A large wiki is read meanwhile, on the cores that `work` leaves
/// idle.
pub(crate) fn survey_beside<T>(
    output: &Output,
    work: impl FnOnce() -> Result<T>,
) -> Result<(T, Disk)> {
    let manifest = output.path().join(MANIFEST_FILE).symlink_metadata();
    if !manifest.is_ok_and(|manifest| manifest.len() > LARGE_MANIFEST) {
        return Ok((work()?, survey(output)?));
    }
    let mut disk = Ok(Disk::new());
    let done = rayon::in_place_scope(|scope| {
        scope.spawn(|_| disk = survey(output));
        work()
    });
    Ok((done?, disk?))
}

/// All that stands at the output's top and in its page folders.
pub(crate) fn survey(output: &Output) -> Result<Disk> {
    let Some(top) = open(output)? else { return Ok(Disk::new()) };
    let failed = |folder: &str, error| Error::io("read", output.path().join(folder), &error);
    let mut disk = Disk::from_iter(list(&top, "").map_err(|error| failed("", error))?);
    for name in PAGE_FOLDERS {
        if disk.get(name) == Some(&OnDisk::Folder) {
            let folder = top.open_dir_nofollow(name);
            let found = folder.and_then(|folder| list(&folder, &format!("{name}/")));
            disk.extend(found.map_err(|error| failed(name, error))?);
        }
    }
    Ok(disk)
}

/// What stands at `INBOX/<name>`; `None` where nothing does.
pub(crate) fn inbox_file(output: &Output, path: &str) -> Result<Option<OnDisk>> {
    let path = OutputPath::new(path)?;
    let Some(top) = open(output)? else { return Ok(None) };
    let found = top.symlink_metadata(INBOX_FOLDER).and_then(|found| {
        if !found.is_dir() {
            return Ok(None);
        }
        let inbox = top.open_dir_nofollow(INBOX_FOLDER)?;
        let kind = inbox.symlink_metadata(path.name())?.file_type();
        Ok(Some(look_at(&inbox, path.name(), kind)))
    });
    match found {
        Ok(Some(found)) => Ok(Some(found)),
        Ok(None) => {
            let inbox = output.path().join(INBOX_FOLDER);
            Err(Error::refused(format!("\"{inbox}\" is not a real folder"))
                .with_hint("move it away"))
        }
        Err(error) if file::is_absent(&error) => Ok(None),
        Err(error) => Err(Error::io("read", output.path().join(path.as_str()), &error)),
    }
}

fn open(output: &Output) -> Result<Option<Dir>> {
    match file::open_folder(output.path()) {
        Ok(folder) => Ok(Some(folder)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(Error::io("open", output.path(), &error)),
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
            let kind = if known { kind } else { folder.symlink_metadata(&name)?.file_type() };
            names.push((name, kind));
        }
    }
    let look =
        |(name, kind): &(String, FileType)| ([prefix, name].concat(), look_at(folder, name, *kind));
    Ok(if names.len() > FEW_FILES {
        names.par_iter().with_max_len(FEW_FILES).map(look).collect()
    } else {
        names.iter().map(look).collect()
    })
}

fn look_at(folder: &Dir, name: &str, kind: FileType) -> OnDisk {
    if kind.is_dir() {
        OnDisk::Folder
    } else if kind.is_symlink() {
        OnDisk::Other("a symlink".to_owned())
    } else if !kind.is_file() {
        OnDisk::Other("not a regular file".to_owned())
    } else if !is_note_name(name) && name != MANIFEST_FILE {
        OnDisk::Other("a file".to_owned())
    } else {
        match file::read(folder, name, FILE_SIZE_LIMIT) {
            Ok(bytes) => OnDisk::File(bytes),
            Err(error) => {
                OnDisk::Unreadable(format!("a file that cannot be read ({})", cause(&error)))
            }
        }
    }
}
