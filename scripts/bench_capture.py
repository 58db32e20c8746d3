#!/usr/bin/env python3
"""Measures `agent-wiki capture` on seeded transcripts: large ones, and a back-fill of many.

Usage: scripts/bench_capture.py BINARY
"""

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from itertools import count, islice
from pathlib import Path
from typing import Any

MB = 1_000_000
BACK_FILL = 2_000
FIRST_DAY = datetime(2026, 1, 5, 9, tzinfo=UTC)
VERBS = ["cache", "retry", "batch", "compress", "validate", "index", "stream", "sign"]
THINGS = ["tide tables", "berth plans", "invoices", "sensor readings", "map tiles", "crew lists"]
CODE = '    let reading = station.read("level")?;\n    assert!(reading.metres < 12.5);\n'

Record = dict[str, Any]
Turn = Callable[[random.Random, Path], list[Record]]


def topic(rng: random.Random) -> str:
    return f"{rng.choice(VERBS)} the {rng.choice(THINGS)} of station {rng.randrange(100_000)}"


def recap(rng: random.Random) -> str:
    return (
        f"The change is in and the tests pass.\n\n## Decisions\n- We will {topic(rng)}.\n\n"
        f"## Known issues\n- It times out when we {topic(rng)}.\n\n"
        f"## Open questions\n- Should we {topic(rng)}?\n"
    )


def claude_message(role: str, content: object) -> Record:
    return {"type": role, "isSidechain": False, "message": {"role": role, "content": content}}


def claude_talk(rng: random.Random, _repo: Path) -> list[Record]:
    """A turn that is all conversation, which costs capture the most for each byte."""
    return [
        claude_message("user", f"Please {topic(rng)}."),
        claude_message("assistant", [{"type": "text", "text": recap(rng)}]),
    ]


def claude_turn(rng: random.Random, repo: Path) -> list[Record]:
    """A turn as they usually are: mostly tool calls and their output."""
    prompt, reply = claude_talk(rng, repo)
    work = []
    for tool in ["Read", "Read", "Edit"]:
        call, code = f"toolu_{rng.getrandbits(64):x}", CODE * rng.randrange(5, 60)
        arguments = {"file_path": f"{repo}/src/part{rng.randrange(40)}.rs", "new_string": CODE}
        use = {"type": "tool_use", "id": call, "name": tool, "input": arguments}
        result = {"type": "tool_result", "tool_use_id": call, "content": code}
        work.append(claude_message("assistant", [use]))
        work.append(claude_message("user", [result]) | {"toolUseResult": {"content": code}})
    return [prompt, *work, reply]


def codex_turn(rng: random.Random, _repo: Path) -> list[Record]:
    call = f"call_{rng.getrandbits(64):x}"
    patch = f"*** Begin Patch\n*** Update File: src/part{rng.randrange(40)}.rs\n{CODE * 9}"
    items = [
        {"type": "function_call_output", "call_id": "read", "output": CODE * rng.randrange(200)},
        {"type": "custom_tool_call", "name": "apply_patch", "call_id": call, "input": patch},
        {
            "type": "custom_tool_call_output",
            "call_id": call,
            "output": "Success. Updated the following files:",
        },
    ]
    return [
        {"type": "event_msg", "payload": {"type": "user_message", "message": topic(rng)}},
        *({"type": "response_item", "payload": item} for item in items),
        {"type": "event_msg", "payload": {"type": "agent_message", "message": recap(rng)}},
    ]


def session_id(seed: int) -> str:
    return str(uuid.UUID(int=random.Random(seed).getrandbits(128)))


def lines(turn: Turn, repo: Path, seed: int) -> Iterator[str]:
    """The lines of a transcript without an end. Each seed starts four hours after the last."""
    rng, session = random.Random(seed), session_id(seed)
    records = (record for _ in count() for record in turn(rng, repo))
    start = FIRST_DAY + timedelta(hours=4 * seed)
    if turn is codex_turn:
        header = {"type": "session_meta", "payload": {"id": session, "cwd": str(repo)}}
        yield json.dumps(header) + "\n"
    for second, record in enumerate(records):
        record["timestamp"] = f"{start + timedelta(seconds=second):%Y-%m-%dT%H:%M:%S}.000Z"
        if turn is not codex_turn:
            record |= {"uuid": f"{rng.getrandbits(128):x}", "sessionId": session, "cwd": str(repo)}
        yield json.dumps(record, separators=(",", ":")) + "\n"


def write_transcript(path: Path, source: Iterator[str], size: int) -> None:
    with path.open("w", encoding="utf-8") as file:
        while size > 0:
            size -= file.write(next(source))


def with_long_line(source: Iterator[str], size: int) -> Iterator[str]:
    """Puts a tool's output of `size` bytes after the first turn, in pieces."""
    yield from islice(source, 8)
    yield '{"type":"user","message":{"content":[{"type":"tool_result","content":"'
    piece = json.dumps(CODE * 100)[1:-1]
    yield from (piece for _ in range(size // len(piece)))
    yield '"}]}}\n'
    yield from source


def measure(label: str, command: list[str], home: Path) -> None:
    """Prints the wall time, CPU time and peak memory of one run, and the last thing it said."""
    started = time.perf_counter()
    with subprocess.Popen(
        command, env={"HOME": str(home)}, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        output = process.stdout.read().decode() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    wall = time.perf_counter() - started
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, command)
    # A child's peak starts from this script's own, so a small figure is an upper bound.
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / MB
    cpu = usage.ru_utime + usage.ru_stime
    said = output.strip().rpartition("\n")[2]
    print(f"{label:<38}{wall:6.2f} s wall {cpu:6.2f} s CPU {peak:5.0f} MB   {said}")


def run(binary: Path, scratch: Path) -> None:
    """Prints the figures of capture. Uses, and then removes, `scratch`/capture."""
    root = scratch.resolve() / "capture"
    home, repo, notes = root / "home", root / "harbour", root / "notes"
    folder = home / ".claude" / "projects" / "harbour"
    for path in (folder, repo / ".git", notes):
        path.mkdir(parents=True)
    (notes / "Overview.md").write_text("# Harbour\n\nTide tables for small ports.\n")
    program = str(binary.resolve())
    capture = [program, "capture", "--source", str(notes), "--yes"]

    large = {
        "100 MB, Claude Code": lines(claude_turn, repo, 1),
        "100 MB, Codex": lines(codex_turn, repo, 2),
        "100 MB, only conversation": lines(claude_talk, repo, 3),
        "100 MB, half of it one line": with_long_line(lines(claude_turn, repo, 4), 50 * MB),
    }
    for label, source in large.items():
        write_transcript(root / "large.jsonl", source, 100 * MB)
        measure(label, [*capture, str(root / "large.jsonl")], home)
    shutil.rmtree(notes / "Agent Wiki")

    for seed in range(BACK_FILL):
        source = lines(claude_turn, repo, seed)
        write_transcript(folder / f"{session_id(seed)}.jsonl", source, 50_000)
    back_fill = [*capture, "--all", "--repo", str(repo)]
    measure(f"back-fill of {BACK_FILL:,} transcripts", back_fill, home)
    measure("the same again", back_fill, home)
    measure("compile with them", [program, "compile", "--source", str(notes), "--yes"], home)
    pages = [page for page in (notes / "Agent Wiki").rglob("*.md") if page.parent.name != "INBOX"]
    size = sum(page.stat().st_size for page in pages)
    print(f"{'the wiki without INBOX/':<38}{len(pages)} pages, {size / 1000:.0f} KB")
    shutil.rmtree(root)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as temporary:
        run(Path(sys.argv[1]), Path(temporary))
