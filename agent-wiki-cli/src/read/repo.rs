//! Reads the names of the files in a repository.

use camino::{Utf8Path, Utf8PathBuf};
use walkdir::cursor::Cursor;

use super::guard::is_vault;
use super::real_path::{current_folder, home_folder, real_path};
use super::source::Source;
use crate::error::{Error, Result};

const MOST_FILES: usize = 1_000_000;
/// What package managers and builds fill. Dot folders are passed over too.
const PASSED_OVER: &[&str] = &["__pycache__", "node_modules", "target", "venv"];

/// The paths of the files below `folder`, with `/`. No file is opened, no link is
/// followed and no vault is entered.
pub(crate) fn file_names(folder: &Utf8Path, source: &Source) -> Result<Vec<String>> {
    let folder = &checked(folder, source)?;
    let mut names = Vec::new();
    let mut cursor = Cursor::builder().min_depth(1).build(folder.as_std_path());
    while let Some(entry) = cursor.next() {
        // With a part of the code unseen, every file in that part would be reported as gone.
        let entry = entry.map_err(|it| Error::failed(format!("cannot list \"{folder}\": {it}")))?;
        let relative = entry.dir_entry().relative_path();
        let parts: Vec<_> = relative.iter().map(|part| part.to_string_lossy()).collect();
        let path = parts.join("/");
        let name = path.rsplit('/').next().unwrap_or_default();
        if !entry.dir_entry().file_type().is_dir() {
            names.push(path);
        } else if name.starts_with('.')
            || PASSED_OVER.contains(&name)
            || is_vault(&folder.join(&path))
            || source.is_named_vault(&folder.join(&path))
        {
            cursor.skip_current_dir();
        }
        if names.len() > MOST_FILES {
            let error = Error::refused(format!("\"{folder}\" holds over {MOST_FILES} files"));
            return Err(error.with_hint("give --repo the folder of one repository"));
        }
    }
    Ok(names)
}

/// The real path of a folder that may be listed. In a vault that is the project, or a checkout.
fn checked(given: &Utf8Path, source: &Source) -> Result<Utf8PathBuf> {
    let folder = real_path(&current_folder()?.join(given))?;
    let is_in_vault = folder.ancestors().any(is_vault)
        || source.vault.as_ref().is_some_and(|vault| folder.starts_with(&vault.root));
    let is_checkout =
        folder.join(".git").exists() && !is_vault(&folder) && !source.is_named_vault(&folder);
    let error = if !folder.is_dir() {
        Error::usage(format!("--repo \"{given}\" is no folder"))
    } else if is_in_vault && !is_checkout && !folder.starts_with(&source.path) {
        Error::refused(format!("--repo \"{given}\" is a vault, or another part of one"))
    } else if folder.parent().is_none() || Some(&folder) == home_folder().as_ref() {
        Error::refused(format!("--repo \"{given}\" holds far more than one project"))
    } else {
        return Ok(folder);
    };
    Err(error.with_hint("give the top folder of the project's code"))
}
