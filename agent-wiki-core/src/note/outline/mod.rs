//! The one parse: turns the parser's events into our outline. Nothing after it sees an event.

mod attributes;
mod html;
mod spans;
mod tree;

use super::block::{BOLD_HEADING, BlockKind, DEEPEST, Node};
use super::repair::Repaired;
use super::{Link, LinkForm, line::lines};
use crate::model::{BlockId, Mark, Style};
use pulldown_cmark::{CodeBlockKind, Event, OffsetIter, Options, Parser, RefDefs, Tag, TagEnd};
use std::cell::Cell;
use std::ops::Range;

#[derive(Clone, Debug, Default)]
pub(super) struct Outline {
    pub(super) text: String,
    pub(super) marks: Vec<Mark>,
    pub(super) nodes: Vec<Node>,
    /// Where in `text` the labels of fences and callouts stand, in order of block.
    pub(super) labels: Vec<(BlockId, Range<u32>)>,
}

/// All that one parse finds.
#[derive(Default)]
pub(super) struct Parsed {
    pub(super) outline: Outline,
    pub(super) links: Vec<Link>,
    pub(super) anchors: Vec<Box<str>>,
}

/// Metadata blocks, maths, heading attributes and smart punctuation would each eat users' text.
/// Tasks and callouts are read from the text, since the parser knows only GitHub's.
fn events(text: &str) -> OffsetIter<'_> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_WIKILINKS
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_FOOTNOTES;
    Parser::new_ext(text, options).into_offset_iter()
}

/// Each link of a piece of Markdown, and where it stands.
pub(super) fn links_in(text: &str, line: u32) -> impl Iterator<Item = (Link, Range<usize>)> {
    events(text).filter_map(move |(event, range)| {
        let Event::Start(tag) = event else { return None };
        Some((Link::new(&tag, &text[range.clone()], &text[range.end..], line)?, range))
    })
}

/// The links in properties. As in Obsidian, YAML has them only inside quotes.
pub(super) fn property_links(properties: &str, first_line: u32) -> Vec<Link> {
    if memchr::memchr(b'[', properties.as_bytes()).is_none() {
        return Vec::new();
    }
    lines(properties)
        .zip(first_line..)
        .filter_map(|(line, number)| Some((&line[line.find(['"', '\''])?..], number)))
        .filter(|(quoted, _)| quoted.contains('['))
        .flat_map(|(quoted, number)| links_in(quoted, number).map(|(link, _)| link))
        .collect()
}

/// `links` are those of the note's properties.
pub(super) fn parse(source: &Repaired, links: Vec<Link>) -> Parsed {
    let mut builder = Builder {
        source,
        parsed: Parsed { links, ..Parsed::default() },
        open: Vec::new(),
        containers: Vec::new(),
        lists: Vec::new(),
        writing: None,
        written_to: 0,
        spans: Vec::new(),
        muted: 0,
        attributes_end: 0,
        last_line_found: Cell::new(0),
    };
    // Reserve room for an ordinary note: one shrink afterwards is cheaper than growing in steps.
    let Parsed { outline, links, .. } = &mut builder.parsed;
    outline.text.reserve(source.text.len());
    outline.nodes.reserve(source.line_starts.len() / 2);
    outline.marks.reserve(source.text.len() / 64);
    links.reserve(source.text.len() / 128);
    let mut events = events(&source.text);
    for (event, range) in events.by_ref() {
        match event {
            Event::Start(tag) => builder.start(&tag, range),
            Event::End(tag) => builder.end(tag, range),
            Event::Rule => builder.rule(range),
            other => builder.leaf(&other, range),
        }
    }
    builder.close_to(0);
    let Parsed { outline, links, .. } = &mut builder.parsed;
    define_wikilinks(links, events.reference_definitions());
    outline.text.shrink_to_fit();
    outline.marks.shrink_to_fit();
    outline.nodes.shrink_to_fit();
    links.shrink_to_fit();
    builder.parsed
}

/// Foam writes a definition for each wikilink, so that GitHub can follow it too.
fn define_wikilinks(links: &mut [Link], definitions: &RefDefs<'_>) {
    if definitions.iter().next().is_none() {
        return;
    }
    for link in links.iter_mut().filter(|link| link.form == LinkForm::Wiki) {
        let whole = link.fragment.as_ref().map(|fragment| format!("{}#{fragment}", link.target));
        let labels = [whole.as_deref(), Some(&link.target)];
        let found = labels.into_iter().flatten().find_map(|label| definitions.get(label));
        link.definition = found.map(|it| Box::new(Link::to(&it.dest)));
    }
}

struct Builder<'a> {
    source: &'a Repaired,
    parsed: Parsed,
    /// The blocks that can still get children, outermost first.
    open: Vec<BlockId>,
    /// For each item, quote and table that the parser has open, the length of `open` outside it.
    containers: Vec<usize>,
    /// Whether each open list is ordered.
    lists: Vec<bool>,
    /// The block that text goes to.
    writing: Option<BlockId>,
    /// The offset in the source past its last text.
    written_to: usize,
    spans: Vec<spans::Span>,
    /// How many open spans show none of their text.
    muted: usize,
    /// The offset in the source past the attribute list of the last link, which is no text.
    attributes_end: usize,
    /// Where the search for the next line number starts.
    last_line_found: Cell<usize>,
}

impl Builder<'_> {
    fn start(&mut self, tag: &Tag<'_>, range: Range<usize>) {
        match tag {
            Tag::Paragraph if self.awaits_first_words() => {}
            Tag::Paragraph => self.begin(BlockKind::Paragraph, range.start),
            Tag::Heading { level, .. } => {
                let is_bold = self.source.bold_headings.binary_search(&self.line_at(range.start));
                self.begin_heading(is_bold.map_or(*level as u8, |_| BOLD_HEADING), range.start);
            }
            Tag::List(first_number) => {
                self.finish_text();
                self.lists.push(first_number.is_some());
            }
            Tag::Item => {
                let ordered = self.lists.last() == Some(&true);
                self.begin_container(BlockKind::Item { ordered, task: None }, range.start);
            }
            Tag::BlockQuote(_) => self.begin_container(BlockKind::Quote, range.start),
            Tag::Table(_) => self.begin_container(BlockKind::Table, range.start),
            Tag::TableRow => self.begin(BlockKind::Row, range.start),
            Tag::TableCell => self.open_cell(),
            Tag::CodeBlock(kind) => self.begin_code(kind, range.start),
            Tag::HtmlBlock => self.html_block(range),
            Tag::Emphasis => self.open_style(Style::Emphasis, range),
            Tag::Strong => self.open_style(Style::Strong, range),
            Tag::Strikethrough => self.open_style(Style::Strike, range),
            Tag::Link { .. } | Tag::Image { .. } => self.open_link(tag, range),
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd, range: Range<usize>) {
        match tag {
            TagEnd::Paragraph | TagEnd::TableHead | TagEnd::TableRow => self.finish_text(),
            TagEnd::Heading(_) | TagEnd::CodeBlock => {
                self.written_to = range.end;
                self.finish_text();
            }
            TagEnd::List(_) => drop(self.lists.pop()),
            TagEnd::Item | TagEnd::BlockQuote(_) | TagEnd::Table => {
                let outside = self.containers.pop().unwrap_or(0);
                self.close_to(outside);
            }
            TagEnd::TableCell | TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough => {
                self.close_span()
            }
            TagEnd::Link | TagEnd::Image => self.close_link(range.end),
            _ => {}
        }
    }

    fn rule(&mut self, range: Range<usize>) {
        self.close_sections(BOLD_HEADING);
        self.begin(BlockKind::Rule, range.start);
        self.finish_text();
    }

    fn begin_code(&mut self, kind: &CodeBlockKind<'_>, start: usize) {
        self.begin(BlockKind::Fence, start);
        let Outline { text, nodes, labels, .. } = &mut self.parsed.outline;
        let id = nodes.len() as BlockId - 1;
        if let (CodeBlockKind::Fenced(info), Some(node)) = (kind, nodes.last_mut()) {
            text.push_str(&info.split([' ', ',', '{']).next().unwrap_or("").to_lowercase());
            labels.push((id, node.text.start..text.len() as u32));
            text.push(' ');
            node.text.start = text.len() as u32;
        }
    }
}
