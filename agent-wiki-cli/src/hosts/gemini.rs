//! Gemini CLI.

use serde_json::{Value, json};

use super::{
    Dialect, Hooks, Host, Instructions, Permissions, Plugin, PluginParts, READING_TOOLS, Setting,
    with,
};

const SETTINGS: Setting = Setting {
    in_repository: ".gemini/settings.json",
    for_user: Some("~/.gemini/settings.json"),
    advice: Some("Gemini CLI reads a repository's file only when it starts at the top."),
};
const POLICIES: &str = "~/.gemini/policies/agent-wiki.toml";
const EDIT_TOOLS: &[&str] = &["write_file", "replace"];

pub(super) const HOST: Host = Host {
    key: "gemini",
    name: "Gemini CLI",
    instructions: Instructions {
        loaded: &["GEMINI.md"],
        has_imports: true,
        most_bytes: u64::MAX,
        contract: Setting { in_repository: "GEMINI.md", for_user: None, advice: None },
    },
    hooks: Hooks {
        file: SETTINGS,
        dialect: Dialect::Common,
        ticks_in_a_second: 1000,
        folder_variable: Some("GEMINI_PROJECT_DIR"),
        transcript_prefix: Some("session-"),
        // It does not keep a hook's context with the conversation.
        briefed_starts: &[],
        // `BeforeTool` can only deny.
        edit_event: Some("AfterTool"),
        edit_tools: EDIT_TOOLS,
        capture_events: &[("SessionEnd", 30)],
    },
    server: SETTINGS,
    permissions: Some(Permissions {
        file: Setting {
            in_repository: POLICIES,
            for_user: Some(POLICIES),
            advice: Some("It covers every project's wiki."),
        },
        rules,
    }),
    skill: Setting {
        in_repository: ".gemini/skills/agent-wiki/SKILL.md",
        for_user: Some("~/.gemini/skills/agent-wiki/SKILL.md"),
        advice: Some("Gemini CLI loads it when a request fits its description."),
    },
    plugin: Some(Plugin {
        install: &["gemini extensions install {folder}"],
        advice: Some(
            "An extension may not allow its own tools, so Gemini CLI asks before it uses one. The permission rules below end that.",
        ),
        manifest: "gemini-extension.json",
        tool_prefix: None,
        guards_by_hook: false,
        files,
    }),
};

fn deny_rule() -> Value {
    // It is matched against the arguments as JSON, and must not run on into the next field. A
    // repeated group is refused, so one half is for paths with commas and one for those with quotes.
    let pattern = r#""file_path":"[^"]*Agent Wiki[/\\]|"file_path":"[^,]*Agent Wiki[/\\]"#;
    json!({"toolName": EDIT_TOOLS, "argsPattern": pattern, "decision": "deny", "priority": 100})
}

fn rules(_wiki: &str) -> Value {
    let allow = json!({
        "mcpName": "agent-wiki", "toolName": READING_TOOLS, "decision": "allow", "priority": 100
    });
    json!({"rule": [deny_rule(), allow]})
}

fn files(PluginParts { about: [main, _], server }: &PluginParts) -> Vec<(&'static str, Value)> {
    let manifest = with(main, "mcpServers", json!({"agent-wiki": server}));
    vec![
        ("plugins/gemini/gemini-extension.json", manifest),
        ("plugins/gemini/policies/agent-wiki.toml", json!({"rule": [deny_rule()]})),
    ]
}
