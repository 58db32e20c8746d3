//! The rules about links, and about their absence.

use super::{check, findings, places};
use crate::graph::IN_VAULT;
use agent_wiki_core::{LintOptions, Severity};

#[test]
fn broken_link() {
    let own = ("Tide Tables.md", "---\naliases: [Almanac]\n---\n");
    let text =
        "[[Tide Tabels]]\n[[Almanac]]\n[a](gone.md)\n[[tide tables]] `[[Gone]]` [a](../out.md)";
    let hints = check("broken-link", &[("a.md", text), own], &["a.md:1", "a.md:2", "a.md:3"]);
    assert_eq!(hints[..2], ["did you mean Tide Tables.md?"; 2]);
    let hints = check("broken-link", &[("a.md", "[[ADR-003]]"), ("ADR-004.md", "A")], &["a.md:1"]);
    assert!(!hints[0].contains("ADR-004"));
}

#[test]
fn broken_link_passes_what_is_private_foreign_or_no_link() {
    let files = [
        ("a.md", "[[Diary]] [[{{title}}]] list[[\"Row\"]] [[a,b]] as shown in [[3]]"),
        ("!Diary.md", ""),
        ("Templates/Meeting.md", "[[Someone]]"),
        ("raw/clipping.md", "[next](page-2.html)"),
        ("Agent Wiki/INBOX/a.md", "[code](src/main.rs)"),
    ];
    check("broken-link", &files, &[]);
    let mut config = agent_wiki_core::Config::default();
    config.add_gitignore("", "*.png\n");
    let project =
        crate::graph::project_at(None, config, &[("a.md", "![[a.png]]"), ("img/a.png", "")]);
    assert_eq!(project.lint(&LintOptions::default()), []);
}

#[test]
fn in_a_vault_a_miss_is_only_not_in_this_project() {
    let (options, files) = (LintOptions::default(), [("a.md", "[[Quay]]\n[[quay]] [[a]]")]);
    assert_eq!(findings("broken-link", IN_VAULT, &options, &files), []);
    assert_eq!(places(&findings("not-in-project", IN_VAULT, &options, &files)), ["a.md:1"]);
    check("not-in-project", &files, &[]);
}

const PLAN: (&str, &str) = (
    "Plan.md",
    "# Plan\n\n## Risks: high & low\n\nText ^r1\n\n### 🌊 Tides\n\n### 🌊 Tides\n\n**Bold**\n\n\
     <a id=\"old\"></a>\n\n## Costs {#money}\n\n- Step ^r2\n  ![[chart.png]]\n",
);

#[test]
fn broken_heading() {
    let text =
        "[[Plan#Cots]]\n[a](Plan.md#gone)\n[[Plan#risks-high--low]]\n[[Plan#Bold]]\n[a](#plan)";
    check(
        "broken-heading",
        &[("a.md", text), PLAN],
        &["a.md:1", "a.md:2", "a.md:3", "a.md:4", "a.md:5"],
    );
    let text = "[[Plan#risks high low]] [[Plan#Plan#🌊 Tides]] [a](Plan.md#risks-high--low) \
        [a](Plan.md#-tides-1) [a](Plan.md#old) [a](Plan.md#money) [a](Plan.md#L3-L5) [a](#) \
        [a](Plan.md#Risks%20high%20low) ![[chart.png#page=3]]";
    check("broken-heading", &[("a.md", text), PLAN, ("chart.png", "")], &[]);
}

#[test]
fn broken_block() {
    check(
        "broken-block",
        &[("a.md", "[[Plan#^r1]] [[Plan#^r2]]\n[[Plan#^r3]]"), PLAN],
        &["a.md:2"],
    );
}

#[test]
fn ambiguous_link() {
    let files = [
        ("a.md", "[[Rota]]\n[[day/Rota]]"),
        ("day/Rota.md", "A"),
        ("night/Rota.md", "A"),
        ("day/b.md", "[[Rota]]"),
    ];
    check("ambiguous-link", &files, &["a.md:1"]);
    check(
        "ambiguous-link",
        &[("a.md", "[[Rota]]"), ("day/Rota.md", "A"), ("!night/Rota.md", "")],
        &[],
    );
}

#[test]
fn orphan() {
    let linked = [("Home.md", "[[Tides]] [[Pumps]]"), ("Tides.md", "[[Pumps]]"), ("Pumps.md", "A")];
    check("orphan", &[&linked[..], &[("Lone.md", "[[Lone]]")]].concat(), &["Lone.md"]);
    let exempt = [("CHANGELOG.md", "A"), ("2026-06-15.md", "A"), ("Agent Wiki/INBOX/a.md", "A")];
    check("orphan", &[linked, exempt].concat(), &[]);
    check("orphan", &[("Tides.md", "A"), ("Pumps.md", "A")], &[]);
}

#[test]
fn missing_from_index() {
    let with_index = |name, text| {
        [
            (name, text),
            ("adr/a.md", "A"),
            ("adr/b.md", "B"),
            ("adr/c.md", "C"),
            ("adr/template.md", "T"),
        ]
    };
    check("missing-from-index", &with_index("adr/index.md", "- [[a]]\n- [[b]]"), &["adr/c.md"]);
    check("missing-from-index", &with_index("adr/index.md", "[[a]] [[b]] [[c]]"), &[]);
    check("missing-from-index", &with_index("README.md", "See [[a]] and [[b]]."), &[]);
}

#[test]
fn wanted_note() {
    let often = "[[Quay]] [[2026-06-15]] ![[map.png]]";
    let files = [
        ("a.md", often),
        ("b.md", "[[Pier]] [[Pier]] [[Pier]] [[quay]]"),
        ("c.md", often),
        ("d.md", often),
    ];
    check("wanted-note", &files, &["a.md:1"]);
}

#[test]
fn unlinked_mention() {
    let with = |text| {
        [
            ("a.md", text),
            ("Tide Cache.md", "[[a]] [[Cache]] [[Next Steps]]"),
            ("Cache.md", "A"),
            ("Next Steps.md", "A"),
        ]
    };
    check(
        "unlinked-mention",
        &with("Line one.\nWe warm the Tide Cache, the Tide Cache."),
        &["a.md:2"],
    );
    for text in [
        "We warm the Tide Cache. See [[Tide Cache]].",
        "We warm `the Tide Cache` and the Cache. See the Next Steps.",
        "We warm the Tide Caches and the Tide Cache Warmer.",
    ] {
        check("unlinked-mention", &with(text), &[]);
    }
}

#[test]
fn in_logseq_a_page_needs_no_file() {
    let files = [("logseq/config.edn", ""), ("pages/a.md", "- [[Idea]]\n- [b](gone.pdf)")];
    check("broken-link", &files, &["pages/a.md:2"]);
}

#[test]
fn test_data_and_templates_fail_no_project() {
    let text =
        "# Tides\n\nWe decided to cache the tables for six hours. See [the rest](gone.md).\n";
    for path in [
        "tests/fixtures/a.md",
        "pkg/parser/testdata/a.md",
        "src/__fixtures__/a.md",
        "src/test/resources/a.md",
        "templates/a.md",
        ".github/ISSUE_TEMPLATE/bug.md",
        "adr/0000-template.md",
    ] {
        check("broken-link", &[(path, text)], &[]);
    }
    for path in ["tests/README.md", "test/e2e/README.md", "docs/testing.md", "CONTRIBUTING.md"] {
        check("broken-link", &[(path, text)], &[&format!("{path}:3")]);
    }
    check("broken-link", &[("index.md", "- [a](gone.md)\n")], &["index.md:1"]);
    let said = |role| format!("---\nagent-wiki: {role}\n---\n{text}");
    check("broken-link", &[("a.md", &said("filler"))], &[]);
    check("broken-link", &[("tests/plans/a.md", &said("plan"))], &["tests/plans/a.md:6"]);

    let key = format!("Key: ghp_{}\n", "a1B2".repeat(9));
    let files = [("a.md", &*key), ("fixtures/a.md", &key)];
    let found = findings("secret", None, &LintOptions::default(), &files);
    let severities: Vec<_> = found.iter().map(|it| it.severity).collect();
    assert_eq!(severities, [Severity::Error, Severity::Warning]);
}
