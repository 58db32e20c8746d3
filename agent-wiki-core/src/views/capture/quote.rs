//! Copies what someone said into a note: without comments and secrets, and through the escaper.

use super::said;
use crate::markdown::{
    Destination, code_span, encode_url, escape, escape_inline, escape_linked, fence,
};
use crate::model::{Inline, Rich, Style};
use crate::note::{Block, BlockKind, LinkForm, Note};
use crate::text::head;
use crate::text::redact::redact;
use crate::text::sentences::{sentence_ends, shorten};

/// With less room than this, a further line is not begun.
const LEAST_ROOM: usize = 40;

/// A name or path, as code.
pub(super) fn code(text: &str) -> String {
    code_span(&redact(text))
}

/// One line of `note`, with those of its links that mean the same in any folder.
pub(super) fn line(note: &Note, text: Inline<'_>) -> String {
    escape_linked(with_relative_targets(note, text).inline(), &|index| {
        let link = note.links.get(index as usize)?;
        let fragment = link.fragment.as_deref().map(|it| format!("#{it}")).unwrap_or_default();
        match link.form {
            LinkForm::Wiki => Some(Destination::Wiki(format!("{}{fragment}", link.target))),
            LinkForm::External if link.target.starts_with("http") => {
                Some(Destination::Url(encode_url(&link.target)))
            }
            _ => None,
        }
    })
}

/// A relative link would lead elsewhere from the inbox, so its target is spelled out after it.
fn with_relative_targets(note: &Note, text: Inline<'_>) -> Rich {
    let (mut spelled, mut copied) = (Rich::default(), 0);
    for (style, range) in text.marks() {
        if let Style::Link(index) = style
            && let Some(link) = note.links.get(index as usize)
            && link.form == LinkForm::Markdown
            && range.end >= copied
            && !link.target.starts_with('/')
            && !text.as_str()[range.clone()].contains(&*link.target)
        {
            spelled.push(text.slice(copied..range.end));
            spelled.push_str(&format!(" ({})", link.target));
            copied = range.end;
        }
    }
    spelled.push(text.after(copied));
    spelled
}

/// The first sentence of a message.
pub(super) fn title(message: &str, limit: usize) -> String {
    first_sentence(&said::text(message), limit)
}

/// The first sentence of typed text that holds nothing private.
pub(super) fn first_sentence(text: &str, limit: usize) -> String {
    let first = text.lines().find(|line| line.contains(char::is_alphanumeric) && !is_fence(line));
    let first = first.unwrap_or_default().trim_start_matches(['#', '>', ' ']);
    let first = split_bullet(first).1;
    let end = sentence_ends(first).find(|end| *end > limit / 4).unwrap_or(first.len());
    let short = shorten(as_typed(&first[..end]).inline(), limit);
    escape_inline(short.inline()).trim_end_matches(['.', ':', '。']).to_owned()
}

/// How Markdown text opens, on one line.
pub(super) fn gist(text: &str, limit: usize) -> String {
    let Some(note) = said::note(text) else { return String::new() };
    let is_prose = |block: &Block| block.kind() == BlockKind::Paragraph || block.is_item();
    let first = note.blocks().filter(is_prose).find(|block| !block.text().is_empty());
    first
        .map(|block| line(&note, shorten(with_its_list(block).inline(), limit).inline()))
        .unwrap_or_default()
}

/// A paragraph's text. One that ends in a colon says little without the list that follows it.
pub(super) fn with_its_list(block: Block) -> Rich {
    let mut text = Rich::from(block.inline());
    if !block.is_item() && block.text().ends_with([':', '：']) {
        let following = block.note().blocks().skip(block.id() as usize + 1);
        let items = following.skip_while(|it| it.is_heading()).take_while(|it| it.is_item());
        for (index, item) in items.enumerate() {
            text.push_str(if index == 0 { " " } else { "; " });
            text.push(item.inline());
        }
    }
    text
}

/// A quotation of text that a person typed. It is not read as Markdown, in which `__init__` or
/// `<div>` would lose characters; only its lists and its code are kept as such.
pub(super) fn typed(text: &str, limit: usize) -> String {
    let text = said::text(text);
    let mut quote = Quote::new(limit);
    let mut lines = text.lines().map(str::trim_end);
    let mut is_in_list = false;
    while let Some(line) = lines.next().filter(|_| !quote.is_cut) {
        let (bullet, words) = split_bullet(line.trim_start());
        if !is_in_list || bullet.is_empty() {
            quote.end_paragraph();
        }
        is_in_list = !bullet.is_empty();
        if is_fence(line) {
            let code: Vec<_> = lines.by_ref().take_while(|line| !is_fence(line)).collect();
            quote.push_code("", line.trim().trim_matches('`'), &code.join("\n"));
        } else if !words.is_empty() {
            quote.push_words(bullet, as_typed(words).inline(), escape_inline);
        }
    }
    quote.finish()
}

/// A quotation of Markdown text, with its lists, tables and code.
pub(super) fn reply(text: &str, limit: usize) -> String {
    let Some(note) = said::note(text) else { return String::new() };
    let mut quote = Quote::new(limit);
    write_blocks(&mut quote, note.top_blocks(), "");
    quote.finish()
}

/// Typed text with its code spans marked.
pub(super) fn as_typed(text: &str) -> Rich {
    let (mut rich, mut rest) = (Rich::default(), text);
    while let Some(start) = rest.find('`')
        && let Some(length) = rest[start + 1..].find('`').filter(|length| *length > 0)
    {
        rich.push_str(&rest[..start]);
        rich.push_styled(Style::Code, Inline::plain(&rest[start..start + length + 2]));
        rest = &rest[start + length + 2..];
    }
    rich.push_str(rest);
    rich
}

pub(super) fn is_fence(line: &str) -> bool {
    line.trim()
        .strip_prefix("```")
        .is_some_and(|rest| !rest.trim_start_matches('`').contains(['`', ' ']))
}

/// The list marker that a line opens with, in Markdown's form, and its words.
fn split_bullet(line: &str) -> (&str, &str) {
    match line.split_once([' ', '\t']) {
        Some(("-" | "*" | "•", words)) => ("- ", words.trim_start()),
        Some((number, words))
            if line[number.len()..].starts_with(' ') && is_list_number(number) =>
        {
            (&line[..=number.len()], words.trim_start())
        }
        _ => ("", line),
    }
}

fn is_list_number(word: &str) -> bool {
    let digits = word.strip_suffix('.').unwrap_or_default();
    (1..4).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit())
}

fn write_blocks<'a>(quote: &mut Quote, blocks: impl Iterator<Item = Block<'a>>, indent: &str) {
    let mut number = 0;
    for block in blocks {
        let escaped = |text: Inline<'_>| line(block.note(), text);
        let mut inner_indent = indent.to_owned();
        let opens_nested_list = block.is_item() && !indent.is_empty();
        number = if block.is_item() { number + 1 } else { 0 };
        if number <= 1 && !opens_nested_list {
            quote.end_paragraph();
        }
        match block.kind() {
            _ if quote.is_cut => return,
            BlockKind::Item { ordered, task } => {
                let bullet = if ordered { format!("{number}. ") } else { "- ".to_owned() };
                let state =
                    task.map_or("", |mark| if mark == ' ' { "(to do) " } else { "(done) " });
                quote.push_words(&format!("{indent}{bullet}{state}"), block.inline(), escaped);
                inner_indent.push_str(&" ".repeat(bullet.len()));
            }
            BlockKind::Heading { .. } | BlockKind::Callout => {
                quote.push_words(indent, block.inline(), |text| {
                    format!("**{}**", escape(&text.as_str().replace('`', "")))
                });
            }
            BlockKind::Paragraph => quote.push_words(indent, block.inline(), escaped),
            BlockKind::Fence => quote.push_code(indent, block.label(), block.text()),
            BlockKind::Table => {
                write_table(quote, block, indent);
                continue;
            }
            BlockKind::Row | BlockKind::Quote | BlockKind::Rule => {}
        }
        write_blocks(quote, block.children(), &inner_indent);
    }
}

/// As a list, because a `|` in a code span would end a cell.
fn write_table(quote: &mut Quote, table: Block, indent: &str) {
    for row in table.children() {
        let mut text = Rich::default();
        let columns = table.cells().map(Some).chain(std::iter::repeat(None));
        for (cell, column) in row.cells().zip(columns).filter(|(cell, _)| !cell.is_empty()) {
            if !text.as_str().is_empty() {
                text.push_str("; ");
            }
            if let Some(column) = column.filter(|column| !column.is_empty()) {
                text.push(column);
                text.push_str(": ");
            }
            text.push(cell);
        }
        quote.push_words(&format!("{indent}- "), text.inline(), |text| line(table.note(), text));
    }
}

/// A block quote that takes text until its room is used up.
struct Quote {
    lines: Vec<String>,
    room: usize,
    is_cut: bool,
}

impl Quote {
    fn new(room: usize) -> Self {
        Self { lines: Vec::new(), room, is_cut: false }
    }

    fn end_paragraph(&mut self) {
        if self.lines.last().is_some_and(|line| !line.is_empty()) {
            self.lines.push(String::new());
        }
    }

    fn push_words(
        &mut self,
        opening: &str,
        text: Inline<'_>,
        escape: impl Fn(Inline<'_>) -> String,
    ) {
        if text.is_empty() || self.is_cut {
            return;
        }
        self.is_cut = text.len() > self.room;
        let kept = match self.room {
            _ if !self.is_cut => Rich::from(text),
            ..LEAST_ROOM => return,
            room => shorten(text, room),
        };
        self.room = self.room.saturating_sub(opening.len() + kept.as_str().len());
        if !kept.as_str().is_empty() {
            self.lines.push(format!("{opening}{}", escape(kept.inline())));
        }
    }

    fn push_code(&mut self, indent: &str, language: &str, code: &str) {
        self.is_cut = code.len() > self.room;
        let fitting = head(code, self.room);
        let kept = if self.is_cut { fitting.rsplit_once('\n').map_or("", |it| it.0) } else { code };
        if !kept.trim().is_empty() {
            self.room = self.room.saturating_sub(kept.len() + kept.lines().count() * indent.len());
            let fenced = fence(language, kept.trim_end_matches('\n'));
            self.lines.extend(fenced.lines().map(|line| format!("{indent}{line}")));
        }
    }

    fn finish(mut self) -> String {
        self.end_paragraph();
        if self.is_cut {
            self.lines.push("(shortened)".to_owned());
        } else {
            self.lines.pop();
        }
        self.lines.iter().map(|line| format!("> {line}").trim_end().to_owned() + "\n").collect()
    }
}
