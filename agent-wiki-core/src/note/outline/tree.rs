//! Opens and closes the outline's blocks.

use super::attributes::Attributes;
use super::{BlockKind, Builder, DEEPEST, Node, Outline};
use crate::model::BlockId;
use crate::text::head;

impl Builder<'_> {
    /// The parser goes through the text in order, so the answer is close to the last one.
    pub(super) fn line_at(&self, offset: usize) -> u32 {
        let (starts, mut line) = (&self.source.line_starts, self.last_line_found.get());
        while line > 0 && starts[line - 1] as usize > offset {
            line -= 1;
        }
        while starts.get(line).is_some_and(|&start| start as usize <= offset) {
            line += 1;
        }
        self.last_line_found.set(line);
        line.max(1) as u32
    }

    fn node(&mut self, id: BlockId) -> &mut Node {
        &mut self.parsed.outline.nodes[id as usize]
    }

    /// Adds a block, to which the following text goes.
    pub(super) fn begin(&mut self, kind: BlockKind, start: usize) {
        self.finish_text();
        // A nested item's range can start on the line before it.
        let start = self.source.text.len() - self.source.text[start..].trim_ascii_start().len();
        let line = self.line_at(start);
        let Outline { text, marks, nodes, .. } = &mut self.parsed.outline;
        let (id, at, mark) = (nodes.len() as BlockId, text.len() as u32, marks.len() as u32);
        nodes.push(Node {
            kind,
            text: at..at,
            first_mark: mark,
            line,
            last_line: line,
            parent: self.open.last().copied().unwrap_or(id),
            end: id + 1,
        });
        (self.writing, self.written_to) = (Some(id), start);
    }

    pub(super) fn begin_container(&mut self, kind: BlockKind, start: usize) {
        self.finish_text();
        self.containers.push(self.open.len());
        let has_room = self.open.len() < DEEPEST;
        if has_room || kind != BlockKind::Quote {
            self.begin(kind, start);
            self.open.extend(self.writing.filter(|_| has_room));
        }
    }

    pub(super) fn begin_heading(&mut self, level: u8, start: usize) {
        let kind = BlockKind::Heading { level };
        match self.writing.filter(|_| self.awaits_first_words()) {
            Some(item) if self.node(item).kind != BlockKind::Quote => self.node(item).kind = kind,
            _ => {
                self.close_sections(level);
                self.begin(kind, start);
                self.open.extend(self.writing.filter(|_| self.open.len() < DEEPEST));
            }
        }
    }

    /// Whether an item has just begun, whose text the next paragraph is.
    pub(super) fn awaits_first_words(&self) -> bool {
        let Outline { text, marks, nodes, .. } = &self.parsed.outline;
        self.writing.map(|id| &nodes[id as usize]).is_some_and(|node| {
            matches!(node.kind, BlockKind::Item { .. })
                && (node.text.start as usize, node.first_mark as usize) == (text.len(), marks.len())
        })
    }

    /// Closes the sections of this level and below, within the innermost container.
    pub(super) fn close_sections(&mut self, level: u8) {
        let floor = self.containers.last().map_or(0, |outside| outside + 1).min(self.open.len());
        let stays = |id: &&BlockId| match self.parsed.outline.nodes[**id as usize].kind {
            BlockKind::Heading { level: above } => above < level,
            _ => true,
        };
        self.close_to(floor + self.open[floor..].iter().take_while(stays).count());
    }

    pub(super) fn close_to(&mut self, depth: usize) {
        self.finish_text();
        let nodes = &mut self.parsed.outline.nodes;
        let end = nodes.len() as BlockId;
        for id in self.open.drain(depth.min(self.open.len())..) {
            nodes[id as usize].end = end;
        }
    }

    pub(super) fn finish_text(&mut self) {
        let Some(id) = self.writing.take() else { return };
        self.close_open_spans();
        let written = self.source.text[..self.written_to].trim_ascii_end();
        let last_line = self.line_at(written.len().saturating_sub(1));
        let Outline { text, nodes, .. } = &mut self.parsed.outline;
        let node = &mut nodes[id as usize];
        node.last_line = last_line.max(node.line);
        node.text.end = text.len() as u32;
        text.push('\n');
        if node.kind == BlockKind::Fence {
            let code = &text[node.text.start as usize..];
            node.text.end = node.text.start + code.trim_end().len() as u32;
        } else if !matches!(node.kind, BlockKind::Table | BlockKind::Row) {
            self.take_checkbox(id);
            self.take_anchor(id);
            self.narrow(id, |text| Some(text.trim()));
            self.take_callout(id);
        }
    }

    fn text_of(&self, id: BlockId) -> &str {
        let Outline { text, nodes, .. } = &self.parsed.outline;
        let range = &nodes[id as usize].text;
        &text[range.start as usize..range.end as usize]
    }

    /// Shrinks a block's text to the part of it that `pick` gives.
    fn narrow(&mut self, id: BlockId, pick: impl FnOnce(&str) -> Option<&str>) {
        let text = self.text_of(id);
        let Some(part) = pick(text) else { return };
        let (skipped, length) = (part.as_ptr().addr() - text.as_ptr().addr(), part.len());
        let range = &mut self.node(id).text;
        range.start += skipped as u32;
        range.end = range.start + length as u32;
    }

    fn take_checkbox(&mut self, id: BlockId) {
        let BlockKind::Item { ordered, .. } = self.node(id).kind else { return };
        if let Some((mark, _)) = checkbox(self.text_of(id)) {
            self.node(id).kind = BlockKind::Item { ordered, task: Some(mark) };
            self.narrow(id, |text| Some(checkbox(text)?.1));
        }
    }

    fn take_anchor(&mut self, id: BlockId) {
        let is_heading = matches!(self.node(id).kind, BlockKind::Heading { .. });
        let text = self.text_of(id);
        let Some((before, name)) = block_id(text).or_else(|| attribute_id(text, is_heading)) else {
            return;
        };
        let (length, name) = (before.len(), name.map(Box::from));
        self.parsed.anchors.extend(name);
        self.narrow(id, |text| Some(&text[..length]));
    }

    /// Folds a quote's first paragraph, `[!type] Title`, into the quote.
    fn take_callout(&mut self, id: BlockId) {
        let parent = self.node(id).parent;
        if parent + 1 != id
            || (self.node(parent).kind, self.node(id).kind)
                != (BlockKind::Quote, BlockKind::Paragraph)
        {
            return;
        }
        let Some(length) = callout(self.text_of(id)).map(|(name, _)| name.len()) else { return };
        let start = self.node(id).text.start + "[!".len() as u32;
        self.narrow(id, |text| Some(callout(text)?.1));
        let Outline { text, nodes, labels, .. } = &mut self.parsed.outline;
        text[start as usize..start as usize + length].make_ascii_lowercase();
        let Some(title) = nodes.pop() else { return };
        let quote = &mut nodes[parent as usize];
        (quote.kind, quote.text, quote.last_line) =
            (BlockKind::Callout, title.text, title.last_line);
        labels.push((parent, start..start + length as u32));
    }
}

/// The mark of `[x] Text` and the text, also where a space is astray: `[ x]`, `[x]Text`. `[1]` is a
/// reference.
fn checkbox(text: &str) -> Option<(char, &str)> {
    let text = text.strip_prefix('[')?;
    let (inside, rest) = text.split_at(head(text, 6).find(']')?);
    let (rest, is_tick) = (&rest[1..], inside.trim().eq_ignore_ascii_case("x"));
    let mark = match inside.trim() {
        "" => ' ',
        _ if is_tick => inside.trim().parse().ok()?,
        _ => inside.parse().ok().filter(|it: &char| !it.is_ascii_digit())?,
    };
    let stands_apart = rest.is_empty() || rest.starts_with([' ', '\t', '\n']);
    // `[X]org` is a name, and `[x][1]` a reference.
    let is_name = mark == 'X' && rest.starts_with(char::is_lowercase);
    let may_join = mark == ' ' || (is_tick && !is_name && !rest.starts_with(['[', '(', ':']));
    (stands_apart || may_join).then_some((mark, rest))
}

/// The text before a closing ` ^id`, and the id.
fn block_id(text: &str) -> Option<(&str, Option<&str>)> {
    let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'-';
    let (before, name) =
        text.split_at(text.len() - text.bytes().rev().take_while(is_in_name).count());
    let before = before.strip_suffix('^').filter(|_| !name.is_empty())?;
    (before.is_empty() || before.ends_with([' ', '\n'])).then_some((before, Some(name)))
}

/// The text before a closing attribute list, and the id in that list. MyST's `(id)=` is one too.
fn attribute_id(text: &str, is_heading: bool) -> Option<(&str, Option<&str>)> {
    if let Some(id) = text.strip_suffix(")=").and_then(|it| it.strip_prefix('(')) {
        return (!id.contains(char::is_whitespace)).then_some(("", Some(id)));
    }
    let (before, list) = Attributes::closing(text)?;
    let stands_apart = before.is_empty() || before.ends_with([' ', '\n']);
    (is_heading || (stands_apart && !list.could_be_prose)).then_some((before, list.id))
}

/// The type and title of `[!type]- Title`.
fn callout(text: &str) -> Option<(&str, &str)> {
    let (inside, title) = text.strip_prefix("[!")?.split_once(']')?;
    Some((inside.split('|').next()?, title.trim_start_matches(['+', '-']).trim()))
}
