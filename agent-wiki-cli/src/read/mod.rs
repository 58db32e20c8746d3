//! All reading: the notes, the settings, the output folder, transcripts and a repository's names.

pub(crate) mod documents;
pub(crate) mod file;
pub(crate) mod folders;
mod guard;
pub(crate) mod inbox;
pub(crate) mod manifest;
pub(crate) mod output;
pub(crate) mod real_path;
pub(crate) mod repo;
pub(crate) mod repository;
pub(crate) mod settings;
pub(crate) mod source;
pub(crate) mod transcripts;
pub(crate) mod walk;
