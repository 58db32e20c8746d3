//! Walks the source and sorts what it holds by the core's rules. No note is opened until the walk
//! has been accepted.

use std::io;

use agent_wiki_core::internal::{
    INBOX_FOLDER, NOTE_SIZE_LIMIT, OUTPUT_FOLDER, Refusal, Tally, VAULT_SIGNS, is_note_name,
    is_selective, placeholder_for, skip_folder,
};
use agent_wiki_core::{Access, Config, SkipReason};
use camino::Utf8Path;
use cap_std::fs::Dir;
use walkdir::cursor::{Cursor, CursorEntry};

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
    /// The source's settings, with the other settings files and each `.gitignore` taken in.
    pub(crate) config: Config,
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

impl Listing {
    /// Keeps the path as a target of links.
    pub(crate) fn leave_out(&mut self, path: String, reason: &SkipReason) {
        match reason {
            SkipReason::Excluded | SkipReason::Private => self.withheld.push(path),
            SkipReason::GitIgnored if !path.ends_with('/') => self.ignored_files.push(path),
            _ => self.other_files.push(path),
        }
    }

    /// As [`Self::leave_out`], and the reports name it.
    pub(crate) fn skip(&mut self, path: String, reason: SkipReason) {
        self.leave_out(path.clone(), &reason);
        self.skipped.push(Skipped { path, reason });
    }
}

/// Lists the source. `size_limit` says how large a file that is no note may be, if it is wanted.
pub(crate) fn walk(
    source: &Source,
    root: &Dir,
    size_limit: impl Fn(&str) -> Option<u64>,
) -> Result<Listing> {
    let config = settings::with_enclosing(source)?;
    let listing = Listing { config, ..Listing::default() };
    let mut walk =
        Walk { source, root, size_limit, tally: Tally::default(), vaults: Vec::new(), listing };
    walk.read_gitignore("");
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
    settings::check_others_remain(&source.path, &walk.listing.config)?;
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
        let path = with_slashes(&relative.to_string_lossy());
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", &path));
        // The wiki's pages are not worth a line in any report.
        if folder == OUTPUT_FOLDER && !name.starts_with(INBOX_FOLDER) {
            return Ok(Next::PassOver);
        }
        let config = &self.listing.config;
        let reason = reason_for(match kind.is_dir() {
            true => config.folder_access(&path),
            false => config.file_access(&path),
        });
        if reason == Some(SkipReason::Excluded) && config.folder_access(folder) == Access::Private {
            // Only the names are taken, so that links to them can be withheld too.
            if !kind.is_dir() {
                self.listing.withheld.push(path.clone());
            }
            return Ok(if skip_folder(&path).is_some() { Next::PassOver } else { Next::Enter });
        }
        if relative.to_str().is_none() {
            if kind.is_dir() || is_note_name(name) {
                let slash = if kind.is_dir() { "/" } else { "" };
                self.listing.skip(format!("{path}{slash}"), SkipReason::BadName);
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
        if kind.is_dir() {
            if name == OUTPUT_FOLDER && !folder.is_empty() {
                settings::check_remain(&self.source.path.join(folder))?;
            }
            return self.visit_folder(&path, reason);
        }
        settings::check_name(&self.source.path, &path)?;
        if kind.is_symlink() {
            self.visit_link(path, reason);
        } else if let Some(name) = placeholder_for(name) {
            self.visit_placeholder(
                [&path[..path.rfind('/').map_or(0, |it| it + 1)], name].concat(),
            );
        } else {
            self.visit_file(path, reason, entry)?;
        }
        Ok(Next::PassOver)
    }

    fn visit_folder(&mut self, path: &str, reason: Option<SkipReason>) -> Result<Next> {
        let whole = self.source.path.join(path);
        // Of a folder that may not be entered, nobody can say whether it has settings.
        let locked = || whole.join(".").symlink_metadata().err();
        if let Some(reason) = reason.or_else(|| Some(SkipReason::Unreadable(cause(&locked()?)))) {
            let next = if reason == SkipReason::Excluded { Next::Enter } else { Next::PassOver };
            self.listing.skip(format!("{path}/"), reason);
            return Ok(next);
        }
        if self.source.is_named_vault(&whole) {
            self.meet_vault(path)?;
        }
        self.read_gitignore(path);
        if let Some(nested) = settings::of(&whole)? {
            self.listing.config.add_nested(path, &nested.config);
        }
        Ok(Next::Enter)
    }

    fn visit_link(&mut self, path: String, as_file: Option<SkipReason>) {
        let target = self.source.path.join(&path).canonicalize().unwrap_or_default();
        let (reason, path) = match target.is_dir() {
            true => (reason_for(self.listing.config.folder_access(&path)), path + "/"),
            false => (as_file.filter(|reason| !is_about_format(reason)), path),
        };
        let within = target.starts_with(&self.source.path);
        let otherwise = if within { SkipReason::LinkWithin } else { SkipReason::LinkLeadingOut };
        self.listing.skip(path, reason.unwrap_or(otherwise));
    }

    /// `path` is that of the file which is only in the cloud.
    fn visit_placeholder(&mut self, path: String) {
        let reason = reason_for(self.listing.config.file_access(&path));
        if let Some((path, _)) = self.sort_file(path, reason) {
            self.listing.skip(path, SkipReason::Unreadable("a cloud placeholder".to_owned()));
        }
    }

    fn visit_file(
        &mut self,
        path: String,
        reason: Option<SkipReason>,
        entry: &CursorEntry<'_>,
    ) -> Result<()> {
        let Some((path, limit)) = self.sort_file(path, reason) else { return Ok(()) };
        let reason = match self.size_of(entry) {
            _ if !entry.dir_entry().file_type().is_file() => SkipReason::NotAFile,
            Err(error) => SkipReason::Unreadable(cause(&error)),
            Ok(size) if size > limit => {
                SkipReason::Unusable(format!("larger than {} MiB", limit >> 20))
            }
            Ok(size) => {
                self.tally.add(size)?;
                self.listing.wanted.push(path);
                return Ok(());
            }
        };
        self.listing.skip(path, reason);
        Ok(())
    }

    /// Gives a wanted file back, with its size limit, and lists any other.
    fn sort_file(&mut self, path: String, reason: Option<SkipReason>) -> Option<(String, u64)> {
        let as_note = is_note_name(&path).then_some(NOTE_SIZE_LIMIT as u64);
        let limit = as_note.or_else(|| (self.size_limit)(&path));
        match (reason.filter(|it| limit.is_none() || !is_about_format(it)), limit) {
            (None, limit) => return Some((path, limit?)),
            (Some(reason @ SkipReason::OtherFormat), _) | (Some(reason), Some(_)) => {
                self.listing.skip(path, reason);
            }
            (Some(reason), None) => self.listing.leave_out(path, &reason),
        }
        None
    }

    fn size_of(&self, entry: &CursorEntry<'_>) -> io::Result<u64> {
        let found = entry.dir_entry();
        match entry.parent() {
            Some(parent) => parent.symlink_metadata(found.file_name()).map(|it| it.len()),
            None => self.root.symlink_metadata(found.relative_path()).map(|it| it.len()),
        }
    }

    fn read_gitignore(&mut self, folder: &str) {
        let path = Utf8Path::new(folder).join(".gitignore");
        match file::read(self.root, &path, settings::SIZE_LIMIT) {
            Ok(bytes) => {
                self.listing.config.add_gitignore(folder, &String::from_utf8_lossy(&bytes))
            }
            Err(error) if file::is_absent(&error) => {}
            // Like git, this passes over a link in the file's place.
            Err(error) if self.root.symlink_metadata(&path).is_ok_and(|it| it.is_file()) => {
                let reason = SkipReason::Unreadable(cause(&error));
                self.listing.skip(with_slashes(path.as_str()), reason);
            }
            Err(_) => {}
        }
    }

    fn note_error(&mut self, error: &walkdir::Error) -> Result<()> {
        let below = error.path().and_then(|path| path.strip_prefix(&self.source.path).ok());
        let path = with_slashes(&below.map(|path| path.to_string_lossy()).unwrap_or_default());
        let why = error.io_error().map_or_else(|| error.to_string(), cause);
        if path.is_empty() {
            return Err(Error::failed(format!("cannot read \"{}\": {why}", self.source.path)));
        }
        if self.listing.config.folder_access(&path) == Access::Read {
            self.listing.skip(path + "/", SkipReason::Unreadable(why));
        }
        Ok(())
    }

    fn meet_vault(&mut self, folder: &str) -> Result<()> {
        if !is_selective(&self.listing.config) {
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
        Refusal::VaultBelowSource { folder: self.source.path.to_owned(), vault: vault.to_owned() }
            .into()
    }
}

fn reason_for(access: Access) -> Option<SkipReason> {
    match access {
        Access::Read => None,
        Access::Skipped(reason) => Some(reason),
        Access::Private => Some(SkipReason::Excluded),
    }
}

/// Whether the file would be read if it were Markdown, as a document under `raw/` is.
fn is_about_format(reason: &SkipReason) -> bool {
    matches!(reason, SkipReason::OtherFormat | SkipReason::NotANote)
}

fn with_slashes(path: &str) -> String {
    if cfg!(windows) { path.replace('\\', "/") } else { path.to_owned() }
}
