//! The signals that take more than a line to read.

use super::{NoEntry, Statement, ident, label};
use crate::model::{Kind, Role, Status, Style, path};
use crate::note::{Block, BlockKind};
use crate::roles::signals::is_version;
use crate::text::head;
use crate::text::sentences::sentence_ends;
use crate::vocabulary::{Class, is_filler_with};

const SOURCE_EXTENSIONS: [&str; 22] = [
    "c", "cpp", "cs", "dart", "ex", "go", "h", "hpp", "java", "js", "jsx", "kt", "lua", "php",
    "py", "rb", "rs", "svelte", "swift", "ts", "tsx", "vue",
];

/// Why a statement is no entry under any heading: it is filler, or only points elsewhere.
pub(super) fn noise(it: &Statement<'_, '_>) -> Option<NoEntry> {
    /// In bytes: a paragraph with a link that is longer says something of its own.
    const LONGEST_POINTER: usize = 160;
    let (block, text) = (it.block, it.text.as_str());
    let is_bare = block.descendants().len() == 0;
    let is_filler = |text| is_filler_with(text, it.phrases.mentioned);
    let is_blank = |rest| is_filler(rest) && rest.contains(char::is_alphabetic);
    let is_unfilled = || {
        (block.is_item() && label::ends_in_colon(text))
            || (it.frame.kind() != Some(Kind::Question)
                && it.label.is_some_and(|label| is_blank(label.rest.as_str())))
    };
    if text.len() < 3 || is_filler(text) || (is_bare && is_unfilled()) {
        return Some(NoEntry::Filler);
    }
    let linked = label::linked_letters(it.text);
    let links = it.text.marks().filter_map(|(style, _)| {
        if let Style::Link(link) = style { block.note().links.get(link as usize) } else { None }
    });
    // A bullet that links to a decision may be all that an index says of it.
    let is_only_links = linked > 0
        && linked + 8 >= label::letters(text)
        && (!it.frame.lists_cases()
            || !block.is_item()
            || links.into_iter().any(|link| link.target.is_empty() || link.is_embed));
    let is_pointer = || text.len() < LONGEST_POINTER && (linked > 0 || text.contains(".md"));
    let says_see = if block.is_item() {
        it.opens_with(Class::SEE)
    } else {
        it.says(Class::SEE | Class::ABOUT_THE_NOTE)
    };
    let points = says_see && is_pointer();
    let is_about_itself =
        it.opens_with(Class::ABOUT_THE_NOTE) || (!block.is_item() && it.says(Class::THIS_NOTE));
    let is_only_tags = text.split_whitespace().all(|word| word.starts_with('#'));
    (is_only_links || is_only_tags || points || is_about_itself || text.starts_with("![["))
        .then_some(NoEntry::Navigation)
}

/// "Fixed the crash" tells of a bug that is gone, and "Fix the menu" of one that is not.
pub(crate) fn repair(it: &Statement<'_, '_>) -> Option<Status> {
    let (text, vocabulary) = (head(it.text.as_str(), 400), it.source.vocabulary);
    if !it.phrases.mentioned.has(Class::RESOLVED | Class::TO_FIX | Class::REPAIRED) {
        return None;
    }
    let after_area =
        it.label.filter(|label| label.class.is_empty()).map(|label| label.rest.as_str());
    let by_verb = |text: &str| {
        let verb = vocabulary.opening(text, Class::BUG_WEAK | Class::TO_FIX | Class::REPAIRED)?;
        let rest = &text[verb.range.end..];
        let names_one = vocabulary.find(rest, Class::DEFECT).is_some()
            || ident::idents_in(rest, vocabulary).next().is_some();
        // A paragraph may as well open with "Fixed moorings", unless an article follows.
        let is_told = it.block.is_item()
            || it.date.is_some()
            || vocabulary.opening(rest, Class::SILENT).is_some();
        let says_what = names_one
            || (is_told && rest.split_whitespace().count() > 1 && !verb.class.has(Class::REPAIRED));
        let is_order = verb.class.has(Class::TO_FIX) && rest.starts_with(' ');
        (says_what && (is_order || verb.class.has(Class::RESOLVED | Class::REPAIRED)))
            .then_some(is_order)
    };
    let is_released = || {
        it.source.profile.role == Role::Changelog
            || it
                .block
                .ancestors()
                .any(|above| above.is_heading() && above.text().split(' ').any(is_version))
    };
    match by_verb(text).or_else(|| by_verb(after_area?)) {
        Some(true) if it.task().is_some() || !is_released() => Some(Status::Open),
        Some(_) => Some(Status::Resolved),
        // "The build broke. Fix: pin the toolchain."
        None => sentence_ends(text)
            .any(|end| {
                label::Label::of(it.text.after(end).trim(), vocabulary)
                    .is_some_and(|label| label.class.has(Class::FIX))
            })
            .then_some(Status::Resolved),
    }
}

/// "We use SQLite instead of files" and "Switched to SQLite because…" make a choice.
pub(super) fn prefers(it: &Statement<'_, '_>) -> bool {
    let vocabulary = it.source.vocabulary;
    let after_label = || {
        it.label.is_some_and(|label| {
            vocabulary.opening(label.rest.as_str(), Class::PREFERENCE).is_some()
        })
    };
    let denies_other = || {
        it.words.iter().any(|(word, meaning)| word.follows_break && meaning.is.has(Class::VERSUS))
    };
    it.phrases.mentioned.has(Class::PREFERENCE)
        && (it.opens_with(Class::PREFERENCE) || after_label())
        && (it.phrases.mentioned.has(Class::CONTRAST) || denies_other())
}

/// A question that has no answer below it or after it.
pub(super) fn is_left_open(block: Block<'_>) -> bool {
    let is_answer =
        |next: Block<'_>| next.kind() == BlockKind::Paragraph && !label::asks(next.text());
    block.text().ends_with(['?', '？'])
        && block.children().all(|it| label::asks(it.text()))
        && (block.is_item() || !block.next_sibling().is_some_and(is_answer))
}

/// `` `src/poller.rs`: reads each sensor `` names a source file or folder, and says what it is for.
pub(super) fn maps_file(text: &str) -> bool {
    text.strip_prefix('`').and_then(|it| head(it, 200).split_once('`')).is_some_and(
        |(file, purpose)| {
            let is_source = file.ends_with('/')
                || path::extension(file).is_some_and(|it| SOURCE_EXTENSIONS.contains(&it));
            is_source && !file.contains(' ') && purpose.len() > 10
        },
    )
}

/// The `#tags` of a block, without the `#`.
pub(crate) fn tags(block: Block<'_>) -> impl Iterator<Item = &str> {
    let text = block.text();
    memchr::memchr_iter(b'#', text.as_bytes()).take(64).filter_map(move |at| {
        let rest = &text[at + 1..];
        let length = rest.find(|c: char| !c.is_alphanumeric() && !"-_/".contains(c));
        let tag = &rest[..length.unwrap_or(rest.len())];
        let opens_word = text[..at].chars().next_back().is_none_or(char::is_whitespace);
        let is_tag = opens_word && tag.contains(char::is_alphabetic);
        (is_tag && !block.inline().has_style_at(Style::Code, at)).then_some(tag)
    })
}
