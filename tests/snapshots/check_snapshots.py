#!/usr/bin/python3
"""Hold gridsan's diagnostics to the text beside each source.

A source has one or more lines `// RUN: gridsan ...`, in which %s is its name. What they print on standard
error, in order, must equal NAME.stderr. They run on one worker, so the thread that a finding names is fixed.
"""

import argparse
import difflib
import re
import shlex
import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
SUFFIXES = {".cl", ".c", ".cpp", ".cu", ".metal"}
RUN = re.compile(r"// RUN: gridsan (.*)")


def diagnostics(gridsan, source):
    text = ""
    for command in RUN.findall(source.read_text(errors="replace")):
        verb, *words = [word.replace("%s", source.name) for word in shlex.split(command)]
        text += subprocess.run(
            [gridsan, verb, "--threads-on-host", "1", *words],
            cwd=source.parent, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", timeout=300,
        ).stderr
    return text


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gridsan", type=Path)
    parser.add_argument("sources", nargs="*", type=Path, help="default: all in this folder")
    parser.add_argument("--update", action="store_true", help="write the snapshots; then read the diff")
    args = parser.parse_args()

    sources = args.sources or sorted(f for f in FOLDER.iterdir() if f.suffix in SUFFIXES)
    failed = 0
    for source in sources:
        snapshot = source.with_suffix(".stderr")
        actual = diagnostics(args.gridsan.resolve(), source)
        if args.update:
            snapshot.write_text(actual, encoding="utf-8")
        expected = snapshot.read_text(encoding="utf-8") if snapshot.exists() else ""
        if actual != expected or not actual:
            failed += 1
            print(f"FAIL {source.name}")
            sys.stdout.writelines(
                difflib.unified_diff(expected.splitlines(True), actual.splitlines(True), snapshot.name, "now")
            )
    print(f"{len(sources) - failed} passed, {failed} failed")
    return 1 if failed or not sources else 0


if __name__ == "__main__":
    sys.exit(main())
