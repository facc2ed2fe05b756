"""`gridsan explain`."""

import pytest

KERNELS = """\
int triangle(int n) {
  int sum = 0;
  for (int k = 0; k < n; ++k)
    sum += k;
  return sum;
}
kernel void paths(global const int *in, global int *out, global int *unused, int n) {
  local int tile[2048];
  int i = get_global_id(0), lane = get_local_id(0) % 32;
  tile[get_local_id(0) * 32] = in[i * 2];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (i < n)
    out[i] = triangle(lane % 4);
  if (n < 0)
    out[0] = 0;
  switch (i / 16) {
    case 0: case 1: case 2: out[i] += 1;
  }
}
kernel void endless(global int *out, int laps) {
  int sum = 0;
  for (int k = 0; k < laps; ++k)
    sum += k;
  out[get_global_id(0)] = sum;
}
kernel void paint(write_only image2d_t image) {
  write_imagef(image, (int2)(get_global_id(0), get_global_id(1)), (float4)(1));
}
"""


def explain(gridsan, options):
    return gridsan.line(f"explain --json {gridsan.report_path} {options}")


def by_line(entries):
    return {entry["line"]: entry for entry in entries}


def test_the_partial_edge(gridsan):
    outcome = explain(gridsan, "--api metal --device apple-m1 --threads 1000 --group-size 32")
    launch = outcome.report["launch"]
    assert (outcome.status, outcome.findings) == (0, [])
    assert (launch["groups"], launch["threads_in_last_group"], launch["idle_lanes"]) == (32, 8, 24)
    assert "SIMD-group 0  " + "#" * 8 + "." * 24 in outcome.stdout


@pytest.mark.parametrize("options, valid, words", [
    ("--api opencl", False, "work-group"),
    ("--api opencl -cl-std=CL2.0", True, "global size {1000}, local size {64}"),
    ("--api opencl --build-options '-cl-std=CL2.0 -cl-uniform-work-group-size'", False, "sub-group"),
    ("--api sycl", False, "nd_range<1>({1024}, {64})"),
    ("--device t4", False, "gridDim(16), blockDim(64)"),
    ("--device apple-a10", False, "dispatchThreadgroups(16, 1, 1)"),
])
def test_each_api_has_its_rule_and_its_words(gridsan, options, valid, words):
    outcome = explain(gridsan, f"{options} --threads 1000 --group-size 64")
    assert outcome.report["launch"]["valid"] == valid
    assert (outcome.status, outcome.kinds()) == ((0, []) if valid else (1, ["invalid-launch"]))
    assert words in outcome.stdout


def test_all_devices(gridsan):
    outcome = explain(gridsan, "--api metal --device all --threads 4,4 --group-size 8,8")
    valid = {each["launch"]["device"]: each["launch"]["valid"] for each in outcome.report["on_each_device"]}
    assert valid["apple-m2-max"] and not valid["apple-a10"]
    assert {each["kind"]: each["devices"] for each in outcome.findings} == {
        "invalid-launch": ["apple-a10"], "driver-hazard": ["mac-metal2"]}


@pytest.mark.parametrize("options, status", [
    ("--api opencl --threads 0", 0),
    ("--api cuda --threads 0 --group-size 0", 1),
    ("--api opencl --threads 9000000000000000000 --group-size 1", 0),
    ("--api opencl --threads 4294967296,4294967296,9 --group-size 4294967296,4294967296,1", 1),
    ("--api cuda --groups 1 --group-size 1024 --registers 128", 1),
    ("--threads 8", 2),
    ("--api vulkan --threads 8", 2),
    ("--api cuda --device apple-m1 --threads 8", 2),
    ("--api opencl --threads 8 --arg n=1", 2),
    ("--api opencl --threads 8 --print out", 2),
    ("--api opencl --threads 8 -cl-std=CL9", 2),
])
def test_odd_launches_and_bad_usage(gridsan, options, status):
    assert explain(gridsan, options).status == status


@pytest.mark.parametrize("workers", [1, 3])
def test_measurements(gridsan, workers):
    gridsan.write("k.cl", KERNELS)
    outcome = explain(gridsan, "k.cl --kernel paths --threads 128 --group-size 64 --arg in=256:iota "
                      f"--arg out=110 --arg unused=5 --arg n=100 --threads-on-host {workers}")
    assert (outcome.status, outcome.findings) == (0, [])
    measured = outcome.report["measured"]

    buffers = {each["name"]: each for each in measured["buffers"]}
    assert (buffers["in"]["read"]["count"], buffers["in"]["read"]["ranges"][:2]) == (128, [[0, 0], [2, 2]])
    assert [buffers["out"][fate]["ranges"] for fate in ("written", "untouched")] == [[[0, 99]], [[100, 109]]]
    assert (buffers["out"]["read"]["count"], buffers["unused"]["untouched"]["count"]) == (48, 5)

    # Four subgroups, of which the last has 4 lanes below n. Lanes do 0, 1, 2 and 3 laps by turns.
    lines = {line["line"]: (line.get("runs"), line.get("lanes")) for line in measured["lines"]}
    assert [lines[at] for at in (10, 12, 13, 4, 15)] == [(4, 128), (4, 128), (4, 100), (12, 150), (0, 0)]
    splits = {number: branch["splits"] for number, branch in by_line(measured["branches"]).items()}
    assert [splits[number] for number in (3, 12, 14, 16)] == [12, 1, 0, 1]

    [shared] = measured["shared_accesses"]
    assert (shared["conflicts"], shared["turns"], shared["least_turns"]) == (4, 128, 4)
    accesses = by_line(measured["global_accesses"])
    assert (accesses[10]["uncoalesced"], accesses[10]["segments"], accesses[13]["uncoalesced"]) == (4, 32, 0)


def test_a_long_loop_is_cut_and_what_follows_is_still_counted(gridsan):
    gridsan.write("k.cl", KERNELS)
    outcome = explain(gridsan, "k.cl --kernel endless --threads 4 --arg out=4 --arg laps=100000 --print out")
    assert "out = [704982704, " in outcome.stdout
    lines = by_line(outcome.report["measured"]["lines"])
    assert (lines[23]["fewest_lanes"], lines[24]["runs"], lines[24]["lanes"]) == (4, 1, 4)
    assert "first laps only" in outcome.stdout


def test_the_texels_of_an_image(gridsan):
    gridsan.write("k.cl", KERNELS)
    outcome = explain(gridsan, "k.cl --kernel paint --threads 4,2 --group-size 2,2 --arg image=5x3:zeros")
    assert outcome.report["measured"]["buffers"][0]["written"]["ranges"] == [[0, 3], [5, 8]]


def test_a_kernel_without_arguments_is_not_run(gridsan):
    gridsan.write("k.cl", KERNELS)
    outcome = explain(gridsan, "k.cl --kernel paths --threads 128 --group-size 64")
    assert (outcome.report["measured"], outcome.report["summary"]["launches"]) == (None, 0)
    assert "8 KiB of local memory" in " ".join(outcome.stdout.split())
