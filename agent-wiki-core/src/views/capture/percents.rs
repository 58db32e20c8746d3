//! Tells the `%%` of a batch file, a notebook or a format string from one that opens a comment.
//!
//! In a note, a comment that never closes hides what follows it, and the note still has the words.
//! A remembered text has no other copy, so there they must not be dropped on a guess.

use std::collections::BTreeSet;

use super::literal::{Part, code_length, parts};
use super::said;

/// A lone `%%`, a `<!--` or a `<private>` is never closed.
pub(super) struct OpenComment;

/// The text without its comments and secrets, but with every `%%` that opens no comment.
pub(super) fn public(text: &str) -> Result<String, OpenComment> {
    let is_spaced = |at: usize| {
        let is_gap = |next: Option<char>| next.is_none_or(char::is_whitespace);
        is_gap(text[..at].chars().next_back()) && is_gap(text[at + 2..].chars().next())
    };
    // `%%j` after a space opens a word, and so closes nothing.
    let can_close = |at: &usize| {
        !(text[at + 2..].starts_with(|c: char| c.is_alphanumeric() || c == '~')
            && text[..*at].ends_with(|c: char| c.is_whitespace() || "(\"'=\\/".contains(c)))
    };
    let signs = signs_outside_code(text);
    let mut unpaired = &signs[..];
    while let Some(closing) = unpaired.iter().skip(1).position(can_close) {
        unpaired = &unpaired[closing + 2..];
    }
    if unpaired.iter().any(|&at| is_spaced(at)) {
        return Err(OpenComment);
    }
    // A `%%` with no later one to close it is plain text, inside code or not.
    let all: Vec<usize> = text.match_indices("%%").map(|(at, _)| at).collect();
    let last = all.into_iter().rev().take_while(|at| !can_close(at));
    let plain: BTreeSet<usize> = last.chain(unpaired.iter().copied()).collect();
    // While comments are removed, a private-use character stands in for each plain `%%`.
    let highest = text.chars().max().unwrap_or_default().max('\u{f0000}');
    let stand_in = (highest..=char::MAX).nth(1).ok_or(OpenComment)?;
    let (mut masked, mut copied) = (String::with_capacity(text.len()), 0);
    for at in plain {
        masked.push_str(&text[copied..at]);
        masked.push(stand_in);
        copied = at + 2;
    }
    let public = said::public(&(masked + &text[copied..])).replace(stand_in, "%%");
    if lost_an_open_tag(text, &public) { Err(OpenComment) } else { Ok(public) }
}

/// A tag in code is still there in `public`.
fn lost_an_open_tag(text: &str, public: &str) -> bool {
    [("<!--", "-->"), ("<private>", "</private>")].iter().any(|(opening, closing)| {
        let rest = text.rsplit(closing).next().unwrap_or(text);
        rest.matches(opening).count() > public.matches(opening).count()
    })
}

fn signs_outside_code(text: &str) -> Vec<usize> {
    let mut signs = Vec::new();
    for (start, part) in parts(text) {
        let Part::Prose(prose) = part else { continue };
        let mut at = 0;
        while let Some(found) = prose[at..].find(['%', '`']) {
            at += found;
            let rest = &prose[at..];
            at += if rest.starts_with("%%") {
                signs.push(start + at);
                2
            } else {
                // As in a note, a code span that hides a comment's signs ends on its line.
                code_length(rest)
                    .filter(|length| !rest[..*length].contains('\n'))
                    .unwrap_or((rest.len() - rest.trim_start_matches('`').len()).max(1))
            };
        }
    }
    signs
}
