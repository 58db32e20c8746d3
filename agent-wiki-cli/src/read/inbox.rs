//! Looks at a file of the inbox, without following a link.

use std::io;

use agent_wiki_core::internal::INBOX_FOLDER;
use agent_wiki_core::{OnDisk, OutputPath};
use camino::Utf8Path;
use cap_fs_ext::DirExt;

use super::file;
use super::output::{look_at, open};
use crate::error::{Error, Result};

/// What stands at `INBOX/<name>`; `None` where nothing does.
pub(crate) fn inbox_file(output: &Utf8Path, path: &str) -> Result<Option<OnDisk>> {
    let path = OutputPath::new(path)?;
    let Some(top) = open(output)? else { return Ok(None) };
    let found = top.symlink_metadata(INBOX_FOLDER).and_then(|found| {
        if !found.is_dir() {
            return Ok(None);
        }
        let inbox = top.open_dir_nofollow(INBOX_FOLDER)?;
        let kind = inbox.symlink_metadata(path.name())?.file_type();
        look_at(&inbox, path.name(), kind).map(Some).ok_or(io::ErrorKind::NotFound.into())
    });
    match found {
        Ok(Some(found)) => Ok(Some(found)),
        Ok(None) => {
            let inbox = output.join(INBOX_FOLDER);
            Err(Error::refused(format!("\"{inbox}\" is not a real folder"))
                .with_hint("move it away"))
        }
        Err(error) if file::is_absent(&error) => Ok(None),
        Err(error) => Err(Error::io("read", output.join(path.as_str()), &error)),
    }
}
