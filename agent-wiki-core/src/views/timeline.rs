//! `TIMELINE.md`: what was decided, broke and got fixed, newest first.

use super::pages::entry_line;
use crate::markdown::{escape, marker};
use crate::model::{Entry, Kind, Page};
use crate::parallel;
use crate::project::{Project, inbox};
use crate::views::cite::PageContext;
use std::cmp::Reverse;

const PATH: &str = "TIMELINE.md";

/// One page, or none where nothing has a date.
pub(crate) fn pages(project: &Project) -> Vec<Page> {
    let shown = inbox::shown_entries(project).into_iter().map(|id| &project.entries()[id]);
    let mut events: Vec<_> =
        shown.filter_map(|entry| Some((entry.date?, label(entry.kind)?, entry))).collect();
    if events.is_empty() {
        return Vec::new();
    }
    events.sort_by_key(|&(date, _, entry)| (Reverse(date), entry.origin));

    let page = PageContext { project, path: PATH };

    let render = |_, &(date, label, entry): &(_, &str, &Entry)| {
        (date, page.cite_entry(entry), format!("- {label} · {}\n", entry_line(page, entry)))
    };
    let mut body = format!("# {}: timeline\n", escape(&project.name));
    for day in parallel::map_light(&events, render).chunk_by(|a, b| a.0 == b.0) {
        body += &format!("\n## {}\n", day[0].0);
        for group in day.chunk_by(|a, b| a.1 == b.1) {
            body.extend(["\n", &group[0].1, "\n"]);
            body.extend(group.iter().map(|(.., line)| line.as_str()));
        }
    }
    vec![marker::stamp(PATH.to_owned(), &body)]
}

/// Architecture and prompts describe a state. The date of their note is no event.
fn label(kind: Kind) -> Option<&'static str> {
    match kind {
        Kind::Decision => Some("Decision"),
        Kind::Bug => Some("Bug"),
        Kind::Question => Some("Question"),
        Kind::Architecture | Kind::Prompt => None,
    }
}
