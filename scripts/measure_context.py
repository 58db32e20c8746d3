#!/usr/bin/env python3
"""Measure `context` and AGENT_CONTEXT.md on a corpus of projects. Exits 1 if a promise fails.

CORPUS holds a folder for each project, with `notes/` and `questions.tsv` (columns `question`,
`path`, `lines`). The notes are copied first, so nothing in CORPUS is written to. The default is
../shared/notes-corpus, which is no part of this project; without it the check is skipped.
"""

import argparse
import csv
import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from typing import Any

DEFAULT_CORPUS = Path(__file__).resolve().parents[2] / "shared" / "notes-corpus"
BUDGETS = [200, 300, 500, 1000, 2000, 5000, 20000]
DEFAULT_BUDGET = 2000
TASK_BUDGET = 500
LEAST_NAMED = 0.9
DEAD = {"resolved", "rejected", "superseded"}
# Search answers a question within this many bytes of notes, where a result costs at least 200.
READING_BUDGET = 800
LEAST_COST = 200
CITATION = re.compile(r"\(((?:[^()]|\([^()]*\))*):(\d+)(?:-(\d+))?(?:, [\d-]+)?\)$")

Json = dict[str, Any]
Places = set[tuple[str, int]]


@dataclass
class Totals:
    faults: list[str] = field(default_factory=list)
    shares: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))


@dataclass
class Project:
    binary: str
    name: str
    notes: Path

    def run(self, command: str, *arguments: str) -> str:
        call = [self.binary, command, "--source", str(self.notes), *arguments]
        return subprocess.run(call, capture_output=True, check=True).stdout.decode()

    def page(self, budget: int) -> str:
        (self.notes / "agent-wiki.toml").write_text(f"budget = {budget}\n")
        self.run("compile", "--yes")
        return (self.notes / "Agent Wiki/AGENT_CONTEXT.md").read_bytes().decode()

    def lines(self, path: str) -> list[bytes]:
        return (self.notes / path).read_bytes().split(b"\n")


def letters(text: str) -> str:
    """The letters and digits, without the destinations of links."""
    return "".join(filter(str.isalnum, re.sub(r"\]\([^ )]*\)", "", text).lower()))


def opening(entry: Json, size: int) -> str:
    return letters(entry["text"]).encode()[:size].decode(errors="ignore")


def cited(context: str) -> list[tuple[str, Places]]:
    """Each line that has a citation, and the lines that it cites. `(:9)` repeats the last path."""
    found = []
    path = ""
    for line in context.splitlines():
        if match := CITATION.search(line):
            path = match[1] or path
            numbers = range(int(match[2]), int(match[3] or match[2]) + 1)
            found.append((line, {(path, number) for number in numbers}))
    return found


def dead_shown(entries: list[Json], context: str) -> list[Json]:
    """The dead entries that are cited, or whose opening words stand there and are not a live one's."""
    live = [entry for entry in entries if entry["status"] not in DEAD]
    live_words = " ".join(letters(entry["text"]) for entry in live)
    places = {place for _, places in cited(context) for place in places}
    places -= {(entry["path"], entry["line"]) for entry in live}
    words = letters(context)

    def is_shown(entry: Json) -> bool:
        start = opening(entry, 30)
        is_quoted = len(start) > 15 and start in words and start not in live_words
        return is_quoted or (entry["path"], entry["line"]) in places

    return [entry for entry in entries if entry["status"] in DEAD and is_shown(entry)]


def measure_budgets(project: Project, totals: Totals) -> None:
    entries = json.loads(project.run("list", "--json"))["entries"]
    current = [
        entry
        for entry in entries
        if entry["kind"] in ("decision", "bug", "question") and entry["status"] not in DEAD
    ]
    for budget in BUDGETS:
        command = project.run("context", "--budget", str(budget))
        for medium, text in (("command", command), ("page", project.page(budget))):
            where = f"{project.name}, {medium} at {budget}"
            if len(text.encode()) > 4 * budget:
                totals.faults.append(f"{where}: {len(text.encode())} bytes")
            for entry in dead_shown(entries, text):
                totals.faults.append(f"{where}: shows {entry['path']}:{entry['line']}")
            if budget == DEFAULT_BUDGET and current:
                words = letters(text)
                share = fmean(opening(entry, 16) in words for entry in current)
                totals.shares[f"current entries named by the {medium}"].append(share)
                if share < 1:
                    print(f"{where}: names {share:.2f} of {len(current)}")


def answers(questions: Path) -> dict[str, Places]:
    places: dict[str, Places] = defaultdict(set)
    with questions.open(encoding="utf-8", newline="") as text:
        for row in csv.DictReader(text, delimiter="\t", quoting=csv.QUOTE_NONE):
            for span in row["lines"].split(","):
                first, _, last = span.strip().partition("-")
                numbers = range(int(first), int(last or first) + 1)
                places[row["question"]] |= {(row["path"], number) for number in numbers}
    return places


def read_from_search(project: Project, question: str) -> Places:
    read: Places = set()
    spent = 0
    for result in json.loads(project.run("search", "--json", "--", question))["results"]:
        least = spent + LEAST_COST
        lines = project.lines(result["path"])
        for number in range(result["line"], result["end_line"] + 1):
            if spent < READING_BUDGET:
                read.add((result["path"], number))
                spent += len(lines[number - 1]) + 1
        spent = max(spent, least)
    return read


def measure_tasks(project: Project, questions: Path, totals: Totals) -> None:
    entries = json.loads(project.run("list", "--json"))["entries"]
    for question, places in answers(questions).items():
        text = project.run("context", "--budget", str(TASK_BUDGET), f"--for={question}")
        if len(text.encode()) > 4 * TASK_BUDGET:
            totals.faults.append(f"{project.name}, --for {question}: {len(text.encode())} bytes")
        quoted = text.partition("\n## No longer current")[0]
        for entry in dead_shown(entries, quoted):
            where = f"{project.name}, --for {question}"
            totals.faults.append(f"{where}: shows {entry['path']}:{entry['line']}")
        for name, read in (
            ("answered by search", read_from_search(project, question)),
            ("answer quoted by --for", {p for _, lines in cited(quoted) for p in lines}),
            ("answer quoted or cited by --for", {p for _, lines in cited(text) for p in lines}),
        ):
            totals.shares[name].append(not places.isdisjoint(read))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("corpus", type=Path, nargs="?", default=DEFAULT_CORPUS)
    options = parser.parse_args()
    if options.corpus == DEFAULT_CORPUS and not DEFAULT_CORPUS.is_dir():
        print("context: skipped, because ../shared/notes-corpus is not present")
        return
    totals = Totals()
    for questions in sorted(options.corpus.glob("*/questions.tsv")):
        with tempfile.TemporaryDirectory() as scratch:
            project = Project(options.binary, questions.parent.name, Path(scratch, "notes"))
            shutil.copytree(questions.parent / "notes", project.notes)
            measure_tasks(project, questions, totals)
            measure_budgets(project, totals)
    if not totals.shares:
        sys.exit(f"no project in {options.corpus}")
    means = {name: fmean(shares) for name, shares in totals.shares.items()}
    for name, mean in means.items():
        print(f"{name:<40} {mean:.3f} of {len(totals.shares[name])}")
        if name.startswith("current") and mean < LEAST_NAMED:
            totals.faults.append(f"{name}: under {LEAST_NAMED}")
    if means["answer quoted by --for"] < means["answered by search"]:
        totals.faults.append("--for holds fewer answers than search")
    if totals.faults:
        sys.exit("\n".join(totals.faults))
    print("every context fits its budget and shows no dead entry")


if __name__ == "__main__":
    main()
