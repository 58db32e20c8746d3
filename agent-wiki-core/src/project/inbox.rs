//! Which captured entries the pages and the context show. The others are left to search.

use super::Project;
use crate::import::inbox::{REMEMBERED_RULE, sections};
use crate::model::{Entry, EntryId, Kind, Origin};
use crate::note::Note;
use jiff::ToSpan;
use jiff::civil::Date;
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// A captured entry is shown while it is at most this much older than the inbox's latest day.
const RECENT_DAYS: i32 = 30;
/// A single day this long after all others is more likely a wrong clock.
const IMPLAUSIBLE_GAP_DAYS: i32 = 365;
/// However busy those days were, no more captured entries of one kind are shown.
const MOST_OF_A_KIND: usize = 100;

/// The entries of the pages, in order: [`recent_entries`], unless the inbox is configured out.
pub(crate) fn shown_entries(project: &Project) -> Vec<EntryId> {
    let mut shown = recent_entries(project);
    if !project.config.inbox_in_pages {
        shown.retain(|&id| project.entries()[id].origin != Origin::Captured);
    }
    shown
}

/// Every handwritten entry, and the captured ones that are recent enough, in order.
pub(crate) fn recent_entries(project: &Project) -> Vec<EntryId> {
    let entries = project.entries();
    let (mut captured, mut shown): (Vec<_>, Vec<_>) =
        (0..entries.len()).partition(|&id| entries[id].origin == Origin::Captured);
    if captured.is_empty() {
        return shown;
    }
    let oldest = latest_day(project).map(|latest| latest.saturating_sub(RECENT_DAYS.days()));
    captured.retain(|&id| entries[id].date.is_none_or(|date| Some(date) >= oldest));
    captured.sort_by_key(|&id| Reverse((worth(&entries[id]), id)));
    for kind in Kind::ALL {
        let of_kind = captured.iter().filter(|&&id| entries[id].kind == *kind);
        shown.extend(of_kind.take(MOST_OF_A_KIND));
    }
    shown.sort_unstable();
    shown
}

/// What still holds comes first, then what someone filed on purpose, then the newest.
fn worth(entry: &Entry) -> impl Ord {
    (!entry.is_dead(), entry.rule == REMEMBERED_RULE, entry.date)
}

/// The last day on which a note was filed. No other date ages the inbox, because without a clock
/// a planned launch cannot be told from one that has happened.
fn latest_day(project: &Project) -> Option<Date> {
    let filed = project.notes.iter().filter(|note| note.is_filed);
    let mut days: BTreeSet<Date> = filed.filter_map(sections::filed_on).collect();
    let latest = days.pop_last()?;
    let before = days.pop_last().filter(|day| (latest - *day).get_days() > IMPLAUSIBLE_GAP_DAYS);
    before.or(Some(latest))
}

/// The latest date of any note or entry, including those of sessions and daily notes.
pub(crate) fn newest_date(project: &Project) -> Option<Date> {
    let named = |note: &Note| note.name().get(..10)?.parse().ok();
    let notes = project.notes.iter().filter(|note| note.origin != Origin::Sourced);
    notes.filter_map(named).chain(project.entries().iter().filter_map(|entry| entry.date)).max()
}
