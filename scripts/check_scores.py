#!/usr/bin/env python3
"""Fails if the scores on the labelled public notes fall clearly below those in the manual.

Usage: scripts/check_scores.py BINARY

The notes and their scorer lie in ../shared and are no part of this project. Without that folder
the check is skipped. After a change that raises a score, raise it here and in docs/.
"""

import json
import subprocess
import sys
from pathlib import Path

TOOLS = Path(__file__).resolve().parents[2] / "shared" / "tools"

# For each of the scorer's jobs: row, column, and the worst value that passes.
LIMITS: dict[str, list[tuple[str, str, float]]] = {
    "entries": [
        ("all", "precision", 0.965),
        ("all", "recall", 0.82),
        ("all", "status", 0.985),
        ("all", "splits", 0.025),
        ("all", "dead_shown_live", 0.04),
        ("decision", "dead_shown_live", 0.19),
        ("decision", "f1", 0.92),
        ("bug", "f1", 0.88),
        ("architecture", "f1", 0.81),
        ("prompt", "f1", 0.94),
        ("question", "f1", 0.90),
        ("mean of projects", "f1", 0.85),
    ],
    "search": [("all", "answered", 0.80), ("all", "first_result", 0.53)],
}
LOWER_IS_BETTER = {"splits", "dead_shown_live"}


def scores_hold(job: str, binary: str) -> bool:
    command = [sys.executable, str(TOOLS / "score"), job, binary, "--json"]
    table = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    holds = True
    for row, column, limit in LIMITS[job]:
        value = table[row][column]
        passes = value <= limit if column in LOWER_IS_BETTER else value >= limit
        print(f"{job}, {row}: {column} {value} (limit {limit}){'' if passes else '  FAILED'}")
        holds &= passes
    return holds


def cases_hold(job: str, binary: str) -> bool:
    command = [sys.executable, str(TOOLS / "cases"), job, binary]
    return subprocess.run(command, check=False).returncode == 0


def main() -> int:
    if len(sys.argv) != 2:
        print(__doc__, file=sys.stderr)
        return 2
    if not TOOLS.is_dir():
        print("scores: skipped, because ../shared is not present")
        return 0
    binary = str(Path(sys.argv[1]).resolve())
    results = [scores_hold(job, binary) for job in LIMITS]
    results += [cases_hold(job, binary) for job in ("entries", "links")]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
