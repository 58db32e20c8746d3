"""A home with a repository, a worktree and notes, and what a host needs to be run in it."""

import json
import os
import shutil
import subprocess
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

from hosts.mock import Call, Mock

CHECKOUT = Path(__file__).resolve().parents[2]
KEY = "made-up-key-for-the-mock"
PROMPT = "Why do we cache the tide tables? Then write tide.txt."
QUERY = {"query": "lighthouse beacon"}
# Each of these reaches the model in one way only: by a search, at an edit, in a worktree's briefing.
FOUND = "blinks in ochre"
RECALLED = "drops the last reading of a neap tide"
OVERVIEW = "Harbour plots the tides of small ports."
ON_THE_BRANCH = "Harbour plots the tides of river mouths."


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def merge(path: Path, text: str) -> None:
    """Adds a snippet to a file as a person would."""

    def merged(old: Any, new: Any) -> Any:
        if isinstance(old, dict):
            return {**old, **{key: merged(old.get(key), it) for key, it in new.items()}}
        return old + new if isinstance(old, list) else new

    if path.exists() and path.suffix == ".json":
        text = json.dumps(merged(json.loads(path.read_text()), json.loads(text)), indent=1)
    elif path.exists():
        text = f"{path.read_text()}\n{text}"
    write(path, text + "\n")


class World:
    """Every path has a space in it. The wiki is compiled, and not committed."""

    def __init__(self, top: Path, binary: Path, in_vault: bool = False) -> None:
        self.top, self.home = top, top / "my home"
        self.repo, self.worktree = self.home / "my code/harbour", self.home / "my code/side tree"
        self.vault = self.home / "My Vault"
        self.notes = self.vault / "1 Projects/Harbour" if in_vault else self.repo / "docs"
        self.mock, self.runs = Mock(), 0
        self.env = {
            "HOME": str(self.home),
            "TMPDIR": str(top / "tmp"),
            "PATH": f"{self.install(binary)}:{os.environ['PATH']}",
            "LANG": "C.UTF-8",
            "SHELL": "/bin/bash",
            "TERM": "xterm-256color",
        }
        (top / "tmp").mkdir()
        (self.vault / ".obsidian").mkdir(parents=True)
        self.write_notes()
        write(self.repo / "src/deep/main.rs", "fn main() {}\n")
        self.git("init", "-qb", "main")
        self.git("add", ".")
        self.git("commit", "-qm", "Start")
        self.git("worktree", "add", "-qb", "side", self.worktree)
        if not in_vault:
            write(self.worktree / "docs/Overview.md", f"# Harbour\n\n{ON_THE_BRANCH}\n")
        self.run("agent-wiki", "compile", "--yes", "--source", self.notes)

    def install(self, binary: Path) -> Path:
        """Lays the program and the plugins out as the wheel does, and gives the program's folder."""
        prefix = self.home / "my tools"
        (prefix / "bin").mkdir(parents=True)
        shutil.copy(binary, prefix / "bin/agent-wiki")
        for name in (".agents", ".claude-plugin", "plugins"):
            shutil.copytree(CHECKOUT / name, prefix / "share/agent-wiki" / name)
        return prefix / "bin"

    def write_notes(self) -> None:
        # More than the hook can hold, so that the briefing is as long as it ever gets.
        items = (
            f"- Keep gauge g{n} of pier p{n * 7} in table t{n * 13} (café).\n" for n in range(400)
        )
        write(self.notes / "Decisions.md", "# Decisions\n\n" + "".join(items))
        write(self.notes / "Overview.md", f"# Harbour\n\n{OVERVIEW}\n")
        write(self.notes / "Bugs.md", f"# Open bugs\n\n- `src/deep/tide.txt` {RECALLED}.\n")
        write(self.notes / "raw/Coast.md", f"# Coast\n\nThe lighthouse beacon {FOUND}.\n")
        write(self.notes / "agent-wiki.toml", "budget = 5000\n")

    def attempt(
        self, *words: str | Path, cwd: Path | None = None, stdin: str = ""
    ) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            words,
            cwd=cwd or self.repo,
            env=self.env,
            input=stdin,
            capture_output=True,
            text=True,
            timeout=300,
            check=False,
        )

    def run(self, *words: str | Path, cwd: Path | None = None, stdin: str = "") -> str:
        done = self.attempt(*words, cwd=cwd, stdin=stdin)
        assert done.returncode == 0, f"{words}:\n{done.stdout}{done.stderr}"
        return done.stdout

    def git(self, *words: str | Path) -> None:
        self.run("git", "-c", "user.name=Test", "-c", "user.email=test@example.com", *words)


class Host(ABC):
    """How one host is pointed at the mock, and how its model calls tools."""

    name: str
    instruction_file: str
    # What the model is told when an edit of the wiki is refused.
    denial = "never edited by hand"

    @abstractmethod
    def prepare(self, world: World) -> None:
        """Points the host at the mock, and trusts the folders."""

    def consent(self, world: World) -> None:  # noqa: B027
        """Does what the host asks of a person once the hooks are in place."""

    @abstractmethod
    def command(self, top: Path, resume: bool) -> list[str]:
        """One run with PROMPT. It may edit the files below `top`, and is allowed nothing else."""

    @abstractmethod
    def search(self) -> list[Call]:
        """The steps in which the model finds the server's tools and searches for QUERY."""

    def in_sandbox(self, command: str) -> Call | None:
        """The step in which the model runs a command, if the host keeps that to the workspace."""
        return None

    @abstractmethod
    def create(self, file: Path) -> Call:
        """The step in which the model writes a new file."""
