//! A conflict that the author or an agent wrote down, and nobody settled.

use crate::model::{Finding, Severity};
use crate::note::{Block, BlockKind};
use crate::text::fold::{fold, letters, words};
use crate::views::lint::{LintRule, Survey, quoted};
use crate::vocabulary;

pub(super) const RULE: LintRule = LintRule {
    name: "pending-conflict",
    severity: Severity::Warning,
    summary: "A `> [!conflict]` callout that is not marked resolved",
    check,
};

/// What a template's callout says when there is nothing to say.
const NOTHING: &[&str] = &["", "none", "na", "notapplicable", "noconflict", "noconflicts"];

fn check(survey: &Survey<'_>) -> Vec<Finding> {
    survey.each_note(|_, note| {
        let callouts = note.blocks().filter(|it| it.kind() == BlockKind::Callout);
        let pending = callouts.filter(|it| it.label() == "conflict" && is_pending(*it));
        let findings = pending.map(|callout| {
            let subject = lines(callout).next().unwrap_or_default();
            let message = format!("a conflict is still pending: {}", quoted(subject));
            let hint = "settle it, then remove the callout or add `Status: resolved` to it";
            RULE.finding(note.path(), message, hint).at(callout.line())
        });
        findings.collect()
    })
}

fn lines(callout: Block<'_>) -> impl Iterator<Item = &str> {
    let blocks = [callout].into_iter().chain(callout.descendants());
    blocks.flat_map(|block| block.text().lines()).filter(|line| !line.is_empty())
}

fn is_pending(callout: Block<'_>) -> bool {
    lines(callout).any(|line| !NOTHING.contains(&letters(line).as_str()))
        && !says_settled(callout.text())
        && !lines(callout).any(opens_with_settlement)
}

fn says_settled(text: &str) -> bool {
    let text = fold(text);
    words(&text).any(|word| matches!(word, "resolved" | "settled" | "closed"))
        && !words(&text).any(vocabulary::is_negation)
        && !text.contains(" be ")
}

/// `Resolved on 3 May`, `Status: resolved`, or `Resolution:` with a real one.
fn opens_with_settlement(line: &str) -> bool {
    let line = fold(line);
    let mut words = words(&line);
    match words.next() {
        Some("status") => words.next().is_some_and(says_settled),
        Some("resolution") => words.next().is_some_and(|word| {
            !matches!(
                word,
                "pending" | "tbd" | "todo" | "open" | "unresolved" | "none" | "needed" | "not"
            )
        }),
        first => first.is_some_and(says_settled),
    }
}
