//! Reads the text that a web page shows: its title, headings, paragraphs, items and rows.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::layout::{Layout, LineCounter, Style};

/// Past this length a table row is a page's frame, and the paragraphs in it are kept apart.
const ROW_BYTES: usize = 400;

/// How far browsers look for `<meta charset>`.
const DECLARATION_BYTES: usize = 1024;

/// Elements that hold code, controls or a site's furniture.
const UNREAD: &str = "audio button canvas footer iframe nav noembed noscript script select \
    style svg template textarea video";

const BLOCKS: &str = "address article aside blockquote body caption center dd details div \
    dl fieldset figcaption figure form header hr legend main ol p pre section summary table ul";

/// Elements whose end tag may be missing, so that skipping to it could skip the page.
const OPEN_ENDED: &str = "area base body br caption col colgroup dd dt embed head hr html img \
    input li link meta optgroup option p param rp rt source tbody td tfoot th thead tr track wbr";

/// The page as UTF-8, if it is not that already and declares what else it is.
pub(super) fn in_declared_encoding(bytes: &[u8]) -> Cow<'_, [u8]> {
    match declared_encoding(bytes).filter(|_| str::from_utf8(bytes).is_err()) {
        Some(encoding) if encoding != UTF_8 => {
            Cow::Owned(encoding.decode(bytes).0.into_owned().into())
        }
        _ => Cow::Borrowed(bytes),
    }
}

fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let top = &bytes[..bytes.len().min(DECLARATION_BYTES)];
    Tokenizer::new(top).flatten().find_map(|token| {
        let Token::StartTag(tag) = token else { return None };
        let content = || attribute(&tag, "content")?.rsplit(|&byte| byte == b'=').next();
        let label = attribute(&tag, "charset").or_else(content)?;
        (tag.name.as_slice() == b"meta")
            .then(|| Encoding::for_label(label).map(Encoding::output_encoding))?
    })
}

/// A page that marks its main content is read for that and its title alone.
pub(super) fn lay_out(html: &str) -> Layout {
    let has_main = tokens(html).any(|token| matches!(token, Token::StartTag(tag) if is_main(&tag)));
    let mut lines = LineCounter::new(html);
    let mut page = Page::default();
    for token in tokens(html) {
        match token {
            Token::StartTag(tag) => page.open(&tag),
            Token::EndTag(tag) => page.close(&String::from_utf8_lossy(&tag.name)),
            Token::String(text) if !page.unread.is_open() && (page.main.is_open() || !has_main) => {
                let (first, last) = (lines.line_at(text.span.start), lines.line_at(text.span.end));
                let text = String::from_utf8_lossy(&text);
                for (line, words) in (first..).zip(text.split_inclusive('\n')) {
                    // `&#10;` is a line break in the text but not in the file.
                    page.layout.push(line.min(last), words);
                }
            }
            _ => {}
        }
    }
    page.layout
}

fn tokens(html: &str) -> impl Iterator<Item = Token<usize>> {
    let mut emitter = DefaultEmitter::new_with_span();
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).flatten()
}

/// An element that is followed to its end tag, past any others of its name inside it.
#[derive(Default)]
struct Region {
    name: String,
    depth: usize,
}

impl Region {
    fn is_open(&self) -> bool {
        self.depth > 0
    }

    fn enter(&mut self, name: &str, starts_here: impl FnOnce() -> bool) {
        if self.is_open() {
            self.depth += usize::from(self.name == name);
        } else if starts_here() {
            *self = Self { name: name.to_owned(), depth: 1 };
        }
    }

    fn leave(&mut self, name: &str) {
        self.depth -= usize::from(self.is_open() && self.name == name);
    }
}

#[derive(Default)]
struct Page {
    layout: Layout,
    unread: Region,
    /// The main content, or the title.
    main: Region,
    in_row: bool,
}

impl Page {
    fn open(&mut self, tag: &StartTag<usize>) {
        let name = &*String::from_utf8_lossy(&tag.name);
        if !tag.self_closing {
            self.unread.enter(name, || is_unread(name, tag));
            self.main.enter(name, || name == "title" || is_main(tag));
        }
        if self.unread.is_open() {
            return;
        }
        match (name, heading_level(name)) {
            (_, Some(level)) => self.layout.start(Style::Heading(level)),
            ("li" | "dt", _) => self.layout.start(Style::Item),
            ("tr", _) => {
                self.in_row = true;
                self.layout.start(Style::Item);
            }
            ("td" | "th", _) => self.layout.end_field(),
            ("br" | "img", _) => self.layout.space(),
            // `<li><p>` is still an item.
            _ if is_among(BLOCKS, name) && self.layout.pending().is_none() => self.end_block(),
            _ => {}
        }
    }

    fn close(&mut self, name: &str) {
        self.main.leave(name);
        if self.unread.is_open() {
            self.unread.leave(name);
        } else if heading_level(name).is_some() || matches!(name, "li" | "tr" | "table") {
            self.in_row &= !matches!(name, "tr" | "table");
            self.layout.start(Style::Paragraph);
        } else if is_among(BLOCKS, name) && self.layout.pending().is_none() {
            self.end_block();
        }
    }

    fn end_block(&mut self) {
        if self.in_row && self.layout.block_len() < ROW_BYTES {
            self.layout.space();
        } else {
            self.layout.start(Style::Paragraph);
        }
    }
}

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known == name)
}

fn heading_level(name: &str) -> Option<usize> {
    match name.as_bytes() {
        b"title" => Some(1),
        [b'h', digit @ b'1'..=b'6'] => Some(usize::from(digit - b'0')),
        _ => None,
    }
}

fn is_main(tag: &StartTag<usize>) -> bool {
    tag.name.as_slice() == b"main" || matches!(attribute(tag, "role"), Some(b"main"))
}

fn is_unread(name: &str, tag: &StartTag<usize>) -> bool {
    let is_styled_away = attribute(tag, "style").is_some_and(|style| {
        String::from_utf8_lossy(style)
            .to_ascii_lowercase()
            .replace(' ', "")
            .contains("display:none")
    });
    let is_hidden = is_styled_away
        || attribute(tag, "hidden").is_some()
        || matches!(attribute(tag, "role"), Some(b"navigation" | b"search" | b"contentinfo"))
        // The `¶` that documentation generators put after each heading.
        || matches!(attribute(tag, "class"), Some(b"headerlink" | b"hash-link"));
    is_among(UNREAD, name) || (is_hidden && !is_among(OPEN_ENDED, name))
}

fn attribute<'a, S: html5gum::SpanBound>(tag: &'a StartTag<S>, name: &str) -> Option<&'a [u8]> {
    tag.attributes.get(name.as_bytes()).map(|value| value.value.as_slice())
}
