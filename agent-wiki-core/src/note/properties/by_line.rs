//! Reads properties one line at a time. This knows their lines, and survives broken YAML.

use super::Property;
use crate::note::line::lines;

/// `key: value`, `key:: value` or `key = value`.
pub(super) fn pair(line: &str) -> Option<(&str, &str)> {
    let sign = line.bytes().position(|byte| byte == b':' || byte == b'=')?;
    let (key, value) = (unquote(line[..sign].trim()), &line[sign + 1..]);
    let is_name = key.starts_with(|c: char| c.is_alphanumeric() || c == '_') && key.len() <= 80;
    is_name.then(|| (key, value.trim_start_matches(':').trim()))
}

/// Logseq's and Dataview's `key:: value`, but not `std::fs`.
pub(super) fn field(line: &str) -> Option<(&str, &str)> {
    let key_end = line.bytes().position(|byte| byte == b' ' || byte == b':')?;
    let value = line[key_end..].strip_prefix("::")?;
    if value.is_empty() || value.starts_with(' ') { pair(line) } else { None }
}

pub(super) fn read(text: &str, first_line: u32) -> Vec<Property> {
    let mut properties: Vec<Property> = Vec::new();
    for (line, number) in lines(text).zip(first_line..) {
        if let Some(item) = line.trim_start().strip_prefix("- ") {
            if let Some(property) = properties.last_mut() {
                property.values.extend(scalar(item));
            }
        } else if let Some((key, value)) = pair(line).filter(|_| !line.starts_with([' ', '\t'])) {
            let values = match value.strip_prefix('[').and_then(|list| list.strip_suffix(']')) {
                Some(list) if !list.starts_with('[') => {
                    list.split(',').filter_map(scalar).collect()
                }
                _ => scalar(value).into_iter().collect(),
            };
            properties.push(Property { key: key.to_lowercase(), values, line: number });
        }
    }
    properties
}

/// Whether the YAML is so plain that a parser would read the same. Most is, and this is faster.
pub(super) fn is_enough(text: &str) -> bool {
    let is_plain = |value: &str| {
        let opens_map = |colon: usize| matches!(value.as_bytes().get(colon + 1), None | Some(b' '));
        let has_map = || memchr::memchr_iter(b':', value.as_bytes()).any(opens_map);
        value.is_empty() || (value.starts_with(char::is_alphanumeric) && !has_map())
    };
    let mut list_may_follow = false;
    lines(text).map(str::trim_end).all(|line| match line.trim_start().strip_prefix('-') {
        Some(item) => list_may_follow && is_plain(item.trim_start()),
        None => line.split_once(':').map_or(line.is_empty(), |(key, value)| {
            list_may_follow = value.is_empty();
            is_plain(key) && is_plain(value.trim_start()) && !key.contains('=')
        }),
    })
}

fn scalar(value: &str) -> Option<String> {
    let value = value.trim();
    let bare = unquote(value);
    let is_quoted = bare.len() < value.len();
    let comment =
        || memchr::memchr_iter(b'#', value.as_bytes()).find(|&at| value[..at].ends_with(' '));
    let text = if is_quoted { bare } else { value[..comment().unwrap_or(value.len())].trim_end() };
    (!["", "null", "~", "|", ">"].contains(&text)).then(|| text.to_owned())
}

fn unquote(text: &str) -> &str {
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).unwrap_or(text)
}
