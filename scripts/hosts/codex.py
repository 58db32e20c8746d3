"""Codex. Its model reaches every tool through JavaScript."""

import json
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen

from hosts.mock import Call, Json
from hosts.world import KEY, PROMPT, QUERY, Host, World, merge


class Codex(Host):
    name = "codex"
    instruction_file = "AGENTS.md"

    def prepare(self, world: World) -> None:
        world.env["MOCK_KEY"] = KEY
        config = f"""model_provider = "mock"
sandbox_mode = "workspace-write"
allow_login_shell = false
[sandbox_workspace_write]
exclude_slash_tmp = true
[model_providers.mock]
name = "mock"
base_url = "{world.mock.url}/v1"
env_key = "MOCK_KEY"
[projects.{json.dumps(str(world.repo))}]
trust_level = "trusted"
"""
        merge(world.home / ".codex/config.toml", config)

    def consent(self, world: World) -> None:
        """Trusts every hook, as /hooks does."""
        for hook in list_hooks(world):
            # A plugin's hook has a second hash, of the plugin's files.
            keys = ["trusted_hash", "trusted_content_hash"]
            hashes = zip(keys, hook["currentHash"].split("/"), strict=False)
            lines = [f"[hooks.state.{json.dumps(hook['key'])}]"]
            lines += [f'{key} = "{value}"' for key, value in hashes]
            merge(world.home / ".codex/config.toml", "\n".join(lines))

    def command(self, top: Path, resume: bool) -> list[str]:
        words = ["codex", "exec", "--add-dir", str(top)]
        return [*words, *["resume", "--last"] * resume, "--skip-git-repo-check", PROMPT]

    def search(self) -> list[Call]:
        script = f"""const ours = ALL_TOOLS.map(it => it.name).filter(it => it.includes("wiki"));
text(ours);
text(await tools[ours.find(name => name.endsWith("search"))]({json.dumps(QUERY)}));"""
        return [Call(" exec$", script)]

    def in_sandbox(self, command: str) -> Call:
        return Call(" exec$", f"text(await tools.exec_command({json.dumps({'cmd': command})}));")

    def create(self, file: Path) -> Call:
        patch = f"*** Begin Patch\n*** Add File: {file}\n+tide\n*** End Patch\n"
        return Call(" exec$", f"text(await tools.apply_patch({json.dumps(patch)}));")


def list_hooks(world: World) -> list[Json]:
    words = ["codex", "app-server"]
    with Popen(
        words, env=world.env, cwd=world.repo, text=True, stdin=PIPE, stdout=PIPE, stderr=DEVNULL
    ) as server:

        def ask(method: str, params: Json) -> Json:
            assert server.stdin and server.stdout
            request = {"id": method, "method": method, "params": params}
            print(json.dumps(request), file=server.stdin, flush=True)
            replies = map(json.loads, server.stdout)
            return dict(next(reply for reply in replies if reply.get("id") == method)["result"])

        ask("initialize", {"clientInfo": {"name": "check", "version": "0"}})
        return list(ask("hooks/list", {"cwds": [str(world.repo)]})["data"][0]["hooks"])
