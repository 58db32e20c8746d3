//! Reads a project's `agent-wiki.toml`.

use agent_wiki_core::internal::{CONFIG_FILE, Settings};
use camino::Utf8Path;

use super::file;
use crate::error::{Error, Result};

/// The size past which a settings file or a `.gitignore` is not read.
pub(super) const SIZE_LIMIT: u64 = 1 << 20;

/// The settings of the project in `folder`, if it has any.
pub(crate) fn of(folder: &Utf8Path) -> Result<Option<Settings>> {
    let parse = |text: String| {
        Settings::parse(&text).map_err(|fault| {
            let place = format!("{}:{}", folder.join(CONFIG_FILE), fault.line);
            Error { hint: fault.hint, ..Error::usage(format!("{place}: {}", fault.message)) }
        })
    };
    text(folder)?.map(parse).transpose()
}

/// The file's text. One that is there and cannot be read is an error, as it may exclude something.
pub(crate) fn text(folder: &Utf8Path) -> Result<Option<String>> {
    let path = folder.join(CONFIG_FILE);
    match path.symlink_metadata() {
        Ok(found) if found.is_symlink() => {
            return Err(Error::refused(format!("\"{path}\" is a symlink, which is not followed"))
                .with_hint("put the file itself there"));
        }
        Err(error) if file::is_absent(&error) => {
            let stub = folder.join(format!(".{CONFIG_FILE}.icloud"));
            let refusal = || Error::refused(format!("\"{path}\" is only a cloud placeholder"));
            return if stub.exists() { Err(refusal().with_hint("download it")) } else { Ok(None) };
        }
        _ => {}
    }
    let bytes = file::open_folder(folder)
        .and_then(|folder| file::read(&folder, CONFIG_FILE, SIZE_LIMIT))
        .map_err(|error| Error::io("read", &path, &error))?;
    String::from_utf8(bytes).map(Some).map_err(|_| {
        Error::usage(format!("\"{path}\" is not valid UTF-8")).with_hint("save it as UTF-8")
    })
}
