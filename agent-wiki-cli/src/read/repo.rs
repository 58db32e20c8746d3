//! Reads the names of the files in a repository.

use agent_wiki_core::internal::VAULT_SIGNS;
use camino::Utf8Path;
use unicode_normalization::UnicodeNormalization;
use walkdir::cursor::Cursor;

use crate::error::{Error, Result};

const MOST_FILES: usize = 1_000_000;
/// What package managers and builds fill. Dot folders are passed over too.
const PASSED_OVER: &[&str] = &["__pycache__", "node_modules", "target", "venv"];

/// The paths of the files below `folder`, sorted and with `/`. No file is opened, no link is
/// followed and no vault is entered.
pub(crate) fn file_names(folder: &Utf8Path) -> Result<Vec<String>> {
    if !folder.is_dir() {
        let error = Error::usage(format!("--repo \"{folder}\" is not a folder"));
        return Err(error.with_hint("give the top folder of the project's code"));
    }
    let is_vault = |path: &Utf8Path| VAULT_SIGNS.iter().any(|sign| path.join(sign).is_dir());
    if is_vault(folder) {
        let error = Error::refused(format!("--repo \"{folder}\" is a vault"));
        return Err(error.with_hint("give the top folder of the project's code"));
    }
    let mut names = Vec::new();
    let mut cursor = Cursor::builder().min_depth(1).build(folder.as_std_path());
    while let Some(entry) = cursor.next() {
        // With a part of the code unseen, every file in that part would be reported as gone.
        let entry = entry.map_err(|it| Error::failed(format!("cannot list \"{folder}\": {it}")))?;
        let relative = entry.dir_entry().relative_path();
        let parts: Vec<_> = relative.iter().map(|part| part.to_string_lossy()).collect();
        let path: String = parts.join("/").nfc().collect();
        let name = path.rsplit('/').next().unwrap_or_default();
        if !entry.dir_entry().file_type().is_dir() {
            names.push(path);
        } else if name.starts_with('.')
            || PASSED_OVER.contains(&name)
            || is_vault(&folder.join(&path))
        {
            cursor.skip_current_dir();
        }
        if names.len() > MOST_FILES {
            let error = Error::refused(format!("\"{folder}\" holds over {MOST_FILES} files"));
            return Err(error.with_hint("give --repo the folder of one repository"));
        }
    }
    names.sort_unstable();
    Ok(names)
}
