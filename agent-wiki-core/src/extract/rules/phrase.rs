//! Words that leave no doubt, wherever they stand: "we decided to", "still undecided", "a known
//! limitation", a warning of a defect, a bare question in minutes.

use crate::extract::draft::Draft;
use crate::extract::reading::lead;
use crate::extract::reading::status::{self, Doubt};
use crate::extract::scope::{Genre, Scope, Topic};
use crate::extract::section::Prose;
use crate::extract::verdict::{Reason, Rule};
use crate::extract::wording::{self, Line};
use crate::model::{Inline, Kind};
use crate::note::{Block, BlockKind};
use crate::text::head;
use crate::text::sentences::sentence_ends;
use crate::vocabulary::{Class, Term, Vocabulary};
use std::ops::Range;

/// Of a longer block only the start is read, since an entry cites the block's first line.
const LONGEST: usize = 4000;

pub(super) fn take<'a>(
    prose: &Prose<'a>,
    scope: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> Option<Draft<'a>> {
    let text = head(prose.words.as_str(), LONGEST);
    let whole = |kind| Draft::of_prose((kind, Rule::Phrase), prose, prose.words, scope, vocabulary);
    let wanted = wanted(prose, scope).filter(|_| !is_context(prose, scope, vocabulary))?;
    if wanted.has(Class::CAVEAT) && warns(prose.block, text, vocabulary) {
        return Some(whole(Kind::Bug));
    }
    let mut claims = status::claims(text, wanted, vocabulary);
    let Some((term, _)) = claims.find(|(term, doubt)| is_meant(text, term, *doubt)) else {
        let after_label = prose.lead.map(|it| head(it.rest.as_str(), LONGEST));
        if wanted.has(Class::DECIDED)
            && std::iter::once(text).chain(after_label).any(|it| prefers(it, vocabulary))
        {
            return Some(whole(Kind::Decision));
        }
        let is_open = is_left_open(prose.block, text, scope, vocabulary) && !is_link(prose.block);
        return is_open.then(|| whole(Kind::Question));
    };
    let kind = match term.class {
        class if class.has(Class::UNDECIDED) => Kind::Question,
        class if class.has(Class::CAVEAT) => Kind::Bug,
        _ => Kind::Decision,
    };
    let sentence = sentence_around(text, term.range.start);
    if kind != Kind::Question && lead::asks(&text[sentence.clone()]) {
        return None;
    }
    let mut draft = whole(kind);
    if sentence.end > wording::LINE {
        draft.text = with_opening(prose.words, sentence).finish();
    }
    // In running text, a word such as "done" is seldom about the question that was taken.
    let may_be_marked = kind != Kind::Question || prose.block.is_item();
    Some(Draft { status: draft.status.filter(|it| it.is_dead() && may_be_marked), ..draft })
}

/// The phrases that count here. A record's own words do not make a second entry of its kind.
fn wanted(prose: &Prose<'_>, scope: &Scope<'_>) -> Option<Class> {
    let all = Class::DECIDED | Class::UNDECIDED | Class::CAVEAT;
    match scope.topic {
        Topic::Unknown => Some(all),
        // Minutes rule on a topic, and settle lesser points on the way.
        Topic::Inside(Kind::Decision) if scope.genre == Genre::Meeting => Some(all),
        Topic::Inside(Kind::Question) => None,
        Topic::Inside(Kind::Bug) => Some(Class::UNDECIDED),
        Topic::Aside(Reason::Aside) | Topic::Kind(..) if prose.date.is_some() => Some(all),
        _ => Some(Class::UNDECIDED | Class::CAVEAT),
    }
}

/// Not "if we agree to", not "never agreed to", and not "Dana agreed to", which hands out a task.
fn is_meant(text: &str, term: &Term, doubt: Doubt) -> bool {
    let phrase = &text[term.range.clone()];
    let before = text[..term.range.start].trim_end().trim_end_matches('.');
    let name = before.rsplit([' ', '\n']).next().unwrap_or_default();
    let is_errand =
        phrase.starts_with("agreed") && name.starts_with(|c: char| c.is_uppercase() || c == '@');
    // A subject of its own starts a new clause, which an earlier "not" does not reach.
    !is_errand && (doubt == Doubt::None || (doubt == Doubt::Denied && phrase.starts_with("we ")))
}

/// A warning sign over words that name a defect.
fn warns(block: Block<'_>, text: &str, vocabulary: &Vocabulary) -> bool {
    let is_opened =
        |callout: Block<'_>| callout.id() + 1 == block.id() && callout.label() == "warning";
    let is_warning =
        block.text().starts_with(['⚠', '🐛', '🐞']) || block.parent().is_some_and(is_opened);
    let mut defects = status::claims(text, Class::DEFECT | Class::CAVEAT, vocabulary);
    is_warning && defects.any(|(_, doubt)| doubt != Doubt::Denied)
}

/// What a record's Context says was open is what the record then settles.
fn is_context(prose: &Prose<'_>, scope: &Scope<'_>, vocabulary: &Vocabulary) -> bool {
    let heading = || prose.block.heading().map_or(Class::NONE, |it| vocabulary.whole(it.text()));
    matches!(scope.topic, Topic::Inside(_))
        && (prose.label() | heading()).has(Class::CONTEXT | Class::SYMPTOM | Class::REASON)
}

/// "We use SQLite instead of files" and "Switched to SQLite because…" make a choice.
fn prefers(text: &str, vocabulary: &Vocabulary) -> bool {
    vocabulary.opening(text, Class::PREFERENCE).is_some() && {
        let sentence = &text[sentence_around(text, 0)];
        let gives_grounds = vocabulary.find(sentence, Class::CONTRAST).is_some();
        (gives_grounds || sentence.split('(').next().is_some_and(|it| it.contains(", not ")))
            && !lead::asks(sentence)
    }
}

/// A question that was jotted down and has nothing below it, or a task that is to decide one.
fn is_left_open(block: Block<'_>, text: &str, scope: &Scope<'_>, vocabulary: &Vocabulary) -> bool {
    let is_settled = match scope.topic {
        Topic::Inside(_) => scope.genre != Genre::Meeting,
        Topic::Aside(Reason::Background) => true,
        // An agenda's questions were answered further down.
        Topic::Aside(_) => scope.genre == Genre::Meeting && lead::asks(text),
        _ => false,
    };
    if text.len() <= 12 || is_settled {
        return false;
    }
    if !text.ends_with(['?', '？']) {
        let is_task = !block.is_numbered();
        return is_task && vocabulary.opening(text, Class::TO_DECIDE).is_some();
    }
    let is_answered =
        |next: Block<'_>| next.kind() == BlockKind::Paragraph && !lead::asks(next.text());
    if !block.is_item() {
        return scope.genre == Genre::Jottings
            && text.len() < 80
            && !block.next_sibling().is_some_and(is_answered);
    }
    // A checklist asks its reader, and a lead-in such as "Ask yourself:" does too.
    let mut before = std::iter::successors(Some(block), |it| it.previous_sibling()).take(16);
    let is_led = before.find(|it| !it.is_item()).is_some_and(|it| lead::ends_in_colon(it.text()));
    let is_jotted = matches!(scope.genre, Genre::Meeting | Genre::Jottings)
        || (!is_led && matches!(block.kind(), BlockKind::Item { task: None, .. }));
    is_jotted && block.children().all(|it| lead::asks(it.text()))
}

/// The title of a linked page may be a question.
fn is_link(block: Block<'_>) -> bool {
    let linked = lead::linked_letters(block.inline());
    linked > 0 && 2 * linked > lead::letters(block.text())
}

fn sentence_around(text: &str, position: usize) -> Range<usize> {
    let start = sentence_ends(text).take_while(|&end| end <= position).last().unwrap_or(0);
    start..sentence_ends(text).find(|&end| end > position).unwrap_or(text.len())
}

/// The sentence that was taken, after the block's first, which says what it is about.
fn with_opening(words: Inline<'_>, sentence: Range<usize>) -> Line {
    let mut line = Line::default();
    let first = sentence_ends(words.as_str()).next().filter(|&end| end <= sentence.start);
    line.add("", words.before(first.unwrap_or(0)), wording::LINE - wording::STATEMENT);
    line.add(" ", words.slice(sentence), wording::LINE);
    line
}
