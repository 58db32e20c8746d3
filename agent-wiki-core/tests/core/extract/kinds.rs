//! Where an entry's kind comes from: one test for each rule.

use super::{check, check_all, check_file};

#[test]
fn a_keyword_heading_gives_its_kind_to_all_below_it() {
    check(
        "# Harbour
- The marina has two sills.
## Decisions
### Update - 2026-06-15
- Cache tide tables for six hours. ⇒ decision active heading 2026-06-15
### Known issues
- The chart flickers at dusk. ⇒ bug open heading
## Decision engine
- It weighs each berth by its depth.
## Open questions
- Who recalibrates the sensors? ⇒ question open heading
## Project structure
- The poller reads each sensor once a minute. ⇒ architecture heading
## Prompts
- Summarise today's readings in one paragraph. ⇒ prompt heading",
    );
}

#[test]
fn a_bold_line_or_a_lead_in_stands_for_a_heading() {
    check(
        "# Harbour
Key decisions:
- Cache tide tables for six hours. ⇒ decision lead-in

Things to buy:
- A longer cable for the north sensor.

- Known issues
  - The chart flickers at dusk. ⇒ bug lead-in
- Visitors
  - The harbour master came by.

**Open questions**
- Who recalibrates the sensors? ⇒ question",
    );
}

#[test]
fn a_title_a_file_name_a_folder_or_a_property_gives_a_whole_note_its_kind() {
    check_all(&[
        ("a.md", "# Known issues\n- The chart flickers at dusk. ⇒ bug note-title"),
        ("b.md", "# Why we love bugs in the garden pond this year\n- Frogs eat them."),
        ("decisionLog.md", "- Cache tide tables for six hours. ⇒ decision file-name"),
        ("decoys.md", "- Paint the ducks in spring."),
        ("gotchas/Units.md", "# Depths are in feet ⇒ bug folder\nThe sensor ignores its setting."),
        ("photos/Units.md", "# Depths are in feet\nThe marker post shows them."),
        ("c.md", "---\ntype: decision\n---\n# Keep SQLite ⇒ decision property\nIt is enough."),
        ("d.md", "---\ntags: [bug]\n---\n# Pump stalls ⇒ bug property\nOnly when it is cold."),
        ("e.md", "---\ntype: recipe\ntags: [bugs]\n---\n# Salad\nWash the lettuce twice."),
    ]);
}

#[test]
fn a_label_names_the_kind_of_one_block() {
    check(
        "# Harbour
- Decision: keep one offset for each sensor. ⇒ decision label
- **Gotcha** the clock drifts after a power cut. ⇒ bug label
- AGREED to poll once a minute. ⇒ decision label
- Q: who recalibrates the sensors? ⇒ question label
- [bug] Alerts come twice on Sundays. ⇒ bug label
- Q3: ship the phone app.
- Decision makers meet on Monday.
- Architecture: `arm64`

Q: Does it work offline?

A: Yes, for a day.",
    );
}

#[test]
fn a_callout_names_its_kind() {
    check(
        "# Harbour
> [!bug] The chart flickers at dusk ⇒ bug callout

> [!question] Who recalibrates the sensors? ⇒ question callout

> [!question] Does it work offline?
> Yes, for a day.

> [!tip] Bring boots",
    );
}

#[test]
fn a_tag_or_an_inline_field_names_its_kind() {
    check(
        "# Harbour
- Keep one offset for each sensor #decision ⇒ decision tag
- Alerts come twice on Sundays [type:: bug] ⇒ bug tag
- [?] Metres or feet on the chart ⇒ question tag
- The label `#bug` is red in the tracker
- Walked the sill #fieldwork",
    );
}

#[test]
fn an_unmistakable_phrase_counts_anywhere() {
    check(
        "# Harbour
- After the trial we decided to poll once a minute. ⇒ decision phrase
- If we decided to poll faster, the batteries would drain.
- We never agreed to host the charts.
- The length of the cable is still undecided. ⇒ question phrase
- The gate sensor silently drops readings below zero. ⇒ bug phrase
- Did we decide to keep the watch app, and have we agreed to pay for it?",
    );
}

#[test]
fn a_bullet_that_tells_of_a_fix_is_a_bug() {
    check(
        "# Harbour
- Fixed the crash on an empty forecast. ⇒ bug resolved repair
- [ ] Fix the menu on small phones. ⇒ bug open repair
- Fixed width columns read better.",
    );
}

#[test]
fn column_names_give_a_table_its_kind() {
    check(
        "# Harbour
| Symptom | Cause | Fix |
|---|---|---|
| Alerts come twice | Two pollers ran | Added a lock | ⇒ bug resolved columns

| Question | Answer |
|---|---|
| Does it work offline? | For a day |

| Berth | Depth |
|---|---|
| North pontoon | Two metres |",
    );
}

#[test]
fn a_map_of_files_is_architecture() {
    check(
        "# Harbour
- `src/poller.rs`: reads each sensor once a minute ⇒ architecture description
- `src/alerts.rs`: sends a push before the gate closes ⇒ architecture description
## Files changed
- `src/chart.rs`: the axis is labelled in metres
- `src/menu.rs`: the menu fits on small phones",
    );
}

#[test]
fn a_drawing_is_architecture_and_a_command_is_not() {
    check(
        "# Harbour
```mermaid ⇒ architecture diagram
graph LR
  Sensors --> Poller --> SQLite
```
```mermaid
gantt
  Dredging :2026-06-01, 10d
```
## Architecture
```sh
cargo run --release
```",
    );
}

#[test]
fn text_that_addresses_a_model_is_a_prompt() {
    check(
        "# Harbour
```text ⇒ prompt pasted-prompt
You are a harbour pilot. Explain today's tides in two sentences.
```
```text
You have 3 unread alerts for the north pontoon.
```",
    );
}

#[test]
fn in_a_file_for_agents_a_rule_is_a_prompt() {
    let rules = "# Harbour
- Never cut a release. ⇒ prompt agent-rule
- Run the tests before each commit. ⇒ prompt agent-rule
## The marina
- The marina has two sills.";
    check_file("CLAUDE.md", rules);
    check(&rules.replace(" ⇒ prompt agent-rule", ""));
}

#[test]
fn under_a_loose_keyword_a_block_must_bear_the_kind_out() {
    check(
        "# Harbour
## Lessons learned
- The push service fails on an empty title. ⇒ bug open
- The chart library throws on NaN, so we had to filter the readings. ⇒ bug resolved
- Small commits are pleasant to review.
## Chart design
- `Chart` renders one path for each sensor. ⇒ architecture
- Blue looks calmer than red.",
    );
}

#[test]
fn a_lesson_that_gives_an_order_is_a_rule() {
    check_file(
        "lessons.md",
        "# Lessons\n- Never push to main. ⇒ prompt agent-rule\n- Dawn is the best time to test.",
    );
}

#[test]
fn naming_what_won_and_what_lost_is_a_decision() {
    check(
        "# Harbour
- Switched to SQLite because files tear. ⇒ decision phrase
- Keep the offsets in `stations.toml`, not in the code. ⇒ decision phrase
- Use the stairs to reach the office.
- The sensor sends feet instead of metres.",
    );
}

#[test]
fn a_jotted_question_is_open_unless_something_answers_it() {
    check(
        "# Harbour
- Do we need a second poller? ⇒ question phrase
- [ ] Decide whether to drop the watch app ⇒ question phrase
- Does it work offline?
  - For a day.

Before a release, ask yourself:
- Did the tests pass on the boat?",
    );
}

#[test]
fn in_a_to_do_list_a_failure_is_a_bug() {
    let list =
        "- [ ] The export crashes on an empty week ⇒ bug open repair\n- [ ] Add a dark theme";
    check_file("TODO.md", list);
    check(&list.replace(" ⇒ bug open repair", ""));
}

#[test]
fn the_opening_of_a_section_about_a_part_is_architecture() {
    check(
        "# Harbour
## Poller
The poller is a small daemon on the marina's router. ⇒ architecture description
## Alert queue
It holds each alert until the push service takes it. ⇒ architecture description
## Update the server
Run `deploy`, and it reads your settings.
## The marina
The marina is a quiet place in winter.",
    );
}

#[test]
fn an_answer_is_a_decision_and_a_tick_is_not() {
    check(
        "# Open questions
- [x] Metres or feet? Metres, as on the charts. ⇒ question resolved ⇒ decision active answer
- [x] Who pays for the cable? ⇒ question resolved",
    );
}

#[test]
fn a_bold_sentence_in_a_file_for_agents_is_a_rule() {
    check_file(
        "CLAUDE.md",
        "**Migrations go through the owner first.** The pier has no backup. ⇒ prompt agent-rule

**Harbour** is a tide logger.",
    );
}

#[test]
fn a_shouted_order_in_a_memory_bank_is_a_rule() {
    let note = "CRITICAL: NEVER push from the pier's laptop.";
    check_file("memory-bank/brief.md", &format!("{note} ⇒ prompt agent-rule\n\nNever a dull day."));
    check_file("Manual.md", note);
}

#[test]
fn a_dated_line_or_a_fix_within_a_bullet_tells_of_a_repair() {
    check(
        "[2026-06-15 10:00] - Fixed the clipped chart legend ⇒ bug resolved 2026-06-15

Fixed moorings are inspected every spring.

- The build found no compiler. Fix: pin the toolchain. ⇒ bug resolved",
    );
}

#[test]
fn a_table_of_findings_with_their_severity_lists_bugs() {
    check("| Finding | Severity |\n|---|---|\n| The token is logged | high | ⇒ bug columns");
    check("| Finding | Page |\n|---|---|\n| Spring tides run late | 12 |");
}

#[test]
fn the_first_word_of_a_link_is_no_label() {
    check("- [ADR Tools](https://example.com/tools)\n- ADR: keep readings in files ⇒ decision");
}

#[test]
fn a_line_of_a_log_speaks_for_itself_under_any_heading() {
    check(
        "## Recent changes
- [2026-06-14 09:00] Decided to log every gauge fault. ⇒ decision phrase
- [2026-06-14 10:00] Added a chart.
## Open questions/issues
- [2026-06-15 09:00] Fixed `TypeError` bug in the poller. ⇒ bug resolved
- [2026-06-15 10:00] Fixed `DeprecationWarning` by pinning the parser. ⇒ bug resolved
- [2026-06-15 11:00] Wrote the release script.",
    );
}

#[test]
fn a_days_work_on_a_pipeline_is_no_architecture() {
    check("## 2026-06-15: import pipeline\n- `cargo test` passes, and the importer runs.");
    check("## Import pipeline\n- `import` reads the gauge and writes a row. ⇒ architecture");
}

#[test]
fn open_may_follow_questions() {
    check("# Décisions\n## Questions encore ouvertes\n- Le choix du capteur. ⇒ question open");
}

#[test]
fn limits_among_rules_are_rules() {
    check_file("AGENTS.md", "## Limits\n- No commits to the pier's laptop. ⇒ prompt");
    check("## Limits\n- The gauge cannot read below zero. ⇒ bug");
}

#[test]
fn a_label_that_ends_in_fix_tells_of_a_bug_that_is_gone() {
    check(
        "- Bug fix: the legend was clipped. ⇒ bug resolved\n- Bug: the axis is mirrored. ⇒ bug open",
    );
}
