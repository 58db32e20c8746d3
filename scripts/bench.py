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
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from statistics import median

import bench_capture
import bench_notes

ROOT = Path(__file__).resolve().parents[1]
QUERY = "sync conflict"
READS = [["search", QUERY], ["context"], ["list"], ["graph"], ["lint"]]
LYCHEE = ["--offline", "--include-wikilinks", "--fallback-extensions", "md", "--no-progress"]


@dataclass
class Job:
    name: str
    command: list[str | Path]
    folder: Path
    # Removed before each run.
    output: Path | None = None
    # Checkers exit non-zero when they find something.
    codes: tuple[int, ...] = (0,)
    seconds: list[float] = field(default_factory=list)
    megabytes: float = 0

    def run(self) -> None:
        if self.output:
            shutil.rmtree(self.output, ignore_errors=True)
            os.sync()
        environment = {"PATH": os.environ["PATH"], "HOME": str(self.folder.parent / "home")}
        quiet = subprocess.DEVNULL
        start = time.perf_counter()
        child = subprocess.Popen(
            self.command, cwd=self.folder, env=environment, stdin=quiet, stdout=quiet, stderr=quiet
        )
        _, status, usage = os.wait4(child.pid, 0)
        self.seconds.append(time.perf_counter() - start)
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode not in self.codes:
            sys.exit(f"{self.name} exited with {child.returncode} in {self.folder}")
        self.megabytes = max(self.megabytes, usage.ru_maxrss / 1024)

    @property
    def time(self) -> float:
        return median(self.seconds)


def measure(jobs: list[Job], runs: int) -> None:
    """The jobs take turns, so that a busy moment slows them alike. The first round warms up."""
    for _ in range(runs + 1):
        for job in jobs:
            job.run()
    for job in jobs:
        del job.seconds[0]


def our_jobs(binary: Path, notes: Path) -> list[Job]:
    write: list[str | Path] = [binary, "compile", "--yes"]
    return [
        Job("compile --yes, from nothing", write, notes, output=notes / "Agent Wiki"),
        Job("compile --yes, nothing changed", write, notes),
        *(
            Job(words[0], [binary, *words], notes, codes=(0, int(words == ["lint"])))
            for words in READS
        ),
    ]


def rival_jobs(notes: Path) -> list[Job]:
    """Rivals get a copy, since some keep their settings beside the notes."""
    copy = Path(shutil.copytree(notes, notes.parent / "rivals"))
    jobs = []
    if shutil.which("iwe"):
        Job("iwe init", ["iwe", "init", "--auto"], copy).run()
        find: list[str | Path] = ["--lexical", QUERY, "--limit", "10"]
        jobs += [
            Job("iwe count", ["iwe", "count"], copy),
            Job("iwe find", ["iwe", "find", *find], copy),
            Job("iwe retrieve", ["iwe", "retrieve", *find, "--max-tokens", "2000"], copy),
        ]
    if shutil.which("lychee"):
        check: list[str | Path] = ["lychee", *LYCHEE, "--base-url", copy, "**/*.md"]
        jobs.append(Job("lychee", check, copy, codes=(0, 2)))
    return jobs


def compare(binary: Path, floor_binary: Path, notes: Path, runs: int) -> None:
    rivals = rival_jobs(notes)
    plain, copy = notes.parent / "plain", notes.parent / "copy"
    shutil.copytree(notes, plain)
    floor = Job("floor", [floor_binary, "."], notes)
    copying = Job("cp -r", ["cp", "-r", ".", copy], plain, output=copy)
    ours = our_jobs(binary, notes)
    measure([floor, copying, *ours, *rivals], runs)

    files = list(plain.rglob("*.md"))
    print(f"{len(files):,} notes, {sum(file.stat().st_size for file in files) / 1e6:.1f} MB")
    print(f"{'':<32}{'ms':>9}{'x floor':>9}{'peak MB':>9}")
    for job in [floor, copying, *ours, *rivals]:
        ratio = job.time / floor.time
        print(f"{job.name:<32}{job.time * 1000:>9.1f}{ratio:>9.2f}{job.megabytes:>9.0f}")
    print(f"from nothing: {ours[0].time / (floor.time + copying.time):.2f} x (floor + cp -r)")


def copy_notes(folder: Path, to: Path) -> None:
    shutil.copytree(folder, to, ignore=shutil.ignore_patterns(".*", "Agent Wiki"))


def copies(folder: Path, to: Path, count: int) -> None:
    for number in range(count):
        copy_notes(folder, to / f"copy {number}")


def growth(binary: Path, folder: Path | None, scratch: Path) -> None:
    ordinary: tuple[Callable[[Path, int], None], int] = (
        (partial(copies, folder), 10) if folder else (bench_notes.project, 60_000)
    )
    print("Ten times the input. For each shape, the command whose time grows most.")
    print(f"{'':<32}{'command':<32}{'ms':>8}{'x time':>8}{'peak MB':>9}{'x memory':>10}")
    for name, (make, size) in {**bench_notes.SHAPES, "ten times the notes": ordinary}.items():
        with tempfile.TemporaryDirectory(dir=scratch) as place:
            small, large = Path(place, "small"), Path(place, "large")
            make(small, size // 10)
            make(large, size)
            before, after = our_jobs(binary, small), our_jobs(binary, large)
            measure(before + after, runs=1)
        old, new = max(zip(before, after, strict=True), key=lambda it: it[1].time / it[0].time)
        peak, old_peak = (max(job.megabytes for job in jobs) for jobs in (after, before))
        times = f"{new.time * 1000:>8.0f}{new.time / old.time:>8.1f}"
        print(f"{name:<32}{new.name:<32}{times}{peak:>9.0f}{peak / old_peak:>10.1f}", flush=True)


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
    if not (options.binary and options.floor):
        build = ["cargo", "build", "--release", "--locked", "--bins", "--example", "floor"]
        subprocess.run(build, cwd=ROOT, check=True)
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
