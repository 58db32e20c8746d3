//! The checked output folder. The writer takes no other kind of path.

use agent_wiki_core::internal::{OutputFacts, check_output, fold_case, is_note_name};
use agent_wiki_core::{CONFIG_FILE, OUTPUT_FOLDER};
use camino::{Utf8Path, Utf8PathBuf};

use super::Source;
use crate::error::Result;
use crate::read;
use crate::read::folders::RealFolders;
use crate::read::real_path::{absolute, current_folder, home_folder, real_but_for_name, real_path};

/// A folder that the safety rules allow to be written. It need not exist.
#[derive(Clone, Debug)]
pub(crate) struct Output {
    path: Utf8PathBuf,
}

impl Output {
    /// The project's own `Agent Wiki`.
    pub(crate) fn wiki_of(source: &Source) -> Result<Self> {
        Self::checked(source, source.wiki_folder())
    }

    /// The folder that `--output` names, or without it the project's own wiki.
    pub(crate) fn choose(source: &Source, given: Option<&Utf8Path>) -> Result<Self> {
        let Some(given) = given else { return Self::wiki_of(source) };
        let spelled = if given.is_absolute() {
            given.to_owned()
        } else {
            absolute(given, &current_folder()?)
        };
        // The wiki's own name is not resolved, since a link in its place is refused.
        if real_but_for_name(&spelled)? == source.wiki_folder() {
            return Self::wiki_of(source);
        }
        let output = Self::checked(source, real_path(&spelled)?)?;
        source.check_settings_remain(&output.path)?;
        Ok(output)
    }

    /// The real, absolute path.
    pub(crate) fn path(&self) -> &Utf8Path {
        &self.path
    }

    fn checked(source: &Source, path: Utf8PathBuf) -> Result<Self> {
        let occupied_by = path.symlink_metadata().ok().and_then(|found| match found.file_type() {
            kind if kind.is_dir() => None,
            kind if kind.is_symlink() => Some("a symlink"),
            _ => Some("a file"),
        });
        let vault = source.layout.vault_around(&RealFolders, &path);
        let is_preview = vault.is_none() && !path.starts_with(&source.path);
        check_output(&OutputFacts {
            source: &source.path,
            output: &path,
            occupied_by,
            vault: vault.as_ref().map(|vault| vault.root.as_path()),
            home: home_folder().as_deref(),
            other_project: is_preview.then(|| other_project(source, &path)).flatten(),
        })?;
        Ok(Self { path })
    }
}

/// Reading needs only the path.
impl std::ops::Deref for Output {
    type Target = Utf8Path;

    fn deref(&self) -> &Utf8Path {
        &self.path
    }
}

/// The project, not this one, whose wiki `output` is or lies in.
fn other_project(source: &Source, output: &Utf8Path) -> Option<String> {
    output.ancestors().find_map(|folder| {
        let manifest = read::manifest::of(folder).ok().flatten();
        let compiled = manifest.as_ref().and_then(|manifest| manifest.project());
        let is_foreign = |name: &&str| fold_case(name) != fold_case(&source.name);
        let project_beside = || {
            folder.file_name().filter(|name| name.eq_ignore_ascii_case(OUTPUT_FOLDER))?;
            folder.parent().filter(|parent| is_project(parent, compiled))?.file_name()
        };
        compiled.filter(is_foreign).or_else(project_beside).map(str::to_owned)
    })
}

/// Whether the parent of an `Agent Wiki` folder holds the notes that the wiki is, or would be, made
/// of. Two projects may share a name, `docs` above all, so the manifest alone cannot tell.
fn is_project(parent: &Utf8Path, compiled: Option<&str>) -> bool {
    let named_like_it = compiled.is_some() && compiled == parent.file_name();
    parent.read_dir_utf8().into_iter().flatten().flatten().any(|entry| {
        let name = entry.file_name();
        let is_content = !name.starts_with('.') && !name.eq_ignore_ascii_case(OUTPUT_FOLDER);
        name == CONFIG_FILE || is_note_name(name) || (named_like_it && is_content)
    })
}
