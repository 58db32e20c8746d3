//! The ids and styling that site generators let follow a heading, a block or a link.

/// The attribute list of MkDocs, kramdown, Pandoc or Docusaurus: `{#id}`, `{: #id .class a="b" }`.
pub(super) struct Attributes<'a> {
    pub(super) id: Option<&'a str>,
    /// Whether it holds only `key=value` pairs, as a sentence about code might.
    pub(super) could_be_prose: bool,
    /// In bytes, with its braces.
    pub(super) length: usize,
}

/// A longer run between braces is no attribute list.
const LONGEST: usize = 300;

impl<'a> Attributes<'a> {
    /// The list that opens `text`.
    pub(super) fn opening(text: &'a str) -> Option<Self> {
        let inside = text.strip_prefix('{')?;
        let inside = &inside[..inside.bytes().take(LONGEST).position(|byte| byte == b'}')?];
        let length = inside.len() + "{}".len();
        let list = inside.strip_prefix("/*").and_then(|it| it.strip_suffix("*/")).unwrap_or(inside);
        let mut found = Self { id: None, could_be_prose: !list.starts_with(':'), length };
        let mut rest = list.trim_start_matches(':').trim_start();
        rest.chars().next()?;
        while !rest.is_empty() {
            let (word, after) = first_attribute(rest)?;
            match word.split_at_checked(1) {
                Some(("#", id)) if is_name(id) => found.id = Some(id),
                Some((".", class)) if is_name(class) => {}
                _ if word.split_once('=').is_some_and(|(key, _)| is_name(key)) => {}
                _ => return None,
            }
            found.could_be_prose &= !word.starts_with(['#', '.']);
            rest = after.trim_start();
        }
        Some(found)
    }

    /// The text before the list that closes `text`, and that list.
    pub(super) fn closing(text: &'a str) -> Option<(&'a str, Self)> {
        text.strip_suffix('}')?;
        let start = text.len() - 1 - text.bytes().rev().take(LONGEST).position(|it| it == b'{')?;
        let found = Self::opening(&text[start..]).filter(|it| start + it.length == text.len())?;
        // `${#items}` is shell.
        (!text[..start].ends_with(['$', '{'])).then_some((&text[..start], found))
    }
}

/// Up to the first space that is outside quotes. `None` if a quote never closes.
fn first_attribute(list: &str) -> Option<(&str, &str)> {
    let end = match list.find([' ', '"', '\'']) {
        Some(at) if !list[at..].starts_with(' ') => at + 2 + list[at + 1..].find(&list[at..=at])?,
        end => end.unwrap_or(list.len()),
    };
    Some(list.split_at(end))
}

fn is_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_alphanumeric() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || "-_.:".contains(c))
}
