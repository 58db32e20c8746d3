//! When a note was written, by its own words. Never by a file's time, or by a deadline.

use crate::model::path;
use crate::note::{BlockKind, Note};
use crate::text::dates::{date_by_folders, first_month};
use crate::text::head;
use crate::vocabulary::{Class, Vocabulary};
use jiff::civil::Date;

/// A note is stamped with its date in its first or last few blocks.
const NEAR_AN_END: usize = 8;

/// The date that the note's statements inherit, and the last on which it was written in.
pub(super) fn of(note: &Note, vocabulary: &Vocabulary) -> (Option<Date>, Option<Date>) {
    let date_in = |text: &str| vocabulary.date(text).map(|(date, _)| date);
    let has_year = |text: &str| text.contains("20");
    let properties = note
        .properties
        .iter()
        .filter_map(|it| Some((it.key.as_str(), it.values.first()?.as_str())));
    let last_blocks = note.blocks().skip(NEAR_AN_END).rev().take(NEAR_AN_END / 2);
    let blocks = note.blocks().take(NEAR_AN_END).chain(last_blocks);
    let blocks =
        blocks.filter(|it| it.kind() != BlockKind::Fence && has_year(head(it.text(), 400)));
    // Below a subheading, a date belongs to one entry. A footer is the whole note's.
    let blocks = blocks.map(|block| {
        (
            block.heading().is_none_or(|it| Some(it.id()) == note.title_block),
            head(block.text(), 400),
        )
    });
    let lines =
        blocks.flat_map(|(is_top, text)| text.split(['\n', '|']).map(move |line| (is_top, line)));
    let labelled = lines.filter_map(|(is_top, line)| {
        let (label, value) = line.split_once([':', '：'])?;
        (is_top || vocabulary.whole(label).has(Class::UPDATED)).then_some((label, value))
    });

    let (mut created, mut updated, mut month) = (None, None, None);
    for (label, value) in properties.chain(labelled) {
        let class = if has_year(value) { vocabulary.whole(label) } else { Class::NONE };
        if class.has(Class::CREATED | Class::UPDATED) {
            let stamp = if class.has(Class::UPDATED) { &mut updated } else { &mut created };
            *stamp = stamp.or_else(|| date_in(value));
            month = month.or_else(|| first_month(head(value, 40)));
        }
    }
    let by_first_line = || {
        let first = note.blocks().next().filter(|it| it.kind() == BlockKind::Paragraph)?;
        let line = first.text().lines().next().filter(|it| it.len() < 100)?;
        date_in(line).filter(|_| vocabulary.find(line, Class::MEETING).is_some())
    };
    let date = note
        .property("date")
        .first()
        .and_then(|it| date_in(it))
        .or_else(|| date_in(note.title()))
        .or_else(|| date_in(note.path()))
        .or_else(|| date_by_folders(path::folder(note.path()), note.name()))
        .or(created)
        .or_else(by_first_line);

    let logged = note.blocks().filter_map(|block| {
        let (date, range) =
            vocabulary.date(head(block.text(), if block.is_heading() { 120 } else { 24 }))?;
        (block.is_heading() || range.start <= 1).then_some(date)
    });
    let last = logged.chain(date).chain(updated).max();
    (date.or(updated), last.or(month).or_else(|| first_month(note.title())))
}
