"""Gemini CLI."""

import json
from pathlib import Path

from hosts.mock import Call
from hosts.world import KEY, PROMPT, QUERY, Host, World, merge


class Gemini(Host):
    name = "gemini"
    instruction_file = "GEMINI.md"
    denial = "denied by policy"

    def prepare(self, world: World) -> None:
        world.env |= {
            "GOOGLE_GEMINI_BASE_URL": world.mock.url,
            "GEMINI_API_KEY": KEY,
            "GEMINI_CLI_NO_RELAUNCH": "true",
        }
        settings = {
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "privacy": {"usageStatisticsEnabled": False},
        }
        merge(world.home / ".gemini/settings.json", json.dumps(settings))
        trusted = {str(world.home): "TRUST_FOLDER"}
        merge(world.home / ".gemini/trustedFolders.json", json.dumps(trusted))

    def command(self, top: Path, resume: bool) -> list[str]:
        # An extension may not allow its own tools, so the flag stands for a person's "yes".
        words = ["gemini", "-m", "gemini-2.5-pro", "--approval-mode", "auto_edit"]
        words += ["--allowed-mcp-server-names", "agent-wiki", "--include-directories", str(top)]
        return [*words, *["--resume", "latest"] * resume, "-p", PROMPT]

    def search(self) -> list[Call]:
        return [Call("wiki.*search", {**QUERY, "wait_for_previous": True})]

    def create(self, file: Path) -> Call:
        return Call("^write_file$", {"file_path": str(file), "content": "tide\n"})
