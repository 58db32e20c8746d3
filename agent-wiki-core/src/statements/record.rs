//! A heading that names one thing is one statement with its body: an ADR, a bug report, a prompt.
//! So is a whole note whose title does.

use super::fields::{FIELDS, Field, Fields};
use super::title::{Title, WORD};
use super::{Frame, Rule, Source, Topic, is_prose, is_real_heading, label, prompt};
use crate::model::{Kind, Role};
use crate::note::{Block, BlockKind};
use crate::text::head;
use crate::vocabulary::{Class, Vocabulary, is_filler};

/// The fields that only a record has.
const DESCRIBING: Class = FIELDS.without(Class::all(&[Class::DATE, Class::DETAIL]));

/// How much of its note an entry is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Extent {
    Block,
    Section,
    Note,
}

pub(crate) struct Record<'a> {
    pub(crate) kind: Kind,
    pub(crate) rule: Rule,
    /// What suggests that it is a record, where nothing says so outright.
    pub(crate) doubt: Option<&'static str>,
    pub(crate) extent: Extent,
    pub(crate) start: Block<'a>,
    pub(crate) title: Title<'a>,
    /// The blocks right below its title.
    pub(crate) body: Vec<Block<'a>>,
    pub(crate) fields: Fields<'a>,
    /// The frame that it stands in.
    pub(super) list: Frame<'a>,
}

/// A record's kind, its rule, and any doubt.
type Form = (Kind, Rule, Option<&'static str>);

impl<'a> Record<'a> {
    /// Gives the title back if the section is no record.
    pub(super) fn of_section(
        heading: Block<'a>,
        title: Title<'a>,
        frame: &Frame<'a>,
        source: Source<'_>,
    ) -> Result<Box<Self>, Box<Title<'a>>> {
        if frame.record.is_some() && frame.kind().is_none() && !title.has_ident() {
            return Err(Box::new(title));
        }
        Self::read(Extent::Section, heading, title, heading.children().collect(), frame, source)
    }

    pub(super) fn of_note(
        start: Block<'a>,
        title: Title<'a>,
        body: Vec<Block<'a>>,
        frame: &Frame<'a>,
        source: Source<'_>,
    ) -> Option<Box<Self>> {
        Self::read(Extent::Note, start, title, body, frame, source).ok()
    }

    fn read(
        extent: Extent,
        start: Block<'a>,
        title: Title<'a>,
        mut body: Vec<Block<'a>>,
        frame: &Frame<'a>,
        source: Source<'_>,
    ) -> Result<Box<Self>, Box<Title<'a>>> {
        body.retain(|block| block.kind() != BlockKind::Rule);
        let fields = Fields::among(body.iter().copied(), source.vocabulary);
        let list = *frame;
        let section = Self {
            kind: Kind::Decision,
            rule: Rule::Record,
            doubt: None,
            extent,
            start,
            title,
            body,
            fields,
            list,
        };
        match section.form(frame, source).filter(|_| !section.is_blank_form(source.vocabulary)) {
            Some((kind, rule, doubt)) => Ok(Box::new(Self { kind, rule, doubt, ..section })),
            None => Err(Box::new(section.title)),
        }
    }

    pub(crate) fn is_note(&self) -> bool {
        self.extent == Extent::Note
    }

    pub(crate) fn end_line(&self) -> u32 {
        self.body.last().map_or(0, |it| it.end_line()).max(self.start.end_line())
    }

    pub(crate) fn blocks(&self) -> impl Iterator<Item = Block<'a>> + Clone {
        self.body.iter().copied()
    }

    /// The titles of its first subsections that are no fields.
    fn subtitles(&self, vocabulary: &Vocabulary) -> impl Iterator<Item = (Block<'a>, Title<'a>)> {
        let headings = self
            .blocks()
            .filter(move |it| it.is_heading() && Field::opening(*it, vocabulary).is_none());
        headings.take(24).map(move |it| (it, Title::read(it.inline(), vocabulary)))
    }

    fn form(&self, frame: &Frame<'_>, source: Source<'_>) -> Option<Form> {
        let (title, fields) = (&self.title, &self.fields);
        if matches!(frame.topic, Topic::Closed(_)) {
            return None;
        }
        if let Some(rule) =
            prompt::rule_of_section(title, &self.body, self.is_note(), frame, source)
        {
            return Some((Kind::Prompt, rule, None));
        }
        let is_meeting = source.profile.is_called(Class::MEETING);
        if is_meeting
            && title.phrase.has(Class::CHOICE)
            && title.keyword.is_none()
            && !self.is_note()
        {
            return Some((Kind::Decision, Rule::Record, None));
        }
        let twice = |class| fields.all(class).nth(1).is_some();
        let holds_several = twice(Class::DECISION_LABEL)
            || twice(Class::STATUS)
            || (twice(Class::SYMPTOM) && twice(Class::FIX));
        let is_no_record = title.phrase.has(Class::ASIDE_ALONE)
            || (title.extra == 0 && title.classes.has(Class::TEMPLATE));
        if (holds_several || is_no_record) && !title.has_ident() {
            return None;
        }
        // "Decisions" is a list whatever it holds, but "Bug" and "1. Record decisions" may be records.
        let is_keyword =
            title.exact_keyword().is_some() && title.extra <= 2 * WORD && !title.has_ident();
        let is_one = title.phrase.has(Class::DECISION_LABEL | Class::BUG_LABEL | Class::SYMPTOM)
            || (self.is_note() && title.is_numbered);
        let is_list = is_keyword && !(is_one && fields.shape().is_some());
        let (kind, rule, doubt) = self.by_title(frame, source).or_else(|| match frame.topic {
            _ if is_list => None,
            Topic::Named(kind, rule) | Topic::Hinted(kind, rule) if kind.has_status() => {
                self.in_list(kind, rule, frame, source)
            }
            _ => self.by_fields(is_meeting, source.vocabulary),
        })?;
        Some((frame.kind().filter(|_| frame.is_forced()).unwrap_or(kind), rule, doubt))
    }

    /// `ADR 7`, `Bug: login loops`, `The rotation bug`, `Why SQLite over files`.
    fn by_title(&self, frame: &Frame<'_>, source: Source<'_>) -> Option<Form> {
        let (title, vocabulary) = (&self.title, source.vocabulary);
        let name = title.name.as_str();
        let sure = |kind| Some((kind, Rule::Record, None));
        if title.label.has(Class::RULE_LABEL) && title.has_ident() {
            return sure(if source.profile.is_for_agents { Kind::Prompt } else { Kind::Decision });
        }
        if let Some(kind) = title.labelled_kind() {
            let says_open =
                title.label.has(Class::QUESTION | Class::OPEN) || self.fields.has(Class::STATUS);
            let is_faq = kind == Kind::Question && frame.kind() != Some(kind) && !says_open;
            let is_index = title.ident.is_none()
                && ((title.extra == 0 && title.keyword.is_some())
                    || self.holds_records(kind, vocabulary));
            return sure(kind).filter(|_| !is_faq && !is_index);
        }
        if self.is_note()
            && self.fields.has(Class::CAUSE)
            && source.profile.titled.has(Class::POST_MORTEM)
        {
            return sure(Kind::Bug);
        }
        if self.is_note() && self.is_proposal(vocabulary) {
            return Some((
                Kind::Decision,
                Rule::Record,
                (!frame.lists_cases()).then_some("proposal"),
            ));
        }
        if frame.is_forced() || frame.lists_cases() || frame.holds_rules() || self.body.is_empty() {
            return None;
        }
        let says_decided = |text| {
            vocabulary
                .opening(text, Class::DECISION_LABEL)
                .is_some_and(|it| it.class.has(Class::ACTIVE))
        };
        let remark = name.split_once(['(', '（']).map_or("", |(_, it)| it);
        let (kind, doubt) = match title.keyword {
            Some(it)
                if it.is_singular
                    && it.extra > 0
                    && matches!(it.kind, Kind::Decision | Kind::Bug) =>
            {
                (it.kind, Some("singular"))
            }
            None if says_decided(remark) || (title.extra > 0 && says_decided(name)) => {
                (Kind::Decision, None)
            }
            _ if title.phrase.has(Class::RECOMMENDATION) => {
                (Kind::Decision, Some("recommendation"))
            }
            _ if vocabulary.opening(name, Class::WHY).is_some()
                && vocabulary.find(name, Class::VERSUS).is_some() =>
            {
                (Kind::Decision, Some("why"))
            }
            _ => return None,
        };
        (!self.holds_records(kind, vocabulary)).then_some((kind, Rule::Record, doubt))
    }

    /// In a list of decisions, bugs or questions: is it one of them, or does it group several?
    fn in_list(
        &self,
        kind: Kind,
        rule: Rule,
        frame: &Frame<'_>,
        source: Source<'_>,
    ) -> Option<Form> {
        let (title, shape) = (&self.title, self.fields.shape());
        if kind == Kind::Decision
            && shape == Some(Kind::Bug)
            && self.fields.has(Class::CAUSE)
            && !title.has_ident()
        {
            return Some((Kind::Bug, Rule::Record, None));
        }
        let is_described = self.fields.has(DESCRIBING) && (title.extra > 0 || shape.is_some());
        let is_one = title.has_ident()
            || is_described
            || if self.is_note() {
                self.is_one_note(kind, frame, source)
            } else {
                self.names_one_thing(kind, frame, source.vocabulary)
            };
        let is_hinted = matches!(frame.topic, Topic::Hinted(..)) && shape.is_none();
        (is_one && !self.holds_records(kind, source.vocabulary)).then_some((
            kind,
            rule,
            is_hinted.then_some("hinted"),
        ))
    }

    /// Outside any list of its kind, only its fields make a section a record.
    fn by_fields(&self, is_meeting: bool, vocabulary: &Vocabulary) -> Option<Form> {
        let (title, fields) = (&self.title, &self.fields);
        let is_topic = || {
            !self.is_note()
                && title.names_subject()
                && is_real_heading(self.start)
                && !self.subtitles(vocabulary).any(|it| is_real_heading(it.0))
        };
        let is_ruled_on = is_meeting
            && fields
                .all(Class::CHOICE | Class::FIX)
                .any(|it| it.class.has(Class::CHOICE | Class::ANSWER));
        let status = fields
            .get(Class::STATUS)
            .and_then(|it| vocabulary.opening(head(it.value().as_str(), 40), Class::STATUSES));
        let status = status.map_or(Class::NONE, |it| it.class);
        let (kind, doubt) = match fields.shape() {
            Some(Kind::Decision)
                if self.is_note()
                    && fields.has(Class::STATUS | Class::CONTEXT | Class::OPTIONS) =>
            {
                (Kind::Decision, None)
            }
            Some(Kind::Decision) if !self.is_note() && title.extra > 0 => (Kind::Decision, None),
            Some(Kind::Bug) if !self.is_note() || fields.has(Class::CAUSE) => (Kind::Bug, None),
            // A design starts from a problem and a solution too.
            Some(Kind::Bug) => (Kind::Bug, Some("problem")),
            _ if is_ruled_on && is_topic() => (Kind::Decision, None),
            _ if title.extra == 0 => return None,
            _ if fields.has(Class::SEVERITY) && !self.is_note() => (Kind::Bug, None),
            _ if fields.has(Class::SYMPTOM) && status.has(Class::OPEN | Class::RESOLVED) => {
                (Kind::Bug, Some("status"))
            }
            _ if status.has(Class::REJECTED | Class::PROPOSED | Class::ACTIVE)
                && !status.has(Class::QUALIFIER) =>
            {
                (Kind::Decision, Some("status"))
            }
            _ => return None,
        };
        Some((kind, Rule::Record, doubt))
    }

    /// An RFC has no one heading that marks it, but it has several of these.
    fn is_proposal(&self, vocabulary: &Vocabulary) -> bool {
        let has = |class| {
            self.blocks()
                .take(32)
                .any(|it| it.is_heading() && vocabulary.whole(it.text()).has(class))
        };
        let argues = self.fields.has(Class::REASON) && self.fields.has(Class::OVERVIEW);
        (argues && has(Class::OPTIONS | Class::BUG_WEAK | Class::QUESTION))
            || (self.fields.has(Class::SYMPTOM | Class::REASON | Class::OVERVIEW)
                && has(Class::PROPOSAL))
    }

    /// Whether headings below it name entries of the kind, so that it is their list.
    fn holds_records(&self, kind: Kind, vocabulary: &Vocabulary) -> bool {
        let is_record = |it: &Title<'_>| {
            it.labelled_kind() == Some(kind) || (kind == Kind::Bug && it.label.has(Class::SYMPTOM))
        };
        let mut headings = self.blocks().filter(|it| is_real_heading(*it)).take(16);
        self.title.ident.is_none()
            && headings.any(|it| is_record(&Title::read(it.inline(), vocabulary)))
    }

    /// A note in a folder of decisions or bugs is one of them, unless it holds several.
    fn is_one_note(&self, kind: Kind, frame: &Frame<'_>, source: Source<'_>) -> bool {
        let is_filed = match frame.topic.rule() {
            Some(Rule::Property) => frame.classes.has(Class::label(kind) | Class::PROPOSAL),
            rule => rule == Some(Rule::Folder),
        };
        let names_list = |title: &Title<'_>| {
            title.keyword.is_some_and(|it| it.kind == kind && (it.is_strong || it.extra == 0))
                && !title.classes.has(Class::label(kind))
        };
        let is_index = source.vocabulary.whole(&source.profile.name).has(Class::FRONT_PAGE)
            || (source.profile.role == Role::Overview && !source.profile.is_weighed());
        if !is_filed || is_index || names_list(&self.title) || self.title.only_groups() {
            return false;
        }
        let holds_entries = |(heading, title): &(Block<'_>, Title<'_>)| {
            title.ident.is_some()
                || title.date.is_some()
                || names_list(title)
                || Fields::among(heading.children(), source.vocabulary).has(DESCRIBING)
        };
        !source.note.property("status").is_empty()
            || self.title.ident.is_some()
            || frame.classes.has(Class::PROPOSAL)
            || match self.subtitles(source.vocabulary).next() {
                Some(_) => self.subtitles(source.vocabulary).filter(holds_entries).count() < 2,
                None => self.names_one_thing(kind, frame, source.vocabulary),
            }
    }

    /// Prose is the body of one entry. Bullets are entries, unless the heading is a statement.
    fn names_one_thing(&self, kind: Kind, frame: &Frame<'_>, vocabulary: &Vocabulary) -> bool {
        let (title, name) = (&self.title, self.title.name.as_str());
        if !title.names_subject()
            || title.exactly.has(Class::OPTIONS | Class::NAVIGATION | Class::TEMPLATE)
            || title.phrase.has(FIELDS | Class::OVERVIEW)
            || title.is_aside(vocabulary)
            || self.subtitles(vocabulary).any(|it| is_real_heading(it.0))
        {
            return false;
        }
        if label::asks(name) {
            return kind != Kind::Bug
                || vocabulary
                    .find(name, Class::DEFECT | Class::NEGATION | Class::REASON)
                    .is_some();
        }
        let items = || self.blocks().filter(|it| it.is_item());
        let is_plural = vocabulary
            .opening(name, Class::BUG_WEAK | Class::BUG_PERHAPS)
            .is_some_and(|it| !it.class.has(Class::STATUSES | Class::BUG_LABEL));
        let names_list = (title.extra <= 2 * WORD
            && title.keyword.is_some_and(|it| it.kind != Kind::Architecture))
            || (is_plural && items().count() > 2);
        let is_statement = !names_list
            && (title.extra >= 3 * WORD || vocabulary.find(name, Class::DEFECT).is_some());
        let is_enumerated = !names_list && (title.is_numbered || title.date.is_some());
        let Some(first) = self.blocks().next() else { return is_statement };
        let has_steps =
            items().next().is_some_and(|it| vocabulary.opening(it.text(), Class::STEP).is_some());
        match first.kind() {
            _ if is_prose(first) && is_filler(first.text()) => false,
            // Under "Troubleshooting", the steps to take belong to the trouble that the heading names.
            _ if kind == Kind::Bug && has_steps => is_statement || frame.classes.has(Class::ADVICE),
            _ if kind == Kind::Question
                && items().filter(|it| label::asks(it.text())).count() > 1 =>
            {
                false
            }
            BlockKind::Table if first.cells().count() > 2 && kind != Kind::Decision => false,
            BlockKind::Table | BlockKind::Heading { .. } => is_statement && title.is_numbered,
            BlockKind::Item { .. }
                if items().filter(|it| it.inline().bold_lead().is_some()).count() > 1 =>
            {
                is_statement && is_enumerated
            }
            BlockKind::Item { .. } => is_statement || is_enumerated,
            _ => {
                !names_list
                    || !self.blocks().any(|it| it.is_item() || it.kind() == BlockKind::Table)
            }
        }
    }

    /// Whether it is a form that nobody filled in.
    fn is_blank_form(&self, vocabulary: &Vocabulary) -> bool {
        let offers_statuses = self.fields.get(Class::STATUS).is_some_and(|field| {
            let value = head(field.value().as_str(), 200);
            let statuses =
                vocabulary.terms(value, Class::STATUSES).filter(|it| it.class.has(Class::STATUSES));
            value.contains(['|', '/']) && !value.contains(['[', '☐']) && statuses.count() > 2
        });
        let name = self.title.name.as_str();
        offers_statuses || (name.contains(char::is_alphabetic) && is_filler(name))
    }
}
