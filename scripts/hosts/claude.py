"""Claude Code."""

from pathlib import Path

from hosts.mock import Call
from hosts.world import KEY, PROMPT, QUERY, Host, World


class Claude(Host):
    name = "claude"
    instruction_file = "CLAUDE.md"
    denial = "never edited by hand|denied"

    def prepare(self, world: World) -> None:
        world.env |= {
            "ANTHROPIC_BASE_URL": world.mock.url,
            "ANTHROPIC_API_KEY": KEY,
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "CLAUDE_CODE_TMPDIR": str(world.top),
        }

    def command(self, top: Path, resume: bool) -> list[str]:
        return ["claude", *["--continue"] * resume, "-p", PROMPT, "--allowedTools", "Write"]

    def search(self) -> list[Call]:
        # It defers the tools of MCP servers.
        return [Call("^ToolSearch$", {"query": "+wiki"}), Call("wiki__search", QUERY)]

    def create(self, file: Path) -> Call:
        return Call("^Write$", {"file_path": str(file), "content": "tide\n"})
