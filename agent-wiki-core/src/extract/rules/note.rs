//! What a note is about as a whole: by its folder, its type and tags, its file name and its title.

use super::{directive, genre, heading, retired};
use crate::extract::draft::Extent;
use crate::extract::reading::ident::LABELS;
use crate::extract::reading::status;
use crate::extract::reading::title::{self, PRECEDENCE, Title, WORD};
use crate::extract::scope::{Genre, Scope, Topic};
use crate::extract::section::Section;
use crate::extract::verdict::{Reason, Rule};
use crate::model::{Inline, Kind, Status, path};
use crate::note::{Block, BlockKind, Note};
use crate::text::dates::first_date;
use crate::vocabulary::{Class, Vocabulary};
use jiff::civil::Date;

const TYPE_KEYS: [&str; 6] = ["type", "kind", "category", "doc_type", "note-type", "note_type"];
const DATE_KEYS: [&str; 6] =
    ["date", "decided", "decision_date", "decision-date", "datum", "fecha"];
/// Folders further up are about more than this note.
const NEAREST_FOLDERS: usize = 3;

/// `decisionLog` and `known_issues` as words.
pub(crate) fn spaced(name: &str) -> String {
    let mut words = String::with_capacity(name.len() + 4);
    let mut previous = ' ';
    for c in name.chars() {
        if c.is_uppercase() && previous.is_lowercase() {
            words.push(' ');
        }
        let is_joint = c == '_' || (matches!(c, '-' | '.') && previous.is_alphabetic());
        words.push(if is_joint { ' ' } else { c });
        previous = c;
    }
    words
}

/// The scope before the note's title is read. `name` is its [`spaced`] file name.
pub(crate) fn scope<'a>(note: &'a Note, name: &Title<'_>, vocabulary: &Vocabulary) -> Scope<'a> {
    let mut scope = Scope::of_note(date(note, vocabulary));
    scope.is_retired = retired::is_retired(note, vocabulary);
    let folders = path::folder(note.path()).split('/');
    for folder in folders.clone().skip(folders.count().saturating_sub(NEAREST_FOLDERS)) {
        scope = by_folder(folder, scope, vocabulary);
    }
    scope.genre = genre::of(note, name, vocabulary).unwrap_or(scope.genre);
    let is_template =
        name.weight == 0 && name.classes.has(Class::TEMPLATE) && !name.classes.has(Class::PROMPT);
    scope = match scope.topic {
        Topic::Closed(_) => scope,
        _ if is_template => scope.with(Topic::Closed(Reason::Template)),
        _ if scope.genre == Genre::ForAgents => scope.with(Topic::RULES),
        _ => by_file_name(name, by_properties(note, scope, vocabulary), vocabulary),
    };
    directive::apply(&note.property("agent-wiki").join(" "), scope)
}

/// The note as one section, and the heading that is its title.
pub(crate) fn as_section<'a: 't, 't>(
    note: &'a Note,
    name: Title<'t>,
    scope: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> Option<(Section<'a, 't>, Option<Block<'a>>)> {
    let first = note.blocks().next()?;
    // A numbered record may open with a smaller heading.
    let is_title = first.is_heading() && first.next_sibling().is_none() && name.ident.is_some();
    let heading = note.title_block.map(|id| note.block(id)).or(is_title.then_some(first));
    // An RFC may open with its dates and numbers, and have its title below them.
    let heading = heading.or_else(|| {
        let below =
            note.top_blocks().take(8).find(|it| !it.is_item()).filter(|_| first.is_item())?;
        (below.kind() == BlockKind::Heading { level: 1 } && below.next_sibling().is_none())
            .then_some(below)
    });
    // In `bugs.md`, each of several level-one headings names a bug.
    let heading = heading.filter(|it| {
        let is_one_of_many = it.next_sibling().is_some() && scope.kind() == Some(Kind::Bug);
        !is_one_of_many || !matches!(scope.topic, Topic::Kind(_, Rule::FileName))
    });
    let mut title = match heading {
        Some(heading) => Title::read(heading.inline(), vocabulary),
        None if note.title() == note.name() || note.title_block.is_some() => name.clone(),
        None => Title::read(Inline::plain(note.title()), vocabulary),
    };
    let is_record = name.labelled_kind().is_some() || scope.kind().is_some();
    if is_record && name.ident.is_some() && !title.has_ident() {
        (title.ident, title.label) = (name.ident, title.label | name.label);
    }
    let beside = note.top_blocks().filter(|it| heading.is_none_or(|title| title.id() != it.id()));
    let mut body: Vec<_> = heading.into_iter().flat_map(Block::children).chain(beside).collect();
    body.sort_by_key(|block| block.id());
    Some((Section { title, start: heading.unwrap_or(first), body, extent: Extent::Note }, heading))
}

/// The scope below the note's title. A title that is no keyword changes nothing.
pub(crate) fn under_title<'a>(
    title: &Title<'_>,
    outer: Scope<'a>,
    vocabulary: &Vocabulary,
) -> Scope<'a> {
    let is_settled =
        outer.is_forced() || outer.holds_rules() || matches!(outer.topic, Topic::Closed(_));
    // A file called Decisions may well be titled "Architecture".
    let is_named = matches!(outer.topic, Topic::Kind(_, Rule::FileName))
        || matches!(outer.topic, Topic::Kind(Kind::Decision, Rule::Folder));
    let is_manual = outer.kind() == Some(Kind::Architecture) && title.exactly.has(Class::ASIDE);
    match title.keyword {
        // In `DESIGN.md`, "Architecture & decisions" has its decisions under a heading.
        _ if outer.kind() == Some(Kind::Architecture)
            && title.classes.has(Class::ARCHITECTURE)
            && title.name.as_str().contains('&') =>
        {
            Scope { is_loose: false, ..outer }
        }
        // `issues.md` may be a log of work that was done.
        None if outer.kind() == Some(Kind::Bug) && title.phrase.has(Class::RESOLVED) => {
            Scope { status: Some(Status::Resolved), ..outer }
        }
        _ if is_manual && !is_settled => outer.with(Topic::Unknown),
        Some(keyword) if is_named && keyword.kind == Kind::Architecture => outer,
        Some(_) if !is_settled => named(title, Rule::NoteTitle, outer, vocabulary),
        _ => outer,
    }
}

fn by_file_name<'a>(name: &Title<'_>, outer: Scope<'a>, vocabulary: &Vocabulary) -> Scope<'a> {
    // Among the decisions, "Plugin architecture" is the subject of one.
    let is_subject = outer.kind() == Some(Kind::Decision)
        && name.keyword.is_some_and(|it| it.kind == Kind::Architecture);
    let is_record = is_subject || (name.ident.is_some() && outer.kind().is_some());
    let is_keyword =
        name.keyword.is_some_and(|it| it.weight <= 2 * WORD && (it.is_strong || name.weight == 0));
    if is_keyword && !is_record { named(name, Rule::FileName, outer, vocabulary) } else { outer }
}

/// What a name or a title says of the note outranks what its folder does.
fn named<'a>(
    title: &Title<'_>,
    rule: Rule,
    outer: Scope<'a>,
    vocabulary: &Vocabulary,
) -> Scope<'a> {
    let inner = heading::enter(title, rule, outer.with(Topic::Unknown), vocabulary);
    let Some(kind) = inner.kind() else { return outer };
    // A note's name is not shown beside its entries, so its non-goals need a status.
    let turned_down = inner.classes.has(Class::NON_GOALS).then_some(Status::Rejected);
    if outer.kind() != Some(kind) {
        return Scope {
            topic: inner.topic,
            classes: inner.classes,
            is_loose: inner.is_loose,
            status: inner.status.or(turned_down),
            ..outer
        };
    }
    // "Units gotcha", filed among the gotchas, is one of them and not a list.
    let names_one =
        rule == Rule::FileName && title.weight > 0 && title.classes.has(Class::label(kind));
    let topic = if names_one { outer.topic } else { inner.topic };
    Scope {
        topic,
        classes: inner.classes | outer.classes,
        status: inner.status.or(outer.status),
        ..outer
    }
}

fn by_folder<'a>(folder: &str, outer: Scope<'a>, vocabulary: &Vocabulary) -> Scope<'a> {
    let words = spaced(folder.trim_start_matches(|c: char| !c.is_alphabetic()));
    if !title::has_keyword(&words, vocabulary) {
        return outer;
    }
    let title = Title::read(Inline::plain(&words), vocabulary);
    let genre = if title.classes.has(Class::MEETING) { Genre::Meeting } else { outer.genre };
    let outer = Scope { genre, ..outer };
    let filed = |kind, classes| Scope { classes, ..outer.with(Topic::Kind(kind, Rule::Folder)) };
    // A folder called `components` or `design` more often holds code or pictures than an outline.
    let keyword = title
        .keyword
        .filter(|it| title.weight == 0 && (it.is_strong || it.kind != Kind::Architecture));
    match (outer.kind(), keyword) {
        _ if matches!(outer.topic, Topic::Closed(_)) => outer,
        (Some(kind), _) if title.phrase.has(Class::STATUSES) => {
            Scope { status: status::meaning(title.phrase, kind), ..outer }
        }
        (kind, _) if title.phrase.has(Class::TEMPLATE) && kind != Some(Kind::Prompt) => {
            outer.with(Topic::Closed(Reason::Template))
        }
        _ if title.phrase.has(Class::PROPOSAL) => filed(Kind::Decision, Class::PROPOSAL),
        (_, Some(keyword)) => filed(keyword.kind, title.classes),
        _ => outer,
    }
}

fn by_properties<'a>(note: &Note, outer: Scope<'a>, vocabulary: &Vocabulary) -> Scope<'a> {
    const MOST_TAGS: usize = 32;
    let types = TYPE_KEYS.iter().flat_map(|key| note.property(key));
    let has_type = types.clone().next().is_some();
    let tags = ["tags", "tag"].iter().flat_map(|key| note.property(key)).take(MOST_TAGS);
    let class_of = |value: &String| vocabulary.whole(value.rsplit('/').next().unwrap_or(value));
    // Beside a type, the tag "bugs" is a subject that the note touches on.
    let tagged = tags.map(class_of).filter(|it| !has_type || it.has(LABELS));
    let mut kinds = types.map(class_of).chain(tagged).filter_map(|class| {
        let named = PRECEDENCE
            .into_iter()
            .find(|&kind| class.has(Class::keyword(kind) | Class::label(kind)));
        Some((named.or(class.has(Class::PROPOSAL).then_some(Kind::Decision))?, class))
    });
    kinds.next().map_or(outer, |(kind, classes)| Scope {
        classes,
        status: outer.status.filter(|_| outer.kind() == Some(kind)),
        ..outer.with(Topic::Kind(kind, Rule::Property))
    })
}

/// In its properties, its title, its path, or a first line such as "Minutes of 3 May 2026".
fn date(note: &Note, vocabulary: &Vocabulary) -> Option<Date> {
    let by_first_line = || {
        let first = note.blocks().next().filter(|it| it.kind() == BlockKind::Paragraph)?;
        let line = first.text().lines().next().filter(|it| it.len() < 100)?;
        first_date(line).filter(|_| vocabulary.find(line, Class::MEETING).is_some())
    };
    DATE_KEYS
        .iter()
        .find_map(|key| first_date(note.property(key).first()?))
        .or_else(|| first_date(note.title()))
        .or_else(|| first_date(note.path()))
        .or_else(by_first_line)
}
