//! What a block inherits. A keyword heading gives its kind to all below it, and the nearest wins.

use super::fields::{FIELDS, Field};
use super::title::{Title, WORD};
use super::{NoEntry, Rule, Source, label};
use crate::model::{Inline, Kind, Standing, Status};
use crate::note::{Block, BlockKind};
use crate::text::sentences::sentence_ends;
use crate::vocabulary::{Class, is_filler};
use jiff::civil::Date;

/// In bytes: of a line that is only a label, and of a sentence that may lead into a list.
pub(super) const LONGEST_LABEL: usize = 60;
const LONGEST_LEAD_IN: usize = 120;
/// The headings that say which part of a note or a record this is.
const PARTS: Class = Class::all(&[
    FIELDS,
    Class::STARTING_POINT,
    Class::FOCUS,
    Class::NEXT,
    Class::COMMANDS,
    Class::OVERVIEW,
    Class::RULES,
    Class::RULES_WEAK,
    Class::RESOLVED,
    Class::BUG_PERHAPS,
]);

/// What the headings above a block say that it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Topic {
    #[default]
    Unknown,
    /// A keyword names the kind outright.
    Named(Kind, Rule),
    /// A loose keyword, such as "Lessons" or "Chart design", suggests it.
    Hinted(Kind, Rule),
    /// Plans, tasks or a manual.
    Aside,
    /// Context, options or details.
    Background,
    /// Nothing is an entry, unless a steering comment says so.
    Closed(NoEntry),
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Frame<'a> {
    pub(crate) topic: Topic,
    /// The classes of the words of the headings that set the topic.
    pub(crate) classes: Class,
    /// Those of the nearest heading that names a part, such as "Context" or "Next steps".
    pub(crate) part: Class,
    /// The kind of the record that this is a part of.
    pub(crate) record: Option<Kind>,
    pub(crate) date: Option<Date>,
    /// The nearest heading, unless that is only a keyword or a date.
    pub(crate) subject: Option<Inline<'a>>,
    /// The words above that turn its blocks into their opposite: "Non-goals", "Never do this:".
    pub(crate) negation: Option<Inline<'a>>,
    /// Whether the keyword said nothing else, and so holds below headings on any subject.
    pub(super) is_firm: bool,
    /// The topic of the list whose template this is.
    pub(super) suspended: Topic,
    /// What steering comments say.
    pub(crate) forced_status: Option<Status>,
    pub(crate) ordered_standing: Option<Standing>,
    pub(crate) forbidden: Class,
    pub(crate) is_pinned: bool,
}

impl Topic {
    pub(crate) fn kind(self) -> Option<Kind> {
        match self {
            Self::Named(kind, _) | Self::Hinted(kind, _) => Some(kind),
            _ => None,
        }
    }

    pub(crate) fn rule(self) -> Option<Rule> {
        match self {
            Self::Named(_, rule) | Self::Hinted(_, rule) => Some(rule),
            _ => None,
        }
    }
}

impl<'a> Frame<'a> {
    pub(crate) fn kind(&self) -> Option<Kind> {
        self.topic.kind()
    }

    /// Whether it heads decisions, bugs or questions.
    pub(crate) fn lists_cases(&self) -> bool {
        self.kind().is_some_and(Kind::has_status)
    }

    pub(crate) fn is_forced(&self) -> bool {
        self.topic.rule() == Some(Rule::Directive)
    }

    pub(crate) fn holds_rules(&self) -> bool {
        self.topic.rule() == Some(Rule::ForAgents)
    }

    pub(super) fn with(&self, topic: Topic) -> Self {
        Self { topic, classes: Class::NONE, negation: None, ..*self }
    }

    /// In `bugs.md`, each of several level-one headings names a bug.
    pub(super) fn lists_in_titles(&self, title: Block<'_>) -> bool {
        title.next_sibling().is_some() && self.topic == Topic::Named(Kind::Bug, Rule::FileName)
    }

    /// The frame of a record's body.
    pub(super) fn inside(&self, kind: Kind, title: &Title<'_>) -> Self {
        let (date, part) = (title.date.or(self.date), Class::NONE);
        let record = Some(kind);
        Self { record, date, part, subject: None, forced_status: None, ..self.with(Topic::Unknown) }
    }

    /// Entries are often added right below the section that shows their format.
    pub(super) fn past_template(&self, title: &Title<'_>, source: Source<'_>) -> Self {
        let is_filled_in =
            (title.date.is_some() || title.has_ident()) && !is_filler(title.name.as_str());
        let is_example =
            |it: Inline<'_>| source.vocabulary.find(it.as_str(), Class::EXAMPLE).is_some();
        let resumes =
            self.topic == Topic::Closed(NoEntry::Template) && self.suspended != Topic::Unknown;
        if resumes && is_filled_in && !self.subject.is_some_and(is_example) {
            self.with(self.suspended)
        } else {
            *self
        }
    }

    /// The frame of what stands below a heading that is no record.
    pub(super) fn enter(&self, title: &Title<'a>, rule: Rule, source: Source<'_>) -> Self {
        let part = (title.phrase | title.exactly) & PARTS;
        let mut inner = Self {
            date: title.date.or(self.date),
            subject: if title.extra > 0 { Some(title.name) } else { self.subject },
            part: if part.is_empty() { self.part } else { part },
            ..*self
        };
        if self.is_forced() || matches!(self.topic, Topic::Closed(_)) {
            return inner;
        }
        if let Some(topic) = self.topic_below(title, rule, source) {
            let goes_on = self.kind().is_some() && self.kind() == topic.kind();
            inner = if goes_on { Self { topic, ..inner } } else { inner.with(topic) };
            inner.classes = inner.classes | title.classes;
            // In the architecture, "Database" names a part as much as "Poller" does.
            inner.subject = match title.keyword {
                Some(keyword) => (goes_on && !keyword.is_strong).then_some(title.name),
                None if topic == Topic::Closed(NoEntry::Template) => Some(title.name),
                None => inner.subject,
            };
            inner.suspended = self.topic;
            inner.is_firm = (goes_on && self.is_firm)
                || (title.extra == 0 && (rule == Rule::Heading || inner.lists_cases()));
        } else if let Topic::Named(kind, rule) = self.topic
            && title.extra > 0
            && !self.is_firm
            && !self.holds_rules()
        {
            inner.topic = Topic::Hinted(kind, rule);
        }
        let forbids = inner.holds_rules() && title.extra <= 2 * WORD && forbids(title.name, source);
        if forbids || title.classes.has(Class::NON_GOALS) {
            inner.negation = Some(title.name);
        }
        inner
    }

    /// The frame of what a block that is no heading leads into, if it changes anything, and the
    /// block as a title if it says nothing else.
    pub(super) fn led_by(
        &self,
        block: Block<'a>,
        source: Source<'_>,
    ) -> Option<(Option<Title<'a>>, Self)> {
        let text = block.text();
        let enter = |line, rule| {
            let title = Title::read(line, source.vocabulary);
            (self.enter(&title, rule, source), title)
        };
        match block.kind() {
            BlockKind::Table => Some((None, self.with(self.topic_of_table(block, source)?))),
            BlockKind::Callout => Some((None, enter(block.inline(), Rule::Heading).0)),
            BlockKind::Item { .. }
                if text.len() <= LONGEST_LEAD_IN && block.children().any(Block::is_item) =>
            {
                let (inner, title) = enter(block.inline(), Rule::LeadIn);
                let is_part = self.kind() == Some(Kind::Architecture) && !inner.lists_cases();
                (self.only_groups(block, &title, source) && !is_part)
                    .then_some((Some(title), inner))
            }
            BlockKind::Paragraph => {
                block
                    .next_sibling()
                    .filter(|it| !it.is_heading() && it.kind() != BlockKind::Paragraph)?;
                let (has_colon, is_label) =
                    (label::ends_in_colon(text), text.len() < LONGEST_LABEL);
                let start = sentence_ends(text).last().max(text.rfind('\n')).filter(|_| has_colon);
                let line = block.inline().after(start.unwrap_or(0)).trim();
                if line.len() > LONGEST_LEAD_IN || !(has_colon || is_label) {
                    return None;
                }
                let describes_entries = source.vocabulary.opening(line.as_str(), Class::TEMPLATE);
                if describes_entries.is_some_and(|it| it.class.has(Class::ABOUT_THE_NOTE)) {
                    return Some((None, self.with(Topic::Closed(NoEntry::Template))));
                }
                let (mut inner, title) = enter(line, Rule::LeadIn);
                if (title.only_groups() || (has_colon && inner.topic != self.topic))
                    && title.label.is_empty()
                {
                    inner.subject = self.subject;
                    return Some(((is_label && start.is_none()).then_some(title), inner));
                }
                // "The poller must not:" turns each bullet after it around.
                (has_colon && forbids(line, source))
                    .then_some((None, Self { negation: Some(line), ..*self }))
            }
            _ => None,
        }
    }

    /// Whether a bullet is a keyword, a date or an area over bullets that stand by themselves.
    fn only_groups(&self, item: Block<'_>, title: &Title<'_>, source: Source<'_>) -> bool {
        let is_keyword =
            title.keyword.is_some_and(|it| title.extra <= if it.is_strong { WORD } else { 0 });
        let is_lane = title.only_groups()
            && (title.date.is_some() || title.exactly.has(Class::STATUSES | Class::QUALIFIER));
        let is_area = match self.kind() {
            Some(Kind::Question) => {
                !label::asks(item.text())
                    && item.children().filter(|it| label::asks(it.text())).count() > 1
            }
            Some(Kind::Bug) => {
                let is_entry = |it: &Block<'_>| {
                    it.inline().bold_lead().is_some()
                        && Field::opening(*it, source.vocabulary).is_none()
                };
                label::ends_in_colon(item.text()) && item.children().filter(is_entry).count() > 2
            }
            _ => false,
        };
        let is_field = title.phrase.has(FIELDS) && title.keyword.is_none();
        (is_keyword || is_lane || is_area) && !is_field && title.label.is_empty()
    }

    fn topic_below(&self, title: &Title<'_>, rule: Rule, source: Source<'_>) -> Option<Topic> {
        if self.record.is_some() && self.kind().is_none() {
            return self.topic_in_record(title, rule);
        }
        // "Open", "Decided" or a board's "To do" sorts a list by status, and does not end it.
        let is_board = !source.note.property("kanban-plugin").is_empty();
        let others = Class::ASIDE
            | Class::BUG_WEAK
            | if self.kind() == Some(Kind::Decision) { Class::QUESTION } else { Class::NONE };
        if self.lists_cases()
            && title.phrase.has(Class::STATUSES | Class::DISMISSED)
            && (is_board || !title.phrase.has(others))
        {
            return None;
        }
        if title.phrase.has(Class::ASIDE_ALONE) && !self.holds_rules() {
            return Some(Topic::Aside);
        }
        let is_for_agents = source.profile.is_for_agents
            || (title.extra == 0 && source.profile.is_called(Class::HANDOFF));
        let names_rules = title.classes.has(Class::RULES)
            || (is_for_agents && !self.lists_cases() && title.classes.has(Class::RULES_WEAK));
        let names_other =
            title.keyword.is_some_and(|it| it.is_strong && it.is_main && it.kind != Kind::Prompt);
        if names_rules
            && title.extra <= 4 * WORD
            && (!names_other || title.phrase.has(Class::RULES_WEAK))
        {
            return Some(Topic::Named(Kind::Prompt, Rule::ForAgents));
        }
        self.topic_by_keyword(title, rule, source)
            .or_else(|| self.topic_that_ends_a_list(title, source))
    }

    /// In a record, only a bare keyword such as "Open questions" starts a list.
    fn topic_in_record(&self, title: &Title<'_>, rule: Rule) -> Option<Topic> {
        if (title.phrase | title.exactly).has(Class::OPTIONS) {
            return Some(Topic::Closed(NoEntry::PartOfEntry));
        }
        let keyword = title.keyword.filter(|it| it.extra == 0 && !title.phrase.has(FIELDS))?;
        let is_own_field = self.record == Some(keyword.kind) && keyword.kind != Kind::Decision;
        let topic = if keyword.is_strong { Topic::Named } else { Topic::Hinted };
        (!is_own_field).then(|| topic(keyword.kind, rule))
    }

    fn topic_by_keyword(&self, title: &Title<'_>, rule: Rule, source: Source<'_>) -> Option<Topic> {
        let (keyword, name) = (title.keyword?, title.name.as_str());
        let (kind, is_bare) = (keyword.kind, keyword.extra == 0);
        let is_sure = if keyword.is_strong {
            is_bare || (keyword.is_main && keyword.extra <= 2 * WORD && kind != Kind::Architecture)
        } else {
            let is_loose = title.classes.has(Class::BUG_PERHAPS)
                || !matches!(rule, Rule::Heading | Rule::LeadIn);
            title.extra == 0 && is_bare && kind.has_status() && !is_loose
        };
        // In a list of decisions or bugs, "Architecture" and "Risks" name an area.
        let is_listed_otherwise =
            matches!(self.topic, Topic::Named(other, _) if other != kind && other.has_status());
        let is_area =
            is_listed_otherwise && (kind == Kind::Architecture || !(is_sure || keyword.is_strong));
        // "When you meet a bug" and "Is this a bug?" head no list of bugs.
        let is_sentence = (!is_bare || !keyword.is_strong)
            && (label::asks(name) || source.vocabulary.opening(name, Class::COMMAND).is_some());
        let longest = if rule == Rule::LeadIn { 7 * WORD } else { 4 * WORD };
        if is_area || is_sentence || keyword.extra > longest {
            return None;
        }
        let goes_on = matches!(self.topic, Topic::Named(outer, _) if outer == kind);
        Some(if is_sure || goes_on { Topic::Named(kind, rule) } else { Topic::Hinted(kind, rule) })
    }

    /// A template, further reading, background, plans or a manual.
    fn topic_that_ends_a_list(&self, title: &Title<'_>, source: Source<'_>) -> Option<Topic> {
        let Title { phrase, exactly, .. } = *title;
        let is_detail = phrase.has(FIELDS)
            && !phrase.has(Class::SYMPTOM | Class::QUALIFIER)
            && (self.subject.is_some() || !phrase.has(Class::DETAIL));
        let is_background = exactly.has(Class::OPTIONS)
            || phrase.has(Class::CONTEXT | Class::REASON)
            || (self.lists_cases() && (is_detail || phrase.has(Class::OVERVIEW)));
        let is_aside = match self.kind() {
            Some(kind) if !self.holds_rules() => {
                title.is_aside(source.vocabulary)
                    || (!kind.has_status() && exactly.has(Class::HOW_TO))
            }
            _ => exactly.has(Class::ASIDE) && title.extra == 0,
        };
        if phrase.has(Class::NAVIGATION) {
            Some(Topic::Closed(NoEntry::Navigation))
        } else if self.lists_cases() && title.loosely().has(Class::TEMPLATE) {
            Some(Topic::Closed(NoEntry::Template))
        } else if is_background && !self.holds_rules() {
            Some(Topic::Background)
        } else {
            is_aside.then_some(Topic::Aside)
        }
    }

    /// `Symptom | Cause | Fix` heads bugs, and `Option | Pros | Cons` background.
    fn topic_of_table(&self, table: Block<'_>, source: Source<'_>) -> Option<Topic> {
        if self.is_forced() || matches!(self.topic, Topic::Closed(_)) {
            return None;
        }
        let columns = super::fields::columns(table, source.vocabulary);
        let has = |wanted| columns.iter().any(|(_, class)| class.has(wanted));
        let leads_with = |kind| {
            columns
                .iter()
                .take(3)
                .any(|(name, class)| class.has(Class::label(kind)) && name.len() > 2)
        };
        // Questions beside their answers are a FAQ.
        let is_answered = has(Class::ANSWER | Class::CHOICE) && !has(Class::STATUS);
        let diagnoses = has(Class::SYMPTOM)
            && has(Class::CAUSE | Class::FIX | Class::WORKAROUND | Class::SEVERITY);
        let kind = match columns.first()?.1 {
            first if first.has(Class::OPTIONS) => return Some(Topic::Background),
            _ if self.lists_cases() || self.record.is_some() => return None,
            _ if leads_with(Kind::Question) && !is_answered => Kind::Question,
            _ if leads_with(Kind::Bug) || diagnoses => Kind::Bug,
            _ => leads_with(Kind::Decision).then_some(Kind::Decision)?,
        };
        Some(Topic::Named(kind, Rule::Columns))
    }
}

/// Whether the words say that what they introduce is not so, or is not to be done.
fn forbids(text: Inline<'_>, source: Source<'_>) -> bool {
    source
        .vocabulary
        .find(text.as_str(), Class::NEGATION | Class::PROHIBITION | Class::REJECTED)
        .is_some()
}
