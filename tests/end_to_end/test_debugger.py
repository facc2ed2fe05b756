"""`--break` and `--gdb`, with gdb fed its commands on standard input."""

import os
import re
import shlex
import subprocess

import pytest

GDB = "gdb -nx -iex 'set debuginfod enabled off' -iex 'set width 0' -iex 'set confirm off'"

STORE = """\
void put(global int *to, int at) {
  to[at] = 1;
}
kernel void fill(global int *out, int shift) {
  int table[4] = {0, 1, 2, 3};
  int i = get_global_id(0);
  float2 halves = (float2)(i, 1) / 2;
  barrier(CLK_LOCAL_MEM_FENCE);
  put(out, i + table[shift]);
}
"""
FILL = "launch k.cl --threads 128 --group-size 32 --arg out=100 --arg shift=1"

WAITS = """\
kernel void early(int n) {
  int lid = get_local_id(0);
  if (lid < n) return;
  barrier(CLK_LOCAL_MEM_FENCE);
}
kernel void spin(global atomic_int *flag) {
  int lid = get_local_id(0);
  while (lid == 5 && atomic_load(flag) == 0) {}
}
kernel void slow(global int *out) {
  int sum = 0;
  for (int k = 0; k < 50000; ++k)
    sum += k == 20000 ? out[1] : 1;
  out[0] = sum;
}
"""

METAL = """\
kernel void fill(device int* out, ushort2 at [[thread_position_in_grid]]) {
  out[at.y * 8 + at.x] = 1;
}
"""

CUDA = """\
#include <cstdio>
__global__ void fill(int* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = 1;
}
int main() {
  int* out;
  cudaMalloc(&out, 40 * sizeof(int));
  for (int turn = 0; turn < 2; ++turn) fill<<<2, 32>>>(out);
  int threads = 2048;
  fill<<<1, threads>>>(out);
  std::printf("the end\\n");
}
"""

SYCL = """\
#include <sycl/sycl.hpp>
int main() {
  sycl::queue queue;
  int* counts = sycl::malloc_shared<int>(11, queue);
  queue.parallel_for(sycl::nd_range<2>({2, 6}, {1, 3}), [=](sycl::nd_item<2> item) {
    const size_t at = item.get_global_linear_id();
    sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device>(counts[at]).store(1);
  }).wait();
}
"""

FROM_A_STRING = """\
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
int main(void) {
  const char *source = "kernel void fill(global int *out) {\\n  out[get_global_id(0)] = 7;\\n}\\n";
  cl_context context = clCreateContextFromType(NULL, CL_DEVICE_TYPE_GPU, NULL, NULL, NULL);
  cl_device_id device;
  clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof device, &device, NULL);
  cl_command_queue one = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
  cl_command_queue other = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
  cl_kernel kernel = clCreateKernel(program, "fill", NULL);
  cl_mem out = clCreateBuffer(context, 0, 4 * sizeof(int), NULL, NULL);
  size_t threads = 5;
  int first;
  clSetKernelArg(kernel, 0, sizeof out, &out);
  clEnqueueNDRangeKernel(one, kernel, 1, NULL, &threads, &threads, 0, NULL, NULL);
  clEnqueueReadBuffer(other, out, CL_TRUE, 0, sizeof first, &first, 0, NULL, NULL);
  clSetKernelArg(kernel, 9, sizeof out, &out);
}
"""


@pytest.fixture
def debug(gridsan, gdb):
    def run(line, *commands, first="", env=None):
        with gridsan.write("commands", "".join(f"{each}\n" for each in commands)).open() as stdin:
            return gridsan.line(line, stdin=stdin, env={"GRIDSAN_GDB": f"{GDB} {first}", **(env or {})})
    return run


def stops(result):
    return result.stdout.count("received signal SIGTRAP")


def values(result):
    return re.findall(r"\$\d+ = (?:0x\w+ (?:<[^>]*> )?)?(.*)", result.stdout)


def frames(result):
    """(function, file, line) of the frames with a source."""
    found = re.findall(r"#\d+ +(?:0x\w+ in )?(.+?) \(.*\) at (?:.*/)?(.+):(\d+)", result.stdout)
    return [(function, file, int(line)) for function, file, line in found]


def test_a_finding_stops_once_in_the_kernel_and_the_report_is_the_same(gridsan, debug):
    gridsan.write("k.cl", STORE)
    usual = gridsan.line(FILL)
    result = debug(FILL + " --gdb", "bt", "list", "p gridsan_finding.kind", "p gridsan_finding.kernel",
                   "p gridsan_finding.group", "p gridsan_finding.thread", "p at",
                   "up", "p i", "p halves", "p table", "continue")
    assert stops(result) == 1
    assert frames(result)[:2] == [("put", "k.cl", 2), ("fill", "k.cl", 9)]
    assert "2\t  to[at] = 1;\n3\t}" in result.stdout
    assert values(result) == [
        '"out-of-bounds"', '"fill"', "{3, 0, 0}", "{3, 0, 0}", "100", "99", "{49.5, 0.5}", "<optimized out>"]
    assert "gridsan: stopping in thread 3 of group 3" in result.stderr
    assert (result.status, result.report) == (1, usual.report)


def test_the_option_can_come_from_the_project(gridsan, debug):
    gridsan.write("k.cl", STORE)
    assert stops(debug(FILL, "continue", env={"GRIDSAN_OPTIONS": "--gdb"})) == 1
    gridsan.write("gridsan.toml", "gdb = true\n")
    assert stops(debug(FILL, "continue")) == 1
    assert "--break" not in debug("check k.cl").stderr


@pytest.mark.parametrize("options", ["--suppressions known", "--checks=-out-of-bounds", "--launch-skip 1"])
def test_what_is_not_reported_does_not_stop(gridsan, debug, options):
    gridsan.write("k.cl", STORE)
    gridsan.write("known", "out-of-bounds kernel=fill\n")
    result = debug(f"{FILL} --gdb {options}", "p 1")
    assert (result.status, stops(result), values(result)) == (0, 0, [])


def test_a_sweep_stays_in_the_debugger(gridsan, debug):
    gridsan.write("k.cl", STORE)
    result = debug("launch k.cl --gdb --checks out-of-bounds --sweep N=0..3 --threads 4 --arg out=5 "
                   "--arg shift=N", "p at", "up", "p shift", "continue")
    assert (stops(result), values(result), result.findings[0]["sweep"]) == (1, ["5", "2"], {"N": [2, 3]})


def test_a_breakpoint_on_a_line_of_a_kernel(gridsan, debug):
    gridsan.write("k.cl", STORE)
    result = debug("launch k.cl --gdb --threads 64 --group-size 32 --arg out=64 --arg shift=0",
                   "p halves", "step", "p at", "continue", first="-ex 'break k.cl:9 if i == 41'")
    assert (result.status, values(result)) == (0, ["{20.5, 0.5}", "41"])


@pytest.mark.parametrize("kernel, argument, line, kind, thread", [
    ("early", "n=3", 4, "barrier-divergence", 3), ("spin", "flag=1:0", 8, "hang", 5)])
def test_a_thread_that_waits_is_shown_where_it_waits(gridsan, debug, kernel, argument, line, kind, thread):
    gridsan.write("k.cl", WAITS)
    result = debug(f"launch k.cl --gdb -cl-std=CL2.0 --kernel {kernel} --threads 8 --arg {argument}",
                   "bt", "p lid", "p gridsan_finding.thread[0]", "continue")
    assert (frames(result)[0], values(result)) == ((kernel, "k.cl", line), [str(thread)] * 2)
    assert (stops(result), result.kinds()) == (1, [kind])


def test_time_in_the_debugger_is_no_hang(gridsan, debug):
    gridsan.write("k.cl", WAITS)
    result = debug("launch k.cl --gdb -cl-std=CL2.0 --kernel slow --threads 1 --arg out=1 --timeout 0.5",
                   "p k", "shell sleep 1", "continue")
    assert (values(result), result.kinds()) == (["20000"], ["out-of-bounds"])


def test_metal(gridsan, debug):
    gridsan.write("k.metal", METAL)
    result = debug("launch k.metal --gdb --threads 8,4 --group-size 4,2 --arg out=31", "bt", "p at.__lanes",
                   "p gridsan_finding.group", "continue")
    assert (frames(result)[0], values(result)) == (("fill", "k.metal", 2), ["{7, 3}", "{1, 1, 0}"])


def test_sycl_stops_in_the_users_code_with_its_own_ids(gridsan, debug):
    gridsan.write("app.cpp", SYCL)
    result = debug("run --gdb app.cpp", "bt", "p at", "p gridsan_finding.thread", "continue")
    assert (frames(result)[0][1:], frames(result)[-1]) == (("app.cpp", 7), ("main", "app.cpp", 5))
    assert values(result) == ["11", "{0, 2, 0}"]
    assert "stopping in work-item (0, 2) of work-group (1, 1)" in result.stderr


def test_a_kernel_from_a_string_is_listed_and_the_hosts_findings_stop_at_its_calls(gridsan, debug):
    gridsan.write("host.c", FROM_A_STRING)
    look = ["p gridsan_finding.kind", "continue"]
    result = debug("run --gdb host.c", *look * 3, env={"GRIDSAN_CACHE_DIR": str(gridsan.folder / "cache")})
    assert "2\t  out[get_global_id(0)] = 7;" in result.stdout
    assert values(result) == ['"out-of-bounds"', '"data-race"', '"api-misuse"']
    assert frames(result) == [("main", "host.c", 18), ("main", "host.c", 19)]
    assert (result.status, result.kinds()) == (1, ["api-misuse", "data-race", "out-of-bounds"])


def test_leaving_gdb_early_is_no_pass(gridsan, debug):
    gridsan.write("host.c", FROM_A_STRING)
    result = debug("run --gdb host.c", "quit")
    assert (result.status, result.kinds("note")) == (3, ["unsupported"])


def test_a_program_built_by_cc(gridsan, gdb):
    gridsan.write("app.cu", CUDA)
    assert gridsan("cc", "-g", "app.cu", "-o", "app").status == 0

    def run(command, **env):
        return subprocess.run(shlex.split(command), cwd=gridsan.folder, env={**os.environ, **env},
                              capture_output=True, text=True)

    batch = f"{GDB} -batch -ex run -ex bt -ex 'p i' -ex continue -ex bt -ex continue ./app"
    assert stops(run(batch)) == 0
    result = run(batch, GRIDSAN_BREAK="1")
    assert (stops(result), values(result), frames(result)[0]) == (2, ["40"], ("fill", "app.cu", 4))
    assert [line for function, _, line in frames(result) if function == "main"] == [9, 11]
    assert "stopping in the host's call at app.cu:11" in result.stderr
    assert stops(run(batch, GRIDSAN_OPTIONS="--json r.json --break --checks -out-of-bounds")) == 1
    gridsan.write("gridsan.toml", "break = true\n")
    assert (stops(run(batch)), stops(run(batch, GRIDSAN_BREAK="0"))) == (2, 0)

    # A tracer that is no debugger passes the signal on.
    passed_on = run(f"{GDB} -batch -ex run -ex 'signal SIGTRAP' -ex 'signal SIGTRAP' ./app")
    assert "the end" in passed_on.stdout
    alone = run("./app")
    assert (alone.returncode, alone.stdout, alone.stderr.count("no debugger")) == (1, "the end\n", 1)


def test_with_no_debugger_nothing_stops_and_no_code_is_mixed_up(gridsan):
    gridsan.write("k.cl", STORE)
    cache = {"GRIDSAN_CACHE_DIR": str(gridsan.folder / "cache")}
    usual, breaking, again = (gridsan.line(FILL + more, env=cache) for more in ("", " --break", ""))
    assert usual.report == breaking.report == again.report
    assert (breaking.status, "no debugger" in breaking.stderr, again.stderr) == (1, True, usual.stderr)


@pytest.mark.parametrize("options, complaint", [
    ("--gdb", "cannot run `no-such-gdb`"), ("--break --device all", "one device")])
def test_what_cannot_be_debugged(gridsan, options, complaint):
    gridsan.write("k.cl", STORE)
    result = gridsan.line(f"{FILL} {options}", env={"GRIDSAN_GDB": "no-such-gdb"})
    assert result.status == 2 and complaint in result.stderr
