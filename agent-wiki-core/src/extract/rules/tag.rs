//! A block that names its kind in passing: `#decision`, `[type:: bug]`, or the checkbox `[?]`.

use crate::extract::reading::lead;
use crate::extract::reading::title::PRECEDENCE;
use crate::extract::section::Prose;
use crate::model::{Kind, Style};
use crate::note::Block;
use crate::text::head;
use crate::vocabulary::{Class, Vocabulary};

pub(super) fn kind(prose: &Prose<'_>, vocabulary: &Vocabulary) -> Option<Kind> {
    if prose.task() == Some('?') {
        return Some(Kind::Question);
    }
    let text = prose.block.text();
    let fields = memchr::memchr_iter(b':', text.as_bytes()).filter_map(|at| {
        let value = text[at..].strip_prefix("::").filter(|_| text[..at].ends_with("type"))?;
        head(value, 40).split([']', ')', '\n']).find(|it| it.contains(char::is_alphabetic))
    });
    let names = tags(prose.block).map(|tag| tag.rsplit('/').next().unwrap_or(tag));
    let kind = names.chain(fields).find_map(|name| kind_named(name, vocabulary))?;
    // A line of nothing but tags files the note, and says nothing itself.
    let tagged: usize = tags(prose.block).map(lead::letters).sum();
    (lead::letters(text) > tagged + 8).then_some(kind)
}

/// The kind that a tag, a field's value or a callout's type names.
pub(super) fn kind_named(name: &str, vocabulary: &Vocabulary) -> Option<Kind> {
    let class = if name.len() > 2 { vocabulary.whole(name) } else { Class::NONE };
    PRECEDENCE.into_iter().find(|&kind| class.has(Class::label(kind)))
}

/// The `#tags` of a block, without the `#`.
pub(crate) fn tags(block: Block<'_>) -> impl Iterator<Item = &str> {
    const MOST: usize = 64;
    let text = block.text();
    memchr::memchr_iter(b'#', text.as_bytes()).take(MOST).filter_map(move |at| {
        let rest = &text[at + 1..];
        let length = rest.find(|c: char| !c.is_alphanumeric() && !"-_/".contains(c));
        let tag = &rest[..length.unwrap_or(rest.len())];
        let opens_word = text[..at].chars().next_back().is_none_or(char::is_whitespace);
        let is_tag = opens_word && tag.contains(char::is_alphabetic);
        (is_tag && !block.inline().has_style_at(Style::Code, at)).then_some(tag)
    })
}
