//! The context's last lines: what was left out, and how to get it.

use super::gather::{Gathered, is_key_rule};
use super::line::{Line, Part};
use super::medium::{Medium, Writer};
use super::{PAGE, Reader};
use crate::markdown::link_to_page;
use crate::model::{Entry, Kind, Origin, Page};
use crate::project::Project;
use crate::views::pages::{SUMMARY_INDEX, index_path};

/// Pages that no count leads to, with the names that links give them.
const FURTHER_PAGES: [(&str, &str); 2] =
    [("TIMELINE.md", "timeline"), ("TOPICS/index.md", "topics")];

/// How many of each sort of thing the context does not show.
#[derive(Clone)]
pub(super) struct LeftOut {
    current: Vec<Count>,
    dead: Vec<Count>,
    is_captured_left_out: bool,
}

#[derive(Clone, Copy)]
struct Count {
    number: usize,
    /// For one, and for several.
    names: [&'static str; 2],
    /// The page that lists them.
    page: &'static str,
}

impl LeftOut {
    /// `shown` holds the lines of each part. With none, this is the longest closing possible.
    pub(super) fn handwritten(project: &Project, all: &Gathered<'_>, shown: &[&[Line]]) -> Self {
        let part = |part: Part| shown.get(part as usize).copied().unwrap_or_default();
        let count = |kind: Kind, names, wanted: &dyn Fn(&Entry) -> bool| {
            let stated = all.entries.iter().filter(|it| it.origin == Origin::Stated);
            let number = stated.filter(|it| it.kind == kind && wanted(it)).count();
            Count { number, names, page: index_path(kind) }
        };
        let current = |kind: Kind, of: &[Part], names| {
            let all = count(kind, names, &|entry| !entry.is_dead() && !is_key_rule(project, entry));
            let quotes = of.iter().flat_map(|&it| part(it)).filter_map(Line::as_quote);
            Count { number: all.number - quotes.filter(|it| it.kind == Some(kind)).count(), ..all }
        };
        let dead = |kind: Kind, names| count(kind, names, &Entry::is_dead);
        let key_rules = if all.has_key_rules { all.lines[Part::Rules as usize].len() } else { 0 };
        let key_rules = key_rules.saturating_sub(part(Part::Rules).len());
        let notes = all.notes - part(Part::Notes).iter().filter_map(Line::as_note).count();
        Self {
            current: vec![
                Count { number: key_rules, names: ["key rule", "key rules"], page: "" },
                current(Kind::Question, &[Part::Questions], ["open question", "open questions"]),
                current(Kind::Decision, &[Part::Decisions], ["decision", "decisions"]),
                current(Kind::Bug, &[Part::Bugs], ["open bug", "open bugs"]),
                current(
                    Kind::Architecture,
                    &[Part::Architecture],
                    ["architecture entry", "architecture entries"],
                ),
                current(
                    Kind::Prompt,
                    &[Part::Rules, Part::Prompts],
                    ["prompt or rule", "prompts and rules"],
                ),
                Count { number: notes, names: ["note", "notes"], page: SUMMARY_INDEX },
            ],
            dead: vec![
                dead(Kind::Bug, ["fixed bug and its lesson", "fixed bugs and their lessons"]),
                dead(
                    Kind::Decision,
                    ["replaced or rejected decision", "replaced or rejected decisions"],
                ),
                dead(Kind::Question, ["answered question", "answered questions"]),
            ],
            is_captured_left_out: false,
        }
    }

    pub(super) fn with_captured(&self, all: &Gathered<'_>, shown: &[&[Line]]) -> Self {
        let captured = all.entries.iter().filter(|entry| entry.origin == Origin::Captured).count();
        let is_captured_left_out = captured > shown[Part::Captured as usize].len();
        Self { is_captured_left_out, ..self.clone() }
    }

    pub(super) fn text(&self, writer: Writer<'_>) -> String {
        let mut named = if writer.is_terse { self.in_brief() } else { self.in_full(writer.medium) };
        named.extend(self.is_captured_left_out.then(|| "captured entries".to_owned()));
        let more = how_to_get_more(writer);
        match named.join(", ").as_str() {
            "" => format!("\n{more}\n"),
            named => format!("\nLeft out: {named}. {more}\n"),
        }
    }

    fn in_full(&self, medium: Medium<'_>) -> Vec<String> {
        let counts = self.current.iter().chain(&self.dead).filter(|count| count.number > 0);
        let name = |count: &Count| match medium {
            Medium::Page { .. } if !count.page.is_empty() => {
                link_to_page(&count.words(), PAGE, count.page)
            }
            _ => count.words(),
        };
        counts.map(name).collect()
    }

    fn in_brief(&self) -> Vec<String> {
        let sum = |counts: &[Count], names| {
            let entries = counts.iter().filter(|count| count.page != SUMMARY_INDEX);
            Count { number: entries.map(|count| count.number).sum(), names, page: "" }
        };
        let counts = [
            sum(&self.current, ["current entry", "current entries"]),
            sum(&self.dead[..1], ["fixed bug", "fixed bugs"]),
            sum(&self.dead[1..], ["past entry", "past entries"]),
        ];
        counts.iter().filter(|count| count.number > 0).map(Count::words).collect()
    }
}

impl Count {
    fn words(&self) -> String {
        format!("{} {}", self.number, self.names[usize::from(self.number != 1)])
    }
}

fn how_to_get_more(writer: Writer<'_>) -> String {
    let words = match (writer.medium, writer.is_terse) {
        (Medium::Page { .. }, true) => "The indexes beside this page have all.",
        (Medium::Page { others }, false) => return further_pages(others),
        (Medium::Text { reader: Reader::Shell, .. }, true) => {
            "More: `agent-wiki list`, `agent-wiki search`."
        }
        (Medium::Text { reader: Reader::Shell, .. }, false) => {
            "For more, with the folder above as `--source`: `agent-wiki search \"a question\"`, \
             `agent-wiki context --for \"a task or file\"`, `agent-wiki list --kind bug`."
        }
        (Medium::Text { reader: Reader::Mcp, .. }, true) => "More: the `list` and `search` tools.",
        (Medium::Text { reader: Reader::Mcp, .. }, false) => {
            "For more, the tools: `search`, `list`, `read_note`, and `context` with `for`."
        }
    };
    words.to_owned()
}

fn further_pages(others: &[Page]) -> String {
    let written = FURTHER_PAGES.iter().filter(|(path, _)| others.iter().any(|it| it.path == *path));
    let links = written.map(|(path, name)| format!(", the {}", link_to_page(name, PAGE, path)));
    format!(
        "For more, see the indexes beside this page{}, or run `agent-wiki search \"a question\"`.",
        links.collect::<String>()
    )
}
