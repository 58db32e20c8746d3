//! Codex.

use serde_json::{Value, json};

use super::{Dialect, Hooks, Host, Instructions, Plugin, PluginParts, Setting, with};

const TRUST: &str =
    "Codex skips a new or changed hook until you trust it, at its start or in /hooks.";

pub(super) const HOST: Host = Host {
    key: "codex",
    name: "Codex",
    instructions: Instructions {
        loaded: &["AGENTS.override.md", "AGENTS.md"],
        has_imports: false,
        most_bytes: 32 << 10,
        contract: Setting {
            in_repository: "AGENTS.md",
            for_user: None,
            advice: Some("Put it near the top: Codex reads only the first 32 KiB."),
        },
    },
    hooks: Hooks {
        file: Setting {
            in_repository: ".codex/hooks.json",
            for_user: Some("~/.codex/hooks.json"),
            advice: Some(TRUST),
        },
        dialect: Dialect::Common,
        ticks_in_a_second: 1,
        folder_variable: None,
        transcript_prefix: Some("rollout-"),
        briefed_starts: &["resume", "fork"],
        edit_event: Some("PreToolUse"),
        edit_tools: &["apply_patch"],
        // Three seconds is the most that it allows at the end of a session.
        capture_events: &[("SessionEnd", 3), ("PreCompact", 3)],
    },
    server: Setting {
        in_repository: ".codex/config.toml",
        for_user: Some("~/.codex/config.toml"),
        advice: Some("Codex reads a repository's file once you trust the repository."),
    },
    permissions: None,
    skill: Setting {
        in_repository: ".agents/skills/agent-wiki/SKILL.md",
        for_user: Some("~/.agents/skills/agent-wiki/SKILL.md"),
        advice: Some("Call it with $agent-wiki."),
    },
    plugin: Some(Plugin {
        install: &["codex plugin marketplace add {root}", "codex plugin add {name}@agent-wiki"],
        advice: Some(TRUST),
        manifest: ".codex-plugin/plugin.json",
        tool_prefix: None,
        guards_by_hook: true,
        files,
    }),
};

fn files(
    PluginParts { about: [main, capture], server }: &PluginParts,
) -> Vec<(&'static str, Value)> {
    let listed = |about: &Value, path: &str| json!({"name": about["name"], "source": {"source": "local", "path": path}});
    let plugins = [listed(main, "./plugins/codex"), listed(capture, "./plugins/codex-capture")];
    // A server gets only the variables that are listed, and must find what the hooks find.
    let variables =
        ["AGENT_WIKI_SOURCE", "AGENT_WIKI_VAULT", "AGENT_WIKI_PROJECTS_DIR", "XDG_CONFIG_HOME"];
    let server = with(server, "env_vars", json!(variables));
    vec![
        (".agents/plugins/marketplace.json", json!({"name": "agent-wiki", "plugins": plugins})),
        ("plugins/codex/.mcp.json", json!({"mcpServers": {"agent-wiki": server}})),
    ]
}
