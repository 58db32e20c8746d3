//! What a filed note says, what it leaves out, and when it is replaced.

use super::transcripts::{
    assistant, attachment, call, claude, done, edit, note, reply, user, with,
};
use crate::support::{page, project, seeded};
use agent_wiki_core::internal::{Draft, Fact, FactError, Filing, Prompt, capture, remember};
use agent_wiki_core::{Config, ContextOptions, Kind};
use proptest::prelude::*;
use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::{Value, json};

const RECAP: &str = "The chart is done.\n\n## Decisions\n- Draw the curve as SVG.\n\n\
    ## Known issues\n- The legend overlaps on phones.\n- ~~Midnight is drawn twice.~~\n\n\
    ## Open questions\n- Should the curve show the moon?\n";

pub(super) fn draft(records: &[Value]) -> Draft {
    capture(&claude(records), &Config::default()).draft.unwrap()
}

pub(super) fn fact(
    text: &str,
    kind: Option<Kind>,
    title: Option<&str>,
) -> Result<Draft, FactError> {
    let fact = Fact { text, kind, title, replaces: None, date: "2026-06-15".parse().unwrap() };
    remember(&fact, &project(&[])).map(|remembered| remembered.draft)
}

fn read_back_text(draft: &Draft, text: &str) -> Vec<String> {
    let project = project(&[(&format!("Agent Wiki/{}", draft.path), text)]);
    let line = |entry: &agent_wiki_core::Entry| {
        let status = entry.status().map_or("-", |status| status.name());
        format!("{} {status}: {}", entry.kind(), entry.text())
    };
    project.entries().iter().map(line).collect()
}

pub(super) fn read_back(draft: &Draft) -> Vec<String> {
    read_back_text(draft, &draft.text())
}

fn assert_snapshot(name: &str, draft: &Draft) {
    insta::with_settings!({ snapshot_path => "../../../../snapshots", omit_expression => true }, {
        insta::assert_snapshot!(name, format!("{}\n{}", draft.path, draft.text()));
    });
}

fn skipped(records: &[Value]) -> Option<&'static str> {
    capture(&claude(records), &Config::default()).skipped
}

/// The format is stored for good, so a change to this text is a change to a promise.
#[test]
fn a_session_becomes_this_note() {
    let todos = json!({"todos": [{"content": "Draw it", "status": "completed"},
        {"content": "Test on a phone", "status": "pending"}]});
    let draft = draft(&[
        user("Plot the tides in `chart.rs`.\n\nDecision: heights are in metres."),
        edit("/srv/harbour/src/chart.rs"),
        done("/srv/harbour/src/chart.rs"),
        edit("/srv/harbour/.ai/chart.md"),
        done("/srv/harbour/.ai/chart.md"),
        call("t", "TodoWrite", todos),
        reply(RECAP),
    ]);
    assert_snapshot("captured_session", &draft);
    assert_eq!(
        read_back(&draft),
        [
            "decision active: heights are in metres.",
            "decision active: Draw the curve as SVG.",
            "bug open: The legend overlaps on phones.",
            "bug resolved: Midnight is drawn twice.",
            "question open: Should the curve show the moon?",
        ]
    );
}

#[test]
fn a_recap_is_read_however_it_is_laid_out() {
    for recap in [
        "=== RECAP ===\nDECISION: Draw it as SVG.\nBUG: The legend overlaps.\nOPEN: Who tests on phones?\nTests: 4 pass",
        "Done.\n\n- **Decision:** Draw it as SVG.\n- **Bug:** The legend overlaps.\n- **Open:** Who tests on phones?",
        "```recap\nDecisions:\n- Draw it as SVG.\nBugs:\n- The legend overlaps.\nOpen:\n- Who tests on phones?\n```",
        "<recap>\nDecision: Draw it as SVG.\nBug: The legend overlaps.\nOpen question: Who tests on phones?\n</recap>",
        "## Recap\n**Decisions made:**\n- Draw it as SVG.\n\n**Bugs found:**\n- The legend overlaps.\n\n**Open threads:**\n- Who tests on phones?",
    ] {
        let expected = [
            "decision active: Draw it as SVG.",
            "bug open: The legend overlaps.",
            "question open: Who tests on phones?",
        ];
        assert_eq!(read_back(&draft(&[user("Recap."), reply(recap)])), expected, "{recap}");
    }
}

#[test]
fn a_report_of_a_repair_opens_no_bug() {
    for report in [
        "**Bug:** the cookie path was wrong. I fixed that too.",
        "Found it.\n\n**Root cause:** the lock was held.\n\n**Fix:** release it.\n\n## Summary\n- Moved the send",
        "## The bug\nThe lock was held while sending.\n\n## The fix\nRelease it first.",
        "Bug: the lock was held while sending.\nFix: release it first.",
        "```\nBug: a line of a log\n```",
    ] {
        let entries = read_back(&draft(&[user("Look."), edit("/a"), done("/a"), reply(report)]));
        assert!(
            entries.iter().all(|it| it.starts_with("bug resolved") && !it.contains("message")),
            "{entries:?}"
        );
    }
}

#[test]
fn quoted_text_titles_and_file_names_make_no_entries() {
    let draft = draft(&[
        json!({"type": "ai-title", "aiTitle": "Known bugs and decisions"}),
        user("## Architecture\n- The server talks to SQLite.\n\n## Prompts\n- Never guess."),
        edit("/srv/harbour/Decisions.md"),
        done("/srv/harbour/Decisions.md"),
        reply("## Architecture\n- The client is a static page."),
    ]);
    assert_eq!(read_back(&draft), [""; 0]);
}

#[test]
fn a_bug_that_was_then_worked_on_is_not_listed_as_open() {
    let bugs = "## Bugs\n- The legend overlaps on phones.";
    let same_turn = [user(bugs), edit("/a"), done("/a"), reply("Done.")];
    let next_turn = [user("Review it."), reply(bugs), user("Fix them."), edit("/a"), done("/a")];
    for records in [&same_turn[..], &next_turn] {
        assert_eq!(read_back(&draft(records)), [""; 0]);
        assert!(draft(records).text().contains("## Raised, then worked on"));
    }
    let unrelated = [user("Review it."), reply(bugs), user("Add a logo."), edit("/a"), done("/a")];
    assert_eq!(read_back(&draft(&unrelated)), ["bug open: The legend overlaps on phones."]);
}

#[test]
fn the_last_status_in_a_session_counts() {
    let draft = draft(&[
        user("Look."),
        reply("## Bugs\n- The legend overlaps on phones."),
        user("And now?"),
        reply("## Fixed bugs\n- The legend overlaps on phones."),
    ]);
    assert_eq!(read_back(&draft), ["bug resolved: The legend overlaps on phones."]);
}

#[test]
fn a_plan_states_decisions_only_once_it_is_approved() {
    let plan = call("p", "ExitPlanMode", json!({"plan": "## Decisions\n- Draw the curve as SVG."}));
    assert_eq!(read_back(&draft(&[user("Plan it."), plan.clone()])), [""; 0]);
    let approved = draft(&[user("Plan it."), plan, done("p")]);
    assert_eq!(read_back(&approved), ["decision active: Draw the curve as SVG."]);
}

#[test]
fn what_nobody_said_to_each_other_stays_out() {
    let key = format!("{}_{}", "ghp", "a1B2".repeat(9));
    let session = claude(&[
        attachment(json!({"type": "hook_success", "content": "## Decisions\n- HIDDEN context"})),
        with(user("HIDDEN instructions"), json!({"isMeta": true})),
        user(format!("Use {key} %% HIDDEN %% now <!-- HIDDEN -->.")),
        user("See:\n<!-- GENERATED BY agent-wiki 12345678 -->\n## Decisions\n- HIDDEN page"),
        user("---\nprivate: true\n---\nDecision: HIDDEN note"),
        assistant(json!({"type": "thinking", "thinking": "Decision: HIDDEN thought"})),
        with(reply("Decision: HIDDEN subagent"), json!({"isSidechain": true})),
        with(edit("/a"), json!({"gitBranch": key})),
        done("/a"),
        with(reply(&format!("Decision: keep {key} in the vault.")), json!({"gitBranch": key})),
        with(reply("HIDDEN API error"), json!({"isApiErrorMessage": true, "gitBranch": key})),
    ]);
    let note = note(&session);
    for absent in [&key[4..], "HIDDEN", "TOOL OUTPUT"] {
        assert!(!note.contains(absent), "{absent} in {note}");
    }
    assert!(note.contains("> Use [redacted] now"));
    assert!(!json!(Prompt::all(&session)).to_string().contains(&key));
}

#[test]
fn the_agent_repeating_our_context_states_nothing_new() {
    let context = json!(["# Harbour\n\n## Decisions\n- Cache **tide tables** for six hours."]);
    let draft = draft(&[
        attachment(json!({"type": "hook_additional_context", "content": context})),
        user("What was decided?"),
        reply("## Decisions\n- Cache tide tables for six hours.\n- Draw the curve as SVG."),
    ]);
    assert_eq!(read_back(&draft), ["decision active: Draw the curve as SVG."]);
}

#[test]
fn our_context_pasted_into_a_prompt_is_cut_out_of_it() {
    let wiki = project(&[("Decisions.md", "# Decisions\n\n- Cache tide tables for six hours.\n")]);
    let printed = |budget| wiki.context(&ContextOptions::new().source("notes").budget(budget)).text;
    for ours in [
        printed(2000),
        printed(100),
        page(&wiki, "AGENT_CONTEXT.md"),
        page(&wiki, "DECISIONS_INDEX.md"),
    ] {
        assert!(ours.contains("Cache tide tables"));
        let text =
            draft(&[user(format!("Read this.\n\n{ours}\nNow plot it.")), reply("Done.")]).text();
        assert!(
            text.contains("> Read this.\n>\n> Now plot it.\n") && !text.contains("Cache"),
            "{text}"
        );
        assert_eq!(fact(&ours, None, None).unwrap_err(), FactError::HoldsPage);
    }
}

#[test]
fn typed_text_loses_no_characters() {
    let text = draft(&[user("Why is <div> in __init__.py, and *.rs or *.md?"), reply("ok")]).text();
    let words = Parser::new(&text).filter_map(|event| match event {
        Event::Text(words) => Some(words.into_string()),
        _ => None,
    });
    assert!(words.collect::<String>().contains("Why is <div> in __init__.py, and *.rs or *.md?"));
}

#[test]
fn a_closing_courtesy_does_not_hide_the_result() {
    let text = draft(&[user("Plot it."), reply(RECAP), user("thanks"), reply("Any time.")]).text();
    assert!(text.contains("> The chart is done.") && text.contains("> Any time."));
}

#[test]
fn a_very_long_session_still_makes_a_bounded_note() {
    let turn = |number| [user(format!("Step {number}.")), reply("Done.")];
    let text = draft(&(1..=1000).flat_map(turn).collect::<Vec<_>>()).text();
    assert!(text.contains("> Step 1.") && text.contains("> Step 1000.") && text.len() < 12_000);
    assert!(text.contains("Requests 201 to 980 are left out."));
}

#[test]
fn trivial_sessions_are_skipped_until_they_grow() {
    assert_eq!(
        skipped(&[user("<bash-input>ls</bash-input>")]),
        Some("trivial: the user typed no prompt")
    );
    assert!(skipped(&[user("hi"), reply("Hello.")]).is_some_and(|why| why.starts_with("trivial")));
    assert_eq!(skipped(&[user("hi"), edit("/a"), done("/a")]), None);
    assert_eq!(skipped(&[user("hi"), reply("Decision: draw it as SVG.")]), None);
}

#[test]
fn a_note_is_replaced_only_by_a_later_state_of_its_transcript() {
    let records = [user("Plot it."), reply(RECAP), user("Add the moon."), reply("Added.")];
    let (early, late) = (draft(&records[..2]), draft(&records));
    let over = |draft: &Draft, existing: &str| draft.filing(Some(existing.as_bytes()));
    assert_eq!(early.path, late.path);
    assert_eq!(early.filing(None), Filing::Create(early.text()));
    assert_eq!(over(&late, &early.text()), Filing::Update(late.text()));
    assert_eq!(over(&late, &late.text()), Filing::Unchanged);
    assert!(matches!(over(&early, &late.text()), Filing::Keep(_)));

    let mut tail = vec![json!({"type": "system"})];
    tail.extend((0..5).flat_map(|_| [user("More."), reply(RECAP)]));
    assert!(matches!(over(&draft(&tail), &late.text()), Filing::Keep(_)));
}

#[test]
fn any_edit_protects_a_note_but_line_ends_and_properties_are_none() {
    let records = [user("Plot it."), reply(RECAP), user("Add the moon."), reply("Added.")];
    let (filed, late) = (draft(&records[..2]).text(), draft(&records));
    let over = |existing: &str| late.filing(Some(existing.as_bytes()));
    for edited in [
        filed.replace("SVG", "PNG"),
        format!("{filed}My remark.\n"),
        format!("My remark.\n{filed}"),
        filed.replace("events=2", "events=1"),
        filed.split_once('\n').unwrap().1.to_owned(),
    ] {
        assert_eq!(over(&edited), Filing::Keep("its note was edited"));
    }
    assert!(
        matches!(over(&filed.replace(" v1 ", " v2 ")), Filing::Keep(why) if why.contains("newer"))
    );
    assert_eq!(over(&filed.replace('\n', "\r\n")), Filing::Update(late.text()));
    let properties = "---\nprivate: true\n---\n";
    assert_eq!(
        over(&format!("{properties}{filed}")),
        Filing::Update(format!("{properties}{}", late.text()))
    );
}

#[test]
fn a_person_retires_a_captured_entry_by_editing_it() {
    let draft = fact("The legend overlaps.", Some(Kind::Bug), None).unwrap();
    for edit in [
        "- ~~The legend overlaps.~~",
        "- [x] The legend overlaps.",
        "- Fixed: The legend overlaps.",
    ] {
        let text = draft.text().replace("- The legend overlaps.", edit);
        assert_eq!(read_back_text(&draft, &text), ["bug resolved: The legend overlaps."]);
    }
}

#[test]
fn a_fact_is_read_back_as_the_kind_that_it_was_given() {
    for kind in Kind::ALL {
        let entries = read_back(&fact("Tables live in `tides.db`.", Some(*kind), None).unwrap());
        assert!(
            matches!(&entries[..], [it] if it.starts_with(kind.name()) && it.ends_with(": Tables live in `tides.db`."))
        );
    }
    let decision = |text, title| read_back(&fact(text, Some(Kind::Decision), title).unwrap());
    assert_eq!(
        decision("- Use SVG.\n- Use UTC.", None),
        ["decision active: Use SVG.", "decision active: Use UTC."]
    );
    assert_eq!(
        decision("It scales.\n\nMore.", Some("Use SVG")),
        ["decision active: Use SVG: It scales."]
    );
    assert_eq!(
        decision("Use <div>, not <span>.", None),
        ["decision active: Use <div>, not <span>."]
    );
    assert_eq!(decision("Rejected: draw it as PNG.", None), ["decision rejected: draw it as PNG."]);
}

#[test]
fn an_answer_is_kept_whole_with_its_links() {
    let answer = "See [[Importer]], [its code](src/import.rs) and [the API](https://example.org/a).\n\n```sh\nharbour import\n```\n\nDecision: retry three times.";
    let draft = fact(answer, None, Some("Why do imports stall?")).unwrap();
    assert_snapshot("remembered_answer", &draft);
    assert_eq!(read_back(&draft), ["decision active: retry three times."]);
    assert_eq!(fact(" %% only a comment %%", None, None).unwrap_err(), FactError::Empty);
}

fn markup() -> impl Strategy<Value = String> {
    let pieces = [
        "\n",
        "\n\n",
        " ",
        "  ",
        "word",
        "潮",
        "# ",
        "## Decisions\n",
        "- ",
        "1. ",
        "> ",
        "[ ] ",
        "`",
        "```\n",
        "*",
        "**",
        "~~",
        "|",
        "| a | b |\n|-|-|\n",
        "<b>",
        "<x>",
        "<% x %>",
        "![a](b)",
        "![[a]]",
        "[a](b)",
        "[!note] ",
        "---\n",
        "\\",
        "\r",
        "Bug: ",
        "<!-- FILED BY agent-wiki v1 -->",
    ];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 1..24).prop_map(|it| it.concat())
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn no_text_turns_live_in_a_note(prompt in markup(), answer in markup()) {
        let captured = draft(&[user(prompt.as_str()), edit(&prompt), done(&prompt), reply(&answer)]);
        let facts = [None, Some(Kind::Bug)].map(|kind| fact(&answer, kind, Some(&prompt)).ok());
        for draft in facts.iter().flatten().chain([&captured]) {
            let text = draft.text();
            prop_assert_eq!(draft.filing(Some(text.as_bytes())), Filing::Unchanged);
            let body = text.split_once('\n').unwrap().1;
            prop_assert!(!body.contains("<%") && !body.contains("<!-- FILED"), "{}", body);
            let options = Options::ENABLE_TASKLISTS | Options::ENABLE_WIKILINKS | Options::ENABLE_TABLES;
            let mut quotes = 0;
            for event in Parser::new_ext(body, options) {
                match event {
                    Event::Start(Tag::BlockQuote(_)) => quotes += 1,
                    Event::End(pulldown_cmark::TagEnd::BlockQuote(_)) => quotes -= 1,
                    Event::Start(Tag::Heading { .. }) => prop_assert_eq!(quotes, 0, "{}", body),
                    Event::Html(_) | Event::InlineHtml(_) | Event::TaskListMarker(_)
                    | Event::Start(Tag::Image { .. } | Tag::Table(_)) => prop_assert!(false, "{}", body),
                    _ => {}
                }
            }
        }
    }
}
