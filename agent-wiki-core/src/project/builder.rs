//! Sorts what a folder holds into notes, link targets and private names, and makes a project of it.

use super::omissions::{Omissions, Skipped};
use super::{Project, project_in};
use crate::import::document::DocumentFormat;
use crate::links::Surroundings;
use crate::model::config::Config;
use crate::model::path::{self, OUTPUT_FOLDER, is_note_name};
use crate::note::Note;
use crate::parallel;
use crate::safety::{
    Access, Refusal, SkipReason, Tally, idle_excludes, placeholder_for, skip_folder,
};
use crate::text::fold::nfc;
use camino::Utf8Path;
use std::collections::BTreeSet;

/// Makes a [`Project`] of a folder by the rules of the `agent-wiki` command.
///
/// Walk the folder, each folder before what it holds, and tell the builder of all that you meet. It
/// decides what is read, what links may lead to and what must not be named. No note is opened until
/// [`build`](Self::build). Paths are relative to the project's folder, with `/`.
///
/// ```
/// use agent_wiki_core::{Config, Note, ProjectBuilder};
///
/// let mut builder = ProjectBuilder::new("Harbour", Config::from_toml(r#"exclude = ["Pay.md"]"#)?);
/// for path in ["Decisions.md", "Pay.md", "chart.png"] {
///     builder.add_file(path, || Ok(100))?;
/// }
/// let text = "# Decisions\n\n- Set the fees as in [[Pay]].\n";
/// let project = builder.build(|path| Ok(Note::read(path, text.as_bytes())?));
///
/// assert_eq!(project.notes().len(), 1);
/// assert_eq!(project.entries()[0].text(), "Set the fees as in (private).");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct ProjectBuilder {
    name: String,
    config: Config,
    reads_documents: bool,
    wanted: Vec<String>,
    tally: Tally,
    surroundings: Surroundings,
    omissions: Omissions,
}

impl ProjectBuilder {
    /// `name` heads the project's pages. The command takes [`Config::name`], else the folder's.
    pub fn new(name: &str, config: Config) -> Self {
        let (wanted, tally, surroundings, omissions) = Default::default();
        let name = name.to_owned();
        Self { name, config, reads_documents: false, wanted, tally, surroundings, omissions }
    }

    /// Says where the project's folder lies, and the Obsidian vault around it if there is one. In a
    /// vault, links may start at its top, and one that leaves the project is not broken.
    pub fn located(mut self, folder: &str, vault: Option<&str>) -> Self {
        let in_vault = vault.and_then(|vault| Utf8Path::new(folder).strip_prefix(vault).ok());
        self.surroundings.vault_path = in_vault.map(|it| it.iter().collect::<Vec<_>>().join("/"));
        self.omissions.folder = Some(folder.to_owned());
        self
    }

    /// Also reads the documents under `raw/`. Give those to [`Note::read_document`].
    pub fn with_documents(self) -> Self {
        Self { reads_documents: true, ..self }
    }

    /// The settings, to which the walk [adds](Config::add_gitignore) those that it meets.
    pub fn config(&mut self) -> &mut Config {
        &mut self.config
    }

    /// Takes in a folder, and says how to go on:
    ///
    /// - [`Access::Read`]: add its `.gitignore` and `agent-wiki.toml` to [`Self::config`], and enter.
    /// - [`Access::Private`]: enter, and open nothing. Its names keep links from giving them away.
    /// - [`Access::Skipped`]: do not enter.
    pub fn add_folder(&mut self, path: &str) -> Access {
        if path::is_wiki_page(path) {
            return Access::Skipped(SkipReason::Generated);
        }
        let access = self.config.folder_access(path);
        match &access {
            Access::Read => {}
            Access::Private if self.lies_in_private_folder(path) => {
                return skip_folder(path).map_or(Access::Private, Access::Skipped);
            }
            Access::Private => self.report(format!("{path}/"), SkipReason::Excluded),
            Access::Skipped(reason) => self.report(format!("{path}/"), reason.clone()),
        }
        access
    }

    /// Takes in a file. `size` is asked only of one that is to be read, and gives its length in
    /// bytes, or why it cannot be read. Over 200,000 notes or 2 GiB are refused.
    pub fn add_file(
        &mut self,
        path: &str,
        size: impl FnOnce() -> Result<u64, SkipReason>,
    ) -> Result<(), Refusal> {
        if path::is_wiki_page(path) {
            return Ok(());
        }
        let name = path::file_name(path);
        if let Some(real_name) = placeholder_for(name) {
            let path = [&path[..path.len() - name.len()], real_name].concat();
            if self.sort_file(&path) {
                self.report(path, SkipReason::Unreadable("a cloud placeholder".to_owned()));
            }
        } else if self.sort_file(path) {
            self.want(path.to_owned(), size())?;
        }
        Ok(())
    }

    /// Takes in what the walk itself leaves out, such as a symlink or a folder that cannot be
    /// listed. A folder's path ends in `/`. Where the settings leave it out too, that is reported.
    pub fn skip(&mut self, path: &str, reason: SkipReason) {
        let (bare, access) = match path.strip_suffix('/') {
            Some(folder) => (folder, self.config.folder_access(folder)),
            None => (path, self.config.file_access(path)),
        };
        let is_unreadable = matches!(reason, SkipReason::Unreadable(_));
        match access {
            _ if path::is_wiki_page(bare) && !is_unreadable => {}
            Access::Private if self.lies_in_private_folder(bare) => {
                self.surroundings.withheld.push(bare.to_owned());
            }
            Access::Private => self.report(path.to_owned(), SkipReason::Excluded),
            Access::Skipped(own) if !is_unreadable && !is_about_format(&own) => {
                self.report(path.to_owned(), own);
            }
            _ => self.report(path.to_owned(), reason),
        }
    }

    /// The files that are to be read, so far.
    pub fn wanted(&self) -> &[String] {
        &self.wanted
    }

    /// Calls `read` for each file that is wanted, on every core with the `parallel` feature.
    pub fn build(
        mut self,
        read: impl Fn(&str) -> Result<Note, SkipReason> + Send + Sync,
    ) -> Project {
        self.hide_what_was_meant();
        self.skip_twins();
        let wanted = std::mem::take(&mut self.wanted);
        let results = parallel::map(&wanted, |_, path| read(path));
        let keep =
            |(result, path): (Result<_, _>, _)| result.map_err(|it| self.report(path, it)).ok();
        let notes = results.into_iter().zip(wanted).filter_map(keep).collect();
        let Self { name, config, mut surroundings, mut omissions, .. } = self;
        omissions.skipped.sort();
        // The pages must come out the same whether or not the wiki exists yet.
        let is_in_wiki = |path: &String| Utf8Path::new(path).starts_with(OUTPUT_FOLDER);
        surroundings.other_files.retain(|path| !is_in_wiki(path));
        surroundings.withheld.retain(|path| !(path.ends_with('/') && is_in_wiki(path)));
        project_in(&name, config, notes, surroundings, omissions)
    }

    fn want(&mut self, path: String, size: Result<u64, SkipReason>) -> Result<(), Refusal> {
        let limit = Note::size_limit(&path);
        let too_large = || SkipReason::Unusable(format!("larger than {} MiB", limit >> 20));
        match size {
            Err(reason) => self.report(path, reason),
            Ok(size) if size > limit => self.report(path, too_large()),
            Ok(size) => {
                self.tally.add(size)?;
                self.wanted.push(path);
            }
        }
        Ok(())
    }

    /// Whether the file is to be read. Any other is kept as a target of links.
    fn sort_file(&mut self, path: &str) -> bool {
        let is_readable =
            is_note_name(path) || (self.reads_documents && DocumentFormat::of(path).is_some());
        let reason = match self.config.file_access(path) {
            Access::Read => return true,
            Access::Skipped(reason) if is_readable && is_about_format(&reason) => return true,
            Access::Skipped(reason) => reason,
            Access::Private => SkipReason::Excluded,
        };
        let is_worth_naming = (is_readable || reason == SkipReason::OtherFormat)
            && !(reason == SkipReason::Excluded && self.lies_in_private_folder(path));
        if is_worth_naming {
            self.report(path.to_owned(), reason);
        } else {
            self.keep_as_target(path.to_owned(), &reason);
        }
        false
    }

    fn lies_in_private_folder(&self, path: &str) -> bool {
        self.config.folder_access(path::folder(path)) == Access::Private
    }

    fn keep_as_target(&mut self, path: String, reason: &SkipReason) {
        match reason {
            SkipReason::Excluded | SkipReason::Private => self.surroundings.withheld.push(path),
            SkipReason::GitIgnored if !path.ends_with('/') => {
                self.omissions.ignored_files.push(path)
            }
            _ => self.surroundings.other_files.push(path),
        }
    }

    fn report(&mut self, path: String, reason: SkipReason) {
        self.keep_as_target(path.clone(), &reason);
        self.omissions.skipped.push(Skipped { path, reason });
    }

    /// Finds the `exclude` patterns that match nothing, and hides what they miss only by a slip.
    fn hide_what_was_meant(&mut self) {
        let Surroundings { other_files, withheld, .. } = &self.surroundings;
        let lists = [&self.wanted, other_files, withheld, &self.omissions.ignored_files];
        let folder = Utf8Path::new(self.omissions.folder.as_ref().unwrap_or(&self.name));
        let folder_name = folder.file_name().unwrap_or_default();
        let idle = idle_excludes(&self.config, folder_name, lists.into_iter().flatten());
        let meant: BTreeSet<_> = idle.iter().flat_map(|it| &it.meant).collect();
        let notes: Vec<_> = self.wanted.extract_if(.., |path| meant.contains(path)).collect();
        notes.into_iter().for_each(|path| self.report(path, SkipReason::Excluded));
        let Surroundings { other_files, withheld, .. } = &mut self.surroundings;
        withheld.extend(other_files.extract_if(.., |path| meant.contains(path)));
        self.omissions.idle_excludes = idle;
    }

    /// Linux lets two files differ only in how their names' accents are encoded. They would share
    /// one path in every citation, so only the first is read.
    fn skip_twins(&mut self) {
        self.wanted.sort_unstable();
        self.wanted.dedup();
        let mut seen = BTreeSet::new();
        let twins = self
            .wanted
            .extract_if(.., |path| !path.is_ascii() && !seen.insert(nfc(path).into_owned()));
        let reason =
            SkipReason::Unusable("another file has this name, encoded otherwise".to_owned());
        self.omissions.skipped.extend(twins.map(|path| Skipped { path, reason: reason.clone() }));
    }
}

/// Asks for the size of each wanted file anew, on every core. A walk that ends with this may give
/// [`ProjectBuilder::add_file`] a size of 0.
pub fn measure_wanted(
    builder: &mut ProjectBuilder,
    size: impl Fn(&str) -> Result<u64, SkipReason> + Send + Sync,
) -> Result<(), Refusal> {
    let wanted = std::mem::take(&mut builder.wanted);
    let sizes = parallel::map_light(&wanted, |_, path| size(path));
    builder.tally = Tally::default();
    wanted.into_iter().zip(sizes).try_for_each(|(path, size)| builder.want(path, size))
}

/// Whether the file would be read if it were Markdown, as a document under `raw/` is.
fn is_about_format(reason: &SkipReason) -> bool {
    matches!(reason, SkipReason::OtherFormat | SkipReason::NotANote)
}
