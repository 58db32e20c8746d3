//! What sort of note this is: a file for agents, a handover, minutes, a board or jottings.

use super::prompt;
use crate::extract::reading::title::Title;
use crate::extract::scope::Genre;
use crate::note::Note;
use crate::text::head;
use crate::vocabulary::{Class, Vocabulary};

const AGENT_FILES: [&str; 12] = [
    "AGENT",
    "AGENTS",
    "AGENTS.override",
    "CLAUDE",
    "CLAUDE.local",
    "CODEX",
    "GEMINI",
    "HEARTBEAT",
    "QWEN",
    "SOUL",
    "WARP",
    "copilot-instructions",
];

/// The properties by which Cursor and Copilot say when a file of rules applies.
const RULE_KEYS: [&str; 3] = ["alwaysapply", "applyto", "globs"];

const HANDOFF_NAMES: [&str; 6] =
    ["handoff", "handover", "hand-off", "übergabe", "交接", "引き継ぎ"];

const JOTTING_NAMES: [&str; 10] = [
    "todo",
    "devnotes",
    "dev-notes",
    "dev_notes",
    "devlog",
    "journal",
    "scratch",
    "backlog",
    "tasks",
    "brainstorm",
];

pub(super) fn of(note: &Note, name: &Title<'_>, vocabulary: &Vocabulary) -> Option<Genre> {
    let file_name = note.name().to_lowercase();
    let is_called = |names: &[&str]| names.iter().any(|it| file_name.contains(it));
    let is_for_agents = AGENT_FILES.iter().any(|it| it.eq_ignore_ascii_case(&file_name))
        || name.classes.has(Class::RULES)
        || (name.classes.has(Class::RULES_WEAK) && names_agent(note, 24, vocabulary))
        || RULE_KEYS.iter().any(|key| !note.property(key).is_empty());
    if is_for_agents {
        Some(Genre::ForAgents)
    } else if !note.property("kanban-plugin").is_empty() {
        Some(Genre::Kanban)
    } else if is_called(&HANDOFF_NAMES) {
        Some(Genre::Handoff)
    } else if name.classes.has(Class::MEETING)
        || vocabulary.find(note.title(), Class::MEETING).is_some()
    {
        Some(Genre::Meeting)
    } else if prompt::is_skill(note) || names_agent(note, 3, vocabulary) {
        Some(Genre::Handoff)
    } else {
        (file_name == "notes" || is_called(&JOTTING_NAMES)).then_some(Genre::Jottings)
    }
}

/// Whether its name or one of its first blocks names a coding agent.
fn names_agent(note: &Note, blocks: usize, vocabulary: &Vocabulary) -> bool {
    let opening = note.blocks().take(blocks).map(|it| head(it.text(), 240));
    let mut texts = std::iter::once(note.name()).chain(opening);
    texts.any(|it| vocabulary.find(it, Class::AGENT).is_some())
}
