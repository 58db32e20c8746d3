//! Rule 2: the source is one project, never a vault or anything wider.

use camino::{Utf8Path, Utf8PathBuf};

use super::{DEFAULT_PROJECTS_FOLDER, Refusal, may_lie_in};

/// A vault, and where it keeps its projects.
#[derive(Clone, Debug)]
pub struct Vault {
    /// The vault's top folder.
    pub root: Utf8PathBuf,
    /// The folders whose direct children are projects.
    pub projects_folders: Vec<Utf8PathBuf>,
}

impl Vault {
    /// Whether `folder` is exactly `<vault>/<projects folder>/<Name>`.
    pub fn is_project(&self, folder: &Utf8Path) -> bool {
        let in_projects_folder = self.projects_folders.iter().any(|projects| {
            projects.starts_with(&self.root) && folder.parent() == Some(projects.as_path())
        });
        let hidden = folder.file_name().is_some_and(|name| name.starts_with('.'));
        in_projects_folder && !hidden && !self.holds_projects(folder)
    }

    /// Whether `folder` is a projects folder, or has one below it.
    pub fn holds_projects(&self, folder: &Utf8Path) -> bool {
        // The default counts even when others are named, or `--projects-dir .` would open it whole.
        let default = self.root.join(DEFAULT_PROJECTS_FOLDER);
        self.projects_folders.iter().chain([&default]).any(|projects| may_lie_in(projects, folder))
    }

    /// The project that `folder` is, or lies in.
    pub fn project_around<'a>(&self, folder: &'a Utf8Path) -> Option<&'a Utf8Path> {
        folder.ancestors().find(|ancestor| self.is_project(ancestor))
    }

    fn example_project(&self) -> Utf8PathBuf {
        self.projects_folders.first().unwrap_or(&self.root).join("<Name>")
    }
}

/// Checks that `source` may be read. `vault` is the nearest vault at or above it.
///
/// A vault below the source is found only by walking it, so the walk raises that refusal.
pub fn check_source(
    source: &Utf8Path,
    vault: Option<&Vault>,
    home: Option<&Utf8Path>,
) -> Result<(), Refusal> {
    let folder = source.to_owned();
    if source.parent().is_none() {
        return Err(Refusal::SourceTooWide { folder, what: "is the root folder" });
    }
    if home.is_some_and(|home| may_lie_in(home, source)) {
        return Err(Refusal::SourceTooWide { folder, what: "is or holds the home folder" });
    }
    let Some(vault) = vault else { return Ok(()) };
    if source == vault.root {
        return Err(Refusal::SourceIsVault { folder, example: vault.example_project() });
    }
    if vault.is_project(source) {
        return Ok(());
    }
    if vault.holds_projects(source) {
        return Err(Refusal::SourceHoldsProjects { folder, example: vault.example_project() });
    }
    Err(match vault.project_around(source) {
        Some(project) => Refusal::SourceInsideProject { folder, project: project.to_owned() },
        None => Refusal::SourceElsewhereInVault { folder, vault: vault.root.clone() },
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(source: &str, projects_folders: &[&str]) -> Result<(), Refusal> {
        let projects_folders = projects_folders.iter().map(Utf8PathBuf::from).collect();
        let vault = Vault { root: "/v".into(), projects_folders };
        check_source(source.into(), Some(&vault), Some("/home/me".into()))
    }

    #[test]
    fn only_a_child_of_a_projects_folder_is_a_project() {
        let default = ["/v/02 Projects"];
        assert_eq!(check("/v/02 Projects/A", &default), Ok(()));
        for source in
            ["/v", "/v/02 Projects", "/v/02 Projects/A/b", "/v/Diary", "/v/02 Projects/.a"]
        {
            assert!(check(source, &default).is_err(), "{source}");
        }
    }

    #[test]
    fn no_choice_of_projects_folders_opens_a_vault_or_a_projects_folder() {
        assert_eq!(check("/v/A", &["/v"]), Ok(()));
        assert!(check("/v", &["/"]).is_err());
        let outside = Vault { root: "/v".into(), projects_folders: vec!["/work".into()] };
        assert!(!outside.is_project("/work/A".into()));
        assert!(check("/v/02 Projects", &["/v"]).is_err());
        assert!(check("/v/02 PROJECTS", &["/v"]).is_err());
        assert!(check("/v/Work", &["/v", "/v/Work/Clients"]).is_err());
    }

    #[test]
    fn the_root_the_home_folder_and_what_holds_it_are_refused() {
        let check = |source: &str| check_source(source.into(), None, Some("/home/me".into()));
        for source in ["/", "/home", "/home/me", "/HOME/Me"] {
            assert!(check(source).is_err(), "{source}");
        }
        assert_eq!(check("/home/me/docs"), Ok(()));
        assert_eq!(check("/home/m"), Ok(()));
        assert!(check_source("/".into(), None, None).is_err());
    }
}
