//! Walks the source, and tells the core's builder what it holds. No note is opened here.

use std::io;

use agent_wiki_core::internal::measure_wanted;
use agent_wiki_core::{Access, ProjectBuilder, SkipReason};
use camino::Utf8Path;
use cap_std::fs::Dir;
use walkdir::cursor::{self, Cursor, CursorEntry};

use super::documents::Documents;
use super::guard::Guard;
use super::source::Source;
use super::{file, settings};
use crate::error::{Error, Result, cause};

pub(crate) fn walk(source: &Source, root: &Dir, documents: Documents) -> Result<ProjectBuilder> {
    let vault = source.vault.as_ref().map(|vault| vault.root.as_str());
    let config = settings::with_enclosing(source)?;
    let guard = Guard::new(source, &config);
    let mut builder =
        ProjectBuilder::new(&source.name, config).located(source.path.as_str(), vault);
    if documents == Documents::Convert {
        builder = builder.with_documents();
    }
    let mut walk = Walk { source, root, guard, builder, private_folder: None };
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
    let top = cursor::Dir::open(&source.path).map_err(|it| Error::io("open", &source.path, &it))?;
    measure_wanted(&mut walk.builder, |path| {
        top.symlink_metadata(path).map(|it| it.len()).map_err(|error| unreadable(&error))
    })?;
    walk.guard.check_at_end(&mut walk.builder)?;
    Ok(walk.builder)
}

#[derive(PartialEq, Eq)]
enum Next {
    Enter,
    PassOver,
}

struct Walk<'a> {
    source: &'a Source,
    root: &'a Dir,
    guard: Guard<'a>,
    builder: ProjectBuilder,
    /// The excluded folder that was last entered for its names, with a final `/`.
    private_folder: Option<String>,
}

impl Walk<'_> {
    fn visit(&mut self, entry: &CursorEntry<'_>) -> Result<Next> {
        let relative = entry.dir_entry().relative_path();
        let kind = entry.dir_entry().file_type();
        let path = with_slashes(&relative.to_string_lossy());
        let is_private = self.private_folder.as_ref().is_some_and(|it| path.starts_with(it));
        let bad_name = relative.to_str().is_none().then_some(SkipReason::BadName);
        if !is_private {
            self.guard.check(&path, kind.is_dir())?;
        }
        if kind.is_dir() {
            return match self.builder.add_folder(&path) {
                Access::Read => self.open_folder(&path, bad_name),
                Access::Skipped(_) => Ok(Next::PassOver),
                Access::Private => {
                    self.private_folder.take_if(|_| !is_private);
                    self.private_folder.get_or_insert(path + "/");
                    Ok(Next::Enter)
                }
            };
        }
        if kind.is_symlink() {
            self.skip_link(&path);
        } else {
            let fault = bad_name.or((!kind.is_file()).then_some(SkipReason::NotAFile));
            self.builder.add_file(&path, || fault.map_or(Ok(0), Err))?;
        }
        Ok(Next::PassOver)
    }

    fn open_folder(&mut self, path: &str, fault: Option<SkipReason>) -> Result<Next> {
        let whole = self.source.path.join(path);
        // A folder that may not be entered could hold settings, so it is not taken to have none.
        let locked = || whole.join(".").symlink_metadata().err().map(|error| unreadable(&error));
        if let Some(reason) = fault.or_else(locked) {
            self.builder.skip(&format!("{path}/"), reason);
            return Ok(Next::PassOver);
        }
        self.guard.check_entered(path)?;
        self.read_gitignore(path);
        if let Some(nested) = settings::of(&whole)? {
            self.builder.config().add_nested(path, &nested.config);
        }
        Ok(Next::Enter)
    }

    fn skip_link(&mut self, path: &str) {
        let target = self.source.path.join(path).canonicalize().unwrap_or_default();
        let within = target.starts_with(&self.source.path);
        let reason = if within { SkipReason::LinkWithin } else { SkipReason::LinkLeadingOut };
        self.builder.skip(&[path, if target.is_dir() { "/" } else { "" }].concat(), reason);
    }

    fn read_gitignore(&mut self, folder: &str) {
        let path = Utf8Path::new(folder).join(".gitignore");
        match file::read(self.root, &path, settings::SIZE_LIMIT) {
            Ok(bytes) => {
                self.builder.config().add_gitignore(folder, &String::from_utf8_lossy(&bytes))
            }
            Err(error) if file::is_absent(&error) => {}
            Err(error) if self.root.symlink_metadata(&path).is_ok_and(|it| it.is_file()) => {
                self.builder.skip(&with_slashes(path.as_str()), unreadable(&error));
            }
            // Like git, this passes over a link in the file's place.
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
        if self.builder.config().folder_access(&path) == Access::Read {
            self.builder.skip(&(path + "/"), SkipReason::Unreadable(why));
        }
        Ok(())
    }
}

fn unreadable(error: &io::Error) -> SkipReason {
    SkipReason::Unreadable(cause(error))
}

fn with_slashes(path: &str) -> String {
    if cfg!(windows) { path.replace('\\', "/") } else { path.to_owned() }
}
