//! What a note is about as a whole, by its folder, file name, type and tags. Its title comes last.

use crate::extract::reading::title::{PRECEDENCE, Title};
use crate::extract::rules::heading;
use crate::extract::scope::{Genre, Scope, Topic};
use crate::extract::verdict::{Reason, Rule};
use crate::model::{Inline, Kind, path};
use crate::note::{BlockKind, Note};
use crate::text::dates::first_date;
use crate::vocabulary::{Class, Vocabulary};
use jiff::civil::Date;

const AGENT_FILES: [&str; 10] = [
    "AGENT",
    "AGENTS",
    "AGENTS.override",
    "CLAUDE",
    "CLAUDE.local",
    "CODEX",
    "GEMINI",
    "QWEN",
    "WARP",
    "copilot-instructions",
];
const TYPE_KEYS: [&str; 6] = ["type", "kind", "category", "doc_type", "note-type", "note_type"];
const DATE_KEYS: [&str; 6] =
    ["date", "decided", "decision_date", "decision-date", "datum", "fecha"];

/// The date of the note as a whole: in its properties, its title, its file name or its first line.
fn note_date(note: &Note) -> Option<Date> {
    let property = |key: &&str| first_date(note.property(key).first()?);
    let opening = note.blocks().next().filter(|it| it.kind() == BlockKind::Paragraph);
    let opening = opening.and_then(|it| it.text().lines().next()).filter(|it| it.len() < 100);
    let minutes = opening.filter(|it| Vocabulary::built_in().find(it, Class::MEETING).is_some());
    DATE_KEYS
        .iter()
        .find_map(property)
        .or_else(|| first_date(note.title()))
        .or_else(|| first_date(note.path()))
        .or_else(|| first_date(minutes?))
}

/// `decisionLog` and `known_issues` as words.
pub(in crate::extract) fn spaced(name: &str) -> String {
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
pub(in crate::extract) fn scope<'a>(
    note: &'a Note,
    name: &Title<'_>,
    vocabulary: &Vocabulary,
) -> Scope<'a> {
    let mut scope = Scope {
        topic: Topic::Unknown,
        classes: Class::NONE,
        status: None,
        forced_status: None,
        date: note_date(note),
        subject: None,
        genre: Genre::Plain,
        forbidden: Class::NONE,
    };
    let mut classes = name.classes;
    for folder in
        path::folder(note.path()).rsplit('/').take(3).collect::<Vec<_>>().into_iter().rev()
    {
        let words = spaced(folder);
        let title = Title::read(
            Inline::plain(words.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ')),
            vocabulary,
        );
        classes = classes | title.classes;
        scope = by_folder(&title, scope, vocabulary);
    }
    if matches!(scope.topic, Topic::Closed(_)) || is_template(name) {
        return scope.with(Topic::Closed(Reason::Template));
    }
    scope.genre = genre(note, name, classes, vocabulary);
    if scope.genre == Genre::ForAgents {
        return scope.with(Topic::Kind(Kind::Prompt, Rule::AgentRule));
    }
    if let Some((kind, class)) = by_properties(note, vocabulary) {
        scope = Scope { classes: class, ..scope.with(Topic::Kind(kind, Rule::Property)) };
    }
    let is_record = name.ident.is_some() && scope.kind().is_some();
    if name.keyword.is_some_and(|it| it.weight <= 4 && (it.is_strong || name.weight == 0))
        && !is_record
    {
        let named = heading::enter(name, Rule::FileName, scope.with(Topic::Unknown), vocabulary);
        scope = Scope { topic: named.topic, classes: named.classes, status: named.status, ..scope };
    }
    scope
}

fn by_folder<'a>(title: &Title<'_>, outer: Scope<'a>, vocabulary: &Vocabulary) -> Scope<'a> {
    let class = vocabulary.whole(title.name.as_str());
    // A folder called `components` or `design` more often holds code or pictures than an outline.
    let keyword = title
        .keyword
        .filter(|it| title.weight == 0 && (it.is_strong || it.kind != Kind::Architecture));
    if class.has(Class::TEMPLATE) && outer.kind() != Some(Kind::Prompt) {
        outer.with(Topic::Closed(Reason::Template))
    } else if class.has(Class::PROPOSAL) {
        Scope { classes: Class::PROPOSAL, ..outer.with(Topic::Kind(Kind::Decision, Rule::Folder)) }
    } else if let (Some(keyword), false) = (keyword, matches!(outer.topic, Topic::Closed(_))) {
        Scope { classes: title.classes, ..outer.with(Topic::Kind(keyword.kind, Rule::Folder)) }
    } else if let Some(kind) = outer.kind().filter(|_| class.has(Class::STATUSES)) {
        Scope { status: crate::extract::reading::status::meaning(class, kind), ..outer }
    } else {
        outer
    }
}

fn is_template(name: &Title<'_>) -> bool {
    let of_prompts = name.keyword.is_some_and(|it| it.kind == Kind::Prompt);
    name.classes.has(Class::TEMPLATE) && name.weight == 0 && !of_prompts
}

fn genre(note: &Note, name: &Title<'_>, classes: Class, vocabulary: &Vocabulary) -> Genre {
    let says_meeting = |text: &str| vocabulary.find(text, Class::MEETING).is_some();
    let file_name = note.name().to_lowercase();
    let is_called = |words: &[&str]| words.iter().any(|word| file_name.contains(word));
    let rules_folder =
        path::folder(note.path()).rsplit('/').next().is_some_and(|it| it.ends_with("rules"));
    let scoped =
        ["alwaysapply", "applyto", "globs"].iter().any(|key| !note.property(key).is_empty());
    if AGENT_FILES.iter().any(|it| it.eq_ignore_ascii_case(note.name()))
        || name.classes.has(Class::RULES)
        || scoped
        || (rules_folder && note.path().contains("agent"))
    {
        Genre::ForAgents
    } else if !note.property("kanban-plugin").is_empty() {
        Genre::Kanban
    } else if is_called(&["handoff", "handover", "hand-off", "交接", "引き継ぎ", "übergabe"])
    {
        Genre::Handoff
    } else if classes.has(Class::MEETING) || says_meeting(note.title()) {
        Genre::Meeting
    } else if is_called(&[
        "todo",
        "devnotes",
        "dev-notes",
        "dev_notes",
        "devlog",
        "journal",
        "scratch",
        "ideas",
        "brainstorm",
    ]) || note.name().eq_ignore_ascii_case("notes")
    {
        Genre::Jottings
    } else {
        Genre::Plain
    }
}

fn by_properties(note: &Note, vocabulary: &Vocabulary) -> Option<(Kind, Class)> {
    let values = TYPE_KEYS.iter().chain(&["tags", "tag"]).flat_map(|key| note.property(key));
    values.take(32).find_map(|value| {
        let class = vocabulary.whole(value.rsplit('/').next().unwrap_or(value));
        let names = |&kind: &Kind| class.has(Class::keyword(kind) | Class::label(kind));
        let other = if class.has(Class::PROPOSAL) {
            Some(Kind::Decision)
        } else {
            (value == "component").then_some(Kind::Architecture)
        };
        Some((PRECEDENCE.into_iter().find(names).or(other)?, class))
    })
}

/// The scope below the note's title. A title that is no keyword changes nothing.
pub(in crate::extract) fn under_title<'a>(
    title: &Title<'_>,
    outer: Scope<'a>,
    vocabulary: &Vocabulary,
) -> Scope<'a> {
    let is_settled = outer.is_forced()
        || outer.genre == Genre::ForAgents
        || matches!(outer.topic, Topic::Closed(_));
    if title.keyword.is_none() || is_settled {
        return outer;
    }
    let inner = heading::enter(title, Rule::NoteTitle, outer.with(Topic::Unknown), vocabulary);
    match inner.kind() {
        // A file called Decisions may well be titled "Architecture".
        Some(Kind::Architecture) if matches!(outer.topic, Topic::Kind(_, Rule::FileName)) => outer,
        Some(_) => Scope {
            topic: inner.topic,
            classes: inner.classes | outer.classes,
            status: inner.status,
            ..outer
        },
        None => outer,
    }
}
