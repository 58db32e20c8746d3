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
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message says what it and its fields are")]
pub enum Refusal {
    #[error("the source \"{folder}\" {what}, and is not one project")]
    SourceTooWide { folder: Utf8PathBuf, what: &'static str },
    #[error("the source \"{folder}\" is a whole vault, and only one project is ever read")]
    SourceIsVault { folder: Utf8PathBuf, example: Utf8PathBuf },
    #[error("the source \"{folder}\" is or holds a projects folder, and only one project is read")]
    SourceHoldsProjects { folder: Utf8PathBuf, example: Utf8PathBuf },
    #[error("the source \"{folder}\" is only a part of the project \"{project}\"")]
    SourceInsideProject { folder: Utf8PathBuf, project: Utf8PathBuf },
    #[error("the source \"{folder}\" lies in the vault \"{vault}\" and is not one of its projects")]
    SourceElsewhereInVault { folder: Utf8PathBuf, vault: Utf8PathBuf },
    #[error("the source \"{folder}\" has a vault below it, \"{vault}\"")]
    VaultBelowSource { folder: Utf8PathBuf, vault: String },
    #[error("the output \"{folder}\" is {what}, not a real folder")]
    OutputIsNoFolder { folder: Utf8PathBuf, what: &'static str },
    #[error("the output \"{folder}\" {fault}")]
    OutputMisplaced { folder: Utf8PathBuf, fault: String, wiki: Utf8PathBuf },
    #[error("the output holds files that agent-wiki did not write, where it would write:{}", Listed(.0))]
    InTheWay(Vec<Obstacle>),
    #[error("\"{0}\" is no path that agent-wiki may write in its output")]
    UnsafePath(String),
    #[error("part of the source cannot be read, so the wiki would lose what it says:{}", Listed(.0))]
    Unreadable(Vec<Obstacle>),
    #[error("the source \"{folder}\" has no notes to compile")]
    NoNotes { folder: Utf8PathBuf },
    #[error("\"{file}\" is gone, but the last compile used it; what it excluded would now be read")]
    ConfigGone { file: Utf8PathBuf },
    #[error("the source holds more than {limit}")]
    OverLimit { limit: &'static str },
    #[error("another run has been writing to \"{folder}\" for more than {seconds} seconds")]
    Locked { folder: Utf8PathBuf, seconds: u64 },
}

impl Refusal {
    /// What would work instead.
    pub fn hint(&self) -> String {
        match self {
            Self::SourceTooWide { .. } => "name the folder of one project's notes with --source".into(),
            Self::SourceIsVault { example, .. } => format!(
                "name one project: --source \"{example}\" (with --projects-dir if the projects are kept elsewhere)"
            ),
            Self::SourceHoldsProjects { example, .. } => {
                format!("name one project: --source \"{example}\"")
            }
            Self::SourceInsideProject { project, .. } => format!("use --source \"{project}\""),
            Self::SourceElsewhereInVault { folder, vault } => {
                let inside = folder.strip_prefix(vault).unwrap_or(folder);
                match inside.parent().filter(|parent| !parent.as_str().is_empty()) {
                    Some(parent) => format!(
                        "if it is a project, add --projects-dir \"{parent}\", or for every command set AGENT_WIKI_PROJECTS_DIR=\"{parent}\""
                    ),
                    None => format!(
                        "if it holds projects, name one: --source \"{}\" --projects-dir \"{inside}\"\nif it is one project, add --projects-dir \".\"",
                        folder.join("<Name>")
                    ),
                }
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
                "notes are .md and .markdown files; check --source, and what a dry run lists as skipped".into()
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
