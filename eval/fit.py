#!/usr/bin/env python3
"""Fits the weights from labelled projects. The same projects give the same weights.

    fit.py CORPUS    writes agent-wiki-core/src/weights/weights.txt

CORPUS is what `corpus.py` lays out. Each stage is fitted on what the product makes of the notes with
the weights of the stages before it: roles, the standing of notes, kinds, the standing of statements,
salience and sections.
"""

import argparse
import os
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

# With one thread, sums are taken in one order.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import examples
from examples import SECTIONS, Example
from probe import Probe
from regression import Settings, Weights, fit
from score import KINDS

ROOT = Path(__file__).resolve().parents[1]
WEIGHTS = ROOT / "agent-wiki-core/src/weights/weights.txt"
ROLES = [
    "overview",
    "rules",
    "record",
    "design",
    "status",
    "plan",
    "journal",
    "changelog",
    "guide",
    "reading",
    "filler",
]
HEADER = """\
Written by eval/fit.py. Each line has a clue, and its weight for each outcome in tenths of a log-odds.
A clue is a signal, a signal=value, a place and a "word", or a place and a [class] of the vocabulary.
A note takes the role with the highest sum. A kind, or historical, takes a sum above 0.
"""

# A clue loses this share of its weight for being historical from its salience.
DOUBT = 0.7
ROUNDS = 3

Gather = Callable[[Probe, Path], Iterator[tuple[str, Example]]]
# For each table and judgement: its outcomes, and how it is fitted.
JUDGEMENTS = {
    ("notes", "role"): (ROLES, Settings(signals=3, words=4, least_projects=7, least_weight=0.18)),
    ("notes", "historical"): (
        ["historical"],
        Settings(signals=12, words=25, least_weight=0.08, shift=0.6),
    ),
    **{
        ("statements", kind): (
            [kind],
            Settings(signals=15, words=30, least_projects=8, least_weight=0.08, shift=-0.1),
        )
        for kind in KINDS
    },
    ("statements", "historical"): (
        ["historical"],
        Settings(signals=22, words=25, least_projects=8, least_weight=0.07, shift=0.85),
    ),
    ("statements", "salience"): (
        ["salience"],
        Settings(signals=40, words=80, least_projects=10, least_weight=0.06, shift=-0.9),
    ),
    ("statements", "section"): (
        [f"as-{it}" for it in SECTIONS],
        Settings(signals=4, words=5, least_projects=8, least_weight=0.25),
    ),
}
# Whether a bullet is weighed at all depends on whether its parent is an entry, so kinds come twice.
STAGES: list[tuple[str, Gather, list[str]]] = [
    ("notes", examples.notes, ["role"]),
    ("notes", examples.notes, ["historical"]),
    ("statements", examples.kinds, KINDS),
    ("statements", examples.kinds, KINDS),
    ("statements", examples.statements, ["historical", "salience", "section"]),
]


def text_of(fitted: dict[tuple[str, str], Weights]) -> str:
    text = HEADER
    for table in ("notes", "statements"):
        rows: Weights = defaultdict(dict)
        for key in JUDGEMENTS:
            for clue, weights in fitted.get(key, {}).items() if key[0] == table else []:
                rows[clue] |= weights
        order = sorted(rows, key=lambda clue: (clue.endswith('"'), clue.endswith("]"), clue))
        lines = [
            f"{clue}: " + ", ".join(f"{name} {weight:+}" for name, weight in rows[clue].items())
            for clue in order
        ]
        text += f"\n[{table}]\n" + "".join(f"{line}\n" for line in lines)
    return text


def gather(
    probe: Path, weights: str, projects: list[Path], each: Gather
) -> dict[str, list[Example]]:
    found = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "weights.txt").write_text(weights, encoding="utf-8")
        promises = examples.write_promises(ROOT / "fixtures/promises.txt", Path(scratch))
        with Probe(probe, Path(scratch, "weights.txt")) as running:
            for project in projects + promises:
                for judgement, example in each(running, project):
                    found[judgement].append(example)
    return found


def keeping_promises(found: list[Example], outcomes: list[str], settings: Settings) -> Weights:
    """Fits again, with more weight on each promise that the weights break or only just keep."""
    promised = [it for it in found if it.project.startswith("promise-")]
    for _ in range(ROUNDS):
        weights = fit(found, outcomes, settings)
        sums = (
            sum(weights.get(clue, {}).get(outcomes[0], 0) for clue in it.clues) for it in promised
        )
        weak = [
            it
            for it, total in zip(promised, sums, strict=True)
            if (total if it.answer else -total) < 2
        ]
        if not weak:
            break
        for example in weak:
            example.weight *= 3
    return weights


def fit_all(probe: Path, projects: list[Path]) -> str:
    fitted: dict[tuple[str, str], Weights] = {}
    for table, each, judgements in STAGES:
        found = gather(probe, text_of(fitted), projects, each)
        fitted |= {
            (table, it): keeping_promises(found[it], *JUDGEMENTS[table, it]) for it in judgements
        }
    # A briefing should not risk a line that only just counts as current.
    for clue, weights in fitted["statements", "historical"].items():
        row = fitted["statements", "salience"].pop(clue, {})
        if weight := row.get("salience", 0) - round(DOUBT * weights["historical"]):
            fitted["statements", "salience"][clue] = {"salience": weight}
    return text_of(fitted)


def projects_in(corpus: Path) -> list[Path]:
    return sorted(notes.parent for notes in corpus.glob("*/*/notes"))


def parser(description: str | None) -> argparse.ArgumentParser:
    made = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawTextHelpFormatter
    )
    made.add_argument("corpus", type=Path)
    made.add_argument("--probe", type=Path, default=ROOT / "target/release/agent-wiki-probe")
    return made


if __name__ == "__main__":
    options = parser(__doc__).parse_args()
    WEIGHTS.write_text(fit_all(options.probe, projects_in(options.corpus)), encoding="utf-8")
