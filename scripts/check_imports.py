#!/usr/bin/env python3
"""Check that data flows one way through both crates.

A module at a crate's top imports only those before it in LAYOUT, and at no level of folders do
modules import each other in a circle. A re-exported name counts where it is defined. A module's
own items are open to its children, and tests are left out.

Only the files in MAY_USE_INTERNAL may use more of the library than it promises.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# `print` stands early because reading and writing report their progress.
LAYOUT = {
    "agent-wiki-core": """parallel model text vocabulary weights markdown safety note import links
        roles statements entries standing project select views plan internal fitting""",
    "agent-wiki-cli": """args error clock print read locate writer hosts load watch
        commands""",
}

# The writer, finding and walking the project, and capture. All else could be another program's code.
MAY_USE_INTERNAL = """writer/ watch.rs commands/compile/ commands/status.rs
    locate/ read/folders.rs read/guard.rs read/manifest.rs read/settings.rs read/source.rs
    read/walk.rs commands/capture/ commands/remember.rs hosts/event.rs read/inbox.rs
    read/transcripts/"""
# The variants of a refusal are hidden too.
UNPROMISED = re.compile(r"\binternal\b|\bRefusal::")

Module = tuple[str, ...]

NOT_CODE = re.compile(
    r"""//[^\n]*|/\*.*?\*/|\bb?r(\#*)".*?"\1|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'""", re.DOTALL
)
INLINE_TESTS = re.compile(r"#\[cfg\((?:all\()?test\b[^;{]*\bmod \w+ \{.*", re.DOTALL)
USE = re.compile(r"\buse\s+([^;]+);")
VISIBILITY = re.compile(r"\bpub\([^)]*\)")
PATH = re.compile(r"(?<![\w:])\w+(?:::\w+)+")


@dataclass(frozen=True)
class Import:
    file: Path
    line: int
    source: Module
    target: Module


def code_of(file: Path) -> str:
    """The file without comments, literals and tests, with each line in its place."""
    code = NOT_CODE.sub(lambda found: "\n" * found[0].count("\n"), file.read_text("utf-8"))
    return VISIBILITY.sub("", INLINE_TESTS.sub("", code))


def leaves(tree: str) -> Iterator[tuple[str, Module]]:
    """Each name that a `use` tree binds, with its path."""
    open_groups: list[Module] = [()]
    path: list[str] = []
    alias = None
    tokens = iter([*re.findall(r"\w+|[{},*]", tree), ","])
    for token in tokens:
        if token == "as":
            alias = next(tokens)
        elif token == "{":
            open_groups.append((*open_groups[-1], *path))
            path = []
        elif token in ",}":
            if path:
                whole = (*open_groups[-1], *(name for name in path if name != "self"))
                yield alias or whole[-1], whole
            path, alias = [], None
            if token == "}":
                open_groups.pop()
        else:
            path.append(token)


class Crate:
    def __init__(self, source: Path) -> None:
        self.files: dict[Module, Path] = {}
        for file in sorted(source.rglob("*.rs")):
            parts = file.relative_to(source).with_suffix("").parts
            is_top = parts[-1] == "mod" or parts in [("lib",), ("main",)]
            if "tests" not in parts:
                self.files[parts[:-1] if is_top else parts] = file
        self.code = {module: code_of(file) for module, file in self.files.items()}
        self.bound = {
            module: dict(leaf for use in USE.finditer(code) for leaf in leaves(use[1]))
            for module, code in self.code.items()
        }

    def home(self, module: Module, path: Module, depth: int = 0) -> Module | None:
        """The module that defines what `path` names, seen from `module`. None outside the crate."""
        for index, name in enumerate(path):
            if name == "crate":
                module = ()
            elif name == "super":
                module = module[:-1]
            elif (*module, name) in self.files:
                module = (*module, name)
            elif name in self.bound[module] and depth < len(self.files):
                return self.home(module, self.bound[module][name] + path[index + 1 :], depth + 1)
            else:
                return module if index > 0 else None
        return module

    def imports(self) -> Iterator[Import]:
        for module, code in self.code.items():
            used = [(use.start(), path) for use in USE.finditer(code) for _, path in leaves(use[1])]
            rest = USE.sub(lambda use: " " * len(use[0]), code)
            spelled = [(path.start(), tuple(path[0].split("::"))) for path in PATH.finditer(rest)]
            for offset, path in used + spelled:
                if (target := self.home(module, path)) is not None:
                    yield Import(
                        self.files[module], code.count("\n", 0, offset) + 1, module, target
                    )


def between_siblings(crate: Crate) -> dict[Module, dict[Module, Import]]:
    """For each module, the siblings that it or its children import, each with the first import."""
    graph: dict[Module, dict[Module, Import]] = defaultdict(dict)
    for found in crate.imports():
        for level, (one, other) in enumerate(zip(found.source, found.target, strict=False), 1):
            if one != other:
                graph[found.source[:level]].setdefault(found.target[:level], found)
                break
    return graph


def circle_through(start: Module, graph: dict[Module, dict[Module, Import]]) -> list[Import]:
    """The imports of a shortest circle from `start` back to it, or none."""
    ways: dict[Module, list[Import]] = {start: []}
    queue = [start]
    for module in queue:
        for target, found in graph.get(module, {}).items():
            if target == start:
                return [*ways[module], found]
            if target not in ways:
                ways[target] = [*ways[module], found]
                queue.append(target)
    return []


def faults(source: Path, layout: list[str]) -> list[str]:
    def shown(found: Import) -> str:
        return f"{found.file.relative_to(source)}:{found.line} imports {'::'.join(found.target)}"

    crate = Crate(source)
    tops = [module[0] for module in crate.files if len(module) == 1]
    messages = [f"{name} has no place in LAYOUT" for name in tops if name not in layout]
    rank: dict[Module, int] = {(name,): index for index, name in enumerate(layout)}
    upward: dict[tuple[Module, str], Import] = {}
    for found in crate.imports():
        if rank.get(found.source[:1], len(rank)) < rank.get(found.target[:1], -1):
            upward.setdefault((found.source, found.target[0]), found)
    messages += [f"back up the list: {shown(found)}" for found in upward.values()]
    # At the top, every circle has an import that goes back up the list.
    graph = between_siblings(crate)
    circles = [circle_through(module, graph) for module in sorted(graph) if len(module) > 1]
    for circle in {frozenset(circle): circle for circle in circles if circle}.values():
        messages.append("a circle: " + "; ".join(map(shown, circle)))
    return messages


def unpromised_uses(source: Path) -> Iterator[str]:
    crate = Crate(source)
    for module, code in crate.code.items():
        file = crate.files[module].relative_to(source).as_posix()
        if not file.startswith(tuple(MAY_USE_INTERNAL.split())) and (
            found := UNPROMISED.search(code)
        ):
            line = code.count("\n", 0, found.start()) + 1
            yield f"agent-wiki-cli: {file}:{line} uses what the library does not promise"


def main() -> None:
    found = [
        f"{name}: {fault}"
        for name, layout in LAYOUT.items()
        for fault in faults(ROOT / name / "src", layout.split())
    ]
    found += unpromised_uses(ROOT / "agent-wiki-cli" / "src")
    print("\n".join(found) or "no circles, no imports back up the list, and none unpromised")
    sys.exit(1 if found else 0)


if __name__ == "__main__":
    main()
