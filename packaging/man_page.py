#!/usr/bin/python3
"""Write gridsan's man page from its own help. usage: man_page.py GRIDSAN PAGE"""

import re
import subprocess
import sys
from pathlib import Path

STATUSES = {
    0: "Everything ran, and there was no error.",
    1: "An error was found.",
    2: "gridsan could not start.",
    3: "There was no error, but not everything was checked.",
}


def ask(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


def escaped(text: str) -> str:
    return re.sub(r"^(?=[.'])", r"\\&", text.replace("\\", "\\e").replace("-", "\\-"), flags=re.MULTILINE)


def page(gridsan: str) -> list[str]:
    overview = ask(gridsan, "--help")
    lines = [f'.TH GRIDSAN 1 "" "{ask(gridsan, "--version")}"',
             ".SH NAME", f"gridsan \\- {overview.splitlines()[0]}",
             ".SH SYNOPSIS", ".B gridsan", ".I command", "[option...] [file...]",
             ".SH COMMANDS"]
    listing = overview.partition("Subcommands:")[2].partition("\n\n")[0]
    for command in re.findall(r"^  (\w+) ", listing, flags=re.MULTILINE):
        lines += [f".SS {command}", ".nf", escaped(ask(gridsan, command, "--help")), ".fi"]
    lines.append(".SH EXIT STATUS")
    for status, meaning in STATUSES.items():
        lines += [".TP", str(status), meaning]
    return [*lines, ".SH SEE ALSO", "The manual is in share/doc/gridsan, under gridsan's prefix."]


if __name__ == "__main__":
    Path(sys.argv[2]).write_text("\n".join(page(sys.argv[1])) + "\n")
