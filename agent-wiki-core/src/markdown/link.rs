//! Relative links that work in Obsidian, on GitHub and in an editor.

use super::escape::{code_span, escape_label};
use crate::model::path::{self, OUTPUT_FOLDER};
use crate::text::fold::slug;
use percent_encoding::percent_encode_byte;

/// `<slug>-<hash>.md`. The hash is of `key` alone, so the name stays as long as the key does.
pub(crate) fn hashed_name(words: &str, key: &str) -> String {
    format!("{}-{}.md", slug(words), &blake3::hash(key.as_bytes()).to_hex()[..8])
}

/// A link from one page to another. Both paths are relative to the wiki.
pub(crate) fn link_to_page(label: &str, from_page: &str, to_page: &str) -> String {
    link_to_source(label, from_page, &[OUTPUT_FOLDER, "/", to_page].concat())
}

/// A link from a page to a file whose path is relative to the source.
pub(crate) fn link_to_source(label: &str, from_page: &str, file: &str) -> String {
    link_to_heading(label, from_page, file, &[])
}

/// [`link_to_source`], to the last of `headings`. Each is looked for below the one before it.
pub(crate) fn link_to_heading(
    label: &str,
    from_page: &str,
    file: &str,
    headings: &[String],
) -> String {
    let mut url = source_url(from_page, file);
    headings.iter().for_each(|heading| url.extend(["#", &encode_path(heading)]));
    let link = ["[", &escape_label(label), "](", &url, ")"].concat();
    // Obsidian may not follow a link to such a name.
    if memchr::memchr2(b'#', b'?', file.as_bytes()).is_some() {
        format!("{link} {}", code_span(file))
    } else {
        link
    }
}

/// Starts with `./` or `../`, since Obsidian would look for a bare path at the vault's top.
pub(crate) fn source_url(from_page: &str, file: &str) -> String {
    let mut up = 1 + from_page.matches('/').count();
    let mut down = file;
    for folder in [OUTPUT_FOLDER].into_iter().chain(path::folder(from_page).split_terminator('/')) {
        match down.strip_prefix(folder).and_then(|rest| rest.strip_prefix('/')) {
            Some(rest) => (up, down) = (up - 1, rest),
            None => break,
        }
    }
    let start = if up == 0 { "./".to_owned() } else { "../".repeat(up) };
    [start, encode_path(down)].concat()
}

/// Obsidian does not decode `%26` and its like, so as little as possible is encoded.
pub(crate) fn encode_path(path: &str) -> String {
    encode(path, |byte, _| matches!(byte, b'%' | b'#' | b'?'))
}

/// A URL is already encoded, but for what Markdown or Obsidian would act on.
pub(crate) fn encode_url(url: &str) -> String {
    encode(url, |byte, after| byte == b'%' && !after.first().is_some_and(u8::is_ascii_hexdigit))
}

fn encode(text: &str, is_special: impl Fn(u8, &[u8]) -> bool) -> String {
    let mut out = String::with_capacity(text.len() + 32);
    let mut copied = 0;
    for (at, byte) in text.bytes().enumerate() {
        let is_markup = matches!(byte, 0..=b' ' | b'(' | b')' | b'<' | b'>' | b'['..=b']' | b'`' | b'|' | b'"' | 0x7f);
        if is_markup || is_special(byte, &text.as_bytes()[at + 1..]) {
            out.extend([&text[copied..at], percent_encode_byte(byte)]);
            copied = at + 1;
        }
    }
    out + &text[copied..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_are_relative_and_encode_little() {
        let link = link_to_source("A [b]", "TOPICS/x.md", "My Notes/C++ (é) & 90%.md");
        assert_eq!(link, "[A \\[b\\]](../../My%20Notes/C++%20%28é%29%20&%2090%25.md)");
        assert_eq!(link_to_page("a", "TOPICS/x.md", "TOPICS/y.md"), "[a](./y.md)");
        assert_eq!(link_to_page("a", "TOPICS/x.md", "TIMELINE.md"), "[a](../TIMELINE.md)");
        assert_eq!(link_to_source("a", "x.md", "C#.md"), "[a](../C%23.md) `C#.md`");
    }
}
