#!/usr/bin/python3
"""Reads the manual's pages, and does what they show. docs/contributing.md says how to write one.

usage: manual.py PAGE...    Puts what commands now print into the `console` blocks that leave nothing out.
"""

import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from shutil import copytree

from conftest import EXECUTABLE, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FENCE = re.compile(r"^( *)```(\w*)(?: status=(\d+))?\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"(?://|#) ([\w./-]*\.\w+)\n")
SHELLS = ("sh", "bash", "shell")
SOME_LINES, SOME_TEXT = "[...]", "…"


@dataclass
class Command:
    line: str
    status: int = 0
    shown: str | None = None  # What the page says that it prints.

    @property
    def is_shown_whole(self):
        return self.shown is not None and SOME_LINES not in self.shown and SOME_TEXT not in self.shown

    def matches(self, output):
        if self.shown is None:
            return True
        lines = (r"(?:.*\n)*" if line.strip() == SOME_LINES
                 else ".*".join(map(re.escape, line.split(SOME_TEXT))) + r" *\n"
                 for line in self.shown.splitlines())
        return re.fullmatch("".join(lines), output) is not None


@dataclass
class Block:
    language: str
    status: int  # Of its last command.
    text: str

    @property
    def file_name(self):
        match = FILE_NAME.match(self.text)
        return match and match[1]

    def commands(self):
        whole_line = r"((?:.*\\\n)*.+)\n"
        commands = []
        if self.language == "console":
            assert self.text.startswith("$ "), f"a console block starts with a command:\n{self.text}"
            parts = re.findall(rf"^\$ {whole_line}((?:(?!\$ ).*\n)*)", self.text, re.MULTILINE)
            commands = [Command(line, shown=shown) for line, shown in parts]
        elif self.language in SHELLS and not self.file_name:
            commands = [Command(line) for line in re.findall(whole_line, self.text)]
        elif self.language == "yaml":
            steps = re.findall(r"^[ -]*run: (.*)", self.text, re.MULTILINE)
            commands = [Command(re.sub(r"\$\{\{.*?}}", "1", step)) for step in steps]
        else:
            assert not re.search(r"^(\$ |gridsan \w)", self.text, re.MULTILINE), \
                f"commands belong in an sh or console block:\n{self.text}"
        if commands:
            commands[-1].status = self.status
        return commands


def blocks(page):
    text = page.read_text()
    assert "```" not in prose(page), "a fence has something other than a language and `status=N`"
    return [Block(language, int(status or 0), re.sub(f"(?m)^{indent}", "", body))
            for indent, language, status, body in FENCE.findall(text)]


def prose(page):
    return FENCE.sub("", page.read_text())


class Reader:
    """Follows one page in `folder`, which looks like the top of the repository and is also the home."""

    def __init__(self, folder, cache):
        self.folder = folder
        self.last_file = None
        copytree(ROOT / "examples", folder / "examples")
        (folder / "build").symlink_to(EXECUTABLE.parents[1])
        # The second is for a `python3` that has PyOpenCL.
        path = os.pathsep.join([str(EXECUTABLE.parent), str(Path(sys.executable).parent), os.environ["PATH"]])
        self.environment = {**os.environ, "PATH": path, "HOME": str(folder), "GRIDSAN_CACHE_DIR": str(cache),
                            "GITHUB_PATH": str(folder / "path")}

    def save(self, block):
        self.last_file = self.folder / block.file_name
        self.last_file.parent.mkdir(parents=True, exist_ok=True)
        self.last_file.write_text(block.text)

    def patch(self, block):
        lines = block.text.splitlines()
        old, new = ("".join(line[1:] + "\n" for line in lines if line[:1] != other) for other in "+-")
        text = self.last_file.read_text()
        assert text.count(old) == 1, f"{self.last_file.name} does not have this once:\n{old}"
        self.last_file.write_text(text.replace(old, new))

    def run(self, command):
        return subprocess.run(["bash", "-o", "pipefail", "-c", command.line], cwd=self.folder,
                              env=self.environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT, text=True, errors="replace", timeout=600)


def update(page, reader):
    text = page.read_text()
    for block in blocks(page):
        if block.file_name:
            reader.save(block)
        if block.language == "diff":
            reader.patch(block)
        for command in block.commands():
            if not command.line.startswith("gridsan "):
                continue
            output = reader.run(command).stdout
            if command.is_shown_whole:
                text = text.replace(f"$ {command.line}\n{command.shown}", f"$ {command.line}\n{output}", 1)
    page.write_text(text)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as cache:
        for name in sys.argv[1:]:
            with tempfile.TemporaryDirectory() as folder:
                update(Path(name), Reader(Path(folder), cache))
