"""Holds the manual to the product: its commands run and print what it shows, and what it names exists."""

import functools
import json
import os
import re
import subprocess

import pytest

from conftest import EXECUTABLE, ROOT
from manual import PAGES, Reader, blocks, prose

# Commands that are not run. Their scripts, presets and options are still checked to exist.
NOT_RUN = {
    r"apt-get ": "it changes the machine",
    r"(\S*/)?(scripts/|\.ci/)": "it builds gridsan, or runs this test",
    r"(cmake|ctest) .*--preset": "it builds gridsan",
    r"bench/": "a benchmark takes minutes",
    r".* (PROGRAM\.\w+|SOURCES|\./sample|\S*ggml-metal\.metal)\b": "it needs an outside suite",
}
OPTION = r"(?<![\w-])--[a-z][a-z0-9-]*"
FOLDERS = "|".join(["bench", "cmake", "device", "examples", "fuzz", "include", "packaging", "scripts", "src"])

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


@functools.cache
def help_of(*command):
    return subprocess.run([EXECUTABLE, *command, "--help"], check=True, capture_output=True, text=True).stdout


def subcommands():
    return re.findall(r"^  (\w+) ", help_of().partition("Subcommands:")[2].partition("\n\n")[0], re.MULTILINE)


def assert_names_exist(line):
    """What can be told of a command without running it."""
    for command, rest in re.findall(r"(?:^|\s)gridsan (\w+)(.*)", line.replace("\\\n", "")):
        assert command in subcommands(), line
        for option in re.findall(OPTION, rest.partition(" -- ")[0]):
            assert option in ["--help", *re.findall(OPTION, help_of(command))], line
    if script := re.match(r"(?:tools/gridsan/)?((?:scripts|bench|tests|\.ci)/[\w./-]+) ?(.*)", line):
        path = ROOT / script[1]
        if script[2] or not path.suffix and not path.is_dir():
            assert os.access(path, os.X_OK), line
        for option in re.findall(OPTION, script[2]):
            assert option in path.read_text(), line
    presets = json.loads((ROOT / "CMakePresets.json").read_text())
    for tool, preset in re.findall(r"(ctest|cmake --build|cmake) [^&]*?--preset[ =]([a-z][\w-]*)", line):
        group = {"cmake": "configurePresets", "cmake --build": "buildPresets", "ctest": "testPresets"}[tool]
        assert preset in [each["name"] for each in presets[group]], line


def assert_runs(reader, command):
    result = reader.run(command)
    transcript = f"$ {command.line}\n{result.stdout}"
    assert result.returncode == command.status, transcript
    assert command.matches(result.stdout), f"{transcript}\nThe page shows:\n{command.shown}"


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@each_page
def test_commands_do_what_the_page_shows(page, tmp_path, cache, request):
    reader = Reader(tmp_path, cache)
    last = None
    for block in blocks(page):
        if block.file_name:
            reader.save(block)
        if block.language == "diff":
            reader.patch(block)
            fixed = reader.run(last)
            assert fixed.returncode == 0 and not re.search(r"(?m)^\w+\[[\w-]+]: ", fixed.stdout), fixed.stdout
        for command in block.commands():
            if any(re.match(pattern, command.line) for pattern in NOT_RUN):
                assert_names_exist(command.line)
            else:
                if command.line.startswith("gdb "):
                    request.getfixturevalue("gdb")
                assert_runs(reader, command)
                last = command


@each_page
def test_what_the_prose_names_exists(page):
    for span in re.findall(r"`([^`]+)`", prose(page)):
        assert_names_exist(span.replace("\n", " "))
        if re.fullmatch(rf"({FOLDERS}|tests/(?!cl\.)\w+)/[\w./-]*", span):
            assert (ROOT / span).exists(), span
        elif re.fullmatch(r"\w+/[\w/]+\.[ch]pp", span) and (ROOT / "src" / span.partition("/")[0]).is_dir():
            assert (ROOT / "src" / span).exists(), span


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    for target in re.findall(r"]\((?!\w+:)([^)\s]+)\)", re.sub(r"`[^`]*`", "", prose(page))):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


@each_page
def test_links_resolve(page):
    for path, anchor in links(page):
        assert path.exists()
        assert not anchor or anchor in anchors(path), f"{path}#{anchor}"


def test_the_readme_leads_to_every_page():
    reached = [ROOT / "README.md"]
    for page in reached:
        reached += {path for path, _ in links(page) if path in PAGES and path not in reached}
    assert set(reached) == set(PAGES)


def test_every_option_is_in_the_manual():
    documented = {option for page in PAGES for option in re.findall(OPTION, prose(page))}
    for command in set(subcommands()) - {"cc"}:  # The manual leaves nvcc's flags to its help.
        assert set(re.findall(OPTION, help_of(command))) - documented == set(), command


def test_each_kind_has_a_page_that_shows_it():
    schema = json.loads((ROOT / "docs/report.schema.json").read_text())
    for kind in schema["definitions"]["finding"]["properties"]["kind"]["enum"]:
        page = ROOT / f"docs/findings/{kind}.md"
        assert {"example", "the-fix", "what-it-can-miss"} <= anchors(page)
        assert f"[{kind}]: " in page.read_text()
