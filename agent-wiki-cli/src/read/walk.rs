//! Walks the source and sorts what it holds. No note is opened until the walk has been accepted.

use std::io;

use agent_wiki_core::internal::{
    INBOX_FOLDER, NOTE_SIZE_LIMIT, OUTPUT_FOLDER, Refusal, SkipReason, Tally, VAULT_SIGNS,
    is_note_name, placeholder_for, skip_folder,
};
use camino::Utf8Path;
use cap_std::fs::Dir;
use walkdir::cursor::{Cursor, CursorEntry};

use super::filter::{Filter, Shape};
use super::real_path::real_path;
use super::source::Source;
use super::{file, settings};
use crate::error::{Error, Result, cause};

/// A file or folder of the source that is left out. A folder's path ends in `/`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Skipped {
    pub(crate) path: String,
    pub(crate) reason: SkipReason,
}

/// What the source holds, by paths that are relative to it and spelled as on disk.
#[derive(Debug, Default)]
pub(crate) struct Listing {
    /// The notes and documents to read.
    pub(crate) wanted: Vec<String>,
    /// Attachments, skipped files, and the folders that were not entered, with a final `/`.
    pub(crate) other_files: Vec<String>,
    /// What is excluded, and so must not be named.
    pub(crate) withheld: Vec<String>,
    /// The files that a `.gitignore` names. Another clone lacks them, so no page depends on them.
    pub(crate) ignored_files: Vec<String>,
    pub(crate) skipped: Vec<Skipped>,
}

/// Lists the source. `size_limit` says how large a file that is no note may be, if it is wanted.
pub(crate) fn walk(
    source: &Source,
    root: &Dir,
    size_limit: impl Fn(&str) -> Option<u64>,
) -> Result<Listing> {
    let mut walk = Walk {
        source,
        root,
        filter: Filter::new(&source.settings)?,
        size_limit,
        tally: Tally::default(),
        vaults: Vec::new(),
        listing: Listing::default(),
    };
    walk.read_rules("")?;
    let mut cursor = Cursor::builder().min_depth(1).build(source.path.as_std_path());
    while let Some(entry) = cursor.next() {
        match entry {
            Ok(entry) => {
                let is_folder = entry.dir_entry().file_type().is_dir();
                if walk.visit(&entry)? == Next::PassOver && is_folder {
                    cursor.skip_current_dir();
                }
            }
            Err(error) => walk.note_error(&error)?,
        }
    }
    walk.check_no_vault_is_read()?;
    Ok(walk.listing)
}

#[derive(PartialEq, Eq)]
enum Next {
    Enter,
    PassOver,
}

struct Walk<'a, F> {
    source: &'a Source,
    root: &'a Dir,
    filter: Filter,
    size_limit: F,
    tally: Tally,
    /// The vaults below the source that `include` may yet leave out.
    vaults: Vec<String>,
    listing: Listing,
}

impl<F: Fn(&str) -> Option<u64>> Walk<'_, F> {
    fn visit(&mut self, entry: &CursorEntry<'_>) -> Result<Next> {
        let relative = entry.dir_entry().relative_path();
        let kind = entry.dir_entry().file_type();
        let shape = if kind.is_dir() { Shape::Folder } else { Shape::File };
        let path = with_slashes(&relative.to_string_lossy());
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", &path));
        // Of the wiki, only the inbox is read.
        if folder == OUTPUT_FOLDER && name != INBOX_FOLDER {
            return Ok(Next::PassOver);
        }
        if !folder.is_empty() && self.filter.is_excluded(folder, Shape::Folder) {
            // Only the names are taken, so that links to them can be withheld too.
            if shape == Shape::File {
                self.listing.withheld.push(path.clone());
            }
            return Ok(if skip_folder(&path).is_some() { Next::PassOver } else { Next::Enter });
        }
        if relative.to_str().is_none() {
            if shape == Shape::Folder || is_note_name(name) {
                self.skip(&path, shape, SkipReason::BadName);
            }
            return Ok(Next::PassOver);
        }
        // The source itself was judged when it was located.
        if !folder.is_empty()
            && VAULT_SIGNS.contains(&name)
            && self.source.path.join(&path).is_dir()
        {
            self.meet_vault(folder)?;
        }
        if shape == Shape::Folder {
            return self.visit_folder(&path);
        }
        if kind.is_symlink() {
            self.visit_link(path);
        } else {
            self.visit_file(path, entry)?;
        }
        Ok(Next::PassOver)
    }

    fn visit_folder(&mut self, path: &str) -> Result<Next> {
        // Of a folder that may not be entered, nobody can say whether it has settings.
        let locked = || self.source.path.join(path).join(".").symlink_metadata().err();
        let unreadable = || Some(SkipReason::Unreadable(cause(&locked()?)));
        match self.reason_to_skip(path, Shape::Folder).or_else(unreadable) {
            Some(SkipReason::Excluded) => {
                self.skip(path, Shape::Folder, SkipReason::Excluded);
                Ok(Next::Enter)
            }
            Some(reason) => {
                self.skip(path, Shape::Folder, reason);
                Ok(Next::PassOver)
            }
            None => {
                if self.source.is_named_vault(&self.source.path.join(path)) {
                    self.meet_vault(path)?;
                }
                self.read_rules(path)?;
                Ok(Next::Enter)
            }
        }
    }

    fn visit_link(&mut self, path: String) {
        let target = real_path(&self.source.path.join(&path)).unwrap_or_default();
        let shape = if target.is_dir() { Shape::Folder } else { Shape::File };
        let reason = self.reason_to_skip(&path, shape).unwrap_or({
            let within = target.starts_with(&self.source.path);
            if within { SkipReason::LinkWithin } else { SkipReason::LinkLeadingOut }
        });
        self.skip(&path, shape, reason);
    }

    fn visit_file(&mut self, path: String, entry: &CursorEntry<'_>) -> Result<()> {
        let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        let offloaded = placeholder_for(name).map(|name| [folder, name].concat());
        let is_offloaded = offloaded.is_some();
        let path = offloaded.unwrap_or(path);
        let limit = if is_note_name(&path) {
            Some(NOTE_SIZE_LIMIT as u64)
        } else {
            (self.size_limit)(&path)
        };
        let reason = self.reason_to_skip(&path, Shape::File);
        let Some(limit) = limit else {
            match reason {
                Some(SkipReason::Excluded) => self.listing.withheld.push(path),
                Some(SkipReason::GitIgnored) => self.listing.ignored_files.push(path),
                _ => self.listing.other_files.push(path),
            }
            return Ok(());
        };
        let reason = match reason {
            Some(reason) => reason,
            None if is_offloaded => SkipReason::Unreadable("a cloud placeholder".to_owned()),
            None if !entry.dir_entry().file_type().is_file() => SkipReason::NotAFile,
            None => match self.size_of(entry) {
                Err(error) => SkipReason::Unreadable(cause(&error)),
                Ok(size) if size > limit => {
                    SkipReason::Unusable(format!("larger than {} MiB", limit >> 20))
                }
                Ok(size) => {
                    self.tally.add(size)?;
                    self.listing.wanted.push(path);
                    return Ok(());
                }
            },
        };
        self.skip(&path, Shape::File, reason);
        Ok(())
    }

    fn size_of(&self, entry: &CursorEntry<'_>) -> io::Result<u64> {
        let found = entry.dir_entry();
        match entry.parent() {
            Some(parent) => parent.symlink_metadata(found.file_name()).map(|it| it.len()),
            None => self.root.symlink_metadata(found.relative_path()).map(|it| it.len()),
        }
    }

    fn reason_to_skip(&self, path: &str, shape: Shape) -> Option<SkipReason> {
        // The inbox is read even where git ignores the wiki, or `include` names other folders.
        if path.split('/').next() == Some(OUTPUT_FOLDER) {
            let reason = self.filter.skip(path, shape);
            return reason
                .filter(|it| !matches!(it, SkipReason::GitIgnored | SkipReason::Generated));
        }
        let left_out = shape == Shape::File && !self.filter.is_included(path);
        self.filter.skip(path, shape).or(left_out.then_some(SkipReason::NotIncluded))
    }

    fn skip(&mut self, path: &str, shape: Shape, reason: SkipReason) {
        let path = if shape == Shape::Folder { format!("{path}/") } else { path.to_owned() };
        match reason {
            SkipReason::Excluded => self.listing.withheld.push(path.clone()),
            SkipReason::GitIgnored if shape == Shape::File => {
                self.listing.ignored_files.push(path.clone());
            }
            _ => self.listing.other_files.push(path.clone()),
        }
        self.listing.skipped.push(Skipped { path, reason });
    }

    fn read_rules(&mut self, folder: &str) -> Result<()> {
        if let Some(text) = self.read_gitignore(folder) {
            self.filter.add_gitignore(folder, &text);
        }
        if !folder.is_empty()
            && let Some(settings) = settings::of(&self.source.path.join(folder))?
        {
            self.filter.add_settings(folder, &settings)?;
        }
        Ok(())
    }

    fn read_gitignore(&mut self, folder: &str) -> Option<String> {
        let path = Utf8Path::new(folder).join(".gitignore");
        match file::read(self.root, &path, settings::SIZE_LIMIT) {
            Ok(bytes) => return Some(String::from_utf8_lossy(&bytes).into_owned()),
            Err(error) if file::is_absent(&error) => {}
            // Like git, this passes over a link in the file's place.
            Err(error) if self.root.symlink_metadata(&path).is_ok_and(|it| it.is_file()) => {
                let reason = SkipReason::Unreadable(cause(&error));
                self.skip(&with_slashes(path.as_str()), Shape::File, reason);
            }
            Err(_) => {}
        }
        None
    }

    fn note_error(&mut self, error: &walkdir::Error) -> Result<()> {
        let below = error.path().and_then(|path| path.strip_prefix(&self.source.path).ok());
        let path = with_slashes(&below.map(|path| path.to_string_lossy()).unwrap_or_default());
        let why = error.io_error().map_or_else(|| error.to_string(), cause);
        if path.is_empty() {
            return Err(Error::failed(format!("cannot read \"{}\": {why}", self.source.path)));
        }
        if self.reason_to_skip(&path, Shape::Folder).is_none() {
            self.skip(&path, Shape::Folder, SkipReason::Unreadable(why));
        }
        Ok(())
    }

    fn meet_vault(&mut self, folder: &str) -> Result<()> {
        if !self.filter.is_selective() {
            return Err(self.refusal_for(folder));
        }
        self.vaults.push(folder.to_owned());
        Ok(())
    }

    fn check_no_vault_is_read(&self) -> Result<()> {
        let is_read = |vault: &&String| {
            self.listing.wanted.iter().any(|path| Utf8Path::new(path).starts_with(vault))
        };
        self.vaults.iter().find(is_read).map_or(Ok(()), |vault| Err(self.refusal_for(vault)))
    }

    fn refusal_for(&self, vault: &str) -> Error {
        Refusal::VaultBelowSource { folder: self.source.path.clone(), vault: vault.to_owned() }
            .into()
    }
}

fn with_slashes(path: &str) -> String {
    if cfg!(windows) { path.replace('\\', "/") } else { path.to_owned() }
}
