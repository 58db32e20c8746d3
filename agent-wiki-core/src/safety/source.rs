//! Rule 2: the source is one project, never a vault or anything wider.

use camino::{Utf8Path, Utf8PathBuf};

use super::folders::Folders;
use super::vault::{Layout, Vault, is_called_projects};
use super::{Refusal, may_lie_in};

impl Layout {
    /// Checks that `source` may be read, and gives the vault of which it is one project.
    ///
    /// A vault below the source is found only by walking it, so the walk raises that refusal.
    pub fn check_source(
        &self,
        disk: &dyn Folders,
        source: &Utf8Path,
    ) -> Result<Option<Vault>, Refusal> {
        let folder = source.to_owned();
        let Some(parent) = source.parent() else {
            return Err(Refusal::SourceTooWide { folder, what: "is the root folder" });
        };
        if self.home.as_ref().is_some_and(|home| may_lie_in(home, source)) {
            return Err(Refusal::SourceTooWide { folder, what: "is or holds the home folder" });
        }
        let vault = match self.vault_around(disk, source) {
            // A project that was opened in Obsidian has its own `.obsidian/`, and is still one project.
            Some(own) if own.root == source && own.is_one_project(disk) => {
                self.vault_around(disk, parent)
            }
            vault => vault,
        };
        match vault {
            Some(vault) if !vault.is_project(disk, source) => Err(refusal(disk, &vault, folder)),
            vault => Ok(vault),
        }
    }
}

/// Why `folder` is not a project of `vault`. Each folder that it suggests exists, and would do.
fn refusal(disk: &dyn Folders, vault: &Vault, folder: Utf8PathBuf) -> Refusal {
    let example = || {
        let known = vault.placed_projects(disk).into_iter().chain(vault.compiled_projects(disk));
        known.filter(|it| it.starts_with(&folder)).min_by_key(|it| !disk.has_wiki(it))
    };
    if folder == vault.root {
        let may_be_project = !vault.has_projects(disk);
        return Refusal::SourceIsVault { example: example(), may_be_project, folder };
    }
    if vault.holds_projects(&folder) {
        return Refusal::SourceHoldsProjects { example: example(), folder };
    }
    if let Some(project) = vault.project_around(disk, &folder).map(Utf8Path::to_owned) {
        return Refusal::SourceInsideProject { folder, project };
    }
    let inner = first_project_in(disk, &folder);
    let is_at_top = folder.parent() == Some(&vault.root);
    let is_hidden = folder.file_name().is_some_and(|name| name.starts_with('.'));
    // A top folder with folders in it is more often a shelf of projects than one of them.
    let is_shelf =
        is_called_projects(&folder) || (is_at_top && inner.is_some() && !disk.is_marked(&folder));
    let candidate = if is_shelf { inner } else { Some(folder.clone()) }.filter(|_| !is_hidden);
    Refusal::SourceElsewhereInVault { folder, vault: vault.root.clone(), candidate }
}

fn first_project_in(disk: &dyn Folders, folder: &Utf8Path) -> Option<Utf8PathBuf> {
    let first = |folder: &Utf8Path| {
        let mut inner = disk.subfolders(folder);
        inner.sort_by_key(|it| !is_called_projects(it));
        inner.into_iter().next()
    };
    let inner = first(folder)?;
    if is_called_projects(&inner) { first(&inner) } else { Some(inner) }
}

#[cfg(test)]
mod tests {
    use super::super::folders::FakeFolders;
    use super::*;

    const VAULT: &str = "/v/.obsidian/app.json";

    fn check(files: &[&str], source: &str, projects_dirs: &[&str]) -> Result<(), Refusal> {
        let projects_dirs = projects_dirs.iter().map(Utf8PathBuf::from).collect();
        let layout = Layout { home: Some("/home/me".into()), projects_dirs, ..Layout::default() };
        layout.check_source(&FakeFolders::of(files), source.into()).map(drop)
    }

    fn hint(files: &[&str], source: &str) -> String {
        check(files, source, &[]).unwrap_err().hint().replace('\\', "/")
    }

    #[test]
    fn only_a_child_of_a_projects_folder_is_a_project() {
        for name in ["02 Projects", "1 Projects", "1-projects", "PROJECTS", "🚀 10-19 Projects"] {
            let files = [VAULT, &format!("/v/{name}/A/b/c.md"), "/v/Old Projects/B/c.md"];
            assert_eq!(check(&files, &format!("/v/{name}/A"), &[]), Ok(()));
            for rest in ["", "/A/b", "/.a"] {
                assert!(check(&files, &format!("/v/{name}{rest}"), &[]).is_err(), "{name}{rest}");
            }
            for source in ["/v", "/v/Diary", "/v/Old Projects/B"] {
                assert!(check(&files, source, &[]).is_err(), "{source}");
            }
        }
    }

    #[test]
    fn no_choice_of_projects_folders_opens_a_vault_or_a_projects_folder() {
        let files = [VAULT, "/v/1 Projects/A/a.md", "/v/Work/Clients/B/b.md", "/v/C/c.md"];
        assert_eq!(check(&files, "/v/C", &["."]), Ok(()));
        assert!(check(&files, "/v", &["/"]).is_err());
        assert!(check(&files, "/v/1 Projects", &["."]).is_err());
        assert!(check(&files, "/v/1 PROJECTS", &["."]).is_err());
        assert!(check(&files, "/v/Work", &[".", "Work/Clients"]).is_err());
    }

    #[test]
    fn a_wiki_keeps_its_folder_a_project_unless_it_was_copied_there() {
        assert_eq!(check(&[VAULT, "/v/Work/Mill!Mill"], "/v/Work/Mill", &[]), Ok(()));
        let named = [VAULT, "/v/Mill!The Mill", "/v/Mill/agent-wiki.toml = name='The Mill'"];
        assert_eq!(check(&named, "/v/Mill", &[]), Ok(()));
        assert!(check(&[VAULT, "/v/Diary!Mill"], "/v/Diary", &[]).is_err());
        assert!(check(&[VAULT, "/v/Projects!Projects"], "/v/Projects", &[]).is_err());
    }

    #[test]
    fn a_vault_is_one_project_only_if_it_says_so_and_holds_no_other() {
        for claim in ["/v!v", "/v/agent-wiki.toml = vault_is_project=true"] {
            assert_eq!(check(&[VAULT, claim, "/v/adr/1.md"], "/v", &[]), Ok(()), "{claim}");
            assert!(hint(&[VAULT, claim, "/v/adr/1.md"], "/v/adr").contains("--source \"/v\""));
            for project in ["/v/3. projects/A/a.md", "/v/a/b/c/d!d", "/v/A/agent-wiki.toml"] {
                assert!(check(&[VAULT, claim, project], "/v", &[]).is_err(), "{claim} {project}");
            }
            assert!(check(&[VAULT, claim, "/v/Work/A/a.md"], "/v", &["Work"]).is_err());
        }
        for claim in ["/v!Mill", "/v/agent-wiki.toml", "/v/a.md"] {
            assert!(hint(&[VAULT, claim], "/v").contains("vault_is_project = true"), "{claim}");
        }
    }

    #[test]
    fn a_folder_of_a_vault_does_not_become_a_project_by_being_opened_alone() {
        let claim = "/v/Diary/agent-wiki.toml = vault_is_project=true";
        assert!(check(&[VAULT, "/v/Diary/.obsidian/app.json", claim], "/v/Diary", &[]).is_err());
        let project = [VAULT, "/v/Projects/A/.obsidian/app.json", "/v/Projects/A!A"];
        assert_eq!(check(&project, "/v/Projects/A", &[]), Ok(()));
    }

    #[test]
    fn a_refusal_suggests_only_a_project_that_exists() {
        let files =
            [VAULT, "/v/1 Projects/A/a.md", "/v/Work/Projects/B/b.md", "/v/Work/Admin/c.md"];
        for source in ["/v", "/v/1 Projects"] {
            assert_eq!(
                hint(&files, source),
                "name one project, as in --source \"/v/1 Projects/A\""
            );
        }
        for source in ["/v/Work", "/v/Work/Projects", "/v/Work/Projects/B"] {
            let advice = "--source \"/v/Work/Projects/B\" --projects-dir \"Work/Projects\"";
            assert!(hint(&files, source).contains(advice), "{source}");
        }
        for source in ["/v", "/v/Projects", "/v/.obsidian"] {
            assert!(!hint(&[VAULT, "/v/Projects/a.md"], source).contains('/'), "{source}");
        }
    }

    #[test]
    fn the_root_the_home_folder_and_what_holds_it_are_refused() {
        for source in ["/", "/home", "/home/me", "/HOME/Me"] {
            assert!(check(&[], source, &[]).is_err(), "{source}");
        }
        assert_eq!(check(&[], "/home/me/docs", &[]), Ok(()));
        assert_eq!(check(&[], "/home/m", &[]), Ok(()));
    }
}
