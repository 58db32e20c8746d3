#!/usr/bin/env python3
"""Lays the labelled projects out for fitting and scoring, each with its labels and its notes.

    corpus.py CLONES CORPUS
    corpus.py --list            prints the repositories that are needed

CLONES holds a clone of each repository, as OWNER/NAME. The notes are read from the labelled commit,
so a bare clone will do. A project whose commit is not there is named and left out.
"""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path, PurePosixPath

from score import table

LABELS = Path(__file__).resolve().parent / "labels"


def git(clone: Path, *arguments: str) -> bytes:
    return subprocess.run(["git", "-C", clone, *arguments], capture_output=True, check=True).stdout


def addresses(project: Path, clones: Path) -> list[tuple[Path, str, str]]:
    """For each note: its clone, its object there, and its path among the project's notes."""
    found = [
        (clones / row["repo"], f"{row['commit']}:{row['repo_path']}", row["path"])
        for row in table(project, "SOURCES.tsv")
    ]
    for row in table(project, "SOURCE.tsv"):
        clone, tree = clones / row["repo"], f"{row['commit']}:{row['prefix']}"
        for line in git(clone, "ls-tree", "-r", "-z", tree).decode().split("\0")[:-1]:
            facts, path = line.split("\t", 1)
            mode, _, name = facts.split()
            folders = PurePosixPath(path).parts[:-1]
            is_hidden = any(it.startswith(".") or it == "node_modules" for it in folders)
            if mode.startswith("100") and path.endswith(".md") and not is_hidden:
                found.append((clone, name, path))
    return found


def lay_out(project: Path, clones: Path, folder: Path) -> None:
    notes = {
        path: git(clone, "cat-file", "blob", name)
        for clone, name, path in addresses(project, clones)
    }
    shutil.copytree(project, folder, dirs_exist_ok=True)
    for path, text in notes.items():
        (folder / "notes" / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / "notes" / path).write_bytes(text)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("clones", type=Path, nargs="?")
    parser.add_argument("corpus", type=Path, nargs="?")
    parser.add_argument("--list", action="store_true")
    options = parser.parse_args()
    projects = sorted(it for it in LABELS.glob("*/*") if it.is_dir())
    if options.list:
        rows = [
            row for it in projects for row in table(it, "SOURCE.tsv") + table(it, "SOURCES.tsv")
        ]
        print(*sorted({row["repo"] for row in rows}), sep="\n")
        return 0
    if not options.corpus:
        parser.error("CLONES and CORPUS are needed")
    missing = 0
    for project in projects:
        try:
            lay_out(project, options.clones, options.corpus / project.relative_to(LABELS))
        except subprocess.CalledProcessError as error:
            print(f"{project.name}: {error.stderr.decode().strip()}", file=sys.stderr)
            missing += 1
    print(f"{len(projects) - missing} of {len(projects)} projects are in {options.corpus}")
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
