#!/usr/bin/env python3
"""Checks `agent-wiki capture` against public transcripts whose right answers are known.

Usage: scripts/check_transcripts.py BINARY [FOLDER]

FOLDER holds the transcripts and their expected.json. They are other people's files and no part
of this project; the default is ../shared/transcripts, and without it the check is skipped.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

DEFAULT_FOLDER = Path(__file__).resolve().parents[2] / "shared" / "transcripts"


def capture(binary: Path, transcript: Path) -> dict[str, Any]:
    """What capture reports, under the names that expected.json uses."""
    with tempfile.TemporaryDirectory() as scratch:
        home, notes = Path(scratch, "home"), Path(scratch, "notes")
        home.mkdir()
        notes.mkdir()
        command = [str(binary), "capture", "--json", "--source", str(notes), str(transcript)]
        done = subprocess.run(command, env={"HOME": str(home)}, stdout=subprocess.PIPE, check=True)
    (session,) = json.loads(done.stdout)["sessions"]
    prompts = [prompt["text"] for prompt in session["prompts"]]
    return {
        "agent": session["agent"],
        "session_id": session["session_id"],
        "cwd": session["cwd"],
        "human_prompts": len(prompts),
        "first_prompt_60": prompts[0][:60] if prompts else None,
        "files_changed": session["files"],
        "first_timestamp": session["started"],
        "last_timestamp": session["ended"],
    }


def main() -> int:
    if len(sys.argv) not in (2, 3):
        print(__doc__, file=sys.stderr)
        return 2
    binary = Path(sys.argv[1]).resolve()
    folder = Path(sys.argv[2]).resolve() if len(sys.argv) == 3 else DEFAULT_FOLDER
    if len(sys.argv) == 2 and not folder.is_dir():
        print("transcripts: skipped, because ../shared/transcripts is not present")
        return 0

    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    right = 0
    for name, answers in expected.items():
        found = capture(binary, folder / name)
        wrong = [field for field in found if found[field] != answers[field]]
        for field in wrong:
            print(f"{name}: {field} is {found[field]!r}, not {answers[field]!r}")
        right += not wrong
    print(f"transcripts: {right} of {len(expected)} right in every field")
    return 0 if expected and right == len(expected) else 1


if __name__ == "__main__":
    sys.exit(main())
