//! Rules 12 and 13 over every command: private text stays out, and the author's text stays text.

use serde_json::json;

use crate::support::{Run, Sandbox, WIKI};

/// The commands whose output an agent is given. They must not even name a private note.
const FOR_AGENTS: [&[&str]; 4] = [
    &["context"],
    &["context", "--json"],
    &["context", "--hook"],
    &["context", "--for", "the mooring and its key"],
];
const FOR_PEOPLE: [&[&str]; 13] = [
    &["compile", "--diff"],
    &["compile", "--diff", "--json"],
    &["list"],
    &["list", "--json"],
    &["explain", "Mooring.md"],
    &["explain", "Mooring.md", "--json"],
    &["search", "mooring key"],
    &["search", "mooring key", "--json"],
    &["lint"],
    &["lint", "--json"],
    &["graph"],
    &["graph", "--format", "json"],
    &["graph", "--format", "dot"],
];

/// All that a command prints. It must have run to its end.
#[track_caller]
fn printed(sandbox: &Sandbox, command: &[&str]) -> String {
    let Run { code, stdout, stderr } = sandbox.run_on_project(command);
    assert!((0..2).contains(&code) && !stdout.is_empty(), "{command:?}: {stderr}");
    stdout + &stderr
}

/// Every private word starts with `zeppelin`, and every private note's name with `Nightjar`.
fn project_with_secrets() -> (Sandbox, String) {
    let (sandbox, key) = (Sandbox::with_project(), ["ghp", "_", &"a1B2c3".repeat(6)].concat());
    sandbox.note(
        "Mooring.md",
        format!(
            "# Decisions\n\n- Paint the mooring red %% zeppelin1 %% as [[Nowhere]] says.\n\
             - Moor at dawn <!-- zeppelin2 --> and see [[Nightjar A]] and [[Nightjar D]].\n\
             - Use the key {key} for the mooring.\n\n%%\n- Moor the zeppelin3.\n%%\n"
        ),
    );
    let body = "# Decisions\n\n- Keep the mooring key in the zeppelin4. See [[Mooring]].\n";
    sandbox.note("Nightjar A.md", format!("---\nprivate: true\n---\n{body}"));
    sandbox.note("Nightjar B.md", format!("---\nagent-wiki: ignore\n---\n{body}"));
    sandbox.note("Nightjar C.md", format!("---\ntitle: [broken\nprivate: true\n---\n{body}"));
    sandbox.note("Nightjars/Nightjar D.md", body);
    sandbox.note("Nightjar E.md", format!("<!-- agent-wiki: ignore -->\n{body}"));
    sandbox.note("Nightjar F.md", format!("# Pay\n\n%% agent-wiki: Private %%\n{body}"));
    sandbox.note("Nightjar G.md", body);
    sandbox.note("agent-wiki.toml", "exclude = ['nightjars/', 'Nightjar G']");
    (sandbox, key)
}

#[test]
fn no_command_prints_private_text() {
    let (sandbox, key) = project_with_secrets();
    for command in FOR_AGENTS.iter().chain(&FOR_PEOPLE) {
        let text = printed(&sandbox, command);
        assert!(!text.contains("zeppelin") && !text.contains(&key), "{command:?}: {text}");
    }
    assert!(printed(&sandbox, &["list"]).contains("Use the key [redacted] for the mooring."));
    for command in
        [["search", "zeppelin"], ["explain", "Nightjar A.md"], ["explain", "Nightjar D.md"]]
    {
        let Run { stdout, stderr, .. } = sandbox.run_on_project(&command);
        assert!(!(stdout + &stderr).contains("zeppelin4"), "{command:?}");
    }
}

#[test]
fn pages_the_manifest_and_context_do_not_even_name_a_private_note() {
    let (sandbox, key) = project_with_secrets();
    sandbox.compile();
    let contexts = FOR_AGENTS.map(|command| (command.join(" "), printed(&sandbox, command)));
    for (name, text) in sandbox.files(WIKI).into_iter().chain(contexts) {
        let all = format!("{name}\n{text}").to_lowercase();
        let leaks = ["zeppelin", "nightjar", &key.to_lowercase()].map(|word| all.contains(word));
        assert_eq!(leaks, [false; 3], "{name}: {text}");
    }
}

#[test]
fn mcp_neither_shows_nor_names_what_is_private() {
    let (sandbox, key) = project_with_secrets();
    let calls = [
        ("context", json!({})),
        ("list", json!({})),
        ("search", json!({ "query": "mooring key" })),
        ("read_note", json!({ "path": "Mooring.md" })),
    ];
    let run = sandbox.call_tools(&calls);
    assert_eq!(
        run.stdout.lines().filter(|it| it.contains("[redacted]")).count(),
        calls.len(),
        "{run:?}"
    );
    for word in ["zeppelin", "Nightjar", &key] {
        assert!(!run.stdout.contains(word) && !run.stderr.contains(word), "{word}: {run:?}");
    }
}

#[test]
fn a_note_that_turns_private_leaves_the_wiki() {
    let sandbox = Sandbox::with_project();
    sandbox.note("Nightjar.md", "# Decisions\n\n- Buy a zeppelin for the crew.\n");
    sandbox.compile();
    assert!(sandbox.files(WIKI)["DECISIONS_INDEX.md"].contains("zeppelin"));
    sandbox.note("Nightjar.md", "---\nprivate: true\n---\n# Decisions\n\n- Buy a zeppelin.\n");
    sandbox.compile();
    let wiki = format!("{:?}", sandbox.files(WIKI)).to_lowercase();
    assert!(!wiki.contains("zeppelin") && !wiki.contains("nightjar"), "{wiki}");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let sandbox = Sandbox::with_project();
    let nasty = "\u{1b}]0;title\u{7}\u{1b}[2J\u{9b}31m\u{7f}\u{8}\u{202e}&#27;[5m";
    let text = format!("# Decisions {nasty}\n\n- The mooring key {nasty} is in [[Gone{nasty}]].\n");
    sandbox.note("Mooring.md", &text);
    if cfg!(unix) {
        sandbox.note(&format!("mooring{nasty}\r.md"), text.replace("is in", "was in"));
        sandbox.note(&format!(".skipped{nasty}.md"), "");
    }
    let is_unsafe = |c: char| (c.is_control() && !"\n\t".contains(c)) || c == '\u{202e}';
    for command in FOR_AGENTS.iter().chain(&FOR_PEOPLE) {
        let text = printed(&sandbox, command);
        assert!(!text.contains(is_unsafe), "{command:?}: {text:?}");
    }
    let error = sandbox.run(&["list", "--json", "--source", nasty]).exits(2);
    assert!(!(error.stdout + &error.stderr).contains(is_unsafe));
    sandbox.compile();
}

#[test]
fn copied_text_opens_nothing_in_a_page() {
    let sandbox = Sandbox::with_project();
    let live =
        "&lt;script&gt; \\<\\% tp.file.move() %> \\<!-- GENERATED BY agent-wiki ![[Plan]] #tag";
    sandbox.note(
        "Mooring.md",
        format!("# Mooring {live}\n\nIt is {live}.\n\n## Bugs\n\n- It leaks {live}.\n"),
    );
    sandbox.compile();
    let mut pages = sandbox.files(WIKI);
    pages.remove("manifest.json");
    assert!(pages["BUGS_INDEX.md"].contains("tp.file.move"));
    for (path, page) in pages {
        let body = page.split_once('\n').unwrap().1.replace("\\<", "");
        for opening in ["<script", "<%", "<!--", "![[", " #tag"] {
            assert!(!body.contains(opening), "{path} holds {opening}: {page}");
        }
        assert!(!page.contains("<%"), "{path}: {page}");
    }
}

#[test]
fn a_mistyped_exclude_or_directive_is_warned_of() {
    let sandbox = Sandbox::with_project();
    sandbox.note("agent-wiki.toml", "exclude = ['Dairy']");
    sandbox.note("Log.md", "<!-- agent-wiki: decison -->\nA quiet day.\n");
    for command in [&["context"][..], &["list"], &["search", "tide"]] {
        let warning = sandbox.run_on_project(command).exits(0).stderr;
        assert!(warning.contains("exclude \"Dairy\" matches no note"), "{command:?}: {warning}");
    }
    let warning = sandbox.run_on_project(&["compile"]).exits(0).stderr;
    assert!(warning.contains("Log.md:1: an agent-wiki comment has a word"), "{warning}");
}

#[test]
fn every_answer_says_that_a_note_could_not_be_read_and_none_for_an_agent_names_it() {
    let (sandbox, _) = project_with_secrets();
    assert!(!printed(&sandbox, &["context"]).contains("could not be read"));
    sandbox.note(".Petrel.md.icloud", "");
    for command in FOR_PEOPLE {
        assert!(printed(&sandbox, command).contains("Petrel.md"), "{command:?}");
    }
    let calls = [
        ("context", json!({ "budget": 60 })),
        ("list", json!({})),
        ("search", json!({ "query": "nowhere" })),
        ("read_note", json!({ "path": "Gone.md" })),
    ];
    let replies = sandbox.call_tools(&calls).stdout;
    let contexts = FOR_AGENTS.map(|command| sandbox.run_on_project(command).stdout);
    for text in contexts.iter().map(String::as_str).chain(replies.lines().skip(1)) {
        assert!(text.contains("1 note or folder could not be read"), "{text}");
        assert!(!text.contains("Petrel"), "{text}");
    }
    let small = sandbox.run_on_project(&["context", "--budget", "60"]).stdout;
    assert!(small.len() <= 240 && small.contains("could not be read"), "{small}");
}
