"""The limits of docs/limits.md, stop signals, and reports that cannot be written."""

import os
import resource
import signal
import time
from pathlib import Path

import pytest

FILL = "kernel void fill(global int *out) { out[get_global_id(0)] = 1; }\n"
OVERRUN = "launch k.cl --threads 2 --arg out=1"


@pytest.fixture(autouse=True)
def kernel(gridsan):
    gridsan.write("k.cl", FILL)


def limited(which, size):
    return {"preexec_fn": lambda: resource.setrlimit(which, (size, size))}


@pytest.mark.parametrize("options, status, complaint", [
    (f"--arg out=1 --threads {'(' * 201}1{')' * 201}", 2, "the limit is 200 levels"),
    ("--arg out=1 --threads 1 --sweep N=1..1e4 --sweep M=0..1e3", 2, "limit of 10000000 runs"),
    ("--arg out=1 --threads 1e12", 3, "limit of 2^38 threads"),
    ("--arg out=1e12 --threads 1", 2, "can allocate at once"),
], ids=["depth", "sweep", "launch", "allocation"])
def test_past_a_limit(gridsan, options, status, complaint):
    result = gridsan.line(f"launch k.cl {options}")
    assert result.status == status and complaint in result.stderr


@pytest.mark.parametrize("command", [
    "launch big.cl --threads 1", "launch big.metal --threads 1", "launch including.cl --threads 1",
    "check big.cl", "run big.cpp", "cc big.cu",
])
def test_a_source_that_is_too_large(gridsan, command):
    gridsan.write("including.cl", '#include "big.h"\n')
    for extension in ("cl", "metal", "cpp", "cu", "h"):
        os.truncate(gridsan.write(f"big.{extension}", ""), (64 << 20) + 1)
    result = gridsan.line(command)
    assert result.status == 2 and ("limit of 64 MiB" in result.stderr or "too large" in result.stderr)


@pytest.mark.parametrize("extension, head", [
    ("cl", "kernel void k(global int* x)"), ("metal", "kernel void k(device int* x)"),
    ("cu", "__global__ void k(int* x)"),
])
def test_a_source_that_is_nested_too_deeply(gridsan, extension, head):
    gridsan.write(f"k.{extension}", f"{head} {{ *x =\n" + "!\n" * 300_000 + "*x; }")
    result = gridsan.line(f"launch k.{extension} --threads 1 --group-size 1 --arg x=1:0")
    assert result.status == 2 and "nested very deeply" in result.stderr and len(result.stderr) < 2000


def test_a_fill_that_the_machine_cannot_hold(gridsan):
    gridsan.write("vast.toml",
                  'base = "generic-cl30"\n[memory]\nglobal = "8192 GiB"\nallocation = "8192 GiB"\n')
    result = gridsan.line("launch k.cl --device vast.toml --threads 1 --arg out=1e12:iota")
    assert result.status == 2 and "more memory than this machine" in result.stderr


def test_under_ulimit_the_api_says_that_memory_is_out(gridsan):
    gridsan.write("main.cu", """#include <cstdio>
        int main() {
          void* memory;
          printf("%s ", cudaGetErrorName(cudaMalloc(&memory, 8ull << 30)));
          printf("%s", cudaGetErrorName(cudaMalloc(&memory, 1024)));
        }""")
    limit = limited(resource.RLIMIT_AS, 4 << 30)
    assert gridsan.line("run main.cu", **limit).stdout == "cudaErrorMemoryAllocation cudaSuccess"
    result = gridsan.line("launch k.cl --device a100 --threads 1 --arg out=2e9", **limit)
    assert result.status == 2 and "no room" in result.stderr


def test_a_report_that_cannot_be_written_costs_no_other(gridsan):
    result = gridsan.line(f"{OVERRUN} --log /dev/full --html nowhere/page.html")
    assert (result.status, result.kinds()) == (2, ["out-of-bounds"])
    assert "cannot write `/dev/full`" in result.stderr and "cannot write `nowhere/page.html`" in result.stderr


def test_a_good_report_is_not_replaced_by_half_of_one(gridsan):
    page = gridsan.write("page.html", "good")
    result = gridsan.line(f"{OVERRUN} --html page.html", env={"GRIDSAN_CACHE_DIR": ""},
                          **limited(resource.RLIMIT_FSIZE, 8192))
    assert (result.status, page.read_text()) == (2, "good") and not list(gridsan.folder.glob("*.tmp"))


def test_the_reports_outlive_a_closed_pipe(gridsan):
    reader, writer = os.pipe()
    os.close(reader)
    result = gridsan.line(OVERRUN, stderr=writer)
    os.close(writer)
    assert (result.status, result.kinds()) == (1, ["out-of-bounds"])


@pytest.mark.parametrize("command", ["launch --threads 1", "explain --threads 1", "check"])
def test_a_stop_signal_during_the_build(gridsan, command):
    source = gridsan.folder / "slow.cl"
    os.mkfifo(source)
    process = gridsan.start(*command.split(), source, "--sarif", "sarif")
    with source.open("w"):  # This returns once gridsan reads the source.
        process.send_signal(signal.SIGTERM)
        assert gridsan.finish(process).status == 128 + signal.SIGTERM
    assert "SIGTERM cut the run short" in (gridsan.folder / "sarif").read_text()


def test_an_interrupted_check_keeps_the_kernels_that_are_done(gridsan):
    first = "kernel void first() { if (get_local_id(0)) barrier(CLK_LOCAL_MEM_FENCE); }\n"
    gridsan.write("k.cl", first + "".join(
        f"kernel void k{n}(local int* x) {{ *x = 1; barrier(CLK_LOCAL_MEM_FENCE); }}\n" for n in range(200)))
    process = gridsan.start(*"check k.cl --threads-on-host 1 --json report.json".split())
    seen = set()
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
    while len(seen) < 2 and process.poll() is None:
        seen.update(children.read_text().split())
        time.sleep(0.01)
    process.send_signal(signal.SIGINT)
    result = gridsan.finish(process)
    assert (result.status, result.kinds()) == (128 + signal.SIGINT, ["barrier-divergence"])
    assert not any(Path(f"/proc/{child}").exists() for child in seen)
