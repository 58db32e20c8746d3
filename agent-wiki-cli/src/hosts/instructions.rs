//! The instruction files that a host gives its model by itself, which a briefing need not repeat.

use camino::{Utf8Path, Utf8PathBuf};

use super::Setting;
use crate::read::real_path::real_path;

#[derive(Debug)]
pub(crate) struct Instructions {
    /// In each folder down to the working one, it loads the first of these that exists.
    pub(crate) loaded: &'static [&'static str],
    /// Whether a line `@path` in one of them loads that file too.
    pub(crate) has_imports: bool,
    /// It cuts a longer file short.
    pub(crate) most_bytes: u64,
    /// The one in which the contract goes.
    pub(crate) contract: Setting,
}

impl Instructions {
    /// The notes of `source` that the host has loaded whole for a session in `folder`, by their
    /// paths in it. Both are real paths.
    pub(crate) fn notes_loaded(&self, folder: &Utf8Path, source: &Utf8Path) -> Vec<String> {
        let in_folder = |folder: &Utf8Path| {
            self.loaded.iter().map(|name| folder.join(name)).find(|file| file.is_file())
        };
        // Hosts differ in what they load above the repository's top.
        let depth = folder.ancestors().position(|it| it.join(".git").exists()).unwrap_or(0);
        let files = folder.ancestors().take(depth + 1).filter_map(in_folder);
        let inside = |file: Utf8PathBuf| real_path(&file).ok().filter(|it| it.starts_with(source));
        let is_whole =
            |file: &Utf8PathBuf| file.metadata().is_ok_and(|it| it.len() <= self.most_bytes);
        let mut files: Vec<_> = files.filter_map(inside).filter(is_whole).collect();
        if self.has_imports {
            let imported: Vec<_> = files.iter().flat_map(|file| imports(file)).collect();
            files.extend(imported.into_iter().filter_map(inside));
        }
        let paths = files.iter().filter_map(|file| file.strip_prefix(source).ok());
        paths.map(|path| path.iter().collect::<Vec<_>>().join("/")).collect()
    }
}

/// The files that lines such as `@AGENTS.md` name, outside fences.
fn imports(file: &Utf8Path) -> Vec<Utf8PathBuf> {
    let text = std::fs::read_to_string(file).unwrap_or_default();
    let prose = text.trim_start_matches('\u{feff}').split("```").step_by(2);
    let named = prose.flat_map(str::lines).filter_map(|line| line.trim_end().strip_prefix('@'));
    named.map(|path| file.with_file_name(path)).collect()
}
