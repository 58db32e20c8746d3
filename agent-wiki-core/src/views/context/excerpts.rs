//! The lines of a context for a task or a file, grouped by part and fitted to a budget.

use super::ContextItem;
use super::medium::flat;
use crate::model::{Entry, Inline, Kind, NoteId, Origin, Role, Standing, Status};
use crate::note::{Block, BlockKind};
use crate::project::Project;
use crate::select::{Passage, tells_cause_or_fix};
use crate::standing;
use crate::text::sentences::shorten;
use crate::views::search::citation;
use crate::vocabulary::Class;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

/// How many lines are given of what is finished, historical or retired, each.
const MOST_OF_THE_PAST: usize = 4;
/// In bytes, for the entry and the heading that a line names.
const LONGEST_SUBJECT: usize = 80;
const LONGEST_HEADING: usize = 48;

/// In the order in which they are shown: open matters first, and the past last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Part {
    Bugs,
    Tasks,
    Questions,
    Rules,
    Decisions,
    Passages,
    Lessons,
    Finished,
    Historical,
    Retired,
}

impl Part {
    pub(super) fn of(project: &Project, passage: &Passage<'_>) -> Self {
        let (note, profile) = (&project.notes[passage.note], project.profile(passage.note));
        let block = passage.block(project);
        let facts = block.and_then(|it| project.standings().facts(passage.note, it.id()));
        let task = block
            .into_iter()
            .flat_map(|it| [it].into_iter().chain(it.ancestors()))
            .find_map(|it| match it.kind() {
                BlockKind::Item { task, .. } => task,
                _ => None,
            });
        let is_rule = || {
            let forbids = project.vocabulary().find(&passage.text, Class::PROHIBITION).is_some();
            let is_among_rules = profile.role == Role::Rules
                || facts.is_some_and(|it| it.part == standing::Part::Rules);
            // A tree of files or a code sample is no rule, wherever it stands.
            let is_prose = block.is_some_and(|it| it.kind() != BlockKind::Fence);
            let is_a_log = matches!(profile.role, Role::Changelog | Role::Journal);
            is_prose && (is_among_rules || forbids) && !is_a_log && !profile.role.is_set_aside()
        };
        let is_work = matches!(profile.role, Role::Status | Role::Plan)
            && !note.property("status").is_empty();
        let is_current_note = project.note_validity(passage.note).is_current();
        match (passage.validity.standing, passage.entry.map(|it| (it.kind, it.is_agent_rule))) {
            _ if is_lesson(project, passage) => Self::Lessons,
            (Standing::Retired, _) => Self::Retired,
            (Standing::Historical, _) => Self::Historical,
            (_, Some((Kind::Decision, _))) => Self::Decisions,
            (_, Some((Kind::Bug, _))) => Self::Bugs,
            (_, Some((Kind::Question, _))) => Self::Questions,
            // Only the author gives agents their rules and tasks.
            _ if note.origin != Origin::Stated => Self::Passages,
            (_, Some((_, true))) => Self::Rules,
            _ if !is_current_note || matches!(task, Some('x' | 'X' | '-')) => Self::Finished,
            _ if profile.role != Role::Rules && (task.is_some() || is_work) => Self::Tasks,
            _ if is_rule() => Self::Rules,
            _ => Self::Passages,
        }
    }

    /// Its name in JSON, and its heading.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Bugs => ("bugs", "\n## Open bugs and gotchas\n"),
            Self::Tasks => ("tasks", "\n## Open work\n"),
            Self::Questions => ("questions", "\n## Open questions\n"),
            Self::Rules => ("rules", "\n## Rules for agents\n"),
            Self::Decisions => ("decisions", "\n## Decisions\n"),
            Self::Passages => ("passages", "\n## Passages\n"),
            Self::Lessons => ("lessons", "\n## Causes and fixes of bugs that are gone\n"),
            Self::Finished => ("finished", "\n## From finished work\n"),
            Self::Historical => ("historical", "\n## Historical\n"),
            Self::Retired => ("retired", "\n## No longer current, so not quoted\n"),
        }
    }
}

/// What caused a bug and what fixed it still hold when the bug is gone.
fn is_lesson(project: &Project, passage: &Passage<'_>) -> bool {
    passage.entry.is_some_and(|entry| {
        (entry.kind, entry.status) == (Kind::Bug, Some(Status::Resolved))
            && passage.is_detail_of(entry)
            && passage.block(project).is_some_and(tells_cause_or_fix)
    })
}

/// Lines of one note that stand under the same words, which are said once.
#[derive(Clone)]
struct Group {
    /// What the reader must know first, such as `Proposed: `.
    label: String,
    setting: String,
    /// Each with its text and citation. One that only points to a place has no quotation.
    lines: Vec<(String, Option<ContextItem>)>,
}

/// The lines so far, and the room that is left.
pub(super) struct Excerpts<'a> {
    project: &'a Project,
    room: usize,
    parts: BTreeMap<Part, Vec<Group>>,
    positions: FxHashMap<(Part, NoteId, String, String), usize>,
    said: FxHashSet<String>,
    /// Whether a passage found no room.
    pub(super) has_left_out: bool,
}

impl<'a> Excerpts<'a> {
    pub(super) fn new(project: &'a Project, room: usize) -> Self {
        let (parts, positions, said) = Default::default();
        Self { project, room, parts, positions, said, has_left_out: false }
    }

    /// Takes the passage if it is new and fits.
    pub(super) fn offer(&mut self, part: Part, passage: &Passage<'_>) {
        let new = match part {
            Part::Retired => Group::pointer(self.project, passage),
            _ => Group::quotation(self.project, part, passage),
        };
        let (line, item) = &new.lines[0];
        if !self.said.insert(item.as_ref().map_or(line, |it| &it.text).clone()) {
            return;
        }
        let groups = self.parts.entry(part).or_default();
        let is_full = part >= Part::Finished
            && groups.iter().map(|it| it.lines.len()).sum::<usize>() >= MOST_OF_THE_PAST;
        let key = (part, passage.note, new.label.clone(), new.setting.clone());
        let known = self
            .positions
            .get(&key)
            .copied()
            .filter(|_| !new.setting.is_empty() && part != Part::Historical);
        let cost = match known {
            Some(at) => groups[at].cost_of(&new),
            None => new.text().len() + if groups.is_empty() { part.words().1.len() } else { 0 },
        };
        if is_full || cost > self.room {
            self.has_left_out = true;
            return;
        }
        self.room -= cost;
        match known {
            Some(at) => groups[at].lines.extend(new.lines),
            None => {
                self.positions.insert(key, groups.len());
                groups.push(new);
            }
        }
    }

    pub(super) fn finish(self) -> (String, Vec<ContextItem>) {
        let (mut text, mut items) = (String::new(), Vec::new());
        for (part, groups) in self.parts.into_iter().filter(|(_, groups)| !groups.is_empty()) {
            text += part.words().1;
            for mut group in groups {
                group.lines.sort_by_key(|(_, item)| item.as_ref().map(|it| it.line));
                text += &group.text();
                items.extend(group.lines.into_iter().filter_map(|(_, item)| item));
            }
        }
        (text, items)
    }
}

impl Group {
    /// Where something retired stands, and why it is, for whoever wants its lesson.
    fn pointer(project: &Project, passage: &Passage<'_>) -> Self {
        let place = passage.entry.map(|it| &it.place).filter(|it| it.note == passage.note);
        let (line, end_line) =
            place.map_or((passage.line, passage.end_line), |it| (it.line, it.end_line));
        let cited = citation(project.notes[passage.note].path(), line, end_line);
        let what = passage.entry.map_or("passage", |it| it.kind.name());
        let line = flat(&format!("{what}, {} ({cited})", passage.validity));
        Self {
            label: origin(project, passage).to_owned(),
            setting: String::new(),
            lines: vec![(line, None)],
        }
    }

    fn quotation(project: &Project, part: Part, passage: &Passage<'_>) -> Self {
        let standing = match (part, passage.entry.and_then(Entry::status)) {
            (Part::Historical, _) => flat(&format!("({}) ", passage.validity)),
            (_, Some(Status::Proposed)) => "Proposed: ".to_owned(),
            _ => String::new(),
        };
        let Passage { note, line, end_line, .. } = *passage;
        let (path, text) = (project.notes[note].path().to_owned(), flat(&passage.text));
        let report =
            passage.entry.and_then(Entry::reported).map(|it| format!("; {it}")).unwrap_or_default();
        let cited = flat(&format!("{text} ({}{report})", citation(&path, line, end_line)));
        Self {
            label: [origin(project, passage), &standing].concat(),
            setting: flat(&setting(project, part, passage)),
            lines: vec![(
                cited,
                Some(ContextItem { section: part.words().0, text, path, line, end_line }),
            )],
        }
    }

    /// By how many bytes the text grows with the one line of `other`.
    fn cost_of(&self, other: &Self) -> usize {
        let mut sample =
            Self { lines: self.lines.iter().take(2).cloned().collect(), ..other.clone() };
        let before = sample.text().len();
        sample.lines.extend(other.lines.iter().cloned());
        sample.text().len() - before
    }

    fn text(&self) -> String {
        let Self { label, setting, lines } = self;
        if let [(line, _)] = &lines[..] {
            let setting = if setting.is_empty() { String::new() } else { format!("[{setting}] ") };
            return format!("- {label}{setting}{line}\n");
        }
        let lines: String = lines.iter().flat_map(|(line, _)| ["  - ", line, "\n"]).collect();
        format!("- {label}[{setting}]\n{lines}")
    }
}

fn origin(project: &Project, passage: &Passage<'_>) -> &'static str {
    match project.notes[passage.note].origin {
        Origin::Stated => "",
        Origin::Sourced => "Sourced: ",
        Origin::Captured => "Captured: ",
    }
}

/// What the passage stands under. One from the middle of a decision says little without it.
fn setting(project: &Project, part: Part, passage: &Passage<'_>) -> String {
    let entry = passage.entry.filter(|it| it.status.is_some() || it.is_agent_rule);
    // A lesson's heading is often the bug itself.
    if entry.is_some_and(|entry| !passage.is_detail_of(entry)) || part == Part::Lessons {
        return String::new();
    }
    let note = &project.notes[passage.note];
    let heading = passage.block(project).and_then(Block::heading);
    let heading = heading.filter(|it| entry.is_none_or(|entry| it.id() > entry.place.block));
    let is_titled = passage.text.starts_with(note.title());
    let task = (part == Part::Tasks && !is_titled).then(|| Inline::plain(note.title()));
    let subject =
        entry.map(|entry| entry.text.inline()).or(task).map(|it| shorten(it, LONGEST_SUBJECT));
    let names = subject.into_iter().chain(heading.map(|it| shorten(it.inline(), LONGEST_HEADING)));
    let mut names: Vec<_> =
        names.map(|name| name.as_str().trim_end_matches(['.', ':']).to_owned()).collect();
    names.retain(|name| !name.is_empty());
    names.dedup();
    names.join(" › ")
}
