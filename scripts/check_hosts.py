"""Runs the real Claude Code, Codex and Gemini CLI with the plugins, against a scripted model.

Usage: python3 scripts/check_hosts.py BINARY NODE_MODULES [HOST...]

NODE_MODULES holds the hosts of scripts/hosts/package.json. They run only in a namespace that has
nothing but loopback, with an empty environment, a temporary home and a made-up key. It needs Linux,
Node, git, `ip` and `unshare`. KEEP=1 keeps the homes, the requests and the transcripts.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from hosts.claude import Claude
from hosts.codex import Codex
from hosts.gemini import Gemini
from hosts.mock import Call, strings
from hosts.world import FOUND, ON_THE_BRANCH, OVERVIEW, PROMPT, RECALLED, Host, World, merge, write

HOSTS: list[Host] = [Claude(), Codex(), Gemini()]
TOOLS = ["context", "search", "list", "read_note"]
REPLY = "I wrote tide.txt.\n\nDecision: Round every tide height to centimetres."
UNSHARE = ["unshare", "-rnmpf", "--kill-child", "--mount-proc"]
# The hosts' system-wide settings are covered, so that no run depends on the machine's own.
ENTER = """ip link set lo up || exit 1
for folder in /etc/claude-code /etc/codex /etc/gemini-cli; do
    [ ! -d $folder ] || mount -t tmpfs none $folder || exit 1
done
exec "$@" """
verdicts: list[bool] = []


def check(name: str, holds: object) -> None:
    print(f"{'ok' if holds else 'FAILED':8}{name}")
    verdicts.append(bool(holds))


@dataclass
class Session:
    """What the model was sent in one run of a host, first and last, and what else came of it."""

    first: str
    last: str
    printed: str
    filed: str


def talk(host: Host, world: World, cwd: Path, steps: list[Call], resume: bool = False) -> Session:
    top = next((it for it in (world.repo, world.worktree) if cwd.is_relative_to(it)), cwd)
    world.mock.script, world.mock.requests = [*steps, REPLY], []
    before = set(world.notes.glob("Agent Wiki/INBOX/*.md"))
    printed = world.run("sh", "-c", '"$@" 2>&1', "sh", *host.command(top, resume), cwd=cwd)
    world.runs += 1
    write(world.top / f"requests-{world.runs}.json", json.dumps(world.mock.requests, indent=1))
    write(world.top / f"output-{world.runs}.txt", printed)
    filed = set(world.notes.glob("Agent Wiki/INBOX/*.md")) - before
    first, last = ("\n".join(strings(world.mock.requests[at])) for at in (0, -1))
    # Gemini CLI escapes these two in a hook's context.
    first, last = (it.replace("&lt;", "<").replace("&gt;", ">") for it in (first, last))
    return Session(first, last, printed, "".join(note.read_text() for note in filed))


def briefing(host: Host, world: World, cwd: Path, *flags: str | Path) -> str:
    hook = world.run("agent-wiki", "context", "--hook", "--host", host.name, *flags, cwd=cwd)
    return str(json.loads(hook)["hookSpecificOutput"]["additionalContext"]).strip()


def check_session(host: Host, world: World, where: str, top: Path, inside: str = "") -> Session:
    """One conversation that searches, edits a file, and tries to edit the wiki."""
    where, cwd = f"{host.name}, {where}", top / inside
    code, page = top / "src/deep/tide.txt", top / "docs/Agent Wiki/NEW.md"
    has_wiki = page.parents[1].is_dir()
    expected = briefing(host, world, cwd)
    steps = [*host.search(), host.create(code), *[host.create(page)] * has_wiki]
    session = talk(host, world, cwd, steps)
    first, last = session.first, session.last
    check(f"{where}: the whole briefing", len(expected) > 1000 and expected in first)
    check(f"{where}: four tools", all(re.search(f"agent.wiki_+{it}", last) for it in TOOLS))
    check(f"{where}: search", FOUND in last and FOUND not in first)
    check(f"{where}: recall", code.exists() and last.count(RECALLED) > first.count(RECALLED))
    check(f"{where}: capture", all(it in session.filed for it in (PROMPT, "Round", "tide.txt`")))
    if has_wiki:
        refusals = [len(re.findall(host.denial, it)) for it in (first, last)]
        check(f"{where}: no edit of the wiki", refusals[1] > refusals[0] and not page.exists())
    code.unlink(missing_ok=True)
    return session


def with_plugins(host: Host, world: World) -> World:
    """Runs the commands with which `setup` leads."""
    host.prepare(world)
    report = json.loads(world.run("agent-wiki", "setup", host.name, "--capture", "--json"))
    for command in report["install"]:
        world.run(*shlex.split(command), stdin="y\n")
    host.consent(world)
    return world


def check_docs(host: Host, world: World) -> None:
    print(with_plugins(host, world).run(host.name, "--version").strip())
    check_session(host, world, "top", world.repo)
    resumed = talk(host, world, world.repo, [], resume=True).first
    is_once = resumed.count(OVERVIEW) == 1 and REPLY in resumed
    check(f"{host.name}, resumed: one briefing", is_once)
    check_session(host, world, "subfolder", world.repo, "src/deep")
    session = check_session(host, world, "worktree", world.worktree)
    check(f"{host.name}, worktree: its own notes", ON_THE_BRANCH in session.first)

    other = world.home / "other"
    write(other / "README.md", "# Decisions\n\n- Use tabs everywhere.\n")
    for where, cwd in [("no project", other), ("home", world.home)]:
        session = talk(host, world, cwd, [host.create(cwd / "tide.txt")])
        is_quiet = not re.search("Use tabs|wiki_+search", session.last)
        is_quiet &= not re.search("(?i)agent-wiki|mcp|hook.*(fail|error)", session.printed)
        is_harmless = (cwd / "tide.txt").exists() and not (cwd / "Agent Wiki").exists()
        check(f"{host.name}, {where}: quiet and harmless", is_quiet and is_harmless)


def check_vault(host: Host, world: World) -> None:
    write(world.home / ".config/agent-wiki/config.toml", "vault = '~/My Vault'\n")
    check_session(host, with_plugins(host, world), "vault, worktree", world.worktree, "src/deep")
    if step := host.in_sandbox("agent-wiki remember --yes 'Oil the gauge weekly.'"):
        told = talk(host, world, world.repo, [step]).last
        check(f"{host.name}, vault: a blocked remember says what would work", "--add-dir" in told)


def check_snippets(host: Host, world: World) -> None:
    host.prepare(world)
    report = json.loads(world.run("agent-wiki", "setup", host.name, "--capture", "--json"))
    for snippet in report["snippets"]:
        merge(world.repo / snippet["path"].replace("~", str(world.home), 1), snippet["text"])
    host.consent(world)
    check_session(host, world, "snippets", world.repo)


def check_instructions(host: Host, world: World) -> None:
    """With the whole repository as the project, the host's own file is one of its notes."""
    rule = "Never deploy the tide service on a Friday."
    write(world.repo / host.instruction_file, f"# Rules\n\n- {rule}\n")
    world.run("agent-wiki", "compile", "--yes", "--source", ".")
    assert rule in world.run("agent-wiki", "context")
    expected = briefing(host, world, world.repo)
    first = talk(host, world, world.repo, []).first
    is_once = first.count(rule) == 1 and expected in first
    check(f"{host.name}: its instruction file is not repeated", is_once)


def check_all(top: Path, binary: Path, names: list[str]) -> int:
    devices = Path("/proc/net/dev").read_text().splitlines()
    links = [line.split(":")[0].strip() for line in devices if ":" in line]
    assert links == ["lo"], f"the network is not private: {links}"
    for host in HOSTS:
        if host.name in names or not names:
            world = World(top / f"{host.name}-docs", binary)
            check_docs(host, world)
            check_instructions(host, world)
            check_vault(host, World(top / f"{host.name}-vault", binary, in_vault=True))
            check_snippets(host, World(top / f"{host.name}-snippets", binary))
    print(f"hosts: {verdicts.count(True)} passed, {verdicts.count(False)} failed")
    return 0 if verdicts and all(verdicts) else 1


def isolate(binary: Path, modules: Path, names: list[str]) -> int:
    """Runs this script again with only loopback, its own processes and an empty environment."""
    probe = subprocess.run([*UNSHARE, "true"], capture_output=True, text=True, check=False)
    if probe.returncode:
        print(f"hosts: SKIPPED, because no namespace can be made: {probe.stderr.strip()}")
        return 0
    # Claude Code's own program, since npm is told to run no install script.
    folders = [*modules.glob("@anthropic-ai/claude-code-linux-*"), modules / ".bin"]
    folders += [Path(shutil.which(it) or "/bin/sh").parent for it in ("node", "git", "ip")]
    path = ":".join(dict.fromkeys([*map(str, folders), "/usr/bin", "/bin"]))
    top = os.path.realpath(tempfile.mkdtemp(prefix="hosts-"))
    inner = [sys.executable, "-uB", __file__, str(binary), str(modules), *names]
    environment = ["env", "-i", f"PATH={path}", f"ISOLATED={top}", f"HOME={top}"]
    status = subprocess.call([*UNSHARE, *environment, "sh", "-c", ENTER, "sh", *inner])
    if status or os.environ.get("KEEP"):
        print(f"The homes, transcripts and requests are in {top}")
    else:
        shutil.rmtree(top)
    return status


def main() -> int:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    binary, modules, names = Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve(), sys.argv[3:]
    if top := os.environ.get("ISOLATED"):
        return check_all(Path(top), binary, names)
    return isolate(binary, modules, names)


if __name__ == "__main__":
    sys.exit(main())
