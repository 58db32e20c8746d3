"""Builds the wheel and the npm package. Both carry the program and the hosts' plugins.

Usage: python3 scripts/package.py wheel OUT [MATURIN-ARGUMENT...]    such as --profile dev
       python3 scripts/package.py npm OUT WHEEL...                   one wheel for each platform

`wheel` needs maturin and Rust. `npm` needs npm, and takes the programs out of the wheels.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
# As in the repository, so that a host can take either for a marketplace.
PLUGINS = [".agents", ".claude-plugin", "plugins"]
# Words in a wheel's platform tag, and Node's names for them.
SYSTEMS = {"linux": "linux", "macosx": "darwin", "win": "win32"}
PROCESSORS = {"x86_64": "x64", "amd64": "x64", "aarch64": "arm64", "arm64": "arm64"}


def copy_plugins(folder: Path) -> None:
    for name in PLUGINS:
        shutil.copytree(CHECKOUT / name, folder / name, dirs_exist_ok=True)


def wheel(out: Path, arguments: list[str]) -> None:
    # maturin packs a folder of this name, and installers put its `data` beside `bin`.
    data = CHECKOUT / "agent_wiki.data"
    try:
        copy_plugins(data / "data/share/agent-wiki")
        build = [sys.executable, "-m", "maturin", "build", "--out", str(out), *arguments]
        subprocess.run(build, cwd=CHECKOUT, check=True)
    finally:
        shutil.rmtree(data)


def node_platform(wheel: Path) -> str:
    tag = wheel.stem.rpartition("-")[2]
    (system,) = (name for word, name in SYSTEMS.items() if word in tag)
    (processor,) = (name for word, name in PROCESSORS.items() if word in tag)
    return f"{system}-{processor}"


def npm(out: Path, wheels: list[Path]) -> None:
    (version,) = {wheel.name.split("-")[1] for wheel in wheels}
    with tempfile.TemporaryDirectory() as scratch:
        package = Path(shutil.copytree(CHECKOUT / "packaging/npm", Path(scratch, "package")))
        copy_plugins(package)
        for name in ("README.md", "LICENSE-APACHE", "LICENSE-MIT"):
            shutil.copy(CHECKOUT / name, package)
        for wheel in wheels:
            with zipfile.ZipFile(wheel) as archive:
                (inside,) = (name for name in archive.namelist() if ".data/scripts/" in name)
                program = package / "bin" / node_platform(wheel) / Path(inside).name
                program.parent.mkdir()
                program.write_bytes(archive.read(inside))
                program.chmod(0o755)
        manifest = package / "package.json"
        about = {**json.loads(manifest.read_text()), "version": version}
        manifest.write_text(json.dumps(about, indent=2))
        out.mkdir(parents=True, exist_ok=True)
        pack = ["npm", "pack", "--loglevel", "warn", "--pack-destination", str(out)]
        subprocess.run(pack, cwd=package, check=True)


def main() -> None:
    match sys.argv[1:]:
        case ["wheel", out, *arguments]:
            wheel(Path(out).resolve(), arguments)
        case ["npm", out, *wheels] if wheels:
            npm(Path(out).resolve(), [Path(wheel) for wheel in wheels])
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main()
