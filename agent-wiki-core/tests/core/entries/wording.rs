//! An index line stands alone, in the author's words.

use super::{check, check_file, texts};

#[test]
fn a_decision_has_its_choice_and_its_reason() {
    let project = check(
        "# ADR 7: Storage ⇒ decision
## Context
Files tear on a power cut.
## Decision
We will keep one SQLite database for each station.
## Rationale
It survives a power cut.",
    );
    assert_eq!(
        texts(&project),
        [
            "Storage. We will keep one SQLite database for each station. Rationale: It survives a power cut."
        ]
    );
}

#[test]
fn a_bug_has_its_symptom_and_its_fix() {
    let project = check(
        "# Bugs
## Double alerts ⇒ bug
- Symptom: two pushes arrive at once.
- Severity: low
- Fix: added a lock.",
    );
    assert_eq!(texts(&project), ["Double alerts: two pushes arrive at once. Fix: added a lock."]);
}

#[test]
fn a_row_names_its_columns() {
    let project = check(
        "# Decisions\n| Area | Choice | Why |\n|---|---|---|\n| Storage | SQLite | one file | ⇒ decision",
    );
    assert_eq!(texts(&project), ["Storage: SQLite. Why: one file"]);
}

#[test]
fn a_long_entry_is_cut_at_a_sentence() {
    let sentence = "We keep every reading that the sensors on the sill send us. ";
    let project = check(&format!("# Decisions\n- {}⇒ decision", sentence.repeat(20)));
    assert_eq!(texts(&project), [sentence.repeat(6).trim_end()]);
}

#[test]
fn a_non_goal_says_that_it_is_one() {
    let project = check("# Harbour\n## Non-goals\n- A watch app ⇒ decision active");
    assert_eq!(texts(&project), ["Non-goals: A watch app"]);
}

#[test]
fn an_option_that_was_chosen_by_its_number_is_spelled_out() {
    let project = check(
        "# ADR 8: Alerts ⇒ decision\n## Options\n1. SMS\n2. Push, for free\n## Decision\nOption 2.",
    );
    assert_eq!(texts(&project), ["Alerts. Option 2. Push, for free"]);
}

#[test]
fn a_rule_keeps_the_words_above_it_that_forbid_it() {
    let project = check_file(
        "AGENTS.md",
        "## Never
- Push to main. ⇒ prompt
## Conventions
The poller must not:
- Call the push service, because that would hold up the next reading. ⇒ prompt
- Write to any table but `readings`, which it shares with nobody else. ⇒ prompt

Do this instead:
- Queue each alert. ⇒ prompt",
    );
    let openings: Vec<_> = texts(&project).iter().map(|it| &it[..16]).collect();
    assert_eq!(openings[0], "Never: Push to m");
    assert_eq!(openings[1..], ["The poller must ", "The poller must ", "Queue each alert"]);
}

#[test]
fn a_pasted_error_or_command_stands_for_its_field() {
    let project = check(
        "# Bugs\n## Web build ⇒ resolved\n**Error:**\n```\nMissing tide-dom\n```\n**Fix:**\n```sh\nnpm add tide-dom\n```",
    );
    assert_eq!(texts(&project), ["Web build. Missing tide-dom. Fix: npm add tide-dom"]);
}
