//! Two records with one number, as a merge leaves them. "Supersedes ADR 4" then retires neither.

use crate::model::{Finding, Kind, NoteId, Severity, path};
use crate::note::Note;
use crate::text::dates::first_date;
use crate::views::lint::{LintRule, Survey};
use std::collections::BTreeMap;

pub(super) const RULE: LintRule = LintRule {
    name: "duplicate-number",
    severity: Severity::Warning,
    summary: "Two decision records of one folder that have the same number",
    check,
};

fn check(survey: &Survey<'_>) -> Vec<Finding> {
    let project = survey.project;
    // Only a note that is one decision is a record. Chapters and steps may share a number.
    let record = |id: NoteId, note: &Note| {
        let is_whole = |block| Some(block) == note.title_block || block == 0;
        let entries = project.entries_of(id).iter();
        let mut decisions = entries.filter(|it| it.kind == Kind::Decision);
        decisions.find(|it| is_whole(it.place.block))
    };
    let mut first_holders = BTreeMap::new();
    let mut findings = Vec::new();
    for (id, note) in survey.own_notes() {
        let Some((series, number, rest)) = numbered(note.name()) else { continue };
        let Some(entry) = record(id, note) else { continue };
        let key = (path::folder(note.path()), series, number);
        let (first, first_rest) = *first_holders.entry(key).or_insert((entry, rest));
        if !is_variant(rest, first_rest) {
            let message = format!("this record has the number {number}, as {} has", first.path());
            let hint = "give one of them a free number, so that a reference fits only one";
            let finding = RULE.finding(note.path(), message, hint).at(entry.place.line);
            findings.push(finding.against(&first.place));
        }
    }
    findings
}

/// `ADR-007-sqlite` as `adr`, 7 and `sqlite`. A date, `7a` and `7.1` have no number of their own.
fn numbered(name: &str) -> Option<(String, u32, &str)> {
    const LONGEST_SERIES: usize = 8;
    let (series, rest) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
    let (digits, rest) =
        rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    let title = rest.trim_start_matches(['-', '_', '.', ' ']);
    let series = series.trim_end_matches(['-', '_', ' ']).to_lowercase();
    let is_plain = series.len() <= LONGEST_SERIES
        && !rest.starts_with(char::is_alphabetic)
        && !title.starts_with(|c: char| c.is_ascii_digit())
        && digits.len() < "20260615".len()
        && first_date(name).is_none();
    is_plain.then_some((series, digits.parse().ok()?, title))
}

/// Whether one name only adds to the other, as that of a translation or an appendix does.
fn is_variant<'a>(one: &'a str, other: &'a str) -> bool {
    let [one, other] = [one, other].map(|it| it.split('.').next().unwrap_or(it));
    one.starts_with(other) || other.starts_with(one)
}
