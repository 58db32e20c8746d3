//! What is no entry, though it stands under a keyword or holds one.

use super::{check, check_all, check_file};

#[test]
fn context_drivers_and_options_are_background() {
    check(
        "# Decisions
- Cache tide tables for six hours. ⇒ decision
## Decision drivers
- The provider allows 100 calls a day.
## Options considered
- Pay for a larger plan.
## Pros and cons
- A cache can be stale.",
    );
}

#[test]
fn contents_agendas_and_further_reading_only_point() {
    check(
        "# Known issues
- [The chart](#the-chart)
## Agenda
- Walk through the open bugs.
## The chart
- It flickers at dusk. ⇒ bug
## See also
- The provider's status page lists its outages.",
    );
    check("# Harbour\n## Architecture\n- [[Sensors]]\n- [[Poller]]\n- [[Alert queue]]");
}

#[test]
fn filler_and_templates_say_nothing() {
    check(
        "# Harbour
## Known issues
- None so far.
- (No active bugs documented yet)
## Decisions
- [Describe the decision]
- TBD
## Open questions
- Link:",
    );
    check_all(&[("adr/template.md", "# Title\n## Decision\nWe will do something.")]);
}

#[test]
fn entries_below_a_note_on_their_format_are_real() {
    check_file(
        "bugs.md",
        "# Bug log
## Format
Give each bug a date, its cause and its fix.
### YYYY-MM-DD - Short title
- **Cause:** why it happened
### 2026-06-15 - Alerts come twice ⇒ bug resolved
- **Cause:** two pollers ran.
- **Fix:** added a lock.",
    );
}

#[test]
fn a_keyword_in_another_sense_is_none() {
    check(
        "# Harbour
## Reporting bugs
- Open an issue with the sensor's number.
## Shell prompt
- It shows the branch in green.
## Test harness
- It replays a day of readings.
## Error handling
- Each failure is logged.",
    );
}

#[test]
fn a_legend_of_priorities_lists_no_bugs() {
    check(
        "# Bugs
## Priority
- P1 - Nobody gets an alert.
- P2 - Some alerts are late.
## Open
- The chart flickers at dusk. ⇒ bug",
    );
}

#[test]
fn a_word_about_the_note_itself_is_none() {
    check(
        "# Open questions
> Purpose: whatever only the harbour master can decide.

This file is read at the start of each week.

## Who recalibrates the sensors? ⇒ question",
    );
}

#[test]
fn clippings_are_never_listed() {
    check_file("raw/forum.md", "# Known issues\n- Their chart flickers at dusk.");
}

#[test]
fn what_each_entry_should_hold_is_a_template() {
    check(
        "# Open questions
Each question should include:

- Its owner
- The day by which it is due

## Tides
- Which datum do the charts use? ⇒ question",
    );
}

#[test]
fn a_footer_in_italics_is_no_entry() {
    check("# Decisions\nPoll once a *minute*. ⇒ decision\n\n*The harbour master keeps these up.*");
}
