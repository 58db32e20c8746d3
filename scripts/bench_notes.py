"""Seeded notes for the benchmark: an ordinary project of any size, and the awkward shapes."""

import random
from collections.abc import Callable
from pathlib import Path

SYLLABLES = ["ti", "de", "sen", "sor", "ga", "te", "mar", "lo", "qu", "en", "bo", "ka", "ri", "un"]
COMMON = ["the", "a", "of", "to", "and", "in", "is", "for", "we", "with", "sync", "conflict"]
SECTIONS = ["Decisions", "Known issues", "Open questions", "Architecture", *["Notes", "Log"] * 4]


class Author:
    """Writes text whose words are spread as in prose: a few often, most seldom."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.words = ["".join(self.random.choices(SYLLABLES, k=3)) for _ in range(3000)]

    def word(self) -> str:
        if self.random.random() < 0.4:
            return self.random.choice(COMMON)
        return self.words[int(len(self.words) * self.random.random() ** 3)]

    def sentence(self) -> str:
        return " ".join(self.word() for _ in range(self.random.randint(6, 18))).capitalize() + "."

    def section(self, notes: int) -> str:
        link = f"[[Note {self.random.randrange(notes)}]]"
        paragraph = " ".join(self.sentence() for _ in range(3))
        bullets = "".join(f"- {self.sentence()}\n" for _ in range(3))
        heading = self.random.choice(SECTIONS)
        return f"## {heading}\n\n{paragraph} See {link} and `{self.word()}_id`.\n\n{bullets}\n"

    def note(self, number: int, notes: int) -> str:
        date = f"2026-{1 + number % 12:02}-{1 + number % 28:02}"
        sections = "".join(self.section(notes) for _ in range(4))
        return f"---\ndate: {date}\n---\n# Note {number}\n\n{self.sentence()}\n\n{sections}"


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def project(folder: Path, notes: int) -> None:
    author = Author(seed=1)
    for number in range(notes):
        write(folder / f"area {number // 200}" / f"Note {number}.md", author.note(number, notes))


def one_large_note(folder: Path, size: int) -> None:
    author = Author(seed=2)
    write(folder / "Log.md", "".join(author.section(10) for _ in range(size // 540))[:size])


def one_long_line(folder: Path, size: int) -> None:
    author = Author(seed=3)
    line = " ".join(f"{author.sentence()} **a** `b` [[c]]" for _ in range(size // 80))
    write(folder / "Line.md", f"# Decisions\n\n- {line[:size]}\n")


def many_bullets(folder: Path, count: int) -> None:
    author = Author(seed=4)
    bullets = "".join(f"- {author.sentence()}\n" for _ in range(count))
    write(folder / "Decisions.md", f"# Decisions\n\n{bullets}")


def near_identical(folder: Path, count: int) -> None:
    for start in range(0, count, 100):
        numbers = range(start, start + 100)
        bullets = "".join(f"- The upload fails after {n} retries on the queue.\n" for n in numbers)
        write(folder / f"Bugs {start}.md", f"# Bugs\n\n{bullets}")


def one_name(folder: Path, count: int) -> None:
    author = Author(seed=5)
    for number in range(count):
        text = f"# Setup\n\n{author.sentence()} See [[Setup]] and [[f{number // 2}/Setup]].\n"
        write(folder / f"f{number}" / "Setup.md", text)


def deep_nesting(folder: Path, depth: int) -> None:
    items = "".join(f"{'  ' * (level % 200)}- Level {level} holds.\n" for level in range(depth))
    write(folder / "Deep.md", f"# Decisions\n\n{items}\n{'> ' * 5 * depth}Quoted.\n")


# Each shape, with its full size.
SHAPES: dict[str, tuple[Callable[[Path, int], None], int]] = {
    "one 15 MB note": (one_large_note, 15_000_000),
    "a 5 MB line": (one_long_line, 5_000_000),
    "100,000 bullets": (many_bullets, 100_000),
    "50,000 near-identical entries": (near_identical, 50_000),
    "10,000 notes of one name": (one_name, 10_000),
    "deep nesting": (deep_nesting, 20_000),
}
