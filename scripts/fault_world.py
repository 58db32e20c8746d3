"""What `faults.py` works on: a small vault in a temporary folder, and runs under strace."""

import json
import os
import re
import shutil
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

PROJECT = "vault/02 Projects/Harbour"
WIKI = f"{PROJECT}/Agent Wiki"
PRIVATE_WORD = b"zeppelin"
EDIT = b"- Typed into the page by hand.\n"
CHANGING_CALLS = re.compile(
    r"mkdir|rename|link|unlink|rmdir|symlink|f?sync|fdatasync|flock|f?truncate|fallocate|creat"
    r"|f?chmod|[fl]?chown|f?utime|mknod|[fl]?setxattr|copy_file_range"
)
OPEN_TO_CHANGE = re.compile(r"O_(WRONLY|RDWR|CREAT|TRUNC|TMPFILE)")
WRITE_TO_FILE = re.compile(r"p?write\w*\((?![12]<)\d+</(?!dev/)")

Files = dict[str, bytes]


class Fault(Exception):
    """A promise that did not hold."""


def require(condition: object, message: str) -> None:
    if not condition:
        raise Fault(message)


@dataclass(frozen=True)
class Call:
    """One system call, and which of its name it is, as strace's `when=` counts."""

    name: str
    number: int
    line: str

    @property
    def writes(self) -> bool:
        if self.name.startswith("open"):
            return bool(OPEN_TO_CHANGE.search(self.line)) and ', "/dev/null", ' not in self.line
        return bool(CHANGING_CALLS.match(self.name) or WRITE_TO_FILE.match(self.line))

    def inject(self, action: str) -> list[str]:
        return ["-e", f"inject={self.name}:{action}:when={self.number}"]


def parse_calls(trace: str) -> list[Call]:
    counts: Counter[str] = Counter()
    calls = []
    for found in re.finditer(r"^(?:\d+ +)?((\w+)\(.*)$", trace, re.MULTILINE):
        counts[found[2]] += 1
        calls.append(Call(found[2], counts[found[2]], found[1]))
    return calls


class World:
    """A vault with a diary and one project. `save` and `restore` return to one state."""

    def __init__(self, binary: Path, scratch: Path) -> None:
        self.binary = binary
        self.root = scratch / "world"
        self.saved = scratch / "saved"
        self.trace = scratch / "trace"
        self.reset()

    def reset(self) -> None:
        shutil.rmtree(self.root, ignore_errors=True)
        (self.root / "home").mkdir(parents=True)
        self.write("vault/.obsidian/app.json", b"{}")
        self.write("vault/Diary/Monday.md", b"# Decisions\n\n- Buy a zeppelin.\n")
        self.note("Project Overview.md", "# Harbour\n\nHarbour shows tide tables to sailors.\n")
        self.note("Decisions.md", "# Decisions\n\n- Cache tide tables for six hours.\n")
        self.note("ops/Bugs.md", "# Bugs\n\n- The clock drifts by an hour.\n")
        self.note("ops/Rota.md", "# Rota\n\nThe night shift checks the gauges.\n")
        for private in ("ops/Own.md", "drafts/Idea.md"):
            self.note(private, "# Decisions\n\n- Hide the zeppelin.\n")
        self.note("ops/.gitignore", "Own.md\n")
        self.note("agent-wiki.toml", 'exclude = ["drafts/"]\n')

    def write(self, path: str, content: bytes) -> None:
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_bytes(content)

    def note(self, path: str, text: str) -> None:
        self.write(f"{PROJECT}/{path}", text.encode())

    def transcript(self, turns: int) -> None:
        """Writes `talk.jsonl`, a session that grows with `turns`."""
        records = []
        for turn in range(turns):
            ask = f"Please make gauge {turn} retry its uploads, and tell me what you decided."
            said = f"Done.\n\n## Decisions\n- Gauge {turn} retries three times, then gives up.\n"
            for role, content in (("user", ask), ("assistant", [{"type": "text", "text": said}])):
                place = {"sessionId": "a1b2c3d4", "cwd": "/code/harbour", "uuid": f"{role}{turn}"}
                message = {"role": role, "content": content}
                when = f"2026-06-15T09:0{turn}:00Z"
                records.append({"type": role, "message": message, "timestamp": when, **place})
        self.write("talk.jsonl", "".join(json.dumps(it) + "\n" for it in records).encode())

    def save(self) -> None:
        shutil.rmtree(self.saved, ignore_errors=True)
        shutil.copytree(self.root, self.saved, symlinks=True)

    def restore(self) -> None:
        shutil.rmtree(self.root)
        shutil.copytree(self.saved, self.root, symlinks=True)

    def files(self) -> Files:
        """Every file's bytes; a folder is an empty value whose path ends in a slash."""
        found = {}
        for folder, _, names in os.walk(self.root):
            inside = Path(folder).relative_to(self.root)
            found[f"{inside}/"] = b""
            found.update({str(inside / name): Path(folder, name).read_bytes() for name in names})
        return found

    def start(self, arguments: Sequence[str], before: Sequence[str] = ()) -> subprocess.Popen[str]:
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.root / "home"),
            "SOURCE_DATE_EPOCH": "1781481600",
            "AGENT_WIKI_SOURCE": str(self.root / PROJECT),
        }
        return subprocess.Popen(
            [*before, str(self.binary), *arguments],
            cwd=self.root,
            env=environment,
            text=True,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
        )

    def strace(self, options: Sequence[str]) -> list[str]:
        """Without `-f` only the main thread is traced, and it does all the writing."""
        self.trace.write_text("")
        return ["strace", "-qq", "-y", "-s", "200", "-o", str(self.trace), *options]

    def run(
        self, arguments: Sequence[str], before: Sequence[str] = (), stdin: str = ""
    ) -> tuple[int, str]:
        process = self.start(arguments, before)
        _, errors = process.communicate(stdin, timeout=120)
        return process.returncode, errors

    def succeed(self, arguments: Sequence[str], before: Sequence[str] = ()) -> None:
        code, errors = self.run(arguments, before)
        require(code == 0, f"{' '.join(arguments)} ended with {code}: {errors}")

    def calls(self) -> list[Call]:
        return parse_calls(self.trace.read_text(errors="replace"))

    def run_held(
        self,
        arguments: Sequence[str],
        call: Call,
        meddle: Callable[[], None],
        options: Sequence[str] = (),
    ) -> tuple[int, str]:
        """Holds the run just before `call` while `meddle` changes the disk."""

        def held_call() -> str:
            same = (it for it in self.calls() if (it.name, it.number) == (call.name, call.number))
            return next((it.line for it in same), "")

        for pause_ms in (150, 1000, 5000):
            self.restore()
            held = call.inject(f"delay_enter={pause_ms}ms")
            process = self.start(arguments, self.strace([*options, *held]))
            while not held_call() and process.poll() is None:
                time.sleep(0.005)
            meddle()
            in_time = ") = " not in held_call()
            _, errors = process.communicate(timeout=120)
            if in_time and held_call():
                return process.returncode, errors
        raise Fault(f"could not hold the run at {call.line}")
