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
fn fragments_and_schemas_are_one_entry_with_their_heading() {
    let project = check(
        "# Architecture
## Phone app ⇒ architecture series
- chart
- alert settings
## Readings table ⇒ architecture series
| Column | Type |
|---|---|
| depth | real |
| taken_at | text |
## Server
- **Poller**: reads each sensor once a minute ⇒ architecture
- **Alerts**: sends a push before the gate closes ⇒ architecture",
    );
    assert_eq!(project.entries()[0].text(), "Phone app: chart; alert settings");
}

#[test]
fn rules_too_long_for_one_line_stay_apart() {
    let rule =
        |it: &str| format!("1. Run the {it} checks before each commit, and paste what they print.");
    let note = |count, mark: &str, first: &str| {
        let names = ["tide", "wind", "chart", "alert", "import", "export", "backup"];
        let rules: Vec<_> = names[..count].iter().map(|it| rule(it) + mark).collect();
        format!("Before you push:{first}\n\n{}", rules.join("\n"))
    };
    check_file("AGENTS.md", &note(2, "", " ⇒ prompt series"));
    check_file("AGENTS.md", &note(7, " ⇒ prompt agent-rule", ""));
}
