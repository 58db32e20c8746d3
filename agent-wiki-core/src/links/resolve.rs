//! Follows one link: a Markdown link first as GitHub does, then any link as Obsidian does.

use super::files::{Files, key};
use super::{Resolution, Surroundings, Target, logseq};
use crate::model::NoteId;
use crate::model::path::{self, OUTPUT_FOLDER};
use crate::note::{Link, LinkForm, Note};
use rustc_hash::FxHashMap;

/// The pages that a note may link to by name, whether or not they have been compiled yet.
const WIKI_PAGES: &[&str] = &[
    "agent_context",
    "architecture_map",
    "bugs_index",
    "decisions_index",
    "prompts_index",
    "questions_index",
];

#[derive(Debug)]
pub(crate) struct Resolver {
    files: Files,
    /// The key of the project's path in its vault.
    vault_path: Option<String>,
    /// The key of each note's folder.
    folders: Vec<String>,
    page_names: FxHashMap<String, Target>,
}

impl Resolver {
    pub(crate) fn new(notes: &[Note], around: &Surroundings) -> Self {
        Self {
            files: Files::new(notes, around),
            page_names: logseq::page_names(notes, around),
            vault_path: around.vault_path.as_deref().map(key),
            folders: notes.iter().map(|note| key(path::folder(note.path()))).collect(),
        }
    }

    pub(crate) fn resolve(&self, notes: &[Note], from: NoteId, link: &Link) -> Resolution {
        let by_name = self.follow(notes, from, link);
        let Some(definition) = &link.definition else { return by_name };
        // Where `[[Name]]` also has a `[Name]: …` definition, that wins only if it leads to a file.
        let defined = self.follow(notes, from, definition);
        let is_file =
            matches!(defined.target, Target::Note(_) | Target::File(_) | Target::Withheld);
        let fills_gap =
            by_name.target == Target::Unresolved && defined.target != Target::Unresolved;
        match (is_file, fills_gap) {
            _ if by_name.target == Target::Withheld => by_name,
            (true, _) => defined,
            (false, true) => Target::Elsewhere.into(),
            (false, false) => by_name,
        }
    }

    fn follow(&self, notes: &[Note], from: NoteId, link: &Link) -> Resolution {
        if link.form == LinkForm::External {
            return Target::External.into();
        }
        if link.target.is_empty() {
            return Target::Note(from).into();
        }
        let (folder, target) = (&self.folders[from], key(&link.target));
        let undecorated = Some(without_decoration(&target))
            .filter(|it| link.form == LinkForm::Markdown && *it != target);
        let found = match link.form {
            LinkForm::Markdown => exact_note(notes, from, &link.target)
                .or_else(|| self.as_github(folder, &target))
                .map(Resolution::from),
            _ => None,
        };
        found
            .or_else(|| self.as_obsidian(folder, &target))
            .or_else(|| self.as_obsidian(folder, undecorated?))
            .or_else(|| self.as_other_tools(folder, &target, link.form).map(Resolution::from))
            .unwrap_or_else(|| self.miss(folder, &target, link.form).into())
    }

    fn as_github(&self, folder: &str, target: &str) -> Option<Target> {
        let target = without_decoration(target).replace('\\', "/");
        let Some(rooted) = target.strip_prefix('/') else {
            return self.file_or_folder(&self.join(folder, &target)?);
        };
        // The repository's root may lie above the source, as it does for `docs/`.
        let below_root = rooted.split_once('/').map(|(_, rest)| rest);
        self.file_or_folder(&self.join("", rooted)?).or_else(|| self.file(below_root?))
    }

    fn as_obsidian(&self, folder: &str, target: &str) -> Option<Resolution> {
        if is_relative(target) {
            return self.file(&self.join(folder, target)?).map(Resolution::from);
        }
        let rooted = target.strip_prefix('/');
        let from_root = match &self.vault_path {
            Some(project) => inside(project, rooted.unwrap_or(target)),
            None => Some(rooted.unwrap_or(target)),
        };
        if let Some(found) = from_root.and_then(|path| self.file(path)) {
            return Some(found.into());
        }
        if rooted.is_some() {
            return None;
        }
        spellings(target, |ending| self.files.ending_in(ending, folder))
    }

    /// Logseq has its own names for pages. MkDocs and Hugo serve `a/b.md` as the folder `a/b/`,
    /// from which its neighbour is `../c/`.
    fn as_other_tools(&self, folder: &str, target: &str, form: LinkForm) -> Option<Target> {
        if form == LinkForm::Wiki {
            return self.page_names.get(target).copied();
        }
        let url = target.strip_prefix("../").filter(|it| path::extension(it).is_none())?;
        self.file(&self.join(folder, url)?)
    }

    /// For a link that fits no file: `Unresolved` if it is surely broken, else why nobody can tell.
    fn miss(&self, folder: &str, target: &str, form: LinkForm) -> Target {
        let Some(joined) = self.join(folder, target) else { return Target::Elsewhere };
        let from_root = self.vault_path.as_deref().and_then(|project| inside(project, target));
        let closed = self.files.in_closed_folder(&joined);
        if let Some(found) = closed.or(self.files.in_closed_folder(from_root.unwrap_or(target))) {
            return found;
        }
        let is_unseen = |segment: &str| {
            segment.eq_ignore_ascii_case(OUTPUT_FOLDER)
                || (segment.starts_with('.') && !matches!(segment, "." | ".."))
        };

        let leaves = form == LinkForm::Markdown && target.starts_with(['/', '~']);
        let is_page = WIKI_PAGES.contains(&path::note_name(target));
        if leaves || is_no_name(target, form) || is_page || target.split('/').any(is_unseen) {
            Target::Elsewhere
        } else {
            Target::Unresolved
        }
    }

    fn file(&self, path: &str) -> Option<Target> {
        spellings(path, |path| self.files.at(path))
    }

    /// A folder stands for its README, and a page of a generated site for its note.
    fn file_or_folder(&self, path: &str) -> Option<Target> {
        let found = self.file(path).or_else(|| self.file(path.strip_suffix(".html")?));
        if found.is_some() || !self.files.is_folder(path) {
            return found;
        }
        let front_page = |name| self.file(&self.join(path, name)?);
        let found = self.files.in_closed_folder(path);
        found
            .or_else(|| ["readme", "index"].into_iter().find_map(front_page))
            .or(Some(Target::Elsewhere))
    }

    /// `None` where the path leaves the project. In a vault it may leave and come back.
    fn join(&self, folder: &str, relative: &str) -> Option<String> {
        match &self.vault_path {
            Some(project) if relative.contains("..") => {
                let in_vault = join(&format!("{project}/{folder}"), relative)?;
                in_vault.strip_prefix(project)?.strip_prefix('/').map(str::to_owned)
            }
            _ => join(folder, relative),
        }
    }
}

/// Tells apart notes whose paths differ only in case.
fn exact_note(notes: &[Note], from: NoteId, target: &str) -> Option<Target> {
    let folder = if target.starts_with('/') { "" } else { path::folder(notes[from].path()) };
    let path = join(folder, target)?;
    notes.binary_search_by(|note| note.path().cmp(&path)).ok().map(Target::Note)
}

/// Tries a name as it stands, if it has a dot, and then as a note's.
fn spellings<T>(target: &str, find: impl Fn(&str) -> Option<T>) -> Option<T> {
    let whole = || find(target);
    let as_note = || {
        let mut name = String::with_capacity(target.len() + 16);
        path::NOTE_EXTENSIONS.iter().find_map(|it| {
            name.clear();
            name.extend([target, ".", it]);
            find(&name)
        })
    };
    if path::extension(target).is_some() {
        whole().or_else(as_note)
    } else {
        as_note().or_else(whole)
    }
}

/// A placeholder, a pattern, or what only looks like a link: `list[["Row"]]`, `[[a,b]]`, `[[3]]`.
fn is_no_name(target: &str, form: LinkForm) -> bool {
    let has_tight_comma = target.split(',').skip(1).any(|after| !after.starts_with(' '));
    let is_reference = target.len() <= 2 && target.bytes().all(|byte| byte.is_ascii_digit());
    target.contains(['{', '<', '*', '"'])
        || match form {
            LinkForm::Markdown => target.contains(['$', '…']),
            _ => has_tight_comma || is_reference,
        }
}

fn is_relative(target: &str) -> bool {
    target.starts_with("./") || target.starts_with("../")
}

/// What follows the project's own path, or the end of that path, in a target.
fn inside<'a>(project: &str, target: &'a str) -> Option<&'a str> {
    let starts = [0].into_iter().chain(project.match_indices('/').map(|(at, _)| at + 1));
    starts.into_iter().find_map(|start| target.strip_prefix(&project[start..])?.strip_prefix('/'))
}

/// Without `?raw=true`, or the `:12` and `:12-20` that editors understand.
fn without_decoration(target: &str) -> &str {
    let path = target.split_once('?').map_or(target, |(path, _)| path);
    match path.split_once(':') {
        Some((file, lines)) if lines.starts_with(|c: char| c.is_ascii_digit()) => file,
        _ => path,
    }
}

/// `None` where `..` climbs above the top.
fn join(folder: &str, relative: &str) -> Option<String> {
    let mut segments = Vec::new();
    for segment in folder.split('/').chain(relative.split('/')) {
        match segment {
            "" | "." => {}
            ".." => _ = segments.pop()?,
            name => segments.push(name),
        }
    }
    Some(segments.join("/"))
}
