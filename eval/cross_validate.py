#!/usr/bin/env python3
"""Scores each project with weights that were fitted without it.

    cross_validate.py CORPUS [--folds N | --untuned] [--errors]

The projects are dealt into folds by their names. For each fold the whole of `fit.py` runs on the
others, and the scorers then ask the product with those weights.
"""

import argparse
import json
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import fit
import score
import score_projects
from probe import Probe
from score import table


def chosen_entries(options: argparse.Namespace, project: Path) -> Counter[str]:
    """As `score.py entries`, on the notes that were chosen for being rich in entries."""
    is_whole = (project / "briefing.tsv").exists()
    if not (project / ("chosen.txt" if is_whole else "labels.tsv")).exists():
        return Counter()
    rows = table(project, "chosen.tsv" if is_whole else "labels.tsv")
    labels = [
        score.Label(
            it["path"], score.line_set(it["lines"]), it["kind"], it["status"], it["need"] == "must"
        )
        for it in rows
    ]
    paths = (project / "chosen.txt").read_text(encoding="utf-8").splitlines() if is_whole else None
    tally = Counter(must=sum(label.must for label in labels))
    for entry in options.binary.ask("list", "--source", str(project / "notes"), "--json")[
        "entries"
    ]:
        for place in (it for it in [entry, *entry["also"]] if paths is None or it["path"] in paths):
            tally.update(score.judge(labels, project / "notes", entry, place))
    return tally


def score_with(
    weights: str, projects: list[Path], options: argparse.Namespace
) -> dict[Path, tuple[Counter[str], Counter[str]]]:
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "weights.txt").write_text(weights, encoding="utf-8")
        with Probe(options.probe, Path(scratch, "weights.txt")) as options.binary:
            return {
                it: (
                    score_projects.measure(options, it, it / "notes")
                    if (it / "briefing.tsv").exists()
                    else Counter(),
                    chosen_entries(options, it),
                )
                for it in projects
            }


def report(tallies: dict[Path, tuple[Counter[str], Counter[str]]]) -> None:
    whole: dict[str, Counter[str]] = defaultdict(Counter)
    chosen: dict[str, Counter[str]] = defaultdict(Counter)
    for project, (of_whole, of_chosen) in tallies.items():
        # The first twelve were labelled apart from the rest, and have no chosen notes.
        for group in ["all"] + ([] if (project / "chosen.txt").exists() else ["the first twelve"]):
            whole[group] += of_whole
        if of_chosen:
            chosen[project.parent.name] += of_chosen
    for group, tally in whole.items():
        print(
            f"whole projects, {group} ({tally['projects']}):",
            json.dumps(score_projects.figures(tally)),
        )
    for group, tally in chosen.items():
        print(f"chosen notes in {group}:", json.dumps(score.figures(tally)))


if __name__ == "__main__":
    parser = fit.parser(__doc__)
    parser.add_argument("--folds", type=int, default=3)
    parser.add_argument("--errors", action="store_true", help="print every miss and mistake")
    parser.add_argument(
        "--untuned", action="store_true", help="one fold: the projects of untuned.txt"
    )
    options = parser.parse_args()
    projects = fit.projects_in(options.corpus)
    tallies: dict[Path, tuple[Counter[str], Counter[str]]] = {}
    folds = [projects[at :: options.folds] for at in range(options.folds)]
    if options.untuned:
        names = (fit.ROOT / "eval/untuned.txt").read_text(encoding="utf-8").split()
        folds = [[it for it in projects if it.name in names]]
    for held_out in folds:
        weights = fit.fit_all(options.probe, [it for it in projects if it not in held_out])
        tallies |= score_with(weights, held_out, options)
    report(tallies)
