//! Reads JSON: the plain values of each object or list become an item, led by the keys above it.

use serde::de::IgnoredAny;

use super::DocumentError;
use super::layout::{Layout, LineCounter, Style};

/// A long list or object goes on in a new item past this length.
const ITEM_BYTES: usize = 600;

/// How many of the innermost containers lend their keys to an item.
const LEADING_KEYS: usize = 4;

/// Lays out one JSON value, or several in a row.
pub(super) fn lay_out(json: &str) -> Result<Layout, DocumentError> {
    for value in serde_json::Deserializer::from_str(json).into_iter::<IgnoredAny>() {
        value.map_err(|error| DocumentError::InvalidJson(error.to_string()))?;
    }
    // serde_json tells no positions, so the text, now known to be valid, is walked for them.
    let mut lines = LineCounter::new(json);
    let mut layout = Layout::default();
    let mut parents: Vec<Option<String>> = Vec::new();
    let mut key: Option<String> = None;
    let mut rest = json.trim_start();
    layout.start(Style::Paragraph);
    while !rest.is_empty() {
        let line = lines.line_at(json.len() - rest.len());
        let (token, after) = rest.split_at(token_len(rest));
        rest = after.trim_start();
        match token {
            "{" | "[" => {
                parents.push(key.take());
                layout.start(if parents.len() == 1 { Style::Paragraph } else { Style::Item });
            }
            "}" | "]" => {
                parents.pop();
                layout.start(Style::Item);
            }
            "," | ":" => {}
            _ if rest.starts_with(':') => key = Some(text_of(token)),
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

/// The length of the token that opens `json`.
fn token_len(json: &str) -> usize {
    const PUNCTUATION: [char; 6] = ['{', '}', '[', ']', ',', ':'];
    if json.starts_with(PUNCTUATION) {
        return 1;
    }
    if !json.starts_with('"') {
        let ends_literal = |c: char| c.is_whitespace() || c == '"' || PUNCTUATION.contains(&c);
        return json.find(ends_literal).unwrap_or(json.len());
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
