//! Walks a note's outline from the top, hands each block to the rules, and keeps what they take.

use super::Found;
use super::draft::{Draft, Extent};
use super::reading::mention::{self, Mention};
use super::reading::title::Title;
use super::reading::{lead, status};
use super::rules::directive::{self, Directives};
use super::rules::inherited::{self, Company};
use super::rules::record::{self, Section};
use super::rules::table::Table;
use super::rules::{description, diagram, heading, label, note, phrase, prompt};
use super::scope::{Genre, Scope, Topic};
use super::verdict::{Reason, Rule, Verdict};
use crate::model::{Entry, Inline, Kind, NoteId, Place};
use crate::note::{BOLD_HEADING, Block, BlockKind, Note};
use crate::vocabulary::{Class, Vocabulary};

pub(super) struct Walk<'a> {
    note: &'a Note,
    id: NoteId,
    vocabulary: &'a Vocabulary,
    directives: Directives<'a>,
    pub(super) found: Vec<Found>,
    /// Kept only for `explain`.
    pub(super) verdicts: Option<Vec<Verdict>>,
}

impl<'a> Walk<'a> {
    pub(super) fn over(
        note: &'a Note,
        id: NoteId,
        vocabulary: &'a Vocabulary,
        verdicts: Option<Vec<Verdict>>,
    ) -> Self {
        let directives = Directives::of(note);
        let mut walk = Self { note, id, vocabulary, directives, found: Vec::new(), verdicts };
        walk.whole_note();
        walk.found.sort_by_key(|found| found.entry.place.line);
        walk
    }

    fn whole_note(&mut self) {
        let (note, vocabulary) = (self.note, self.vocabulary);
        let Some(first) = note.blocks().next() else { return };
        let file_name = note::spaced(note.name());
        let name = Title::read(Inline::plain(&file_name), vocabulary);
        let mut scope = note::scope(note, &name, vocabulary);
        scope = directive::apply(&note.property("agent-wiki").join(" "), scope);
        // Some notes open with a smaller heading, and have no other of its size.
        let is_only_heading =
            first.is_heading() && first.next_sibling().is_none() && name.ident.is_some();
        let heading =
            note.title_block.map(|id| note.block(id)).or(is_only_heading.then_some(first));
        let is_named_by_file = note.title() == note.name();
        let mut title = match heading {
            Some(heading) => Title::read(heading.inline(), vocabulary),
            None if is_named_by_file => name.clone(),
            None => Title::read(Inline::plain(note.title()), vocabulary),
        };
        if !title.has_ident()
            && (name.labelled_kind().is_some() || scope.kind().is_some())
            && name.ident.is_some()
        {
            (title.ident, title.label) = (name.ident.clone(), title.label | name.label);
        }
        let below = heading.into_iter().flat_map(Block::children);
        let beside =
            note.top_blocks().filter(|it| heading.is_none_or(|title| title.id() != it.id()));
        let mut body: Vec<_> = below.chain(beside).collect();
        body.sort_by_key(|block| block.id());
        let section =
            Section { title, start: heading.unwrap_or(first), body, extent: Extent::Note };
        let titled = heading.and_then(|it| self.directives.on(it, scope)).unwrap_or(scope);
        if let Some(inside) = self.take_section(&section, titled) {
            return self.blocks(section.body.into_iter(), inside);
        }
        if let Some(heading) = heading {
            let inner = note::under_title(&section.title, titled, vocabulary);
            self.leave_heading(heading, &inner);
            self.blocks(heading.children(), inner);
            // A note called Decisions goes on being so after a second level-one heading.
            return self.blocks(section.body.into_iter().filter(|it| it.parent().is_none()), scope);
        }
        let title = Title::read(Inline::plain(note.title()), vocabulary);
        let inner =
            if is_named_by_file { scope } else { note::under_title(&title, scope, vocabulary) };
        self.blocks(note.top_blocks(), inner);
    }

    /// Takes a section as one entry, and gives the scope of its body.
    fn take_section(&mut self, section: &Section<'a, '_>, scope: Scope<'a>) -> Option<Scope<'a>> {
        let is_prompt = scope.topic != Topic::Inside(Kind::Prompt) || section.title.has_ident();
        let draft =
            is_prompt.then(|| prompt::take_section(section, &scope, self.vocabulary)).flatten();
        let draft = draft.or_else(|| record::take(section, &scope, self.vocabulary))?;
        let (kind, date) = (draft.kind, draft.date.or(scope.date));
        let is_live = !draft.status.or(scope.status).is_some_and(|it| it.is_dead());
        self.keep(draft, &scope);
        let classes = if section.title.classes.has(Class::ARCHITECTURE | Class::ARCHITECTURE_WEAK)
            && is_live
        {
            Class::ARCHITECTURE
        } else {
            Class::NONE
        };
        Some(Scope {
            date,
            classes,
            subject: None,
            forced_status: None,
            ..scope.with(Topic::Inside(kind))
        })
    }

    fn blocks(&mut self, blocks: impl Iterator<Item = Block<'a>> + Clone, outer: Scope<'a>) {
        let is_structure =
            |it: Block<'_>| it.is_item() || it.is_heading() || it.kind() == BlockKind::Table;
        let mut company = Company {
            has_structure: blocks.clone().any(is_structure),
            has_rule: outer.genre == Genre::Handoff
                && blocks.clone().any(|it| prompt::forbids(it, self.vocabulary)),
            paragraphs_taken: 0,
        };
        self.blocks_in(blocks, outer, &mut company);
    }

    fn blocks_in(
        &mut self,
        blocks: impl Iterator<Item = Block<'a>>,
        outer: Scope<'a>,
        company: &mut Company,
    ) {
        // What a lead-in gives the list after it, and a bold keyword the bold dates after it.
        let (mut led, mut bold) = (None, None);
        let (mut taken_until, mut follows_lead_in) = (0, false);
        for block in blocks {
            let goes_on = block.is_item() || std::mem::take(&mut follows_lead_in);
            follows_lead_in = block.kind() == BlockKind::Paragraph;
            led = led
                .filter(|_| goes_on && !block.is_heading() && block.kind() != BlockKind::Paragraph);
            let directed = self.directives.on(block, led.unwrap_or(outer));
            let scope = directed.or(self.key_rules(block, outer)).or(led).unwrap_or(outer);
            if block.line() <= taken_until && directed.is_none() {
                self.leave(block, Reason::PartOfEntry);
                continue;
            }
            match block.kind() {
                BlockKind::Heading { level: BOLD_HEADING } => {
                    let title = Title::read(block.inline(), self.vocabulary);
                    let goes_on = title.date.is_some() && title.only_groups() && directed.is_none();
                    let inner = self.section(block, bold.filter(|_| goes_on).unwrap_or(scope));
                    bold = Some(inner);
                }
                BlockKind::Heading { .. } => drop(self.section(block, scope)),
                BlockKind::Paragraph => {
                    led = heading::lead_in(block, scope, self.vocabulary)
                        .filter(|_| directed.is_none());
                    match led
                        .filter(|_| block.line() == block.last_line() && block.text().len() < 60)
                    {
                        Some(inner) => self.leave_heading(block, &inner),
                        None => taken_until = self.prose(block, scope, company),
                    }
                }
                BlockKind::Item { .. } => drop(self.prose(block, scope, company)),
                BlockKind::Table => self.table(block, scope),
                BlockKind::Fence => self.fence(block, scope),
                BlockKind::Quote | BlockKind::Callout => self.quote(block, scope, company),
                BlockKind::Row | BlockKind::Rule => {}
            }
        }
    }

    fn key_rules(&self, block: Block<'_>, scope: Scope<'a>) -> Option<Scope<'a>> {
        let is_marked =
            self.note.key_rules.as_ref()?.contains(&block.line()) && !block.is_heading();
        is_marked.then(|| Scope {
            classes: Class::RULES,
            ..scope.with(Topic::Kind(Kind::Prompt, Rule::AgentRule))
        })
    }

    fn section(&mut self, heading: Block<'a>, scope: Scope<'a>) -> Scope<'a> {
        let title = Title::read(heading.inline(), self.vocabulary);
        let section = Section {
            title,
            start: heading,
            body: heading.children().collect(),
            extent: Extent::Section,
        };
        let inner = self.take_section(&section, scope).unwrap_or_else(|| {
            let inner = heading::enter(&section.title, Rule::Heading, scope, self.vocabulary);
            self.leave_heading(heading, &inner);
            inner
        });
        // Numbered prompts follow each other at any depth.
        let is_prompt_list =
            inner.topic == Topic::Inside(Kind::Prompt) && scope.kind() == Some(Kind::Prompt);
        let is_own = |it: &Block<'_>| {
            !is_prompt_list
                || !matches!(it.kind(), BlockKind::Heading { level } if level < BOLD_HEADING)
        };
        self.blocks(heading.children().filter(is_own), inner);
        self.blocks(heading.children().filter(|it| is_prompt_list && !is_own(it)), scope);
        inner
    }

    /// A bullet or a paragraph. Gives the last line of the entry that it became, or 0.
    fn prose(&mut self, block: Block<'a>, scope: Scope<'a>, company: &mut Company) -> u32 {
        let vocabulary = self.vocabulary;
        if let Some(inner) =
            block.is_item().then(|| heading::grouping_item(block, scope, vocabulary)).flatten()
        {
            self.leave_heading(block, &inner);
            self.blocks(block.children(), inner);
            return 0;
        }
        let labelled = || label::take(block, &scope, vocabulary);
        let taken = match scope.topic {
            Topic::Closed(reason) => Err(reason),
            Topic::Kind(kind, rule) => match (!scope.is_forced()).then(labelled).flatten() {
                Some(draft) => Ok(draft),
                None => inherited::take((kind, rule), block, *company, &scope, vocabulary),
            },
            Topic::Inside(Kind::Prompt) => Err(Reason::PartOfEntry),
            _ => labelled()
                .or_else(|| prompt::take_handed_over(block, &scope, *company, vocabulary))
                .or_else(|| phrase::take(block, &scope, vocabulary))
                .or_else(|| {
                    (scope.topic == Topic::Unknown)
                        .then(|| description::take(block, &scope, vocabulary))
                        .flatten()
                })
                .ok_or(scope.reason()),
        };
        let (inner, end_line) = match taken {
            Ok(draft) => {
                let (kind, end_line) = (draft.kind, draft.end_line);
                company.paragraphs_taken += usize::from(!block.is_item());
                self.keep(draft, &scope);
                if !self.directives.any_below(block) {
                    return end_line;
                }
                (scope.with(Topic::Inside(kind)), end_line)
            }
            Err(reason) => {
                self.leave(block, reason);
                let is_background = reason == Reason::Background && scope.kind().is_some();
                (if is_background { scope.with(Topic::Aside(reason)) } else { scope }, 0)
            }
        };
        self.blocks(block.children(), inner);
        end_line
    }

    fn table(&mut self, block: Block<'a>, scope: Scope<'a>) {
        let table = match Table::read(block, &scope, self.vocabulary) {
            Ok(table) => table,
            Err(reason) => return self.leave(block, reason),
        };
        self.leave(block, Reason::Introduction);
        for row in block.children() {
            let scope = self.directives.on(row, scope).unwrap_or(scope);
            match table.take(row, &scope, self.vocabulary) {
                _ if scope.topic == Topic::Closed(Reason::Forbidden) => {
                    self.leave(row, Reason::Forbidden)
                }
                Ok(draft) => self.keep(draft, &scope),
                Err(reason) => self.leave(row, reason),
            }
        }
    }

    fn fence(&mut self, block: Block<'a>, scope: Scope<'a>) {
        match diagram::take(block, &scope)
            .or_else(|| prompt::take_pasted(block, &scope, self.vocabulary))
        {
            Some(draft) => self.keep(draft, &scope),
            None if matches!(scope.topic, Topic::Inside(_) | Topic::Closed(_)) => {
                self.leave(block, scope.reason())
            }
            None => self.leave(block, Reason::Code),
        }
    }

    fn quote(&mut self, block: Block<'a>, scope: Scope<'a>, company: &mut Company) {
        let vocabulary = self.vocabulary;
        if let Some(draft) = prompt::take_pasted(block, &scope, vocabulary) {
            return self.keep(draft, &scope);
        }
        let mut inner = scope;
        if block.kind() == BlockKind::Callout && !matches!(scope.topic, Topic::Closed(_)) {
            let title = Title::read(block.inline(), vocabulary);
            inner = heading::enter(&title, Rule::Heading, scope, vocabulary);
            let is_list = block.children().next().is_some_and(Block::is_item) && title.weight == 0;
            match label::callout_kind(block, vocabulary).filter(|_| !scope.is_forced()) {
                Some(kind) if is_list => inner = inner.with(Topic::Kind(kind, Rule::Callout)),
                Some(kind)
                    if block.text().is_empty()
                        || kind != Kind::Question
                        || block.children().next().is_none()
                        || scope.kind() == Some(kind)
                        || !block.children().any(|it| !lead::asks(it.text())) =>
                {
                    let draft = Draft::of_block(
                        (kind, Rule::Callout),
                        block,
                        block.inline(),
                        &scope,
                        vocabulary,
                    );
                    return self.keep(draft, &scope);
                }
                _ => {}
            }
        }
        self.leave_heading(block, &inner);
        if inner.topic == scope.topic {
            self.blocks_in(block.children(), inner, company);
        } else {
            self.blocks(block.children(), inner);
        }
    }

    fn keep(&mut self, draft: Draft<'a>, scope: &Scope<'_>) {
        let Draft { kind, start, end_line, extent, .. } = draft;
        if scope.forbidden.has(Class::keyword(kind)) {
            return self.leave(start, Reason::Forbidden);
        }
        if draft.text.as_str().is_empty() {
            return self.leave(start, Reason::Filler);
        }
        let inherited = scope.status.filter(|_| scope.kind() == Some(kind));
        let forced = scope.forced_status.and_then(|it| status::meaning(Class::status(it), kind));
        // A ticked box under "Superseded" was done once, and is replaced all the same.
        let said = forced
            .or(inherited.filter(|it| {
                it.is_dead()
                    && kind == Kind::Decision
                    && !draft.status.is_some_and(|it| it.is_dead())
            }))
            .or(draft.status);
        let is_agent_rule = kind == Kind::Prompt
            && (draft.rule == Rule::AgentRule
                || draft.verbatim.is_none() && scope.classes.has(Class::RULES));
        let entry = Entry {
            kind,
            status: said.or(inherited).or(status::default_for(kind)),
            text: draft.text,
            place: Place { end_line, ..self.note.place(self.id, start) },
            date: draft.date.or(scope.date),
            origin: self.note.origin,
            rule: draft.rule.name(),
            also: Vec::new(),
            label: draft.ident.as_ref().filter(|it| !it.series.is_empty()).map(ToString::to_string),
            verbatim: draft.verbatim,
            retired_by: None,
            retires: Vec::new(),
            is_agent_rule,
        };
        let mentions = if kind == Kind::Decision {
            self.mentions(start, end_line, extent)
        } else {
            Vec::new()
        };
        self.found.push(Found {
            entry,
            ident: draft.ident,
            extent,
            states_status: said.is_some(),
            mentions,
        });
    }

    fn mentions(&self, start: Block<'a>, end_line: u32, extent: Extent) -> Vec<Mention> {
        let ids = start.id()..self.note.blocks().len() as u32;
        let blocks = ids.map(|id| self.note.block(id)).take_while(|it| it.line() <= end_line);
        let prose = blocks.take(400).filter(|it| it.kind() != BlockKind::Fence);
        let mut all: Vec<_> =
            prose.flat_map(|block| mention::in_block(block, self.vocabulary)).collect();
        if extent == Extent::Note {
            all.extend(mention::in_properties(self.note, self.vocabulary));
        }
        all
    }

    fn leave_heading(&mut self, block: Block<'_>, inner: &Scope<'_>) {
        self.leave(block, inner.kind().map_or(inner.reason(), Reason::Groups));
    }

    fn leave(&mut self, block: Block<'_>, reason: Reason) {
        if let Some(verdicts) = &mut self.verdicts {
            verdicts.push(Verdict { block: block.id(), reason });
        }
    }
}
