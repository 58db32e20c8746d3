//! What the tests share.

use agent_wiki_core::{Config, Note, Project};
use proptest::test_runner::RngSeed;

/// A project called Harbour, from pairs of path and Markdown. Skipped notes are left out.
pub(crate) fn project(notes: &[(&str, &str)]) -> Project {
    let notes = notes.iter().filter_map(|(path, text)| Note::read(path, text.as_bytes()).ok());
    Project::new("Harbour", Config::default(), notes.collect())
}

/// The text of one page of the project's wiki.
#[track_caller]
pub(crate) fn page(project: &Project, path: &str) -> String {
    let found = project.pages().into_iter().find(|page| page.path == path);
    found.unwrap_or_else(|| panic!("no page {path}")).text
}

/// Settings under which a property test is quick and repeats exactly.
pub(crate) fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        ..Default::default()
    }
}
