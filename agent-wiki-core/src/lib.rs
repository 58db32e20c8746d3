//! Compiles one project's Markdown notes into a small, cited wiki: notes in, pages out.
//!
//! The library is pure. It touches no file, clock, environment or process, and the same notes
//! give the same bytes.
//!
//! ```
//! use agent_wiki_core::{Config, Kind, Note, Project};
//!
//! let text = "# Decisions\n\n## Update - 2026-06-15\n\n- Cache tide tables for six hours.\n";
//! let note = Note::read("Decisions.md", text.as_bytes())?;
//! let project = Project::new("Harbour", Config::default(), vec![note]);
//!
//! let entry = &project.entries()[0];
//! assert_eq!((entry.kind(), entry.line()), (Kind::Decision, 5));
//! assert_eq!(entry.date().as_deref(), Some("2026-06-15"));
//!
//! let pages = project.pages();
//! let index = pages.iter().find(|page| page.path == "DECISIONS_INDEX.md").unwrap();
//! assert!(index.text.contains("- Cache tide tables for six hours."));
//! # Ok::<(), agent_wiki_core::Skip>(())
//! ```
//!
//! The stages, in order:
//!
//! 1. [`Note::read`] decodes a file, hides its private text and parses it into an outline.
//! 2. [`Project::entries`] finds the decisions, bugs, architecture, prompts and questions in each
//!    outline, merges the repeats and works out which still hold.
//! 3. [`Project::pages`] renders the wiki.

mod entries;
#[cfg(any(test, feature = "fitting"))]
#[doc(hidden)]
pub mod fitting;
mod import;
#[doc(hidden)]
pub mod internal;
mod markdown;
mod model;
mod note;
mod parallel;
mod plan;
mod project;
mod roles;
mod safety;
mod select;
mod standing;
mod statements;
mod text;
mod views;
mod vocabulary;
mod weights;

pub use model::config::{Config, ConfigError};
pub use model::{
    Entry, Finding, Kind, Origin, Page, Place, Role, Severity, Standing, Status, UnknownName,
};
pub use note::{Note, Skip};
pub use project::Project;
pub use safety::{Access, SkipReason};
pub use select::{Filter, FilterError};
pub use views::context::{Context, ContextItem, ContextOptions, Reader};
pub use views::search::{SearchResult, SearchResults};
