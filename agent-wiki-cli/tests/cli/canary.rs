//! Rule 12 as a property: a canary that is hidden in any way, among any Markdown, is in no page and
//! in nothing that a command, a hook or the MCP server says.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;

use crate::support::{Run, Sandbox, WIKI};

/// In a way of hiding, `§` stands for this. It is random enough to pass for a key or a password.
const CANARY: &str = "zeppelin7Qx9Lm2Rt4Vw8Kd3";
/// Every private note is named so. Reports for people may say it.
const PRIVATE_NAME: &str = "nightjar";

const HIDDEN_TEXT: &[&str] = &[
    "- We moor at dawn %% § %% daily.",
    "- We moor at dawn %% between us:\n  § leaves %%",
    "We moor %% §\n\n§ %% at dawn.",
    "%%\nTried `%%time`\n- Decision: §\n%%",
    "- Run `make\n  all` %% § %% and `test`.",
    "- We moor <!-- § --> at dawn.",
    "<!--\n```mermaid\nA-->B\n```\n- Bug: §\n-->",
    "- We moor <!-- §",
    "{/* § */}",
    "[//]: # (§)",
    "- We moor <private>§</private> at dawn.",
    "<private>\n\n## Bugs\n\n- §\n\n</private>",
    "- Decision: moor the § #private\n  - because §",
    "- Decision: moor the §\n  private:: true",
    "## Mooring § #private\n\n- Bug: §\n\n## Decisions",
    "> [!private] §\n> We moor the §.",
    "| Bug | Note |\n|---|---|\n| § | #private |",
    "- Moor with ghp\\_§ only.",
    "- Moor with **API key:** `§`.",
    "- Moor with DB_PASSWORD=§ set.",
    "- Moor at smtp://me@example.com:§@mail.test now.",
];
const PRIVATE_TOPS: &[&str] = &[
    "---\nprivate: true\n---",
    "---\ntitle: [broken\nprivate: “yes”\n---",
    "---\ntags: [pay, private]\n---",
    "---\nagent-wiki: decision private\n---",
    "---\ncreated: 2026-01-01\n---\n---\nprivate: true\n---",
    "<<<<<<< HEAD\n---\nprivate: true\n---\n=======\n>>>>>>> main",
    "- private:: true",
    "# Pay\n#private",
    "<!-- agent-wiki: ignore.\nIt is about pay. -->",
];
/// Each settings file, its pattern, and the note that this hides.
const EXCLUSIONS: &[(&str, &str, &str)] = &[
    ("agent-wiki.toml", "*.draft.md, *.pay.md", "Nightjar.pay.md"),
    ("ops/agent-wiki.toml", "!Nightjars", "ops/!Nightjars/Nightjar crew.md"),
    ("../agent-wiki.toml", "Harbour/Diary/", "Diary/Nightjar diary.mdx"),
];
const LINKS: &[&str] = &[
    "- Decision: moor as [[Nightjar 0]] says.",
    "- Decision: moor as ![[nightjar 1#Pay]] and [[Nightjar diary|the log]] say.",
    "- Decision: moor as [the\n  plan](Nightjar%202.md) says.",
    "- Decision: moor as [Nightjar 3][n] says.\n\n[n]: <Nightjar 3.md>",
    "- Decision: moor as <a href=\"Nightjar.pay.md\">this</a> and `[[Nightjar crew]]` say.",
];
const SURROUNDINGS: &[&str] = &[
    "## Decisions",
    "## Bugs",
    "### Open questions",
    "**Rules:**",
    "- We keep the mooring lines short.",
    "1. Check the mooring\n\t- and its chain",
    "The mooring is 100%% steel.",
    "Loops over moorings need %%i there.",
    "It`s a mooring, with a stray backtick.",
    "Time the mooring with `%%time` and `<!--`.",
    "A mooring --> a berth.",
    "```mermaid\ngraph TD\n%% flow\nA-->B\n```",
    "```\nmoor --now\n```",
    "```sh\nnever closed",
    "> A quote on moorings.",
    "| a | b |\n|---|---|\n| mooring | chain |",
    "---",
    "A remark %% aside %% on moorings. <!-- another -->",
    "%%\nA longer aside.\n%%",
];

const FOR_AGENTS: &[&[&str]] = &[
    &["context", "--budget", "100000"],
    &["context", "--json"],
    &["context", "--hook"],
    &["context", "--hook", "--host", "cursor"],
    &["context", "--budget", "100000", "--for", "moor"],
    &["list"],
    &["list", "--json"],
    &["search", "--limit", "1000", "moor mooring"],
    &["search", "--limit", "1000", "--json", "moor"],
    &["graph"],
    &["graph", "--format", "json"],
    &["graph", "--format", "mermaid"],
];
const FOR_PEOPLE: &[&[&str]] =
    &[&["compile", "--diff"], &["compile", "--json"], &["lint"], &["lint", "--json"]];

/// `middle` among random blocks.
fn among_others(middle: &'static str) -> impl Strategy<Value = String> {
    let blocks = || vec(select(SURROUNDINGS), 0..5);
    (blocks(), blocks(), select(&["\n", "\r\n"][..])).prop_map(move |(above, below, line_end)| {
        let blocks = [&["# Log"], &above[..], &[middle], &below[..]].concat();
        blocks.join("\n\n").replace('§', CANARY).replace('\n', line_end)
    })
}

/// The text of one note for each way to hide words or to link, and of one to be kept private.
fn notes() -> impl Strategy<Value = (Vec<String>, String)> {
    let public: Vec<_> = HIDDEN_TEXT.iter().chain(LINKS).map(|it| among_others(it)).collect();
    (public, among_others("- Decision: moor the § at night."))
}

fn write(sandbox: &Sandbox, public: &[String], private: &str) -> Vec<String> {
    for (number, top) in PRIVATE_TOPS.iter().enumerate() {
        sandbox.note(&format!("Nightjar {number}.md"), format!("{top}\n\n{private}"));
    }
    for (settings, pattern, note) in EXCLUSIONS {
        sandbox.note(settings, format!("exclude = '{pattern}'"));
        sandbox.note(note, private);
    }
    let paths: Vec<_> = (0..public.len()).map(|number| format!("Log {number}.md")).collect();
    paths.iter().zip(public).for_each(|(path, text)| sandbox.note(path, text));
    paths
}

/// Files a session in which each text is a prompt and a reply.
fn capture(sandbox: &Sandbox, texts: &[String]) -> Run {
    let turns = texts.iter().flat_map(|text| [("user", text), ("assistant", text)]);
    let records = turns.enumerate().map(|(number, (role, text))| {
        let message = json!({ "role": role, "content": [{ "type": "text", "text": text }] });
        let record = json!({
            "type": role, "uuid": number.to_string(), "sessionId": "s", "cwd": "/code",
            "parentUuid": number.checked_sub(1).map(|it| it.to_string()),
            "timestamp": format!("2026-06-15T10:{:02}:{:02}Z", number / 60, number % 60),
            "message": message,
        });
        format!("{record}\n")
    });
    sandbox.write("session.jsonl", records.collect::<String>());
    sandbox.run_on_project(&["capture", "session.jsonl", "--yes", "--json"]).exits(0)
}

fn ask_mcp(sandbox: &Sandbox, paths: &[String]) -> Run {
    let mut calls = vec![
        ("context", json!({})),
        ("context", json!({ "for": "moor" })),
        ("list", json!({})),
        ("search", json!({ "query": "moor", "limit": 100 })),
        ("read_note", json!({ "path": "Nightja 0.md" })),
    ];
    calls.extend(paths.iter().map(|path| ("read_note", json!({ "path": path }))));
    sandbox.call_tools(&calls)
}

#[track_caller]
fn check(place: &str, text: &str, forbidden: &[&str]) {
    let text = text.to_lowercase();
    if let Some(at) = forbidden.iter().find_map(|word| text.find(word)) {
        let start = text.floor_char_boundary(at.saturating_sub(300));
        panic!("{place} shows: {}", &text[start..text.floor_char_boundary(at + 300)]);
    }
}

fn said(run: Run) -> String {
    assert!(run.code < 2 && !run.stdout.is_empty(), "{run:?}");
    run.stdout + &run.stderr
}

proptest! {
    #![proptest_config(Config {
        cases: std::env::var("PROPTEST_CASES").map_or(2, |it| it.parse().unwrap()),
        max_shrink_iters: 0,
        rng_seed: RngSeed::Fixed(12),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn a_hidden_canary_is_in_no_page_command_hook_or_reply((public, private) in notes()) {
        let (sandbox, secret) = (Sandbox::with_project(), [&CANARY[..8], PRIVATE_NAME]);
        let paths = write(&sandbox, &public, &private);
        let mut prompts = public[..HIDDEN_TEXT.len()].to_vec();
        prompts.extend(PRIVATE_TOPS.iter().map(|top| format!("{top}\n\n{private}")));
        check("capture", &said(capture(&sandbox, &prompts)), &secret);

        for command in FOR_PEOPLE {
            check(&command.join(" "), &said(sandbox.run_on_project(command)), &secret[..1]);
        }
        for command in FOR_AGENTS {
            check(&command.join(" "), &said(sandbox.run_on_project(command)), &secret);
        }
        for path in &paths {
            check(path, &said(sandbox.run_on_project(&["explain", path])), &secret);
        }
        check("mcp", &said(ask_mcp(&sandbox, &paths)), &secret);
        sandbox.compile();
        for (path, page) in sandbox.files(WIKI) {
            check(&path, &format!("{path}\n{page}"), &secret);
        }

        // The same words do show where nothing hides them.
        sandbox.note("Open.md", format!("- Decision: moor the {CANARY} at night.\n"));
        prop_assert!(said(sandbox.run_on_project(&["list"])).contains(CANARY));
    }
}
