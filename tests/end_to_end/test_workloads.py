"""The benchmark's workloads are right and clean, and each is caught without a barrier or a guard."""

import re

import pytest
from conftest import EXECUTABLE, ROOT

HOST = EXECUTABLE.parents[1] / "tests/bin/workloads"
KERNELS = (ROOT / "bench/kernels.cl").read_text()
BARRIER = "barrier(CLK_LOCAL_MEM_FENCE);"
SCALE = 0.1001  # No size comes out a multiple of the group's.

# The workload, its kernel, which barrier of that kernel.
BARRIERS = [
    *(("reduce", "reduce", which) for which in range(2)),
    *(("matmul", "matmul", which) for which in range(2)),
    *(("scan", "scan_blocks", which) for which in range(3)),
    *(("histogram", "histogram", which) for which in range(2)),
    ("stencil", "stencil", 0),
]

# The workload, its kernel, the guard, and what is left without it.
GUARDS = [
    ("saxpy", "saxpy", "if (i < n) ", ""),
    ("reduce", "reduce", "i < n ? in[i] : 0.0f", "in[i]"),
    ("reduce", "reduce", "if (l < stride) ", ""),
    ("scan", "scan_blocks", "hi < n ? data[hi] : 0", "data[hi]"),
    ("scan", "scan_blocks", "if (right < 2 * GROUP) tree", "tree"),
    ("scan", "scan_add", "if (i < n) ", ""),
    ("histogram", "histogram", "i < n;", "i <= n;"),
    ("stencil", "stencil", "max(row - 1, 0)", "(row - 1)"),
    ("bitonic", "bitonic_step", " - (pair & (gap - 1))", ""),
    ("spmv", "spmv", "if (row >= rows) return;", ""),
    ("nbody", "nbody", "if (i >= n) return;", ""),
    ("blur", "blur", "in, sampler, ", "in, "),
]


def changed(kernel, old, new, which=0):
    start = KERNELS.index(f"kernel void {kernel}(")
    at = start + [match.start() for match in re.finditer(re.escape(old), KERNELS[start:])][which]
    return KERNELS[:at] + new + KERNELS[at + len(old):]


def run(gridsan, source, workload):
    kernels = gridsan.write("kernels.cl", source)
    return gridsan("run", "--threads-on-host", 1, "--", HOST, kernels, workload, SCALE)


@pytest.mark.parametrize("workload", sorted({guard[0] for guard in GUARDS + BARRIERS}))
def test_workload_is_right_and_clean(gridsan, workload):
    outcome = run(gridsan, KERNELS, workload)
    assert (outcome.status, outcome.findings) == (0, [])
    assert outcome.stdout.endswith(" ok\n")


@pytest.mark.parametrize(("workload", "kernel", "which"), BARRIERS)
def test_missing_barrier_is_a_race(gridsan, workload, kernel, which):
    assert "data-race" in run(gridsan, changed(kernel, BARRIER, "", which), workload).kinds()


@pytest.mark.parametrize(("workload", "kernel", "old", "new"), GUARDS)
def test_missing_guard_is_found(gridsan, workload, kernel, old, new):
    assert {"out-of-bounds", "data-race"} & set(run(gridsan, changed(kernel, old, new), workload).kinds())


@pytest.mark.parametrize("files, workloads", [
    (["cuda.cu"], 7), (["metal.mm", "kernels.metal"], 4), (["sycl.cpp"], 4)])
def test_the_other_languages_are_right_and_clean_in_wide_code(gridsan, files, workloads):
    sources = [ROOT / "bench/languages" / file for file in files]
    result = gridsan("run", *sources, "--", "all", SCALE, env={"GRIDSAN_WIDE": "always"})
    assert (result.status, result.findings, result.stdout.count(" ok\n")) == (0, [], workloads)
