"""Usage, and the commands that run nothing."""

import re

import pytest


def test_version_and_help(gridsan):
    assert re.fullmatch(r"gridsan \d+\.\d+\.\d+\n", gridsan("--version").stdout)
    assert "launch" in gridsan("--help").stdout
    assert "--group-size" in gridsan("launch", "--help").stdout
    assert "-- PROGRAM" in gridsan("run", "--help").stdout


def test_devices(gridsan):
    names = [line.split()[0] for line in gridsan("devices").stdout.splitlines()]
    assert {"generic-cl12", "generic-cl30", "radeon-hd-7870"} <= set(names)
    assert re.search(r"launch.subgroup_size +64 \(unconfirmed\)", gridsan("devices", "radeon-hd-7870").stdout)


@pytest.mark.parametrize("command, complaint", [
    ("", "no command"),
    ("lunch k.cl", "`lunch` is no command"),
    ("launch", "needs a kernel's file"),
    ("launch a.cl b.cl", "takes one file"),
    ("launch absent.cl --threads 1", "cannot read `absent.cl`"),
    ("launch k.cl --thread 1", "`--thread` is no option"),
    ("launch k.cl --threads", "--threads"),
    ("launch k.cl --checks=-races", "no check is named `races`"),
    ("launch k.cl --timeout -1", "--timeout: `-1` is not a number of seconds"),
    ("launch k.cl --device voodoo", "choose from: 8800-gtx, a100"),
    ("launch k.cl --sweep N=9..1", "never reaches its end"),
    ("run", "needs something to run"),
    ("run ./program", "gridsan run -- ./program"),
    ("run k.cl", "gridsan launch k.cl"),
    ("run -DX -- true", "no source is given"),
    ("run -- ./absent", "cannot run `./absent`: No such file"),
])
def test_bad_usage(gridsan, command, complaint):
    result = gridsan.line(command)
    assert (result.status, result.stdout) == (2, "") and complaint in result.stderr


@pytest.mark.parametrize("command", ["", "run", "launch", "check", "explain", "cc", "devices", "merge"])
def test_each_help_has_an_example(gridsan, command):
    assert re.search(rf"(?s)Examples?:\n.*gridsan {command}", gridsan.line(f"{command} --help").stdout)
