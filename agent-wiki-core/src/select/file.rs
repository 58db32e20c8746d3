//! Which blocks and notes bear on a file of the repository: those that name it, or cover it.

use crate::model::patterns::Patterns;
use crate::model::{BlockId, NoteId, Style, path};
use crate::note::{Block, Note, Property};
use crate::parallel;
use crate::project::Project;
use crate::text::fold::{is_cjk, nfc};

/// Properties whose patterns say which files a note is for, as Claude Code, Cursor and Copilot
/// spell them.
const COVERING: [&str; 5] = ["paths", "globs", "applyto", "applies_to", "applies-to"];
/// Names, without their extension, that many files of one repository have.
const COMMON_NAMES: [&str; 12] = [
    "mod", "lib", "main", "index", "__init__", "readme", "types", "utils", "page", "route",
    "layout", "tests",
];
/// Folders that hold too much for a statement about them to bear on one file.
const WIDE_FOLDERS: [&str; 9] =
    ["src", "lib", "app", "apps", "pkg", "packages", "crates", "docs", "internal"];
const NAMES_WITHOUT_EXTENSION: [&str; 6] =
    ["Makefile", "Dockerfile", "Gemfile", "Rakefile", "Justfile", "Procfile"];
/// In bytes. Anything longer is no path.
const LONGEST: usize = 1024;

/// How something bears on the file, the closest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Bearing {
    /// It names the file by its path, or by an end of that which has a folder.
    Path,
    /// It gives the file's name alone.
    Name,
    /// Its note's properties cover the file.
    Covers,
    /// It names a folder around the file, or a pattern that matches it.
    Around,
    /// Its note's properties cover every file.
    CoversAll,
}

/// A block that bears on the file. Without a block, the note's properties do.
pub(crate) struct Reference {
    pub(crate) note: NoteId,
    pub(crate) block: Option<BlockId>,
    pub(crate) bearing: Bearing,
}

/// A file or folder, by its path in the repository.
pub(crate) struct File(String);

impl File {
    pub(crate) fn new(path: &str) -> Self {
        let path = nfc(path.trim().trim_matches(['`', '"', '\''])).replace('\\', "/");
        let is_line =
            |it: &str| it.bytes().all(|byte| byte.is_ascii_digit() || b":-".contains(&byte));
        let path = path.split_once(':').filter(|it| is_line(it.1)).map_or(&*path, |it| it.0);
        Self(path.trim_start_matches("./").trim_end_matches('/').to_owned())
    }

    /// The file that a task names, if it is a path and nothing else.
    pub(crate) fn of_task(task: &str) -> Option<Self> {
        let file = Self::new(task);
        let has_extension = file.name().rsplit_once('.').is_some_and(|(_, it)| {
            it.starts_with(char::is_alphabetic) && it.chars().all(char::is_alphanumeric)
        });
        let is_path = match file.0.split_once(char::is_whitespace) {
            // A folder's name may have spaces, but a sentence does not open with a folder.
            Some((first, _)) => first.contains('/') && !first.contains('.') && has_extension,
            None => {
                has_extension
                    || task.contains(['/', '\\'])
                    || NAMES_WITHOUT_EXTENSION.contains(&file.name())
            }
        };
        (is_path && file.0.len() <= LONGEST).then_some(file)
    }

    pub(crate) fn path(&self) -> &str {
        &self.0
    }

    fn name(&self) -> &str {
        path::file_name(&self.0)
    }

    /// All that bears on it, in order of path and line.
    pub(crate) fn references(&self, project: &Project) -> Vec<Reference> {
        if self.name().is_empty() {
            return Vec::new();
        }
        let folders = path::folder(&self.0)
            .split('/')
            .filter(|it| !it.is_empty() && !WIDE_FOLDERS.contains(it));
        let cues: Vec<_> = folders
            .flat_map(|it| [format!("{it}/"), format!("/{it}")])
            .chain([self.name().to_owned()])
            .collect();
        let cues: Vec<_> =
            cues.into_iter().chain(path::extension(&self.0).map(|it| format!("*.{it}"))).collect();
        let has_cue = |text: &str| cues.iter().any(|cue| text.contains(cue));
        let by_note = parallel::map(&project.notes, |id, note| {
            let mut found = vec![(None, self.in_properties(note))];
            let mut has_namesake = false;
            if has_cue(&note.source) {
                for block in note.blocks() {
                    let texts =
                        || linked_files(block).chain([block.text()]).filter(|it| has_cue(it));
                    found.push((Some(block.id()), texts().filter_map(|it| self.in_text(it)).min()));
                    has_namesake |= texts().flat_map(paths_in).any(|it| self.is_namesake(it));
                }
            }
            // In a note that speaks of another file of this name, the name alone may mean that one.
            let is_meant = |bearing: &Bearing| *bearing != Bearing::Name || !has_namesake;
            let found = found.into_iter().filter_map(|(block, bearing)| {
                Some(Reference { note: id, block, bearing: bearing.filter(is_meant)? })
            });
            found.collect::<Vec<_>>()
        });
        by_note.into_iter().flatten().collect()
    }

    fn in_properties(&self, note: &Note) -> Option<Bearing> {
        let of_property = |Property { key, values, .. }: &Property| {
            if !COVERING.contains(&key.as_str()) {
                let naming = values.iter().filter(|it| it.contains(self.name()));
                return naming.filter_map(|it| self.in_text(it)).min();
            }
            let patterns = values.iter().flat_map(|it| split_patterns(it)).map(str::to_owned);
            let patterns = Patterns::of_settings(patterns.collect()).ok()?;
            let bearing =
                if patterns.cover("any/file") { Bearing::CoversAll } else { Bearing::Covers };
            patterns.cover(&self.0).then_some(bearing)
        };
        note.properties.iter().filter_map(of_property).min()
    }

    fn in_text(&self, text: &str) -> Option<Bearing> {
        let has_spaced_path = self.0.contains(' ') && text.contains(&self.0);
        paths_in(text)
            .filter_map(|it| self.bearing_of(it))
            .chain(has_spaced_path.then_some(Bearing::Path))
            .min()
    }

    fn bearing_of(&self, written: &str) -> Option<Bearing> {
        let (own, has_folder) = (self.path(), written.contains('/'));
        let bare = written.trim_end_matches(['*', '/']);
        if written == own || (has_folder && bare == own) || ends_in(written, own) {
            // `docs/README.md` is not the `README.md` at the top.
            return (own.contains('/') || written == own || !self.is_common())
                .then_some(Bearing::Path);
        }
        if ends_in(own, written) {
            let by_name = (!self.is_common() && written.contains('.')).then_some(Bearing::Name);
            return if has_folder { Some(Bearing::Path) } else { by_name };
        }
        let is_inside = written.strip_prefix(own).is_some_and(|rest| rest.starts_with('/'));
        let mut folders = own.match_indices('/').map(|(slash, _)| &own[..slash]);
        let is_around = if bare.contains('*') {
            // `*.rs` is most of a repository, while `*.gen.rs` or `db/*.sql` is a part of it.
            let is_narrow =
                bare.split('/').any(|it| !it.contains('*') && !WIDE_FOLDERS.contains(&it))
                    || path::file_name(bare).matches('.').count() > 1;
            is_narrow
                && Patterns::of_settings(vec![format!("**/{bare}")]).is_ok_and(|it| it.cover(own))
        } else {
            has_folder
                && !WIDE_FOLDERS.contains(&path::file_name(bare))
                && folders.any(|it| it == bare || ends_in(it, bare))
        };
        if is_inside { Some(Bearing::Path) } else { is_around.then_some(Bearing::Around) }
    }

    fn is_common(&self) -> bool {
        let stem = self.name().split('.').next().unwrap_or_default();
        COMMON_NAMES.iter().any(|it| it.eq_ignore_ascii_case(stem))
    }

    fn is_namesake(&self, written: &str) -> bool {
        ends_in(written, self.name()) && self.bearing_of(written).is_none()
    }
}

/// Whether `end` is the last folders and the name of a longer `path`.
fn ends_in(path: &str, end: &str) -> bool {
    path.strip_suffix(end).is_some_and(|rest| rest.ends_with('/'))
}

/// The words of a text that could be paths, without what leads up to the repository's top.
fn paths_in(text: &str) -> impl Iterator<Item = &str> {
    let is_in_path = |c: char| (c.is_alphanumeric() && !is_cjk(c)) || "/._-+*$[]".contains(c);
    text.split(move |c| !is_in_path(c))
        .filter(|it| it.len() <= LONGEST)
        .map(|word| {
            let word = word.trim_end_matches(['.', '-', ']']).trim_start_matches('[');
            word.trim_start_matches("../").trim_start_matches("./").trim_start_matches('/')
        })
        .filter(|it| !it.is_empty())
}

pub(super) fn linked_files(block: Block<'_>) -> impl Iterator<Item = &str> {
    block.inline().marks().filter_map(move |(style, _)| match style {
        Style::Link(index) => Some(&*block.note().links.get(index as usize)?.target),
        _ => None,
    })
}

/// Cursor puts several patterns on one line. The commas of `*.{ts,tsx}` part none.
fn split_patterns(line: &str) -> impl Iterator<Item = &str> {
    let mut is_in_braces = false;
    let parts = line.split(move |c| {
        is_in_braces = c == '{' || (is_in_braces && c != '}');
        c == ',' && !is_in_braces
    });
    parts.map(|it| it.trim().trim_matches(['"', '\''])).filter(|it| !it.is_empty())
}
