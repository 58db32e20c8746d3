//! How an inbox note holds its entries: one bullet each, in sections with fixed headings.
//!
//! Only this file reads them back, so neither a quoted prompt nor a later change to the rules for
//! notes alters what a filed note says.

use crate::model::{Entry, Kind, NoteId, Rich, Status, Style};
use crate::note::{Block, BlockKind, Note};
use crate::text::sentences::shorten;
use jiff::civil::Date;

pub(crate) const REMEMBERED_RULE: &str = "remembered";
const CAPTURED_RULE: &str = "captured";
/// How the paragraph below a remembered note's title opens.
pub(crate) const REMEMBERED_ON: &str = "Remembered on ";
/// What stands before the session's id, in the paragraph below a captured note's title.
pub(crate) const SESSION_ID: &str = ". Session ";
const LONGEST_ENTRY: usize = 600;

const HEADINGS: [(Kind, &str); 5] = [
    (Kind::Decision, "Decisions"),
    (Kind::Bug, "Bugs"),
    (Kind::Question, "Open threads"),
    (Kind::Architecture, "Architecture"),
    (Kind::Prompt, "Rules for agents"),
];

/// The first label of a status is the one that is written.
const LABELS: [(Status, &str); 6] = [
    (Status::Proposed, "Proposed:"),
    (Status::Rejected, "Rejected:"),
    (Status::Superseded, "Superseded:"),
    (Status::Resolved, "Resolved:"),
    (Status::Resolved, "Fixed:"),
    (Status::Resolved, "Answered:"),
];

pub(crate) fn heading(kind: Kind) -> &'static str {
    HEADINGS.iter().find(|(known, _)| *known == kind).map_or("", |(_, heading)| heading)
}

/// The line for one entry.
pub(crate) fn bullet(status: Option<Status>, text: &str) -> String {
    let is_labelled =
        LABELS.iter().any(|(_, label)| text.trim_start_matches('*').starts_with(label));
    match LABELS.iter().find(|(known, _)| Some(*known) == status) {
        Some((_, label)) if !is_labelled => format!("- *{label}* {text}\n"),
        _ => format!("- {text}\n"),
    }
}

/// What follows a label such as `Fixed:` at the start of a line.
pub(crate) fn after_resolved_label(line: &str) -> Option<&str> {
    let mut labels = LABELS.iter().filter(|(status, _)| *status == Status::Resolved);
    labels.find_map(|(_, label)| {
        let (opening, rest) = line.split_at_checked(label.len())?;
        opening.eq_ignore_ascii_case(label).then_some(rest)
    })
}

/// The paragraphs between a filed note's title and its first section.
pub(super) fn preamble(note: &Note) -> impl Iterator<Item = &str> {
    let top = note.blocks().take_while(|block| block.kind() != BlockKind::Heading { level: 2 });
    top.filter(|block| block.kind() == BlockKind::Paragraph).map(Block::text)
}

/// The day that opens a filed note's name. A renamed note still gives it below its title.
pub(crate) fn filed_on(note: &Note) -> Option<Date> {
    let day = |text: &str| text.get(..10)?.parse().ok();
    day(note.name()).or_else(|| preamble(note).next()?.split(' ').find_map(day))
}

/// The entries of a note that `capture` or `remember` filed.
pub(crate) fn entries(note: &Note, id: NoteId) -> Vec<Entry> {
    let filed_on = filed_on(note);
    let is_remembered = preamble(note).any(|it| it.starts_with(REMEMBERED_ON))
        || note.name().contains("-remembered-");
    let mut entries = Vec::new();
    for section in note.blocks().filter(|block| block.kind() == BlockKind::Heading { level: 2 }) {
        let known = HEADINGS.iter().find(|(_, heading)| *heading == section.text());
        let Some(&(kind, _)) = known else { continue };
        let is_entry = |block: &Block| block.is_item() && block.ancestors().all(Block::is_heading);
        for item in section.descendants().filter(is_entry) {
            let (status, text) = read_item(kind, item);
            if text.as_str().is_empty() {
                continue;
            }
            let text =
                if status.is_some_and(Status::is_dead) { text } else { text.without_struck() };
            let rule = if is_remembered { REMEMBERED_RULE } else { CAPTURED_RULE };
            entries.push(Entry {
                status,
                date: item.heading().and_then(day_in).or(filed_on),
                is_agent_rule: kind == Kind::Prompt,
                ..Entry::new(kind, text, note.place(id, item), note.origin, rule)
            });
        }
    }
    entries
}

/// A person retires an entry by labelling it, striking it out or ticking it off.
fn read_item(kind: Kind, item: Block) -> (Option<Status>, Rich) {
    let (current, retired) = match kind {
        Kind::Decision => (Some(Status::Active), Status::Superseded),
        Kind::Bug | Kind::Question => (Some(Status::Open), Status::Resolved),
        Kind::Architecture | Kind::Prompt => (None, Status::Superseded),
    };
    let text = item.inline();
    let label = LABELS.iter().find(|(_, label)| text.as_str().starts_with(label));
    let text = label.map_or(text, |(_, label)| text.after(label.len()).trim());
    let is_ticked = matches!(item.kind(), BlockKind::Item { task: Some('x' | 'X'), .. });
    let status = match label {
        Some((Status::Rejected, _)) if kind == Kind::Decision => Some(Status::Rejected),
        _ if text.has_style_at(Style::Strike, 0) => Some(retired),
        _ if is_ticked && retired == Status::Resolved => Some(retired),
        Some((Status::Resolved, _)) if kind == Kind::Decision => current,
        Some((status, _)) if kind == Kind::Decision => Some(*status),
        Some((status, _)) if status.is_dead() => Some(retired),
        _ => current,
    };
    (status, shorten(text, LONGEST_ENTRY))
}

/// The date that ends a heading such as `The agent, 2026-06-15`.
fn day_in(heading: Block) -> Option<Date> {
    heading.text().rsplit(' ').next()?.parse().ok()
}
