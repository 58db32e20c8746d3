//! Whether properties mark their note as private. No parser is involved, so no fault or size of
//! the YAML can expose a note.

use super::by_line;
use crate::note::directive;
use crate::note::line::CONFLICT_SIGNS;
use crate::text::fold::words;
use std::ops::Range;

const ON: [&str; 9] = ["true", "yes", "y", "on", "1", "x", "✅", "✓", "✔"];
const OFF: [&str; 9] = ["", "false", "no", "n", "off", "0", "null", "none", "~"];
/// No value that matters is longer, and none costs more.
const LONGEST_VALUE: usize = 8 << 10;

/// How sure it is that some lines are properties.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Certainty {
    /// Any value of `private` that is no refusal counts.
    Sure,
    /// They may be prose, such as `Private: the staff's pages`. Only a plain yes counts.
    Doubtful,
}

pub(super) fn is_switched_on(properties: &str, certainty: Certainty) -> bool {
    let text = properties.to_ascii_lowercase();
    // One of these stands in every key or value below.
    if !["private", "confidential", "wiki"].iter().any(|word| text.contains(word)) {
        return false;
    }
    memchr::memchr2_iter(b':', b'=', text.as_bytes()).any(|at| {
        let key = text[..at].trim_end_matches([' ', '\t', '"', '\'']);
        let outside =
            key.trim_end_matches(|it: char| it.is_ascii_alphanumeric() || matches!(it, '-' | '_'));
        let (key, before) =
            (&key[outside.len()..], outside.trim_end_matches([' ', '\t', '"', '\'']));
        let opens_line = before.is_empty() || before.ends_with('\n');
        let value = || value(&text[at + 1..]);
        let first_word = || {
            value()
                .split([' ', '\t', '\n', ',', '}', ']'])
                .next()
                .unwrap_or_default()
                .trim_matches(is_dress)
        };
        (opens_line || before.ends_with(['{', ',', '-']))
            && match key {
                "private" | "is_private" | "isprivate" | "confidential" => {
                    let is_sure = opens_line && certainty == Certainty::Sure;
                    ON.contains(&first_word()) || (is_sure && !OFF.contains(&first_word()))
                }
                "visibility" | "privacy" => first_word() == "private",
                "tags" | "tag" => has_private_tag(value()),
                "agent-wiki" | "agent_wiki" | "agentwiki" => directive::hides_note(value()),
                _ => false,
            }
    })
}

/// What follows a key's colon: the rest of its line, and the indented or listed lines below.
fn value(after_colon: &str) -> &str {
    let text = crate::text::head(after_colon, LONGEST_VALUE);
    let goes_on = |at: &usize| {
        let next = text[at + 1..].trim_start_matches('\n');
        next.starts_with([' ', '\t']) || next.starts_with("- ")
    };
    let end = text.match_indices('\n').map(|(at, _)| at).find(|at| !goes_on(at));
    let value = text[..end.unwrap_or(text.len())].trim_start_matches([':', ' ']);
    let value = value.strip_prefix("!!bool").or(value.strip_prefix("!!str")).unwrap_or(value);
    value.trim_start_matches(|it: char| it.is_whitespace() || is_dress(it) || "-|>".contains(it))
}

fn is_dress(letter: char) -> bool {
    "\"'“”„‘’«»`*[]().;\u{fe0f}".contains(letter)
}

/// The tag `private` or one below it, such as `private/pay`, but not `private-api`.
fn has_private_tag(tags: &str) -> bool {
    let mut tags = tags.split(|it: char| !it.is_alphanumeric() && !"-_/".contains(it));
    tags.any(|tag| tag.split('/').next().is_some_and(|it| it.eq_ignore_ascii_case("private")))
}

/// Whether the word `private`, between `before` and `after`, is part of a field of Logseq's or
/// Dataview's that says so: `private:: true`, or `tags:: private`.
pub(in crate::note) fn is_private_field(before: &str, after: &str) -> bool {
    let said = after.trim_start_matches('*').strip_prefix("::").and_then(|it| words(it).next());
    let is_key = !before.ends_with(|it: char| it.is_alphanumeric() || "-_:".contains(it));
    let is_tagged = before.split_once("::").is_some_and(|(key, _)| {
        words(key).next_back().is_some_and(|it| it.eq_ignore_ascii_case("tags"))
    });
    is_key && (is_tagged || said.is_some_and(|it| ON.contains(&&*it.to_ascii_lowercase())))
}

/// Whether `line` marks the note as private from properties that do not open it: below a conflict
/// line or a title, in a second block that a template added, or with no `---` at all.
pub(in crate::note) fn is_private_further_down(note: &str, line: Range<usize>) -> bool {
    const LONGEST_BLOCK: usize = 2000;
    const LONGEST_LINE: usize = 400;
    let own = &note[line.clone()];
    let is_value =
        || own.trim_matches(|it: char| !it.is_alphanumeric()).eq_ignore_ascii_case("private");
    // Below the first bullet, a field belongs to its item.
    let is_later_field = own.contains("::")
        && own.starts_with([' ', '\t', '-'])
        && !is_first_bullet(note, line.start);
    if is_later_field || own.len() > LONGEST_LINE || !(own.contains([':', '=']) || is_value()) {
        return false;
    }
    let is_edge = |line: &str| {
        let is_rule = line.len() >= 3 && line.trim_end().chars().all(|it| "-+—–".contains(it));
        is_rule || CONFLICT_SIGNS.iter().any(|it| line.starts_with(it))
    };
    let may_belong = |line: &str| {
        line.is_empty() || line.starts_with([' ', '\t', '-', '{']) || by_line::pair(line).is_some()
    };
    let mut start = line.start;
    let mut above = note[..line.start].split_terminator('\n').rev();
    let is_in_block = loop {
        match above.next() {
            None => break true,
            Some(line) if is_edge(line) => break true,
            Some(text) if may_belong(text) && line.start - start < LONGEST_BLOCK => {
                start -= text.len() + 1
            }
            Some(_) => break false,
        }
    };
    let next = note[line.end..].split('\n').nth(1).filter(|next| !next.contains(':'));
    let end = line.end + next.map_or(0, |next| next.len() + 1);
    // Nobody writes our own key at the start of a line for any other reason.
    let has_our_key =
        own.get(..5).is_some_and(|it| it.eq_ignore_ascii_case("agent")) && own.len() < 40;
    let start = if is_in_block { start } else { line.start };
    may_belong(own)
        && (is_in_block || has_our_key)
        && is_switched_on(&note[start..end], Certainty::Doubtful)
}

/// Whether only fields stand before `offset`, as in the bullet that holds a Logseq page's own.
fn is_first_bullet(note: &str, offset: usize) -> bool {
    let mut lines = note[..offset].trim_start().lines().enumerate();
    let is_field = |line: &str| by_line::field(line.trim_start_matches(['-', ' ', '\t'])).is_some();
    lines.all(|(index, line)| is_field(line) && (index == 0 || !line.starts_with('-')))
        && (note[..offset].trim_start().is_empty() || !note[offset..].trim_start().starts_with('-'))
}
