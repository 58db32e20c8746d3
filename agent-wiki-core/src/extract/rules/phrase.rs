//! Words that leave no doubt, wherever they stand: "we decided to", "still undecided",
//! "Fixed a crash", "a known limitation", a bullet that is a bare question.

use crate::extract::draft::Draft;
use crate::extract::reading::ident;
use crate::extract::reading::lead::{self, Lead};
use crate::extract::reading::status::{self, Doubt};
use crate::extract::scope::{Genre, Scope, Topic};
use crate::extract::verdict::{Reason, Rule};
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
    let (_, words) = lead::undated(block.inline());
    let text = lead::head(words.as_str(), LONGEST);
    let whole = |kind| Draft::of_block((kind, Rule::Phrase), block, words, scope, vocabulary);
    let wanted = match scope.topic {
        Topic::Unknown => Class::DECIDED | Class::UNDECIDED | Class::CAVEAT,
        // Minutes rule on a topic, and settle lesser points on the way.
        Topic::Inside(Kind::Decision) if scope.genre == Genre::Meeting => {
            Class::DECIDED | Class::UNDECIDED | Class::CAVEAT
        }
        Topic::Inside(Kind::Question) => return None,
        Topic::Inside(Kind::Bug) => Class::UNDECIDED,
        _ => Class::UNDECIDED | Class::CAVEAT,
    };
    let is_inside = matches!(scope.topic, Topic::Inside(_));
    let repair = (!is_inside).then(|| repair_status(block, words, vocabulary)).flatten();
    if let Some(status) = repair
        .or_else(|| (wanted.has(Class::CAVEAT) && warns(block, vocabulary)).then_some(Status::Open))
    {
        let draft = whole(Kind::Bug);
        return Some(Draft { status: draft.status.or(Some(status)), ..draft });
    }
    let mut claims = status::claims(text, wanted, vocabulary);
    let Some((term, _)) =
        claims.find(|(term, doubt)| *doubt == Doubt::None && !is_errand(text, term))
    else {
        return is_left_open(block, text, scope).then(|| whole(Kind::Question));
    };
    let sentence = sentence_around(text, term.range.start);
    let kinds = [(Class::UNDECIDED, Kind::Question), (Class::CAVEAT, Kind::Bug)];
    let kind = kinds
        .into_iter()
        .find(|(class, _)| term.class.has(*class))
        .map_or(Kind::Decision, |(_, kind)| kind);
    if kind != Kind::Question && lead::asks(&text[sentence.clone()]) {
        return None;
    }
    let mut draft = whole(kind);
    if sentence.end > wording::LINE {
        draft.text = with_opening(words, sentence).finish();
    }
    // In running text, a word such as "done" is seldom about the sentence that was taken.
    draft.status =
        draft.status.filter(|it| it.is_dead() && (kind != Kind::Question || block.is_item()));
    Some(draft)
}

/// A bullet that asks, and that nothing answers.
fn is_left_open(block: Block<'_>, text: &str, scope: &Scope<'_>) -> bool {
    let is_jotted = matches!(scope.genre, Genre::Meeting | Genre::Jottings)
        && scope.topic != Topic::Aside(Reason::Background);
    is_jotted
        && text.ends_with(['?', '？'])
        && text.len() > 12
        && (block.is_item() || text.len() < 80 && scope.genre == Genre::Jottings)
}

/// A warning sign over words that name a defect.
fn warns(block: Block<'_>, vocabulary: &Vocabulary) -> bool {
    let opens_callout = |it: Block<'_>| it.label() == "warning" && it.id() + 1 == block.id();
    let is_warning =
        block.text().starts_with(['⚠', '🐛', '🐞']) || block.parent().is_some_and(opens_callout);
    is_warning
        && vocabulary
            .find(lead::head(block.text(), LONGEST), Class::DEFECT | Class::CAVEAT)
            .is_some()
}

/// A line of a log that tells of a fix, or a task to make one.
fn repair_status(block: Block<'_>, words: Inline<'_>, vocabulary: &Vocabulary) -> Option<Status> {
    let BlockKind::Item { task, .. } = block.kind() else { return None };
    let text = lead::head(words.as_str(), LONGEST);
    let has = |text, class| vocabulary.find(text, class).is_some();
    let is_labelled = lead::head(text, 64).contains("FIX")
        && Lead::of(words, vocabulary).is_some_and(|it| {
            it.name.as_str().split([' ', ':']).any(|word| word == "FIX" || word == "FIXED")
        });
    let is_ticked = task == Some('x') && has(text, Class::FIXED) && has(text, Class::DEFECT);
    if is_labelled && task.is_none() || is_ticked {
        return Some(Status::Resolved);
    }
    let text = ["need to ", "Need to ", "TODO: "]
        .iter()
        .find_map(|it| text.strip_prefix(it))
        .unwrap_or(text);
    let verb =
        vocabulary.opening(text, Class::BUG_WEAK | Class::FIX).filter(|it| it.range.start == 0)?;
    let rest = &text[verb.range.end..];
    let says_what = has(rest, Class::DEFECT)
        || ident::idents_in(rest, vocabulary).next().is_some()
        || rest.split_whitespace().nth(1).is_some();
    if verb.class.has(Class::RESOLVED | Class::FIXED) {
        return says_what.then_some(Status::Resolved);
    }
    // "Fix the menu" is a task, but in a release's notes it is a deed. "Fix: …" is a field.
    let is_task =
        text[verb.range].eq_ignore_ascii_case("fix") && rest.starts_with(' ') && says_what;
    let is_done =
        task.is_none() && block.ancestors().any(|it| it.is_heading() && names_release(it.text()));
    is_task.then_some(if is_done { Status::Resolved } else { Status::Open })
}

/// Whether a heading holds a version such as `v1.2` or `1.2.3`.
fn names_release(heading: &str) -> bool {
    let mut words = lead::head(heading, 120).split(|c: char| !c.is_alphanumeric() && c != '.');
    words.any(|word| {
        let number = word.trim_start_matches(['v', 'V']);
        let parts =
            number.split('.').take_while(|it| it.starts_with(|c: char| c.is_ascii_digit())).count();
        parts > 2 || (parts == 2 && number != word)
    })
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

/// The sentence that was taken, after the block's first, which says what it is about.
fn with_opening(words: Inline<'_>, sentence: Range<usize>) -> Line {
    let mut line = Line::default();
    let first = sentence_ends(words.as_str()).next().filter(|&end| end <= sentence.start);
    line.add("", words.before(first.unwrap_or(0)), wording::LINE - wording::STATEMENT);
    line.add(" ", words.slice(sentence), wording::LINE);
    line
}
