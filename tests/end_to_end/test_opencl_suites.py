"""A sample of other people's OpenCL tests, from Debian's packages. docs/opencl-results.md has it all."""

import re
from pathlib import Path

import pytest

PIGLIT = next(Path("/usr/lib").glob("*/piglit"), Path("piglit-is-not-installed"))


def piglit(gridsan, program, *arguments):
    command = [PIGLIT / "bin" / program, *arguments]
    outcome = gridsan("run", "--", *command, env={"PIGLIT_SOURCE_DIR": str(PIGLIT)})
    assert 'PIGLIT: {"result": "pass" }' in outcome.stdout
    return outcome


@pytest.mark.parametrize("call", [
    "compile-program", "create-buffer", "create-image", "enqueue-copy-buffer-rect", "enqueue-map-buffer",
    "get-event-info", "get-kernel-arg-info", "link-program", "set-kernel-arg",
])
def test_piglit_api(gridsan, call):
    """These make invalid calls on purpose, so there are findings."""
    assert piglit(gridsan, f"cl-api-{call}").status in (0, 1)


@pytest.mark.parametrize("path", [
    "generated_tests/cl/builtin/int/builtin-int-rotate-1.0.generated.cl",
    "generated_tests/cl/builtin/math/builtin-float-frexp-1.0.generated.cl",
    "generated_tests/cl/vstore/vstore-int-global.cl",
    "tests/cl/program/execute/calls-struct.cl",
    "tests/cl/program/execute/image-read-2d.cl",
    "tests/cl/program/execute/switch-case.cl",
])
def test_piglit_programs(gridsan, path):
    assert piglit(gridsan, "cl-program-tester", PIGLIT / path).findings == []


@pytest.mark.parametrize("routine", ["xdot", "xomatcopy"])
def test_clblast(gridsan, routine):
    outcome = gridsan("run", "--", f"clblast_test_{routine}")
    assert re.search(r"[1-9]\d* test\(s\) passed", outcome.stdout)
    assert (outcome.status, outcome.findings) == (0, [])


@pytest.mark.parametrize("device", ["generic-cl12", "generic-cl30"])
def test_clinfo_gets_every_answer(gridsan, device):
    outcome = gridsan("run", "--device", device, "--", "clinfo")
    assert f"gridsan {device}" in outcome.stdout
    assert not re.search(r"<.*(error|mismatch).*>", outcome.stdout)
    assert (outcome.status, outcome.findings) == (0, [])
