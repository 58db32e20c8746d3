//! The rules, one to a file that has the rule's name. `build.rs` gives those names to the settings.

mod ambiguous_link;
mod broken_block;
mod broken_heading;
mod broken_link;
mod duplicate_number;
mod edited_page;
mod encoding;
mod long_open;
mod merge_conflict;
mod missing_file;
mod missing_from_index;
mod missing_source;
mod negated_statement;
mod not_in_project;
mod nothing_understood;
mod open_and_fixed;
mod orphan;
mod pending_conflict;
mod reported_correction;
mod secret;
mod stale_wiki;
mod superseded_but_accepted;
mod two_values;
mod unlinked_mention;
mod wanted_note;

pub(super) const ALL: &[super::LintRule] = &[
    broken_link::RULE,
    not_in_project::RULE,
    broken_heading::RULE,
    broken_block::RULE,
    ambiguous_link::RULE,
    orphan::RULE,
    missing_from_index::RULE,
    wanted_note::RULE,
    unlinked_mention::RULE,
    open_and_fixed::RULE,
    reported_correction::RULE,
    superseded_but_accepted::RULE,
    duplicate_number::RULE,
    two_values::RULE,
    negated_statement::RULE,
    pending_conflict::RULE,
    missing_file::RULE,
    long_open::RULE,
    missing_source::RULE,
    stale_wiki::RULE,
    edited_page::RULE,
    merge_conflict::RULE,
    encoding::RULE,
    secret::RULE,
    nothing_understood::RULE,
];

/// The rules that compare the notes with the compiled wiki.
pub(super) const ABOUT_THE_WIKI: &[super::LintRule] =
    &[stale_wiki::RULE, edited_page::RULE, merge_conflict::RULE];
