//! Reads and parses a source's notes on every core, into a project.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::ManuallyDrop;

use agent_wiki_core::internal::{
    CONFIG_FILE, IdleExclude, NOTE_SIZE_LIMIT, OUTPUT_FOLDER, Obstacle, Refusal, Surroundings,
    idle_excludes, is_note_name, nfc, project_in,
};
use agent_wiki_core::{Note, Project, SkipReason};
use camino::Utf8Path;
use cap_std::fs::Dir;
use rayon::prelude::*;

use crate::error::{Error, Result, cause};
use crate::locate::Source;
use crate::print::{self, Progress};
use crate::read::output::FEW_FILES;
use crate::read::walk::{Listing, Skipped, walk};
use crate::read::{documents, file};

/// What becomes of the files under `raw/` that are not Markdown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Documents {
    Convert,
    /// They are not opened, and count only as link targets.
    Leave,
}

/// A project, and what was left out of it.
pub(crate) struct Loaded {
    pub(crate) project: Project,
    /// In order of path. It names private notes, so context and MCP must not show it.
    pub(crate) skipped: Vec<Skipped>,
    /// The files that a `.gitignore` names, in order. A link to one works, though only here.
    pub(crate) ignored_files: Vec<String>,
    idle_excludes: Vec<IdleExclude>,
}

impl Loaded {
    /// Rule 11: refuses when a part of the source could not be read.
    pub(crate) fn check_complete(&self) -> std::result::Result<(), Refusal> {
        let unreadable = self.skipped.iter().filter_map(|Skipped { path, reason }| match reason {
            SkipReason::Unreadable(cause) => {
                Some(Obstacle { path: path.clone(), cause: cause.clone() })
            }
            _ => None,
        });
        let unreadable: Vec<_> = unreadable.collect();
        if unreadable.is_empty() { Ok(()) } else { Err(Refusal::Unreadable(unreadable)) }
    }

    /// One for each `exclude` pattern that hides nothing.
    pub(crate) fn setting_warnings(&self, source: &Source) -> impl Iterator<Item = String> {
        // The walk does not list what lies in a folder that it skips.
        let is_there = |pattern: &str| {
            source
                .path
                .join(pattern.split('*').next().unwrap_or(pattern).trim_matches('/'))
                .exists()
        };
        let idle = self.idle_excludes.iter().filter(move |it| !is_there(&it.pattern));
        idle.map(|IdleExclude { pattern, meant }| {
            let advice = match meant.is_empty() {
                true => "patterns are relative to the source",
                false => "until it is corrected, what it nearly matches is hidden",
            };
            format!("exclude \"{pattern}\" matches no note or folder; {advice}")
        })
    }

    /// Says on standard error which patterns hide nothing, and which files the user would expect
    /// to be read, and were not.
    pub(crate) fn warn(&self, source: &Source) {
        const SHOWN: usize = 5;
        for message in self.setting_warnings(source) {
            print::warning(format_args!("{CONFIG_FILE}: {message}"));
        }
        let mut missed = self.skipped.iter().filter(|skipped| skipped.reason.is_surprising());
        for Skipped { path, reason } in missed.by_ref().take(SHOWN) {
            print::warning(format_args!("skipped {path}: {reason}"));
        }
        let more = missed.count();
        if more > 0 {
            print::warning(format_args!(
                "skipped {more} more; `agent-wiki compile --json` lists all"
            ));
        }
    }
}

/// For what a command holds until the process ends, which frees it at once. Dropping a project of
/// 6,500 notes piece by piece made `list` take 7 to 9% more CPU time, all of it on one thread.
pub(crate) fn until_exit<T>(value: T) -> ManuallyDrop<T> {
    ManuallyDrop::new(value)
}

/// Reads the project. It prints nothing but progress, on a terminal.
pub(crate) fn load(source: &Source, documents: Documents) -> Result<Loaded> {
    load_showing(source, documents, &Progress::start())
}

/// [`load`], as one stage of a longer run.
pub(crate) fn load_showing(
    source: &Source,
    documents: Documents,
    progress: &Progress,
) -> Result<Loaded> {
    progress.stage("Looking for notes", 0);
    let root =
        file::open_folder(&source.path).map_err(|it| Error::io("open", &source.path, &it))?;
    let size_limit =
        |path: &str| documents::size_limit(path).filter(|_| documents == Documents::Convert);
    let mut listing = walk(source, &root, size_limit)?;
    let idle_excludes = hide_what_was_meant(&mut listing, source);
    set_twins_aside(&mut listing);
    let wanted = std::mem::take(&mut listing.wanted);

    progress.stage("Reading notes", wanted.len());
    let read = |path: &String| {
        progress.tick();
        read_note(&root, path)
    };
    let results: Vec<_> = if wanted.len() > FEW_FILES {
        // In short turns, so that no thread is left alone with the last of the work.
        wanted.par_iter().with_max_len(FEW_FILES).map(read).collect()
    } else {
        wanted.iter().map(read).collect()
    };
    let mut notes = Vec::with_capacity(results.len());
    for (path, result) in wanted.into_iter().zip(results) {
        match result {
            Ok(note) => notes.push(note),
            Err(reason) => listing.skip(path, reason),
        }
    }
    let Listing { config, mut other_files, mut withheld, mut ignored_files, mut skipped, .. } =
        listing;
    skipped.sort();
    ignored_files.sort();
    // The pages must come out the same whether or not the wiki exists yet.
    other_files.retain(|path| !Utf8Path::new(path).starts_with(OUTPUT_FOLDER));
    withheld
        .retain(|path| !(path.ends_with('/') && Utf8Path::new(path).starts_with(OUTPUT_FOLDER)));

    let in_vault = source.vault.as_ref().and_then(|it| source.path.strip_prefix(&it.root).ok());
    let vault_path = in_vault.map(|path| path.iter().collect::<Vec<_>>().join("/"));
    let unread = skipped.iter().filter(|it| it.reason.is_a_failure()).count();
    let surroundings = Surroundings { other_files, withheld, vault_path, unread };
    let project = project_in(&source.name, config, notes, surroundings);
    Ok(Loaded { project, skipped, ignored_files, idle_excludes })
}

/// Finds the `exclude` patterns that match nothing, and hides what they miss only by a slip.
fn hide_what_was_meant(listing: &mut Listing, source: &Source) -> Vec<IdleExclude> {
    let Listing { config, wanted, other_files, withheld, ignored_files, .. } = &*listing;
    let paths = [wanted, other_files, withheld, ignored_files].into_iter().flatten();
    let idle = idle_excludes(config, source.path.file_name().unwrap_or_default(), paths);
    let meant: BTreeSet<_> = idle.iter().flat_map(|it| &it.meant).collect();
    let notes: Vec<_> = listing.wanted.extract_if(.., |path| meant.contains(path)).collect();
    notes.into_iter().for_each(|path| listing.skip(path, SkipReason::Excluded));
    listing.withheld.extend(listing.other_files.extract_if(.., |path| meant.contains(path)));
    idle
}

fn read_note(root: &Dir, path: &str) -> std::result::Result<Note, SkipReason> {
    let limit = documents::size_limit(path).unwrap_or(NOTE_SIZE_LIMIT as u64);
    let bytes = file::read(root, path, limit).map_err(|it| SkipReason::Unreadable(cause(&it)))?;
    if is_note_name(path) { Ok(Note::read(path, &bytes)?) } else { documents::read(path, &bytes) }
}

/// Linux lets two files differ only in how their names' accents are encoded. They would share one
/// path in every citation, so only the first is read.
fn set_twins_aside(listing: &mut Listing) {
    listing.wanted.sort_unstable();
    let mut first_spellings = BTreeMap::new();
    let twins = listing.wanted.extract_if(.., |path| {
        !path.is_ascii() && {
            let composed = nfc(path).into_owned();
            *first_spellings.entry(composed).or_insert_with(|| path.clone()) != *path
        }
    });
    let reason = SkipReason::Unusable("another file has this name, encoded otherwise".to_owned());
    listing.skipped.extend(twins.map(|path| Skipped { path, reason: reason.clone() }));
}
