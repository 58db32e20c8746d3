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
fn a_heading_in_the_singular_names_one_entry() {
    check(
        "# Harbour
## The rotation bug ⇒ bug record
- The chart turns the wrong way.
- It happens on tablets only.
## Why SQLite over flat files ⇒ decision record
A power cut cannot tear it.
## Why the sea is salty
Rivers bring minerals.
## Payments (decided in May) ⇒ decision active record
The marina bills the skippers.
## Recommendation ⇒ decision proposed record
Buy a second sensor.
## Rule 2: Log each alert ⇒ decision record
So that we can prove it was sent.",
    );
}

#[test]
fn an_rfc_and_a_post_mortem_are_one_entry_each() {
    check_all(&[
        (
            "text/0004.md",
            "- Start date: 2026-05-02\n\n# Offline charts ⇒ decision\n## Summary\nKeep a day of tides.
## Motivation\nThe quay has no signal.\n## Alternatives\nPrint them.",
        ),
        ("text/essay.md", "# Tides\n## Summary\nThe moon pulls.\n## Motivation\nCuriosity."),
        ("may.md", "# Postmortem: silent alerts ⇒ bug resolved\n## Root cause\nA key expired."),
    ]);
}

#[test]
fn in_minutes_a_topic_with_a_ruling_is_a_decision() {
    check(
        "# Meeting 2026-06-10
## Proposal: a watch app ⇒ decision rejected
**Resolution:** Rejected. Few skippers wear one.
## Night alerts ⇒ decision active
- They wake people.

**Resolution:** none between ten and six.
## Dredging
- It starts in May.",
    );
}

#[test]
fn a_record_that_numbers_several_choices_lists_each() {
    check(
        "# ADR 9: The phone app ⇒ decision proposed
Status: proposed
## Decision
1. **Read only.** It changes nothing on the server.
2. **Offline first.** It keeps a day of tides. ⇒ decision proposed
3. **No accounts.** A station code is enough. ⇒ decision proposed
## Consequences
1. **Less support.** Nobody forgets a password.",
    );
}

#[test]
fn a_record_may_have_its_title_among_its_properties() {
    check_file(
        "decisions/0003-files.md",
        "---
title: Keep readings in files ⇒ decision active
---
# Context
There is no database on the pier.
# Decision
One file a day.",
    );
}

#[test]
fn a_bug_may_be_numbered_in_a_series_of_its_own() {
    check("## BUG-API-7: The token outlives the session ⇒ bug\nIt is valid for a day more.");
    check("## TIDE-API-7: The token outlives the session\nIt is valid for a day more.");
}

#[test]
fn a_heading_that_opens_with_a_plural_heads_a_list() {
    check(
        "# Known limitations
## Problems that the spring release leaves behind
- Only one station is read. ⇒ bug
- Charts end at midnight. ⇒ bug
- Alerts are in English. ⇒ bug
## The spring release leaves old charts behind ⇒ bug
- They stay in the cache.
- They are never read.
- They fill the disk.",
    );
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

#[test]
fn a_numbered_heading_over_a_table_of_bugs_groups_them() {
    check(
        "# Known issues
## 2. Parts that are only stubbed
| # | Debt | Where |
|---|---|---|
| 1 | Alerts are only logged | alert.rs | ⇒ bug
| 2 | Export writes nothing | export.rs | ⇒ bug",
    );
}

#[test]
fn each_labelled_decision_after_a_sentence_is_its_own() {
    check(
        "We decided to launch in May. ⇒ decision phrase

Decision: use pnpm. ⇒ decision label

Why: it is faster.

Decision: drop the watch app. ⇒ decision label",
    );
}
