"""`gridsan run`: building, children, crashes and signals."""

import os
import signal
import subprocess
from pathlib import Path

import pytest

SOURCE = Path(__file__).with_name("overrun.c")


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    path = tmp_path_factory.mktemp("built") / "overrun"
    flags = ["-g", "-DCL_TARGET_OPENCL_VERSION=120", "-lOpenCL"]
    subprocess.run(["clang-22", SOURCE, "-o", path, *flags], check=True)
    return path


def test_a_source_is_built_and_checked(gridsan):
    gridsan.write("host.c", SOURCE.read_text())
    result = gridsan.line("run host.c -- 5")
    assert (result.status, result.kinds()) == (1, ["out-of-bounds"])
    assert result.stdout.startswith("platforms 1,")
    assert "clCreateBuffer(context" in result.stderr and "host.c" in [
        place["file"] for place in result.findings[0]["related"]]
    assert result.findings[0]["reproduce"] == "gridsan run host.c -- 5"


def test_c_and_cpp_with_flags(gridsan):
    gridsan.write("inc/twice.h", "int twice(int);\n")
    gridsan.write("twice.c", '#include "twice.h"\nint twice(int new) { return 2 * new; }\n')
    gridsan.write("main.cpp", """#include <cstdio>
        extern "C" {
        #include "twice.h"
        }
        int main() { std::printf("%d %ld", twice(N), __cplusplus); }""")
    result = gridsan.line("run -I inc main.cpp -DN=21 -std=c++20 -std=c99 -O2 twice.c -ldl -L.")
    assert (result.status, result.stdout) == (0, "42 202002")
    assert result.stderr == "gridsan: no errors; no kernel was launched\n"


def test_a_compile_error(gridsan):
    gridsan.write("host.c", "int main() { return nothing; }\n")
    result = gridsan.line("run host.c")
    assert result.status == 2 and "undeclared identifier 'nothing'" in result.stderr


@pytest.mark.parametrize("threads, ending, status", [
    (4, 0, 0), (4, 7, 7), (5, 7, 1), (4, "crash", 139), (5, "crash", 1),
])
def test_exit_status(gridsan, program, threads, ending, status):
    result = gridsan("run", "--", program, threads, ending)
    assert result.status == status
    assert result.report["summary"] == {"errors": threads - 4, "warnings": 0, "launches": 1}
    assert ("SIGSEGV" in result.stderr) == (ending == "crash")


def test_children_are_checked_and_merged(gridsan, program):
    result = gridsan("run", "--", "sh", "-c", 'cd /; "$0" 5; "$0" 6 & exit 0', program)
    assert (result.status, result.report["summary"]["launches"]) == (1, 2)
    assert [finding["count"] for finding in result.findings] == [3]


def test_options_reach_the_program(gridsan, program):
    gridsan.write("tiny.toml", 'base = "generic-cl12"\nlaunch.max_group_threads = 2\n')
    result = gridsan("run", "--device", "tiny.toml", "--", "sh", "-c", 'cd /; "$0" 4', program)
    assert result.kinds() == ["invalid-launch"]
    assert gridsan("run", "--checks=-out-of-bounds", "--", program, 5).status == 0


def test_a_device_that_lacks_the_api_is_no_silent_pass(gridsan, program):
    result = gridsan("run", "--device", "apple-m1", "--", program, 5)
    assert result.status == 3 and "apple-m1 has no OpenCL" in result.findings[0]["notes"][0]


def test_sweep(gridsan, program):
    [finding] = gridsan("run", "--sweep", "N=4..6", "--", program, "{N}").findings
    assert finding["sweep"] == {"N": [5, 6]} and finding["reproduce"].endswith("overrun 5")


def test_standard_input_reaches_the_program(gridsan):
    with gridsan.write("input", "hello").open() as stream:
        assert gridsan("run", "--", "cat", stdin=stream).stdout == "hello"


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stop_signal_writes_the_report_and_leaves_nothing(gridsan, program, stop):
    scratch = gridsan.folder / "scratch"
    scratch.mkdir()
    script = 'setsid "$0" 5 never; :'
    process = gridsan.start("run", "--", "sh", "-c", script, program, env={"TMPDIR": str(scratch)})
    grandchild = int(process.stdout.readline().split()[-1])
    process.send_signal(stop)
    result = gridsan.finish(process)
    assert (result.status, result.kinds()) == (128 + stop, ["out-of-bounds"])
    assert not Path(f"/proc/{grandchild}").exists() and not list(scratch.iterdir())


def test_a_process_left_running_is_no_silent_pass(gridsan, program):
    script = 'mkfifo ready; "$0" 4 never >ready 2>&1 & head -n 1 ready'
    result = gridsan("run", "--timeout", 1, "--", "sh", "-c", script, program)
    os.kill(int(result.stdout.split()[-1]), signal.SIGKILL)
    assert (result.status, result.kinds("note")) == (3, ["unsupported"])


def test_without_gridsan_run_the_driver_prints_findings(gridsan, program):
    driver = gridsan.executable.parents[1] / "lib/libgridsan-opencl.so"
    environment = {**os.environ, "OCL_ICD_VENDORS": driver}
    result = subprocess.run([program, "5"], env=environment, capture_output=True, text=True)
    assert result.returncode == 0 and "error[out-of-bounds]" in result.stderr
