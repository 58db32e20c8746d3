//! Which statements are entries, and of which kind. What the author said outright decides, and no
//! weight outvotes it. The rest is weighed.

mod declared;
pub(crate) mod keys;
mod text;
pub(crate) mod wording;

pub(crate) use text::of_row;

use crate::model::{Entry, Kind, NoteId, Origin, Place};
use crate::note::{Block, BlockKind};
use crate::statements::fields::Fields;
use crate::statements::ident::{self, Ident};
use crate::statements::{
    Extent, Form, NoEntry, Rule, Statement, Topic, drawing, list_after, repair,
};
use crate::vocabulary::Class;
use crate::weights::Totals;

/// What the resolver made of a statement.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Verdict {
    pub(crate) kind: Kind,
    pub(crate) rule: Rule,
    pub(crate) is_outright: bool,
}

/// An entry as its own statement gives it, before its status is read.
pub(crate) struct Draft<'a> {
    pub(crate) entry: Entry,
    pub(crate) ident: Option<Ident>,
    pub(crate) extent: Extent,
    pub(crate) fields: Fields<'a>,
}

/// `around` is the innermost entry that the statement is a part of, with its extent.
pub(crate) fn resolve(
    it: &Statement<'_, '_>,
    totals: &Totals,
    around: Option<(&Entry, Extent)>,
) -> Result<Verdict, NoEntry> {
    let (frame, block) = (it.outer_frame(), it.block);
    let outright = |(kind, rule)| Verdict { kind, rule, is_outright: true };
    let is_absorbed = around.is_some_and(|(entry, extent)| {
        let has_own_name = it.record().is_some_and(|record| record.title.has_ident());
        let is_dead_decision = entry.kind == Kind::Decision && entry.is_dead();
        extent == Extent::Block || is_dead_decision || (entry.kind == Kind::Prompt && !has_own_name)
    });
    let is_container = matches!(it.form, Form::Plain)
        && (block.text().is_empty()
            || matches!(block.kind(), BlockKind::Table | BlockKind::Callout));
    let verdict = match (&it.form, frame.topic) {
        _ if it.source.note.origin == Origin::Sourced => Err(NoEntry::Sourced),
        _ if is_absorbed && !(it.is_steered && frame.is_forced()) => Err(NoEntry::PartOfEntry),
        (Form::Group(group), _) => {
            Err(if group.1.kind().is_some() { NoEntry::Groups } else { NoEntry::NoKind })
        }
        (_, Topic::Closed(reason)) => Err(reason),
        (_, Topic::Named(kind, Rule::Directive))
            if !is_container || (it.is_steered && block.kind() == BlockKind::Callout) =>
        {
            Ok(outright((kind, Rule::Directive)))
        }
        _ if it.source.profile.role.is_set_aside() => Err(NoEntry::SetAside),
        _ => {
            let inside = around.map(|(entry, _)| entry.kind);
            match (
                declared::by_itself(it, inside),
                it.record().is_none() && block.kind() != BlockKind::Fence,
            ) {
                (Some(declared), _) => Ok(outright(declared)),
                _ if is_container => {
                    Err(if frame.kind().is_some() { NoEntry::Groups } else { NoEntry::NoKind })
                }
                (None, true) if let Some(noise) = it.noise() => Err(noise),
                _ => declared::by_heading(it)
                    .map(outright)
                    .map_or_else(|| weighed(it, totals, inside), Ok),
            }
        }
    }?;
    if frame.forbidden.has(Class::keyword(verdict.kind)) {
        Err(NoEntry::Forbidden)
    } else {
        Ok(verdict)
    }
}

/// Whether the weights may give the statement this kind.
pub(crate) fn may_be(kind: Kind, it: &Statement<'_, '_>, inside: Option<Kind>) -> bool {
    match (&it.form, it.block.kind()) {
        (Form::Record(record), _) => record.kind == kind,
        (_, BlockKind::Fence) => kind == Kind::Architecture && drawing(it.block).is_some(),
        (_, BlockKind::Table) => kind == Kind::Architecture,
        // Under a keyword, the bullets after a lead-in are the entries.
        (Form::Plain, _)
            if (it.frame.holds_rules() || matches!(it.frame.topic, Topic::Named(..)))
                && list_after(it.block).next().is_some() =>
        {
            false
        }
        // A record's own words make no second entry of its kind.
        _ if inside == Some(kind) && it.frame.kind().is_none() => false,
        _ => kind.has_status() || !(it.continues_series || it.task().is_some()),
    }
}

fn weighed(
    it: &Statement<'_, '_>,
    totals: &Totals,
    inside: Option<Kind>,
) -> Result<Verdict, NoEntry> {
    let kinds = Kind::ALL
        .iter()
        .copied()
        .filter(|&kind| totals[kind as usize] > 0 && may_be(kind, it, inside));
    let Some(kind) = kinds.max_by_key(|&kind| totals[kind as usize]) else {
        return Err(match it.outer_frame().topic {
            _ if it.block.kind() == BlockKind::Fence => NoEntry::Code,
            _ if inside.is_some() => NoEntry::Detail,
            Topic::Named(..) | Topic::Hinted(..) => NoEntry::NoEvidence,
            Topic::Background => NoEntry::Background,
            _ => NoEntry::NoKind,
        });
    };
    let rule = match (&it.form, it.frame.topic.rule()) {
        (Form::Record(record), _) => record.rule,
        (Form::Series(_), _) if !kind.has_status() => Rule::Series,
        _ if it.block.kind() == BlockKind::Fence => Rule::Diagram,
        (_, Some(rule)) if it.frame.kind() == Some(kind) => rule,
        _ => match kind {
            Kind::Architecture => Rule::Description,
            Kind::Prompt => Rule::ForAgents,
            Kind::Bug if repair(it).is_some() || it.source.profile.is_called(Class::TO_DO) => {
                Rule::Repair
            }
            _ => Rule::Phrase,
        },
    };
    Ok(Verdict { kind, rule, is_outright: false })
}

impl<'a> Draft<'a> {
    pub(crate) fn of(
        it: &Statement<'a, '_>,
        Verdict { kind, rule, .. }: Verdict,
        note: NoteId,
    ) -> Self {
        let (block, vocabulary) = (it.block, it.source.vocabulary);
        let fields = match &it.form {
            Form::Record(record) => record.fields.clone(),
            _ if block.kind() == BlockKind::Row => Fields::of_row(block, vocabulary),
            _ if kind.has_status() => Fields::of_block(block, vocabulary),
            _ => Fields::default(),
        };
        let (text, verbatim) = text::of(it, kind, rule, &fields);
        let mut place = it.source.note.place(note, block);
        let (ident, extent) = match &it.form {
            Form::Record(record) => {
                place.end_line = record.end_line();
                // A note that has its title among its properties starts there.
                let title = it.source.note.properties.iter().find(|it| it.key == "title");
                if let Some(title) =
                    title.filter(|_| record.is_note() && it.source.note.title_block.is_none())
                {
                    place.line = title.line;
                }
                (record.title.ident.clone(), record.extent)
            }
            Form::Series(items) if rule == Rule::Series => {
                let heading = block
                    .parent()
                    .filter(|it| it.id() + 1 == block.id() && block.kind() != BlockKind::Paragraph);
                let start = heading.filter(|it| it.is_heading()).unwrap_or(block);
                let end_line = items.last().map_or(place.end_line, |it| it.end_line());
                place = Place { end_line, ..it.source.note.place(note, start) };
                (None, Extent::Block)
            }
            _ => {
                place.end_line =
                    list_after(block).last().unwrap_or(block).end_line().max(fields.end_line());
                (name_of(it), Extent::Block)
            }
        };
        let is_pasted = rule == Rule::PastedPrompt || verbatim.is_some();
        let entry = Entry {
            date: it.written(&fields),
            label: label_of(ident.as_ref(), extent, it),
            verbatim: verbatim.map(Block::id),
            is_agent_rule: kind == Kind::Prompt
                && !is_pasted
                && (rule == Rule::ForAgents
                    || it.frame.holds_rules()
                    || it.frame.classes.has(Class::RULES)
                    || matches!(rule, Rule::Series | Rule::Record)),
            ..Entry::new(kind, text, place, it.source.note.origin, rule.name())
        };
        Self { entry, ident, extent, fields }
    }
}

/// The `BUG-12` that opens a block, or the number in one of a row's first cells.
fn name_of(it: &Statement<'_, '_>) -> Option<Ident> {
    let named = |text: &str| {
        ident::opening(text.trim_start_matches('['), it.source.vocabulary).map(|named| named.ident)
    };
    let of_cell = |cell: &str| named(cell).or_else(|| cell.parse().ok().map(Ident::bare));
    it.block
        .cells()
        .take(2)
        .find_map(|cell| of_cell(cell.as_str()))
        .or_else(|| named(it.text.as_str()))
}

/// How other notes call it. In a folder of ADRs, record 7 is "ADR 7".
fn label_of(ident: Option<&Ident>, extent: Extent, it: &Statement<'_, '_>) -> Option<String> {
    let ident = ident?;
    let folder = it.source.note.path().rsplit('/').nth(1).unwrap_or_default();
    let is_adr =
        extent == Extent::Note && folder.trim_end_matches(['s', 'S']).eq_ignore_ascii_case("adr");
    if ident.series.is_empty() {
        is_adr.then(|| format!("ADR {}", ident.number))
    } else {
        Some(ident.to_string())
    }
}
