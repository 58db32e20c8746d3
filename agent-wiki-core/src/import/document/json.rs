//! Reads JSON: the plain values of each object or list become an item, led by the keys above it.

use jsonc_parser::{Scanner, ScannerOptions};
use serde::de::IgnoredAny;

use super::DocumentError;
use super::layout::{Layout, LineCounter, Style, label};
use crate::note::decode::clean;

/// A long list or object goes on in a new item past this length.
const ITEM_BYTES: usize = 600;

/// How many of the innermost containers lend their keys to an item.
const LEADING_KEYS: usize = 4;

/// Lays out one JSON value, or several in a row.
pub(super) fn lay_out(json: &str) -> Result<Layout, DocumentError> {
    // The scanner refuses half of a surrogate pair, which exports of cut-off text do hold.
    let scanned = json.replace("\\ud", "\\u0").replace("\\uD", "\\u0");
    for value in
        serde_json::Deserializer::from_slice(&strict(json, &scanned)).into_iter::<IgnoredAny>()
    {
        value.map_err(|error| DocumentError::InvalidJson(error.to_string()))?;
    }
    // serde_json tells no positions, so the text, now known to be valid, is scanned for them.
    let mut lines = LineCounter::new(json);
    let mut layout = Layout::default();
    let mut parents: Vec<Option<String>> = Vec::new();
    let mut key: Option<String> = None;
    let mut tokens = tokens(json, &scanned).peekable();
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
fn strict(json: &str, scanned: &str) -> Vec<u8> {
    let mut strict: Vec<u8> =
        json.bytes().map(|byte| if byte == b'\n' { byte } else { b' ' }).collect();
    let mut tokens = tokens(json, scanned).peekable();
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

/// Each token of `json` but the comments, with its offset. `scanned` has the same offsets. From a
/// fault on, the rest is one token, for serde_json to say what is wrong with it.
fn tokens<'a>(json: &'a str, scanned: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
    let (mut scanner, mut end) = (Scanner::new(scanned, &ScannerOptions::default()), 0);
    let all = std::iter::from_fn(move || {
        let range = match (end < json.len()).then(|| scanner.scan())? {
            Ok(token) => token.map(|_| scanner.token_start()..scanner.token_end())?,
            Err(_) => json.len() - json[end..].trim_start().len()..json.len(),
        };
        end = range.end;
        Some((range.start, &json[range]))
    });
    all.filter(|(_, token)| !token.starts_with("//") && !token.starts_with("/*"))
}

/// A string's text. Numbers keep their spelling, and so does a string with half a character in it.
fn text_of(token: &str) -> String {
    if !token.starts_with('"') {
        return token.to_owned();
    }
    let text: Result<String, _> = serde_json::from_str(token);
    // Escapes can spell what decoding took out of the file, such as a terminal's colours.
    clean(text.as_deref().unwrap_or(token.trim_matches('"')))
}
