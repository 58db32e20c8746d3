//! Removes links from a note, so that nothing names what they lead to.
//!
//! `read_note` shows a note's own text, where a name counts even if no parser takes it for a link:
//! in an unused definition, in code, in a link with a fault. So the text is searched by hand.

use super::{Link, Note, read};
use crate::model::path::note_name;
use crate::text::fold::letters;
use crate::text::head;
use percent_encoding::percent_decode_str;
use pulldown_cmark::{LinkType, Tag};
use std::collections::BTreeMap;
use std::ops::Range;

const PLACEHOLDER: &str = "(private)";
/// No part of a link is longer.
const LONGEST: usize = 1000;

/// A link as it stands in a text.
struct Written<'a> {
    range: Range<usize>,
    destination: &'a str,
    is_wiki: bool,
    /// What a reader sees in its place, where the author chose that.
    words: &'a str,
    /// For `[label]: destination`, the label.
    defines: Option<&'a str>,
}

impl Note {
    /// The note's text without the links that `is_withheld` accepts; `None` if it has none.
    pub(crate) fn text_without_links(&self, is_withheld: impl Fn(&Link) -> bool) -> Option<String> {
        let (mut replacements, mut labels) = (Vec::new(), BTreeMap::new());
        for written in written_links(&self.source) {
            if let Some(link) = written.readings().find(&is_withheld) {
                labels.extend(written.defines.map(|label| (letters(label), link.target.clone())));
                let words =
                    if written.defines.is_some() { "" } else { shown(written.words, &link.target) };
                replacements.push((written.range.clone(), words));
            }
        }
        if !labels.is_empty() {
            replacements.extend(references(&self.source, &labels));
        }
        (!replacements.is_empty()).then(|| replaced(&self.source, replacements))
    }

    /// The note's text with these lines blotted out, for a link that only the parser has found.
    pub(crate) fn text_without_lines(&self, lines: &[u32]) -> String {
        let line = |(text, number)| if lines.contains(&number) { PLACEHOLDER } else { text };
        self.source.split('\n').zip(1..).map(line).collect::<Vec<_>>().join("\n")
    }

    /// Parses the note again from `text`, which has the same lines.
    pub(crate) fn rewrite(&mut self, text: String) {
        let parsed = read::parse(&self.path, text);
        (self.title, self.title_block) = (parsed.title, parsed.title_block);
        (self.source, self.properties) = (parsed.source, parsed.properties);
        (self.links, self.outline) = (parsed.links, parsed.outline);
    }
}

impl Written<'_> {
    /// The links that it may stand for. A whole path may end in one of the project's.
    fn readings(&self) -> impl Iterator<Item = Link> {
        let local = ["obsidian://", "file:", "vscode:", "/", "~"]
            .iter()
            .any(|it| self.destination.starts_with(it))
            || self.destination.get(1..3).is_some_and(|it| [":\\", ":/"].contains(&it));
        let path = local.then(|| {
            let named = ["file=", "path="].iter().find_map(|it| self.destination.split_once(it));
            let path = named.map_or(self.destination, |it| it.1.split('&').next().unwrap_or(it.1));
            format!("/{}", percent_decode_str(path).decode_utf8_lossy().replace('\\', "/"))
        });
        let endings = path.into_iter().flat_map(|path| {
            let starts = path.match_indices('/').map(|(slash, _)| &path[slash + 1..]);
            starts.filter_map(|ending| link(ending, true)).collect::<Vec<_>>()
        });
        let is_escaped = self.destination.contains(['\\', '&', '\n']);
        let unescaped = is_escaped.then(|| {
            let words: Vec<_> = self.destination.split_whitespace().collect();
            link(&words.join(" ").replace('\\', "").replace("&amp;", "&"), self.is_wiki)
        });
        link(self.destination, self.is_wiki).into_iter().chain(unescaped.flatten()).chain(endings)
    }
}

fn link(destination: &str, is_wiki: bool) -> Option<Link> {
    let link_type =
        if is_wiki { LinkType::WikiLink { has_pothole: false } } else { LinkType::Inline };
    let tag =
        Tag::Link { link_type, dest_url: destination.into(), title: "".into(), id: "".into() };
    Link::new(&tag, "", "", 0)
}

fn written_links(text: &str) -> impl Iterator<Item = Written<'_>> {
    memchr::memchr3_iter(b']', b'=', b':', text.as_bytes()).filter_map(|at| {
        match (text.as_bytes()[at], text.as_bytes().get(at + 1)?) {
            (b']', b']') => wikilink(text, at),
            (b']', b'(') => inline_link(text, at),
            (b']', b':') => definition(text, at),
            (b'=', b'"' | b'\'') => attribute(text, at),
            (b':', b'/') => address(text, at),
            _ => None,
        }
    })
}

/// The offset of the `[` that the `]` at `close` belongs to.
fn opening(text: &str, close: usize) -> Option<usize> {
    let mut depth = 0;
    (close.saturating_sub(LONGEST)..close).rev().find(|&at| {
        depth += i32::from(text.as_bytes()[at] == b']') - i32::from(text.as_bytes()[at] == b'[');
        depth < 0
    })
}

/// Embeds have no words worth keeping. Gives the link's start, and its words.
fn unless_embed<'a>(text: &str, start: usize, words: &'a str) -> (usize, &'a str) {
    if text[..start].ends_with('!') { (start - 1, "") } else { (start, words) }
}

fn wikilink(text: &str, close: usize) -> Option<Written<'_>> {
    let inner = opening(text, close).filter(|&at| text[..at].ends_with('['))?;
    let inside = &text[inner + 1..close];
    let (destination, alias) = inside.split_once('|').unwrap_or((inside, ""));
    let (start, words) = unless_embed(text, inner - 1, alias);
    Some(Written { range: start..close + 2, destination, is_wiki: true, words, defines: None })
}

fn inline_link(text: &str, close: usize) -> Option<Written<'_>> {
    let rest = head(&text[close + 2..], LONGEST);
    let mut depth = 0;
    let length = rest.bytes().position(|byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth < 0
    })?;
    let open = opening(text, close).unwrap_or(close);
    let (start, words) = unless_embed(text, open, text.get(open + 1..close).unwrap_or_default());
    let (range, destination) = (start..close + 3 + length, without_title(&rest[..length]));
    Some(Written { range, destination, is_wiki: false, words, defines: None })
}

fn definition(text: &str, close: usize) -> Option<Written<'_>> {
    let open = opening(text, close)?;
    let label = Some(&text[open + 1..close]).filter(|it| !it.starts_with(['^', '[']))?;
    let is_indent = |it: char| " \t>-*".contains(it);
    let before = text[..open].trim_end_matches(is_indent);
    (before.is_empty() || before.ends_with('\n')).then_some(())?;
    let rest = head(&text[close + 2..], LONGEST);
    let line = rest.trim_start().lines().next()?;
    let end = close + 2 + (rest.len() - rest.trim_start().len()) + line.len();
    let destination = without_title(line);
    Some(Written { range: open..end, destination, is_wiki: false, words: "", defines: Some(label) })
}

/// `href="…"` or `src="…"`, with its whole element.
fn attribute(text: &str, equals: usize) -> Option<Written<'_>> {
    let before = &text[text.ceil_char_boundary(equals.saturating_sub(LONGEST))..equals];
    ["href", "src", "HREF", "SRC"].iter().find(|name| before.ends_with(*name))?;
    let start = equals - (before.len() - before.rfind('<')?);
    let rest = head(&text[equals + 2..], LONGEST);
    let (destination, after) = rest.split_once(&text[equals + 1..equals + 2])?;
    let after = after.split_once('>')?.1;
    let anchor = after.split_once("</a>").filter(|_| text[start..].starts_with("<a"));
    let (words, after) = anchor.unwrap_or(("", after));
    let range = start..equals + 2 + rest.len() - after.len();
    Some(Written { range, destination, is_wiki: false, words, defines: None })
}

/// An address on this machine that stands bare in the text.
fn address(text: &str, colon: usize) -> Option<Written<'_>> {
    let scheme =
        ["obsidian", "file", "vscode"].into_iter().find(|it| text[..colon].ends_with(it))?;
    let start = colon - scheme.len();
    let mut words =
        head(&text[start..], LONGEST).split(|it: char| it.is_whitespace() || "<>)\"`".contains(it));
    let destination = words.next()?.trim_end_matches(['.', ',']);
    let range = start..start + destination.len();
    Some(Written { range, destination, is_wiki: false, words: "", defines: None })
}

fn without_title(destination: &str) -> &str {
    let destination = destination.trim();
    let bracketed = destination.strip_prefix('<').and_then(|it| it.split_once('>'));
    let titled = || [" \"", "\n\"", " '"].iter().find_map(|it| destination.split_once(it));
    bracketed.or_else(titled).map_or(destination, |it| it.0)
}

/// Each `[words][label]` and `[label]` whose definition goes. `labels` gives their targets.
fn references<'a>(
    text: &'a str,
    labels: &BTreeMap<String, Box<str>>,
) -> Vec<(Range<usize>, &'a str)> {
    let reference = |(close, _): (usize, &str)| {
        let open = opening(text, close).filter(|_| !text[close + 1..].starts_with(['(', ']']))?;
        let words_open = text[..open].ends_with(']').then(|| opening(text, open - 1)).flatten();
        let (start, label) = (words_open.unwrap_or(open), &text[open + 1..close]);
        let words = words_open.map_or(label, |at| &text[at + 1..open - 1]);
        let target = labels.get(&letters(if label.is_empty() { words } else { label }))?;
        let (start, words) = unless_embed(text, start, words);
        Some((start..close + 1, shown(words, target)))
    };
    text.match_indices(']').filter_map(reference).collect()
}

/// The author's own words for the link stay, unless they hold the name, or another link.
fn shown<'a>(words: &'a str, target: &str) -> &'a str {
    let name = letters(note_name(target.trim_end_matches('/')));
    let is_safe = !letters(words).contains(&name) && !words.contains(['[', '<']);
    if is_safe && !words.trim().is_empty() { words } else { PLACEHOLDER }
}

/// Of two replacements that overlap, the outer holds. Every line keeps its number.
fn replaced(text: &str, mut replacements: Vec<(Range<usize>, &str)>) -> String {
    replacements
        .sort_by_key(|(range, words)| (range.start, std::cmp::Reverse(range.end), words.len()));
    let (mut out, mut copied) = (String::with_capacity(text.len()), 0);
    for (range, words) in replacements.into_iter().filter(|(range, _)| !range.is_empty()) {
        let (gap, words) = text.get(copied..range.start).map_or(("", ""), |gap| (gap, words));
        let gone = text.get(copied.max(range.start)..range.end).unwrap_or_default();
        let lost_lines = gone.matches('\n').count() - words.matches('\n').count();
        out.extend([gap, words, &"\n".repeat(lost_lines)]);
        copied = copied.max(range.end);
    }
    out + &text[copied..]
}
