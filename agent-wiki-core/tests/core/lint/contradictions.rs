//! The rules about notes that disagree, and the callout that pages show for them.

use super::check;
use crate::graph::project_at;
use crate::support::{page, project};
use agent_wiki_core::internal::Settings;

/// Checks two notes that each hold one decision, on line 3.
#[track_caller]
fn check_pair(rule: &str, (one, other): (&str, &str), expected: &[&str]) {
    let [one, other] = [one, other].map(|text| format!("# Decisions\n\n- {text}\n"));
    check(rule, &[("a.md", &one), ("b.md", &other)], expected);
}

#[test]
fn two_values() {
    for pair in [
        ("The request timeout is 30 seconds.", "Set the request timeout to 2 minutes."),
        (
            "Cache tide tables for six hours, because calls are few.",
            "Cache tide tables for 12 hours.",
        ),
        ("Use Node 18.", "We will use Node 20."),
        ("`max_retries = 3`", "`max_retries = 5`"),
        ("Set `log_level` to `debug`.", "Set `log_level` to `info`."),
        ("The API listens on port 8080.", "The API listens on port 9090."),
        ("Max upload size: 10 MB", "Max upload size: 1 GB"),
        ("潮汐表缓存 6 小时", "潮汐表缓存 12 小时"),
    ] {
        check_pair("two-values", pair, &["a.md:3 vs b.md:3"]);
    }
}

#[test]
fn two_values_passes_near_misses() {
    for pair in [
        ("The request timeout is 60 seconds.", "The request timeout is 1 minute."),
        ("The read timeout is 30 seconds.", "The write timeout is 60 seconds."),
        ("Support Node 18.", "Support Node 20."),
        ("Phase 1 ships the charts.", "Phase 2 ships the charts."),
        ("Freeze the schema on 2026-06-15.", "Freeze the schema on 2026-06-16."),
        ("The cache is small.", "The cache is shared."),
        ("~~The request timeout is 30 seconds.~~", "The request timeout is 60 seconds."),
        ("Use Redis. The lifetime is 5 minutes.", "Use a CDN. The lifetime is 60 minutes."),
    ] {
        check_pair("two-values", pair, &[]);
    }
}

#[test]
fn entries_about_different_things_do_not_clash() {
    let text =
        "# Decisions\n\n## Staging\n\n- Run 2 workers.\n\n## Production\n\n- Run 8 workers.\n";
    check("two-values", &[("a.md", text)], &[]);
    let [two, eight] = [2, 8].map(|count| format!("# Decisions\n\n- Run {count} workers.\n"));
    check("two-values", &[("api/README.md", &two), ("web/README.md", &eight)], &[]);
    let dated = text.replace("Staging", "Update - 2026-05-01").replace("Production", "2026-06-15");
    check("two-values", &[("a.md", &dated)], &["a.md:5 vs a.md:9"]);
}

#[test]
fn negated_statement() {
    for pair in [
        ("Use Redis for sessions.", "Don't use Redis for sessions, since it forgets."),
        ("We always retry failed uploads.", "Never retry failed uploads."),
        ("The API requires a token.", "The API does not require a token."),
        ("Wir speichern Passwörter im Browser.", "Wir speichern Passwörter nicht im Browser."),
    ] {
        check_pair("negated-statement", pair, &["a.md:3 vs b.md:3"]);
    }
    for pair in [
        ("Use Redis for sessions.", "Do not use Redis for queues."),
        ("The app calls the API.", "The API never calls the app."),
        ("Never retry failed uploads.", "Do not retry failed uploads."),
        ("Retry failed uploads.", "Do not retry failed uploads on a metered link."),
    ] {
        check_pair("negated-statement", pair, &[]);
    }
}

const THIRTY: (&str, &str) = ("a.md", "# Decisions\n\n- The request timeout is 30 seconds.\n");
const SIXTY: &str = "# Decisions\n\n- The request timeout is 60 seconds.\n";

#[test]
fn pages_show_both_sides_under_a_callout_unless_the_rule_is_off() {
    let files = [THIRTY, ("b.md", SIXTY)];
    let index = page(&project(&files), "DECISIONS_INDEX.md");
    assert!(index.contains("> [!conflict]"), "{index}");
    assert_eq!(index.matches("> - The request timeout is").count(), 2, "{index}");
    let config = Settings::parse("[lint]\ntwo-values = \"off\"").unwrap().config;
    assert!(!page(&project_at(None, config, &files), "DECISIONS_INDEX.md").contains("[!conflict]"));
}

#[test]
fn a_captured_entry_is_reported_but_casts_no_doubt_on_a_page() {
    let files = [THIRTY, ("Agent Wiki/INBOX/b.md", SIXTY)];
    check("two-values", &files, &["Agent Wiki/INBOX/b.md:3 vs a.md:3"]);
    assert!(!page(&project(&files), "DECISIONS_INDEX.md").contains("[!conflict]"));
}

#[test]
fn open_and_fixed() {
    let open = "# Bugs\n\n- The tide chart flickers at dusk.\n";
    let fixed = ("Release.md", "# Fixed bugs\n\n- The tide chart flickers at dusk.\n");
    check("open-and-fixed", &[("Bugs.md", open), fixed], &["Bugs.md:3 vs Release.md:3"]);
    check("open-and-fixed", &[("Bugs.md", &open.replace("dusk", "noon")), fixed], &[]);
    let both = format!("{open}\n{}", fixed.1);
    check("open-and-fixed", &[("Bugs.md", &both)], &["Bugs.md:3 vs Bugs.md:7"]);
    check("open-and-fixed", &[("Bugs.md", &both.replacen("\n", "\n\n## The worst\n", 1))], &[]);
    let fixed_later = ("2026-06-15.md", fixed.1);
    check("open-and-fixed", &[("2026-05-01.md", open), fixed_later], &[]);
}

#[test]
fn a_solution_contradicts_an_open_bug_only_with_a_status() {
    let bug = |rest: &str| format!("# Bugs\n\n## BUG-7: The tide chart flickers\n\n{rest}\n");
    let open = bug("Status: open");
    for (rest, expected) in [
        ("Status: fixed", &["a.md:3 vs b.md:3"][..]),
        ("**Solution:** Turn the brightness down.", &[]),
    ] {
        check("open-and-fixed", &[("a.md", &open), ("b.md", &bug(rest))], expected);
    }
}

#[test]
fn superseded_but_accepted() {
    let old = |status| {
        format!("# 3. Use flat files\n\n## Status\n\n{status}\n\n## Decision\n\nWe keep files.\n")
    };
    let new = "# 7. Use SQLite\n\n## Status\n\nAccepted. Supersedes ADR 3.\n\n## Decision\n\nWe keep a database.\n";
    let check_with = |status, expected| {
        let files = [("adr/0003-files.md", &*old(status)), ("adr/0007-sqlite.md", new)];
        check("superseded-but-accepted", &files, expected);
    };
    check_with("Accepted", &["adr/0003-files.md:1 vs adr/0007-sqlite.md:1"]);
    check_with("Superseded by ADR 7", &[]);
}

#[test]
fn pending_conflict() {
    for text in ["> [!conflict] Berths\n> 40 or 60?", "> [!CONFLICT]- Not resolved\n> Status: open"]
    {
        check("pending-conflict", &[("a.md", text)], &["a.md:1"]);
    }
    for text in [
        "> [!conflict] Berths (resolved)\n> 40 or 60?",
        "> [!conflict] Berths\n> 40 or 60?\n> **Status:** resolved",
        "> [!conflict]\n> Not applicable",
        "> [!warning] A conflict",
        "```\n> [!conflict] Berths\n```",
    ] {
        check("pending-conflict", &[("a.md", text)], &[]);
    }
}

#[test]
fn an_entry_that_is_not_current_clashes_with_none() {
    let past = format!("---\nagent-wiki: historical\n---\n{SIXTY}");
    check("two-values", &[THIRTY, ("b.md", &past)], &[]);
}

#[test]
fn duplicate_number() {
    let record = |title: &str| {
        format!("# {title}\n\n## Status\n\nAccepted\n\n## Decision\n\nWe will use {title}.\n")
    };
    let (paper, orders) = (record("thermal paper"), record("one Postgres database"));
    let pair = |one, other, expected: &[&str]| {
        check("duplicate-number", &[(one, &paper), (other, &orders)], expected);
    };
    pair("adr/0004-a.md", "adr/4-b.md", &["adr/4-b.md:1 vs adr/0004-a.md:1"]);
    pair("adr/ADR-04 a.md", "adr/adr_4_b.md", &["adr/adr_4_b.md:1 vs adr/ADR-04 a.md:1"]);
    for (one, other) in [
        ("adr/0004-a.md", "adr/0005-b.md"),
        ("api/adr/0004-a.md", "web/adr/0004-b.md"),
        ("adr/ADR-4-a.md", "adr/RFC-4-b.md"),
        ("adr/0004-a.md", "adr/0004b-c.md"),
        ("adr/4.1-a.md", "adr/4.2-b.md"),
        ("adr/0004-a.md", "adr/0004-a.de.md"),
        ("adr/2026-06-15-a.md", "adr/2026-06-15-b.md"),
    ] {
        pair(one, other, &[]);
    }
    check("duplicate-number", &[("1-a.md", "# Tides\n\nTwo."), ("1-b.md", "# Winds\n\nFew.")], &[]);
}
