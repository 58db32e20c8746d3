//! How much of a note one entry is.

use super::{check, check_all, check_file};
use agent_wiki_core::Project;

fn spans(project: &Project) -> Vec<(usize, usize)> {
    project.entries().iter().map(|it| (it.line(), it.end_line())).collect()
}

#[test]
fn a_bullet_keeps_its_wrapped_lines_and_its_children() {
    let project = check(
        "# Decisions
- Cache tide tables for six hours, because the provider ⇒ decision
  allows 100 calls a day.
  - Visitors get the same copy.
- Show local time. ⇒ decision",
    );
    assert_eq!(spans(&project), [(2, 4), (5, 5)]);
}

#[test]
fn each_row_and_each_paragraph_is_one() {
    check(
        "# Harbour
## Decisions
| Date | Choice | Why |
|---|---|---|
| 2026-06-15 | Cache tide tables | 100 calls a day | ⇒ decision 2026-06-15
| 2026-06-16 | Show local time | Visitors keep their own | ⇒ decision 2026-06-16
## Known issues
The chart flickers at dusk on older phones. ⇒ bug

Alerts come twice when the clocks change. ⇒ bug",
    );
}

#[test]
fn a_heading_that_names_one_thing_owns_its_fields() {
    let project = check(
        "# Harbour
## Alerts come twice ⇒ bug resolved record
- **Symptom:** two pushes arrive at once.
- **Cause:** two pollers ran.
- **Fix:** added a lock.
## Alerts
- **When:** an hour before the gate closes.
- **Where:** on each phone.",
    );
    assert_eq!(spans(&project), [(2, 5)]);
}

#[test]
fn an_adr_is_one_decision_in_any_of_its_forms() {
    let nygard = "# 1. Keep SQLite ⇒ decision active 2026-05-02
Date: 2026-05-02
## Status
Accepted
## Context
- Files tear on a power cut.
## Decision
We will keep one database for each station.
## Consequences
- Backups need a snapshot.";
    let madr = "---\nstatus: proposed\n---\n# Push alerts ⇒ decision proposed
## Context and Problem Statement
How do skippers learn that the gate closes?
## Considered Options
- SMS
- Push
## Decision Outcome
Chosen option: \"Push\", because it is free.
## Pros and Cons of the Options
### SMS
- Good, because it needs no app.";
    let log4brains = "# Chart in metres ⇒ decision rejected 2026-05-04
- Status: rejected
- Date: 2026-05-04
## Decision Outcome
Show metres only.";
    let y_statement = "# Harbour
In the context of the chart, facing slow phones, we decided for SVG to achieve sharp lines. ⇒ decision";
    let many = "# Log
## ADR-010: Poll once a minute ⇒ decision active
**Decision:** one reading a minute.
## ADR-011: Drop the watch app ⇒ decision proposed
**Status:** Proposed";
    check_all(&[
        ("doc/0001-sqlite.md", nygard),
        ("doc/push.md", madr),
        ("adr/20260504-metres.md", log4brains),
        ("doc/svg.md", y_statement),
        ("doc/log.md", many),
    ]);
}

#[test]
fn a_pasted_prompt_is_whole() {
    let project = check_file(
        "Prompts.md",
        "# Prompts
## Daily summary ⇒ prompt
Read today's readings, and then:

- name the lowest water
- name each silent sensor",
    );
    assert_eq!(spans(&project), [(2, 6)]);
}

#[test]
fn logseq_outlines_and_kanban_boards_are_read() {
    check(
        "- ## Decisions
\t- Cache tide tables for six hours ⇒ decision
\t  id:: 64f1c2aa-0001
- ## Shopping
\t- A longer cable",
    );
    check_file(
        "Bugs.md",
        "---\nkanban-plugin: basic\n---
## To do
- [ ] The chart flickers at dusk ⇒ bug open
## Done
- [ ] Alerts come twice ⇒ bug resolved",
    );
}
