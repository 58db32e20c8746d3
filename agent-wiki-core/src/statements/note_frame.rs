//! What a whole note is about: by its folder, its type and tags, its file name and its title.

use super::title::{PRECEDENCE, Title, WORD, has_keyword};
use super::{Frame, Record, Rule, Source, Topic, steering};
use crate::model::{Inline, Kind, path};
use crate::note::{Block, BlockKind};
use crate::roles::spaced;
use crate::vocabulary::Class;

/// Folders further up are about more than this note.
const NEAREST_FOLDERS: usize = 3;

/// The frame of the note's top blocks, and the record that the whole note is, if it is one.
pub(super) fn of(source: Source<'_>) -> (Frame<'_>, Option<Box<Record<'_>>>) {
    let Source { note, profile, vocabulary } = source;
    let name = Title::read(Inline::plain(&profile.name), vocabulary);
    let mut frame = Frame { date: profile.date, ..Frame::default() };
    if profile.is_for_agents {
        frame.topic = Topic::Hinted(Kind::Prompt, Rule::ForAgents);
    } else {
        let mut folders = path::folder(note.path()).rsplit('/').take(NEAREST_FOLDERS);
        if let Some((topic, classes)) =
            by_properties(source).or_else(|| folders.find_map(|it| by_folder(it, source)))
        {
            frame = Frame { topic, classes, is_firm: true, ..frame };
        }
        // Among the decisions, `0007-bug-reports.md` is the name of one.
        let is_keyword = name
            .keyword
            .is_some_and(|it| it.extra <= 2 * WORD && (it.is_strong || name.extra == 0));
        if is_keyword && (name.ident.is_none() || frame.kind().is_none()) {
            frame = named(&name, Rule::FileName, &frame, source);
        }
    }
    let frame = steering::apply(&note.property("agent-wiki").join(" "), frame);
    match as_record(name, &frame, source) {
        Some(record) => (frame.inside(record.kind, &record.title), Some(record)),
        None => (frame, None),
    }
}

/// The frame below the note's title. A title that is no keyword changes nothing.
pub(super) fn under_title<'a>(
    title: &Title<'a>,
    outer: &Frame<'a>,
    source: Source<'_>,
) -> Frame<'a> {
    let is_settled = outer.is_forced()
        || outer.holds_rules()
        || outer.record.is_some()
        || matches!(outer.topic, Topic::Closed(_));
    // A whole note is too much to stake on one word of a long title.
    let is_keyword = title
        .keyword
        .is_some_and(|it| title.extra <= if it.extra == 0 { 7 * WORD } else { 4 * WORD });
    if is_keyword && !is_settled { named(title, Rule::NoteTitle, outer, source) } else { *outer }
}

/// What a name or a title says of the note outranks what its folder does.
fn named<'a>(title: &Title<'a>, rule: Rule, outer: &Frame<'a>, source: Source<'_>) -> Frame<'a> {
    let inner = Frame {
        subject: None,
        part: outer.part,
        ..outer.with(Topic::Unknown).enter(title, rule, source)
    };
    match (outer.topic, inner.kind()) {
        // A file called Decisions may well be titled "Architecture".
        (_, None) | (Topic::Named(Kind::Decision | Kind::Bug, _), Some(Kind::Architecture)) => {
            *outer
        }
        // "Units gotcha", filed among the gotchas, is one of them and not a list.
        (Topic::Named(kind, _), Some(same)) if kind == same && title.extra > 0 => {
            Frame { classes: inner.classes | outer.classes, ..*outer }
        }
        _ => inner,
    }
}

fn by_folder(folder: &str, source: Source<'_>) -> Option<(Topic, Class)> {
    let words = spaced(folder.trim_start_matches(|c: char| !c.is_alphabetic()));
    let title = has_keyword(&words, source.vocabulary)
        .then(|| Title::read(Inline::plain(&words), source.vocabulary))?;
    if title.phrase.has(Class::PROPOSAL) {
        return Some((Topic::Named(Kind::Decision, Rule::Folder), Class::PROPOSAL));
    }
    // A folder called `components` or `design` may hold anything, and `architecture` many a manual.
    let keyword =
        title.keyword.filter(|_| title.extra == 0 && !title.phrase.has(Class::STATUSES))?;
    let topic = if keyword.kind == Kind::Architecture { Topic::Hinted } else { Topic::Named };
    Some((topic(keyword.kind, Rule::Folder), title.classes))
}

fn by_properties(Source { note, vocabulary, .. }: Source<'_>) -> Option<(Topic, Class)> {
    let types = note
        .properties
        .iter()
        .filter(|it| vocabulary.whole(&it.key).has(Class::TYPE))
        .flat_map(|it| &it.values);
    let has_type = types.clone().next().is_some();
    let tags = ["tags", "tag"].iter().flat_map(|key| note.property(key)).take(32);
    let class_of = |value: &String| vocabulary.whole(value.rsplit('/').next().unwrap_or(value));
    // Beside a type, the tag "bugs" is a subject that the note touches on.
    let tagged = tags.map(class_of).filter(|it| !has_type || it.has(Class::LABELS));
    types.map(class_of).chain(tagged).find_map(|class| {
        let named = PRECEDENCE
            .into_iter()
            .find(|&kind| class.has(Class::keyword(kind) | Class::label(kind)));
        let kind = named.or(class.has(Class::PROPOSAL).then_some(Kind::Decision))?;
        Some((Topic::Named(kind, Rule::Property), class))
    })
}

fn as_record<'a>(
    name: Title<'a>,
    frame: &Frame<'a>,
    source: Source<'a>,
) -> Option<Box<Record<'a>>> {
    let Source { note, vocabulary, .. } = source;
    // An RFC may open with its dates and numbers, and a numbered record with a smaller heading.
    let first = note.top_blocks().take(8).find(|it| !it.is_item()).filter(|it| it.is_heading());
    let is_title = |it: &Block<'_>| {
        it.next_sibling().is_none()
            && (name.ident.is_some() || it.kind() == BlockKind::Heading { level: 1 })
    };
    let heading = note.title_block.map(|id| note.block(id)).or(first.filter(is_title));
    if heading.is_some_and(|it| frame.lists_in_titles(it)) {
        return None;
    }
    let mut title = match heading {
        Some(heading) => Title::read(heading.inline(), vocabulary),
        None if note.title() == note.name() => name.clone(),
        None => Title::read(Inline::plain(note.title()), vocabulary),
    };
    if (name.labelled_kind().is_some() || frame.kind().is_some())
        && name.ident.is_some()
        && !title.has_ident()
    {
        (title.ident, title.label) = (name.ident, title.label | name.label);
    }
    let beside = note.top_blocks().filter(|it| heading.is_none_or(|title| title.id() != it.id()));
    let mut body: Vec<_> = heading.into_iter().flat_map(Block::children).chain(beside).collect();
    body.sort_by_key(|block| block.id());
    let start = heading
        .or(first.filter(|_| note.blocks().next().is_some_and(Block::is_item)))
        .or(note.blocks().next())?;
    Record::of_note(start, title, body, frame, source)
}
