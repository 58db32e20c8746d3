//! A table's rows are entries under a keyword heading, or where its columns name a kind.

use crate::extract::draft::Draft;
use crate::extract::reading::fields::{FIELDS, Fields};
use crate::extract::reading::title::PRECEDENCE;
use crate::extract::reading::{ident, lead, status};
use crate::extract::rules::description;
use crate::extract::scope::{Scope, Topic};
use crate::extract::verdict::{Reason, Rule};
use crate::extract::wording::{self, Line};
use crate::model::path::is_note_name;
use crate::model::{Inline, Kind, Style};
use crate::note::Block;
use crate::text::dates::find_date;
use crate::vocabulary::{Class, Vocabulary, is_filler};

/// First columns that make a table a list of a system's parts.
const PARTS: [&str; 7] = ["class", "component", "crate", "layer", "module", "package", "subsystem"];
/// Later columns are left out of the index line.
const WIDEST: usize = 16;

pub(in crate::extract) struct Table<'a> {
    kind: Kind,
    rule: Rule,
    columns: Vec<(Inline<'a>, Class)>,
}

impl<'a> Table<'a> {
    pub(in crate::extract) fn read(
        table: Block<'a>,
        scope: &Scope<'_>,
        vocabulary: &Vocabulary,
    ) -> Result<Self, Reason> {
        let named = |name: Inline<'a>| {
            let first = name.as_str().split(['/', '(', '（']).next().unwrap_or_default();
            (name, vocabulary.whole(first))
        };
        let columns: Vec<_> = table.cells().take(WIDEST).map(named).collect();
        let has = |wanted| columns.iter().any(|(_, class)| class.has(wanted));
        let own = || {
            let leading = &columns[..columns.len().min(3)];
            let by_label = PRECEDENCE
                .into_iter()
                .filter(|&kind| !matches!(kind, Kind::Architecture | Kind::Prompt))
                .find(|&kind| {
                    leading
                        .iter()
                        .any(|(name, class)| class.has(Class::label(kind)) && name.len() > 2)
                });
            let is_faq = by_label == Some(Kind::Question)
                && !has(Class::STATUS)
                && has(Class::ANSWER | Class::CHOICE);
            let diagnoses =
                has(Class::SYMPTOM) && has(Class::CAUSE | Class::FIX | Class::WORKAROUND);
            if is_faq {
                has(Class::DECISION_LABEL).then_some(Kind::Decision)
            } else {
                by_label.or(diagnoses.then_some(Kind::Bug))
            }
        };
        let is_of_parts = columns
            .first()
            .is_some_and(|(name, _)| PARTS.iter().any(|it| it.eq_ignore_ascii_case(name.as_str())));
        let names_parts = is_of_parts && columns.len() <= 4 && !has(Class::STATUS)
            || table.children().next().is_some_and(description::is_in_file_map);
        let (kind, rule) = match scope.topic {
            Topic::Kind(kind, rule) if scope.is_forced() => (kind, rule),
            Topic::Kind(Kind::Architecture | Kind::Prompt, _)
            | Topic::Unknown
            | Topic::Aside(_)
                if own().is_some() =>
            {
                (own().ok_or(Reason::NoKind)?, Rule::Columns)
            }
            Topic::Kind(..)
                if scope.holds_rules() && !scope.classes.has(Class::RULES | Class::RULES_WEAK) =>
            {
                return Err(Reason::NoRule);
            }
            Topic::Kind(kind, rule) => (kind, rule),
            Topic::Unknown if names_parts => (Kind::Architecture, Rule::Description),
            _ => return Err(scope.reason()),
        };
        let weighs_options = columns.first().is_some_and(|(_, class)| class.has(Class::OPTIONS));
        if weighs_options && !scope.is_forced() {
            Err(Reason::Background)
        } else {
            Ok(Self { kind, rule, columns })
        }
    }

    pub(in crate::extract) fn take(
        &self,
        row: Block<'a>,
        scope: &Scope<'_>,
        vocabulary: &Vocabulary,
    ) -> Result<Draft<'a>, Reason> {
        let cells: Vec<_> = row.cells().zip(&self.columns).collect();
        let is_prose = |(cell, (_, class)): &&(Inline<'a>, &(Inline<'a>, Class))| {
            let is_date =
                find_date(cell.as_str()).is_some_and(|(_, range)| range.len() + 2 >= cell.len());
            let is_status = class.has(Class::STATUS) && cell.len() < 24;
            !is_filler(cell.as_str()) && !is_date && !is_status
        };
        let is_code = |cell: Inline<'_>| {
            ident::opening(cell.as_str(), vocabulary).filter(|it| it.end + 1 >= cell.len())
        };
        let said: Vec<_> = cells.iter().filter(is_prose).collect();
        let Some(main) =
            said.iter().position(|(cell, _)| is_code(*cell).is_none() && cell.len() > 3)
        else {
            return Err(Reason::Filler);
        };
        // A legend, a count by severity, or the note's own Status and Date.
        let is_key = vocabulary
            .whole(said[main].0.as_str())
            .has(Class::STATUSES | Class::QUALIFIER | FIELDS);
        if is_key && self.kind != Kind::Architecture && (said.len() <= 2 && main == 0) {
            return Err(Reason::Background);
        }
        if self.kind == Kind::Architecture && names_document(said[main].0) {
            return Err(Reason::Navigation);
        }
        let mut line = Line::default();
        for (index, (cell, (name, class))) in said
            .iter()
            .enumerate()
            .filter(|(index, _)| *index >= main || self.kind != Kind::Decision)
        {
            let room = wording::LINE.saturating_sub(line.length()).min(wording::STATEMENT);
            if room < 40 {
                break;
            }
            let needs_name = index > main + 1
                || (index > main
                    && class.has(FIELDS)
                    && !class.has(Class::OVERVIEW | Class::CHOICE | Class::SYMPTOM));
            if needs_name && !name.is_empty() {
                line.add(". ", *name, 40);
            }
            line.add(
                if index <= main {
                    " "
                } else if needs_name && name.is_empty() {
                    "; "
                } else {
                    ": "
                },
                lead::without_ornament(*cell),
                room,
            );
        }
        let mut draft = Draft::new(self.kind, self.rule, row, line.finish());
        draft.ident = cells.iter().take(2).find_map(|(cell, (_, class))| {
            let number = cell
                .as_str()
                .parse()
                .ok()
                .filter(|_| class.has(Class::DECISION_LABEL) || cell.as_str().starts_with('0'));
            ident::opening(cell.as_str(), vocabulary)
                .map(|it| it.ident)
                .or(number.map(ident::Ident::bare))
        });
        draft.date =
            cells.iter().find_map(|(cell, _)| lead::opening_date(*cell)).map(|(date, _)| date);
        if status::default_for(self.kind).is_some() {
            let marks = cells.iter().enumerate().filter_map(|(index, (cell, _))| {
                let is_name = index <= main + 1 || cell.len() < 24;
                if is_name {
                    status::of_marks(*cell, self.kind, vocabulary)
                } else {
                    status::of_opening(*cell, self.kind, vocabulary)
                }
            });
            draft.status = marks.max_by_key(|it| it.is_dead());
            let classes = if self.rule == Rule::Columns
                && !scope.classes.has(Class::RESOLVED)
                && self.columns.iter().any(|(_, it)| it.has(Class::SYMPTOM))
            {
                Class::ADVICE
            } else {
                scope.classes
            };
            draft.read_fields(
                &Fields::of_row(row, &self.columns),
                &Scope { classes, ..*scope },
                vocabulary,
            );
        }
        Ok(draft)
    }
}

/// Whether the cell is a link that shows a note's file name, as in a table of further reading.
fn names_document(cell: Inline<'_>) -> bool {
    is_note_name(cell.as_str()) && cell.marks().any(|(style, _)| matches!(style, Style::Link(_)))
}
