//! A note's name mentioned without a link. Everyday words that happen to be a name are let be.

use crate::model::{Finding, Inline, NoteId, Severity, Style};
use crate::note::{Block, BlockKind, Note};
use crate::project::parts;
use crate::project::topics;
use crate::views::lint::{LintRule, Survey, quoted};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

pub(super) const RULE: LintRule = LintRule {
    name: "unlinked-mention",
    severity: Severity::Info,
    summary: "A note's name, written as a name, in a note that never links to it",
    check,
};

const LONGEST_NAME: usize = 80;

/// The names to look for, exactly as they are spelled.
#[derive(Default)]
struct Names<'a> {
    /// `None` for a name that several notes have.
    notes: FxHashMap<&'a str, Option<NoteId>>,
    /// For each first word, the lengths of the names that start with it.
    lengths: FxHashMap<&'a str, BTreeSet<usize>>,
}

fn check(survey: &Survey<'_>) -> Vec<Finding> {
    if !survey.has_linking_habit() {
        return Vec::new();
    }
    let project = survey.project;
    let mut names = Names::default();
    for (id, note) in survey.own_notes() {
        if !parts::is_front_page(project, note) && !parts::is_conventional(note) {
            let own_names = [note.name()].into_iter().chain(topics::aliases(note));
            own_names.filter(|name| is_distinctive(name)).for_each(|name| names.add(name, id));
        }
    }
    survey.each_note(|id, note| mentions_in(survey, &names, id, note))
}

fn mentions_in(survey: &Survey<'_>, names: &Names<'_>, id: NoteId, note: &Note) -> Vec<Finding> {
    let linked = survey.project.links().outgoing(id);
    let mut reported = FxHashSet::default();
    let mut findings = Vec::new();
    let prose = note.blocks().filter(|block| is_prose(*block));
    for (text, line) in prose.flat_map(|block| block.inline().lines().zip(block.line()..)) {
        for (start, name, meant) in names.find(text.as_str()) {
            if meant != id
                && linked.binary_search(&meant).is_err()
                && !reported.contains(&meant)
                && is_written_as_name(text, start, name)
                && !note.title().contains(name)
                && !note.path().contains(name)
            {
                reported.insert(meant);
                let path = survey.project.notes[meant].path();
                let message = format!("{} names {path} without a link", quoted(name));
                findings
                    .push(RULE.finding(note.path(), message, "make it a link").at(line).on(name));
            }
        }
    }
    findings
}

impl<'a> Names<'a> {
    fn add(&mut self, name: &'a str, note: NoteId) {
        let known = self.notes.entry(name).or_insert(Some(note));
        *known = known.filter(|&other| other == note);
        self.lengths.entry(first_word(name)).or_default().insert(name.len());
    }

    /// The longest name at each capital letter that starts a word.
    fn find<'t>(&self, text: &'t str) -> impl Iterator<Item = (usize, &'t str, NoteId)> {
        let may_be_capital = |byte: &u8| matches!(byte, b'A'..=b'Z' | 0xc0..);
        let capitals =
            text.bytes().enumerate().filter(move |(_, it)| may_be_capital(it)).map(|(at, _)| at);
        capitals.filter(|&at| !text[..at].ends_with(joins_words)).filter_map(|at| {
            let rest = &text[at..];
            let lengths = self.lengths.get(first_word(rest))?.iter().rev();
            let whole = lengths.filter_map(|&length| rest.split_at_checked(length));
            whole
                .filter(|(_, after)| !continues(after))
                .find_map(|(name, _)| Some((at, name, (*self.notes.get(name)?)?)))
        })
    }
}

/// `Tide Cache`, `Tide cache` and `TideCache`, but not `Cache`, nor `HTML cache`, whose capitals
/// would be there anyway.
fn is_distinctive(name: &str) -> bool {
    let is_capitalised =
        |word: &str| word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase);
    name.len() <= LONGEST_NAME
        && name.starts_with(char::is_uppercase)
        && name.split(' ').any(is_capitalised)
        && (name.contains(' ') || has_inner_capital(name))
        && !topics::is_generic(name)
}

fn has_inner_capital(name: &str) -> bool {
    name.chars().skip(1).any(char::is_uppercase)
}

fn is_prose(block: Block<'_>) -> bool {
    matches!(block.kind(), BlockKind::Paragraph | BlockKind::Item { .. })
}

/// Plain words that are no part of a longer name, and not capitalised just to start a sentence.
fn is_written_as_name(text: Inline<'_>, start: usize, name: &str) -> bool {
    let (before, after) = (&text.as_str()[..start], &text.as_str()[start + name.len()..]);
    let previous = before.strip_suffix(' ').and_then(|it| it.rsplit(' ').next());
    let follows_word = previous.is_some_and(|word| word.ends_with(char::is_alphabetic));
    let follows_name = follows_word
        && previous
            .is_some_and(|word| word.starts_with(char::is_uppercase) && !topics::is_generic(word));
    let precedes_name =
        after.strip_prefix(' ').is_some_and(|it| it.starts_with(char::is_uppercase));
    let mut marks = text.slice(start..start + name.len()).marks();
    (follows_word || has_inner_capital(name))
        && !follows_name
        && !precedes_name
        && !marks.any(|(style, _)| matches!(style, Style::Code | Style::Link(_) | Style::Strike))
}

fn first_word(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric()).next().unwrap_or(text)
}

fn joins_words(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '-' | '_' | '/' | '.' | '#' | '@' | '=')
}

fn continues(after: &str) -> bool {
    after.strip_prefix('.').unwrap_or(after).starts_with(|c| c != '.' && joins_words(c))
}
