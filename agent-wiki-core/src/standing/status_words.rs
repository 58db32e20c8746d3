//! What words and marks say of a status.

use crate::model::{Inline, Kind, Status, Style, after_arrow};
use crate::statements::{ident, label};
use crate::text::dates::find_date;
use crate::text::{fold, head};
use crate::vocabulary::{Certainty, Class, Term, Vocabulary, is_filler, is_number};

/// A status stands near the start or the end of a text, so no more than this is read of each.
const REACH: usize = 1200;

/// What a status word means for a kind: a decision that is "done" is in force.
pub(super) fn meaning(class: Class, kind: Kind) -> Option<Status> {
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

/// What the value of a Status field, column or property says.
pub(super) fn of_value(value: Inline<'_>, kind: Kind, vocabulary: &Vocabulary) -> Option<Status> {
    let value = ticked_option(value);
    let text = head(value.as_str(), 240);
    let mut first = None;
    for (term, certainty) in
        vocabulary.claims(text, Class::STATUSES | Class::REPLACED_BY | Class::DISMISSED)
    {
        let class = if term.class.has(Class::DISMISSED) { Class::REJECTED } else { term.class };
        let is_struck = value.has_style_at(Style::Strike, term.range.start);
        let Some(status) = meaning(class, kind).filter(|_| !is_struck) else { continue };
        let before = text[..term.range.start].trim_end();
        let is_early = before.split_whitespace().count() <= 2;
        let is_history = first.is_some() && opens_clause(before, vocabulary);
        let status = match (certainty, status) {
            (Certainty::Asserted, Status::Superseded)
                if !is_wholly_replaced(text, &term, vocabulary) =>
            {
                Status::Active
            }
            // "Accepted, superseded by ADR 7" tells a history, of which the end counts.
            (Certainty::Asserted, Status::Superseded | Status::Resolved)
                if is_history && (status == Status::Superseded || before.ends_with(['→', '>'])) =>
            {
                return Some(status);
            }
            (Certainty::Asserted, Status::Active)
                if first == Some(Status::Proposed) && !before.contains(['(', '.', ',']) =>
            {
                return Some(status);
            }
            // "Used for the remaining calls" does not say that a decision is still open.
            _ if kind == Kind::Decision
                && class.has(Class::OPEN)
                && !term.follows_break
                && !is_early =>
            {
                continue;
            }
            (Certainty::Asserted, _) => status,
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

/// Of `[ ] Proposed [x] Accepted [ ] Superseded`, the last option that is ticked.
fn ticked_option(value: Inline<'_>) -> Inline<'_> {
    let text = value.as_str();
    let ticks =
        ["[x]", "[X]", "☑", "☒"].iter().filter_map(|tick| Some(text.rfind(tick)? + tick.len()));
    match ticks.max() {
        Some(start) => {
            value.slice(start..text[start..].find(['[', '☐']).map_or(text.len(), |end| start + end))
        }
        None if text.contains("[ ]") || text.contains('☐') => Inline::default(),
        None => value,
    }
}

/// Whether nothing but a date or words such as "later" stand between the last punctuation and here.
fn opens_clause(before: &str, vocabulary: &Vocabulary) -> bool {
    let clause = before
        .rsplit(['.', ',', ';', ':', '(', ')', '—', '–', '→', '>', '|'])
        .next()
        .unwrap_or(before);
    let passable = Class::QUALIFIER | Class::THIS_ENTRY | Class::STATUSES | Class::DATE;
    let date = find_date(clause).map_or(0..0, |(_, range)| range);
    clause.ends_with('-')
        || vocabulary
            .terms(clause, passable)
            .all(|it| it.class.has(passable) || date.contains(&it.range.start))
}

/// Not "superseded in part by ADR 8", and not "superseded ADR 2", which is said of another.
fn is_wholly_replaced(text: &str, term: &Term, vocabulary: &Vocabulary) -> bool {
    let after = text[term.range.end..].split(['.', ';', '\n']).next().unwrap_or_default();
    let has_object = !term.class.has(Class::REPLACED_BY)
        && after.starts_with(' ')
        && ident::opening(after.trim_start(), vocabulary).is_some();
    !has_object && vocabulary.find(head(after, 60), Class::IN_PART).is_none()
}

/// What a checkbox says.
pub(super) fn of_task(mark: char, kind: Kind) -> Option<Status> {
    match mark {
        'x' | 'X' => meaning(Class::RESOLVED, kind),
        '-' => meaning(Class::REJECTED, kind),
        ' ' | '/' => meaning(Class::OPEN, kind),
        _ => None,
    }
}

/// What an entry's own words say by strikethrough, an emoji or a marker such as `(fixed)`.
pub(super) fn of_marks(text: Inline<'_>, kind: Kind, vocabulary: &Vocabulary) -> Option<Status> {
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
pub(super) fn is_struck(text: Inline<'_>) -> bool {
    let Some((_, struck)) = text.marks().find(|(style, _)| *style == Style::Strike) else {
        return false;
    };
    let (before, after) = (&text.as_str()[..struck.start], text.as_str()[struck.end..].trim());
    let is_correction = after.starts_with(char::is_lowercase) && struck.len() < after.len();
    let opens =
        label::letters(before) <= 8 || (before.trim_end().ends_with(':') && after.is_empty());
    opens && !is_correction && label::letters(&text.as_str()[struck]) > label::letters(before)
}

/// `~~Use yarn~~ Use pnpm` and `~~Tabs~~ → spaces` go on with the choice that holds now.
pub(super) fn is_rewritten(text: Inline<'_>, vocabulary: &Vocabulary) -> bool {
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
    let wanted = Class::STATUSES | Class::FIXED | Class::REPLACED_BY | Class::DISMISSED;
    let mut found = None;
    for (term, certainty) in vocabulary.claims(text, wanted) {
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
                && term.class.has(Class::RESOLVED)
                && term.class.has(Class::BUG_WEAK)
                && vocabulary.is_past_tense(word)
                && !names_constant(word, after, vocabulary));
        // "Invalid" and "duplicate" are also what a bug may be about.
        if term.class.has(Class::DISMISSED) {
            let is_set_apart =
                before.ends_with(['(', '[', '—', '–', '-', '#']) || before.is_empty();
            let is_remark = is_set_apart && kind != Kind::Decision && ends_part(after, vocabulary);
            found = if is_remark { Some(Status::Resolved) } else { found };
            continue;
        }
        if term.class.has(Class::SUPERSEDED | Class::REPLACED_BY)
            && !is_wholly_replaced(text, &term, vocabulary)
        {
            continue;
        }
        // "Deprecated: use the new call" and "Draft: saved hourly" may as well name a subject.
        let status =
            meaning(term.class, kind).filter(|_| is_marker && !label::asks(head(after, 2)));
        match (status, certainty) {
            (Some(Status::Resolved), Certainty::Negated | Certainty::Conditional) => {
                found = found.or(Some(Status::Open))
            }
            (Some(status), Certainty::Asserted)
                if found.is_none_or(|_| status.is_dead() && !is_phrase) =>
            {
                found = Some(status)
            }
            _ => {}
        }
    }
    found
}

/// Whether the last word on a bug, in all its texts, is that it returned.
pub(super) fn came_back<'a>(texts: impl Iterator<Item = &'a str>, vocabulary: &Vocabulary) -> bool {
    let news = texts.map(|it| head(it, REACH)).flat_map(|text| {
        let claims = vocabulary.claims(text, Class::CAME_BACK | Class::FIXED | Class::RESOLVED);
        // "Fixed the menu that came back" names the bug, where "Fixed, but came back" adds to it.
        claims.filter(|(_, certainty)| *certainty == Certainty::Asserted).map(move |(term, _)| {
            let clause =
                text[..term.range.start].rsplit(['.', ',', ';', ':', '(', '—', '|']).next();
            term.class.has(Class::CAME_BACK)
                && clause.is_some_and(|it| {
                    it.split_whitespace().count() <= 3
                        && !it.trim_start().starts_with(char::is_uppercase)
                        || it.split_whitespace().count() <= 1
                })
        })
    });
    news.last() == Some(true)
}

/// "The timeout is fixed at 30 s" and "the name is resolved once" tell how a thing works.
fn describes(phrase: &str, after: &str, vocabulary: &Vocabulary) -> bool {
    let says_when = vocabulary.opening(after, Class::FIXED_WHEN).is_some();
    vocabulary.whole(phrase).has(Class::FIXED_OR_SET) && !says_when && !ends_part(after, vocabulary)
}

/// In "Fixed brush size" the word names something that cannot be changed.
fn names_constant(word: &str, after: &str, vocabulary: &Vocabulary) -> bool {
    let second = fold::words(after).nth(1).unwrap_or_default();
    vocabulary.whole(&[word, second].join(" ")).has(Class::NEUTRAL)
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

/// The status word with which a remark opens, after any date or "This was".
fn opening_status(text: Inline<'_>, vocabulary: &Vocabulary) -> Option<Class> {
    let wanted = Class::STATUSES | Class::FIXED | Class::REPLACED_BY | Class::DISMISSED;
    let passable = Class::QUALIFIER | Class::THIS_ENTRY;
    let text = head(label::undated(text, vocabulary).1.as_str(), 240);
    let is_passable = |it: &Term| {
        !it.class.has(wanted) && (it.class.has(passable) || is_number(&text[it.range.clone()]))
    };
    let term = vocabulary
        .terms(text, passable | wanted)
        .find(|it| !is_passable(it))
        .filter(|it| it.class.has(wanted))?;
    let rest = &text[term.range.end..];
    let is_blank = rest
        .strip_prefix(':')
        .is_some_and(|it| !it.is_empty() && is_filler(it) && !it.contains(char::is_numeric));
    let is_remark =
        term.class.has(Class::FIXED | Class::REPLACED_BY) || ends_part(rest, vocabulary);
    let is_whole = !term.class.has(Class::SUPERSEDED | Class::REPLACED_BY)
        || is_wholly_replaced(text, &term, vocabulary);
    (is_remark && is_whole && !is_blank).then_some(term.class)
}

pub(super) fn opens_with_status(text: Inline<'_>, vocabulary: &Vocabulary) -> bool {
    opening_status(text, vocabulary).is_some()
}

/// What a remark on an entry says, if it opens with a status: `Fixed in 1.2`, `Superseded (see…)`.
pub(super) fn of_opening(text: Inline<'_>, kind: Kind, vocabulary: &Vocabulary) -> Option<Status> {
    let class = opening_status(text, vocabulary)?;
    let status = meaning(if class.has(Class::DISMISSED) { Class::REJECTED } else { class }, kind)?;
    // Under a decision, "Rejected: Redis" names an option that lost.
    (kind != Kind::Decision || status == Status::Superseded).then_some(status)
}
