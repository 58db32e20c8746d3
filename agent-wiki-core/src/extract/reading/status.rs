//! Whether a decision, bug or question still holds, by its fields, marks and words.

use super::{ident, lead};
use crate::model::{Inline, Kind, Status, Style, after_arrow};
use crate::text::dates::find_date;
use crate::text::fold;
use crate::text::head;
use crate::vocabulary::{Class, Term, Vocabulary, is_filler, is_number};

const DOUBT: Class = Class::all(&[Class::NEGATION, Class::CONDITION]);
/// A status stands near the start or the end of a text, so no more than this is read of each.
const REACH: usize = 1200;

pub(crate) fn default_for(kind: Kind) -> Option<Status> {
    match kind {
        Kind::Decision => Some(Status::Active),
        Kind::Bug | Kind::Question => Some(Status::Open),
        Kind::Architecture | Kind::Prompt => None,
    }
}

/// What a status word means for a kind: a decision that is "done" is in force.
pub(crate) fn meaning(class: Class, kind: Kind) -> Option<Status> {
    use Status::{Active, Open, Proposed, Rejected, Resolved, Superseded};
    let readings: &[(Class, Status)] = match kind {
        Kind::Decision => &[
            (Class::all(&[Class::SUPERSEDED, Class::REPLACED_BY]), Superseded),
            (Class::REJECTED, Rejected),
            (Class::PROPOSED, Proposed),
            (Class::ACTIVE, Active),
            (Class::OPEN, Proposed),
            (Class::RESOLVED, Active),
        ],
        Kind::Bug => &[
            (Class::OPEN, Open),
            (Class::all(&[Class::RESOLVED, Class::FIXED]), Resolved),
            (Class::all(&[Class::REJECTED, Class::SUPERSEDED]), Resolved),
            (Class::all(&[Class::ACTIVE, Class::PROPOSED]), Open),
        ],
        Kind::Question => &[
            (Class::all(&[Class::OPEN, Class::PROPOSED]), Open),
            (Class::all(&[Class::RESOLVED, Class::FIXED, Class::REJECTED]), Resolved),
            (Class::all(&[Class::SUPERSEDED, Class::DECISION_LABEL]), Resolved),
        ],
        Kind::Architecture | Kind::Prompt => &[],
    };
    readings.iter().find(|(wanted, _)| class.has(*wanted)).map(|&(_, status)| status)
}

/// The terms of `wanted` classes, each with whether a negation or a condition comes just before.
pub(crate) fn claims<'a>(
    text: &'a str,
    wanted: Class,
    vocabulary: &'a Vocabulary,
) -> impl Iterator<Item = (Term, Doubt)> + 'a {
    /// For how many words "not" or "if" holds.
    const SPAN: u8 = 4;
    let (mut span, mut doubt) = (0, Doubt::None);
    vocabulary.terms(text, wanted | DOUBT).filter_map(move |term| {
        if term.follows_break || span == 0 {
            doubt = Doubt::None;
        }
        span = span.max(1) - 1;
        if term.class.has(wanted) {
            return Some((term, doubt));
        }
        if term.class.has(DOUBT) {
            span = SPAN;
            doubt = if term.class.has(Class::NEGATION) { Doubt::Denied } else { Doubt::Possible };
        }
        None
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    None,
    Denied,
    Possible,
}

/// What the value of a Status field, column or property says.
pub(crate) fn of_value(value: Inline<'_>, kind: Kind, vocabulary: &Vocabulary) -> Option<Status> {
    let text = head(value.as_str(), 240);
    let mut first = None;
    for (term, doubt) in claims(text, Class::STATUSES | Class::REPLACED_BY, vocabulary) {
        let replaces_another = term.class.has(Class::SUPERSEDES)
            && text[term.range.end..].contains(|c: char| c.is_ascii_digit());
        if replaces_another || value.has_style_at(Style::Strike, term.range.start) {
            continue;
        }
        let Some(status) = meaning(term.class, kind) else { continue };
        // "Used for the remaining calls" does not say that a decision is still open.
        let is_far_in = || text[..term.range.start].split_whitespace().count() > 2;
        if kind == Kind::Decision
            && term.class.has(Class::OPEN)
            && !term.follows_break
            && is_far_in()
        {
            continue;
        }
        let status = match (doubt, status) {
            // "Accepted, superseded by ADR 7" tells a history, of which the end counts.
            (Doubt::None, Status::Superseded) if first.is_none() || ends_history(text, &term) => {
                return Some(status);
            }
            (Doubt::None, Status::Resolved)
                if text[..term.range.start].trim_end().ends_with(['→', '>']) =>
            {
                return Some(status);
            }
            // "Proposal approved".
            (Doubt::None, Status::Active)
                if first == Some(Status::Proposed)
                    && !text[..term.range.start].contains(['(', '.', ',']) =>
            {
                return Some(status);
            }
            (Doubt::None, _) => status,
            (_, Status::Resolved) => Status::Open,
            (_, Status::Active) => Status::Proposed,
            (_, Status::Superseded) => Status::Active,
            _ => continue,
        };
        first = first.or(Some(status));
    }
    first.or_else(|| of_emoji(text, kind)).or_else(|| match text.chars().next()? {
        '❌' | '🚫' if kind == Kind::Decision => Some(Status::Rejected),
        '🟢' => meaning(Class::RESOLVED, kind),
        _ => None,
    })
}

/// Whether "superseded" is said of the whole, and not of "the cache part".
fn ends_history(text: &str, term: &Term) -> bool {
    let before = text[..term.range.start].trim_end();
    term.follows_break || before.ends_with('-') || before.split_whitespace().count() <= 2
}

/// What a checkbox says.
pub(crate) fn of_task(mark: char, kind: Kind) -> Option<Status> {
    match mark {
        'x' | 'X' => meaning(Class::RESOLVED, kind),
        '-' => meaning(Class::REJECTED, kind),
        ' ' | '/' => meaning(Class::OPEN, kind),
        _ => None,
    }
}

/// What an entry's own words say by strikethrough, an emoji or a marker such as `(fixed)`.
pub(crate) fn of_marks(text: Inline<'_>, kind: Kind, vocabulary: &Vocabulary) -> Option<Status> {
    let marker = of_marker(head(text.as_str(), REACH), kind, vocabulary);
    if is_struck(text) {
        let is_rewritten = kind == Kind::Decision && is_rewritten(text, vocabulary);
        return marker
            .filter(|it| it.is_dead())
            .or(meaning(Class::SUPERSEDED, kind).filter(|_| !is_rewritten));
    }
    marker.or_else(|| of_emoji(text.as_str(), kind))
}

/// Whether the text opens struck through. A struck word that is corrected in place does not count.
pub(crate) fn is_struck(text: Inline<'_>) -> bool {
    let Some((_, struck)) = text.marks().find(|(style, _)| *style == Style::Strike) else {
        return false;
    };
    let (before, after) = (&text.as_str()[..struck.start], text.as_str()[struck.end..].trim());
    let is_correction = after.starts_with(char::is_lowercase) && struck.len() < after.len();
    let opens =
        lead::letters(before) <= 8 || (before.trim_end().ends_with(':') && after.is_empty());
    opens && !is_correction && lead::letters(&text.as_str()[struck]) > lead::letters(before)
}

/// `~~Use yarn~~ Use pnpm` and `~~Tabs~~ → spaces` go on with the choice that holds now.
fn is_rewritten(text: Inline<'_>, vocabulary: &Vocabulary) -> bool {
    let mut struck = text.marks().filter(|(style, _)| *style == Style::Strike);
    let Some((_, old)) = struck.next() else { return false };
    let after = text.as_str()[struck.last().map_or(old.end, |(_, it)| it.end)..].trim_start();
    let pointed = after_arrow(after);
    let (new, first_word) = (pointed.unwrap_or(after), |text| fold::words(text).next());
    let is_choice = pointed.is_some()
        || first_word(new) == first_word(&text.as_str()[old])
        || vocabulary.opening(new, Class::ADOPTS).is_some();
    let is_about_the_old = Class::STATUSES | Class::REPLACED_BY | Class::SEE | Class::NEGATION;
    is_choice
        && first_word(new).is_some()
        && vocabulary.opening(new, is_about_the_old).is_none()
        && ident::opening(new.trim_start(), vocabulary).is_none()
}

fn of_emoji(text: &str, kind: Kind) -> Option<Status> {
    let is_done = |c| matches!(c, '✅' | '✔' | '✓' | '☑');
    let text = text.trim_end_matches(['\u{fe0f}', ' ']);
    let marked = head(text, 16).contains(is_done) || text.ends_with(is_done);
    meaning(Class::RESOLVED, kind).filter(|_| marked)
}

/// A part of the text between brackets, dashes or stops that says a status and little else.
fn of_marker(text: &str, kind: Kind, vocabulary: &Vocabulary) -> Option<Status> {
    let wanted = Class::STATUSES | Class::FIXED | Class::REPLACED_BY;
    let mut found = None;
    for (term, doubt) in claims(text, wanted, vocabulary).filter(|(it, _)| it.class.has(wanted)) {
        let word = &text[term.range.clone()];
        let (before, after) = (text[..term.range.start].trim_end(), &text[term.range.end..]);
        let opens_part = before.chars().next_back().is_none_or(|c| {
            !c.is_alphanumeric() && !matches!(c, '`' | '"' | '\'' | '/' | '_' | ',')
        }) && !text[..term.range.start].ends_with(['-', '.']);
        let is_loud = word.len() > 3 && word.chars().all(|c| c.is_uppercase() || c == ' ');
        // Within a decision's sentence, "the map was RETIRED" is the decision itself.
        let shouts = is_loud && (kind != Kind::Decision || opens_part || after.len() < 2);
        // "The log grows - Resolved next day".
        let is_appended = kind != Kind::Decision
            && term.class.has(Class::RESOLVED)
            && before.ends_with(['-', '–', '—', '→'])
            && text[..term.range.start].ends_with(' ');
        let is_phrase = term.class.has(Class::FIXED)
            && kind != Kind::Decision
            && !describes(word, after, vocabulary);
        let is_marker = shouts
            || is_appended
            || is_phrase
            || (opens_part && (term.class.has(Class::REPLACED_BY) || ends_part(after, vocabulary)))
            || (before.is_empty()
                && kind == Kind::Bug
                && word.eq_ignore_ascii_case("fixed")
                && !names_constant(after, vocabulary));
        // "Deprecated: use the new call" and "Draft: saved hourly" may as well name a subject.
        let status = meaning(term.class, kind).filter(|_| is_marker && !lead::asks(head(after, 2)));
        match (status, doubt) {
            (Some(Status::Resolved), Doubt::Denied | Doubt::Possible) => {
                found = found.or(Some(Status::Open))
            }
            (Some(status), Doubt::None) if found.is_none_or(|_| status.is_dead() && !is_phrase) => {
                found = Some(status)
            }
            _ => {}
        }
    }
    found
}

/// Whether the last word on a bug is that it returned.
pub(crate) fn came_back(text: &str, vocabulary: &Vocabulary) -> bool {
    let text = head(text, REACH);
    let news = claims(text, Class::CAME_BACK | Class::FIXED | Class::RESOLVED, vocabulary);
    let last = news.filter(|(_, doubt)| *doubt == Doubt::None).last();
    // "Fixed the menu that came back" names the bug, where "Fixed, but came back" adds to it.
    last.is_some_and(|(term, _)| {
        let clause = text[..term.range.start].rsplit(['.', ',', ';', ':', '(', '—']).next();
        term.class.has(Class::CAME_BACK)
            && clause.is_some_and(|it| it.split_whitespace().count() <= 2)
    })
}

/// "The timeout is fixed at 30 s" and "the name is resolved once" tell how a thing works.
fn describes(phrase: &str, after: &str, vocabulary: &Vocabulary) -> bool {
    let is_present = matches!(phrase.split_once(' '), Some(("is" | "are", "fixed" | "resolved")));
    let next = after.split_whitespace().next().unwrap_or_default();
    is_present
        && !["in", "by", "since", "as", "upstream"].contains(&next)
        && !ends_part(after, vocabulary)
}

/// After "Fixed", "brush size" names something that cannot be changed.
fn names_constant(after: &str, vocabulary: &Vocabulary) -> bool {
    let second = fold::words(after).nth(1).unwrap_or_default();
    vocabulary.whole(&format!("fixed {second}")).has(Class::NEUTRAL)
}

/// Whether no more than a date or a number follows before the next punctuation.
fn ends_part(after: &str, vocabulary: &Vocabulary) -> bool {
    let after = head(after, 60);
    if after.starts_with('-') {
        return false;
    }
    let date = find_date(after).map_or(0..0, |(_, range)| range);
    let mut terms = vocabulary.terms(after, Class::QUALIFIER);
    let said = terms.find(|it| {
        it.follows_break
            || !(it.class.has(Class::QUALIFIER)
                || date.contains(&it.range.start)
                || is_number(&after[it.range.clone()]))
    });
    said.is_none_or(|term| term.follows_break || after[..term.range.start].contains(" - "))
}

/// Whether a Fix field tells what was done, and not what to do.
pub(crate) fn tells_of_repair(fix: &str, vocabulary: &Vocabulary) -> bool {
    let fix = head(fix, REACH);
    let first = fix.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty());
    let is_past = |word: &str| {
        ["ed", "ли", "ено", "ldi", "ndi", "ldı", "ndı"].iter().any(|ending| word.ends_with(ending))
            && word.len() > 4
    };
    first.is_some_and(is_past)
        || claims(fix, Class::FIXED, vocabulary).any(|(_, doubt)| doubt == Doubt::None)
}

/// What a remark on an entry says, if it opens with a status: `Fixed in 1.2`, `Superseded (see…)`.
pub(crate) fn of_opening(text: Inline<'_>, kind: Kind, vocabulary: &Vocabulary) -> Option<Status> {
    let wanted = Class::STATUSES | Class::FIXED | Class::REPLACED_BY;
    let (_, words) = lead::undated(text);
    let words = head(words.as_str(), 240);
    let passable = Class::QUALIFIER | Class::THIS_ENTRY;
    let update = vocabulary.terms(words, passable | wanted).find(|term| {
        term.class.has(wanted)
            || !(term.class.has(passable) || is_number(&words[term.range.clone()]))
    });
    let term = update.filter(|term| term.class.has(wanted))?;
    let rest = &words[term.range.end..];
    if rest.starts_with(':')
        && rest.len() > 1
        && is_filler(&rest[1..])
        && !rest.contains(|c: char| c.is_ascii_digit())
    {
        return None;
    }
    let is_remark =
        term.class.has(Class::FIXED | Class::REPLACED_BY) || ends_part(rest, vocabulary);
    // Under a decision, "Rejected: Redis" names an option that lost.
    let status = meaning(term.class, kind).filter(|&it| is_remark && it != Status::Rejected)?;
    (kind != Kind::Decision || status == Status::Superseded).then_some(status)
}
