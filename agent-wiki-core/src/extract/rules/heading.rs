//! The backbone: a keyword heading gives its kind to all below it, and the nearest one wins.
//! A line such as `Key decisions:` and a bullet that only groups do the same for their lists.

use crate::extract::reading::fields::FIELDS;
use crate::extract::reading::title::{Keyword, Title};
use crate::extract::reading::{lead, status};
use crate::extract::scope::{Genre, Scope, Topic};
use crate::extract::verdict::{Reason, Rule};
use crate::model::Kind;
use crate::note::{Block, BlockKind};
use crate::vocabulary::{Class, Vocabulary};

/// How much a heading may say besides a strong keyword, in half words.
const LOOSEST: usize = 8;
/// The same for a sentence that leads into a list.
const LOOSEST_LEAD_IN: usize = 14;

/// The scope of what stands below a heading that is no entry itself.
pub(in crate::extract) fn enter<'a>(
    title: &Title<'a>,
    rule: Rule,
    outer: Scope<'a>,
    vocabulary: &Vocabulary,
) -> Scope<'a> {
    let mut scope = Scope { date: title.date.or(outer.date), ..outer };
    if title.weight > 0 {
        scope.subject = Some(title.name);
    }
    if outer.is_forced() || matches!(outer.topic, Topic::Closed(_)) {
        return scope;
    }
    if let Some(topic) = topic(title, rule, &outer, vocabulary) {
        let kept = if outer.kind().is_some() && scope.with(topic).kind() == outer.kind() {
            outer
        } else {
            scope.with(topic)
        };
        scope = Scope {
            topic,
            classes: kept.classes | title.classes,
            status: kept.status,
            subject: None,
            ..scope
        };
    } else if outer.holds_rules() {
        scope.classes = outer.classes | title.classes;
    } else if outer.topic == Topic::Inside(Kind::Decision)
        && vocabulary.whole(title.name.as_str()).has(Class::CHOICE)
    {
        scope.classes = outer.classes | Class::CHOICE;
    }
    if let Some(kind) = scope.kind() {
        scope.status = heading_status(title, kind, vocabulary).or(scope.status);
    }
    scope
}

fn topic(
    title: &Title<'_>,
    rule: Rule,
    outer: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> Option<Topic> {
    let (exactly, kind) = (title.exactly, outer.kind());
    let lists_cases = matches!(kind, Some(Kind::Decision | Kind::Bug | Kind::Question));
    let field = vocabulary.whole(title.name.as_str().split(['(', '（']).next().unwrap_or_default());
    let is_lane = title.weight == 0 && exactly.has(Class::STATUSES);
    if is_lane
        && lists_cases
        && (outer.genre == Genre::Kanban
            || field.has(Class::STATUSES) && !field.has(Class::ASIDE | Class::BUG_WEAK))
    {
        return None;
    }
    if let Topic::Inside(entry) = outer.topic {
        if field.has(Class::OPTIONS) && !field.has(Class::REASON) || exactly.has(Class::OPTIONS) {
            return Some(Topic::Closed(Reason::PartOfEntry));
        }
        // An ADR on the architecture lays it out under headings of its own, below "Decision".
        if outer.classes.has(Class::CHOICE)
            && outer.classes.has(Class::ARCHITECTURE | Class::ARCHITECTURE_WEAK)
            && !field.has(FIELDS)
            && title.keyword.is_none_or(|it| it.kind == Kind::Architecture)
            && rule == Rule::Heading
        {
            return Some(Topic::Kind(Kind::Architecture, rule));
        }
        let kind = title
            .exact_keyword()
            .filter(|&it| !field.has(FIELDS) && (it != entry || it == Kind::Decision))?;
        return Some(Topic::Kind(kind, rule));
    }
    if let Some(keyword) = title.keyword.filter(|keyword| fits(*keyword, title, rule, outer)) {
        let rule = if title.classes.has(Class::RULES) { Rule::AgentRule } else { rule };
        return Some(Topic::Kind(keyword.kind, rule));
    }
    let about_agents = outer.genre == Genre::ForAgents
        || kind == Some(Kind::Prompt)
        || (outer.genre == Genre::Handoff && exactly.has(Class::RULES_WEAK));
    let loosely = if title.weight <= 2 { title.classes } else { exactly };
    if about_agents
        && title.classes.has(Class::RULES_WEAK)
        && (title.weight <= LOOSEST || outer.holds_rules())
        && !lists_cases
    {
        Some(Topic::Kind(Kind::Prompt, Rule::AgentRule))
    } else if loosely.has(Class::TEMPLATE) && lists_cases {
        Some(Topic::Closed(Reason::Template))
    } else if field.has(Class::NAVIGATION) {
        Some(Topic::Closed(Reason::Navigation))
    } else if outer.holds_rules() {
        (exactly.has(Class::ASIDE) && title.weight == 0).then_some(Topic::Aside(Reason::Aside))
    } else if exactly.has(Class::OPTIONS) || field.has(Class::CONTEXT | Class::REASON) {
        Some(Topic::Aside(Reason::Background))
    } else if lists_cases
        && field.has(FIELDS | Class::OVERVIEW)
        && !field.has(Class::SYMPTOM)
        && !(field.has(Class::QUALIFIER) && !field.has(Class::OVERVIEW))
    {
        Some(Topic::Aside(Reason::Background))
    } else if lists_cases {
        is_aside(title, vocabulary).then_some(Topic::Aside(Reason::Aside))
    } else if kind.is_some() {
        let is_aside = is_aside(title, vocabulary) || exactly.has(Class::HOW_TO);
        is_aside.then_some(Topic::Aside(Reason::Aside))
    } else if exactly.has(Class::ASIDE) && title.weight == 0 && !exactly.has(Class::MEETING) {
        Some(Topic::Aside(Reason::Aside))
    } else {
        None
    }
}

/// Whether the heading turns to plans, tasks or the like, and names no defect in them.
pub(in crate::extract) fn is_aside(title: &Title<'_>, vocabulary: &Vocabulary) -> bool {
    title.exactly.has(Class::ASIDE) && title.weight <= LOOSEST
        || title.classes.has(Class::ASIDE)
            && title.weight <= 2
            && vocabulary.find(title.name.as_str(), Class::DEFECT).is_none()
}

/// Whether the keyword is what the heading is about.
fn fits(keyword: Keyword, title: &Title<'_>, rule: Rule, outer: &Scope<'_>) -> bool {
    let in_other_list =
        outer.kind().is_some_and(|kind| kind != keyword.kind && kind != Kind::Architecture)
            && !outer.holds_rules();
    if lead::asks(title.name.as_str()) && keyword.weight > 0 {
        false
    } else if keyword.kind == Kind::Architecture && in_other_list {
        // In a list of decisions or bugs, "Architecture" names an area.
        outer.kind() == Some(Kind::Prompt) && keyword.weight == 0
    } else if keyword.is_strong {
        let is_singular = title.classes.has(Class::label(keyword.kind));
        match rule {
            Rule::LeadIn if !is_singular => keyword.weight <= LOOSEST_LEAD_IN,
            // A whole note is too much to stake on one word of a long title.
            Rule::NoteTitle | Rule::FileName => {
                keyword.weight == 0 && title.weight <= LOOSEST_LEAD_IN || title.weight <= LOOSEST
            }
            _ => keyword.weight <= LOOSEST,
        }
    } else {
        keyword.weight == 0 && title.weight <= LOOSEST
            || (rule == Rule::Heading
                && !in_other_list
                && title.weight <= 2
                && !matches!(outer.topic, Topic::Aside(_)))
    }
}

fn heading_status(
    title: &Title<'_>,
    kind: Kind,
    vocabulary: &Vocabulary,
) -> Option<crate::model::Status> {
    let says_little = title.weight <= 2 || title.keyword.is_some_and(|it| it.weight <= 4);
    let both = title.classes.has(Class::OPEN) && title.classes.has(Class::RESOLVED);
    let text = lead::head(title.name.as_str(), 200);
    let wanted = Class::STATUSES;
    let mut words = status::claims(text, wanted, vocabulary).filter(|(term, _)| {
        // "Proposal", "current" and "final" say no more in a heading than "list" does.
        !term.class.has(Class::QUALIFIER)
            && (kind == Kind::Decision
                || !term.class.has(Class::ACTIVE | Class::SUPERSEDED)
                || term.class.has(Class::DECISION_LABEL))
    });
    if both {
        None
    } else if says_little && words.next().is_some() {
        status::of_value(title.name, kind, vocabulary)
    } else {
        status::of_marks(title.whole, kind, vocabulary)
    }
}

/// The scope of the list, table or fence that a paragraph leads into, if it changes anything.
pub(in crate::extract) fn lead_in<'a>(
    block: Block<'a>,
    outer: Scope<'a>,
    vocabulary: &Vocabulary,
) -> Option<Scope<'a>> {
    const LONGEST: usize = 120;
    let next = block.next_sibling()?;
    let leads = matches!(
        next.kind(),
        BlockKind::Item { .. } | BlockKind::Table | BlockKind::Fence | BlockKind::Quote
    );
    let last_line = block.inline().after(block.text().rfind('\n').map_or(0, |at| at + 1));
    if !leads || last_line.len() > LONGEST {
        return None;
    }
    let title = Title::read(last_line, vocabulary);
    let is_lead_in = lead::ends_in_colon(last_line.as_str())
        || (title.weight == 0 && last_line.len() == block.text().len());
    let inner = enter(&title, Rule::LeadIn, outer, vocabulary);
    let changes = inner.topic != outer.topic || title.only_groups();
    (is_lead_in && changes && title.label.is_empty())
        .then_some(Scope { subject: outer.subject, ..inner })
}

/// The scope of a bullet's children, if the bullet only groups them.
pub(in crate::extract) fn grouping_item<'a>(
    item: Block<'a>,
    outer: Scope<'a>,
    vocabulary: &Vocabulary,
) -> Option<Scope<'a>> {
    const LONGEST: usize = 80;
    if item.text().len() > LONGEST || !item.children().any(Block::is_item) {
        return None;
    }
    let title = Title::read(item.inline(), vocabulary);
    let inner = enter(&title, Rule::LeadIn, outer, vocabulary);
    let is_field = vocabulary.whole(item.text()).has(FIELDS) && title.keyword.is_none();
    let names_list = title.keyword.is_some_and(|it| {
        it.weight == 0 && title.weight == 0
            || it.is_strong && it.weight <= 2 && title.weight <= 2 && it.kind != Kind::Architecture
    });
    let is_date = title.date.is_some() && title.weight == 0;
    let holds_questions = outer.kind() == Some(Kind::Question)
        && !lead::asks(item.text())
        && item.children().filter(|child| lead::asks(child.text())).nth(1).is_some();
    let is_lane = title.only_groups() && title.exactly.has(Class::STATUSES | Class::QUALIFIER);
    let in_architecture = outer.kind() == Some(Kind::Architecture)
        && inner.kind().is_none_or(|it| it == Kind::Architecture);
    let groups = (names_list || is_date || holds_questions || is_lane || item.text().is_empty())
        && !in_architecture;
    (groups && !is_field && title.label.is_empty()).then_some(inner)
}
