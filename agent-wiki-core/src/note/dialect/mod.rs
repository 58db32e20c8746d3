//! Translates the Markdown of MkDocs, Docusaurus, MDX, GitBook and Logseq into Obsidian's.
//!
//! Their boxes become callouts, and what only their tools read becomes blank. Every line keeps its
//! number. Most notes have none of this and never come here: see [`Dialect::shown_by`].

mod boxes;
pub(super) mod logseq;
mod mdx;
#[cfg(test)]
mod tests;

use super::fence::{Fences, Opening};
use super::line::{Line, columns, lines_from};
use crate::model::path::extension;
use boxes::{End, Inside, Opener};
use mdx::Jsx;

/// Boxes that are nested deeper or indented further stay text, which bounds the cost of each line.
const DEEPEST_BOX: usize = 8;
const WIDEST_INDENT: usize = 48;

/// What a note needs translated. Each includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Dialect {
    #[default]
    Plain,
    Boxes,
    Mdx,
}

impl Dialect {
    pub(super) fn of_file(path: &str) -> Self {
        let is_mdx = extension(path).is_some_and(|it| it.eq_ignore_ascii_case("mdx"));
        if is_mdx { Self::Mdx } else { Self::Plain }
    }

    /// What one line of prose, without its indent and bullet, says about its note.
    pub(super) fn shown_by(content: &str) -> Self {
        if Opener::of(content).is_some() {
            Self::Boxes
        } else if mdx::imports_from_docusaurus(content) {
            Self::Mdx
        } else {
            Self::Plain
        }
    }
}

/// The note's body starts at `body`; what stands before it is copied.
pub(super) fn translate(source: &str, body: usize, dialect: Dialect) -> String {
    let mut translator = Translator {
        source,
        out: source[..body].to_owned(),
        fences: Fences::new(source),
        code_end: 0,
        jsx: (dialect == Dialect::Mdx).then(|| Jsx::new(source)),
        open: Vec::new(),
        last_closer: last_closer(source, body),
        owes_bullet: false,
    };
    for line in lines_from(source, body) {
        translator.line(&line);
        translator.out.push('\n');
    }
    translator.out
}

/// Where the last line of only colons or slashes ends. A box that opens after it never closes.
fn last_closer(source: &str, body: usize) -> usize {
    let closes = |line: &Line<'_>| b":/".iter().any(|&it| End::Marks(it).is(line.content.trim()));
    lines_from(source, body).filter(closes).last().map_or(0, |line| line.next)
}

struct OpenBox<'a> {
    end: End<'a>,
    inside: Inside,
    /// Of the line that opened it.
    indent: usize,
    /// Of the first line inside it, and so what is taken off each of its lines.
    body_indent: Option<usize>,
}

struct Translator<'a> {
    source: &'a str,
    out: String,
    fences: Fences<'a>,
    /// The offset past the fenced code that is being copied.
    code_end: usize,
    jsx: Option<Jsx<'a>>,
    /// Outermost first.
    open: Vec<OpenBox<'a>>,
    last_closer: usize,
    /// Whether a bullet held only an opener, so that the box's first line gets that bullet.
    owes_bullet: bool,
}

impl<'a> Translator<'a> {
    fn line(&mut self, line: &Line<'a>) {
        let content = line.whole.trim_ascii_start();
        let indent = columns(&line.whole[..line.whole.len() - content.len()]);
        let offset = content.as_ptr().addr() - self.source.as_ptr().addr();
        if content.is_empty() || offset < self.code_end {
            return self.write(indent, &[content]);
        }
        if let Some(rest) = self.jsx.as_mut().and_then(|jsx| jsx.go_on(offset, content)) {
            return self.write(self.inner_indent(), &[&rest]);
        }
        if self.close(indent, content.trim_end()) {
            return;
        }
        if let Some(innermost) = self.open.last_mut() {
            innermost.body_indent.get_or_insert(indent);
            if matches!(innermost.inside, Inside::Code | Inside::Nothing) {
                return self.write(indent, &[content]);
            }
        }
        if let Some(end) = Opening::of(line).and_then(|it| self.fences.end(it, line.next)) {
            self.code_end = end;
            self.write(indent, &[content]);
        } else {
            self.prose(indent, offset, content);
        }
    }

    /// Closes the boxes that this line ends, and says whether that is all it does.
    fn close(&mut self, indent: usize, content: &str) -> bool {
        let is_left = |open: &OpenBox<'_>| open.end == End::Outdent && indent <= open.indent;
        self.open.truncate(self.open.iter().position(is_left).unwrap_or(self.open.len()));
        let Some(closed) = self.open.iter().rposition(|open| open.end.is(content)) else {
            return false;
        };
        let fence = if self.open[closed].inside == Inside::Code { "```" } else { "" };
        let indent = self.open[closed].indent;
        self.open.truncate(closed);
        self.owes_bullet = false;
        self.write(indent, &[fence]);
        true
    }

    fn prose(&mut self, indent: usize, offset: usize, content: &'a str) {
        let has_room = self.open.len() < DEEPEST_BOX && indent <= WIDEST_INDENT;
        let after_bullet = content.strip_prefix("- ");
        if has_room && let Some(opener) = Opener::of(after_bullet.unwrap_or(content).trim_end()) {
            return match after_bullet {
                Some(_) => self.open_in_bullet(indent, opener),
                None => self.open_box(indent, offset, opener),
            };
        }
        let Some(jsx) = &mut self.jsx else { return self.write(indent, &[content]) };
        let read = jsx.read(offset, content);
        match read.opener.filter(|_| has_room) {
            Some(opener) if read.words.is_empty() => self.open_box(indent, offset, opener),
            _ => self.write(indent, &[&read.words]),
        }
        let closed = |open: &OpenBox<'_>| read.closes.is_some_and(|it| open.end == End::Tag(it));
        self.open.truncate(self.open.iter().rposition(closed).unwrap_or(self.open.len()));
    }

    fn open_box(&mut self, indent: usize, offset: usize, opener: Opener<'a>) {
        let Opener { name, title, end, inside } = opener;
        match inside {
            Inside::Callout => self.write(indent, &["> [!", name, "] ", title]),
            Inside::Code => self.write(indent, &["```", title]),
            Inside::Prose | Inside::Nothing => self.write(indent, &[]),
        }
        if !matches!(end, End::Marks(_)) || offset < self.last_closer {
            self.open.push(OpenBox { end, inside, indent, body_indent: None });
        }
    }

    /// In Logseq every block is a bullet, so a box that fills one is that bullet's text.
    fn open_in_bullet(&mut self, indent: usize, opener: Opener<'a>) {
        let inside = if opener.inside == Inside::Callout { Inside::Prose } else { opener.inside };
        match inside {
            Inside::Code => self.write(indent, &["- ```", opener.title]),
            Inside::Prose if !opener.title.is_empty() => self.write(indent, &["- ", opener.title]),
            _ => {
                self.write(indent, &[]);
                self.owes_bullet = inside == Inside::Prose;
            }
        }
        let indent = indent + "- ".len();
        self.open.push(OpenBox { end: opener.end, inside, indent, body_indent: None });
    }

    fn inner_indent(&self) -> usize {
        self.open.last().map_or(0, |open| open.body_indent.unwrap_or(open.indent))
    }

    /// Writes a line inside the open boxes, with a quote mark for each callout among them.
    fn write(&mut self, indent: usize, parts: &[&str]) {
        if self.open.last().is_some_and(|open| open.inside == Inside::Nothing) {
            return;
        }
        let is_blank = parts.iter().all(|part| part.is_empty());
        let (mut margin, mut spaces) = (0, 0);
        for open in &self.open {
            spaces += open.indent.saturating_sub(margin);
            margin = open.body_indent.unwrap_or(open.indent);
            if open.inside == Inside::Callout {
                self.out.extend(std::iter::repeat_n(' ', std::mem::take(&mut spaces)));
                self.out.push_str("> ");
            }
        }
        if is_blank {
            return;
        }
        let bullet = if std::mem::take(&mut self.owes_bullet) { "- " } else { "" };
        let spaces = (spaces + indent.saturating_sub(margin)).saturating_sub(bullet.len());
        self.out.extend(std::iter::repeat_n(' ', spaces));
        self.out.push_str(bullet);
        self.out.extend(parts.iter().copied());
    }
}
