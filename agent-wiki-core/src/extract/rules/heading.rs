//! The backbone: a keyword heading gives its kind to all below it, and the nearest one wins.

use super::retired;
use crate::extract::reading::fields::{FIELDS, Field};
use crate::extract::reading::title::{Keyword, Title, WORD};
use crate::extract::reading::{lead, status};
use crate::extract::scope::{Genre, Scope, Topic};
use crate::extract::section::{Section, is_real_heading};
use crate::extract::verdict::{Reason, Rule};
use crate::model::{Kind, Status};
use crate::note::Block;
use crate::text::head;
use crate::vocabulary::{Class, Vocabulary, is_filler};

/// How much a heading may say besides a strong keyword.
const LOOSEST: usize = 4 * WORD;
/// The same for a sentence that leads into a list.
const LOOSEST_SENTENCE: usize = 7 * WORD;

/// The scope of what stands below a heading that is no entry itself.
pub(crate) fn enter<'a>(
    title: &Title<'a>,
    rule: Rule,
    outer: Scope<'a>,
    vocabulary: &Vocabulary,
) -> Scope<'a> {
    let subject = if title.weight > 0 { Some(title.name) } else { outer.subject };
    let mut scope = Scope { date: title.date.or(outer.date), subject, ..outer };
    if outer.is_forced() || matches!(outer.topic, Topic::Closed(_)) {
        return scope;
    }
    let topic = match outer.topic {
        Topic::Inside(entry) => topic_inside(entry, title, rule, &outer),
        _ if is_lane(title, &outer) => None,
        _ if title.phrase.has(Class::ASIDE_ALONE) && !outer.holds_rules() => {
            Some(Topic::Aside(Reason::Aside))
        }
        _ if outer.genre == Genre::ForAgents && instructs(title, vocabulary) => Some(Topic::RULES),
        _ if rule == Rule::LeadIn && instructs(title, vocabulary) => None,
        _ => keyword_topic(title, rule, &outer)
            .or_else(|| other_topic(title, rule, &outer, vocabulary)),
    };
    if let Some(topic) = topic {
        let goes_on = outer.kind().is_some() && outer.kind() == scope.with(topic).kind();
        scope = if goes_on { Scope { topic, ..scope } } else { scope.with(topic) };
        scope.is_loose = is_loose(title, rule) && (!goes_on || outer.is_loose);
        scope.classes = scope.classes | title.classes;
        // In the architecture, "Database" names a part as much as "Poller" does.
        let is_part = |it: Keyword| goes_on && !it.is_strong && it.kind == Kind::Architecture;
        scope.subject = match title.keyword {
            Some(keyword) => is_part(keyword).then_some(title.name),
            None => subject,
        };
    } else if outer.holds_rules() {
        scope.classes = scope.classes | title.classes;
    } else if outer.topic == Topic::Inside(Kind::Decision) {
        scope.classes = scope.classes | title.phrase;
    }
    let is_prohibition = || {
        scope.holds_rules() && title.weight <= 2 * WORD && forbids(title.name.as_str(), vocabulary)
    };
    if (scope.kind().is_some() && title.classes.has(Class::NON_GOALS)) || is_prohibition() {
        scope.negation = Some(title.name);
    }
    // Architecture and rules have no status that could say so.
    if scope.kind().is_some() && !scope.lists_cases() && rule == Rule::Heading {
        scope.is_retired |= retired::is_marked(title, vocabulary);
    }
    let status = scope.kind().and_then(|kind| status_of(title, kind, vocabulary));
    Scope { status: status.or(scope.status), ..scope }
}

/// Whether the words say that what they introduce is not so, or is not to be done.
pub(super) fn forbids(text: &str, vocabulary: &Vocabulary) -> bool {
    vocabulary.find(text, Class::NEGATION | Class::PROHIBITION | Class::REJECTED).is_some()
}

/// "Lessons", "Language design" and "Testing the new architecture again" may head anything.
fn is_loose(title: &Title<'_>, rule: Rule) -> bool {
    title.keyword.is_some_and(|keyword| match keyword.is_strong {
        true if rule == Rule::LeadIn => keyword.weight > WORD && !keyword.is_main,
        true => keyword.weight > if keyword.is_main { 3 * WORD } else { 0 },
        // `DESIGN.md` may be about colours, and `issues.md` a log of work.
        false if matches!(rule, Rule::FileName | Rule::NoteTitle) => true,
        false => keyword.weight > 0 || title.classes.has(Class::BUG_PERHAPS),
    })
}

/// "The bug" is fixed where the next heading is "The fix", and a "Question" where it is "Answer".
pub(crate) fn outcome_after(
    section: &Section<'_, '_>,
    kind: Kind,
    vocabulary: &Vocabulary,
) -> Option<Status> {
    let (one, outcome) = match kind {
        Kind::Bug => (Class::BUG_LABEL | Class::SYMPTOM, Class::FIX),
        Kind::Question => (Class::QUESTION_LABEL, Class::ANSWER),
        _ => return None,
    };
    let mut fields =
        section.start.later_siblings().take(2).map_while(|it| Field::opening(it, vocabulary));
    let is_settled =
        section.title.phrase.has(one) && fields.any(|it| it.class.has(outcome) && it.is_filled());
    is_settled.then_some(Status::Resolved)
}

/// Entries are often added right below the section that shows their format.
pub(crate) fn follows_template(
    heading: Block<'_>,
    template: &Title<'_>,
    vocabulary: &Vocabulary,
) -> bool {
    let is_filled_in = || {
        let title = Title::read(heading.inline(), vocabulary);
        (title.date.is_some() || title.has_ident()) && !is_filler(title.name.as_str())
    };
    is_real_heading(heading)
        && vocabulary.find(template.name.as_str(), Class::EXAMPLE).is_none()
        && is_filled_in()
}

/// Whether a heading is a date and little else, such as "Update - 2026-06-15".
pub(crate) fn is_date(heading: Block<'_>, vocabulary: &Vocabulary) -> bool {
    let title = Title::read(heading.inline(), vocabulary);
    title.date.is_some() && title.only_groups()
}

/// Whether the heading turns to plans, tasks or the like, and names no defect in them.
pub(crate) fn is_aside(title: &Title<'_>, vocabulary: &Vocabulary) -> bool {
    let names_defect = || vocabulary.find(title.name.as_str(), Class::DEFECT).is_some();
    (title.exactly.has(Class::ASIDE) && title.weight <= LOOSEST)
        || (title.loosely().has(Class::ASIDE) && !names_defect())
}

/// "Open", "Decided" or a board's "To do" sorts a list by status, and does not end it.
fn is_lane(title: &Title<'_>, outer: &Scope<'_>) -> bool {
    let others = match outer.kind() {
        Some(Kind::Decision) => Class::ASIDE | Class::BUG_WEAK | Class::QUESTION,
        _ => Class::ASIDE | Class::BUG_WEAK,
    };
    let is_other_topic = title.phrase.has(others) && outer.genre != Genre::Kanban;
    outer.lists_cases() && title.phrase.has(Class::STATUSES) && !is_other_topic
}

/// "When you meet a bug" heads what to do then, and no list of bugs.
fn instructs(title: &Title<'_>, vocabulary: &Vocabulary) -> bool {
    title.keyword.is_some_and(|it| it.weight > 0)
        && vocabulary.opening(title.name.as_str(), Class::COMMAND).is_some()
}

/// In a record, only a bare keyword such as "Open questions" starts a list.
fn topic_inside(entry: Kind, title: &Title<'_>, rule: Rule, outer: &Scope<'_>) -> Option<Topic> {
    if (title.phrase | title.exactly).has(Class::OPTIONS) {
        return Some(Topic::Closed(Reason::PartOfEntry));
    }
    if title.phrase.has(FIELDS) {
        return None;
    }
    // A skill or a command is one prompt, but its rules hold beyond it.
    if entry == Kind::Prompt && title.phrase.has(Class::RULES | Class::RULES_WEAK) {
        return (outer.genre == Genre::Handoff && rule == Rule::Heading).then_some(Topic::RULES);
    }
    // An ADR on the architecture lays it out under headings of its own, below "Decision".
    let lays_out = outer.classes.has(Class::ARCHITECTURE) && outer.classes.has(Class::CHOICE);
    // A record's "Dependencies" or "Risks" are its own.
    let is_field = |it: &Keyword| {
        !it.is_strong && (it.kind == Kind::Architecture || title.classes.has(Class::BUG_PERHAPS))
    };
    let own = title.keyword.filter(|it| it.weight == 0 && !is_field(it)).map(|it| it.kind);
    let own = own.filter(|&kind| kind != entry || kind == Kind::Decision);
    let kind = own.or((lays_out && rule == Rule::Heading).then_some(Kind::Architecture))?;
    Some(Topic::Kind(kind, rule))
}

fn keyword_topic(title: &Title<'_>, rule: Rule, outer: &Scope<'_>) -> Option<Topic> {
    let addresses_agents = match outer.genre {
        _ if outer.lists_cases() => false,
        Genre::ForAgents => true,
        Genre::Handoff if title.weight == 0 => true,
        Genre::Handoff if title.weight <= 2 * WORD && title.classes.has(Class::RULE_LABEL) => true,
        _ => outer.kind() == Some(Kind::Prompt),
    };
    let names_rules =
        addresses_agents && title.classes.has(Class::RULES_WEAK) && title.weight <= LOOSEST;
    match title.keyword.filter(|keyword| fits(*keyword, title, rule, outer)) {
        Some(keyword) if keyword.kind == Kind::Prompt && title.classes.has(Class::RULES) => {
            Some(Topic::RULES)
        }
        Some(keyword)
            if !names_rules
                || (keyword.is_strong
                    && keyword.is_main
                    && !title.phrase.has(Class::RULES_WEAK)) =>
        {
            Some(Topic::Kind(keyword.kind, rule))
        }
        _ => names_rules.then_some(Topic::RULES),
    }
}

/// Whether the keyword is what the heading is about.
fn fits(keyword: Keyword, title: &Title<'_>, rule: Rule, outer: &Scope<'_>) -> bool {
    let is_bare = keyword.weight == 0;
    let in_other_list = !outer.holds_rules()
        && outer.kind().is_some_and(|kind| kind != keyword.kind && kind != Kind::Architecture);
    // In a file for agents, "Memory & decisions" says where to record them.
    let is_routine = outer.genre == Genre::ForAgents
        && keyword.kind == Kind::Decision
        && is_bare
        && title.weight > 0;
    let is_stray =
        outer.topic == Topic::Aside(Reason::Aside) && is_loose(title, rule) && rule == Rule::LeadIn;
    // "2026-06-15: the import pipeline" heads a day's work.
    let is_logged = title.date.is_some()
        && keyword.kind == Kind::Architecture
        && !keyword.is_strong
        && title.weight > 0;
    if !is_bare && lead::asks(title.name.as_str()) || is_routine || is_stray || is_logged {
        return false;
    }
    if title.classes.has(Class::BUG_PERHAPS) && !keyword.is_strong && outer.kind().is_some() {
        return outer.kind() == Some(Kind::Architecture) && title.weight == 0;
    }
    if keyword.kind == Kind::Architecture && in_other_list {
        // In a list of decisions or bugs, "Architecture" names an area.
        return is_bare && !outer.lists_cases();
    }
    if !keyword.is_strong {
        let is_free = !in_other_list && !matches!(outer.topic, Topic::Aside(_));
        // Under "Status" or "Roadmap", "Database" names an area.
        let is_area =
            keyword.kind == Kind::Architecture && outer.topic == Topic::Aside(Reason::Aside);
        return (is_bare && title.weight <= LOOSEST && !is_area)
            || (is_free && rule == Rule::Heading && title.weight <= WORD);
    }
    match rule {
        Rule::LeadIn if !title.classes.has(Class::label(keyword.kind)) => {
            keyword.weight <= LOOSEST_SENTENCE
        }
        // A whole note is too much to stake on one word of a long title.
        Rule::NoteTitle | Rule::FileName => {
            title.weight
                <= if is_bare { LOOSEST_SENTENCE } else { LOOSEST.min(keyword.weight + 2 * WORD) }
        }
        _ => keyword.weight <= LOOSEST,
    }
}

/// The headings that end a list: a template, further reading, background, plans, a manual.
fn other_topic(
    title: &Title<'_>,
    rule: Rule,
    outer: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> Option<Topic> {
    let Title { phrase, exactly, .. } = *title;
    if phrase.has(Class::NAVIGATION) {
        return Some(Topic::Closed(Reason::Navigation));
    }
    if outer.lists_cases() && title.loosely().has(Class::TEMPLATE) {
        return Some(Topic::Closed(Reason::Template));
    }
    // Right under "Gotchas", "Environment" names an area, and under one gotcha a detail of it.
    let is_area = phrase.has(Class::DETAIL)
        && outer.subject.is_none()
        && rule == Rule::Heading
        && outer.kind() == Some(Kind::Bug);
    let is_detail =
        phrase.has(FIELDS) && !phrase.has(Class::SYMPTOM | Class::QUALIFIER) && !is_area;
    let is_background = exactly.has(Class::OPTIONS)
        || phrase.has(Class::CONTEXT | Class::REASON)
        || (outer.lists_cases() && (is_detail || phrase.has(Class::OVERVIEW)));
    if is_background && !outer.holds_rules() {
        return Some(Topic::Aside(Reason::Background));
    }
    let ends = if outer.kind().is_none() || outer.holds_rules() {
        exactly.has(Class::ASIDE) && title.weight == 0
    } else {
        is_aside(title, vocabulary) || (!outer.lists_cases() && exactly.has(Class::HOW_TO))
    };
    ends.then_some(Topic::Aside(Reason::Aside))
}

/// "Resolved", "Bugs found and fixed", "Login (superseded)". "Open and closed" says nothing.
fn status_of(title: &Title<'_>, kind: Kind, vocabulary: &Vocabulary) -> Option<Status> {
    // A non-goal is a decision in force.
    if title.classes.has(Class::OPEN) && title.classes.has(Class::RESOLVED)
        || title.classes.has(Class::NON_GOALS)
    {
        return None;
    }
    let says_little = title.weight <= WORD || title.keyword.is_some_and(|it| it.weight <= 2 * WORD);
    // "Current" and "confirmed" say no more in a heading than "list" does.
    let is_telling = |class: Class| {
        let is_of_decisions =
            class.has(Class::ACTIVE | Class::SUPERSEDED) && !class.has(Class::DECISION_LABEL);
        !class.has(Class::QUALIFIER) && (kind == Kind::Decision || !is_of_decisions)
    };
    let mut words = status::claims(head(title.name.as_str(), 200), Class::STATUSES, vocabulary);
    if says_little && words.any(|(term, _)| is_telling(term.class)) {
        status::of_value(title.name, kind, vocabulary)
    } else {
        status::of_marks(title.whole, kind, vocabulary)
    }
}
