//! Words that leave no doubt, wherever they stand: "we decided to", "still undecided", "Fixed a crash".

use crate::extract::draft::Draft;
use crate::extract::reading::ident;
use crate::extract::reading::lead;
use crate::extract::reading::status::{self, Doubt};
use crate::extract::scope::{Genre, Scope, Topic};
use crate::extract::verdict::Rule;
use crate::extract::wording::{self, Line};
use crate::model::{Inline, Kind, Status};
use crate::note::{Block, BlockKind};
use crate::text::sentences::sentence_ends;
use crate::vocabulary::{Class, Term, Vocabulary};
use std::ops::Range;

/// Of a longer block only the start is read, since an entry cites the block's first line.
const LONGEST: usize = 4000;

pub(in crate::extract) fn take<'a>(
    block: Block<'a>,
    scope: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> Option<Draft<'a>> {
    let (date, words) = lead::undated(block.inline());
    let text = lead::head(words.as_str(), LONGEST);
    let whole = |kind| Draft::of_block((kind, Rule::Phrase), block, words, scope, vocabulary);
    if let Some(status) = bug_status(block, text, scope, vocabulary) {
        let draft = whole(Kind::Bug);
        return Some(Draft { status: draft.status.or(Some(status)), ..draft });
    }
    let wanted = if scope.topic == Topic::Unknown {
        Class::DECIDED | Class::UNDECIDED
    } else {
        Class::UNDECIDED
    };
    let mut claims = status::claims(text, wanted, vocabulary);
    let Some((term, _)) =
        claims.find(|(term, doubt)| *doubt == Doubt::None && !is_errand(text, term))
    else {
        let is_left_open = scope.genre == Genre::Meeting
            && block.is_item()
            && text.ends_with(['?', '？'])
            && block.children().next().is_none()
            && scope.topic == Topic::Unknown;
        return is_left_open.then(|| whole(Kind::Question));
    };
    let sentence = sentence_around(text, term.range.start);
    let kind = if term.class.has(Class::UNDECIDED) { Kind::Question } else { Kind::Decision };
    if kind == Kind::Decision && lead::asks(&text[sentence.clone()]) {
        return None;
    }
    let mut draft = whole(kind);
    if sentence.end > wording::LINE {
        draft.text = with_opening(words, sentence).finish();
    }
    Some(Draft {
        date: date.or(draft.date),
        status: draft.status.filter(|it| it.is_dead() && kind == Kind::Decision),
        ..draft
    })
}

/// A line of a log that opens with "Fixed", a task to fix a defect, or a warning of one.
fn bug_status(
    block: Block<'_>,
    text: &str,
    scope: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> Option<Status> {
    let has = |text, class| vocabulary.find(text, class).is_some();
    let is_warning = block.text().starts_with(['⚠', '🐛', '🐞'])
        || block.parent().is_some_and(|it| it.label() == "warning" && it.id() + 1 == block.id());
    if is_warning && scope.topic == Topic::Unknown && has(text, Class::DEFECT) {
        return Some(Status::Open);
    }
    let BlockKind::Item { task, .. } = block.kind() else { return None };
    let verb = vocabulary.opening(text, Class::BUG_WEAK | Class::FIX)?;
    let rest = &text[verb.range.end..];
    let names_defect =
        has(rest, Class::DEFECT) || ident::idents_in(rest, vocabulary).next().is_some();
    if verb.class.has(Class::RESOLVED | Class::FIXED) {
        (names_defect || rest.split_whitespace().count() >= 4).then_some(Status::Resolved)
    } else {
        task.filter(|_| verb.class.has(Class::FIX) && names_defect).map(|_| Status::Open)
    }
}

/// "Dana agreed to write it up" hands out a task.
fn is_errand(text: &str, term: &Term) -> bool {
    let before = text[..term.range.start].trim_end().trim_end_matches('.');
    let name = before.rsplit([' ', '\n']).next().unwrap_or_default();
    text[term.range.clone()].starts_with("agreed")
        && name.starts_with(|c: char| c.is_uppercase() || c == '@')
}

fn sentence_around(text: &str, position: usize) -> Range<usize> {
    let start = sentence_ends(text).take_while(|&end| end <= position).last().unwrap_or(0);
    start..sentence_ends(text).find(|&end| end > position).unwrap_or(text.len())
}

/// The sentence that decides, after the block's first, which says what it is about.
fn with_opening(words: Inline<'_>, sentence: Range<usize>) -> Line {
    let mut line = Line::default();
    let first = sentence_ends(words.as_str()).next().filter(|&end| end <= sentence.start);
    line.add("", words.before(first.unwrap_or(0)), wording::LINE - wording::STATEMENT);
    line.add(" ", words.slice(sentence), wording::LINE);
    line
}
