#!/usr/bin/env python3
"""Kill, fail, race and trace agent-wiki under strace, and check what SAFETY.md promises.

Usage: scripts/faults.py BINARY [--quick]

It needs Linux and strace, and works in a temporary folder only.
"""

import argparse
import os
import re
import signal
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from fault_world import EDIT, PRIVATE_WORD, PROJECT, WIKI, Call, Fault, Files, World, require

COMPILE = ["compile", "--yes"]
CAPTURE = ["capture", "talk.jsonl", "--yes"]
REMEMBER = ["remember", "We decided to moor at dawn.", "--yes"]
WRITE_FAULTS = ["signal=KILL", "error=ENOSPC", "error=EACCES", "error=EIO"]
READ_FAULTS = ["error=EACCES", "error=EIO"]
NO_SPECIAL_RENAMES = ["-e", "inject=renameat2:error=EINVAL"]
NO_HARD_LINKS = [*NO_SPECIAL_RENAMES, "-e", "inject=linkat:error=EPERM"]
READ_ONLY = [
    ["compile", "--diff"],
    ["compile", "--yes", "--dry-run", "--output", "preview"],
    ["compile", "--check"],
    ["compile", "--watch"],
    ["list"],
    ["explain", "Choices.md"],
    ["context"],
    ["context", "--hook"],
    ["search", "tide"],
    ["lint", "--repo", "code"],
    ["graph"],
    ["capture", "talk.jsonl"],
    ["capture", "--all", "--repo", "code"],
    ["capture", "--hook"],
    REMEMBER[:-1],
    ["mcp"],
    ["setup", "claude"],
    ["setup", "schedule"],
    ["completions", "bash"],
    ["man"],
]
MCP_SESSION = (
    '{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18",'
    '"capabilities":{},"clientInfo":{"name":"faults","version":"1"}}}\n'
    '{"jsonrpc":"2.0","method":"notifications/initialized"}\n'
    '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"context","arguments":{}}}\n'
)


def first_compile(world: World) -> list[str]:
    return COMPILE


def large_first_compile(world: World) -> list[str]:
    """So many summaries that their folder is filled under a temporary name."""
    for number in range(100):
        world.note(f"log/{number}.md", f"# Day {number}\n\n## Bugs\n\n- Gauge {number} sticks.\n")
    return COMPILE


def refresh(world: World) -> list[str]:
    """The next compile creates, updates and removes pages, and must keep two edited ones."""
    world.succeed(COMPILE)
    wiki = world.root / WIKI
    for page in (wiki / "BUGS_INDEX.md", *wiki.glob("SOURCE_SUMMARIES/*rota*")):
        page.write_bytes(page.read_bytes() + EDIT)
    (world.root / PROJECT / "ops/Rota.md").unlink()
    (world.root / PROJECT / "Decisions.md").rename(world.root / PROJECT / "Choices.md")
    return COMPILE


def first_capture(world: World) -> list[str]:
    world.transcript(turns=3)
    return CAPTURE


def second_capture(world: World) -> list[str]:
    world.succeed(first_capture(world))
    world.transcript(turns=5)
    return CAPTURE


def remembered_fact(world: World) -> list[str]:
    return REMEMBER


@dataclass
class Trial:
    """A writing run: the files before it, its calls, and the files after it when nothing fails."""

    world: World
    arguments: list[str]
    options: list[str]
    before: Files
    calls: list[Call]
    after: Files

    @classmethod
    def of(cls, world: World, prepare: Callable[[World], list[str]], options: list[str]) -> "Trial":
        arguments = prepare(world)
        world.save()
        before = world.files()
        world.succeed(arguments, world.strace(options))
        require(world.files() != before, f"{prepare.__name__} writes nothing")
        return cls(world, arguments, options, before, world.calls(), world.files())

    def suffer(self, call: Call, fault: str) -> None:
        """Runs with one fault, checks what is left, and checks that the next run repairs it."""
        self.world.restore()
        tracer = self.world.strace([*self.options, *call.inject(fault)])
        code, errors = self.world.run(self.arguments, tracer)
        where = f"{fault} at {call.line[:160]}"
        found = self.world.files()
        if fault == "signal=KILL":
            require(code == -signal.SIGKILL, f"{where}: not killed, but ended with {code}")
        elif code == 0:
            require(without_temporary(found) == self.after, f"{where}: claims to have succeeded")
        else:
            expected = (4,) if call.writes else (2, 3, 4)
            require(code in expected and "error: " in errors, f"{where}: {code}, {errors}")
        self.check_whole(found, where)
        self.world.succeed(self.arguments)
        require(self.world.files() == self.after, f"{where}: the next run ends otherwise")

    def check_whole(self, found: Files, where: str) -> None:
        require(outside_wiki(found) == outside_wiki(self.before), f"{where}: the notes changed")
        for path in without_temporary(found).keys() | self.before.keys():
            whole = [self.before.get(path), self.after.get(path)]
            # Without hard links a new name is claimed by an empty file first.
            whole += [b""] if self.options == NO_HARD_LINKS and path not in self.before else []
            require(found.get(path) in whole, f"{where}: {path} is neither old nor new")
        for path, content in found.items():
            require(PRIVATE_WORD not in content or WIKI not in path, f"{where}: {path} leaks")
        kept = without_temporary(found).values()
        edits = [content for content in self.before.values() if EDIT in content]
        require(all(edit in kept for edit in edits), f"{where}: an edit was lost")


def outside_wiki(files: Files) -> Files:
    return {path: content for path, content in files.items() if not path.startswith(WIKI)}


def without_temporary(files: Files) -> Files:
    return {path: content for path, content in files.items() if "/.~agent-wiki-" not in path}


def each_fault(calls: list[Call], faults: list[str], quick: bool) -> Iterator[tuple[Call, str]]:
    """Every call with every fault; in the quick form, a dozen calls, the faults in turn."""
    require(calls, "strace saw no such call")
    if quick:
        sample = calls[:: max(1, len(calls) // 12)]
        return ((call, faults[at % len(faults)]) for at, call in enumerate(sample))
    return ((call, fault) for call in calls for fault in faults)


def failing_writes(
    prepare: Callable[[World], list[str]], options: list[str], world: World, quick: bool
) -> str:
    trial = Trial.of(world, prepare, options)
    calls = [call for call in trial.calls if call.writes and "(INJECTED)" not in call.line]
    # Of the like calls that fill a temporary folder, the first and last few stand for all.
    filling = [call for call in calls if re.search(r"\.tmp/log-", call.line)]
    calls = [call for call in calls if call not in filling[4:-4]]
    cases = list(each_fault(calls, WRITE_FAULTS, quick))
    for call, fault in cases:
        trial.suffer(call, fault)
    return f"{len(cases)} faults over {len(calls)} writing calls"


def failing_reads(world: World, quick: bool) -> str:
    trial = Trial.of(world, refresh, [])
    reading = ("openat", "openat2", "getdents64", "read", "statx")
    calls = [it for it in trial.calls if it.name in reading and not it.writes]
    calls = [call for call in calls if str(world.root) in call.line]
    cases = list(each_fault(calls, READ_FAULTS, quick))
    if quick:
        # No sample may miss a note that cannot be read, or a folder that cannot be listed.
        for sign in (r"read\(\d+<[^>]*/Choices\.md>", r"getdents64\(\d+<[^>]*/ops>"):
            cases.append((next(it for it in calls if re.match(sign, it.line)), "error=EIO"))
    for call, fault in cases:
        trial.suffer(call, fault)
    return f"{len(cases)} faults over {len(calls)} reading calls"


def planted_files(world: World, quick: bool) -> str:
    """Somebody saves a file at the very moment that a page is renamed onto or off its path."""
    trial = Trial.of(world, refresh, [])
    renames = [call for call in trial.calls if call.name.startswith("rename")][:: 3 if quick else 1]
    require(renames, "strace saw no rename")
    for call in renames:
        places = re.findall(r'\d+<([^>]+)>, "([^"]+)"', call.line)
        target = next(Path(*place) for place in places if not place[1].startswith(".~"))
        code, errors = world.run_held(COMPILE, call, partial(plant, target))
        check_planted(target)
        require(code == 4 and target.name in errors, f"{target}: {code}, {errors}")
    return f"{len(renames)} renames"


def planted_early(world: World, quick: bool) -> str:
    """Somebody saves a file after the plan was made, and before the first write."""
    trials = [(refresh, []), (refresh, NO_SPECIAL_RENAMES), (refresh, NO_HARD_LINKS)]
    cases = 0
    for prepare, options in [*trials, (large_first_compile, [])]:
        world.reset()
        trial = Trial.of(world, prepare, options)
        first = next(call for call in trial.calls if "O_CREAT" in call.line)
        pages = (it for it in trial.before | trial.after if re.search(r"Wiki/[A-Z].*md$", it))
        changed = sorted(it for it in pages if trial.before.get(it) != trial.after.get(it))
        if quick or prepare is large_first_compile:
            # One page that is created, one that is updated and one that is removed.
            changed = list({(it in trial.before, it in trial.after): it for it in changed}.values())
        for page in changed:
            target = world.root / page
            code, errors = world.run_held(COMPILE, first, partial(plant, target), options)
            check_planted(target)
            require(code == 4, f"{target}: {code}, {errors}")
            cases += 1
    return f"{cases} files"


def plant(target: Path) -> None:
    target.parent.mkdir(exist_ok=True)
    target.write_text("Mine.\n")


def check_planted(target: Path) -> None:
    require(target.exists() and target.read_text() == "Mine.\n", f"{target} was lost")


def swapped_folders(world: World, quick: bool) -> str:
    """A folder becomes a link to the diary, before the writer opens it and while it writes."""

    def diary() -> Files:
        return {path: content for path, content in world.files().items() if "/Diary/" in path}

    def swap(folder: Path) -> None:
        if folder.exists():
            folder.rename(world.root / "moved")
        folder.parent.mkdir(exist_ok=True)
        folder.symlink_to(world.root / "vault/Diary")

    swaps, before = 0, diary()
    for prepare in (refresh, large_first_compile):
        world.reset()
        calls = Trial.of(world, prepare, []).calls
        opening = next(it for it in calls if it.name == "openat" and ', "/", ' in it.line)
        moments = [opening, next(call for call in calls if "O_CREAT" in call.line)]
        folders = [PROJECT, WIKI, f"{WIKI}/SOURCE_SUMMARIES"]
        cases = [(folder, call) for folder in folders for call in moments]
        for folder, call in cases[:: 3 if quick else 1]:
            code, errors = world.run_held(COMPILE, call, partial(swap, world.root / folder))
            require(diary() == before, f"swapping {folder} changed the diary")
            require(code == 4, f"swapping {folder}: {code}, {errors}")
            swaps += 1
    return f"{swaps} swaps"


def eight_at_once(world: World, quick: bool) -> str:
    rounds = 1 if quick else 5
    for prepare in (large_first_compile, refresh):
        trial = Trial.of(world, prepare, [])
        for _ in range(rounds):
            world.restore()
            runs = [world.start(COMPILE) for _ in range(8)]
            errors = [run.communicate(timeout=120)[1] for run in runs]
            require(all(run.returncode == 0 for run in runs), f"one of eight failed: {errors}")
            require(world.files() == trial.after, "eight runs ended otherwise than one")
    return f"{2 * rounds} rounds"


def without_yes(world: World, quick: bool) -> str:
    """No writing call, no socket, no other program, nothing opened elsewhere in the vault."""
    refresh(world)
    world.transcript(turns=3)
    (world.root / PROJECT / "diary").symlink_to(world.root / "vault/Diary")
    (world.root / PROJECT / "Monday.md").symlink_to(world.root / "vault/Diary/Monday.md")
    world.write("code/src/main.rs", b"")
    world.write("home/.claude/projects/code/talk.jsonl", (world.root / "talk.jsonl").read_bytes())
    world.note("raw/Manual.pdf", "%PDF-1.4\n")
    world.note("Links.md", "See [[Monday]] and [that day](../../Diary/Monday.md).\n")
    before = world.files()
    vault, project = (str(world.root / path) for path in ("vault", PROJECT))
    for arguments in READ_ONLY:
        code = traced(world, arguments)
        require(code in (0, 1), f"{arguments} ended with {code}")
        for call in world.calls():
            require(not call.writes, f"{arguments} writes: {call.line}")
            require(call.name not in ("socket", "connect", "bind"), f"{arguments}: {call.line}")
            is_other = call.name == "execve" and str(world.binary) not in call.line
            require(not is_other, f"{arguments} starts {call.line}")
        for opened in re.findall(r"= \d+<([^>]+)>$", world.trace.read_text(), re.MULTILINE):
            # The vault's top folder is listed, since its projects folder may have any number.
            elsewhere = opened.startswith(f"{vault}/") and not opened.startswith(project)
            require(not elsewhere, f"{arguments} opens {opened}")
    require(world.files() == before, "the files changed")
    return f"{len(READ_ONLY)} commands"


def traced(world: World, arguments: list[str]) -> int:
    tracer = world.strace(["-f"])
    if "--watch" not in arguments:
        return world.run(arguments, tracer, MCP_SESSION if arguments == ["mcp"] else "{}")[0]
    process = world.start(arguments, tracer)
    while "to create" not in world.trace.read_text() and process.poll() is None:
        time.sleep(0.05)
    os.kill(int(world.trace.read_text().split()[0]), signal.SIGINT)
    process.communicate(timeout=120)
    return process.returncode


def past_the_limits(world: World, quick: bool) -> str:
    """The refusal comes before the cost, so 128 MiB of address space is enough for it."""
    limited = ["sh", "-c", 'ulimit -v 131072 && exec "$0" "$@"']
    shapes = [("2 GiB", 129, 16 << 20)] + ([] if quick else [("200,000 notes", 200_001, 0)])
    times = []
    for limit, count, size in shapes:
        source = world.root / limit
        for number in range(count):
            folder = source / str(number // 1000)
            folder.mkdir(parents=True, exist_ok=True)
            with open(folder / f"{number}.md", "wb") as note:
                note.truncate(size)
        for command in (COMPILE, ["search", "tide"]):
            started = time.monotonic()
            code, errors = world.run([*command, "--source", limit], limited)
            require(code == 3 and f"more than {limit}" in errors, f"{limit}: {code}, {errors}")
        times.append(f"{limit} refused in {time.monotonic() - started:.2f} s")
        require(not (source / "Agent Wiki").exists(), f"{limit}: something was written")
    return ", ".join(times)


CHECKS: dict[str, Callable[[World, bool], str]] = {
    "first compile": partial(failing_writes, first_compile, []),
    "large first compile": partial(failing_writes, large_first_compile, []),
    "refresh": partial(failing_writes, refresh, []),
    "refresh with plain renames": partial(failing_writes, refresh, NO_SPECIAL_RENAMES),
    "refresh without hard links": partial(failing_writes, refresh, NO_HARD_LINKS),
    "first capture": partial(failing_writes, first_capture, []),
    "second capture": partial(failing_writes, second_capture, []),
    "remember": partial(failing_writes, remembered_fact, []),
    "failing reads": failing_reads,
    "planted files": planted_files,
    "planted early": planted_early,
    "swapped folders": swapped_folders,
    "eight at once": eight_at_once,
    "without --yes": without_yes,
    "past the limits": past_the_limits,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=(__doc__ or "").splitlines()[0])
    parser.add_argument("binary", type=Path)
    parser.add_argument("--quick", action="store_true", help="a sample of each check, for CI")
    parser.add_argument("--only", choices=CHECKS, action="append", help="run only this check")
    options = parser.parse_args()
    failures = 0
    for name in options.only or CHECKS:
        with tempfile.TemporaryDirectory() as scratch:
            world = World(options.binary.resolve(), Path(scratch).resolve())
            try:
                print(f"ok      {name}: {CHECKS[name](world, options.quick)}", flush=True)
            except Fault as fault:
                print(f"FAILED  {name}: {fault}", flush=True)
                failures += 1
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
