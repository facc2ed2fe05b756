"""Sweeps, shards and `--device all`."""

import json
import os
import pty
import signal
from pathlib import Path

import pytest

FILL = "kernel void fill(global int *out) {\n  out[get_global_id(0)] = 1;\n}\n"
ROUNDED = "launch k.cl --threads 'roundup(N,8)' --group-size 8 --arg out=N"
LANES = """\
kernel void lanes(global int *out) {
#ifdef cl_khr_subgroups
  out[get_global_id(0)] = sub_group_reduce_add(1);
#else
#error no subgroups
#endif
}
"""


@pytest.fixture(autouse=True)
def kernel(gridsan):
    gridsan.write("k.cl", FILL)


def merge(gridsan, *words):
    return gridsan("merge", "--json", gridsan.report_path, *words)


def shards(gridsan, command, count):
    for number in range(1, count + 1):
        report = gridsan.line(f"{command} --shard {number}/{count}").report
        gridsan.write(f"{number}.json", json.dumps(report))
    return [f"{number}.json" for number in range(1, count + 1)]


def verdicts(result):
    return {(row["device"], row["subgroup_size"]): row["verdict"] for row in result.report["devices"]}


def test_the_pattern_and_the_smallest_failure(gridsan):
    result = gridsan.line(ROUNDED + " --sweep N=40..3:-1")
    sweep = result.report["sweep"]
    assert (sweep["pattern"], sweep["smallest"]) == ("fails when N is not a multiple of 8", {"N": 3})
    assert sweep["outcomes"].startswith("PFFFFFFFP") and sweep["counts"]["passed"] == 5
    assert sweep["pattern"] in result.stderr and f"N = 3: {sweep['reproduce']}\n" in result.stderr
    assert [finding["count"] for finding in gridsan.line(sweep["reproduce"]).findings] == [5]


def test_two_names(gridsan):
    result = gridsan.line("launch k.cl --sweep N=1..24 --sweep G=2..6 --threads N --group-size G --arg out=N")
    assert result.report["sweep"]["pattern"] == "fails when N is not a multiple of G"


def test_output_and_report_do_not_depend_on_the_workers(gridsan):
    gridsan.write("k.cl", 'kernel void k(global int *x, int n) { printf("%d\\n", n); x[n % 3] = n; }')
    command = "launch k.cl --sweep N=1..60 --threads 1 --arg x=2:0 --arg n=N --print x --save x=last.npy"
    one, many = (gridsan.line(f"{command} --threads-on-host {workers}") for workers in (1, 7))
    assert many.stdout.startswith("1\nx = [0, 1]\n2\nx = [0, 0]\n3\nx = [3, 0]\n")
    assert (many.stdout, many.stderr, many.report) == (one.stdout, one.stderr, one.report)
    assert (gridsan.folder / "last.npy").read_bytes().endswith(bytes([60, 0, 0, 0, 0, 0, 0, 0]))


def test_runs_are_side_by_side_and_their_output_in_order(gridsan):
    os.mkfifo(gridsan.folder / "meeting")
    script = "if [ {N} = 1 ]; then cat meeting; else echo first >meeting; fi; cat; [ {N} = 1 ] || exit 7"
    with gridsan.write("input", "input\n").open() as stream:
        result = gridsan("run", "--sweep", "N=1,2", "--threads-on-host", 2, "--", "sh", "-c", script,
                         stdin=stream)
    assert (result.status, result.stdout) == (7, "first\ninput\ninput\n")
    assert result.report["sweep"]["pattern"] == "fails for N > 1"
    assert "[ 2 = 1 ]" in result.report["sweep"]["reproduce"]


def test_a_dead_worker_costs_one_value(gridsan):
    result = gridsan("run", "--sweep", "N=1..4", "--", "sh", "-c", "[ {N} != 2 ] || kill -9 $PPID")
    assert (result.status, result.report["sweep"]["outcomes"]) == (3, "PUPP")
    assert "SIGKILL" in result.findings[0]["message"]


def test_a_stop_signal_ends_every_run(gridsan):
    os.mkfifo(gridsan.folder / "started")
    process = gridsan.start("run", "--sweep", "N=1..9", "--threads-on-host", 2, "--", "sh", "-c",
                            "[ {N} = 1 ] || echo $$ >started; exec sleep 600")
    program = int((gridsan.folder / "started").read_text())
    process.send_signal(signal.SIGTERM)
    result = gridsan.finish(process)
    assert (result.status, result.report["sweep"]["outcomes"][2:]) == (143, "-------")
    assert not Path(f"/proc/{program}").exists()


def test_a_terminal_gets_a_progress_bar(gridsan):
    screen, terminal = pty.openpty()
    gridsan("run", "--sweep", "N=1..3", "--", "true", "{N}", stderr=terminal, env={"TERM": "xterm"})
    os.close(terminal)
    assert "] 0/3" in os.read(screen, 4096).decode()
    os.close(screen)


@pytest.mark.parametrize("more, count", [("--sweep N=30..-1:-1", 3), ("--sweep N=7,8", 3),
                                         ("--sweep N=6..9 --device all", 2)])
def test_merged_shards_equal_one_run(gridsan, more, count):
    whole = gridsan.line(f"{ROUNDED} {more}")
    merged = merge(gridsan, *reversed(shards(gridsan, f"{ROUNDED} {more}", count)))
    assert (merged.status, merged.report, merged.stderr) == (1, whole.report, whole.stderr)


def test_missing_and_repeated_shards(gridsan):
    first, second, third = shards(gridsan, ROUNDED + " --sweep N=8..48:8", 3)
    assert merge(gridsan, first, second, third).status == 0
    missing = merge(gridsan, first, third)
    assert missing.status == 3 and "shard 2 of 3 is missing" in missing.stderr
    gridsan.write("copy.json", (gridsan.folder / third).read_text())
    repeated = merge(gridsan, first, second, third, "copy.json")
    assert repeated.status == 2 and "have both run N = 24" in repeated.stderr


def test_merge_applies_suppressions_to_the_pattern(gridsan):
    gridsan.write("known", "out-of-bounds\n")
    result = merge(gridsan, "--suppressions", "known", *shards(gridsan, ROUNDED + " --sweep N=1..9", 2))
    assert (result.status, result.report["sweep"]["pattern"]) == (0, "passes for every value")


def test_devices_that_refuse(gridsan):
    result = gridsan.line("launch k.cl --threads 512 --group-size 512 --arg out=512 --device all")
    [finding] = result.findings
    refusing = {device for (device, _), verdict in verdicts(result).items() if verdict == "refuses"}
    assert refusing == set(finding["devices"]) == {
        "intel-uhd-630", "mac-radeon", "mi250", "radeon-hd-7870", "radeon-rx-7900-xtx"}
    assert "intel-uhd-630       8, 16, 32  refuses    a group of 512" in result.stderr
    assert gridsan.line(finding["reproduce"]).kinds() == ["invalid-launch"]


def test_devices_that_differ_or_cannot_build(gridsan):
    gridsan.write("k.cl", LANES)
    result = gridsan.line("launch k.cl --threads 64 --group-size 64 --arg out=64 -cl-std=CL2.0 --device all")
    table = verdicts(result)
    assert [table["intel-arc-a770", lanes] for lanes in (8, 16, 32)] == ["differs", "differs", "passes"]
    assert (table["mi250", 64], table["generic-cl12", 32]) == ("differs", "refuses")
    why = {row["device"]: row["why"] for row in result.report["devices"]}
    assert why["mi250"].startswith("value 0 of `out` is 64, but 32 on generic-cl30")
    assert "no subgroups" in why["a100"]


def test_a_mistake_is_no_fault_of_the_devices(gridsan):
    result = gridsan.line("launch k.cl --threads 1 --device all")
    assert (result.status, result.report) == (2, None) and "out" in result.stderr


def test_one_card_hangs_and_the_next_does_not(gridsan):
    gridsan.write("k.cu", "__global__ void k() {\n  if (threadIdx.x >= 32) return;\n  __syncthreads();\n}\n")
    result = gridsan.line("launch k.cu --groups 1 --group-size 64 --device all")
    assert {device: verdict for (device, _), verdict in verdicts(result).items() if verdict != "warns"} == {
        "8800-gtx": "hangs"}
    assert [(finding["severity"], len(finding["devices"])) for finding in result.findings] == [
        ("error", 1), ("warning", 5)]


def test_a_hazard_is_one_warning_with_its_widths(gridsan):
    gridsan.write("k.cl", """kernel void k(read_only image1d_t image, global uint4 *out, int x) {
        *out = read_imageui(image, x);\n}""")
    command = "launch k.cl --sweep W=128..1024:128 --threads 1 --arg image=W:zeros --arg out=1"
    [warning] = gridsan.line(command + " --arg x=W-1 --device intel-uhd-630").findings
    assert (warning["kind"], warning["location"]["line"]) == ("driver-hazard", 2)
    assert warning["values"] == {"width": [256, 512, 768, 1024]}
    assert gridsan.line(command + " --arg x=W-2 --device intel-uhd-630").findings == []
    assert gridsan.line(command + " --arg x=W-1 --device intel-arc-a770").findings == []


@pytest.mark.parametrize("command, complaint", [
    ("launch k.cl --shard 1/2", "there is no --sweep"),
    ("launch k.cl --sweep N=1..2 --shard 0/2", "is not K/N"),
    ("launch k.cl --threads 1 --device apple-m1", "apple-m1 has no OpenCL"),
    ("launch k.cl --subgroup-size 24", "no power of two"),
    ("run --device all -- true", "only `gridsan launch`"),
    ("run --sweep N=1..3 -- ./absent {N}", "cannot run `./absent`"),
    ("merge", "needs reports"),
    ("merge k.cl", "`k.cl` is no report"),
])
def test_bad_usage(gridsan, command, complaint):
    result = gridsan.line(command)
    assert result.status == 2 and complaint in result.stderr
