//! Reads a wiki's manifest, which says whose wiki it is and with which settings it was compiled.

use agent_wiki_core::internal::{MANIFEST_FILE, Manifest};
use camino::Utf8Path;

use super::file;
use crate::error::{Error, Result};

/// No manifest or page of ours is larger, so a larger file is somebody else's.
pub(super) const SIZE_LIMIT: u64 = 1 << 30;
const HEAD_SIZE: u64 = 2048;

/// The project and settings of the manifest in `folder`, if there is one and it is ours.
pub(crate) fn of(folder: &Utf8Path) -> Result<Option<Manifest>> {
    let path = folder.join(MANIFEST_FILE);
    let read = path.symlink_metadata().and_then(|found| {
        if !found.is_file() {
            return Ok(None);
        }
        // Every command comes here, and a large project's manifest is a megabyte.
        let folder = file::open_folder(folder)?;
        match Manifest::parse_head(&file::read_head(&folder, MANIFEST_FILE, HEAD_SIZE)?) {
            None => Ok(Manifest::parse(&file::read(&folder, MANIFEST_FILE, SIZE_LIMIT)?)),
            head => Ok(head),
        }
    });
    match read {
        Ok(manifest) => Ok(manifest),
        Err(error) if file::is_absent(&error) => Ok(None),
        Err(error) => Err(Error::io("read", path, &error)),
    }
}

/// Whether the wiki in `folder` is of more than a few hundred notes.
pub(super) fn is_large(folder: &Utf8Path) -> bool {
    folder.join(MANIFEST_FILE).symlink_metadata().is_ok_and(|manifest| manifest.len() > 64 << 10)
}
