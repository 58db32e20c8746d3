//! A statement as a line of a briefing: whole sentences, with the heading that they need.

use super::section::Section;
use crate::entries::of_row;
use crate::entries::wording::{Wording, of_series};
use crate::model::{BlockId, Entry, Inline, Kind, NoteId, Origin, Rich, Role, Status, Style};
use crate::note::{Block, BlockKind};
use crate::project::Project;
use crate::roles::signals::task;
use crate::standing::{Facts, Part};
use crate::statements::fields::FIELDS;
use crate::statements::label::{self, Label};
use crate::statements::{Rule, drawing, list_after};
use crate::text::fold::{self, width};
use crate::text::head;
use crate::text::sentences::{first_sentences, sentence_ends};
use crate::vocabulary::{Class, Vocabulary};
use jiff::civil::Date;

/// In Latin letters. Further sentences are quoted while the line stays this short.
const USUAL: usize = 190;
/// A decision keeps its reason, and a bug its fix.
const WITH_OUTCOME: usize = 280;
/// A shorter statement gets its subject before it.
const SHORT: usize = 90;
/// A shorter title names a thing, and says nothing of it.
const SHORTEST_TITLE: usize = 30;
const LONGEST_SUBJECT: usize = 90;
const SHELLS: [&str; 9] =
    ["", "sh", "bash", "shell", "console", "zsh", "powershell", "cmd", "text"];

pub(crate) struct Quotation {
    pub(crate) note: NoteId,
    pub(crate) block: BlockId,
    pub(crate) line: u32,
    pub(crate) end_line: u32,
    pub(crate) text: Rich,
    pub(super) section: Section,
    /// What the reader must know before the words, such as `Proposed`.
    pub(super) label: Option<String>,
    pub(super) date: Option<Date>,
    /// The kind of entry that it is, if it is one.
    pub(super) kind: Option<Kind>,
}

/// `None` for a block that says nothing alone, or that is listed in another place.
pub(crate) fn quotation(project: &Project, note: NoteId, id: BlockId) -> Option<Quotation> {
    let facts = project.standings().facts(note, id)?;
    let block = project.notes[note].block(id);
    let around = project.entry_at(note, id);
    // A part of an entry is quoted as the entry, if that line has its words.
    if let Some(whole) = around.filter(|it| {
        it.place.note == note
            && it.place.block < id
            && !(it.place.block + 1 == id && facts.series > 0)
    }) {
        let own =
            Label::of(block.inline(), project.vocabulary()).map_or(block.inline(), |it| it.rest);
        let start = whole.place.block
            + u32::from(
                whole.rule == Rule::Series.name()
                    && project.notes[note].block(whole.place.block).is_heading(),
            );
        let line = quotation(project, note, start).filter(|_| facts.is_quotable);
        if let Some(line) = line.filter(|it| {
            fold::letters(it.text.as_str()).contains(&fold::letters(head(own.as_str(), 40)))
        }) {
            return Some(line);
        }
    }
    // A series is cited from its heading.
    let entry = around.filter(|it| {
        it.place.note == note
            && (it.place.block == id || (it.place.block + 1 == id && facts.series > 0))
    });
    let section = Section::of(entry, facts, project.profile(note).role);
    let (mut line, mut end_line) = (block.line(), block.end_line());
    let text = match entry {
        // A diagram's line is only its caption.
        Some(entry) if entry.kind == Kind::Architecture && entry.verbatim.is_some() => return None,
        Some(entry) => {
            (line, end_line) = (entry.place.line, entry.place.end_line);
            let text = match entry.text.inline().bold_lead() {
                Some((title, rest)) if block.is_heading() => {
                    let rest = label::trim_start(rest);
                    entry.text.inline().before(
                        entry.text().len() - rest.len()
                            + first_sentences(rest, WITH_OUTCOME.saturating_sub(title.len())).len(),
                    )
                }
                _ => first_sentences(
                    entry.text.inline(),
                    if entry.kind.has_status() { WITH_OUTCOME } else { USUAL },
                ),
            };
            let text = crate::views::pages::after_label(text, "Proposed");
            let has_subject =
                block.is_heading() || entry.place.block != id || entry.origin == Origin::Captured;
            Wording::of(
                if has_subject { Inline::default() } else { subject(project, note, block, text) },
                text,
                usize::MAX / 8,
            )
        }
        None if !facts.is_quotable
            || is_over(block, facts, section == Section::Focus && block.is_item())
            || around.is_some_and(|it| it.place.note != note || it.verbatim.is_some()) =>
        {
            return None;
        }
        None => {
            end_line = members(block, facts).last().map_or(end_line, |it| it.end_line());
            of_statement(project, note, block, facts)?
        }
    };
    let is_chosen = facts.is_pinned || entry.is_some_and(|it| it.origin == Origin::Captured);
    let text = if is_chosen { text } else { whole_sentences(text, block, project.vocabulary())? };
    // Under "Build, test and run" a reader looks for what to type or do.
    let is_no_step = section == Section::Commands
        && !text.as_str().contains('`')
        && facts.part != Part::Commands
        && project.vocabulary().opening(block.text(), Class::STEP | Class::COMMAND).is_none();
    let section = if is_no_step { Section::Other } else { section };
    let is_proposed = entry.is_some_and(|it| it.status == Some(Status::Proposed));
    let label = match entry.filter(|it| it.origin == Origin::Captured) {
        Some(entry) => {
            Some(format!("Captured {}", if is_proposed { "proposal" } else { entry.kind.name() }))
        }
        None => {
            crate::views::pages::with_report(is_proposed.then(|| "Proposed".to_owned()), around)
        }
    };
    let date = entry
        .map_or(facts.date, |it| it.date)
        .filter(|_| matches!(section, Section::Decisions | Section::Captured | Section::Focus));
    // When a whole manual was last changed says little of one line.
    let profile = project.profile(note);
    let date = date.filter(|&it| {
        Some(it) != profile.date
            || !matches!(profile.role, Role::Overview | Role::Rules | Role::Design | Role::Guide)
    });
    let kind = entry.map(Entry::kind);
    (!text.as_str().is_empty()).then_some(Quotation {
        note,
        block: id,
        line,
        end_line,
        text,
        section,
        label,
        date,
        kind,
    })
}

impl Quotation {
    /// Takes in the next bullet of its list, where both are fragments that read better as one line.
    pub(super) fn absorb(&mut self, project: &Project, next: &Self) -> bool {
        let own = next.text.inline();
        // Both carry the same subject, which is said once.
        let subject = own
            .bold_lead()
            .filter(|(lead, _)| self.text.as_str().starts_with(&[lead.as_str(), ": "].concat()));
        let own = subject.map_or(own, |(_, rest)| label::trim_start(rest));
        let is_fragment = |text: &str| !text.ends_with(['.', '。', '?', '!']);
        let blocks = [self.block, next.block]
            .map(|id| project.notes[self.note].blocks().nth(id as usize).filter(|it| it.is_item()));
        let is_next = (self.note, self.section, self.end_line + 1, self.date)
            == (next.note, next.section, next.line, next.date)
            && blocks.iter().all(Option::is_some)
            && !self.kind.or(next.kind).is_some_and(Kind::has_status);
        let fits = is_next
            && is_fragment(self.text.as_str())
            && own.len() < SHORT
            && self.text.as_str().len() + own.len() <= WITH_OUTCOME;
        if fits {
            self.text.push_str("; ");
            self.text.push(own);
            self.end_line = next.end_line;
        }
        fits
    }
}

/// Without a last sentence that leads into a list or code which the line lacks. `None` if no more
/// than a name is left.
fn whole_sentences(text: Rich, block: Block<'_>, vocabulary: &Vocabulary) -> Option<Rich> {
    let words = text.as_str();
    let title = text.inline().bold_lead().map_or(0, |(_, rest)| words.len() - rest.len());
    let start = sentence_ends(words).filter(|&end| end < words.len()).last().unwrap_or(0);
    let last = &words[if title < words.len() { start.max(title) } else { start }..];
    let is_lead_in = |it: Block<'_>| {
        let own = label::trim_end(it.inline()).as_str();
        let tail = &own[own.floor_char_boundary(own.len().saturating_sub(16))..];
        // Without a colon, code may still finish the sentence, or be all that a name stands for.
        let below = it.children().next().or(it.next_sibling().filter(|_| !it.is_item()));
        let awaits_code = below.is_some_and(|it| it.kind() == BlockKind::Fence)
            && (is_mere_name(it.text(), vocabulary) || ends_midway(it.text(), vocabulary));
        (label::ends_in_colon(it.text()) || awaits_code) && !tail.is_empty() && last.ends_with(tail)
    };
    let points_ahead = vocabulary.find(last, Class::POINTS_AHEAD).is_some_and(|it| {
        !last[it.range.end..].contains([':', '：', '`', '(']) && !last.contains('→')
    });
    let is_loose =
        points_ahead || std::iter::once(block).chain(block.descendants().take(16)).any(is_lead_in);
    let kept = if is_loose { text.inline().before(start) } else { text.inline() };
    let is_name = (title == 0 || kept.len() < title + 12)
        && width(kept.as_str()) < SHORTEST_TITLE
        && (is_loose || kept.as_str().split(' ').count() < 4);
    (!(is_name && (is_loose || block.is_heading()))).then(|| kept.into())
}

/// One word or two that are no sentence, rule or label.
fn is_mere_name(text: &str, vocabulary: &Vocabulary) -> bool {
    width(text) < SHORTEST_TITLE
        && fold::words(text).nth(2).is_none()
        && !text.contains(|c| matches!(c, ':' | '：') || fold::is_cjk(c))
        && sentence_ends(text).next().is_none()
        && vocabulary.find(text, Class::RULE_WORD | Class::NEGATION).is_none()
}

/// As "It is configured with" does.
fn ends_midway(text: &str, vocabulary: &Vocabulary) -> bool {
    let last = vocabulary.closing(text, Class::IN_EXCHANGE | Class::PURPOSE);
    last.is_some_and(|it| it.range.end == text.len())
}

/// A ticked task, or finished work that stands under "Current focus" or would be listed there.
fn is_over(block: Block<'_>, facts: &Facts, is_for_focus: bool) -> bool {
    let is_work = task(block).is_some() || facts.part == Part::Focus || is_for_focus;
    facts.is_done() && is_work && !facts.is_pinned
}

/// The bullets or rows that the block's line holds besides the block.
fn members<'a>(block: Block<'a>, facts: &Facts) -> Vec<Block<'a>> {
    match block.kind() {
        BlockKind::Table => block.children().collect(),
        BlockKind::Paragraph => list_after(block).collect(),
        _ => {
            std::iter::once(block).chain(block.later_siblings()).take(facts.series.into()).collect()
        }
    }
}

fn of_statement(project: &Project, note: NoteId, block: Block<'_>, facts: &Facts) -> Option<Rich> {
    let vocabulary = project.vocabulary();
    let text = match block.kind() {
        BlockKind::Heading { .. } => return None,
        BlockKind::Fence => commands(block)?,
        BlockKind::Row => of_row(block, None, vocabulary),
        _ if facts.series > 0 => {
            let standings = project.standings();
            let holds = |it: &Block<'_>| {
                standings
                    .facts(note, it.id())
                    .is_some_and(|facts| !facts.is_marked() && !is_over(*it, facts, false))
            };
            let items: Vec<_> = members(block, facts).into_iter().filter(holds).collect();
            of_series(
                Inline::default(),
                Some(block).filter(|it| it.kind() == BlockKind::Paragraph),
                &items,
            )
        }
        _ => {
            let words = label::undated(block.inline(), vocabulary).1;
            // The section's heading says "Current focus" already.
            let label = Label::of(words, vocabulary)
                .filter(|it| it.class.has(Class::FOCUS) && !it.rest.is_empty());
            let mut line = Wording::default();
            line.add_block(block, label.map_or(words, |it| it.rest), USUAL);
            // It leads into code or a table, which the line would lack.
            let is_cut_off = label::ends_in_colon(words.as_str())
                && line.width() == width(words.as_str())
                && !words.as_str().contains(". ");
            (!is_cut_off).then(|| line.finish())?
        }
    };
    let text = text.without_struck();
    let is_short = width(text.as_str()) < 12
        || (facts.part != Part::Rules
            && is_mere_name(text.as_str(), vocabulary)
            && !text.as_str().contains('`'));
    let is_bare = facts.part != Part::Focus && !facts.is_pinned && is_short;
    (!is_bare).then(|| {
        Wording::of(subject(project, note, block, text.inline()), text.inline(), usize::MAX / 8)
    })
}

/// The first commands of a fence, each with the comment beside it.
fn commands(fence: Block<'_>) -> Option<Rich> {
    let is_command = |line: &&str| {
        line.starts_with(|c: char| c.is_ascii_alphabetic() || c == '.') && !line.contains('`')
    };
    let lines: Vec<_> = fence
        .text()
        .lines()
        .map(|it| it.trim().trim_start_matches("$ "))
        .filter(|it| !it.is_empty() && !it.starts_with('#'))
        .take(24)
        .collect();
    let is_plain = lines.iter().all(|line| {
        is_command(line) && !line.ends_with(['\\', '{', ':', ',']) && line.len() < USUAL
    });
    if !SHELLS.contains(&fence.label())
        || !is_plain
        || drawing(fence).is_some_and(|it| it != "sketch" || fence.label().len() < 2)
    {
        return None;
    }
    let mut text = Rich::default();
    for line in lines {
        let (command, remark) = line.split_once(" #").unwrap_or((line, ""));
        if text.as_str().len() + line.len() > WITH_OUTCOME {
            break;
        }
        text.push_str(if text.as_str().is_empty() { "" } else { "; " });
        text.push_styled(Style::Code, Inline::plain(&format!("`{}`", command.trim())));
        if !remark.trim().is_empty() {
            text.push_str(&format!(" ({})", remark.trim()));
        }
    }
    Some(text)
}

/// The bullet, lead-in or heading without which `text` would not be understood, if it needs one.
fn subject<'a>(project: &Project, note: NoteId, block: Block<'a>, text: Inline<'_>) -> Inline<'a> {
    let vocabulary = project.vocabulary();
    let earlier = std::iter::successors(Some(block), |it| it.previous_sibling()).take(32);
    let lead_in = earlier.skip(1).find(|it| !it.is_item() || !block.is_item());
    let lead_in = lead_in.filter(|it| {
        block.kind() != BlockKind::Paragraph
            && it.kind() == BlockKind::Paragraph
            && label::ends_in_colon(it.text())
    });
    let is_nested = lead_in.is_some() || block.parent().is_some_and(Block::is_item);
    let leans = text.as_str().starts_with(char::is_lowercase)
        || vocabulary.opening(text.as_str(), Class::BACK_REFERENCE).is_some();
    // "Why:" and "Problem:" name a part of something, and not the thing.
    let is_field = Label::of(text, vocabulary)
        .is_some_and(|it| it.class.has(FIELDS | Class::ASIDE | Class::ASIDE_ALONE));
    let is_short = is_field || (width(text.as_str()) < SHORT && text.bold_lead().is_none());
    if !(is_nested
        || leans
        || block.kind() == BlockKind::Fence
        || block.kind() == BlockKind::Row
        || is_short)
    {
        return Inline::default();
    }
    // Such a note's title is the project's name, or a day's or a meeting's.
    let profile = project.profile(note);
    let has_no_subject =
        matches!(profile.role, Role::Overview | Role::Journal) || profile.is_for_agents;
    let above =
        lead_in.into_iter().chain(block.ancestors().filter(|it| it.is_heading() || it.is_item()));
    let above = above.filter(|it| !has_no_subject || Some(it.id()) != block.note().title_block);
    let mut names = above.take(3).map(|it| {
        label::trim_end(label::trim_start(
            label::undated(label::without_number(it.inline(), vocabulary).1, vocabulary).1,
        ))
    });
    let name = names.find(|it| it.len() <= LONGEST_SUBJECT && !is_generic(it.as_str(), vocabulary));
    name.filter(|it| !fold::letters(text.as_str()).contains(&fold::letters(it.as_str())))
        .unwrap_or_default()
}

/// Whether a heading names no subject: a keyword, a part of a record, a date.
fn is_generic(heading: &str, vocabulary: &Vocabulary) -> bool {
    let keywords = Kind::ALL
        .iter()
        .fold(Class::RULES | Class::RULES_WEAK, |all, &kind| all | Class::keyword(kind))
        | Class::ARCHITECTURE_WEAK
        | Class::STATUS;
    let generic = keywords
        | Class::QUALIFIER
        | Class::OVERVIEW
        | Class::FOCUS
        | Class::CHOICE
        | Class::COMMANDS
        | Class::SILENT
        | Class::MEETING
        | Class::CHANGELOG
        | Class::TO_DO
        | Class::JOURNAL
        | Class::BUG_PERHAPS
        | Class::REASON;
    let date = vocabulary.date(heading).map_or(0..0, |(_, range)| range);
    let forbids =
        vocabulary.find(heading, Class::NEGATION | Class::PROHIBITION | Class::NON_GOALS).is_some();
    !forbids
        && vocabulary
            .terms(heading, generic)
            .all(|it| it.class.has(generic) || date.contains(&it.range.start))
}
