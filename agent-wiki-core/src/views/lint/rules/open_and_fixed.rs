//! One entry that is open here and fixed there.

use crate::model::{Finding, Severity, Status};
use crate::project::parts;
use crate::standing::Overruled;
use crate::statements::title::heading_kind;
use crate::text::dates::first_date;
use crate::views::lint::{LintRule, Survey, cited};
use crate::vocabulary::{Class, Vocabulary};

pub(super) const RULE: LintRule = LintRule {
    name: "open-and-fixed",
    severity: Severity::Warning,
    summary: "A bug or question that is open in one place and resolved in another",
    check,
};

fn check(survey: &Survey<'_>) -> Vec<Finding> {
    let open = survey.project.overruled().iter().filter(|it| it.said == Status::Open);

    // `reported-correction` lists these.
    let entry = |it: &Overruled| survey.project.entry_at(it.stale.note, it.stale.block);
    let open = open.filter(|it| entry(it).is_none_or(|entry| entry.report.is_none()));
    let clashing = open.filter(|it| says_open(survey, it) && says_fixed(survey, it));
    let findings = clashing.filter(|it| !is_history(survey, it)).map(|it| {
        let message = format!("this is open here, but resolved at {}", cited(&it.by));
        let hint = "mark it resolved here too, or say there that it came back";
        RULE.finding(it.stale.path(), message, hint).at(it.stale.line).against(&it.by)
    });
    findings.collect()
}

/// Whether the author called it open. A bug that one note first describes, and later lists as
/// fixed, is open there only by default.
fn says_open(survey: &Survey<'_>, Overruled { stale, by, is_stated, .. }: &Overruled) -> bool {
    let heading = survey.project.notes[stale.note].block(stale.block).heading();
    *is_stated
        || by.note != stale.note
        || heading.is_none_or(|heading| {
            heading_kind(heading.text()).is_some()
                || Vocabulary::built_in().find(heading.text(), Class::OPEN).is_some()
        })
}

/// A section with a "Solution" may only tell how to get round the bug, so it takes a status: in a
/// heading, in the properties, or in a field near its top.
fn says_fixed(survey: &Survey<'_>, Overruled { by, .. }: &Overruled) -> bool {
    const NEAR: usize = 16;
    let (vocabulary, note) = (Vocabulary::built_in(), &survey.project.notes[by.note]);
    let block = note.block(by.block);
    let mut headings = [block].into_iter().chain(block.ancestors());
    let mut lines = block.descendants().flat_map(|it| it.text().lines()).take(NEAR);
    !block.is_heading()
        || !note.property("status").is_empty()
        || headings.any(|it| vocabulary.find(it.text(), Class::RESOLVED).is_some())
        || lines.any(|line| vocabulary.opening(line, Class::STATUS).is_some())
}

/// A journal says what was true on the day, and nobody goes back to mend it. A list of bugs
/// is no journal, though it has dates, unless it tells of the fix itself.
fn is_history(survey: &Survey<'_>, overruled: &Overruled) -> bool {
    let place = &overruled.stale;
    let note = &survey.project.notes[place.note];
    let mut headings = note.block(place.block).ancestors().filter(|block| block.is_heading());
    let is_list = heading_kind(note.title()).is_some() && overruled.by.note != place.note;
    !survey.is_own(place.note)
        || parts::is_dated(note)
        || (!is_list && headings.any(|heading| first_date(heading.text()).is_some()))
}
