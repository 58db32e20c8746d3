//! How a command ends: its outcome or its error, and the exit code of each.

use std::fmt::Display;
use std::io;
use std::path::Path;

use agent_wiki_core::Refusal;
use clap::error::{ContextKind, ErrorKind as UsageKind};

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// How a command that ran to its end came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Done,
    /// `--check` found the wiki out of date, or lint found errors.
    Findings,
}

impl Outcome {
    pub(crate) fn exit_code(self) -> u8 {
        match self {
            Self::Done => 0,
            Self::Findings => 1,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ErrorKind {
    /// Wrong usage or configuration, or no such source.
    Usage,
    /// Refused by a safety rule or a limit. Nothing was written.
    Refused,
    /// Failed while reading or writing.
    Failed,
}

/// What went wrong, on which path, and what would work.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub(crate) struct Error {
    pub(crate) kind: ErrorKind,
    pub(crate) message: String,
    pub(crate) hint: Option<String>,
}

impl Error {
    pub(crate) fn usage(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Usage, message: message.into(), hint: None }
    }

    pub(crate) fn refused(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Refused, message: message.into(), hint: None }
    }

    pub(crate) fn failed(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Failed, message: message.into(), hint: None }
    }

    /// `cannot <verb> "<path>": <cause>`.
    pub(crate) fn io(verb: &str, path: impl Display, error: &io::Error) -> Self {
        Self::failed(format!("cannot {verb} \"{path}\": {}", cause(error)))
    }

    pub(crate) fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub(crate) fn exit_code(&self) -> u8 {
        match self.kind {
            ErrorKind::Usage => 2,
            ErrorKind::Refused => 3,
            ErrorKind::Failed => 4,
        }
    }
}

/// The system's words for an error, without its number.
pub(crate) fn cause(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or(&text).to_owned()
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::refused(refusal.to_string()).with_hint(refusal.hint())
    }
}

impl From<clap::Error> for Error {
    fn from(error: clap::Error) -> Self {
        let text = error.to_string();
        if error.kind() == UsageKind::DisplayHelpOnMissingArgumentOrSubcommand {
            return Self::usage(format!("no command was given\n\n{}", text.trim_end()));
        }
        let text = text.strip_prefix("error: ").unwrap_or(&text);
        let (message, rest) = text.split_once("\n\n").unwrap_or((text, ""));
        if error.kind() == UsageKind::UnknownArgument
            && let Some(stray) = error.get(ContextKind::InvalidArg).map(ToString::to_string)
            && Path::new(&stray).is_dir()
        {
            return Self::usage(message).with_hint(format!("use --source \"{stray}\""));
        }
        let advice = rest.lines().map(|line| line.trim().trim_start_matches("tip: "));
        let advice: Vec<&str> = advice.filter(|line| !line.is_empty()).collect();
        let hint = (!advice.is_empty()).then(|| advice.join("\n"));
        Self { hint, ..Self::usage(message.trim_end()) }
    }
}
