//! Finds the signs by which people hide text, in one pass.

use super::code::{Code, Setting};
use crate::note::line::{line_start, lines_from, list_marker};
use crate::note::properties::is_private_field;
use crate::text::head;
use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};
use memchr::memmem::Finder;
use std::ops::Range;
use std::sync::LazyLock;

/// One of these stands in every sign. Words lack their first letter, so that it may be a capital.
/// `%%` is looked for alone: one clue of two bytes would make the search stop all over prose.
const CLUES: [&str; 20] = [
    "<!--",
    "<!—",
    "<!–",
    "-->",
    "—>",
    "–>",
    "{/*",
    "*/}",
    "]: #",
    "]: <>",
    "rivate",
    "RIVATE",
    "N_COMMENT",
    "D_COMMENT",
    "comment %}",
    "onfidential",
    "t-wiki",
    "t_wiki",
    "t-Wiki",
    "twiki",
];

static FINDER: LazyLock<AhoCorasick> = LazyLock::new(|| {
    let mut builder = AhoCorasick::builder();
    builder.match_kind(MatchKind::LeftmostFirst).kind(Some(AhoCorasickKind::NoncontiguousNFA));
    builder.build(CLUES).expect("the clues are few")
});

static PERCENTS: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new("%%"));

/// A pair of signs that hides what stands between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pair {
    /// `<!-- … -->`, also where an editor has made the hyphens a dash.
    Html,
    /// `<private>…</private>`
    Private,
    /// `{/* … */}`
    Mdx,
    /// Logseq's `#+BEGIN_COMMENT`.
    Logseq,
    /// Jekyll's `{% comment %}`.
    Liquid,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sign {
    Percents,
    Open(Pair),
    Close(Pair),
    /// `[//]: # (a comment)`
    Definition,
    /// `#private`, `[!private]` or `private:: true`.
    Tag,
    /// A word that may be part of a property.
    Word,
}

pub(super) struct Mark {
    pub(super) sign: Sign,
    pub(super) range: Range<usize>,
    /// Its line, without the line end.
    pub(super) line: Range<usize>,
    /// Whether only quote marks, indentation and a bullet stand before it.
    pub(super) opens_line: bool,
    pub(super) setting: Setting,
}

impl Mark {
    pub(super) fn is_in_code(&self) -> bool {
        self.setting != Setting::Prose
    }
}

/// In order. None where nothing could be hidden.
pub(super) fn find(text: &str) -> Vec<Mark> {
    let clues = clues(text);
    let mut marks: Vec<Mark> = Vec::with_capacity(clues.len());
    let (mut line, mut first) = (0..0, 0);
    for (at, clue) in clues {
        if at >= line.end {
            let start = line_start(text, at);
            let found = lines_from(text, start).next().unwrap_or_default();
            line = start..start + found.whole.len();
            first = line.end - list_marker(found.content).map_or(found.content, |it| it.rest).len();
        }
        let (before, after) = (&text[line.start..at], &text[at + clue.len()..line.end]);
        let Some((sign, lead, tail)) = classify(before, clue, after) else { continue };
        let range = at - lead..at + clue.len() + tail;
        if marks.last().is_none_or(|last| last.range.end <= range.start) {
            let (opens_line, line) = (range.start == first, line.clone());
            marks.push(Mark { sign, range, line, opens_line, setting: Setting::Prose });
        }
    }
    // A diagram's arrows alone are no reason to look for code.
    if marks.iter().all(|mark| mark.sign == Sign::Close(Pair::Html)) {
        return Vec::new();
    }
    let code = Code::of(text);
    marks.iter_mut().for_each(|mark| mark.setting = code.setting_at(mark.range.start));
    marks
}

/// In order, each with its offset.
fn clues(text: &str) -> Vec<(usize, &'static str)> {
    let percents = PERCENTS.find_iter(text.as_bytes()).map(|at| (at, "%%"));
    let others = FINDER.find_iter(text).map(|it| (it.start(), CLUES[it.pattern()]));
    let mut clues: Vec<_> = percents.chain(others).collect();
    clues.sort_by_key(|&(at, _)| at);
    clues
}

/// The sign that a clue is part of, and how many bytes of it stand before and after the clue.
fn classify(before: &str, clue: &str, after: &str) -> Option<(Sign, usize, usize)> {
    let following = |lead: &str| before.ends_with(lead).then_some(lead.len());
    match clue {
        "%%" => Some((Sign::Percents, 0, 0)),
        "<!--" | "<!—" | "<!–" => Some((Sign::Open(Pair::Html), 0, 0)),
        "-->" | "—>" | "–>" => Some((Sign::Close(Pair::Html), 0, 0)),
        "{/*" => Some((Sign::Open(Pair::Mdx), 0, 0)),
        "*/}" => Some((Sign::Close(Pair::Mdx), 0, 0)),
        "N_COMMENT" => Some((Sign::Open(Pair::Logseq), following("#+BEGI")?, 0)),
        "D_COMMENT" => Some((Sign::Close(Pair::Logseq), following("#+EN")?, 0)),
        "comment %}" => match following("{% end") {
            Some(lead) => Some((Sign::Close(Pair::Liquid), lead, 0)),
            None => Some((Sign::Open(Pair::Liquid), following("{% ")?, 0)),
        },
        "]: #" | "]: <>" => {
            let label = tail(before, 80).rfind('[').map(|at| tail(before, 80).len() - at)?;
            after.trim_start().starts_with(['(', '"', '\'']).then_some((Sign::Definition, label, 0))
        }
        "rivate" | "RIVATE" => around_private(before.strip_suffix(['p', 'P'])?, after),
        _ => Some((Sign::Word, 0, 0)),
    }
}

/// `before` and `after` stand around the word `private`.
fn around_private(before: &str, after: &str) -> Option<(Sign, usize, usize)> {
    let (before, after) = (tail(before, 80), head(after, 200));
    // `_#private_` is in italics, and `#private_key` another tag.
    let rest = after.trim_start_matches(['_', '-']);
    if rest.starts_with(char::is_alphanumeric) {
        return None;
    }
    let rest_of_tag = after.find('>').filter(|_| after.starts_with(['>', ' '])).map(|at| at + 1);
    if let Some(tail) = rest_of_tag.filter(|_| !before.ends_with("\\<")) {
        let bracket = before.trim_end_matches(' ');
        for (start, sign) in [("</", Sign::Close(Pair::Private)), ("<", Sign::Open(Pair::Private))]
        {
            if let Some(outside) = bracket.strip_suffix(start)
                && (after[..tail].trim_start() == ">" || after[..tail].contains('='))
            {
                return Some((sign, before.len() - outside.len() + 1, tail));
            }
        }
    }
    let opens_tag = |before: &str| {
        let is_link = before.ends_with("](") || before.ends_with("]: ") || before.ends_with("=\"");
        let is_joined = |it: char| it.is_ascii_alphanumeric() || "\\/&#[".contains(it);
        !is_link && !before.ends_with(is_joined)
    };
    let hash = before.strip_suffix("[[").unwrap_or(before).strip_suffix('#');
    let is_tag = hash.is_some_and(opens_tag)
        || (before.ends_with("[!") && after.starts_with(']'))
        || is_private_field(before, after);
    Some((if is_tag { Sign::Tag } else { Sign::Word }, 1, 0))
}

fn tail(text: &str, bytes: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(bytes))..]
}
