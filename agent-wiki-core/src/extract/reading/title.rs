//! Reads a heading: is it a keyword that groups entries, a date, or the name of one thing?

use super::ident::{self, Ident, LABELS};
use super::lead::{self, Lead};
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

/// The weight of a word. A Han character weighs half as much.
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
    pub(crate) weight: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Keyword {
    pub(crate) kind: Kind,
    pub(crate) is_strong: bool,
    /// What else its part of the heading says.
    pub(crate) weight: usize,
    /// Whether it opens or closes its part, as the word does that a heading is about.
    pub(crate) is_main: bool,
    /// Whether it closes its part in the singular, as in "The storage decision".
    pub(crate) is_singular: bool,
}

/// The words between two separators of a heading.
#[derive(Clone, Copy, Default)]
struct Part {
    classes: Class,
    /// Of its first and last word that is no qualifier.
    first: Option<Class>,
    last: Class,
    /// Of its very last word, if its language has a plural.
    closing: Class,
    weight: usize,
}

impl<'a> Title<'a> {
    pub(crate) fn read(whole: Inline<'a>, vocabulary: &Vocabulary) -> Self {
        let (number, name) = without_number(without_status(whole, vocabulary));
        let (_, mut name) = lead::undated(name);
        let mut title = Self {
            whole,
            name,
            ident: number.map(Ident::bare),
            is_numbered: number.is_some(),
            date: find_date(head(whole.as_str(), LONGEST)).map(|(date, _)| date),
            label: Class::NONE,
            keyword: None,
            phrase: Class::NONE,
            classes: Class::NONE,
            exactly: Class::NONE,
            weight: 0,
        };
        let unbracketed = name.after(usize::from(name.as_str().starts_with('[')));
        if let Some(named) = ident::opening(unbracketed.as_str(), vocabulary) {
            let rest = unbracketed.after(named.end);
            name = lead::trim_start(rest.after(usize::from(rest.as_str().starts_with([']', ')']))));
            (title.ident, title.label, title.is_numbered) = (Some(named.ident), named.class, false);
            if let Some(lead) = bracketed_label(name, vocabulary) {
                (name, title.label) = (lead.rest, lead.class);
            }
        } else if let Some(lead) = labelled(name, vocabulary) {
            (name, title.label) = (lead.rest, lead.class);
        }
        title.name = lead::undated(name).1;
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
        self.weight == 0 && !self.has_ident()
    }

    /// The classes of its words, if it has at most one more; else those of a bare first part.
    pub(crate) fn loosely(&self) -> Class {
        if self.weight <= WORD { self.classes } else { self.exactly }
    }

    pub(crate) fn exact_keyword(&self) -> Option<Kind> {
        self.keyword.filter(|keyword| keyword.weight == 0).map(|keyword| keyword.kind)
    }

    fn read_words(&mut self, vocabulary: &Vocabulary) {
        let text = head(self.name.as_str(), LONGEST);
        let date = find_date(text).map_or(0..0, |(_, range)| range);
        let (mut part, mut previous_end, mut remark) = (Part::default(), 0, false);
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
                part.weight += if word.starts_with(is_cjk) { WORD / 2 } else { WORD };
            }
            if !term.class.has(Class::QUALIFIER) {
                (part.first, part.last) = (part.first.or(Some(term.class)), term.class);
            }
            part.closing = if word.starts_with(is_cjk) { Class::NONE } else { term.class };
        }
        self.close(part, &mut is_first);
    }

    fn close(&mut self, part: Part, is_first: &mut bool) {
        if part.classes.is_empty() && part.weight == 0 {
            return;
        }
        if std::mem::take(is_first) && part.weight == 0 {
            self.exactly = part.classes;
        }
        self.classes = self.classes | part.classes;
        self.weight += part.weight;
        let rank = |it: Keyword| (it.weight > 0, !it.is_strong);
        if let Some(new) = part.keyword() {
            self.keyword = self.keyword.filter(|&old| rank(old) <= rank(new)).or(Some(new));
        }
    }
}

impl Part {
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
            self.weight > 0
                && self.classes.has(Class::label(kind))
                && !self.last.has(strong(kind))
                && kind == Kind::Decision
        };
        let keyword = |kind, is_strong, weight| Keyword {
            kind,
            is_strong,
            weight,
            is_main: (self.last | self.first.unwrap_or_default()).has(strong(kind)),
            is_singular: self.closing.has(Class::label(kind)),
        };
        if let Some(kind) = find(&|kind| self.classes.has(strong(kind)) && !qualifies(kind)) {
            return Some(keyword(kind, true, self.weight));
        }
        // "Questions that are still open", in any order of words.
        if self.classes.has(Class::QUESTION_WEAK)
            && self.last.has(Class::OPEN)
            && !self.last.has(Class::QUESTION_WEAK)
        {
            return Some(Keyword { is_main: true, ..keyword(Kind::Question, true, self.weight) });
        }
        // "Testing infrastructure" says more than "Infrastructure" does.
        let weight =
            self.weight + if self.classes.has(Class::HOW_TO | Class::ASIDE) { WORD } else { 0 };
        let qualifiable =
            Class::BUG_WEAK | Class::BUG_PERHAPS | Class::ARCHITECTURE_WEAK | Class::PROMPT_WEAK;
        let may_be_qualified = self.last.has(qualifiable) && !self.last.has(Class::STATUSES);
        let kind = find(&|kind| self.last.has(Class::weak_keyword(kind)))?;
        let kind = if self.classes.has(Class::PROMPT_WEAK) { Kind::Prompt } else { kind };
        (weight == 0 || weight <= WORD && may_be_qualified).then(|| keyword(kind, false, weight))
    }
}

/// Whether the text has a word, other than a qualifier, that a title would make something of.
pub(crate) fn has_keyword(text: &str, vocabulary: &Vocabulary) -> bool {
    vocabulary.find(text, WANTED.without(Class::QUALIFIER)).is_some()
}

/// Without an opening emoji or `[DEPRECATED]`.
fn without_status<'a>(text: Inline<'a>, vocabulary: &Vocabulary) -> Inline<'a> {
    let text = lead::without_ornament(text);
    let marked = Lead::bracketed(text, vocabulary);
    marked
        .filter(|it| it.class.has(Class::STATUSES) && !it.rest.is_empty())
        .map_or(text, |it| it.rest)
}

/// The `[gotcha]` of `L-4: [gotcha] The clock drifts`.
fn bracketed_label<'a>(text: Inline<'a>, vocabulary: &Vocabulary) -> Option<Lead<'a>> {
    let lead = Lead::bracketed(text, vocabulary)?;
    lead.class.has(LABELS | Class::ARCHITECTURE_LABEL).then_some(lead)
}

/// `Bug: login loops`, `Proposal - Mount drives`.
fn labelled<'a>(text: Inline<'a>, vocabulary: &Vocabulary) -> Option<Lead<'a>> {
    let wanted = LABELS | Class::PROPOSAL | Class::SYMPTOM;
    let lead = Lead::of(text, vocabulary).filter(|lead| lead.class.has(wanted))?;
    lead::undated(lead.rest).1.as_str().contains(char::is_alphabetic).then_some(lead)
}

/// Splits off `3.`, `3)`, `0007-` or `2.1`. The number of `2.1` is its last.
fn without_number(text: Inline<'_>) -> (Option<u32>, Inline<'_>) {
    let all = text.as_str();
    let rest = all.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let digits = &all[..all.len() - rest.len()];
    let is_marked = digits.ends_with('.')
        || digits.starts_with('0')
        || rest.starts_with([')', '、', ':', '．', '\u{fe0f}'])
        || [" —", " –", " -", " ·"].iter().any(|dash| rest.starts_with(dash))
        || (digits.contains('.') && rest.starts_with(' '));
    let number = digits.trim_end_matches('.').rsplit('.').next().and_then(|it| it.parse().ok());
    if number.is_none() || !is_marked || lead::opening_date(text).is_some() {
        return (None, text);
    }
    let rest = rest.trim_start_matches([')', '．', '_', '\u{fe0f}', '\u{20e3}']);
    (number, lead::without_ornament(lead::trim_start(text.after(all.len() - rest.len()))))
}
