//! Claude Code.

use serde_json::{Value, json};

use super::{
    Dialect, Hooks, Host, Instructions, Permissions, Plugin, PluginParts, READING_TOOLS, Setting,
    with,
};

/// The settings that are not committed, since the snippets hold this machine's paths.
const SETTINGS: Setting = Setting {
    in_repository: ".claude/settings.local.json",
    for_user: Some("~/.claude/settings.json"),
    advice: None,
};

pub(super) const HOST: Host = Host {
    key: "claude",
    name: "Claude Code",
    instructions: Instructions {
        loaded: &["CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md"],
        has_imports: true,
        most_bytes: u64::MAX,
        contract: Setting {
            in_repository: "CLAUDE.md",
            for_user: None,
            advice: Some(
                "If the repository has only an AGENTS.md, put it there: a new CLAUDE.md would hide that file.",
            ),
        },
    },
    hooks: Hooks {
        file: SETTINGS,
        dialect: Dialect::Common,
        ticks_in_a_second: 1,
        folder_variable: Some("CLAUDE_PROJECT_DIR"),
        transcript_prefix: None,
        briefed_starts: &["resume", "fork"],
        edit_event: Some("PreToolUse"),
        edit_tools: &["Edit", "Write", "MultiEdit", "NotebookEdit"],
        capture_events: &[("SessionEnd", 30), ("PreCompact", 30)],
    },
    server: Setting {
        in_repository: ".mcp.json",
        for_user: Some("~/.claude.json"),
        advice: Some("`claude mcp add agent-wiki -- COMMAND` adds it for worktrees too."),
    },
    permissions: Some(Permissions { file: SETTINGS, rules }),
    skill: Setting {
        in_repository: ".claude/skills/agent-wiki/SKILL.md",
        for_user: Some("~/.claude/skills/agent-wiki/SKILL.md"),
        advice: Some("Call it with /agent-wiki."),
    },
    plugin: Some(Plugin {
        install: &["claude plugin install {name} --marketplace {root}"],
        advice: None,
        manifest: ".claude-plugin/plugin.json",
        tool_prefix: Some("mcp__plugin_agent-wiki_agent-wiki__"),
        guards_by_hook: true,
        files,
    }),
};

fn rules(wiki: &str) -> Value {
    // Its rules spell `C:/Users` as `/c/Users`.
    let wiki = match wiki.split_once(":/") {
        Some((drive, rest)) if drive.len() == 1 => format!("/{}/{rest}", drive.to_lowercase()),
        _ => wiki.to_owned(),
    };
    let allow = READING_TOOLS.map(|tool| format!("mcp__agent-wiki__{tool}"));
    json!({"permissions": {"allow": allow, "deny": [format!("Edit(/{wiki}/**)")]}})
}

fn files(
    PluginParts { about: [main, capture], server }: &PluginParts,
) -> Vec<(&'static str, Value)> {
    let plugins = [
        with(main, "source", json!("./plugins/claude")),
        with(capture, "source", json!("./plugins/claude-capture")),
    ];
    let market = json!({"name": "agent-wiki", "owner": {"name": "agent-wiki"}, "plugins": plugins});
    vec![
        (
            ".claude-plugin/marketplace.json",
            with(&market, "description", main["description"].clone()),
        ),
        ("plugins/claude/.mcp.json", json!({"mcpServers": {"agent-wiki": server}})),
    ]
}
