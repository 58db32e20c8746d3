//! Notes name a file as its repository does, while agents give its whole path.

use camino::Utf8Path;

use crate::read::real_path::{current_folder, real_path};
use crate::read::repository::Repository;

/// The path of `file` in the repository of `working_folder`, or in a worktree of it, with `/`.
/// Outside a repository it is relative to the working folder. `None` for a file that lies elsewhere.
pub(crate) fn code_path(file: &Utf8Path, working_folder: &Utf8Path) -> Option<String> {
    let working_folder = real_path(working_folder).ok()?;
    let file = real_path(&working_folder.join(file)).ok()?;
    let top = match (Repository::around(&working_folder), Repository::around(&file)) {
        (Some(ours), Some(its)) if its.main == ours.main => its.checkout,
        (Some(ours), _) => ours.checkout,
        (None, _) => working_folder,
    };
    Some(file.strip_prefix(top).ok()?.iter().collect::<Vec<_>>().join("/"))
}

/// A task as it was given, or for a file's whole path that path in the repository.
pub(crate) fn shortened_task(task: &str) -> String {
    let file = Some(Utf8Path::new(task)).filter(|path| path.is_absolute());
    let short = file.and_then(|file| code_path(file, &current_folder().ok()?));
    short.filter(|path| !path.is_empty()).unwrap_or_else(|| task.to_owned())
}
