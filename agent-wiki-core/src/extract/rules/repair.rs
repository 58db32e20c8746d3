//! A bullet in a log or a to-do list that is about a defect: "Fixed the crash", "Fix the menu".

use crate::extract::draft::Draft;
use crate::extract::reading::ident;
use crate::extract::reading::status::{self, Doubt};
use crate::extract::scope::{Genre, Scope, Topic};
use crate::extract::section::Prose;
use crate::extract::verdict::Rule;
use crate::model::{Inline, Kind, Status};
use crate::text::head;
use crate::vocabulary::{Class, Vocabulary};

/// What a bullet is about stands in its first bytes.
const REACH: usize = 400;

pub(super) fn take<'a>(
    prose: &Prose<'a>,
    scope: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> Option<Draft<'a>> {
    // A paragraph may as well open with "Fixed moorings", unless an article or a name follows.
    let tells_of_one = || {
        let rest = prose.words.as_str().strip_prefix("Fixed ").unwrap_or_default();
        rest.starts_with("the ")
            || rest.starts_with("a ")
            || ident::opening(rest, vocabulary).is_some()
    };
    let is_logged = prose.block.is_item() || prose.date.is_some() || tells_of_one();
    if !is_logged || matches!(scope.topic, Topic::Inside(_)) {
        return None;
    }
    let after_area =
        || by_verb(prose, prose.lead.filter(|it| it.class.is_empty())?.rest, vocabulary);
    let status = by_verb(prose, prose.words, vocabulary)
        .or_else(|| after_area().filter(|it| it.is_dead()))
        .or_else(|| by_marks(prose, vocabulary))
        .or_else(|| by_defect(prose, scope, vocabulary))?;
    let draft = Draft::of_prose((Kind::Bug, Rule::Repair), prose, prose.words, scope, vocabulary);
    Some(Draft { status: draft.status.or(Some(status)), ..draft })
}

fn by_verb(prose: &Prose<'_>, words: Inline<'_>, vocabulary: &Vocabulary) -> Option<Status> {
    let text = head(words.as_str(), REACH);
    let text = ["need to ", "Need to ", "TODO: ", "TODO "]
        .iter()
        .find_map(|it| text.strip_prefix(it))
        .unwrap_or(text);
    let verb =
        vocabulary.opening(text, Class::BUG_WEAK | Class::FIX).filter(|it| it.range.start == 0)?;
    let rest = &text[verb.range.end..];
    let says_what = rest.split_whitespace().nth(1).is_some()
        || vocabulary.find(rest, Class::DEFECT).is_some()
        || ident::idents_in(rest, vocabulary).next().is_some();
    if verb.class.has(Class::RESOLVED | Class::FIXED) {
        return says_what.then_some(Status::Resolved);
    }
    // "Fix the menu" is a task, but in a release's notes it is a deed. "Fix: …" is a field.
    let is_order =
        text[verb.range].eq_ignore_ascii_case("fix") && rest.starts_with(' ') && says_what;
    let mut headings = prose.block.ancestors().filter(|it| it.is_heading());
    let is_changelog = prose.block.note().name().to_lowercase().starts_with("change");
    let is_done =
        prose.task().is_none() && (is_changelog || headings.any(|it| names_release(it.text())));
    is_order.then_some(if is_done { Status::Resolved } else { Status::Open })
}

/// `CRITICAL FIX: …`, or a ticked task that names a defect and says that it is fixed.
fn by_marks(prose: &Prose<'_>, vocabulary: &Vocabulary) -> Option<Status> {
    let has = |class| vocabulary.find(head(prose.words.as_str(), REACH), class).is_some();
    let is_fixed = match prose.task() {
        Some(mark) => mark == 'x' && has(Class::FIXED) && has(Class::DEFECT),
        None => prose.lead?.name.as_str().split([' ', ':']).any(|it| it == "FIX" || it == "FIXED"),
    };
    is_fixed.then_some(Status::Resolved)
}

/// "Resolved the linker error", or in a to-do list "The chart flickers and then crashes".
fn by_defect(prose: &Prose<'_>, scope: &Scope<'_>, vocabulary: &Vocabulary) -> Option<Status> {
    let text = head(prose.words.as_str(), REACH / 3);
    if vocabulary.opening(text, Class::REPAIRED).is_some() {
        return vocabulary.find(text, Class::DEFECT).map(|_| Status::Resolved);
    }
    let first = text.split(' ').next().unwrap_or_default();
    let is_jotted = scope.genre == Genre::Jottings && !first.ends_with("ed");
    let head = head(prose.words.as_str(), 2 * REACH);
    if memchr::memchr_iter(b':', head.as_bytes()).any(|at| head[..at].ends_with(". Fix")) {
        return Some(if is_jotted { Status::Open } else { Status::Resolved });
    }
    let mut failures = is_jotted.then(|| status::claims(text, Class::FAILURE, vocabulary))?;
    failures.any(|(_, doubt)| doubt == Doubt::None).then_some(Status::Open)
}

/// Whether a heading holds a version such as `v1.2` or `1.2.3`.
fn names_release(heading: &str) -> bool {
    head(heading, 120).split(|c: char| !c.is_alphanumeric() && c != '.').any(|word| {
        let number = word.trim_start_matches(['v', 'V']);
        let parts = number.split('.').take_while(|it| it.starts_with(|c: char| c.is_ascii_digit()));
        parts.count() >= if number == word { 3 } else { 2 }
    })
}
