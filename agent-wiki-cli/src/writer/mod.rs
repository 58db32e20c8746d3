//! The only code that changes the disk. It takes a plan, a checked output and the lock.
#![expect(clippy::disallowed_methods, reason = "these calls are banned everywhere but here")]

mod files;
mod folder;
mod lock;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::io;

use agent_wiki_core::internal::{INBOX_FOLDER, MANIFEST_FILE, WRITTEN_FOLDERS};
use agent_wiki_core::{Change, OnDisk, OutputPath, Plan, Step};

use crate::error::{Error, Result};
use crate::locate::Output;
use crate::print::Progress;
use files::Durability;
use folder::{Folder, IfAbsent};

pub(crate) use lock::Lock;

const IGNORE_FILE: &str = ".replaced/.gitignore";
/// A new folder of more pages than this is filled first, and then given its name.
const MOST_SINGLE_PAGES: usize = 100;
/// More filed notes than this are a back-fill, which can be run again, so they are not synced.
const MOST_SYNCED_NOTES: usize = 16;

/// Carries out a plan that was made under `lock`. If it fails or is killed, every file is whole,
/// old or new, and the next run completes the job.
pub(crate) fn apply(_lock: &Lock, output: &Output, plan: &Plan, progress: &Progress) -> Result<()> {
    let mut pending: Vec<&Change> =
        plan.changes().iter().filter(|change| change.step != Step::Keep).collect();
    if pending.is_empty() && !output.path().exists() {
        return Ok(());
    }
    let failed = |verb: &str, path: &str, error: io::Error| {
        let hint = match error.kind() {
            io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => format!(
                "this process may not write there: check the permissions of \"{0}\"\nin an agent's \
                sandbox, ask the user to run the command, or to allow that folder (codex --add-dir \"{0}\")",
                output.path()
            ),
            _ => "no file is half written; run again to complete the job".to_owned(),
        };
        Error::io(verb, output.path().join(path).components().as_path(), &error).with_hint(hint)
    };
    let mut writer = Writer {
        top: Folder::open(output.path(), IfAbsent::Create).map_err(|it| failed("open", "", it))?,
        subfolders: BTreeMap::new(),
        notes: if pending.len() > MOST_SYNCED_NOTES {
            Durability::Cached
        } else {
            Durability::Synced
        },
    };
    writer.tidy().map_err(|error| failed("tidy", "", error))?;

    // Pages come before the indexes that link to them, and go after them. The manifest comes last,
    // so that until then it still lists the pages that have to go.
    pending.sort_by_key(|it| (matches!(it.step, Step::Remove { .. }), it.path.folder().is_none()));
    let (manifest, mut files): (Vec<_>, Vec<_>) =
        pending.into_iter().partition(|change| change.path.as_str() == MANIFEST_FILE);
    progress.stage("Writing", files.len());
    for &name in OnDisk::FOLDERS {
        let is_inside = |change: &Change| change.path.folder() == Some(name);
        let is_large = files.iter().filter(|it| is_inside(it)).count() > MOST_SINGLE_PAGES;
        if is_large && writer.top.size_of(name).is_ok_and(|found| found.is_none()) {
            let pages = files.extract_if(.., |it| is_inside(it)).inspect(|_| progress.tick());
            let pages = pages.filter_map(|it| Some((it.path.name(), it.step.new_bytes()?)));
            writer.top.create_folder(name, pages).map_err(|error| failed("create", name, error))?;
        }
    }
    for change in files {
        if let (Some(copy), Some(old)) = (&change.kept_as, change.step.old_bytes()) {
            for (path, bytes) in [(&OutputPath::new(IGNORE_FILE)?, &b"*\n"[..]), (copy, old)] {
                writer.keep(path, bytes).map_err(|error| failed("create", path.as_str(), error))?;
            }
        }
        writer
            .perform(change)
            .map_err(|it| failed(change.step.name(), change.path.as_str(), it))?;
        progress.tick();
    }
    for name in plan.vacated_folders() {
        writer.remove_folder(name).map_err(|error| failed("remove", name, error))?;
    }
    for change in manifest {
        writer.perform(change).map_err(|error| failed(change.step.name(), MANIFEST_FILE, error))?;
    }
    Ok(())
}

struct Writer {
    top: Folder,
    subfolders: BTreeMap<String, Folder>,
    /// How filed notes are written.
    notes: Durability,
}

impl Writer {
    fn tidy(&self) -> io::Result<()> {
        // A link or a file in the folder's place cannot hold files that we wrote.
        let folders = WRITTEN_FOLDERS.map(|name| self.top.subfolder(name, IfAbsent::Fail));
        folders.iter().flatten().chain([&self.top]).try_for_each(Folder::tidy)
    }

    /// The folder of `path`, checked just now to be where it belongs.
    fn folder_of(&mut self, path: &OutputPath) -> io::Result<&Folder> {
        self.top.check_in_place()?;
        let Some(name) = path.folder() else { return Ok(&self.top) };
        let folder = match self.subfolders.entry(name.to_owned()) {
            Entry::Occupied(open) => open.into_mut(),
            Entry::Vacant(place) => place.insert(self.top.subfolder(name, IfAbsent::Create)?),
        };
        folder.check_in_place()?;
        Ok(folder)
    }

    fn perform(&mut self, Change { path, step, .. }: &Change) -> io::Result<()> {
        let durability = match path.folder() {
            Some(INBOX_FOLDER) => self.notes,
            None if path.name() == MANIFEST_FILE => Durability::Synced,
            _ => Durability::Cached,
        };
        let folder = self.folder_of(path)?;
        match step {
            Step::Create { new } => folder.create(path.name(), new, durability)?,
            Step::Update { old, new } => folder.replace(path.name(), old, new, durability)?,
            Step::Remove { old } => folder.remove(path.name(), old)?,
            Step::Keep => {}
        }
        if path.folder().is_some() && durability == Durability::Synced {
            folder.sync();
        }
        Ok(())
    }

    /// Rule 7: puts a file into `.replaced` for good, unless it is there.
    fn keep(&mut self, path: &OutputPath, bytes: &[u8]) -> io::Result<()> {
        let (folder, name) = (self.folder_of(path)?, path.name());
        match folder.size_of(name)? {
            None => folder.create(name, bytes, Durability::Synced)?,
            // A run was killed right after it had claimed the name.
            Some(0) => folder.replace(name, b"", bytes, Durability::Synced)?,
            Some(_) if path.as_str() == IGNORE_FILE => {}
            Some(_) => folder.check_holds(name, bytes)?,
        }
        folder.sync();
        Ok(())
    }

    fn remove_folder(&mut self, name: &str) -> io::Result<()> {
        // Windows does not remove a folder that is open.
        self.subfolders.remove(name);
        self.top.check_in_place()?;
        self.top.remove_if_empty(name)
    }
}
