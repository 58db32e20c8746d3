#!/usr/bin/env python3
"""Time agent-wiki beside a yardstick and whichever rivals are installed, in one run.

    bench.py [--notes N | --folder DIR]   every command, as a ratio to the yardstick
    bench.py --growth [--folder DIR]      a tenth of each awkward shape against all of it
    bench.py --capture                    a large transcript, and a back-fill

A folder is copied first, without its dot folders, and is never written to.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from statistics import median

import bench_capture
import bench_notes

ROOT = Path(__file__).resolve().parents[1]
QUERY = "sync conflict"
LYCHEE = ["--offline", "--include-wikilinks", "--fallback-extensions", "md", "--no-progress"]
# Checkers exit with these when they find something.
LINT_CODES, LYCHEE_CODES = (0, 1), (0, 2)
# The unit of `ru_maxrss`, in bytes.
RSS_UNIT = 1 if sys.platform == "darwin" else 1024


@dataclass
class Job:
    name: str
    command: list[str | Path]
    folder: Path
    # Set aside before each run, so that the run starts without it.
    output: Path | None = None
    codes: tuple[int, ...] = (0,)
    walls: list[float] = field(default_factory=list)
    cpus: list[float] = field(default_factory=list)
    megabytes: float = 0

    def run(self) -> None:
        if self.output and self.output.exists():
            # Not removed, since ext4 is slow to hand out the inodes that it has just freed.
            self.output.rename(Path(tempfile.mkdtemp(dir=self.folder.parent), "old"))
        if self.output:
            os.sync()
        environment = {"PATH": os.environ["PATH"], "HOME": str(self.folder.parent / "home")}
        quiet = subprocess.DEVNULL
        start = time.perf_counter()
        child = subprocess.Popen(
            self.command, cwd=self.folder, env=environment, stdin=quiet, stdout=quiet, stderr=quiet
        )
        _, status, usage = os.wait4(child.pid, 0)
        self.walls.append(time.perf_counter() - start)
        self.cpus.append(usage.ru_utime + usage.ru_stime)
        self.megabytes = max(self.megabytes, usage.ru_maxrss * RSS_UNIT / 1e6)
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode not in self.codes:
            sys.exit(f"{self.name} exited with {child.returncode} in {self.folder}")
        if self.output:
            os.sync()

    @property
    def wall(self) -> float:
        return median(self.walls)

    @property
    def cpu(self) -> float:
        return median(self.cpus)


def measure(jobs: list[Job], runs: int) -> None:
    """The jobs take turns, so that a busy moment slows them alike. The first round warms up."""
    for _ in range(runs + 1):
        for job in jobs:
            job.run()
    for job in jobs:
        del job.walls[0], job.cpus[0]


def our_jobs(binary: Path, notes: Path) -> list[Job]:
    """Once a wiki exists, lint also compiles, to see whether that wiki is out of date."""
    write: list[str | Path] = [binary, "compile", "--yes"]
    wiki = notes / "Agent Wiki"
    return [
        Job("lint", [binary, "lint"], notes, output=wiki, codes=LINT_CODES),
        Job("compile --yes, from nothing", write, notes),
        Job("compile --yes, nothing changed", write, notes),
        Job("lint, with a wiki to check", [binary, "lint"], notes, codes=LINT_CODES),
        Job("search", [binary, "search", QUERY], notes),
        Job("context", [binary, "context"], notes),
        Job("context --for", [binary, "context", "--for", QUERY], notes),
        Job("list", [binary, "list"], notes),
        Job("graph", [binary, "graph"], notes),
    ]


def rival_jobs(notes: Path) -> list[Job]:
    """Rivals get a copy, since some keep their settings beside the notes."""
    copy = Path(shutil.copytree(notes, notes.parent / "rivals"))
    jobs = []
    if shutil.which("iwe"):
        Job("iwe init", ["iwe", "init", "--auto"], copy).run()
        find: list[str | Path] = ["iwe", "find", "--lexical", QUERY, "--limit", "10"]
        retrieve: list[str | Path] = ["iwe", "retrieve", "--lexical", QUERY, "--limit", "5"]
        jobs += [
            Job("iwe count", ["iwe", "count"], copy),
            Job("iwe find", find, copy),
            Job("iwe retrieve", [*retrieve, "--max-tokens", "2000"], copy),
        ]
    if shutil.which("lychee"):
        check: list[str | Path] = ["lychee", *LYCHEE, "--base-url", copy, "**/*.md"]
        jobs.append(Job("lychee", check, copy, codes=LYCHEE_CODES))
    return jobs


def compare(binary: Path, floor_binary: Path, notes: Path, runs: int) -> None:
    rivals = rival_jobs(notes)
    plain, copy = notes.parent / "plain", notes.parent / "copy"
    shutil.copytree(notes, plain)
    floor = Job("floor", [floor_binary, "."], notes)
    copying = Job("cp -r", ["cp", "-r", ".", copy], plain, output=copy)
    ours = our_jobs(binary, notes)
    jobs = [floor, copying, *ours, *rivals]
    measure(jobs, runs)

    sizes = [file.stat().st_size for file in plain.rglob("*.md")]
    print(f"{len(sizes):,} notes, {sum(sizes) / 1e6:.1f} MB, the median of {runs} runs")
    print(f"{'':<32}{'ms':>9}{'x floor':>9}{'CPU ms':>9}{'peak MB':>9}")
    for job in jobs:
        times = f"{job.wall * 1000:>9.1f}{job.wall / floor.wall:>9.2f}{job.cpu * 1000:>9.1f}"
        print(f"{job.name:<32}{times}{job.megabytes:>9.0f}")
    first = ours[1]
    print(f"{first.name}: {first.wall / (floor.wall + copying.wall):.2f} x (floor + cp -r)")


def copy_notes(folder: Path, to: Path) -> None:
    shutil.copytree(folder, to, ignore=shutil.ignore_patterns(".*", "Agent Wiki"))


def copies(folder: Path, to: Path, count: int) -> None:
    for number in range(count):
        copy_notes(folder, to / f"copy {number}")


def grow(binary: Path, make: Callable[[Path, int], None], size: int, place: Path) -> None:
    both = []
    for notes, amount in [(place / "small", size // 10), (place / "large", size)]:
        # Elsewhere, since a child's peak memory is never less than this process's was.
        with ProcessPoolExecutor(1) as pool:
            pool.submit(make, notes, amount).result()
        largest = max(notes.rglob("*.md"), key=lambda note: (note.stat().st_size, note))
        explain = Job("explain", [binary, "explain", largest.relative_to(notes)], notes)
        both.append([*our_jobs(binary, notes), explain])
    for old, new in zip(*both, strict=True):
        old.run()
        new.run()
        times = f"{new.wall * 1000:>9.0f}{new.cpu * 1000:>9.0f}{new.cpu / old.cpu:>9.1f}"
        memory = f"{new.megabytes:>9.0f}{new.megabytes / old.megabytes:>10.1f}"
        print(f"  {new.name:<32}{times}{memory}", flush=True)


def growth(binary: Path, folder: Path | None, scratch: Path) -> None:
    ordinary: tuple[Callable[[Path, int], None], int] = (
        (partial(copies, folder), 10) if folder else (bench_notes.project, 60_000)
    )
    print("Each shape at its full size, and as a multiple of what a tenth of it costs.")
    for name, (make, size) in {**bench_notes.SHAPES, "ten times the notes": ordinary}.items():
        print(f"{name:<34}{'ms':>9}{'CPU ms':>9}{'x CPU':>9}{'peak MB':>9}{'x memory':>10}")
        grow(binary, make, size, Path(tempfile.mkdtemp(dir=scratch)))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--notes", type=int, default=5000, help="size of the seeded project")
    parser.add_argument("--folder", type=Path, help="real notes instead of seeded ones")
    parser.add_argument("--runs", type=int, default=7, help="the median of this many is shown")
    parser.add_argument("--growth", action="store_true")
    parser.add_argument("--capture", action="store_true")
    parser.add_argument("--binary", type=Path, help="default: build the release binary")
    parser.add_argument("--floor", type=Path, help="default: build examples/floor.rs")
    options = parser.parse_args()
    missing = [] if options.binary else ["--bins"]
    if not (options.floor or options.growth or options.capture):
        missing += ["--example", "floor"]
    if missing:
        subprocess.run(["cargo", "build", "--release", "--locked", *missing], cwd=ROOT, check=True)
    release = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "release"
    binary = (options.binary or release / "agent-wiki").resolve()
    floor = (options.floor or release / "examples/floor").resolve()

    with tempfile.TemporaryDirectory() as place:
        scratch = Path(place)
        if options.capture:
            bench_capture.run(binary, scratch)
        elif options.growth:
            growth(binary, options.folder, scratch)
        else:
            if options.folder:
                copy_notes(options.folder, scratch / "notes")
            else:
                bench_notes.project(scratch / "notes", options.notes)
            compare(binary, floor, scratch / "notes", options.runs)


if __name__ == "__main__":
    main()
