"""What people bring from Oclgrind: .sim files and flags."""

import pytest

ADD = """\
kernel void add(global const float2 *in, global float2 *out, local int *scratch, float2 step) {
    size_t i = get_global_id(0);
    scratch[get_local_id(0)] = 0;
    out[i] = in[i] + step;
}
"""
COPY = """\
kernel void copy(global uint *in, global uint *out) {
    out[get_global_id(0)] = in[get_global_id(0)];
}
"""


def copy(gridsan, arguments, options=""):
    gridsan.write("copy.cl", COPY)
    gridsan.write("copy.sim", f"copy.cl\ncopy\n2 1 1\n1 1 1\n{arguments}")
    return gridsan.line(f"launch copy.sim {options}")


def test_a_sim_file_finds_its_program_and_dumps_as_oclgrind_does(gridsan):
    gridsan.write("kernels/add.cl", ADD)
    gridsan.write("kernels/add.sim", """\
add.cl  # beside this file
add
2 1 1   2 1 1
<size=16 range=0:0.5:1.5 ro>
< size=20 noinit wo dump >
<size=8>
<size=8> 10
  -1e-1""")
    result = gridsan.line("launch kernels/add.sim --print out")
    values = "".join(f"  out[{i}] = {value}\n" for i, value in enumerate([10, 0.4, 11, 1.4, "?"]))
    assert result.stdout == f"\nArgument 'out': 20 bytes\n{values}\nout = [10, 0.4, 11, 1.4]\n"
    assert (result.status, result.findings) == (0, [])


def test_types_and_hex(gridsan):
    result = copy(gridsan, "<size=8 ushort hex> 1 0xff abc -1 <size=8 fill=0 hex dump>")
    assert "out[0] = 0x00ff0001\n  out[1] = 0xffff0abc\n" in result.stdout


@pytest.mark.parametrize("arguments, kind", [
    ("<size=6 uchar fill=1> <size=8 fill=0>", "out-of-bounds"),
    ("<null> <size=8 fill=0>", "invalid-access"),
    ("<size=8 fill=1 wo> <size=8 fill=0>", "invalid-access"),
    ("<size=8 fill=1> <size=8 fill=0 ro>", "invalid-access"),
])
def test_findings_reproduce(gridsan, arguments, kind):
    [finding] = copy(gridsan, arguments).findings
    assert finding["kind"] == kind
    assert gridsan.line(finding["reproduce"]).kinds() == [kind]


def test_options_replace_the_geometry(gridsan):
    [finding] = copy(gridsan, "<size=8 fill=1> <size=16 fill=0>", "--threads N --sweep N=2..4").findings
    assert finding["sweep"] == {"N": [3, 4]}


@pytest.mark.parametrize("arguments, complaint", [
    ("<size=8 fill=1>", "gives 1 argument, but `copy` has 2 parameters"),
    ("<size=8> 1 2 3\n<null>", "copy.sim:5: `in`: the size is that of 2 numbers, not 3"),
    ("<size=8 range=1:1:5> <null>", "that of 2 numbers, not 5"),
    ("<size=8 range=1:0:5> <null>", "step cannot be 0"),
    ("<size=8 uchar fill=256> <null>", "`256` is no number"),
    ("<size=8 float fill=--1> <null>", "`--1` is no number"),
    ("<size=8 half fill=1e5> <null>", "100000 is no 16-bit float"),
    ("<size=7 fill=0> <null>", "no multiple"),
    ("<size=7 noinit dump> <null>", "copy.sim:5: `in`: the size is no multiple"),
    ("<size=99999999999999 fill=0> <null>", "can allocate at once"),
    ("<null>\n<fill=0>", "copy.sim:6: this argument needs size=BYTES"),
    ("<size=8 fill=0 noinit> <null>", "only one of"),
    ("<size=8 zero> <null>", "`zero` means nothing"),
    ("<null> <size=8", "the file ends before `>`"),
    ("7 <null> <null>", "`7` stands where an argument should start"),
])
def test_a_bad_sim_file_is_refused(gridsan, arguments, complaint):
    result = copy(gridsan, arguments)
    assert result.status == 2 and complaint in result.stderr


def test_flags_that_change_nothing_and_the_log(gridsan):
    flags = "--check-api --data-races --uniform-writes --uninitialized -q --max-errors 5 --num-threads 1"
    result = copy(gridsan, "<size=4 fill=1> <size=8 fill=0>", f"{flags} --log log.txt --data-races")
    assert result.kinds() == ["out-of-bounds"]
    assert (gridsan.folder / "log.txt").read_text() == result.stderr


@pytest.mark.parametrize("flags, complaint", [
    ("--inst-counts", "no counterpart"),
    ("--max-wgsize many", "no positive number"),
    ("--max-wgsize 1000000", "must be a number from 1 to"),
])
def test_flags_that_are_refused(gridsan, flags, complaint):
    result = gridsan.line(f"run {flags} -- true")
    assert result.status == 2 and complaint in result.stderr


def test_a_limit_bears_on_findings(gridsan):
    [finding] = copy(gridsan, "<size=8 fill=1> <size=8 fill=0>", "--group-size 2 --max-wgsize 1").findings
    assert gridsan.line(finding["reproduce"]).kinds() == ["invalid-launch"]


def test_limits_and_build_options_reach_a_program(gridsan):
    gridsan.write("script.py", """\
import pyopencl as cl
context = cl.create_some_context(interactive=False)
[device] = context.devices
cl.Program(context, "kernel void k() { int a[FROM_THE_FLAG]; }").build()
print(device.max_compute_units, device.max_constant_buffer_size, device.global_mem_size,
      device.local_mem_size, device.max_work_group_size)
""")
    result = gridsan.line("""run --compute-units 3 --constant-mem-size 1000 --global-mem-size 50000
        --max-wgsize 7 --local-mem-size 512 --build-options -DFROM_THE_FLAG=1
        -- /usr/bin/python3 script.py""")
    assert (result.status, result.stdout) == (0, "3 1000 50000 512 7\n")
