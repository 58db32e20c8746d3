//! Reads JSON: the plain values of each object or list become an item, led by the keys above it.

use serde::de::IgnoredAny;

use super::DocumentError;
use super::layout::{Layout, LineCounter, Style, label};

/// A long list or object goes on in a new item past this length.
const ITEM_BYTES: usize = 600;

/// How many of the innermost containers lend their keys to an item.
const LEADING_KEYS: usize = 4;

/// Lays out one JSON value, or several in a row.
pub(super) fn lay_out(json: &str) -> Result<Layout, DocumentError> {
    for value in serde_json::Deserializer::from_slice(&strict(json)).into_iter::<IgnoredAny>() {
        value.map_err(|error| DocumentError::InvalidJson(error.to_string()))?;
    }
    // serde_json tells no positions, so the text, now known to be valid, is walked for them.
    let mut lines = LineCounter::new(json);
    let mut layout = Layout::default();
    let mut parents: Vec<Option<String>> = Vec::new();
    let mut key: Option<String> = None;
    let mut tokens = tokens(json).peekable();
    layout.start(Style::Paragraph);
    while let Some((offset, token)) = tokens.next() {
        let line = lines.line_at(offset);
        match token {
            "{" | "[" => {
                parents.push(key.take().as_deref().map(label));
                layout.start(if parents.len() == 1 { Style::Paragraph } else { Style::Item });
            }
            "}" | "]" => {
                parents.pop();
                layout.start(Style::Item);
            }
            "," | ":" => {}
            _ if matches!(tokens.peek(), Some((_, ":"))) => key = Some(text_of(token)),
            _ => {
                if layout.block_len() > ITEM_BYTES {
                    layout.start(Style::Item);
                }
                write_value(&mut layout, line, &parents, key.take(), &text_of(token));
            }
        }
    }
    Ok(layout)
}

fn write_value(
    layout: &mut Layout,
    line: usize,
    parents: &[Option<String>],
    key: Option<String>,
    value: &str,
) {
    let leading = match layout.pending() {
        Some(_) => &parents[parents.len().saturating_sub(LEADING_KEYS)..],
        None => &[],
    };
    let keys: Vec<&str> = leading.iter().chain([&key]).flatten().map(String::as_str).collect();
    layout.end_field();
    if !keys.is_empty() {
        layout.push(line, &keys.join(" › "));
        layout.push(line, ": ");
    }
    layout.push(line, if value.trim().is_empty() { "\"\"" } else { value });
}

/// The text without the comments, trailing commas and `NaN` that settings files and Python write.
/// All else stays in its place, so that an error names the right line and column.
fn strict(json: &str) -> Vec<u8> {
    let mut strict: Vec<u8> =
        json.bytes().map(|byte| if byte == b'\n' { byte } else { b' ' }).collect();
    let mut tokens = tokens(json).peekable();
    while let Some((offset, token)) = tokens.next() {
        let token = match token {
            "," if matches!(tokens.peek(), Some((_, "}" | "]"))) => "",
            "NaN" | "Infinity" | "-Infinity" => "0",
            token => token,
        };
        strict[offset..][..token.len()].copy_from_slice(token.as_bytes());
    }
    strict
}

/// Each token but the comments, with its offset.
fn tokens(json: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut rest = json;
    let all = std::iter::from_fn(move || {
        let text = Some(rest.trim_start()).filter(|text| !text.is_empty())?;
        let token;
        (token, rest) = text.split_at(token_len(text));
        Some((json.len() - text.len(), token))
    });
    all.filter(|(_, token)| !token.starts_with("//") && !token.starts_with("/*"))
}

/// The length of the token that opens `json`.
fn token_len(json: &str) -> usize {
    const PUNCTUATION: [char; 6] = ['{', '}', '[', ']', ',', ':'];
    if json.starts_with(PUNCTUATION) {
        return 1;
    }
    for (opening, closing) in [("//", "\n"), ("/*", "*/")] {
        if let Some(comment) = json.strip_prefix(opening) {
            return comment
                .find(closing)
                .map_or(json.len(), |end| opening.len() + end + closing.len());
        }
    }
    if !json.starts_with('"') {
        let ends_literal =
            |c: char| c.is_whitespace() || c == '"' || c == '/' || PUNCTUATION.contains(&c);
        return json.find(ends_literal).unwrap_or(json.len()).max(1);
    }
    let mut is_escaped = false;
    let closing = json.bytes().skip(1).position(|byte| {
        let closes = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    });
    closing.map_or(json.len(), |position| position + 2)
}

/// A string's text. Numbers keep their spelling, and so does a string with half a character in it.
fn text_of(token: &str) -> String {
    if !token.starts_with('"') {
        return token.to_owned();
    }
    serde_json::from_str(token).unwrap_or_else(|_| token.trim_matches('"').to_owned())
}
