//! Which project is meant where no source is given.

use camino::{Utf8Path, Utf8PathBuf};

use super::folders::{Folders, Look};
use super::vault::{ANY_DEPTH, Layout, SEARCH_DEPTH};
use crate::model::config::Settings;
use crate::text::fold::fold_case;

/// Where a command runs, in real paths.
#[derive(Clone, Copy, Debug)]
pub struct Workplace<'a> {
    /// The working folder.
    pub folder: &'a Utf8Path,
    /// The top of its checkout, or outside a repository the working folder again.
    pub checkout: &'a Utf8Path,
    /// The same, or for a linked worktree the main checkout or the bare repository.
    pub main: &'a Utf8Path,
}

/// How a source was arrived at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Choice {
    /// `--source` or its variable named it.
    Given,
    /// The working folder lies in it.
    Around,
    /// It is the one project in the working repository.
    InRepository,
    /// It is the project of this worktree's main checkout.
    MainCheckout,
    /// It is the vault's project that is named like the repository.
    NamedLikeRepository,
    /// It is the vault's project that lists the repository under `repos`.
    ListsRepository,
    /// No project was found, so it is the working folder.
    Fallback,
}

impl Choice {
    /// Whether a project was found without being named.
    pub fn is_inferred(self) -> bool {
        !matches!(self, Self::Given | Self::Fallback)
    }
}

/// The folder that a command should read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chosen {
    /// It has yet to be checked.
    pub folder: Utf8PathBuf,
    /// Why this one.
    pub choice: Choice,
    /// In a worktree, the same project in the main checkout. That may have a wiki and settings
    /// which were never committed.
    pub twin: Option<Utf8PathBuf>,
}

/// Two projects of the vault claim the repository.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the repository \"{repository}\" fits several projects: \"{first}\" and \"{second}\"")]
#[expect(missing_docs, reason = "the message says what the fields are")]
pub struct Rivals {
    pub repository: String,
    pub first: Utf8PathBuf,
    pub second: Utf8PathBuf,
}

impl Workplace<'_> {
    /// The name of the main checkout's folder.
    pub fn name(&self) -> &str {
        let name = self.main.file_name().unwrap_or_default();
        name.strip_suffix(".git").unwrap_or(name)
    }
}

impl Layout {
    /// The project that the working folder is in, else the one in its repository, else the named
    /// vault's project for that repository, else the working folder.
    pub fn infer(&self, disk: &dyn Folders, place: Workplace<'_>) -> Result<Chosen, Rivals> {
        let local = if place.checkout == place.main {
            self.in_checkout(disk, place.folder, place.checkout)
        } else {
            self.in_worktree(disk, place)
        };
        let found = match local {
            None => self.in_vault(disk, place)?,
            found => found,
        };
        // Such a folder is refused, with the flag that would make it a project of its vault.
        let stray = || {
            let vault = self.vault_around(disk, place.folder)?;
            let mut folders = place.folder.ancestors().take_while(|it| it.starts_with(&vault.root));
            folders.find(|it| disk.is_marked(it)).map(|it| Chosen::at(it, Choice::Around))
        };
        Ok(found.or_else(stray).unwrap_or_else(|| Chosen::at(place.folder, Choice::Fallback)))
    }

    /// The projects below `top`: those with a wiki if there are any, else those with settings.
    pub fn projects_below(&self, disk: &dyn Folders, top: &Utf8Path) -> Vec<Utf8PathBuf> {
        let is_shelf = self.vault_around(disk, top).is_some_and(|it| it.holds_projects(top));
        if is_shelf || self.home.as_ref().is_some_and(|home| home.starts_with(top)) {
            return Vec::new();
        }
        let mut projects = disk.find_below(top, SEARCH_DEPTH, |folder| {
            if disk.is_marked(folder) && !is_other_code(disk, folder, top) {
                Look::Found
            } else if disk.is_checkout(folder) || self.is_vault(disk, folder) {
                Look::Past
            } else {
                Look::Inside
            }
        });
        if projects.iter().any(|it| disk.has_wiki(it)) {
            projects.retain(|it| disk.has_wiki(it));
        }
        projects
    }

    fn in_checkout(&self, disk: &dyn Folders, folder: &Utf8Path, top: &Utf8Path) -> Option<Chosen> {
        if let Some(project) = self.project_around(disk, folder) {
            return Some(Chosen::at(project, Choice::Around));
        }
        let projects = disk.is_checkout(top).then(|| self.projects_below(disk, top))?;
        // In a repository of several packages, the one that the working folder is in decides.
        let nearest = folder.ancestors().find(|it| projects.iter().any(|p| p.starts_with(it)))?;
        let mut near = projects.iter().filter(|project| project.starts_with(nearest));
        near.next().filter(|_| near.next().is_none()).map(|it| Chosen::at(it, Choice::InRepository))
    }

    /// In a vault a project is known by its place or its wiki; elsewhere by its settings too.
    fn project_around<'a>(&self, disk: &dyn Folders, folder: &'a Utf8Path) -> Option<&'a Utf8Path> {
        match self.vault_around(disk, folder) {
            Some(vault) => vault.project_around(disk, folder),
            None => {
                let mut folders =
                    folder.ancestors().take_while(|it| Some(*it) != self.home.as_deref());
                folders.find(|folder| disk.is_marked(folder))
            }
        }
    }

    /// A worktree has its own notes. Which folder holds them may show only in the main checkout.
    fn in_worktree(&self, disk: &dyn Folders, place: Workplace<'_>) -> Option<Chosen> {
        let Workplace { folder, checkout, main } = place;
        let moved = |path: &Utf8Path, from: &Utf8Path, to: &Utf8Path| {
            Some(to.components().chain(path.strip_prefix(from).ok()?.components()).collect())
        };
        let here = self.in_checkout(disk, folder, checkout);
        if let Some(own) = here.clone().filter(|it| it.folder.starts_with(checkout)) {
            let twin: Option<Utf8PathBuf> = moved(&own.folder, checkout, main);
            return Some(Chosen { twin: twin.filter(|it| disk.is_marked(it)), ..own });
        }
        let Some(there) = self.in_checkout(disk, &moved(folder, checkout, main)?, main) else {
            return here;
        };
        let has_notes = |own: &Utf8PathBuf| {
            let with_note = |folder: &Utf8Path| Look::found_if(disk.has_note(folder));
            disk.has_note(own) || !disk.find_below(own, SEARCH_DEPTH, with_note).is_empty()
        };
        // Only the project's own settings are borrowed, so no others that hide notes may be missing.
        let is_readable = |own: &Utf8PathBuf| {
            let is_missing = |folder: &Utf8Path| {
                let copy: Option<Utf8PathBuf> = moved(folder, main, checkout);
                disk.settings(folder).is_some()
                    && copy.is_some_and(|it| disk.settings(&it).is_none())
            };
            let below =
                disk.find_below(&there.folder, ANY_DEPTH, |it| Look::found_if(is_missing(it)));
            below.is_empty()
                && !there.folder.ancestors().skip(1).any(is_missing)
                && self.check_source(disk, own).is_ok()
        };
        Some(match moved(&there.folder, main, checkout).filter(has_notes).filter(is_readable) {
            Some(own) => Chosen { folder: own, choice: there.choice, twin: Some(there.folder) },
            None => Chosen::at(&there.folder, Choice::MainCheckout),
        })
    }

    /// A project that lists the repository under `repos` wins over one that is only named like it.
    fn in_vault(&self, disk: &dyn Folders, place: Workplace<'_>) -> Result<Option<Chosen>, Rivals> {
        let Some(vault) = self.named_vault.as_ref().and_then(|it| self.vault_around(disk, it))
        else {
            return Ok(None);
        };
        let wanted = bare_name(place.name());
        let is_named = |name: &str| !wanted.is_empty() && bare_name(name) == wanted;
        let claims = |project: &Utf8Path, choice: Choice| match choice {
            Choice::NamedLikeRepository => project.file_name().is_some_and(is_named),
            _ => Settings::repos_in(&disk.settings(project).unwrap_or_default()).iter().any(|it| {
                if it.contains(['/', '\\']) {
                    disk.resolve(it.as_ref(), project).is_some_and(|path| path == place.main)
                } else {
                    is_named(it)
                }
            }),
        };
        let pick = |projects: Vec<Utf8PathBuf>| {
            for choice in [Choice::ListsRepository, Choice::NamedLikeRepository] {
                let mut claimants = projects.iter().filter(|it| claims(it, choice)).cloned();
                match (claimants.next(), claimants.next()) {
                    (None, _) => {}
                    (Some(project), None) => return Ok(Some(Chosen::at(&project, choice))),
                    (Some(first), Some(second)) => {
                        return Err(Rivals { repository: place.name().to_owned(), first, second });
                    }
                }
            }
            Ok(None)
        };
        // The rest of the vault is listed only where its projects folders have no answer.
        match pick(vault.placed_projects(disk))? {
            None => pick(vault.compiled_projects(disk)),
            found => Ok(found),
        }
    }
}

impl Chosen {
    /// A folder that is in no worktree.
    pub fn at(folder: &Utf8Path, choice: Choice) -> Self {
        Self { folder: folder.to_owned(), choice, twin: None }
    }
}

/// Notes may be a submodule at the repository's top. A checkout further down is other code.
fn is_other_code(disk: &dyn Folders, folder: &Utf8Path, top: &Utf8Path) -> bool {
    folder.parent() != Some(top) && disk.is_checkout(folder)
}

/// The folder beside a missing one that the user most likely meant.
pub fn similar_folder(disk: &dyn Folders, missing: &Utf8Path) -> Option<Utf8PathBuf> {
    let wanted = bare_name(missing.file_name()?);
    let ranked = disk.subfolders(missing.parent()?).into_iter().map(|folder| {
        let name = bare_name(folder.file_name().unwrap_or_default());
        (strsim::damerau_levenshtein(&name, &wanted), folder)
    });
    ranked.min().filter(|(distance, _)| distance * 3 <= wanted.len()).map(|(_, folder)| folder)
}

/// A name without its case and punctuation.
fn bare_name(name: &str) -> String {
    fold_case(name).chars().filter(|c| c.is_alphanumeric()).collect()
}

#[cfg(test)]
mod tests {
    use super::super::folders::FakeFolders;
    use super::*;

    /// From `folder` in the checkout `/r`, or in its worktree `/w`, with the vault `/v` named.
    fn infer(files: &[&str], folder: &str) -> Chosen {
        let disk = FakeFolders::of(&[files, &["/r/.git", "/w/.git"]].concat());
        let checkout = if folder.starts_with("/w") { "/w" } else { "/r" }.into();
        let place = Workplace { folder: folder.into(), checkout, main: "/r".into() };
        Layout { named_vault: Some("/v".into()), ..Layout::default() }.infer(&disk, place).unwrap()
    }

    fn at(folder: &str, choice: Choice) -> Chosen {
        Chosen::at(folder.into(), choice)
    }

    #[test]
    fn the_one_project_in_the_repository_comes_before_the_vaults() {
        let in_vault = "/v/1 Projects/R/a.md";
        for notes in ["/r/docs", "/r/.notes", "/r/packages/core/docs"] {
            let wiki = format!("{notes}!docs");
            let found = infer(&[&wiki, in_vault, "/r/tests/agent-wiki.toml"], "/r/src");
            assert_eq!(found, at(notes, Choice::InRepository));
        }
        let foreign =
            ["/r/node_modules/x!x", "/r/lib/y/.git", "/r/lib/y!y", "/r/x/02 Projects/A!A"];
        let found = infer(&[&foreign[..], &[in_vault]].concat(), "/r");
        assert_eq!(found, at("/v/1 Projects/R", Choice::NamedLikeRepository));
    }

    #[test]
    fn of_several_projects_only_the_nearest_is_taken() {
        let files = ["/r/api/docs!docs", "/r/web/docs!docs"];
        assert_eq!(infer(&files, "/r/web/src"), at("/r/web/docs", Choice::InRepository));
        assert_eq!(infer(&files, "/r"), at("/r", Choice::Fallback));
    }

    #[test]
    fn a_vault_under_git_does_not_serve_its_one_compiled_project_everywhere() {
        let files = ["/r/.obsidian/app.json", "/r/Projects/A!A"];
        assert_eq!(infer(&files, "/r/Diary").choice, Choice::Fallback);
        let opened = ["/r/.obsidian/app.json", "/r/docs!docs"];
        assert_eq!(infer(&opened, "/r/src"), at("/r/docs", Choice::InRepository));
    }

    #[test]
    fn a_compiled_project_is_found_anywhere_in_the_vault() {
        assert_eq!(infer(&["/v/Work/R/a.md"], "/r").choice, Choice::Fallback);
        assert_eq!(infer(&["/v/Work/R!R"], "/r"), at("/v/Work/R", Choice::NamedLikeRepository));
    }

    #[test]
    fn a_worktree_that_lacks_settings_which_may_hide_notes_is_not_read() {
        for (settings, folder) in [("/r/docs/pay", "/w"), ("/r", "/w/docs")] {
            let settings = format!("{settings}/agent-wiki.toml");
            let found = infer(&["/r/docs!docs", &settings, "/w/docs/pay/Rates.md"], folder);
            assert_eq!(found, at("/r/docs", Choice::MainCheckout));
        }
    }

    #[test]
    fn a_worktree_reads_its_own_notes_if_it_has_any() {
        let own = Chosen { twin: Some("/r/docs".into()), ..at("/w/docs", Choice::InRepository) };
        assert_eq!(infer(&["/r/docs!docs", "/w/docs/adr/1.md"], "/w/src"), own);
        assert_eq!(infer(&["/r/docs!docs", "/w/docs/agent-wiki.toml"], "/w"), own);
        assert_eq!(infer(&["/r/docs!docs", "/w/a.md"], "/w"), at("/r/docs", Choice::MainCheckout));
    }
}
