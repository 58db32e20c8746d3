//! Reads and parses a source's notes on every core, into a project.

use std::mem::ManuallyDrop;

use agent_wiki_core::{Finding, Note, Project, SkipReason, Skipped};
use cap_std::fs::Dir;

use crate::error::{Error, Result, cause};
use crate::locate::Source;
use crate::print::{self, Progress};
use crate::read::walk::walk;
use crate::read::{documents, file};

pub(crate) use crate::read::documents::Documents;

/// A project that was read from disk.
pub(crate) struct Loaded {
    pub(crate) project: Project,
}

impl Loaded {
    pub(crate) fn unused_excludes(&self, source: &Source) -> Vec<Finding> {
        self.project.unused_excludes(|path| source.path.join(path).exists())
    }

    /// Says on standard error what is left out, and which notes may have been read wrongly.
    pub(crate) fn warn(&self, source: &Source) {
        self.warn_of_omissions(source);
        let of_notes = self.project.notes().iter().flat_map(Note::warnings);
        let guessed = of_notes.filter(|it| it.rule == "encoding");
        warn_of_first(guessed.map(|it| format!("{}: {}", it.path, it.message)));
    }

    /// Which patterns hide nothing, and which files the user would expect to be read, and were not.
    pub(crate) fn warn_of_omissions(&self, source: &Source) {
        for Finding { path, message, .. } in self.unused_excludes(source) {
            print::warning(format_args!("{path}: {message}"));
        }
        let missed = self.project.skipped().iter().filter(|it| it.reason.is_surprising());
        warn_of_first(
            missed.map(|Skipped { path, reason, .. }| format!("skipped {path}: {reason}")),
        );
    }
}

fn warn_of_first(mut warnings: impl Iterator<Item = String>) {
    const SHOWN: usize = 5;
    warnings.by_ref().take(SHOWN).for_each(|it| print::warning(format_args!("{it}")));
    let more = warnings.count();
    if more > 0 {
        print::warning(format_args!("{more} more; `agent-wiki compile --json` lists all"));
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
    let builder = walk(source, &root, documents)?;
    progress.stage("Reading notes", builder.wanted().len());
    let project = builder.build(|path| {
        progress.tick();
        read_note(&root, path)
    });
    Ok(Loaded { project })
}

fn read_note(root: &Dir, path: &str) -> std::result::Result<Note, SkipReason> {
    let bytes = file::read(root, path, Note::size_limit(path));
    let bytes = bytes.map_err(|error| SkipReason::Unreadable(cause(&error)))?;
    Ok(Note::read_document(path, &bytes, documents::pdf_pages)?)
}
