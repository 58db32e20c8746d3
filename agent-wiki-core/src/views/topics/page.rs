//! One topic's page: its entries by kind, the other notes that mention it, and related topics.

use super::{link, mentions, path};
use crate::markdown::{code_span, escape, marker};
use crate::model::{EntryId, Kind, Page, Standing};
use crate::project::Project;
use crate::project::topics::{Key, Spelling, Topic, aliases};
use crate::views::cite::PageContext;
use crate::views::pages::{conflict_callout, entry_list, newest_first, with_standing};
use std::cmp::Reverse;
use std::collections::BTreeSet;

const MOST_IN_A_SECTION: usize = 12;
const MOST_RELATED: usize = 5;
const MOST_ALIASES: usize = 5;

const SECTIONS: [(Kind, &str); 5] = [
    (Kind::Decision, "Decisions"),
    (Kind::Bug, "Open bugs"),
    (Kind::Question, "Open questions"),
    (Kind::Architecture, "Architecture"),
    (Kind::Prompt, "Prompts and rules"),
];

pub(super) fn render(
    project: &Project,
    topic: &Topic<'_>,
    all: &[Topic<'_>],
    clashes: &[(EntryId, EntryId)],
) -> Page {
    let path = path(project, topic);
    let page = PageContext { project, path: &path };
    let mut body = head(page, topic);

    let is_member = |id: &EntryId| topic.entries.binary_search(id).is_ok();
    let clashes: Vec<_> = clashes.iter().filter(|(a, b)| is_member(a) || is_member(b)).collect();
    let clashing: BTreeSet<_> = clashes.iter().flat_map(|&&(a, b)| [a, b]).collect();
    body.extend(
        clashes.iter().take(MOST_IN_A_SECTION).map(|&&(a, b)| conflict_callout(page, a, b)),
    );

    let mut ids = topic.entries.clone();
    ids.retain(|id| !clashing.contains(id));
    newest_first(project, &mut ids);
    let entries = project.entries();
    let current = with_standing(project, &ids, Standing::Current);
    for (kind, heading) in SECTIONS {
        let of_kind: Vec<_> =
            current.iter().copied().filter(|&id| entries[id].kind == kind).collect();
        body += &section(page, heading, &of_kind);
    }
    body += &section(page, "Historical", &with_standing(project, &ids, Standing::Historical));
    let retired = with_standing(project, &ids, Standing::Retired);
    body += &section(page, "Resolved or no longer current", &retired);
    body += &mentions::section(page, topic);
    body += &related(page, topic, all);
    marker::stamp(path, &body)
}

fn head(page: PageContext<'_>, topic: &Topic<'_>) -> String {
    let title = match topic.spelling {
        Spelling::Code => code_span(topic.name),
        _ => escape(&topic.name.replace('`', "")),
    };
    let Key::Note(id) = topic.key else { return format!("# {title}\n") };
    let others = aliases(&page.project.notes[id]).filter(|alias| *alias != topic.name);
    let others = others.take(MOST_ALIASES).map(escape).collect::<Vec<_>>().join(", ");
    let also = if others.is_empty() { "" } else { ". Also called " };
    format!("# {title}\n\nIts note: {}{also}{others}\n", page.cite_with_caveat(id))
}

fn section(page: PageContext<'_>, heading: &str, ids: &[EntryId]) -> String {
    if ids.is_empty() {
        return String::new();
    }
    let (shown, rest) = ids.split_at(ids.len().min(MOST_IN_A_SECTION));
    let more = match rest.len() {
        0 => String::new(),
        count => format!("\n… and {count} more in the indexes.\n"),
    };
    format!("\n## {heading}\n{}{more}", entry_list(page, shown))
}

/// The topics that share the most entries with this one.
fn related(page: PageContext<'_>, topic: &Topic<'_>, all: &[Topic<'_>]) -> String {
    let shared = |other: &Topic<'_>| {
        topic.entries.iter().filter(|id| other.entries.binary_search(id).is_ok()).count()
    };
    let others = all.iter().enumerate().filter(|(_, other)| other.key != topic.key);
    let mut related: Vec<_> = others.map(|(at, other)| (Reverse(shared(other)), at)).collect();
    related.retain(|&(Reverse(shared), _)| shared > 0);
    related.sort_unstable();
    related.truncate(MOST_RELATED);
    related.sort_unstable_by_key(|&(_, at)| at);
    let links =
        related.iter().map(|&(_, at)| format!("- {}\n", link(page.project, page.path, &all[at])));
    if related.is_empty() {
        return String::new();
    }
    format!("\n## Related topics\n\n{}", links.collect::<String>())
}
