//! The signals of a statement among all others, which tell whether it holds and how much it matters.

use super::evidence::Use;
use super::reading::{Part, Time};
use super::subject::Subject;
use crate::model::{Role, Status};
use crate::weights::{roughly, share, signals};

signals! { pub(super) fn weigh(it: &Subject<'_>);
    /// its note is
    "note" = "surely-past" in "@archive/a.md\nTides." => note_standing(it);
    /// it is an entry of the kind
    "entry" = "bug" in "Bug: the gauge drifts." => it.entry.filter(|entry| entry.place.block == it.block.id()).map(|entry| entry.kind.name());
    /// it is part of an entry of the kind
    "in-entry" = "bug" in "- Bug: the gauge drifts.\n  - In frost." => it.entry.filter(|entry| entry.place.block != it.block.id()).map(|entry| entry.kind.name());
    /// its status
    "status" = "open" in "Bug: the gauge drifts." => it.entry.and_then(|entry| entry.status).map(Status::name);
    /// the part of its note that it is in
    "part" = "focus" in "## Next steps\nTides." => part(it.facts.part);
    /// it tells of what is
    "time" = "not-yet" in "No chart yet." => time(it.facts.time);
    /// its age in weeks
    "age" = "4-7" in "@2026-05-01.md\nTides come.\n@2026-06-01.md\nWinds." => it.age.map(roughly);
    /// it is in the newest note on where the work stands
    "newest-status" in "---\nagent-wiki: status\ndate: 2026-06-15\n---\nTides." => matches!(it.profile.role, Role::Status | Role::Journal) && it.age == Some(0);
    /// the later releases in its changelog
    "later-releases" = "1" in "@CHANGELOG.md\n## 1.1.0\n## 1.0.0\nTides." => it.later_releases().map(roughly);
    /// it is on the project's own front page, in the part
    "front-page" = "other" in "@README.md\nTides." => (it.profile.role == Role::Overview && !it.block.note().path().contains('/')).then(|| part(it.facts.part).unwrap_or("other"));
    /// it is in a past note, and its part there is
    "past-part" = "focus" in "@archive/a.md\n## Next steps\nTides." => (!it.note.validity.is_current()).then(|| part(it.facts.part).unwrap_or("other"));
    /// it is in a past note of the role
    "past-role" = "changelog" in "@archive/CHANGELOG.md\nTides." => (!it.note.validity.is_current()).then(|| it.profile.role.name());
    /// its words that another note tells of as done
    "done-elsewhere" = "all" in "Offline charts.\n@b.md\nAdded offline charts." => it.done.and_then(|done| share(done.shared, it.uses.len()));
    /// its words that a later statement has
    "retold-later" = "all" in "@2026-05-01.md\nOffline charts.\n@2026-06-01.md\nOffline charts." => it.later.and_then(|later| share(later.shared, it.uses.len()));
    /// its words that other current notes use
    "in-current-notes" = "all" in "Tides.\n@b.md\nTides." => words_in(it, |word| word.current_notes > it.note.validity.is_current().into());
    /// its words that an overview or a file for agents uses
    "on-front-pages" = "all" in "Tides.\n@README.md\nTides." => words_in(it, |word| word.front_pages > (it.profile.role == Role::Overview || it.profile.is_for_agents).into());
    /// its words that many notes use
    "common" = "all" in "Tides.\n@b.md\nTides.\n@c.md\nTides.\n@d.md\nTides.\n@e.md\nTides." => words_in(it, |word| word.notes >= 5);
    /// its telling words
    "terms" = "2-3" in "Spring tides." => roughly(it.uses.len());
}

fn words_in(it: &Subject<'_>, is_one: impl Fn(&Use) -> bool) -> Option<&'static str> {
    share(it.uses.iter().filter(|word| is_one(word)).count(), it.uses.len())
}

fn note_standing(it: &Subject<'_>) -> &'static str {
    match it.note.score {
        _ if it.note.is_outright && !it.note.validity.is_current() => "surely-past",
        15.. => "very-likely-past",
        1.. => "likely-past",
        -15.. => "likely-current",
        _ => "very-likely-current",
    }
}

fn part(part: Part) -> Option<&'static str> {
    Some(match part {
        Part::Other => return None,
        Part::StartingPoint => "starting-point",
        Part::Background => "background",
        Part::Overview => "overview",
        Part::Focus => "focus",
        Part::Rules => "rules",
        Part::Commands => "commands",
    })
}

fn time(time: Time) -> Option<&'static str> {
    Some(match time {
        Time::Timeless => return None,
        Time::Done => "done",
        Time::NotYet => "not-yet",
        Time::AtPresent => "so-at-present",
    })
}
