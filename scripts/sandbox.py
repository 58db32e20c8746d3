"""A temporary home with a vault and a repository, for the checks that act as an agent's host."""

import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

DECISION = "Cache tide tables for six hours"
PRIVATE = "xylophone"

NOTES = {
    "Decisions.md": f"""# Decisions

## Update - 2026-06-15

- {DECISION}, because the provider allows 100 calls a day. %% {PRIVATE} %%

## Update - 2026-07-01

- Store readings in SQLite, one file for each station.
""",
    "Bugs.md": "# Known issues\n\n- The map flickers on zoom in the harbour view, in `src/map.rs`.\n",
    "Diary.md": f"---\nprivate: true\n---\n# Decisions\n\n- Sell the {PRIVATE}.\n",
    "raw/stations.csv": "station,depth\nDover,6.5\n",
    "../Other/Plans.md": f"# Decisions\n\n- Buy a {PRIVATE}.\n",
}


@dataclass(frozen=True)
class Sandbox:
    """The folders of one user."""

    home: Path
    vault: Path
    source: Path
    repository: Path

    @property
    def env(self) -> dict[str, str]:
        """As little as cron or a desktop app gives: `agent-wiki` is not on this PATH."""
        return {"HOME": str(self.home), "PATH": "/usr/bin:/bin"}

    def run(self, command: Sequence[str | Path], stdin: str = "", cwd: Path | None = None) -> str:
        """The output of a command that must succeed, run in the repository unless told."""
        done = subprocess.run(
            command,
            input=stdin,
            cwd=cwd or self.repository,
            env=self.env,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
            check=False,
        )
        assert done.returncode == 0, f"{command} exited {done.returncode}: {done.stderr}"
        return done.stdout


@contextmanager
def sandbox(awkward: str = "") -> Iterator[Sandbox]:
    """A project called Harbour. `awkward` goes into the name of the folder that holds it all."""
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder).resolve() / f"home{awkward}"
        vault = home / "My Vault"
        box = Sandbox(home, vault, vault / "02 Projects" / "Harbour", home / "code" / "harbour")
        (box.repository / ".git").mkdir(parents=True)
        for name, text in NOTES.items():
            (box.source / name).parent.mkdir(parents=True, exist_ok=True)
            (box.source / name).write_text(text, encoding="utf-8")
        yield box
