"""Turns labelled projects into the examples that each judgement is fitted on."""

import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from probe import Probe
from score import KINDS, Json, Line, line_set, table

SECTIONS = ["purpose", "focus", "rule", "architecture", "howto", "decision", "bug", "question"]
# A promise weighs this much more than a label, so that the manual's examples keep working.
PROMISE = 8.0
# A promise holds whatever its note is called.
PLAIN_NAMES = ["Harbour.md", "Notes.md", "docs/Kiosk.md"]
# Of the statements that no label names, one in so many stands for them all.
SAMPLE = 4


@dataclass
class Example:
    project: str
    clues: list[str]
    # An outcome's name, or "" for none.
    answer: str
    weight: float = 1.0


def by_line(project: Path, *names: str) -> dict[Line, list[dict[str, str]]]:
    lines = defaultdict(list)
    for name in names:
        for row in table(project, f"{name}.tsv"):
            for line in line_set(row["lines"]):
                lines[row["path"], line].append(row)
    return dict(lines)


def rows_at(
    labels: dict[Line, list[dict[str, str]]], path: str, first: int, last: int
) -> list[dict[str, str]]:
    return [row for line in range(first, last + 1) for row in labels.get((path, line), [])]


def labelled_notes(project: Path) -> list[str] | None:
    """The notes whose entries are all labelled. `None` stands for every note."""
    lists = [project / name for name in ("sampled.txt", "chosen.txt") if (project / name).exists()]
    return (
        [path for file in lists for path in file.read_text(encoding="utf-8").splitlines()]
        if lists
        else None
    )


def notes(probe: Probe, project: Path) -> Iterator[tuple[str, Example]]:
    """For each note, its role and whether it is historical."""
    labels = {row["path"]: row for row in table(project, "roles.tsv")}
    for note in probe.request(project / "notes", "clues", paths=[]) if labels else []:
        if label := labels.get(note["path"]):
            # Fifty daily notes of one project teach less than fifty notes of fifty.
            alike = sum(row["role"] == label["role"] for row in labels.values())
            weight = min(1.0, (8 / alike) ** 0.5)
            yield (
                "role",
                Example(project.name, note["clues"][: note["role_clues"]], label["role"], weight),
            )
            if note["is_standing_weighed"] and label["role"] not in ("reading", "filler"):
                answer = "historical" if label["standing"] == "historical" else ""
                yield "historical", Example(project.name, note["clues"], answer, weight)


def kinds(probe: Probe, project: Path) -> Iterator[tuple[str, Example]]:
    """For each kind that the weights could give a statement, whether a label allows it."""
    if not (project / "labels.tsv").exists():
        return
    labels = by_line(project, "labels", "chosen")
    is_promise = (project / "promise").exists()
    for note in probe.request(project / "notes", "clues", paths=labelled_notes(project)):
        for statement in note["statements"]:
            rows = labels.get((note["path"], statement["line"]), [])
            for kind in statement["open_kinds"]:
                own = [row for row in rows if row["kind"] == kind]
                if any(row["kind"] not in KINDS for row in rows):
                    continue
                # The first line of an entry teaches more than its further ones.
                is_first = any(min(line_set(row["lines"])) + 2 >= statement["line"] for row in own)
                is_needed = any(row["need"] == "must" for row in own)
                weight = (
                    PROMISE
                    if is_promise
                    else (1.0 if is_first else 0.4) * (1.5 if is_needed else 0.6)
                    if own
                    else 1.0
                )
                clues = statement["clues"][: statement["kind_clues"]]
                yield kind, Example(project.name, clues, kind if own else "", weight)


def statements(probe: Probe, project: Path) -> Iterator[tuple[str, Example]]:
    """Whether a statement is outdated, whether it is worth a line, and in which section."""
    if not (project / "briefing.tsv").exists():
        return
    stale, holding = (
        by_line(project, "stale"),
        by_line(project, "live", "briefing", "questions", "worth"),
    )
    near_misses, facts, worth = (by_line(project, name) for name in ("live", "briefing", "worth"))
    junk, trivial = by_line(project, "junk"), by_line(project, "trivial")
    roles = {row["path"]: row for row in table(project, "roles.tsv")}
    for note in probe.request(project / "notes", "clues", paths=None):
        path, role = note["path"], roles.get(note["path"], {})
        for statement in note["statements"]:
            clues, own = statement["clues"], (path, statement["line"], statement["last_line"])
            is_drawn = zlib.crc32(repr(own).encode()) % SAMPLE == 0
            if statement["is_standing_weighed"] and statement["has_ground"]:
                if rows := rows_at(stale, *own):
                    yield "historical", Example(project.name, clues, "historical", spread(rows))
                elif rows := rows_at(holding, *own):
                    weight = (
                        1.2 if rows_at(near_misses, *own) else 0.6 if rows_at(facts, *own) else 0.15
                    )
                    yield "historical", Example(project.name, clues, "", spread(rows) * weight)
                elif is_drawn and role.get("standing") == "current":
                    yield "historical", Example(project.name, clues, "", 0.02)
            if statement["quoted"] and statement["standing"] != "retired":
                main, further = shown(facts, path, statement), shown(worth, path, statement)
                if rows := main or further:
                    yield "salience", Example(project.name, clues, "salience", 4.0 if main else 1.0)
                    yield "section", Example(project.name, clues, f"as-{rows[0]['topic']}")
                elif (
                    rows_at(stale, *own)
                    or rows_at(junk, *own)
                    or role.get("role") in ("reading", "filler")
                ):
                    yield "salience", Example(project.name, clues, "", 2.0)
                elif rows_at(trivial, *own):
                    yield "salience", Example(project.name, clues, "", 1.0)
                elif is_drawn:
                    yield "salience", Example(project.name, clues, "", SAMPLE)


def spread(rows: list[dict[str, str]]) -> float:
    """A label that names many lines counts for little more than one that names a single line."""
    return float(min(len(line_set(row["lines"])) for row in rows) ** -0.9)


def shown(
    labels: dict[Line, list[dict[str, str]]], path: str, statement: Json
) -> list[dict[str, str]]:
    """The labels on the lines whose words a briefing's line for the statement would show."""
    first, last, _ = statement["quoted"]
    return rows_at(labels, path, first, min(last, statement["last_line"] + 2))


def write_promises(promises: Path, folder: Path) -> list[Path]:
    """Lays each case of `fixtures/promises.txt` out as a labelled project."""
    projects = []
    cases = promises.read_text(encoding="utf-8").split("\n=== ")[1:]
    for number, case in enumerate(
        it.replace("@Harbour.md", f"@{name}") for it in cases for name in PLAIN_NAMES
    ):
        project, labels = folder / f"promise-{number}", ["path\tlines\tkind\tneed"]
        for note in case.split("\n@")[1:]:
            path, *lines = note.split("\n")
            (project / "notes" / path).parent.mkdir(parents=True, exist_ok=True)
            (project / "notes" / path).write_text(
                "\n".join(line.split(" ⇒ ")[0] for line in lines), encoding="utf-8"
            )
            for at, line in enumerate(lines, 1):
                for kind, *words in map(str.split, line.split(" ⇒ ")[1:]):
                    # A series is cited from its heading, and weighed at its first item.
                    is_above = "series" in words and line.startswith("#")
                    labels.append(f"{path}\t{at + is_above}\t{kind}\tmust")
        (project / "labels.tsv").write_text("\n".join(labels), encoding="utf-8")
        (project / "promise").touch()
        projects.append(project)
    return projects
