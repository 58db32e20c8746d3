"""Asks `agent-wiki-probe`, which answers as the binary would with a given file of weights."""

import json
import subprocess
from itertools import pairwise
from pathlib import Path
from types import TracebackType
from typing import Any, Self

from score import Json


class Probe:
    def __init__(self, binary: Path, weights: Path) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            [binary, weights], stdin=pipe, stdout=pipe, encoding="utf-8"
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        trace: TracebackType | None,
    ) -> None:
        self.process.communicate()

    def request(self, source: Path | str, command: str, **fields: object) -> Any:
        assert self.process.stdin and self.process.stdout
        print(
            json.dumps({"source": str(source), "command": command, **fields}),
            file=self.process.stdin,
            flush=True,
        )
        return json.loads(self.process.stdout.readline())

    def ask(self, *arguments: str) -> Json:
        """Takes the arguments that the scorers give the binary."""
        values = dict(pairwise(arguments))
        numbers = {
            name: int(values[f"--{name}"]) for name in ("budget", "limit") if f"--{name}" in values
        }
        answer: Json = self.request(
            values["--source"], arguments[0], query=arguments[-1], **numbers
        )
        return answer
