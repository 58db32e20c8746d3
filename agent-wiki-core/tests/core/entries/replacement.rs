//! Every way of replacing a decision that we know, each beside a near miss.

use super::{check, check_all, texts};
use crate::support::page;

const OLD: &str = "# 3. Store readings in flat files ⇒ decision STATUS
Date: 2026-01-11
## Status
Accepted
## Decision
We will append each reading to a file.";

/// ADR 3 says that it is accepted, and ADR 7 opens with `head`.
#[track_caller]
fn adr_3_is(status: &str, properties: &str, head: &str) -> agent_wiki_core::Project {
    let new = format!(
        "{properties}# 7. Store readings in SQLite ⇒ decision\n{head}\n## Decision\nOne database."
    );
    check_all(&[
        ("adr/0003-files.md", &OLD.replace("STATUS", status)),
        ("adr/0007-sqlite.md", &new),
    ])
}

#[test]
fn a_later_record_retires_an_earlier_one() {
    for head in [
        "Supersedes ADR 3.",
        "**Supersedes:** ADR-003",
        "## Status\nAccepted. Supersedes [3. Flat files](0003-files.md)",
        "- Status: accepted\n- Replaces: [[0003-files]]",
        "This decision replaces ADRs 2 and 3.",
        "| Status | Accepted |\n|---|---|\n| Supersedes | ADR-0003 |",
        "## Supersedes\n- ADR-3",
        "This reverses the decision of 2026-01-11.",
        "It overrides \"Store readings in flat files\".",
        "Ersetzt ADR 3.",
        "Заменяет ADR-3.",
        "取代 ADR-3。",
    ] {
        adr_3_is("superseded", "", head);
    }
    for properties in ["supersedes: ADR-3", "supersedes: [3]", "replaces: \"[[0003-files]]\""] {
        adr_3_is("superseded", &format!("---\n{properties}\n---\n"), "");
    }
}

#[test]
fn a_mention_a_part_a_plan_or_a_proposal_retires_nothing() {
    for head in [
        "See ADR 3.",
        "Amends ADR 3.",
        "This does not supersede ADR 3.",
        "Partially supersedes ADR 3.",
        "Supersedes the naming scheme of ADR 3.",
        "Supersedes ADR 3's naming scheme.",
        "If it works out, it supersedes ADR 3.",
        "It replaces 3 scripts.",
        "It supersedes the Phase 3 plan.",
        "This text supersedes the 2026-01-11 version.",
        "Status: proposed\n\nSupersedes ADR 3.",
    ] {
        adr_3_is("active", "", head);
    }
}

#[test]
fn the_two_link_to_each_other() {
    let index = page(&adr_3_is("superseded", "", "Supersedes ADR 3."), "DECISIONS_INDEX.md");
    let (current, dead) = index.split_once("## No longer current").unwrap();
    assert!(current.contains("Replaces [ADR 3](../adr/0003-files.md)"), "{index}");
    assert!(dead.contains("Superseded by [ADR 7](../adr/0007-sqlite.md)"), "{index}");
    assert!(!current.contains("flat files"), "{index}");
}

#[test]
fn a_record_says_that_it_was_replaced() {
    for (status, words) in [
        ("superseded", "Status: Superseded by ADR 7"),
        ("superseded", "Status: ~~Accepted~~ Deprecated"),
        ("superseded", "Status: accepted, later reversed"),
        ("superseded", "## Status\nAccepted\n\nSuperseded by [7. SQLite](0007-sqlite.md)"),
        ("superseded", "> **Superseded** by ADR 7."),
        ("superseded", "> [!warning] Obsolete\n> See ADR 7."),
        ("superseded", "> This decision has been superseded by ADR 7."),
        ("superseded", "**Update 2026-05-02:** replaced by SQLite."),
        ("superseded", "**Superseded by:** ADR 7"),
        ("rejected", "Status: Withdrawn"),
        ("active", "**Superseded by:** none"),
        ("active", "Status: Accepted (will be superseded if we grow)"),
        ("active", "The old cron job is replaced by a timer."),
    ] {
        let note = format!("# 3. Flat files ⇒ {status}\n{words}\n## Decision\nAppend to a file.");
        check_all(&[("adr/0003-files.md", &note)]);
    }
}

#[test]
fn its_name_its_folder_or_its_properties_say_so() {
    let body = "\n## Decision\nAppend to a file.";
    check_all(&[
        ("adr/1.md", &format!("# ADR 1: Flat files (superseded) ⇒ superseded{body}")),
        ("adr/2.md", &format!("# ~~ADR 2: CSV files~~ ⇒ superseded{body}")),
        ("adr/3.md", &format!("# [DEPRECATED] ADR 3: XML files ⇒ superseded{body}")),
        ("adr/4.md", &format!("---\nsuperseded_by: ADR-9\n---\n# ADR 4: JSON ⇒ superseded{body}")),
        ("adr/5.md", &format!("---\nsuperseded_by: null\n---\n# ADR 5: YAML ⇒ active{body}")),
        ("adr/6.md", &format!("# ADR 6: Remove deprecated calls ⇒ active{body}")),
        ("adr/superseded/7.md", &format!("# ADR 7: INI files ⇒ superseded{body}")),
    ]);
}

#[test]
fn an_index_of_records_says_so() {
    check_all(&[
        ("adr/0003-files.md", &OLD.replace("STATUS", "superseded")),
        (
            "adr/README.md",
            "# Decisions\n| ADR | Status |\n|---|---|\n| [3](0003-files.md) Flat files | Superseded |",
        ),
    ]);
}

#[test]
fn each_folder_counts_its_own_records() {
    let new = "# 7. SQLite ⇒ active\nSupersedes ADR 3.\n## Decision\nOne database.";
    check_all(&[
        ("app/adr/0003-files.md", &OLD.replace("STATUS", "active").replace("a file", "a log")),
        ("server/adr/0003-files.md", &OLD.replace("STATUS", "superseded")),
        ("server/adr/0007-sqlite.md", new),
    ]);
}

#[test]
fn a_later_switch_retires_the_choice_that_it_leaves() {
    let project = check(
        "# Decisions
- 2026-01-10: Use MySQL for the readings, because the marina runs one. ⇒ superseded
- 2026-03-02: Switch from MySQL to SQLite, since nobody backs it up. ⇒ superseded
- 2026-06-15: Replace SQLite with DuckDB. ⇒ active",
    );
    assert_eq!(project.entries().len(), 3);
    check(
        "# Entscheidungen
## ADR 1: Wir nutzen Redis ⇒ superseded
Schnell genug.
## ADR 2: Wechsel von Redis zu Valkey ⇒ active
Wegen der Lizenz.",
    );
}

#[test]
fn a_heading_that_returns_among_the_superseded_is_one_dead_decision() {
    let project = check(
        "# Decision log
## Active
### D-2: Send alerts by SMS
Everyone has a phone.
### D-3: Send alerts by mail ⇒ active
It is free.
## Superseded
### D-2: Send alerts by SMS ⇒ superseded
It cost too much.",
    );
    assert_eq!(texts(&project).len(), 2);
}

#[test]
fn a_choice_that_follows_a_struck_one_holds_without_it() {
    let project = check(
        "# Decisions
- ~~Use yarn~~ Use pnpm, because it is faster. ⇒ active
- ~~Tabs~~ → spaces ⇒ active
- Cache for ~~six~~ twelve hours. ⇒ active
- ~~Poll hourly~~ → see ADR 7 ⇒ superseded
- ~~Keep a watch app~~ → dropped ⇒ decision
- Style with a framework ⇒ superseded
  - Update: dropped this, plain CSS now",
    );
    let current = ["Use pnpm, because it is faster.", "spaces", "Cache for twelve hours."];
    assert_eq!(texts(&project)[..3], current);
    assert_ne!(project.entries()[4].status(), project.entries()[0].status());
}

#[test]
fn a_superseded_note_holds_nothing_current() {
    let body = "## Decisions\n- Poll hourly. ⇒ superseded\n## Architecture\n- One daemon polls.";
    check(&format!("---\nstatus: deprecated\n---\n{body}"));
    check(&format!("# Plan\n**Status:** superseded by the spring plan\n{body}"));
    check(&format!(
        "---\nstatus: draft\n---\n{} ⇒ architecture",
        body.replace("superseded", "active")
    ));
}
