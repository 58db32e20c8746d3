//! A table's rows are entries under a keyword heading, or where its columns name a kind.

use super::{evidence, file_map, noise};
use crate::extract::draft::Draft;
use crate::extract::reading::fields::{FIELDS, Fields};
use crate::extract::reading::ident::{self, Ident};
use crate::extract::reading::{lead, status};
use crate::extract::scope::{Scope, Topic};
use crate::extract::verdict::{Reason, Rule};
use crate::extract::wording::{self, Line};
use crate::model::path::is_note_name;
use crate::model::{Inline, Kind, Rich, Status};
use crate::note::Block;
use crate::text::dates::find_date;
use crate::text::head;
use crate::vocabulary::{Class, Vocabulary, is_filler};

/// A table lists a system's parts if its first column is one of these, and another one of those.
const PARTS: [&str; 8] =
    ["class", "component", "crate", "layer", "module", "package", "service", "subsystem"];
const ROLES: [&str; 6] =
    ["description", "purpose", "responsibility", "responsibilities", "role", "technology"];
/// Later columns are left out.
const WIDEST: usize = 16;
/// In bytes: a cell that is a mark or a word, and no sentence.
const SHORT: usize = 24;

type Column<'a> = (Inline<'a>, Class);

pub(crate) struct Table<'a> {
    kind: Kind,
    rule: Rule,
    columns: Vec<Column<'a>>,
}

#[derive(Clone, Copy)]
struct Cell<'a> {
    text: Inline<'a>,
    name: Inline<'a>,
    class: Class,
}

impl<'a> Table<'a> {
    pub(crate) fn read(
        table: Block<'a>,
        scope: &Scope<'_>,
        vocabulary: &Vocabulary,
    ) -> Result<Self, Reason> {
        let class_of = |name: Inline<'_>| {
            vocabulary.whole(name.as_str().split(['/', '(', '（']).next().unwrap_or_default())
        };
        let columns: Vec<_> =
            table.cells().take(WIDEST).map(|name| (name, class_of(name))).collect();
        let weighs_options = columns.first().is_some_and(|(_, class)| class.has(Class::OPTIONS));
        let tracks_work = columns.iter().any(|(_, class)| class.has(Class::STATUS));
        let (kind, rule) = match (scope.topic, by_columns(&columns)) {
            (Topic::Kind(kind, Rule::Directive), _) => (kind, Rule::Directive),
            (Topic::Inside(_) | Topic::Closed(_), _) => return Err(scope.reason()),
            (Topic::Unknown | Topic::Kind(Kind::Architecture, _), None)
                if tracks_work && (scope.is_loose || scope.kind().is_none()) =>
            {
                return Err(Reason::Aside);
            }
            _ if weighs_options => return Err(Reason::Background),
            (_, Some(kind)) if !scope.lists_cases() => (kind, Rule::Columns),
            (Topic::Unknown | Topic::RULES, _) if lists_parts(table, &columns) => {
                (Kind::Architecture, Rule::Description)
            }
            (Topic::RULES, _) if !scope.names_rules() => return Err(Reason::NoRule),
            (Topic::Kind(kind, rule), _) => (kind, rule),
            _ => return Err(scope.reason()),
        };
        Ok(Self { kind, rule, columns })
    }

    pub(crate) fn take(
        &self,
        row: Block<'a>,
        scope: &Scope<'_>,
        vocabulary: &Vocabulary,
    ) -> Result<Draft<'a>, Reason> {
        if let Topic::Closed(reason) = scope.topic {
            return Err(reason);
        }
        let kind = scope.kind().filter(|_| scope.is_forced()).unwrap_or(self.kind);
        let named = row.cells().zip(&self.columns);
        let cells: Vec<_> =
            named.map(|(text, &(name, class))| Cell { text, name, class }).collect();
        let said: Vec<_> = cells.iter().copied().filter(Cell::says_something).collect();
        let is_name = |cell: &Cell<'_>| {
            ident::opening(cell.text.as_str(), vocabulary)
                .is_some_and(|it| it.end + 1 >= cell.text.len())
        };
        let main =
            said.iter().position(|it| it.text.len() > 3 && !is_name(it)).ok_or(Reason::Filler)?;
        let subject = said[main].text;
        if self.rule != Rule::Columns && !evidence::suffices(row, scope, vocabulary) {
            return Err(Reason::NoEvidence);
        }
        if kind == Kind::Architecture {
            // A table of further reading names notes.
            let names_note = |it: &Cell<'_>| is_note_name(it.text.as_str().trim_matches('`'));
            if cells.iter().take(2).any(names_note) || noise::maps_note(row, kind, vocabulary) {
                return Err(Reason::Navigation);
            }
        } else if main == 0
            && said.len() <= 2
            && vocabulary.whole(subject.as_str()).has(Class::STATUSES | Class::QUALIFIER | FIELDS)
        {
            // A legend, a count by severity, or the note's own Status and Date.
            return Err(Reason::Background);
        }
        let is_count = |it: &Cell<'_>| it.text.as_str().parse::<u32>().is_ok();
        if kind == Kind::Bug && said.len() == 1 && cells[1..].iter().any(is_count) {
            // A count for each area.
            return Err(Reason::Background);
        }
        let first = if kind == Kind::Decision { main } else { 0 };
        let mut draft = Draft::new(kind, self.rule, row, words(&said[first..], main - first));
        draft.ident = cells.iter().take(2).find_map(|cell| cell.ident(vocabulary));
        draft.date = cells.iter().find_map(|it| lead::opening_date(it.text)).map(|(date, _)| date);
        draft.status = marked(kind, &cells, main, vocabulary);
        // Without a heading to say otherwise, a table of symptoms and solutions is a guide.
        let classes = if self.rule == Rule::Columns { Class::ADVICE } else { scope.classes };
        draft.read_fields(
            &Fields::of_row(row, &self.columns),
            &Scope { classes, ..*scope },
            vocabulary,
        );
        Ok(draft)
    }
}

impl Cell<'_> {
    /// The date and the status are shown apart from the text.
    fn says_something(&self) -> bool {
        let text = self.text.as_str();
        let is_short = text.len() < SHORT;
        let is_date =
            is_short && find_date(text).is_some_and(|(_, range)| range.len() + 2 >= text.len());
        !(is_filler(text) || is_date || (is_short && self.class.has(Class::STATUS)))
    }

    fn ident(&self, vocabulary: &Vocabulary) -> Option<Ident> {
        let text = self.text.as_str();
        let is_numbered = self.class.has(Class::DECISION_LABEL)
            || text.starts_with('0')
            || self.name.as_str() == "#";
        let number = text.parse().ok().filter(|_| is_numbered).map(Ident::bare);
        ident::opening(text, vocabulary).map(|named| named.ident).or(number)
    }
}

fn by_columns(columns: &[Column<'_>]) -> Option<Kind> {
    let has = |wanted| columns.iter().any(|(_, class)| class.has(wanted));
    let leads_with = |kind| {
        columns.iter().take(3).any(|(name, class)| class.has(Class::label(kind)) && name.len() > 2)
    };
    // Questions beside their answers are a FAQ, and beside what was decided a list of decisions.
    let is_answered = has(Class::ANSWER | Class::CHOICE) && !has(Class::STATUS);
    let diagnoses =
        has(Class::SYMPTOM) && has(Class::CAUSE | Class::FIX | Class::WORKAROUND | Class::SEVERITY);
    if leads_with(Kind::Question) && !is_answered {
        Some(Kind::Question)
    } else if leads_with(Kind::Bug) || diagnoses {
        Some(Kind::Bug)
    } else {
        leads_with(Kind::Decision).then_some(Kind::Decision)
    }
}

fn lists_parts(table: Block<'_>, columns: &[Column<'_>]) -> bool {
    let is_among = |names: &[&str], (name, _): &Column<'_>| {
        names.iter().any(|it| it.eq_ignore_ascii_case(name.as_str()))
    };
    let names_parts = columns.first().is_some_and(|it| is_among(&PARTS, it))
        && columns.iter().any(|it| is_among(&ROLES, it));
    names_parts || table.children().next().is_some_and(file_map::is_in_file_map)
}

/// The cells up to `main` run together. The later ones carry their column's name where they need it.
fn words(cells: &[Cell<'_>], main: usize) -> Rich {
    const LEAST_ROOM: usize = 40;
    let mut line = Line::default();
    for (index, cell) in cells.iter().enumerate() {
        let room = wording::LINE.saturating_sub(line.length()).min(wording::STATEMENT);
        if room < LEAST_ROOM {
            break;
        }
        let is_remark = cell.class.has(FIELDS)
            && !cell.class.has(Class::OVERVIEW | Class::CHOICE | Class::SYMPTOM);
        let joint = match index.checked_sub(main + 1) {
            None => " ",
            Some(0) if !is_remark => ": ",
            Some(_) if cell.name.is_empty() => "; ",
            Some(_) => {
                line.add(". ", cell.name, LEAST_ROOM);
                ": "
            }
        };
        line.add(joint, lead::without_ornament(cell.text), room);
    }
    line.finish()
}

/// A mark in a short cell or on the subject. In a longer remark, only its opening counts.
fn marked(kind: Kind, cells: &[Cell<'_>], main: usize, vocabulary: &Vocabulary) -> Option<Status> {
    let said = cells.iter().enumerate().filter_map(|(index, cell)| {
        let is_ticked = head(cell.text.as_str(), SHORT).contains('✅');
        let read =
            if index <= main + 1 || cell.text.len() < SHORT || (is_ticked && kind == Kind::Bug) {
                status::of_marks
            } else {
                status::of_opening
            };
        read(cell.text, kind, vocabulary)
    });
    said.max_by_key(|status| status.is_dead())
}
