//! `context --for`: the decisions, bugs and passages that bear on one task or file.

use super::medium::{Medium, Writer, flat};
use super::{Reader, TERSE_BELOW};
use crate::model::{BlockId, Entry, Kind, NoteId, Origin, Status};
use crate::project::Project;
use crate::select::{Filter, Passage, Query, only_points, rank, tells_cause_or_fix};
use crate::text::fold::letters;
use crate::text::head;
use crate::text::sentences::shorten;
use crate::views::search::citation;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

/// A passage that scores less than this share of the best one only shares a word with the task.
const LEAST_SHARE: f32 = 0.35;
/// About the shortest line, in bytes, which bounds how many passages are worth ranking.
const SHORT_LINE: usize = 60;
/// How many places of dead entries are pointed to.
const MOST_POINTERS: usize = 5;
/// In bytes, for the entry and the heading that a line names.
const LONGEST_SUBJECT: usize = 80;
const LONGEST_HEADING: usize = 48;

/// In the order in which they are shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Part {
    Rules,
    Decisions,
    Bugs,
    Questions,
    Passages,
    Lessons,
    Dead,
}

/// Passages of one note that stand under the same words, which are said once.
struct Group {
    note: NoteId,
    /// What the reader must know first, such as `Proposed: `.
    standing: &'static str,
    setting: String,
    /// Each passage's first line, and its text with the citation.
    lines: Vec<(u32, String)>,
}

/// The best passages in at most `bytes`, where those hold at least the opening and closing lines.
pub(super) fn text(
    project: &Project,
    task: &str,
    folder: &str,
    reader: Reader,
    bytes: usize,
) -> String {
    let medium = Medium::Text { folder, reader };
    let writer = Writer { project, medium, is_terse: bytes < TERSE_BELOW };
    let mut text = writer.text_opening("context for the task", folder);
    let passages = bearing_on(project, task, bytes / SHORT_LINE + 1);
    let found = passages.len();

    let mut room = bytes.saturating_sub(text.len() + closing(found, found, reader).len());
    let mut parts: BTreeMap<Part, Vec<Group>> = BTreeMap::new();
    let mut positions = FxHashMap::default();
    let mut shown = 0;
    for passage in passages {
        let entry = passage.entry;
        let (part, new) = match entry {
            _ if is_lesson(project, &passage) => {
                (Part::Lessons, quotation(project, &passage, None))
            }
            Some(entry) if entry.is_dead() => (Part::Dead, pointer(project, entry)),
            _ => (Part::of(entry), quotation(project, &passage, entry)),
        };
        let groups = parts.entry(part).or_default();
        if part == Part::Dead && groups.len() == MOST_POINTERS {
            continue;
        }
        let key = (part, new.note, new.standing, new.setting.clone());
        let known: Option<usize> = positions.get(&key).copied().filter(|_| !new.setting.is_empty());
        let cost = match known {
            Some(at) => groups[at].cost_of(&new),
            None => new.text().len() + if groups.is_empty() { part.heading().len() } else { 0 },
        };
        let Some(left) = room.checked_sub(cost) else { continue };
        (room, shown) = (left, shown + 1);
        match known {
            Some(at) => groups[at].lines.extend(new.lines),
            None => {
                positions.insert(key, groups.len());
                groups.push(new);
            }
        }
    }
    for (part, groups) in parts.iter().filter(|(_, groups)| !groups.is_empty()) {
        text.push_str(part.heading());
        text.extend(groups.iter().map(Group::text));
    }
    text + &closing(found, found - shown, reader)
}

impl Group {
    /// By how many bytes the text grows with the one line of `other`.
    fn cost_of(&self, other: &Self) -> usize {
        let lines = self.lines.iter().take(2).cloned();
        let mut sample = Self { lines: lines.collect(), setting: self.setting.clone(), ..*self };
        let before = sample.text().len();
        sample.lines.extend(other.lines.iter().cloned());
        sample.text().len() - before
    }

    fn text(&self) -> String {
        let Self { standing, setting, .. } = self;
        if let [(_, line)] = &self.lines[..] {
            let setting = if setting.is_empty() { String::new() } else { format!("[{setting}] ") };
            return format!("- {standing}{setting}{line}\n");
        }
        let mut lines: Vec<_> = self.lines.iter().collect();
        lines.sort();
        let lines: String = lines.into_iter().flat_map(|(_, line)| ["  - ", line, "\n"]).collect();
        format!("- {standing}[{setting}]\n{lines}")
    }
}

/// The best first, but the captured after all others. A dead entry comes once.
fn bearing_on<'a>(project: &'a Project, task: &str, limit: usize) -> Vec<Passage<'a>> {
    let mut passages = rank(project, &Query::parse(task), &Filter::new(), limit).passages;
    // A table of contents also names what is dead, and says nothing of it.
    passages
        .retain(|it| it.entry.is_some() || !only_points(project.notes[it.note].block(it.block)));
    attribute_echoes(project, &mut passages);
    let least = passages.first().map_or(0.0, |best| best.score * LEAST_SHARE);
    let mut seen = FxHashSet::default();
    passages.retain(|passage| {
        let dead = passage.entry.filter(|it| it.is_dead());
        let dead = dead.filter(|_| !is_lesson(project, passage));
        passage.score >= least && dead.is_none_or(|it| seen.insert((it.place.note, it.place.block)))
    });
    passages.sort_by_key(|passage| project.notes[passage.note].origin == Origin::Captured);
    passages
}

/// Counts a passage of no entry as part of a dead one, if one of its blocks opens in the same words.
fn attribute_echoes<'a>(project: &'a Project, passages: &mut [Passage<'a>]) {
    /// In bytes of letters. Fewer could be the same by chance.
    const OPENING: usize = 30;
    let opening = |text: &str| {
        let letters = letters(head(text, 4 * OPENING));
        (letters.len() >= OPENING).then(|| head(&letters, OPENING).to_owned())
    };
    let dead = project.entries().iter().filter(|entry| entry.is_dead());
    let dead: FxHashMap<String, &Entry> =
        dead.filter_map(|entry| Some((opening(entry.text())?, entry))).collect();
    for passage in passages.iter_mut().filter(|passage| passage.entry.is_none()) {
        let note = &project.notes[passage.note];
        let blocks = (passage.block..note.blocks().len() as BlockId).map(|id| note.block(id));
        passage.entry = blocks
            .take_while(|block| block.line() <= passage.end_line)
            .find_map(|block| dead.get(&opening(block.text())?).copied());
    }
}

/// What caused a bug and what fixed it still hold when the bug is gone.
fn is_lesson(project: &Project, passage: &Passage<'_>) -> bool {
    passage.entry.is_some_and(|entry| {
        (entry.kind, entry.status) == (Kind::Bug, Some(Status::Resolved))
            && passage.is_detail_of(entry)
            && tells_cause_or_fix(project.notes[passage.note].block(passage.block))
    })
}

impl Part {
    /// For a passage that is not dead.
    fn of(entry: Option<&Entry>) -> Self {
        match entry.map(|entry| (entry.kind, entry)) {
            // Only the author gives agents their rules.
            Some((_, entry)) if entry.is_agent_rule && entry.origin == Origin::Stated => {
                Self::Rules
            }
            Some((Kind::Decision, _)) => Self::Decisions,
            Some((Kind::Bug, _)) => Self::Bugs,
            Some((Kind::Question, _)) => Self::Questions,
            _ => Self::Passages,
        }
    }

    fn heading(self) -> &'static str {
        match self {
            Self::Rules => "\n## Rules for agents\n",
            Self::Decisions => "\n## Decisions\n",
            Self::Bugs => "\n## Open bugs and gotchas\n",
            Self::Questions => "\n## Open questions\n",
            Self::Passages => "\n## Passages\n",
            Self::Lessons => "\n## Causes and fixes of bugs that are gone\n",
            Self::Dead => "\n## No longer current, so not quoted\n",
        }
    }
}

/// Where a dead entry stands, for whoever wants its lesson.
fn pointer(project: &Project, entry: &Entry) -> Group {
    let cite = |it: &Entry| flat(&citation(it.path(), it.place.line, it.place.end_line));
    let status = entry.status.map_or("", Status::name);
    let successor = entry.retired_by.map(|id| format!(", see {}", cite(&project.entries()[id])));
    let line =
        format!("{status} {}{} ({})", entry.kind, successor.unwrap_or_default(), cite(entry));
    Group {
        note: entry.place.note,
        standing: if entry.origin == Origin::Captured { "captured, " } else { "" },
        setting: String::new(),
        lines: vec![(entry.place.line, line)],
    }
}

fn quotation(project: &Project, passage: &Passage<'_>, entry: Option<&Entry>) -> Group {
    let standing = match (project.notes[passage.note].origin, entry.and_then(Entry::status)) {
        (Origin::Captured, _) => "Captured: ",
        (Origin::Sourced, _) => "Sourced: ",
        (_, Some(Status::Proposed)) => "Proposed: ",
        _ => "",
    };
    let setting = flat(&setting(project, passage, entry.filter(|entry| entry.status.is_some())));
    let cited = citation(project.notes[passage.note].path(), passage.line, passage.end_line);
    let report = entry.and_then(Entry::reported).map(|it| format!("; {it}")).unwrap_or_default();
    let line = flat(&format!("{} ({cited}{report})", passage.text));
    Group { note: passage.note, standing, setting, lines: vec![(passage.line, line)] }
}

/// What the passage stands under. One from the middle of a decision says little without it.
fn setting(project: &Project, passage: &Passage<'_>, entry: Option<&Entry>) -> String {
    // A lesson's heading is often the bug itself.
    if entry.is_some_and(|entry| !passage.is_detail_of(entry)) || is_lesson(project, passage) {
        return String::new();
    }
    let heading = project.notes[passage.note].block(passage.block).heading();
    let heading = heading.filter(|it| entry.is_none_or(|entry| it.id() > entry.place.block));
    let subject = entry.map(|entry| shorten(entry.text.inline(), LONGEST_SUBJECT));
    let names = subject.into_iter().chain(heading.map(|it| shorten(it.inline(), LONGEST_HEADING)));
    let names = names.map(|name| name.as_str().trim_end_matches(['.', ':']).to_owned());
    names.filter(|name| !name.is_empty()).collect::<Vec<_>>().join(" › ")
}

fn closing(found: usize, left_out: usize, reader: Reader) -> String {
    let (search, context) = match reader {
        Reader::Shell => ("`agent-wiki search`", "`agent-wiki context`"),
        Reader::Mcp => ("the `search` tool", "`context` without `for`"),
    };
    match (found, left_out) {
        (0, _) => {
            format!("\nNothing in the notes matches. For what holds in general: {context}.\n")
        }
        (_, 0) => format!("\nMore: {search}.\n"),
        _ => format!("\nWeaker matches were left out. More: {search}.\n"),
    }
}
