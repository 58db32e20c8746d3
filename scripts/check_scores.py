#!/usr/bin/env python3
"""Fails if the scores on the labelled public notes fall clearly below today's.

Usage: scripts/check_scores.py BINARY

The notes and their scorer lie in ../shared and are no part of this project. Without that folder
the check is skipped. The weights were fitted on these notes, so this only guards against a break:
the figures that count come from eval/cross_validate.py.
"""

import json
import subprocess
import sys
from pathlib import Path

TOOLS = Path(__file__).resolve().parents[2] / "shared" / "tools"

# For each of the scorer's jobs: row, column, and the worst value that passes.
LIMITS: dict[str, list[tuple[str, str, float]]] = {
    "entries": [
        ("all", "precision", 0.9),
        ("all", "recall", 0.76),
        ("all", "status", 0.95),
        ("all", "splits", 0.03),
        ("all", "dead_shown_live", 0.17),
        ("decision", "f1", 0.83),
        ("bug", "f1", 0.83),
        ("architecture", "f1", 0.8),
        ("prompt", "f1", 0.78),
        ("question", "f1", 0.81),
    ],
    "search": [("all", "answered", 0.79), ("all", "first_result", 0.53)],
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
