//! Compiles one project's Markdown notes into a small, cited wiki, and answers questions from them.
//! It can do all that the reading commands of `agent-wiki` do.
//!
//! The library is pure. It touches no file, clock, environment or process, and builds for
//! `wasm32-unknown-unknown`. You give it bytes, and the same bytes always give the same answers.
//!
//! ```
//! use agent_wiki_core::{Config, ContextOptions, Filter, Kind, Note, Project};
//!
//! let text = "# Decisions\n\n## Update - 2026-06-15\n\n- Cache tide tables for six hours.\n";
//! let note = Note::read("Decisions.md", text.as_bytes())?;
//! let project = Project::new("Harbour", Config::default(), vec![note]);
//!
//! let entry = &project.entries()[0];
//! assert_eq!((entry.kind(), entry.line()), (Kind::Decision, 5));
//! assert_eq!(entry.date().as_deref(), Some("2026-06-15"));
//!
//! let found = project.search("tide cache", &Filter::default(), 10);
//! assert_eq!(found.results[0].path, "Decisions.md");
//!
//! let briefing = project.context(&ContextOptions::new().budget(500));
//! assert!(briefing.text.contains("Cache tide tables for six hours."));
//! # Ok::<(), agent_wiki_core::Skip>(())
//! ```
//!
//! # Make a project
//!
//! 1. Read the [settings](CONFIG_FILE) with [`Config::from_toml`], or take the default.
//! 2. If you have the notes in hand, [`Note::read`] parses each, with its private text and secrets
//!    removed, and [`Project::new`] puts them together.
//! 3. If you have a folder, walk it and tell a [`ProjectBuilder`] what you meet. It applies
//!    `exclude`, `.gitignore` and the limits as the command does, lets links lead to attachments,
//!    and keeps the names of private files out of every answer. `examples/brief.rs` does that.
//!
//! [`Config::file_access`] says of any one path whether it is read, skipped or private. Choosing the
//! folder is left to you: the library does not refuse a whole vault, as the command does.
//!
//! # Ask it
//!
//! | the command | is | and gives |
//! |---|---|---|
//! | `list` | [`Project::entries`], [`Project::list`] | each [`Entry`], with its [`Standing`] and what replaced it |
//! | `context` | [`Project::context`] | a [`Context`] within a budget |
//! | `search` | [`Project::search`] | [`SearchResults`] |
//! | MCP's `read_note` | [`Project::read_note`] | numbered lines |
//! | `explain` | [`Project::explain`], [`Project::profiles`] | an [`Explanation`], and each note's [`Role`] |
//! | `lint` | [`Project::lint`] | each [`Finding`] |
//! | `graph` | [`Project::graph`] | a [`Graph`] |
//! | `compile` | [`Project::pages`], [`Project::plan`] | each [`Page`], and the [`Plan`] that would put them on disk |
//!
//! A project works out what an answer needs when it is first asked, and keeps it. Results serialise
//! to the JSON that the commands print. Paths are relative to the project's folder, with `/`, and
//! lines count from 1. [`Kind`], [`Status`], [`Standing`], [`Origin`], [`Role`] and [`Severity`]
//! parse from, and display as, their names in that JSON.
//!
//! # When something is wrong
//!
//! A bad note never fails a run. It is left out for a [`SkipReason`], or read as well as it can be,
//! with a [`Finding`] among the [warnings](Project::warnings). Only a [`ConfigError`] and a
//! [`Refusal`] stop one.
//!
//! # What is promised
//!
//! All that these pages show keeps compiling in later releases, which may add fields and variants.
//! The wording of messages and pages may change, and so may the verdicts that are weighed.
//!
//! The feature `parallel` spreads the work over rayon's threads, with the same results.

mod entries;
#[cfg(any(test, feature = "fitting"))]
#[doc(hidden)]
pub mod fitting;
mod import;
#[doc(hidden)]
pub mod internal;
mod links;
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

pub use import::document::DocumentError;
pub use model::config::{CONFIG_FILE, Config, ConfigError};
pub use model::path::OUTPUT_FOLDER;
pub use model::{
    Entry, Finding, Kind, Origin, Page, Place, Role, Severity, Standing, Status, UnknownName,
};
pub use note::{Note, Skip};
pub use plan::{Change, Disk, OnDisk, OutputPath, Plan, Step};
pub use project::{NoteProfile, Project, ProjectBuilder, Skipped};
pub use safety::{Access, Refusal, SkipReason};
pub use select::{Filter, FilterError};
pub use views::context::{Context, ContextItem, ContextOptions, Reader};
pub use views::explain::{ExplainedBlock, Explanation, WeighedSignal, Weighing};
pub use views::graph::{Graph, GraphLink, GraphMeasures, Hub};
pub use views::lint::{LintOptions, LintRule};
pub use views::read_note::{ReadNoteError, ReadOptions};
pub use views::search::{SearchResult, SearchResults};
