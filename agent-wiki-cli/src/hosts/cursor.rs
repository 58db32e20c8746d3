//! Cursor. It was never run with agent-wiki: all of this is from its documentation.

use serde_json::{Value, json};

use super::{Dialect, Hooks, Host, Instructions, Permissions, Setting};

/// It starts a user's own hooks outside the workspace, so it is set up for one repository at a time.
const fn setting(in_repository: &'static str, advice: Option<&'static str>) -> Setting {
    Setting { in_repository, for_user: None, advice }
}

pub(super) const HOST: Host = Host {
    key: "cursor",
    name: "Cursor",
    instructions: Instructions {
        loaded: &["AGENTS.md"],
        has_imports: false,
        most_bytes: u64::MAX,
        contract: setting("AGENTS.md", None),
    },
    hooks: Hooks {
        file: setting(
            ".cursor/hooks.json",
            Some(
                "Cursor also runs Claude Code's hooks: keep one of the two, or the context comes twice.",
            ),
        ),
        dialect: Dialect::Cursor,
        ticks_in_a_second: 1,
        folder_variable: Some("CURSOR_PROJECT_DIR"),
        transcript_prefix: None,
        briefed_starts: &[],
        edit_event: None,
        edit_tools: &[],
        capture_events: &[],
    },
    server: setting(".cursor/mcp.json", None),
    permissions: Some(Permissions {
        file: setting(".cursor/cli.json", Some("It binds Cursor's CLI, not its editor.")),
        rules,
    }),
    skill: setting(".cursor/skills/agent-wiki/SKILL.md", Some("Call it with /agent-wiki.")),
    plugin: None,
};

fn rules(wiki: &str) -> Value {
    json!({"permissions": {"allow": [], "deny": [format!("Write({wiki}/**)")]}})
}
