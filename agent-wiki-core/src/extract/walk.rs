//! Walks a note's outline from the top, hands each block to the rules, and keeps what they take.

use super::Found;
use super::draft::Draft;
use super::reading::title::Title;
use super::rules::directive::Directives;
use super::rules::inherited::Company;
use super::rules::table::Table;
use super::rules::{
    self, answer, callout, diagram, heading, lead_in, note, prompt, record, series,
};
use super::scope::{Scope, Topic};
use super::section::{Prose, Section, is_real_heading};
use super::verdict::{Reason, Rule, Verdict};
use crate::model::{Inline, Kind, NoteId};
use crate::note::{Block, BlockKind, Note};
use crate::vocabulary::{Class, Vocabulary};

pub(super) struct Walk<'a> {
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
        let mut walk = Self { id, vocabulary, directives, found: Vec::new(), verdicts };
        walk.note(note);
        walk.found.sort_by_key(|found| found.entry.place.line);
        walk
    }

    fn note(&mut self, note: &'a Note) {
        let file_name = note::spaced(note.name());
        let name = Title::read(Inline::plain(&file_name), self.vocabulary);
        let scope = note::scope(note, &name, self.vocabulary);
        let Some((whole, heading)) = note::as_section(note, name, &scope, self.vocabulary) else {
            return;
        };
        let titled = heading.and_then(|it| self.directives.on(it, scope)).unwrap_or(scope);
        if let Some(inside) = self.take_section(&whole, titled) {
            return self.blocks(whole.blocks(), inside);
        }
        if heading.is_none() && whole.title.whole.as_str() == file_name && scope.kind().is_some() {
            return self.blocks(whole.blocks(), scope);
        }
        let inner = note::under_title(&whole.title, titled, self.vocabulary);
        let Some(heading) = heading else { return self.blocks(whole.blocks(), inner) };
        self.leave_heading(heading, &inner);
        self.blocks(heading.children(), inner);
        // A second level-one heading ends what the title gave, but not what the file's name did.
        self.blocks(whole.blocks().filter(|it| it.parent().is_none()), scope);
    }

    /// Gives the scope of what stands below the heading.
    fn section(&mut self, heading: Block<'a>, scope: Scope<'a>) -> Scope<'a> {
        let section = Section::under(heading, self.vocabulary);
        let inner = self.take_section(&section, scope).unwrap_or_else(|| {
            let inner = heading::enter(&section.title, Rule::Heading, scope, self.vocabulary);
            self.leave_heading(heading, &inner);
            let settled = || heading::outcome_after(&section, inner.kind()?, self.vocabulary);
            Scope { status: inner.status.or_else(settled), ..inner }
        });
        if inner.topic == Topic::Closed(Reason::Template) && scope.lists_cases() {
            let vocabulary = self.vocabulary;
            let is_real =
                |it: &Block<'_>| heading::follows_template(*it, &section.title, vocabulary);
            self.blocks(section.blocks().filter(|it| !is_real(it)), inner);
            self.blocks(section.blocks().filter(is_real), scope);
        } else if inner.topic == Topic::Inside(Kind::Prompt) && scope.kind() == Some(Kind::Prompt) {
            // In a list of prompts, a follow-up is a prompt of its own.
            self.blocks(section.blocks().filter(|it| !is_real_heading(*it)), inner);
            self.blocks(section.blocks().filter(|it| is_real_heading(*it)), scope);
        } else {
            self.blocks(section.blocks(), inner);
        }
        inner
    }

    /// Takes a section as one entry, and gives the scope of its body.
    fn take_section(&mut self, section: &Section<'a, '_>, scope: Scope<'a>) -> Option<Scope<'a>> {
        let draft = prompt::take_section(section, &scope, self.vocabulary)
            .or_else(|| record::take(section, &scope, self.vocabulary))?;
        let inside = record::inside(&draft, &section.title, scope);
        self.keep(draft, &scope);
        Some(inside)
    }

    fn blocks(&mut self, blocks: impl Iterator<Item = Block<'a>> + Clone, scope: Scope<'a>) {
        let mut company = Company::of(blocks.clone(), &scope, self.vocabulary);
        self.blocks_in(blocks, scope, &mut company);
    }

    fn blocks_in(
        &mut self,
        blocks: impl Iterator<Item = Block<'a>>,
        outer: Scope<'a>,
        company: &mut Company,
    ) {
        // What a lead-in gives the list after it, and a bold keyword the bold dates after it.
        let (mut led, mut bold) = (None, None);
        // The last line of the paragraph before, with the fields or the list that belong to it.
        let mut taken_until = 0;
        for block in blocks {
            let is_led = !block.is_heading() && block.kind() != BlockKind::Paragraph;
            let inherited = led.filter(|_| is_led).unwrap_or(outer);
            led = led.filter(|_| block.is_item());
            let directed = self.directives.on(block, inherited);
            let scope = directed.unwrap_or(inherited);
            if block.line() <= taken_until && directed.is_none() {
                self.leave(block, Reason::PartOfEntry);
                continue;
            }
            let may_lead = block.kind() == BlockKind::Paragraph && directed.is_none();
            let leads = may_lead.then(|| lead_in::of_paragraph(block, scope, self.vocabulary));
            let leads = leads.flatten();
            if leads.is_none_or(|it| it.kind() == scope.kind())
                && let Some(draft) = series::take(block, &scope, self.vocabulary)
            {
                taken_until = draft.end_line;
                company.paragraphs_taken += 1;
                self.keep(draft, &scope);
                continue;
            }
            match block.kind() {
                BlockKind::Heading { .. } if is_real_heading(block) => {
                    self.section(block, scope);
                }
                BlockKind::Heading { .. } => {
                    let goes_on = |_: &Scope<'_>| {
                        directed.is_none() && heading::is_date(block, self.vocabulary)
                    };
                    bold = Some(self.section(block, bold.filter(goes_on).unwrap_or(scope)));
                }
                BlockKind::Paragraph => {
                    led = leads.or_else(|| lead_in::negating(block, scope, self.vocabulary));
                    match leads.filter(|_| lead_in::says_nothing_else(block)) {
                        Some(inner) => self.leave_heading(block, &inner),
                        None => taken_until = self.prose(block, scope, company).unwrap_or(0),
                    }
                }
                BlockKind::Item { .. } => {
                    taken_until = self.item(block, scope, company).unwrap_or(0)
                }
                BlockKind::Table => self.table(block, scope),
                BlockKind::Fence => self.fence(block, scope),
                BlockKind::Quote | BlockKind::Callout => self.quote(block, scope, company),
                BlockKind::Row | BlockKind::Rule => {}
            }
        }
    }

    fn item(&mut self, item: Block<'a>, scope: Scope<'a>, company: &mut Company) -> Option<u32> {
        let Some(inner) = lead_in::of_item(item, scope, self.vocabulary) else {
            return self.prose(item, scope, company);
        };
        self.leave_heading(item, &inner);
        self.blocks(item.children(), inner);
        None
    }

    /// Gives the last line of the entry that the bullet or paragraph became.
    fn prose(&mut self, block: Block<'a>, scope: Scope<'a>, company: &mut Company) -> Option<u32> {
        let prose = Prose::read(block, self.vocabulary);
        match rules::take_prose(&prose, &scope, *company, self.vocabulary) {
            Ok(draft) => {
                let (kind, end_line) = (draft.kind, draft.end_line);
                company.paragraphs_taken += usize::from(!block.is_item());
                self.keep(draft, &scope);
                if self.directives.any_below(block) {
                    self.blocks(block.children(), scope.with(Topic::Inside(kind)));
                }
                Some(end_line)
            }
            Err(reason) => {
                self.leave(block, reason);
                if block.descendants().len() > 0 {
                    let is_field = reason == Reason::Background;
                    let inner = if is_field { scope.with(Topic::Aside(reason)) } else { scope };
                    self.blocks(block.children(), inner);
                }
                None
            }
        }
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
                Ok(draft) => self.keep(draft, &scope),
                Err(reason) => self.leave(row, reason),
            }
        }
    }

    fn fence(&mut self, block: Block<'a>, scope: Scope<'a>) {
        let pasted = || prompt::take_pasted(block, &scope, self.vocabulary);
        match (diagram::take(block, &scope).or_else(pasted), scope.topic) {
            (Some(draft), _) => self.keep(draft, &scope),
            (None, Topic::Inside(_) | Topic::Closed(_)) => self.leave(block, scope.reason()),
            (None, _) => self.leave(block, Reason::Code),
        }
    }

    fn quote(&mut self, block: Block<'a>, scope: Scope<'a>, company: &mut Company) {
        let pasted = prompt::take_pasted(block, &scope, self.vocabulary);
        if let Some(draft) = pasted.or_else(|| callout::take(block, &scope, self.vocabulary)) {
            return self.keep(draft, &scope);
        }
        let inner = callout::enter(block, scope, self.vocabulary);
        self.leave_heading(block, &inner);
        if inner.topic == scope.topic {
            self.blocks_in(block.children(), inner, company);
        } else {
            self.blocks(block.children(), inner);
        }
    }

    fn keep(&mut self, draft: Draft<'a>, scope: &Scope<'_>) {
        if scope.forbidden.has(Class::keyword(draft.kind)) {
            self.leave(draft.start, Reason::Forbidden);
        } else if scope.is_retired
            && !scope.is_forced()
            && matches!(draft.kind, Kind::Architecture | Kind::Prompt)
        {
            self.leave(draft.start, Reason::Retired);
        } else if draft.text.as_str().is_empty() {
            self.leave(draft.start, Reason::Filler);
        } else {
            let found = draft.finish(self.id, scope, self.vocabulary);
            let decided = answer::as_decision(&found, scope, self.vocabulary);
            self.found.extend(std::iter::once(found).chain(decided));
        }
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
