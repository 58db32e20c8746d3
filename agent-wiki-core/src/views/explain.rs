//! Says for each block of a note which rule made it an entry, or why it was left out.

use crate::extract::{self, Found, Reason, Rule};
use crate::model::{Entry, Kind, Place, Status};
use crate::note::{Block, BlockKind};
use crate::project::Project;
use crate::text::fold::nfc;
use crate::text::sentences::shorten;
use crate::vocabulary::Vocabulary;
use serde::Serialize;
use std::collections::BTreeMap;

/// What became of each block of one note.
#[derive(Debug, Serialize)]
pub struct Explanation {
    /// Relative to the source.
    pub path: String,
    /// In reading order.
    pub blocks: Vec<ExplainedBlock>,
}

/// What became of one heading, paragraph, bullet, row or fence.
#[derive(Debug, Serialize)]
pub struct ExplainedBlock {
    /// Where it starts.
    pub line: u32,
    /// The last line of its own text.
    pub end_line: u32,
    /// Its first words.
    pub text: String,
    /// Set if an entry starts here.
    pub kind: Option<Kind>,
    /// The entry's status, with what other notes say of it.
    pub status: Option<Status>,
    /// The name of the rule that took it, or of the reason that it was left out.
    pub rule: &'static str,
    /// The same in words.
    pub why: String,
    /// How to change the outcome.
    pub hint: Option<&'static str>,
}

const HOW_TO_DROP: &str = "put `<!-- agent-wiki: none -->` above it to leave it out, or words such as \
                           `<!-- agent-wiki: bug resolved -->` to set its kind and status";

/// `None` if the project has no note at `path`.
pub fn explain(project: &Project, path: &str) -> Option<Explanation> {
    let id = project.note_id(&nfc(path))?;
    let note = &project.notes[id];
    let (found, verdicts) = extract::judge(note, id, &Vocabulary::configured(&project.config));
    let mut listed = BTreeMap::new();
    // An answered question comes before the decision that it also is, and wins.
    for entry in project.entries().iter().rev() {
        let places = std::iter::once(&entry.place).chain(&entry.also);
        listed.extend(places.filter(|it| it.note == id).map(|it| (it.block, entry)));
    }
    let taken: BTreeMap<_, _> = found.iter().rev().map(|it| (it.entry.place.block, it)).collect();
    let reasons: BTreeMap<_, _> = verdicts.iter().map(|it| (it.block, it.reason)).collect();
    let mut last_entry: Option<&Place> = None;
    let blocks = note
        .blocks()
        .filter(|it| !it.text().is_empty() || taken.contains_key(&it.id()))
        .map(|block| {
            if let Some(found) = taken.get(&block.id()) {
                last_entry = Some(&found.entry.place)
                    .filter(|it| last_entry.is_none_or(|last| last.end_line <= it.end_line))
                    .or(last_entry);
                return as_entry(block, found, listed.get(&block.id()).copied(), project);
            }
            let mut upwards = std::iter::once(block).chain(block.ancestors());
            let reason = upwards.find_map(|it| {
                taken.get(&it.id()).map(|_| Reason::PartOfEntry).or(reasons.get(&it.id()).copied())
            });
            left_out(block, reason.unwrap_or(Reason::PartOfEntry), last_entry)
        });
    Some(Explanation { path: note.path().to_owned(), blocks: blocks.collect() })
}

fn described(block: Block<'_>, rule: &'static str, why: String) -> ExplainedBlock {
    const OPENING: usize = 72;
    let shown = if block.kind() == BlockKind::Quote {
        block.children().next().unwrap_or(block)
    } else {
        block
    };
    let text = shorten(shown.inline(), OPENING).as_str().to_owned();
    let (line, end_line) = (block.line(), block.last_line().max(block.line()));
    ExplainedBlock { line, end_line, text, kind: None, status: None, rule, why, hint: None }
}

fn as_entry(
    block: Block<'_>,
    found: &Found,
    listed: Option<&Entry>,
    project: &Project,
) -> ExplainedBlock {
    let own = &found.entry;
    let Some(listed) = listed else {
        return described(
            block,
            "index-line",
            "it points at a record that is listed itself".to_owned(),
        );
    };
    let mut why =
        Rule::named(own.rule).map_or("it was filed in the inbox", Rule::description).to_owned();
    if listed.place != own.place {
        why += &format!("; it repeats {}:{}, where it is listed", listed.path(), listed.line());
    }
    if let Some(by) = listed.retired_by.map(|id| &project.entries()[id]) {
        why += &format!("; {}:{} retires it", by.path(), by.line());
    } else if own.status.is_some_and(|it| !matches!(it, Status::Active | Status::Open)) {
        why += match (found.is_inferred, found.states_status) {
            (true, _) => "; it has that status because it gives a fix or an answer",
            (_, true) => "; a mark, a field or a phrase in it or its note gives that status",
            _ => "; it has that status from what it stands under",
        };
    }
    let hint = Rule::named(own.rule).map(|_| match listed.kind {
        Kind::Decision if listed.is_dead() => "put `<!-- agent-wiki: active -->` above it",
        _ if listed.is_dead() => "put `<!-- agent-wiki: open -->` above it",
        _ => HOW_TO_DROP,
    });
    ExplainedBlock {
        kind: Some(listed.kind),
        status: listed.status,
        hint,
        ..described(block, own.rule, why)
    }
}

fn left_out(block: Block<'_>, reason: Reason, last_entry: Option<&Place>) -> ExplainedBlock {
    let why = match (reason, last_entry) {
        (Reason::Groups(kind), _) => format!("it makes what follows of the kind {kind}"),
        (Reason::PartOfEntry, Some(entry)) => {
            format!("it belongs to the entry on line {}", entry.line)
        }
        _ => reason.description().to_owned(),
    };
    ExplainedBlock { hint: reason.hint(), ..described(block, reason.name(), why) }
}
