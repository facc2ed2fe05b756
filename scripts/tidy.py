#!/usr/bin/python3
"""Run clang-tidy on the C++ files that have not already passed as they are now.

A pass is remembered under a hash of all that can change it: the tool, its settings, the compile command, and
every file that the compiler read. The last comes from Ninja, so the build must be up to date.
"""

import argparse
import hashlib
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
PASSES = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "gridsan-tidy")
TIDY = "clang-tidy-22"
SUFFIXES = {".cpp", ".mm"}


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


@cache
def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def read_dependencies() -> dict[Path, list[Path]]:
    """For each source that has been compiled, itself and the headers that it read."""
    dependencies = {}
    for record in output_of("ninja", "-C", str(BUILD), "-t", "deps").split("\n\n"):
        files = [Path(os.path.normpath(BUILD / line.strip())) for line in record.splitlines()[1:]]
        if files and record.splitlines()[0].endswith("(VALID)"):
            dependencies[files[0]] = [file for file in files if file.suffix != ".pch"]
    return dependencies


def pass_marker(source: Path, command: str, files: list[Path], version: str) -> Path:
    settings = [folder / ".clang-tidy" for folder in source.parents]
    contents = [digest(file) for file in files + settings if file.exists()]
    key = "\n".join([version, command.replace(str(ROOT), ""), *contents])
    return PASSES / hashlib.sha256(key.encode()).hexdigest()


def check(source: Path, marker: Path | None) -> bool:
    result = subprocess.run([TIDY, "--quiet", "-p", BUILD, source], capture_output=True, text=True)
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
    elif marker:
        marker.touch()
    return result.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=[ROOT])
    parser.add_argument("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)))
    args = parser.parse_args()

    version = output_of(TIDY, "--version").splitlines()[0]
    dependencies = read_dependencies()
    markers: dict[Path, Path | None] = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        source = Path(entry["file"]).resolve()
        if source.suffix in SUFFIXES and any(source.is_relative_to(path.resolve()) for path in args.paths):
            files = dependencies.get(source)
            markers[source] = pass_marker(source, entry["command"], files, version) if files else None

    PASSES.mkdir(parents=True, exist_ok=True)
    due = {source: marker for source, marker in markers.items() if not (marker and marker.exists())}
    print(f"clang-tidy: {len(due)} of {len(markers)} files to check", flush=True)
    with ThreadPoolExecutor(args.jobs) as pool:
        passed = list(pool.map(check, due.keys(), due.values()))
    return 0 if markers and all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
