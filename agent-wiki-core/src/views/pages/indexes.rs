//! The five indexes, one for each kind of entry.

use super::entry_list::{entry_list, full_entry_list, newest_first, with_standing};
use crate::markdown::{escape, marker};
use crate::model::{EntryId, Kind, Origin, Page, Standing};
use crate::parallel;
use crate::project::{Project, clashes, inbox};
use crate::views::cite::PageContext;
use std::collections::BTreeSet;

struct Index {
    path: &'static str,
    subject: &'static str,
    /// The headings over the entries that hold and those that are retired, for a kind with a status.
    sections: Option<(&'static str, &'static str)>,
}

fn index(kind: Kind) -> Index {
    let (path, subject, sections) = match kind {
        Kind::Decision => {
            ("DECISIONS_INDEX.md", "decisions", Some(("Current", "No longer current")))
        }
        Kind::Bug => ("BUGS_INDEX.md", "bugs", Some(("Open", "Resolved"))),
        Kind::Question => ("QUESTIONS_INDEX.md", "questions", Some(("Open", "Answered"))),
        Kind::Architecture => ("ARCHITECTURE_MAP.md", "architecture", None),
        Kind::Prompt => ("PROMPTS_INDEX.md", "prompts and rules for agents", None),
    };
    Index { path, subject, sections }
}

/// The page that lists every entry of a kind.
pub(crate) fn index_path(kind: Kind) -> &'static str {
    index(kind).path
}

pub(crate) fn pages(project: &Project) -> Vec<Page> {
    let shown = inbox::shown_entries(project);
    let mut clashes = clashes::clashing_entries(project);
    clashes.retain(|(a, b)| [a, b].iter().all(|id| shown.binary_search(id).is_ok()));
    parallel::map(Kind::ALL, |_, &kind| page(project, kind, &shown, &clashes))
}

fn page(project: &Project, kind: Kind, shown: &[EntryId], clashes: &[(EntryId, EntryId)]) -> Page {
    let Index { path, subject, sections } = index(kind);
    let page = PageContext { project, path };
    let entries = project.entries();
    let clashes =
        clashes.iter().filter(|&&(a, b)| entries[a].kind == kind || entries[b].kind == kind);
    let clashing: BTreeSet<_> = clashes.clone().flat_map(|&(a, b)| [a, b]).collect();

    let mut ids = shown.to_vec();
    ids.retain(|id| entries[*id].kind == kind && !clashing.contains(id));
    if sections.is_some() {
        newest_first(project, &mut ids);
    } else {
        // A description reads best in the order in which it was written.
        ids.sort_by_key(|&id| entries[id].origin);
    }
    let current = with_standing(project, &ids, Standing::Current);

    let mut body = format!("# {}: {subject}\n", escape(&project.name));
    if let Some((heading, _)) = sections.filter(|_| !ids.is_empty() || !clashing.is_empty()) {
        body += &format!("\n## {heading}\n");
    }
    body.extend(clashes.map(|&(a, b)| conflict_callout(page, a, b)));
    body += &full_entry_list(page, &current);
    if current.is_empty() && clashing.is_empty() {
        body +=
            if ids.is_empty() { "\nNone found in the notes.\n" } else { "\nNone is current.\n" };
    }
    let retired = sections.map_or("No longer current", |(_, heading)| heading);
    for (standing, heading) in [(Standing::Historical, "Historical"), (Standing::Retired, retired)]
    {
        let past = with_standing(project, &ids, standing);
        if !past.is_empty() {
            // A diagram of an earlier state is still worth seeing, and says little as one line.
            let list = if standing == Standing::Historical { full_entry_list } else { entry_list };
            body += &format!("\n## {heading}\n{}", list(page, &past));
        }
    }
    if ids.iter().any(|&id| entries[id].origin == Origin::Captured) {
        body += "\n*Captured* entries come from `INBOX/`, which cannot be rebuilt. Handwritten notes win over them.\n";
    }
    marker::stamp(path.to_owned(), &body)
}

/// Two current entries that contradict each other. It opens with a blank line.
pub(crate) fn conflict_callout(page: PageContext<'_>, a: EntryId, b: EntryId) -> String {
    let mut callout = "\n> [!conflict] These two disagree. Check the notes.\n".to_owned();
    let both = entry_list(page, &[a, b]);
    callout.extend(
        both.lines().skip(1).flat_map(|it| [if it.is_empty() { ">" } else { "> " }, it, "\n"]),
    );
    callout
}
