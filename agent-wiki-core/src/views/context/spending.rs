//! The order in which the context spends its budget.

use super::TERSE_BELOW;
use super::gather::Gathered;
use super::line::Line;
use super::line::Part::{self, *};
use crate::select::{Budget, Length, Share};

/// `bytes` is the whole budget.
pub(super) fn spend(
    budget: &mut Budget<impl Fn(usize, usize, Length) -> usize>,
    gathered: &Gathered<'_>,
    bytes: usize,
) {
    let first = |part: Part, most: usize| Share {
        list: part as usize,
        most_lines: most.min(gathered.lines[part as usize].len()),
        most_bytes: bytes / 100 * largest_share(part),
    };
    let all = |part: Part| first(part, usize::MAX);

    budget.admit(&[all(Overview)], Length::Clause);
    if bytes >= TERSE_BELOW {
        budget.lengthen(&[all(Overview)], Length::Medium);
    }
    budget.admit(&[first(Focus, 1)], Length::Clause);
    // Half a rule can be the opposite rule, so they start as sentences.
    budget.admit(&[all(Rules)], Length::Sentence);
    if gathered.has_key_rules {
        budget.lengthen(&[all(Rules)], Length::Whole);
    }

    // Nothing gets longer until every question, decision and bug has a line.
    let current = [Questions, Decisions, Bugs].map(all);
    let brief =
        [Focus, Architecture, Notes].map(|it| Share { most_bytes: bytes / 10, ..first(it, 3) });
    budget.admit(&[current, brief].concat(), Length::Clause);
    if !budget.is_filled(&current) {
        return;
    }

    let is_folder = |line: &&Line| matches!(line, Line::Folder { .. });
    let folders = gathered.lines[Notes as usize].iter().filter(is_folder).count();
    budget.admit(&[first(Architecture, 6), first(Notes, folders + 12)], Length::Clause);
    budget.lengthen(&Part::ALL.map(all), Length::Sentence);
    // These are kept brief however much is left, so that what follows takes no line from them.
    let further = [
        first(Focus, 4),
        first(Architecture, bytes / 500),
        first(Prompts, bytes / 1000),
        first(Notes, folders + bytes / 200),
    ];
    budget.admit(&further, Length::Sentence);
    budget.admit(&[all(Captured)], Length::Sentence);

    budget.lengthen(&[Rules, Questions, Decisions, Bugs].map(all), Length::Medium);
    budget.lengthen(&Part::ALL.map(all), Length::Medium);
    // A note's line has its summary by now, and gets no longer.
    let quoting: Vec<_> = Part::ALL.into_iter().filter(|&it| it != Notes).map(all).collect();
    for length in [Length::Long, Length::Whole] {
        budget.lengthen(&quoting, length);
    }
}

/// In hundredths of the budget.
fn largest_share(part: Part) -> usize {
    match part {
        Focus | Prompts => 15,
        Overview | Captured => 20,
        Rules => 40,
        Questions | Decisions | Bugs | Architecture | Notes => 100,
    }
}
