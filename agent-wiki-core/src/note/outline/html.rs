//! HTML inside a note: tags that only format are dropped; `Vec<String>` and `<task>` are text.

use super::{BlockKind, Builder, Style};
use std::ops::Range;

/// Elements that only format their text, or show none.
const SILENT: &[&str] = &[
    "a", "abbr", "b", "big", "center", "code", "del", "em", "font", "i", "iframe", "img", "ins",
    "kbd", "mark", "picture", "pre", "s", "small", "source", "span", "strike", "strong", "sub",
    "sup", "u", "video",
];
/// Elements that part their text from what is around it.
#[rustfmt::skip]
const SPACING: &[&str] = &[
    "blockquote", "br", "Br", "BR", "dd", "details", "div", "dl", "dt", "figcaption", "figure",
    "h1", "h2", "h3", "h4", "h5", "h6", "hr", "li", "ol", "p", "summary", "table", "tbody", "td",
    "th", "thead", "tr", "ul",
];
const ENTITIES: &[(&str, &str)] =
    &[("&nbsp;", " "), ("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&amp;", "&")];

impl Builder<'_> {
    pub(super) fn html_block(&mut self, range: Range<usize>) {
        let html = self.source.text[range.clone()].trim();
        match tag_name(html) {
            "script" | "style" => return self.finish_text(),
            "pre" => self.begin(BlockKind::Fence, range.start),
            name @ ("h1" | "h2" | "h3" | "h4" | "h5" | "h6") if !html.starts_with("</") => {
                self.begin_heading(name.as_bytes()[1] - b'0', range.start);
            }
            _ if self.awaits_first_words() => {}
            _ => self.begin(BlockKind::Paragraph, range.start),
        }
        for piece in html.split_inclusive('>') {
            let tag_start = piece.rfind('<').filter(|_| piece.ends_with('>'));
            let (text, tag) = piece.split_at(tag_start.unwrap_or(piece.len()));
            let decode = |text: String, &(name, it): &(&str, &str)| text.replace(name, it);
            if text.contains('&') {
                self.write(&ENTITIES.iter().fold(text.to_owned(), decode));
            } else {
                self.write(text);
            }
            self.html_tag(tag);
        }
        self.written_to = range.end;
        self.finish_text();
    }

    pub(super) fn html_tag(&mut self, tag: &str) {
        let name = tag_name(tag);
        if SPACING.contains(&name) {
            if !self.parsed.outline.text.ends_with([' ', '\n']) {
                self.write(" ");
            }
        } else if !SILENT.contains(&name) {
            return self.write(tag);
        }
        self.parsed.anchors.extend(anchors(tag).map(Box::from));
        let style = match name {
            "b" | "strong" => Style::Strong,
            "del" | "s" | "strike" => Style::Strike,
            _ => return,
        };
        if !tag.starts_with("</") {
            self.open_mark(style);
            return;
        }
        let mut recent = self.parsed.outline.marks.iter().enumerate().rev().take(64);
        if let Some((mark, _)) = recent.find(|(_, it)| it.style == style && it.end == u32::MAX) {
            self.close_mark(mark);
        }
    }
}

/// Case is kept, since `Option<P>` holds no paragraph.
fn tag_name(tag: &str) -> &str {
    let name = tag.trim_start_matches(['<', '/']);
    name.split([' ', '>', '/', '\n']).next().unwrap_or(name)
}

/// The values of a tag's `id` and `name`.
fn anchors(tag: &str) -> impl Iterator<Item = &str> {
    let names_it = |&at: &usize| tag[..at].ends_with(" id") || tag[..at].ends_with(" name");
    memchr::memchr_iter(b'=', tag.as_bytes()).filter(names_it).filter_map(|at| {
        tag[at + 1..].trim_start_matches(['"', '\'']).split(['"', '\'', ' ', '>']).next()
    })
}
