//! The indexes, the summaries and the overview.

use crate::support::{page, project};
use agent_wiki_core::{Config, Note, Project};
use std::fs;
use std::path::Path;

/// The summary page of the project's first note, without marker and title.
fn summary(text: &str) -> String {
    let pages = project(&[("Note.md", text), ("Other.md", "Text.")]).pages();
    let page = pages.iter().find(|page| page.path.starts_with("SOURCE_SUMMARIES/note-")).unwrap();
    let body = page.text.split_once("Note.md)\n").unwrap().1;
    body.split("\n## ").next().unwrap().trim().to_owned()
}

#[expect(clippy::disallowed_methods, reason = "the fixtures are on disk")]
fn read_folder(root: &Path, folder: &Path, notes: &mut Vec<Note>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_file() {
            let name = path.strip_prefix(root).unwrap().to_str().unwrap().replace('\\', "/");
            notes.extend(Note::read(&name, &fs::read(&path).unwrap()));
        } else if !path.ends_with("Agent Wiki") {
            read_folder(root, &path, notes);
        }
    }
}

#[test]
fn the_fixture_wiki() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../fixtures/vault/02 Projects/Harbour");
    let mut notes = Vec::new();
    read_folder(&root, &root, &mut notes);
    let pages = Project::new("Harbour", Config::default(), notes).pages();
    let wiki: String =
        pages.iter().map(|page| format!("==> {}\n{}\n", page.path, page.text)).collect();
    assert!(!wiki.contains("confidential") && !wiki.contains("would pay"));
    insta::with_settings!({ snapshot_path => "../../../snapshots", omit_expression => true }, {
        insta::assert_snapshot!(wiki);
    });
}

#[test]
fn a_summary_is_the_first_real_paragraphs() {
    let text = "---\nowner: ops\n---\n# Tides\n\n[![build](b.svg)](https://x.test) ![logo](l.png)\n\n\
        [[Other]] | [Docs](d.md)\n\n#draft #tides\n\nStatus: draft\nDate: 2026-01-02\n\n\
        {{description}}\n\n[Describe the project here]\n\n## Contents\n\nPick a section below.\n\n\
        ## About\n\nTide tables for small\nharbours.\n\nThey work offline.\n\n## More\n\nOther words here.";
    assert_eq!(summary(text), "Tide tables for small harbours.\n\nThey work offline.");
}

#[test]
fn a_paragraph_keeps_the_list_that_it_introduces() {
    assert_eq!(
        summary("The service has these parts:\n\n- poller\n- notifier\n"),
        "The service has these parts: poller; notifier"
    );
    assert_eq!(summary("- Walked the sill today\n"), "- Walked the sill today");
    let entries =
        "# Bugs\n\n- [x] The clock drifts.\n- [ ] The pump stalls.\n- The map flickers.\n";
    assert_eq!(summary(entries), "- ☐ The pump stalls.\n- The map flickers.");
}

#[test]
fn a_summary_does_not_pass_off_a_dead_decision() {
    let record = "# ADR 3: Use flat files\n\n## Status\n\nSuperseded\n\n## Decision\n\nWe will use flat files.\n";
    assert!(summary(record).starts_with("*Retired: "));
    let log =
        "# Decisions\n\n## Use flat files\n\nStatus: superseded\n\nWe will append to one file.\n";
    assert_eq!(summary(log), "");
}

#[test]
fn summary_names_come_from_the_path_alone() {
    let names = |notes: &[(&str, &str)]| -> Vec<String> {
        let paths = project(notes).pages().into_iter().map(|page| page.path);
        paths.filter(|path| path.starts_with("SOURCE_SUMMARIES/caf")).collect()
    };
    let hash = &blake3::hash("Café/Menu.md".as_bytes()).to_hex()[..8];
    assert_eq!(
        names(&[("Cafe\u{301}/Menu.md", "a")]),
        [format!("SOURCE_SUMMARIES/cafe-menu-{hash}.md")]
    );
    let alike = names(&[("cafe menu.md", ""), ("cafe-menu.md", ""), ("cafe/menu.md", "")]);
    assert!(alike.len() == 3 && alike[0] != alike[1] && alike[1] != alike[2]);
}

#[test]
fn the_briefing_opens_with_the_note_about_the_whole_project() {
    let (whole, part) = (
        "It shows tide tables to sailors in small harbours.",
        "It answers requests for tide tables.",
    );
    for path in
        ["Project Overview.md", "README.md", "harbour.md", "00 Brief.md", "bank/projectbrief.md"]
    {
        let notes = [(path, whole), ("api/README.md", part), ("raw/Project Overview.md", part)];
        let page = page(&project(&notes), "AGENT_CONTEXT.md");
        assert!(page.lines().nth(5).unwrap().starts_with(whole), "{page}");
    }
    let about_itself = project(&[("README.md", "This folder holds our decision records.")]);
    assert!(!page(&about_itself, "AGENT_CONTEXT.md").contains("This folder"));
}

#[test]
fn links_in_copied_text_lead_where_they_did() {
    let text = "# Decisions\n\n- Follow [[Night Shift#Rota|the rota]], [the plan](../plan.pdf), \
        [[Elsewhere]] and [the spec](https://x.test/a_(b)).\n";
    let project = project(&[("log/Decisions.md", text), ("ops/Night Shift.md", "# Rota")]);
    let line = "- Follow [the rota](../ops/Night%20Shift.md#Rota), [the plan](../plan.pdf), \
        [[Elsewhere]] and [the spec](https://x.test/a_%28b%29).\n";
    assert!(page(&project, "DECISIONS_INDEX.md").ends_with(line));
}

#[test]
fn an_index_puts_the_newest_first_and_the_dead_last() {
    let text = "# Decisions\n\n## 2026-01-05\n- Use metres.\n- ~~Use feet.~~\n\n## 2026-03-01\n- Cache tables.\n";
    let index = page(&project(&[("Log.md", text)]), "DECISIONS_INDEX.md");
    let at = |words| index.find(words).unwrap();
    assert!(at("Cache tables") < at("Use metres") && at("Use metres") < at("## No longer current"));
    assert!(at("## No longer current") < at("Use feet"));
    assert!(index.contains("[Decisions › 2026-03-01](../Log.md#2026-03-01)\n- Cache tables.\n"));
}

#[test]
fn a_link_does_not_give_away_the_name_of_a_private_note() {
    let text = "# Decisions\n\n- Set fees as in [[Salaries]] and [the sheet](hr/Payroll.md).\n";
    let notes = vec![Note::read("Decisions.md", text.as_bytes()).unwrap()];
    let project =
        Project::new("Harbour", Config::default(), notes).withhold(["Salaries.md", "hr/"]);
    assert_eq!(project.entries()[0].text(), "Set fees as in (private) and the sheet.");
    assert!(
        project
            .pages()
            .iter()
            .all(|it| !it.text.contains("Salaries") && !it.text.contains("Payroll"))
    );
}

#[test]
fn a_link_reaches_its_heading_even_if_that_is_repeated() {
    let text = "# Log\n\n## Day 1: setup\n\n### Decisions\n- Use metres.\n\n## Day 2: tides (UK)\n\n### Decisions\n- Cache tables.\n";
    let index = page(&project(&[("Log.md", text)]), "DECISIONS_INDEX.md");
    assert!(index.contains("(../Log.md#decisions)\n- Use metres."), "{index}");
    assert!(index.contains("(../Log.md#Day%202%20tides%20UK#decisions)\n- Cache"), "{index}");
}

#[test]
fn the_map_of_notes_goes_by_role_with_the_historical_apart() {
    let project = project(&[
        ("A.md", "---\nagent-wiki: historical\n---\nWe rowed out by hand."),
        ("docs/B.md", "---\nagent-wiki: guide\n---\nTurn the key twice."),
        ("README.md", "Harbour shows tide tables."),
    ]);
    let index = page(&project, "SOURCE_SUMMARIES/index.md");
    let order =
        ["## Overview", "tide tables", "## Guides", "`docs/`", "key twice", "## Historical", "[A]"];
    assert!(order.map(|words| index.find(words).expect(words)).is_sorted(), "{index}");
}
