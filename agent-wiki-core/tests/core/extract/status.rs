//! Whether an entry still holds, by what its own note says.

use super::{check, check_all, check_file};

#[test]
fn marks_on_a_bug() {
    check(
        "# Bugs
- [x] The clock drifts. ⇒ resolved
- [ ] The pump stalls. ⇒ open
- ~~The chart flickers.~~ ⇒ resolved
- The ~~north~~ south sensor sticks. ⇒ open
- ✅ Alerts come twice. ⇒ resolved
- The menu overflows (fixed in 1.2). ⇒ resolved
- The gate reads open. FIXED ⇒ resolved
- The log grows - resolved next day ⇒ resolved
- The fixed width font is too small. ⇒ open
- The forecast is empty ⇒ resolved
  - Fixed on 2026-06-15 by a retry.",
    );
}

#[test]
fn a_negation_or_a_condition_keeps_an_entry_alive() {
    check(
        "# Harbour
## Bugs
- The clock drifts (not yet fixed). ⇒ open
- The pump stalls; it will be fixed in 2.0. ⇒ open
- The chart flickers (partially fixed). ⇒ open
## Decisions
- Keep SQLite. It will be superseded if we add a second marina. ⇒ active
- Keep push alerts (not superseded). ⇒ active",
    );
}

#[test]
fn a_parent_heading_gives_its_status() {
    check(
        "# Harbour
## Bugs
### Fixed
- The clock drifts. ⇒ bug resolved
- The pump stalls (reopened). ⇒ bug open
### Open
- The chart flickers. ⇒ bug open
## Rejected ideas
- A watch app. ⇒ decision rejected
## Answered questions
- Metres or feet? Metres. ⇒ question resolved ⇒ decision answer",
    );
}

#[test]
fn a_field_a_column_or_a_property_gives_the_status() {
    check(
        "# Bugs
| Bug | Status |
|---|---|
| The clock drifts | Fixed | ⇒ resolved
| The pump stalls | Not fixed | ⇒ open
## The chart flickers at dusk ⇒ open
**Status:** investigating

**Fix:** redraw less often.
## Alerts come twice on Sundays ⇒ resolved
Status: closed",
    );
    check_all(&[
        ("bugs/a.md", "---\nstatus: fixed\n---\n# The clock drifts ⇒ resolved\nBy an hour."),
        ("bugs/b.md", "---\nstatus: open\n---\n# The pump stalls ⇒ open\nWhen cold."),
    ]);
}

#[test]
fn an_answer_closes_a_question() {
    check(
        "# Open questions
- Metres or feet? ⇒ resolved ⇒ decision
  - Answer: metres.
- Who recalibrates the sensors? ⇒ open
  - Answer: TBD
- Do we need a watch app? ⇒ open
  - Perhaps next year.",
    );
}

#[test]
fn a_proposed_fix_closes_no_bug() {
    check(
        "# Known issues
## The clock drifts after a power cut ⇒ open
**Proposed fix:** ask a time server.
## The pump stalls when it is cold ⇒ open
**Workaround:** warm it up.",
    );
}

#[test]
fn struck_architecture_and_rules_are_left_out() {
    check_all(&[
        (
            "Architecture.md",
            "- ~~Readings lie in flat files.~~\n- Readings lie in SQLite. ⇒ architecture",
        ),
        ("AGENTS.md", "- ~~Never touch the poller.~~\n- Never cut a release. ⇒ prompt"),
    ]);
}

#[test]
fn fixed_as_an_adjective_closes_nothing() {
    check(
        "# Bugs\n- Fixed brush size, with no way to change it. ⇒ open\n- Fixed the brush. ⇒ resolved",
    );
}

#[test]
fn a_word_deep_in_a_status_leaves_a_decision_in_force() {
    check(
        "# Decisions
## Poll the gauge ⇒ active
Status: used for all remaining stations
## Push from the gauge ⇒ proposed
Status: still pending",
    );
}

#[test]
fn a_solution_elsewhere_does_not_close_a_bug_that_says_it_is_open() {
    let solved = "# Bugs\n## Tide chart skips midnight ⇒ resolved\nSolution: round the hour down.";
    check_all(&[
        ("a.md", solved),
        ("b.md", "# Bugs\n## Tide chart skips midnight ⇒ open\nStatus: unresolved"),
        ("c.md", "# Bugs\n- The tide chart skips midnight. ⇒ resolved"),
    ]);
}

#[test]
fn a_guide_that_tells_its_reader_what_to_check_lists_open_troubles() {
    check(
        "# Troubleshooting
## No readings arrive ⇒ open
- Cause: the cable is loose
- Solution: check the cable
## Readings arrive twice ⇒ resolved
- Cause: two pollers ran
- Solution: the poller now takes a lock",
    );
}

#[test]
fn a_changelog_tells_of_fixes_that_are_done() {
    check_file("CHANGELOG.md", "- Fix the clipped chart legend ⇒ bug resolved");
    check_file("Plan.md", "- Fix the clipped chart legend ⇒ bug open");
}

#[test]
fn a_tick_in_a_later_cell_closes_a_bug() {
    check(
        "# Bugs
| Bug | File | Sprint |
|---|---|---|
| The legend is clipped | chart.rs | S3 ✅ Fixed on Monday, by widening the margin | ⇒ resolved
| The axis is mirrored | axis.rs | S4, once the margin has been widened again | ⇒ open",
    );
}

#[test]
fn what_is_fixed_at_a_value_is_still_a_bug() {
    check(
        "# Bugs
- The timeout is fixed at 30 s, so large uploads fail. ⇒ open
- The host is resolved only once, so failover breaks. ⇒ open
- The header is fixed and covers the first chart. ⇒ open
- The legend was clipped, which is fixed. ⇒ resolved
- The mirrored axis is fixed in the spring release. ⇒ resolved",
    );
}

#[test]
fn a_bug_that_came_back_is_open() {
    check(
        "# Bugs
- Uploads fail. Was fixed in 1.2, regressed in 1.3. ⇒ open
- Alerts go out twice (FIXED, but came back 2026-04-01) ⇒ open
- [x] Depths go negative at ebb ⇒ open
  - reopened 2026-04-02, still happens
- [x] Charts end at noon. Regressed in 1.3, fixed in 1.4. ⇒ resolved
- [x] The dismissed banner came back after a reload ⇒ resolved
- [x] The map is blank. It never came back. ⇒ resolved",
    );
}
