"""A failed OpenCL creation is one finding. The runner of cases checks codes, but counts no findings."""

import pytest
from conftest import ROOT

CASE = ROOT / "tests/cases/opencl/failed-creation-goes-unnoticed.c"


@pytest.mark.parametrize("mode, call", [
    ([], "clCreateKernel"), (["context"], "clCreateContext"), (["binary"], "clBuildProgram"),
])
def test_only_the_first_mistake_is_reported(gridsan, mode, call):
    outcome = gridsan("run", CASE, "--", *mode)
    assert [finding["message"].split(":")[0] for finding in outcome.findings] == [call]
