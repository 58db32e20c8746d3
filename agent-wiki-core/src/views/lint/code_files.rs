//! The names of the files in the code, for telling whether a note's path still holds.

use crate::model::path;
use crate::project::Project;
use crate::project::topics::code;
use rustc_hash::{FxHashMap, FxHashSet};

/// Folders whose files a checkout lacks, or that are never walked.
const BUILT: &[&str] = &[
    "bin",
    "build",
    "coverage",
    "dist",
    "generated",
    "node_modules",
    "obj",
    "out",
    "target",
    "tmp",
    "vendor",
    "venv",
];
/// A path that starts with one of these belongs to this repository, even if that folder is gone.
const USUAL_TOPS: &[&str] = &["app", "cmd", "internal", "lib", "pkg", "scripts", "src", "tests"];
const JS_PRODUCTS: &[&str] =
    &["chart", "d3", "express", "next", "node", "nuxt", "p5", "pdf", "three", "video", "vue"];
/// How many files of one name are weighed as the place to which one has moved.
const MOST_WEIGHED: usize = 64;

pub(super) struct CodeFiles<'a> {
    /// Every run of whole segments that ends a path.
    endings: FxHashSet<&'a str>,
    /// Likewise for the paths of folders.
    folders: FxHashSet<&'a str>,
    /// How many files have each extension.
    extensions: FxHashMap<&'a str, usize>,
    source_files: usize,
    /// The paths that may be shown, by their file's name without its extension.
    by_stem: FxHashMap<&'a str, Vec<&'a str>>,
}

impl<'a> CodeFiles<'a> {
    pub(super) fn new(paths: &'a [String], project: &'a Project) -> Self {
        let around = &project.surroundings;
        let withheld: FxHashSet<_> = around.withheld.iter().map(String::as_str).collect();
        let notes = project.notes.iter().map(|note| note.path());
        let beside_notes =
            notes.chain(around.other_files.iter().chain(&around.withheld).map(|it| &**it));
        let paths = || paths.iter().map(String::as_str);
        let mut by_stem = FxHashMap::<_, Vec<_>>::default();
        for path in paths().filter(|path| !endings(path).any(|end| withheld.contains(end))) {
            by_stem.entry(stem(path)).or_default().push(path);
        }
        let mut extensions = FxHashMap::default();
        paths().filter_map(path::extension).for_each(|it| *extensions.entry(it).or_default() += 1);
        Self {
            endings: paths().chain(beside_notes).flat_map(endings).collect(),
            folders: paths().flat_map(folders).flat_map(endings).collect(),
            extensions,
            source_files: paths().filter(|path| code::is_source_file(path)).count(),
            by_stem,
        }
    }

    /// Whether `file` is surely a file of this code, and is not there. Data that the program
    /// writes, a build's output and the files of other projects are not.
    pub(super) fn lacks(&self, file: &str) -> bool {
        let folder = path::folder(file);
        let is_here = self.endings.contains(file)
            || (self.is_under_root(file)
                && endings(file).nth(1).is_some_and(|it| self.endings.contains(it)));
        if is_here || folder.split('/').any(|name| name.starts_with('.') || BUILT.contains(&name)) {
            return false;
        }
        let has_moved = self.same_name(file).count() == 1;
        if !code::is_source_file(file) {
            return has_moved && self.is_ours(folder);
        }
        // A file in a minor language is more often a library's.
        let extension = path::extension(file).unwrap_or_default();
        let of_its_type = self.extensions.get(extension).copied().unwrap_or(0);
        let is_main_language = of_its_type > 0 && 5 * of_its_type >= self.source_files;
        match file.split_once('/') {
            // `self.c` is a field.
            None => is_main_language && extension.len() > 1 && !is_product(file),
            Some((top, _)) if code::is_source_file(top) => false,
            Some((top, _)) => {
                has_moved || self.is_ours(top) || (is_main_language && USUAL_TOPS.contains(&top))
            }
        }
    }

    /// The file of that name, else of that stem, which shares the most folders with it.
    pub(super) fn moved_to(&self, file: &str) -> Option<&'a str> {
        let shared =
            |path: &str| file.split('/').filter(|it| path.split('/').any(|one| one == *it)).count();
        let candidates = self.namesakes(file).filter(|path| {
            path::file_name(path) == path::file_name(file)
                || (code::is_source_file(path)
                    && endings(path::folder(path)).any(|it| it == path::folder(file)))
        });
        let mut ranked: Vec<_> = candidates.map(|path| (shared(path), path)).collect();
        ranked.sort_unstable();
        let (score, best) = ranked.pop()?;
        ranked.last().is_none_or(|&(next, _)| next < score).then_some(best)
    }

    /// Whether the path may start with the repository's own name, as `harbour/src/main.rs` does.
    fn is_under_root(&self, file: &str) -> bool {
        file.matches('/').count() > 1 && !self.is_ours(file)
    }

    fn is_ours(&self, folder: &str) -> bool {
        folder.split('/').next().is_some_and(|top| self.folders.contains(top))
    }

    fn namesakes(&self, file: &str) -> impl Iterator<Item = &'a str> {
        self.by_stem.get(stem(file)).into_iter().flatten().copied().take(MOST_WEIGHED)
    }

    fn same_name(&self, file: &str) -> impl Iterator<Item = &'a str> {
        self.namesakes(file).filter(move |path| path::file_name(path) == path::file_name(file))
    }
}

/// Longest first.
fn endings(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| Some(path.split_once('/')?.1))
}

fn folders(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(end, _)| &path[..end])
}

fn stem(path: &str) -> &str {
    let name = path::file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

fn is_product(name: &str) -> bool {
    name.strip_suffix(".js").is_some_and(|stem| {
        JS_PRODUCTS.iter().any(|it| it.eq_ignore_ascii_case(stem))
            || stem.starts_with(char::is_uppercase)
    })
}
