//! The properties that open a note: YAML, Hugo's TOML, or Logseq's `key:: value` lines.

mod by_line;
mod privacy;
mod yaml;

use super::line::{count_line_ends, lines_from};
use privacy::Certainty;
pub(super) use privacy::{is_private_field, is_private_further_down};

/// Larger properties are ignored, privacy aside.
const SIZE_LIMIT: usize = 64 << 10;

/// A property of a note, or one of the `key:: value` lines that open it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Property {
    /// In lower case.
    pub(crate) key: String,
    /// A single value is a list of one.
    pub(crate) values: Vec<String>,
    pub(crate) line: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Syntax {
    Yaml,
    Toml,
    /// YAML whose closing line is missing.
    Unclosed,
    Fields,
}

/// The lines that hold a note's properties.
pub(super) struct Header<'a> {
    pub(super) text: &'a str,
    pub(super) first_line: u32,
    /// The offset at which the note's body starts.
    pub(super) body: usize,
    syntax: Syntax,
}

impl<'a> Header<'a> {
    pub(super) fn of(note: &'a str) -> Self {
        let start = note.len() - note.trim_start().len();
        let first_line = 1 + count_line_ends(&note[..start]);
        let opening = lines_from(note, start).next().unwrap_or_default();
        let (fence, from) = (opening.whole.trim_end(), opening.next);
        let fenced = |end, body, syntax| Self {
            text: &note[from..end],
            first_line: first_line + 1,
            body,
            syntax,
        };
        if ["---", "+++"].contains(&fence) && starts_like_properties(&note[from..], fence) {
            let syntax = if fence == "---" { Syntax::Yaml } else { Syntax::Toml };
            let closes = |line: &str| [fence, "..."].contains(&line.trim_end());
            let mut end = from;
            for line in lines_from(note, from) {
                if closes(line.whole) {
                    return fenced(end, line.next, syntax);
                } else if line.whole.starts_with("## ") && note[..end].ends_with("\n\n") {
                    // The next `---` is a rule in the body.
                    break;
                }
                end = line.next;
            }
            let end = run_of(note, from, |line| !line.starts_with('#') && !line.trim().is_empty());
            return fenced(end, end, Syntax::Unclosed);
        }
        // These stay in the body as well, where `Decision:: …` is an entry.
        let end = run_of(note, start, |line| by_line::field(line).is_some());
        Self { text: &note[start..end], first_line, body: 0, syntax: Syntax::Fields }
    }

    /// The text, unless it is part of the body or too large to read.
    pub(super) fn yaml(&self) -> &'a str {
        if self.syntax == Syntax::Fields || self.text.len() > SIZE_LIMIT { "" } else { self.text }
    }

    /// The properties, as far as they can be read, and what was wrong with them.
    pub(super) fn read(&self) -> (Vec<Property>, Option<String>) {
        if self.text.len() > SIZE_LIMIT {
            return (Vec::new(), Some("its properties are over 64 KiB and were ignored".into()));
        }
        let mut properties = by_line::read(self.text, self.first_line);
        let fault = match self.syntax {
            Syntax::Unclosed => Some("its properties have no closing `---`".into()),
            Syntax::Yaml if !by_line::is_enough(self.text) => {
                yaml::refine(self.text, self.first_line, &mut properties)
                    .map_err(|line| format!("its properties are not valid YAML near line {line}"))
                    .err()
            }
            _ => None,
        };
        (properties, fault)
    }
}

/// Whether the note's properties mark it as private. Every line that could be one is looked at:
/// all up to the closing `---`, or to the end where that is missing.
pub(super) fn is_private(note: &str) -> bool {
    let note = note.trim_start();
    let Some(rest) = note.strip_prefix("---").or_else(|| note.strip_prefix("+++")) else {
        return privacy::is_switched_on(Header::of(note).text, Certainty::Sure);
    };
    let end = run_of(rest, 0, |line| line.trim_end() != &note[..3]);
    let says_so = |certainty| privacy::is_switched_on(&rest[..end], certainty);
    says_so(Certainty::Sure) && (Header::of(note).body >= end || says_so(Certainty::Doubtful))
}

/// A note may also open with a horizontal rule.
fn starts_like_properties(text: &str, fence: &str) -> bool {
    let first = text.lines().map(str::trim).find(|it| !it.is_empty() && !it.starts_with('#'));
    first.is_some_and(|line| {
        line == fence || line.starts_with(['{', '<']) || by_line::pair(line).is_some()
    })
}

/// The offset past the lines from `start` that `belongs` accepts.
fn run_of(note: &str, start: usize, belongs: impl Fn(&str) -> bool) -> usize {
    lines_from(note, start).take_while(|it| belongs(it.whole)).last().map_or(start, |it| it.next)
}
