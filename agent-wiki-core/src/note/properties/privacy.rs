//! Whether properties mark their note as private. No parser is involved, so no fault or size of
//! the YAML can expose a note.

const SWITCHES: &[(&str, &[&str])] = &[
    ("private", &["true", "yes", "on", "1"]),
    ("agent-wiki", &["ignore", "private", "false"]),
    ("agent_wiki", &["ignore", "private", "false"]),
];

pub(super) fn is_switched_on(properties: &str) -> bool {
    let text = properties.to_ascii_lowercase();
    SWITCHES.iter().filter(|(key, _)| text.contains(key)).any(|(key, values)| {
        text.match_indices(key).any(|(at, _)| {
            let before = text[..at].trim_end_matches([' ', '\t', '"', '\'']);
            let is_key = before.is_empty() || before.ends_with(['\n', '{', ',', '-']);
            let is_whole = !text[..at].ends_with('-');
            is_key
                && is_whole
                && value(&text[at + key.len()..]).is_some_and(|it| values.contains(&it))
        })
    })
}

/// The first word after the colon, also on the next line or in a list.
fn value(after_key: &str) -> Option<&str> {
    let rest = after_key.trim_start_matches([' ', '\t', '"', '\'']).strip_prefix([':', '='])?;
    let rest = rest.trim_start_matches(|c: char| c.is_whitespace() || ":\"'[-|>".contains(c));
    let rest = rest.strip_prefix("!!bool ").unwrap_or(rest);
    let length = rest.bytes().take_while(u8::is_ascii_alphanumeric).count();
    Some(&rest[..length])
}
