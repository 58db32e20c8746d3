#!/usr/bin/env python3
"""Prints what each signal adds to each judgement, on projects that were not fitted on.

    signals.py CORPUS > eval/signals.tsv

The weights are fitted on half of the projects. On the other half, the signal's share of each sum is
replaced by its mean. The figure is the rise of the log loss, in thousandths, over both halves.
"""

import re
import zlib
from collections import defaultdict
from pathlib import Path

import fit
import numpy as np
import regression
from examples import Example
from regression import Array


def signal_of(clue: str) -> str:
    """`role=plan` belongs to `role`, and `says "never"` to `says (words)`."""
    name = re.split("[ =]", clue)[0]
    return name + {'"': " (words)", "]": " (classes)"}.get(clue[-1], "")


def loss(sums: Array, examples: list[Example], outcomes: list[str]) -> float:
    answers = np.array([[it.answer == outcome for outcome in outcomes] for it in examples])
    counts = np.array([it.weight for it in examples])
    return float(counts @ (regression.norm(sums / 10)[:, 0] - (sums / 10 * answers).sum(axis=1)))


def gains(examples: list[Example], key: tuple[str, str]) -> dict[str, float]:
    outcomes, settings = fit.JUDGEMENTS[key]
    rises: dict[str, float] = defaultdict(float)
    whole = 0.0
    for half in (0, 1):
        held = {it.project for it in examples if zlib.crc32(it.project.encode()) % 2 == half}
        held -= {it for it in held if it.startswith("promise-")}
        fitted = regression.fit(
            [it for it in examples if it.project not in held], outcomes, settings
        )
        tests = [it for it in examples if it.project in held]
        clues, table = list(fitted), regression.matrix(tests, list(fitted)).tocsc()
        weights = np.array([[fitted[clue].get(it, 0) for it in outcomes] for clue in clues], float)
        sums = table @ weights
        base = loss(sums, tests, outcomes)
        whole += base
        for signal in sorted({signal_of(clue) for clue in clues} - {"always"}):
            own = [at for at, clue in enumerate(clues) if signal_of(clue) == signal]
            share = table[:, own] @ weights[own]
            mean = np.average(share, axis=0, weights=[it.weight for it in tests])
            rises[signal] += loss(sums - share + mean, tests, outcomes) - base
    return {signal: 1000 * rise / whole for signal, rise in rises.items()}


def main(probe: Path, corpus: Path) -> None:
    weights, projects = fit.WEIGHTS.read_text(encoding="utf-8"), fit.projects_in(corpus)
    rows: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)
    for table, each in dict.fromkeys((table, each) for table, each, _ in fit.STAGES):
        for judgement, examples in fit.gather(probe, weights, projects, each).items():
            for signal in {signal_of(clue) for it in examples for clue in it.clues} - {"always"}:
                rows[table, signal].setdefault(judgement, 0)
            for signal, gain in gains(examples, (table, judgement)).items():
                rows[table, signal][judgement] = gain
    columns = list(dict.fromkeys(judgement for _, judgement in fit.JUDGEMENTS))
    print("of", "signal", *columns, sep="\t")
    for key, row in sorted(rows.items(), key=lambda it: (it[0][0], -max(it[1].values()), it[0])):
        print(*key, *(f"{row[it]:.1f}" if it in row else "-" for it in columns), sep="\t")


if __name__ == "__main__":
    options = fit.parser(__doc__).parse_args()
    main(options.probe, options.corpus)
