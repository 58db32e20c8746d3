//! Reads a heading: is it a keyword that groups entries, a date, or the name of one thing?

use super::ident::{self, Ident};
use super::label::{self, Label};
use crate::model::{Inline, Kind};
use crate::text::dates::find_date;
use crate::text::fold::is_cjk;
use crate::text::head;
use crate::vocabulary::{Class, Vocabulary, is_number};
use jiff::civil::Date;

/// Where one heading has keywords of two kinds, as in "Architecture decisions", the earlier wins.
pub(crate) const PRECEDENCE: [Kind; 5] =
    [Kind::Question, Kind::Bug, Kind::Decision, Kind::Prompt, Kind::Architecture];

const WANTED: Class = Class::all(&[
    Class::DECISION,
    Class::DECISION_WEAK,
    Class::BUG,
    Class::BUG_WEAK,
    Class::BUG_PERHAPS,
    Class::ARCHITECTURE,
    Class::ARCHITECTURE_WEAK,
    Class::PROMPT,
    Class::PROMPT_WEAK,
    Class::QUESTION,
    Class::QUESTION_WEAK,
    Class::RULES,
    Class::RULES_WEAK,
    Class::ASIDE,
    Class::HOW_TO,
    Class::TEMPLATE,
    Class::MEETING,
    Class::PROPOSAL,
    Class::QUALIFIER,
    Class::STATUSES,
    Class::OPTIONS,
    Class::CONTEXT,
    Class::NAVIGATION,
]);

/// What one word counts as in [`Title::extra`]. A Han character counts half.
pub(crate) const WORD: usize = 2;
/// A longer heading is a sentence, and only its start is read.
const LONGEST: usize = 200;

#[derive(Clone)]
pub(crate) struct Title<'a> {
    /// As written.
    pub(crate) whole: Inline<'a>,
    /// Without the emoji, number, date and label that open it.
    pub(crate) name: Inline<'a>,
    pub(crate) ident: Option<Ident>,
    /// Whether a list number such as `3.` opens it.
    pub(crate) is_numbered: bool,
    pub(crate) date: Option<Date>,
    /// The classes of the label in `Bug: login loops` or `ADR 7`.
    pub(crate) label: Class,
    pub(crate) keyword: Option<Keyword>,
    /// The classes of its name as one phrase.
    pub(crate) phrase: Class,
    /// The classes of all its words.
    pub(crate) classes: Class,
    /// Those of its first part, where that says nothing else.
    pub(crate) exactly: Class,
    /// How much it says besides keywords and qualifiers, in units of [`WORD`].
    pub(crate) extra: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Keyword {
    pub(crate) kind: Kind,
    pub(crate) is_strong: bool,
    /// What else its part of the heading says.
    pub(crate) extra: usize,
    /// Whether it opens or closes its part, as the word does that a heading is about.
    pub(crate) is_main: bool,
    /// Whether it closes its part in the singular, as in "The storage decision".
    pub(crate) is_singular: bool,
}

/// The words between two separators of a heading.
#[derive(Clone, Copy, Default)]
struct Segment {
    classes: Class,
    /// Of its first and last word that is no qualifier.
    first: Option<Class>,
    last: Class,
    /// Of its very last word, if its language has a plural.
    closing: Class,
    extra: usize,
}

impl<'a> Title<'a> {
    pub(crate) fn read(whole: Inline<'a>, vocabulary: &Vocabulary) -> Self {
        let (number, name) = label::without_number(without_status(whole, vocabulary), vocabulary);
        let (_, mut name) = label::undated(name, vocabulary);
        let mut title = Self {
            whole,
            name,
            ident: number.map(Ident::bare),
            is_numbered: number.is_some(),
            date: vocabulary.date(head(whole.as_str(), LONGEST)).map(|(date, _)| date),
            label: Class::NONE,
            keyword: None,
            phrase: Class::NONE,
            classes: Class::NONE,
            exactly: Class::NONE,
            extra: 0,
        };
        let unbracketed = name.after(usize::from(name.as_str().starts_with('[')));
        if let Some(named) = ident::opening(unbracketed.as_str(), vocabulary) {
            let rest = unbracketed.after(named.end);
            name =
                label::trim_start(rest.after(usize::from(rest.as_str().starts_with([']', ')']))));
            (title.ident, title.label, title.is_numbered) = (Some(named.ident), named.class, false);
            if let Some(lead) = bracketed_label(name, vocabulary) {
                (name, title.label) = (lead.rest, lead.class);
            }
        } else if let Some(lead) = labelled(name, vocabulary) {
            (name, title.label) = (lead.rest, lead.class);
        }
        title.name = label::undated(name, vocabulary).1;
        title.phrase =
            vocabulary.whole(title.name.as_str().split(['(', '（']).next().unwrap_or_default());
        title.read_words(vocabulary);
        title
    }

    /// The kind that its label names.
    pub(crate) fn labelled_kind(&self) -> Option<Kind> {
        let is_proposal = self.label.has(Class::PROPOSAL).then_some(Kind::Decision);
        PRECEDENCE.into_iter().find(|&kind| self.label.has(Class::label(kind))).or(is_proposal)
    }

    /// Whether it has a name such as `ADR 7` or `SEC-21`, and not merely a place in a list.
    pub(crate) fn has_ident(&self) -> bool {
        self.ident.is_some() && !self.is_numbered
    }

    /// Whether it only groups: a date, a status, a priority, "Entries".
    pub(crate) fn only_groups(&self) -> bool {
        self.extra == 0 && !self.has_ident()
    }

    /// Whether it says what its section is about. "Database" and "Testing" do, and "Notes" does not.
    pub(crate) fn names_subject(&self) -> bool {
        !self.only_groups()
            || self.classes.has(Class::HOW_TO | Class::ARCHITECTURE | Class::ARCHITECTURE_WEAK)
    }

    /// The classes of its words, if it has at most one more; else those of a bare first part.
    pub(crate) fn loosely(&self) -> Class {
        if self.extra <= WORD { self.classes } else { self.exactly }
    }

    /// Whether it turns to plans, tasks or the like, and names no defect in them.
    pub(crate) fn is_aside(&self, vocabulary: &Vocabulary) -> bool {
        let names_defect = || vocabulary.find(self.name.as_str(), Class::DEFECT).is_some();
        (self.exactly.has(Class::ASIDE) && self.extra <= 4 * WORD)
            || (self.loosely().has(Class::ASIDE) && !names_defect())
    }

    pub(crate) fn exact_keyword(&self) -> Option<Kind> {
        self.keyword.filter(|keyword| keyword.extra == 0).map(|keyword| keyword.kind)
    }

    fn read_words(&mut self, vocabulary: &Vocabulary) {
        let text = head(self.name.as_str(), LONGEST);
        let date = find_date(text).map_or(0..0, |(_, range)| range);
        let (mut part, mut previous_end, mut remark) = (Segment::default(), 0, false);
        let mut is_first = true;
        for term in vocabulary.terms(text, WANTED) {
            let gap = &text[previous_end..term.range.start];
            previous_end = term.range.end;
            if gap.contains(['—', '–', ':', '：', '|', '/', '&', ',', '(', '（', '·'])
                || gap.contains(" - ")
            {
                self.close(std::mem::take(&mut part), &mut is_first);
            }
            remark = gap.contains(['(', '（']) || (remark && !gap.contains([')', '）']));
            let word = &text[term.range.clone()];
            if remark || date.contains(&term.range.start) || is_number(word) {
                continue;
            }
            part.classes = part.classes | term.class;
            if !term.class.has(WANTED) {
                part.extra += if word.starts_with(is_cjk) { WORD / 2 } else { WORD };
            }
            if !term.class.has(Class::QUALIFIER) {
                (part.first, part.last) = (part.first.or(Some(term.class)), term.class);
            }
            part.closing = if word.starts_with(is_cjk) { Class::NONE } else { term.class };
        }
        self.close(part, &mut is_first);
    }

    fn close(&mut self, part: Segment, is_first: &mut bool) {
        if part.classes.is_empty() && part.extra == 0 {
            return;
        }
        if std::mem::take(is_first) && part.extra == 0 {
            self.exactly = part.classes;
        }
        self.classes = self.classes | part.classes;
        self.extra += part.extra;
        let rank = |it: Keyword| (it.extra > 0, !it.is_strong);
        if let Some(new) = part.keyword() {
            self.keyword = self.keyword.filter(|&old| rank(old) <= rank(new)).or(Some(new));
        }
    }
}

impl Segment {
    fn keyword(self) -> Option<Keyword> {
        let strong = |kind| match kind {
            Kind::Prompt => Class::PROMPT | Class::RULES,
            _ => Class::keyword(kind),
        };
        let find = |has: &dyn Fn(Kind) -> bool| PRECEDENCE.into_iter().find(|&kind| has(kind));
        // "Testing the architecture" is about testing, and "Architecture decision template" a form.
        if self.last.has(Class::ASIDE | Class::TEMPLATE) && !self.last.has(Class::PROMPT) {
            return None;
        }
        if self.last.has(Class::CONTEXT) && self.classes.has(Class::DECISION_LABEL) {
            return None;
        }
        // In "Decision engine" the keyword only qualifies another word.
        let qualifies = |kind| {
            self.extra > 0
                && self.classes.has(Class::label(kind))
                && !self.last.has(strong(kind))
                && kind == Kind::Decision
        };
        let keyword = |kind, is_strong, extra| Keyword {
            kind,
            is_strong,
            extra,
            is_main: (self.last | self.first.unwrap_or_default()).has(strong(kind)),
            is_singular: self.closing.has(Class::label(kind)),
        };
        if let Some(kind) = find(&|kind| self.classes.has(strong(kind)) && !qualifies(kind)) {
            return Some(keyword(kind, true, self.extra));
        }
        // "Questions that are still open", in any order of words.
        if self.classes.has(Class::QUESTION_WEAK)
            && self.last.has(Class::OPEN)
            && !self.last.has(Class::QUESTION_WEAK)
        {
            return Some(Keyword { is_main: true, ..keyword(Kind::Question, true, self.extra) });
        }
        // "Testing infrastructure" says more than "Infrastructure" does.
        let extra =
            self.extra + if self.classes.has(Class::HOW_TO | Class::ASIDE) { WORD } else { 0 };
        let qualifiable =
            Class::BUG_WEAK | Class::BUG_PERHAPS | Class::ARCHITECTURE_WEAK | Class::PROMPT_WEAK;
        let may_be_qualified = self.last.has(qualifiable) && !self.last.has(Class::STATUSES);
        let kind = find(&|kind| self.last.has(Class::weak_keyword(kind)))?;
        let kind = if self.classes.has(Class::PROMPT_WEAK) { Kind::Prompt } else { kind };
        (extra == 0 || extra <= WORD && may_be_qualified).then(|| keyword(kind, false, extra))
    }
}

/// Whether the text has a word, other than a qualifier, that a title would make something of.
pub(crate) fn has_keyword(text: &str, vocabulary: &Vocabulary) -> bool {
    vocabulary.find(text, WANTED.without(Class::QUALIFIER)).is_some()
}

/// Without an opening emoji or `[DEPRECATED]`.
fn without_status<'a>(text: Inline<'a>, vocabulary: &Vocabulary) -> Inline<'a> {
    let text = label::without_ornament(text);
    let marked = Label::bracketed(text, vocabulary);
    marked
        .filter(|it| it.class.has(Class::STATUSES) && !it.rest.is_empty())
        .map_or(text, |it| it.rest)
}

/// The `[gotcha]` of `L-4: [gotcha] The clock drifts`.
fn bracketed_label<'a>(text: Inline<'a>, vocabulary: &Vocabulary) -> Option<Label<'a>> {
    let lead = Label::bracketed(text, vocabulary)?;
    lead.class.has(Class::LABELS | Class::ARCHITECTURE_LABEL).then_some(lead)
}

/// `Bug: login loops`, `Proposal - Mount drives`.
fn labelled<'a>(text: Inline<'a>, vocabulary: &Vocabulary) -> Option<Label<'a>> {
    let wanted = Class::LABELS | Class::PROPOSAL | Class::SYMPTOM;
    let lead = Label::of(text, vocabulary).filter(|lead| lead.class.has(wanted))?;
    label::undated(lead.rest, vocabulary).1.as_str().contains(char::is_alphabetic).then_some(lead)
}

/// The kind for which a heading is a keyword and nothing more.
pub(crate) fn heading_kind(heading: &str) -> Option<Kind> {
    Title::read(Inline::plain(heading), Vocabulary::built_in()).exact_keyword()
}
