"""Parses every snippet that `agent-wiki setup` prints, and runs its commands as the host would.

Usage: python3 scripts/check_setup.py target/debug/agent-wiki

The Task Scheduler entries are run only where `pwsh` is on the PATH.
"""

import asyncio
import json
import plistlib
import re
import shutil
import sys
import tomllib
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import yaml
from mcp import Client, StdioServerParameters
from sandbox import DECISION, Sandbox, sandbox

AWKWARD = """ of Sam's "A&B" <é> 100% [$x] `y`"""
SESSION = "0b5d1c1e-7a52-4c0e-9d57-3f1a6f6f2a10"
TASK_SCHEMA = {"": "http://schemas.microsoft.com/windows/2004/02/mit/task"}


def snippets(box: Sandbox, command: list[str | Path]) -> dict[str, str]:
    """The text of each snippet by name, checked to stand in the plain output too."""
    report = json.loads(box.run([*command, "--json"]))
    assert report["project"] == "Harbour"
    printed = box.run(command)
    for snippet in report["snippets"]:
        assert f"{snippet['format']}\n{snippet['text']}\n```" in printed
        assert snippet["path"] in printed
    return {snippet["name"]: snippet["text"] for snippet in report["snippets"]}


def shell_commands(markdown: str) -> list[str]:
    spans = re.findall(r"(?<!`)(`+)(?!`) ?(.+?) ?(?<!`)\1(?!`)", markdown)
    return [text for _, text in spans if re.match(r"(\S+|'.*)agent-wiki'? |agent-wiki ", text)]


def write_transcript(box: Sandbox) -> Path:
    folder = box.home / ".claude" / "projects" / re.sub("[^A-Za-z0-9]", "-", str(box.repository))
    folder.mkdir(parents=True)
    edit = {"file_path": str(box.repository / "upload.rs")}
    turns = [
        ("user", "Add retries to the uploader, and say what you settled on."),
        ("assistant", [{"type": "tool_use", "id": "t", "name": "Edit", "input": edit}]),
        ("user", [{"type": "tool_result", "tool_use_id": "t", "content": "ok"}]),
        ("assistant", [{"type": "text", "text": "## Decisions\n\n- Retry each upload 3 times."}]),
    ]
    shared = {"sessionId": SESSION, "cwd": str(box.repository), "timestamp": "2026-07-02T10:00:00Z"}
    records = (
        {**shared, "uuid": str(index), "type": role, "message": {"role": role, "content": content}}
        for index, (role, content) in enumerate(turns)
    )
    path = folder / f"{SESSION}.jsonl"
    path.write_text("".join(f"{json.dumps(record)}\n" for record in records))
    return path


def take_captured(box: Sandbox) -> None:
    (note,) = (box.source / "Agent Wiki" / "INBOX").rglob("*.md")
    assert "Retry each upload" in note.read_text(encoding="utf-8")
    note.unlink()


def check_hooks(box: Sandbox, host: str, text: str) -> None:
    hooks = json.loads(text)["hooks"]
    if host == "cursor":
        reply = json.loads(box.run(["sh", "-c", hooks["sessionStart"][0]["command"]], "{}"))
        assert DECISION in reply["additional_context"]
        return
    assert "SessionStart" in hooks and "SessionEnd" in hooks
    event = {"cwd": str(box.repository), "transcript_path": str(write_transcript(box))}
    edit = {"tool_input": {"file_path": str(box.repository / "src/map.rs")}}
    for name, (group,) in hooks.items():
        (hook,) = group["hooks"]
        tool = edit if "matcher" in group else {}
        stdin = json.dumps({**event, **tool, "session_id": SESSION, "hook_event_name": name})
        output = box.run(["sh", "-c", hook["command"]], stdin)
        if name == "SessionStart":
            assert (hook["timeout"] >= 1000) == (host == "gemini")
            assert DECISION in json.loads(output)["hookSpecificOutput"]["additionalContext"]
        elif tool:
            assert "flickers" in json.loads(output)["hookSpecificOutput"]["additionalContext"]
        else:
            assert not output
            take_captured(box)


async def check_server(box: Sandbox, entry: dict[str, Any]) -> None:
    server = StdioServerParameters(**entry, env=box.env, cwd=box.repository)
    async with Client(server) as client:
        assert DECISION in str((await client.call_tool("context", {})).content)


def check_deny_rule(box: Sandbox, host: str, text: str) -> None:
    if host == "gemini":
        pattern = tomllib.loads(text)["rule"][0]["argsPattern"]
    else:
        (rule,) = json.loads(text)["permissions"]["deny"]
        glob = rule.removeprefix("Edit(/" if host == "claude" else "Write(").removesuffix("/**)")
        assert not re.search(r"(?<!\\)[*?\[]", glob), f"{glob} holds a wildcard"
        assert re.sub(r"\\(.)", r"\1", glob) == str(box.source / "Agent Wiki")
        return
    for path, is_denied in [("Agent Wiki/BUGS_INDEX.md", True), ("Bugs.md", False)]:
        arguments = {"file_path": str(box.source / path), "new_string": "See Agent Wiki/"}
        assert bool(re.search(pattern, json.dumps(arguments, separators=(",", ":")))) == is_denied


def check_instructions(box: Sandbox, program: Path, skill: str, contract: str) -> None:
    _, properties, body = skill.split("---\n", 2)
    assert yaml.safe_load(properties).keys() == {"name", "description"}
    commands = shell_commands(body)
    assert len(commands) == 5
    for command in commands:
        box.run(["sh", "-c", command])
    briefing, _plan = (
        box.run(["sh", "-c", f'PATH="$1:$PATH"; {command}', "sh", program.parent])
        for command in shell_commands(contract)
    )
    assert DECISION in briefing


def installed(box: Sandbox, built: Path) -> Path:
    """The program at an awkward path of its own."""
    (box.home / "bin").mkdir()
    return Path(shutil.copy(built, box.home / "bin" / "agent-wiki"))


def check_host(built: Path, host: str, flag: str) -> None:
    with sandbox(AWKWARD) as box:
        program = installed(box, built)
        box.run([program, "compile", "--source", box.source, "--yes"])
        folder = box.source if flag == "--source" else box.vault
        capture = [] if host == "cursor" else ["--capture"]
        found = snippets(box, [program, "setup", host, flag, folder, *capture])
        check_hooks(box, host, found.pop("hooks"))
        if host == "codex":
            entry = tomllib.loads(found.pop("mcp"))["mcp_servers"]["agent-wiki"]
        else:
            entry = json.loads(found.pop("mcp"))["mcpServers"]["agent-wiki"]
            check_deny_rule(box, host, found.pop("deny"))
        asyncio.run(check_server(box, entry))
        check_instructions(box, program, found.pop("skill"), found.pop("contract"))
        assert not found, f"unchecked snippets: {list(found)}"
    print(f"setup {host} {flag}: ok")


def cron_jobs(crontab: str) -> list[list[str]]:
    commands = [line.split(" ", 5)[5] for line in crontab.splitlines()]
    assert not any(re.search(r"(?<!\\)%", command) for command in commands)
    return [["sh", "-c", command.replace(r"\%", "%")] for command in commands]


def task_job(xml: str, pwsh: str) -> list[str]:
    arguments = ElementTree.fromstring(xml).findtext("Actions/Exec/Arguments", "", TASK_SCHEMA)
    script = arguments.partition(' -Command "')[2].removesuffix('"').replace('\\"', '"')
    assert script
    return [pwsh, "-NoProfile", "-Command", script]


def check_schedule(built: Path) -> None:
    with sandbox(AWKWARD) as box:
        log = box.home / "runs 100%.log"
        program = installed(box, built)
        write_transcript(box)
        found = snippets(box, [program, "setup", "schedule", "--source", box.source, "--log", log])
        periods = ("daily", "weekly")
        plists = [plistlib.loads(found[f"launchd-{period}"].encode()) for period in periods]
        pwsh = shutil.which("pwsh")
        schedulers = {
            "cron": cron_jobs(found["cron"]),
            "launchd": [plist["ProgramArguments"] for plist in plists],
            "Task Scheduler": [task_job(found[f"task-{period}"], pwsh or "") for period in periods],
        }
        for scheduler, jobs in schedulers.items():
            if scheduler == "Task Scheduler" and not pwsh:
                print(f"setup schedule, {scheduler}: parsed; running it is SKIPPED (no pwsh)")
                continue
            for job in jobs:
                assert not box.run(job, cwd=box.home)
            lines = log.read_text(encoding="utf-8-sig").splitlines()
            tags = [re.fullmatch(r"[-\d]{10}.[:\d]{8} Harbour (\w+): \S.*", it) for it in lines]
            assert [tag and tag[1] for tag in tags] == ["capture", "compile", "lint"], lines
            assert (box.source / "Agent Wiki" / "AGENT_CONTEXT.md").exists()
            take_captured(box)
            shutil.rmtree(box.source / "Agent Wiki")
            log.unlink()
            print(f"setup schedule, {scheduler}: ok")


def main(built: Path) -> None:
    for host in ("claude", "codex", "cursor", "gemini"):
        for flag in ("--source", "--vault"):
            check_host(built, host, flag)
    check_schedule(built)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
