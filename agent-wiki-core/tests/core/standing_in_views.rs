//! Every way to retire or outdate a statement, against every view.

use crate::support::project;
use agent_wiki_core::Standing::{Historical, Retired};
use agent_wiki_core::{ContextOptions, Filter, Project, ReadOptions, Standing};

/// Notes in which `@` is a statement that is not current. A line `=> path` starts a further note.
const WAYS: &[(&str, Standing, &str)] = &[
    ("a ticked bug", Retired, "# Bugs\n\n## 2026-01-05\n\n- [x] @\n"),
    ("a struck decision", Retired, "# Decisions\n\n## 2026-01-05\n\n- ~~@~~\n"),
    ("struck prose", Retired, "# Trip\n\n~~@~~\n"),
    ("a rejected row", Retired, "# Decisions\n\n| Decision | Status |\n|-|-|\n| @ | Rejected |\n"),
    ("a status field", Retired, "# ADR 3: Radio\n\nStatus: superseded\n\n## Decision\n\n@\n"),
    (
        "a status property",
        Retired,
        "---\nstatus: superseded\ndate: 2026-01-05\n---\n# Radio\n\n@\n",
    ),
    ("a marked heading", Retired, "# Radio\n\n## Sending (superseded)\n\n@\n"),
    ("a heading of resolved bugs", Retired, "# Bugs\n\n## Resolved\n\n- @\n"),
    (
        "a later record",
        Retired,
        "# ADR 3: Radio\n\nStatus: accepted\n\n## Decision\n\n@\n\
        => B.md\n# ADR 7: Cable\n\nStatus: accepted. Supersedes ADR 3.\n\n## Decision\n\nLay a cable.\n",
    ),
    (
        "the context of a record",
        Historical,
        "# ADR 3: Radio\n\nStatus: accepted\n\n## Context\n\n@\n\n## Decision\n\nLay a cable.\n",
    ),
    (
        "the owner's word on a decision",
        Historical,
        "---\nagent-wiki: historical\ndate: 2026-01-05\n---\n# Decisions\n\n- @\n",
    ),
    (
        "the owner's word on architecture",
        Historical,
        "---\nagent-wiki: historical\n---\n# Architecture\n\n- @\n",
    ),
    (
        "the owner's word on a rule",
        Historical,
        "---\nagent-wiki: historical\n---\n# Rules for agents\n\n- @\n",
    ),
    (
        "a steering comment",
        Historical,
        "# Bugs\n\n<!-- agent-wiki: historical -->\n## 2026-01-05\n\n- @\n",
    ),
    (
        "a finished plan",
        Historical,
        "---\nagent-wiki: plan\nstatus: done\ndate: 2026-01-05\n---\n# Plan\n\n## Problem\n\n@\n",
    ),
];
const STATEMENT: &str = "The zeppelin carries `src/radio.rs` readings to the [[Pier]] at night.";

fn notes(text: &str) -> Project {
    let text = format!("A.md\n{}", text.replace('@', STATEMENT));
    let mut notes: Vec<_> = text.split("=> ").map(|it| it.split_once('\n').unwrap()).collect();
    // These make a topic of the pier.
    let others = "# Decisions\n\n- Paint the [[Pier]] white.\n- Light the [[Pier]] in fog.\n";
    notes.extend([
        ("Pier.md", "A walkway."),
        ("X.md", others),
        ("Y.md", "# Bugs\n\n- The [[Pier]] sways.\n"),
    ]);
    project(&notes)
}

#[test]
fn no_view_shows_as_current_what_is_not() {
    let mut pages_that_show_it = std::collections::BTreeSet::new();
    for &(way, standing, text) in WAYS {
        let project = notes(text);
        let found = project.search("zeppelin", &Filter::new(), 1);
        let result = &found.results[0];
        assert_eq!(result.standing, standing, "{way}");
        let reason = result.reason.unwrap();
        let says_why = |text: &str| {
            text.contains(reason) && text.contains("2026-01-05") == result.date.is_some()
        };
        assert_eq!(result.date.is_some(), text.contains("2026-01-05"), "{way}");
        assert!(says_why(&result.label().unwrap()), "{way}: {result:?}");

        let current = Filter::new().standing(Standing::Current);
        assert!(
            project
                .search("zeppelin", &current, 9)
                .results
                .iter()
                .all(|it| !it.text.contains("zeppelin")),
            "{way}"
        );
        for entry in project.entries().iter().filter(|it| it.text().contains("zeppelin")) {
            assert!(says_why(&entry.caveat().expect(way)), "{way}");
        }

        let read = project.read_note("A.md", &ReadOptions::new()).unwrap();
        let warning = read.split_once("No longer current: ").expect(way).1;
        assert!(
            warning.contains(standing.name()) && (standing == Retired || says_why(warning)),
            "{way}: {read}"
        );

        let context = |options: ContextOptions| project.context(&options).text;
        assert!(!context(ContextOptions::new()).contains("zeppelin"), "{way}");
        assert_eq!(context(ContextOptions::new().recall(["src/radio.rs"])), "", "{way}");
        for task in ["carries readings at night", "src/radio.rs"] {
            let text = context(ContextOptions::new().task(task));
            let line =
                text.lines().find(|it| it.contains(standing.name()) && it.contains("(A.md:"));
            assert!(line.is_some_and(says_why), "{way}: {text}");
            assert_eq!(text.contains("zeppelin"), standing == Historical, "{way}: {text}");
        }

        for page in project.pages() {
            let Some((before, after)) = page.text.split_once("zeppelin") else { continue };
            let group =
                [before.rsplit("\n\n").next().unwrap(), after.lines().next().unwrap()].concat();
            let near = if page.path.starts_with("SOURCE_SUMMARIES") { before } else { &group };
            let is_labelled = near.contains(reason)
                || (standing == Retired
                    && ["*Superseded", "*Resolved", "*Rejected", "*Retired"]
                        .iter()
                        .any(|it| near.contains(it)));
            assert!(is_labelled, "{way}: {}", page.text);
            if page.path.contains("_INDEX") || page.path.contains("_MAP") {
                let section = before.rsplit("\n## ").next().unwrap().lines().next().unwrap();
                let apart: &[_] = if standing == Retired {
                    &["No longer current", "Resolved"]
                } else {
                    &["Historical"]
                };
                assert!(apart.contains(&section), "{way}: {}", page.text);
            }
            pages_that_show_it.insert(page.path[..4].to_owned());
        }
    }
    assert_eq!(
        Vec::from_iter(pages_that_show_it),
        ["ARCH", "BUGS", "DECI", "PROM", "SOUR", "TIME", "TOPI"]
    );
}
