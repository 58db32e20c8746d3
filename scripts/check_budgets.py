#!/usr/bin/env python3
"""Fails if a briefing of a real project is over its budget, or quotes an entry that is not current.

Usage: scripts/check_budgets.py BINARY FOLDER

FOLDER holds a folder with `notes/` for each project. The notes are copied first.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

BUDGETS = [100, 300, 2000, 20000]
TASK = "why does the build fail, and what did we decide about storage?"


def faults(binary: str, notes: Path) -> Iterator[str]:
    def run(command: str, *arguments: str) -> bytes:
        call = [binary, command, "--source", str(notes), *arguments]
        return subprocess.run(call, capture_output=True, check=True).stdout

    entries = json.loads(run("list", "--json"))["entries"]
    current = {(it["path"], it["line"]) for it in entries if it["standing"] == "current"}
    past = {(it["path"], it["line"]) for it in entries} - current
    for budget in BUDGETS:
        (notes / "agent-wiki.toml").write_text(f"budget = {budget}\n", encoding="utf-8")
        run("compile", "--yes")
        briefing = json.loads(run("context", "--json"))
        for medium, text in (
            ("the command", briefing["text"].encode()),
            ("the page", (notes / "Agent Wiki/AGENT_CONTEXT.md").read_bytes()),
            ("--for", run("context", "--for", TASK)),
        ):
            if len(text) > 4 * budget:
                yield f"{medium} takes {len(text)} bytes of {4 * budget}"
        for path, line in sorted(past & {(it["path"], it["line"]) for it in briefing["items"]}):
            yield f"at {budget} tokens it quotes {path}:{line}, which is not current"


def main() -> int:
    if len(sys.argv) != 3 or not (projects := sorted(Path(sys.argv[2]).glob("*/notes"))):
        print(__doc__, file=sys.stderr)
        return 2
    found = []
    for project in projects:
        with tempfile.TemporaryDirectory() as scratch:
            notes = Path(shutil.copytree(project, Path(scratch, "notes")))
            found += [f"{project.parent.name}: {it}" for it in faults(sys.argv[1], notes)]
    print(*found, f"{len(found)} faults in the briefings of {len(projects)} projects", sep="\n")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
