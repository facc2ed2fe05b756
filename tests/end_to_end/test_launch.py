"""`gridsan launch`: arguments, outputs, sweeps and reports."""

import os
import pty
import signal
from pathlib import Path

import numpy as np
import pytest

FILL = "kernel void fill(global int *out, int v) {\n  out[get_global_id(0)] = v;\n}\n"
HALF = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
RECORD = "typedef struct { char tag; float weight; } Record;\n"


def idle(gridsan, parameter, options):
    """Launches a kernel that leaves its parameter alone."""
    gridsan.write("k.cl", f"{HALF}{RECORD}kernel void k({parameter}) {{}}")
    return gridsan.line(f"launch k.cl --threads 1 {options}")


@pytest.mark.parametrize("parameter, value, printed", [
    ("global int *x", "3", "?, ?, ?"),
    ("global int *x", "0:zeros", ""),
    ("global int *x", "'2*2:-7'", "-7, -7, -7, -7"),
    ("global uchar *x", "'5:1, 2'", "1, 2, 1, 2, 1"),
    ("constant float *x", "3:0.1,1e7,-inf", "0.1, 10000000, -inf"),
    ("global half *x", "2:0.1,65504", "0.1, 65504"),
    ("global ulong *x", "1:18446744073709551615", "18446744073709551615"),
    ("global float3 *x", "2:iota", "0, 1, 2, 3, 4, 5"),
    ("global Record *x", "2:1,0.5", "1, 0.5, 1, 0.5"),
    ("read_only image2d_t x", "2x1:iota", "0, 1, 2, 3, 4, 5, 6, 7"),
    ("write_only image1d_t x", "1", "?, ?, ?, ?"),
])
def test_fills(gridsan, parameter, value, printed):
    result = idle(gridsan, parameter, f"--arg x={value} --print x")
    assert (result.status, result.stdout) == (0, f"x = [{printed}]\n")


def test_random_is_seeded_by_the_name(gridsan):
    options = "--arg a=8:random --arg b=8:random --print a --print b"
    first, second = (idle(gridsan, "global float *a, global float *b", options).stdout for _ in range(2))
    a, b = (line.split(" = ")[1] for line in first.splitlines())
    assert first == second and a != b


def test_values_samplers_and_local_memory_reach_the_kernel(gridsan):
    gridsan.write("k.cl", RECORD + """
        kernel void k(global float *out, Record r, int3 v, local float *tile, image2d_t image, sampler_t s) {
          tile[1] = r.tag + r.weight;
          out[0] = tile[1];
          out[1] = v.z * SCALE;
          out[2] = read_imagef(image, s, (float2)(0.5f, 0.5f)).x;
        }""")
    result = gridsan.line(
        "launch --groups 1 --group-size 1 -D SCALE=10 k.cl --arg out=3 --arg r=2,0.25 --arg v=1,2,3 "
        "--arg tile=2 --arg image=2x1:iota --arg s=clamp-to-edge,linear,normalized --print out")
    assert (result.status, result.stdout) == (0, "out = [2.25, 30, 2]\n")


@pytest.mark.parametrize("array", [
    np.arange(6, dtype="<f4"),
    np.arange(6, dtype=">f4"),
    np.arange(6, dtype=">i8"),
    np.asfortranarray(np.arange(6.0).reshape(2, 3)),
    np.array([1j, 2 + 3j, 4 + 5j], dtype=">c8"),
    np.array([(0, [1, 2]), (3, [4, 5])], dtype=np.dtype([("a", "u1"), ("b", ">f8", 2)], align=True)),
], ids=lambda array: str(array.dtype))
def test_npy_in_and_out(gridsan, array):
    np.save(gridsan.folder / "in.npy", array)
    assert idle(gridsan, "global float3 *x", "--arg x=@in.npy --save x=out.npy").status == 0
    saved = np.load(gridsan.folder / "out.npy")
    assert saved.dtype == np.float32 and saved.tolist() == [[0, 1, 2], [3, 4, 5]]


def test_npy_records_and_images(gridsan):
    assert idle(gridsan, "global Record *x", "--arg x=2:iota --save x=out.npy").status == 0
    assert np.load(gridsan.folder / "out.npy").tolist() == [(0, 1.0), (2, 3.0)]
    picture = np.arange(24, dtype=np.float32).reshape(2, 3, 4)
    np.save(gridsan.folder / "in.npy", picture)
    assert idle(gridsan, "image2d_t x", "--arg x=@in.npy --save x=out.npy").status == 0
    assert np.array_equal(np.load(gridsan.folder / "out.npy"), picture)


@pytest.mark.parametrize("parameter, options, complaint", [
    ("int n", "", "`int n` takes a number\n    for example: --arg n=1"),
    ("int n", "--arg m=1", "--arg m=1: this is not NAME=VALUE for a parameter of `k`"),
    ("int n", "--arg n=1 --arg n=2", "already has a value"),
    ("int n", "--arg n=1.5", "not a whole number"),
    ("int n", "--arg n=iota", "`iota` is no number"),
    ("uchar n", "--arg n=256", "256 is no 8-bit unsigned integer"),
    ("int n", "--arg n=1 --print n", "no buffer or image named `n`"),
    ("global int *x", "--arg x=1,2,3", "--arg x=1024:zeros"),
    ("global int *x", "--arg x=2:1,2,3", "there is room for 2"),
    ("global int *x", "--arg x=1e18", "can allocate at once"),
    ("global int *x", "--arg x=@absent.npy", "cannot read `absent.npy`"),
    ("global int *x", "--arg x=@k.cl", "no .npy file"),
    ("global int *x", "--arg x=1 --save x=absent/x.npy", "cannot write `absent/x.npy`"),
    ("local int *x", "--arg x=4:zeros", "only the kernel can fill"),
    ("", "--kernel other", "--kernel k"),
    ("", "--groups 1", "either --threads or --groups"),
    ("", "--group-size 1,1,1,1", "at most 3 dimensions"),
    ("", "--build-options -cl-std=CL9", "does not compile"),
    ("nonsense x", "", "unknown type name 'nonsense'"),
])
def test_mistakes(gridsan, parameter, options, complaint):
    result = idle(gridsan, parameter, options)
    assert result.status == 2 and complaint in result.stderr


def test_report_and_its_reproduce_command(gridsan):
    gridsan.write("l'été 1.cl", FILL)
    result = gridsan.line("""launch "l'été 1.cl" --sweep N=1..20 --threads 'roundup(N,8)' --group-size 8
                             --arg out=N:N --arg v=-N --device generic-cl12 --build-options '-DA -DB'""")
    [finding] = result.findings
    assert result.status == 1
    assert result.report["summary"] == {"errors": 1, "warnings": 0, "launches": 20}
    assert (finding["kind"], finding["kernel"], finding["location"]["line"]) == ("out-of-bounds", "fill", 2)
    assert finding["sweep"] == {"N": [n for n in range(1, 21) if n % 8]}
    assert "--threads 8 --group-size 8 --arg out=1:1 --arg v=-1" in finding["reproduce"]
    assert "--device generic-cl12" in finding["reproduce"]
    [again] = gridsan.line(finding["reproduce"]).findings
    assert (again["location"], again["count"]) == (finding["location"], 7)


def test_a_bad_sweep_value_stops_no_other(gridsan):
    result = idle(gridsan, "global int *x", "--sweep N=0..2 --arg x=2/N:N --print x")
    assert (result.status, result.stdout) == (3, "x = [1, 1]\nx = [2]\n")
    assert result.findings[0]["sweep"] == {"N": [0]}


def test_checks_and_werror(gridsan):
    gridsan.write("k.cl", FILL)
    short = "launch k.cl --threads 4 --group-size 4 --arg out=8 --arg v=1"
    result = gridsan.line(short)
    assert (result.status, result.kinds("warning")) == (0, ["incomplete-coverage"])
    result = gridsan.line(short + " --werror")
    assert (result.status, result.kinds()) == (1, ["incomplete-coverage"])
    assert gridsan.line(short + " --werror --checks -incomplete-coverage --checks=+leak").status == 0


def test_a_profile_file(gridsan):
    gridsan.write("tiny.toml", 'base = "generic-cl12"\nlaunch.max_group_threads = 2\n')
    result = idle(gridsan, "", "--group-size 4 --device tiny.toml")
    assert result.kinds() == ["invalid-launch"] and "tiny's limit of 2" in result.stderr


def test_the_report_is_valid_whatever_the_source_holds(gridsan):
    gridsan.write("k.cl", FILL.encode().replace(b"= v;", b'= v; // caf\xe9 "\\x \x1b'))
    result = gridsan.line("launch k.cl --threads 2 --arg out=1 --arg v=1")
    assert "café" in result.findings[0]["location"]["text"] and "\x1b" not in result.stderr


@pytest.mark.parametrize("no_color, coloured", [("", True), ("1", False)])
def test_colour_on_a_terminal(gridsan, no_color, coloured):
    gridsan.write("k.cl", FILL)
    ours, theirs = pty.openpty()
    gridsan.line("launch k.cl --threads 2 --arg out=1 --arg v=1", stderr=theirs,
                 env={"NO_COLOR": no_color, "TERM": "xterm"})
    assert (b"\x1b[" in os.read(ours, 4096)) == coloured


def test_an_interrupted_sweep_reports_what_it_has(gridsan):
    gridsan.write("k.cl", FILL)
    command = "launch k.cl --sweep N=1..1e7 --threads 2 --arg out=1 --arg v=N --print out"
    process = gridsan.start(*command.split())
    assert process.stdout.readline() == "out = [1]\n"
    process.send_signal(signal.SIGINT)
    result = gridsan.finish(process)
    assert (result.status, result.kinds(), result.kinds("note")) == (130, ["out-of-bounds"], ["unsupported"])


@pytest.mark.parametrize("example, status", [("sum.cl", 1), ("sum_fixed.cl", 0)])
def test_examples(gridsan, example, status):
    path = Path(__file__).resolve().parents[2] / "examples" / example
    options = "--threads 1024 --group-size 256 --arg in=1000:1 --arg out=4 --arg tile=256 --arg n=1000"
    result = gridsan("launch", path, "--print", "out", *options.split())
    assert (result.status, result.stdout) == (status, "out = [256, 256, 256, 232]\n")


def test_a_short_launch_over_an_image_counts_texels(gridsan):
    gridsan.write("k.cl", """kernel void k(write_only image2d_t image) {
      write_imagef(image, (int2)(get_global_id(0), get_global_id(1)), 1);
    }""")
    result = gridsan.line("launch k.cl --threads 8,4 --group-size 4,4 --arg image=8x6")
    assert result.findings[0]["message"] == "the launch leaves `image` unwritten from texel (0, 4) on"
    assert "it has 8 x 6 texels" in result.stderr
