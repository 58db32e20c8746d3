//! The flags and value parsers that several commands share.

use std::ffi::OsString;

use agent_wiki_core::{Kind, Status};
use camino::{Utf8Path, Utf8PathBuf};
use clap::ValueHint;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

/// Where the notes are.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Finding the project")]
pub(crate) struct SourceArgs {
    /// The folder of one project's notes [default: inferred from the current folder]
    ///
    /// Without it: the project that the current folder is in; else the one project in the current
    /// repository, such as a docs/ with a wiki; else the vault's project that is named like the
    /// repository or lists it under `repos`; else the current folder. `agent-wiki status` says which.
    #[arg(long, env = "AGENT_WIKI_SOURCE", value_name = "DIR", value_hint = ValueHint::DirPath)]
    #[arg(hide_env_values = true, value_parser = path)]
    pub(crate) source: Option<Utf8PathBuf>,

    /// A vault in which to look for the project of the current repository
    ///
    /// To name it once, put vault = '~/Vault' in ~/.config/agent-wiki/config.toml.
    #[arg(long, env = "AGENT_WIKI_VAULT", value_name = "DIR", value_hint = ValueHint::DirPath)]
    #[arg(hide_env_values = true, value_parser = path)]
    pub(crate) vault: Option<Utf8PathBuf>,

    /// The vault's folder of projects, or "." for its top; repeatable [default: one called "Projects"]
    #[arg(long = "projects-dir", env = "AGENT_WIKI_PROJECTS_DIR", value_name = "DIR")]
    #[arg(hide_env_values = true, value_parser = path)]
    pub(crate) projects_dirs: Vec<Utf8PathBuf>,
}

/// A variable that is set to nothing counts as not set.
impl SourceArgs {
    pub(crate) fn source(&self) -> Option<&Utf8Path> {
        self.source.as_deref().filter(is_set)
    }

    pub(crate) fn vault(&self) -> Option<&Utf8Path> {
        self.vault.as_deref().filter(is_set)
    }

    pub(crate) fn projects_dirs(&self) -> impl Iterator<Item = &Utf8Path> {
        self.projects_dirs.iter().map(Utf8PathBuf::as_path).filter(is_set)
    }
}

fn is_set(path: &&Utf8Path) -> bool {
    !path.as_str().is_empty()
}

/// Takes an empty path too, because a variable that is set to nothing is not meant as an error.
fn path(text: &str) -> Result<Utf8PathBuf, std::convert::Infallible> {
    Ok(text.into())
}

/// Parses `--kind`. The plural is taken too.
pub(crate) fn kind_parser() -> impl TypedValueParser<Value = Kind> {
    let plurals = ["decisions", "bugs", "architectures", "prompts", "questions"];
    let values = Kind::ALL.iter().map(move |kind| {
        let plural = plurals.into_iter().filter(|plural| plural.starts_with(kind.name()));
        PossibleValue::new(kind.name()).aliases(plural)
    });
    PossibleValuesParser::new(values).try_map(|word| {
        Kind::ALL.iter().copied().find(|kind| word.starts_with(kind.name())).ok_or("no such kind")
    })
}

/// Parses `--status`.
pub(crate) fn status_parser() -> impl TypedValueParser<Value = Status> {
    PossibleValuesParser::new(Status::ALL.iter().map(|status| status.name())).try_map(|word| {
        Status::ALL.iter().copied().find(|status| word == status.name()).ok_or("no such status")
    })
}

/// How a failure is reported. It is read from the raw arguments, which may not parse.
pub(crate) struct Manner {
    pub(crate) json: bool,
    pub(crate) hook: bool,
}

impl Manner {
    pub(crate) fn of(arguments: &[OsString]) -> Self {
        let flags: Vec<_> =
            arguments.iter().map(|it| it.to_string_lossy()).take_while(|it| it != "--").collect();
        let has = |flag: &str| {
            let named = |it: &str| it == flag || it.split_once('=').is_some_and(|it| it.0 == flag);
            flags.iter().any(|it| named(it))
        };
        let format_json = flags.windows(2).any(|pair| pair == ["--format", "json"]);
        Self { json: has("--json") || has("--format=json") || format_json, hook: has("--hook") }
    }
}
