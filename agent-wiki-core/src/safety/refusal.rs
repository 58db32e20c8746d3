//! Every reason for which a safety rule stops a run, and what the user can do about it.

use std::fmt;

use camino::Utf8PathBuf;

/// A path that stands in a run's way, and why.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Obstacle {
    /// The path, relative to the source or the output.
    pub path: String,
    /// What is wrong with it.
    pub cause: String,
}

/// A safety rule or a limit stopped the run before its first write.
///
/// Its message and its [hint](Self::hint) are promised. Its variants are not.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    #[doc(hidden)]
    #[error("the source \"{folder}\" {what}, and is not one project")]
    SourceTooWide { folder: Utf8PathBuf, what: &'static str },
    #[doc(hidden)]
    #[error("the source \"{folder}\" is a whole vault, and only one project is ever read")]
    SourceIsVault { folder: Utf8PathBuf, example: Option<Utf8PathBuf>, may_be_project: bool },
    #[doc(hidden)]
    #[error("the source \"{folder}\" is or holds a projects folder, and only one project is read")]
    SourceHoldsProjects { folder: Utf8PathBuf, example: Option<Utf8PathBuf> },
    #[doc(hidden)]
    #[error("the source \"{folder}\" is only a part of the project \"{project}\"")]
    SourceInsideProject { folder: Utf8PathBuf, project: Utf8PathBuf },
    #[doc(hidden)]
    #[error("the source \"{folder}\" lies in the vault \"{vault}\" and is not one of its projects")]
    SourceElsewhereInVault {
        folder: Utf8PathBuf,
        vault: Utf8PathBuf,
        candidate: Option<Utf8PathBuf>,
    },
    #[doc(hidden)]
    #[error("the vault \"{vault}\" has no project for \"{folder}\"")]
    NoProjectInVault { folder: Utf8PathBuf, vault: Utf8PathBuf },
    #[doc(hidden)]
    #[error("the source \"{folder}\" has a vault below it, \"{vault}\"")]
    VaultBelowSource { folder: Utf8PathBuf, vault: String },
    #[doc(hidden)]
    #[error("the output \"{folder}\" is {what}, not a real folder")]
    OutputIsNoFolder { folder: Utf8PathBuf, what: &'static str },
    #[doc(hidden)]
    #[error("the output \"{folder}\" {fault}")]
    OutputMisplaced { folder: Utf8PathBuf, fault: String, wiki: Utf8PathBuf },
    #[doc(hidden)]
    #[error("the output holds files that agent-wiki did not write, where it would write:{}", Listed(.0))]
    InTheWay(Vec<Obstacle>),
    #[doc(hidden)]
    #[error("\"{0}\" is no path that agent-wiki may write in its output")]
    UnsafePath(String),
    #[doc(hidden)]
    #[error("part of the source cannot be read, so the wiki would lose what it says:{}", Listed(.0))]
    Unreadable(Vec<Obstacle>),
    #[doc(hidden)]
    #[error("the source \"{folder}\" has no notes to compile")]
    NoNotes { folder: Utf8PathBuf },
    #[doc(hidden)]
    #[error("\"{file}\" is gone, but the last compile used it; what it excluded would now be read")]
    ConfigGone { file: Utf8PathBuf },
    #[doc(hidden)]
    #[error("the source holds more than {limit}")]
    OverLimit { limit: &'static str },
    #[doc(hidden)]
    #[error("another run has been writing to \"{folder}\" for more than {seconds} seconds")]
    Locked { folder: Utf8PathBuf, seconds: u64 },
}

impl Refusal {
    /// What would work instead.
    pub fn hint(&self) -> String {
        match self {
            Self::SourceIsVault { may_be_project: true, .. } => {
                "if all of it is one project's notes, put vault_is_project = true in an agent-wiki.toml there\notherwise name one of its folders with --source".into()
            }
            Self::SourceIsVault { example: Some(example), .. }
            | Self::SourceHoldsProjects { example: Some(example), .. } => {
                format!("name one project, as in --source \"{example}\"")
            }
            Self::SourceInsideProject { project, .. } => format!("use --source \"{project}\""),
            Self::SourceElsewhereInVault { vault, candidate: Some(project), .. } => {
                let shelf = project.parent().and_then(|it| it.strip_prefix(vault).ok());
                let shelf = shelf.into_iter().flatten().collect::<Vec<_>>().join("/");
                let shelf = if shelf.is_empty() { "." } else { &shelf };
                format!(
                    "if this is a project, use --source \"{project}\" --projects-dir \"{shelf}\"; once it is compiled, it needs no --projects-dir"
                )
            }
            Self::SourceTooWide { .. }
            | Self::SourceIsVault { .. }
            | Self::SourceHoldsProjects { .. }
            | Self::SourceElsewhereInVault { .. } => {
                "name the folder of one project's notes with --source".into()
            }
            Self::NoProjectInVault { .. } => {
                "list the repository under repos in its project's agent-wiki.toml, or name the notes with --source (--source . for this folder)".into()
            }
            Self::VaultBelowSource { vault, .. } => format!(
                "name one project with --source, or put exclude = [\"/{vault}/\"] in agent-wiki.toml"
            ),
            Self::OutputIsNoFolder { .. } => "move it away, and a real folder will be made".into(),
            Self::OutputMisplaced { wiki, .. } => format!(
                "leave --output out to write \"{wiki}\", or preview in a folder of its own outside the source and every vault"
            ),
            Self::InTheWay(_) => "nothing was written; move or rename them, then run again".into(),
            Self::UnsafePath(_) => "nothing was written; this is a bug in agent-wiki".into(),
            Self::Unreadable(_) => {
                "download them or fix their permissions, or list them under exclude in agent-wiki.toml".into()
            }
            Self::NoNotes { .. } => {
                "notes are .md, .markdown, .mdx and .mdc files; check --source, and what a dry run lists as skipped".into()
            }
            Self::ConfigGone { .. } => {
                "restore it, or create an empty file of that name to go on without settings".into()
            }
            Self::OverLimit { .. } => {
                "name a smaller folder with --source, or list folders under exclude in agent-wiki.toml".into()
            }
            Self::Locked { .. } => "run again once it has ended".into(),
        }
    }
}

/// One indented line for each obstacle.
struct Listed<'a>(&'a [Obstacle]);

impl fmt::Display for Listed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|Obstacle { path, cause }| write!(f, "\n  {path}: {cause}"))
    }
}
