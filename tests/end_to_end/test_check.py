"""`gridsan check`: its verdicts, its commands to reproduce, and its options."""

import json
import os
import re
import shlex
import signal
import time
from pathlib import Path

import pytest
from conftest import ROOT

CASES = ROOT / "tests/cases/static"

TAIL = """
kernel void tail(global int *out, uint n) {
    size_t i = get_global_id(0);
    size_t left = n - i;
    if (left == LAST) return;
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[i] = 1;
}
"""


def check(gridsan, *words):
    return gridsan("check", "--json", gridsan.report_path, *words)


def verdicts(outcome):
    return {kernel["name"]: kernel["barriers"] for kernel in outcome.report["kernels"]}


def defect(finding):
    return finding["kind"], finding["severity"], finding["kernel"], finding["location"]


def runs_with_findings():
    for case in sorted(CASES.iterdir()):
        text = case.read_text()
        for label, command in re.findall(r"// RUN(?:\((.*?)\))?: gridsan check (.*)", text):
            if re.search(rf"EXPECT(-WARNING)?(:|\({label}\))", text):
                words = [str(case) if word == "%s" else word for word in shlex.split(command)]
                yield pytest.param(words, id=f"{case.name}-{label}")


@pytest.mark.parametrize("words", runs_with_findings())
def test_each_command_gives_its_finding_again(gridsan, words):
    findings = check(gridsan, *words).findings
    assert findings
    for finding in findings:
        command = shlex.split(finding["reproduce"])[1:]
        again = check(gridsan, *command[1:]) if command[0] == "check" else gridsan(*command)
        assert defect(finding) in map(defect, again.findings)


def test_a_finding_has_the_chain_and_the_smallest_launch(gridsan):
    gridsan.write("tail.cl", TAIL)
    outcome = check(gridsan, "tail.cl", "-DLAST=0")
    assert verdicts(outcome) == {"tail": "reproduced"}
    [finding] = outcome.findings
    assert [(step["line"], step["message"]) for step in finding["related"][-3:]] == [
        (3, "the thread's id comes in here"),
        (4, "this depends on it"),
        (5, "this condition splits the group"),
    ]
    assert finding["reproduce"] == (
        "gridsan launch tail.cl --kernel tail --groups 1 --group-size 2 --arg out=1:zeros --arg n=1 -DLAST=0")


def test_long_contents_go_into_a_file(gridsan):
    gridsan.write("far.cl", """kernel void far(global const int *in) {
        if (in[300] == 77 && in[301] == 0 && get_local_id(0) == 0) barrier(CLK_LOCAL_MEM_FENCE); }""")
    [finding] = check(gridsan, "far.cl", "--save-inputs", "saved here").findings
    [saved] = (gridsan.folder / "saved here").iterdir()
    assert f"in=@saved here/{saved.name}" in shlex.split(finding["reproduce"])
    assert gridsan.line(finding["reproduce"]).kinds() == ["barrier-divergence"]


def test_needs_are_printed_and_are_no_finding(gridsan):
    gridsan.write("needs.cl", """
        kernel void mirror(global int *data) {
            local int line[256];
            size_t me = get_local_id(0);
            line[me] = data[me];
            barrier(CLK_LOCAL_MEM_FENCE);
            data[me] = 2 * line[me ^ (get_local_size(0) - 1)];
        }
        kernel void transpose(global int *data) {
            local int tile[16][16];
            size_t x = get_local_id(0), y = get_local_id(1);
            tile[y][x] = data[16 * y + x];
            barrier(CLK_LOCAL_MEM_FENCE);
            data[16 * y + x] = 2 * tile[15 - x][y];
        }
        kernel void plain(global int *data) { data[get_global_id(0)] = 0; }""")
    outcome = check(gridsan, "needs.cl", "--werror")
    assert (outcome.status, outcome.findings) == (0, [])
    assert [kernel["needs"] for kernel in outcome.report["kernels"]] == [
        ["group size at most 256", "a power of two"], ["group size 16 x 16"], []]
    assert "group size at most 256, a power of two" in outcome.stderr


def test_a_pass_says_that_global_memory_is_not_searched(gridsan):
    gridsan.write("racy.cl", """kernel void first(global int *out) { out[0] = get_global_id(0); }
        kernel void second(global int *out) { out[-1] = 0; }""")
    outcome = check(gridsan, "racy.cl")
    assert (outcome.status, outcome.findings) == (0, [])
    assert outcome.stderr.count("`check` does not search global memory") == 1
    launched = gridsan("launch", "racy.cl", "--kernel", "first", "--threads", "1", "--arg", "out=1")
    assert launched.status == 0
    assert "does not search" not in launched.stderr


WARPS = """
__global__ void first_lanes(int *out) {
    int lane = (blockIdx.x * blockDim.x + threadIdx.x) % 32;
    if (lane < 8) __syncwarp(0xff);
    __syncthreads();
    out[threadIdx.x] = lane;
}
template <int Size, int Items> __global__ void small(int *out) {
    __syncwarp((1u << Size) - 1);
    out[threadIdx.x] = Items;
}
template <int Items> __global__ void half_warp(int *out) {
    __syncwarp(0xffff);
    out[threadIdx.x] = Items;
}
__global__ void odd_sizes(int *out) {
    if (blockDim.x % 32 != 0 && threadIdx.x % 2 == 0) __syncwarp();
    __syncthreads();
    out[threadIdx.x] = 0;
}
"""


@pytest.mark.parametrize("kernel, need, other_size", [
    ("first_lanes", "group size a multiple of 32", 33),
    ("small<8, 4>", "group size at most 8", 9),
])
def test_a_mask_that_suits_the_sizes_it_was_written_for_is_a_need(gridsan, kernel, need, other_size):
    gridsan.write("warps.cu", WARPS)
    outcome = check(gridsan, "warps.cu", "--kernel", kernel, "--werror")
    assert (outcome.status, verdicts(outcome)) == (0, {kernel: "proved"})
    assert outcome.report["kernels"][0]["needs"] == [need]
    assert set(check(gridsan, "warps.cu", "--kernel", kernel, "--group-size", other_size).kinds()) == {
        "subgroup-misuse"}


@pytest.mark.parametrize("kernel", ["half_warp<4>", "odd_sizes"])
def test_no_need_hides_a_wrong_mask(gridsan, kernel):
    gridsan.write("warps.cu", WARPS)
    assert check(gridsan, "warps.cu", "--kernel", kernel).kinds() == ["subgroup-misuse"]


def test_what_is_neither_proved_nor_seen_is_a_warning(gridsan):
    gridsan.write("unknown.cl", """kernel void circle(global const float *in) {
        if (sin(in[get_global_id(0)]) < 2) barrier(CLK_LOCAL_MEM_FENCE); }""")
    outcome = check(gridsan, "unknown.cl")
    assert (outcome.status, verdicts(outcome)) == (0, {"circle": "unknown"})
    assert outcome.kinds("warning") == ["barrier-divergence"]
    assert outcome.findings[0]["location"]["line"] == 2


FACTOR = """kernel void factor(uint a, uint b) {
    if ((ulong)a * b == 9223372116311670949UL && get_local_id(0) == 0) barrier(CLK_LOCAL_MEM_FENCE);
    for (;;) barrier(CLK_LOCAL_MEM_FENCE); }"""


def test_running_out_of_time_is_unknown(gridsan):
    gridsan.write("factor.cl", FACTOR)
    for budget in ["0.001", "0.5"]:
        outcome = check(gridsan, "factor.cl", "--budget", budget)
        assert (outcome.status, verdicts(outcome)) == (0, {"factor": "unknown"})
        assert "may take ran out" in outcome.stderr


def start_endless_check(gridsan):
    """Gives gridsan's process, and the id of the one that checks the first kernel."""
    gridsan.write("factor.cl", FACTOR + "kernel void easy(void) {}")
    options = ["--json", gridsan.report_path, "--budget=600", "--threads-on-host=1"]
    process = gridsan.start("check", "factor.cl", *options)
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
    while not (ids := children.read_text().split()):
        assert process.poll() is None
        time.sleep(0.02)
    return process, int(ids[0])


def test_a_crash_costs_one_kernel(gridsan):
    process, worker = start_endless_check(gridsan)
    os.kill(worker, signal.SIGKILL)
    outcome = gridsan.finish(process)
    assert (outcome.status, verdicts(outcome)) == (3, {"factor": "unknown", "easy": "proved"})
    assert "its check ended with SIGKILL" in outcome.stderr


def test_a_stop_signal_writes_the_report_and_leaves_no_process(gridsan):
    process, worker = start_endless_check(gridsan)
    process.terminate()
    outcome = gridsan.finish(process)
    assert outcome.status == 128 + signal.SIGTERM
    assert [finding["message"].split()[0] for finding in outcome.findings] == ["SIGTERM"]
    assert not Path(f"/proc/{worker}").exists()


def test_what_cannot_be_run_is_not_proved(gridsan):
    gridsan.write("outside.cl", """
        kernel void calls(void) {
            __asm__("nonsense");
            if (get_local_id(0)) barrier(CLK_LOCAL_MEM_FENCE); }""")
    outcome = check(gridsan, "outside.cl")
    assert (outcome.status, verdicts(outcome)) == (3, {"calls": "unknown"})


def test_a_compilation_database_gives_files_and_flags(gridsan):
    gridsan.write("include dir/limit.h", "#define LIMIT (BASE + 1)")
    gridsan.write("build/includes.rsp", '-I"../include dir"')
    gridsan.write("host.c", "int main(void) {}")
    gridsan.write("split.cu", """#include "limit.h"
        __global__ void split() { if (threadIdx.x < LIMIT) __syncthreads(); __syncthreads(); }""")
    folder = str(gridsan.folder / "build")
    gridsan.write("build/compile_commands.json", json.dumps([
        {"directory": folder, "file": "../host.c", "arguments": ["cc", "-c", "../host.c"]},
        {"directory": folder, "file": "../split.cu",
         "command": "nvcc -D BASE=4 --options-file includes.rsp -std=c++17 -x cu -c ../split.cu"}]))
    [finding] = check(gridsan, "-p", "build").findings
    assert "--group-size 6" in finding["reproduce"]
    assert gridsan.line(finding["reproduce"]).kinds() == ["barrier-divergence"]


def test_a_file_that_does_not_compile_stops_no_other(gridsan):
    gridsan.write("tail.cl", TAIL)
    gridsan.write("fine.cl", "kernel void fine(void) { barrier(CLK_LOCAL_MEM_FENCE); }")
    outcome = check(gridsan, "tail.cl", "fine.cl")
    assert (outcome.status, verdicts(outcome)) == (2, {"fine": "proved"})


@pytest.mark.parametrize("words, complaint", [
    ("", "needs a file"),
    ("tail.cl --kernel head", "no kernel named `head`"),
    ("tail.cl --arg m=1", "no kernel has a parameter named `m`"),
    ("tail.cl --arg n=1.5", "--arg n=1.5"),
    ("tail.cl --group-size 0", "each side must be"),
    ("tail.cl --group-size 4096", "4096"),
    ("tail.cl --budget soon", "not a number of seconds"),
    ("-p nowhere", "compile_commands.json"),
])
def test_bad_usage_is_refused(gridsan, words, complaint):
    gridsan.write("tail.cl", TAIL)
    outcome = gridsan.line(f"check -DLAST=0 {words}")
    assert outcome.status == 2
    assert complaint in outcome.stderr


def test_children_can_be_stopped_although_gridsan_has_blocked_the_signals(gridsan):
    """So it has when `check` starts the compiler for a second file."""
    def block():
        signal.pthread_sigmask(signal.SIG_SETMASK, {signal.SIGTERM, signal.SIGINT, signal.SIGHUP})

    outcome = gridsan("run", "--", "grep", "SigBlk", "/proc/self/status", preexec_fn=block)
    assert int(outcome.stdout.split()[1], 16) == 0
