"""Sources and numbers as people save and type them."""

import json
import os
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

ROOT = Path(__file__).resolve().parents[2]

FORMS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "mark": lambda text: text.encode("utf-8-sig"),
    "latin-1": lambda text: text.encode("latin-1"),
    "utf-16le": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16le"),
    "utf-16be": lambda text: ("\ufeff" + text).encode("utf-16be"),
    "unmarked": lambda text: text.encode("utf-16le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "unended": lambda text: text.rstrip().encode(),
}

STORE = "out[index] = 1;  // café"
HEADER = "// Größe\n#define SPACED \\\n  {}\ninline void store(SPACED int* out, int index) {{\n\t{}\n}}\n"
KERNELS = {
    "CL": ("global", "kernel void k(global int* out) { store(out, get_global_id(0)); }"),
    "METAL": ("device",
              "kernel void k(device int* out, uint i [[thread_position_in_grid]]) { store(out, i); }"),
    "CU": ("", "__global__ void k(int* out) { store(out, threadIdx.x); }"),
}


def save(gridsan, form, extension, main, space=""):
    """Gives the path of a source that calls a header's `store`."""
    header = HEADER.format(space, STORE).replace("inline", "__device__" if extension == "CU" else "inline")
    gridsan.write("mes données/en tête.h", FORMS[form](header))
    name = f"mes données/Noyau é.{extension}"
    gridsan.write(name, FORMS[form](f'// é\n#include "store.h"\n{main}\n'))
    gridsan.write("mes données/store.h", '#include "en tête.h"\n')
    return name


def assert_overrun_in_header(findings):
    [finding] = findings
    place = finding["location"]
    assert (finding["kind"], place["file"], place["line"], place["text"].strip()) == (
        "out-of-bounds", "mes données/en tête.h", 5, STORE)


@pytest.mark.parametrize("extension, form", [
    *(("CL", form) for form in FORMS),
    ("METAL", "cr"), ("METAL", "utf-16be"), ("CU", "cr"), ("CU", "utf-16le"),
])
def test_launch(gridsan, extension, form):
    space, kernel = KERNELS[extension]
    source = save(gridsan, form, extension, kernel, space)
    result = gridsan("launch", source, "--threads", 2, "--group-size", 2, "--arg", "out=1")
    assert_overrun_in_header(result.findings)


@pytest.mark.parametrize("extension, main", [
    ("CU", KERNELS["CU"][1] + "\nint main() { int* p; cudaMalloc(&p, 4); k<<<1, 2>>>(p); }"),
    ("CPP", "#include <sycl/sycl.hpp>\nint main() { sycl::queue q; int* p = sycl::malloc_device<int>(1, q);\n"
            "q.parallel_for(2, [=](sycl::id<1> i) { store(p, i); }).wait(); }"),
], ids=["cuda", "sycl"])
def test_run(gridsan, extension, main):
    assert_overrun_in_header(gridsan("run", save(gridsan, "utf-16le", extension, main)).findings)


def test_a_host_line_is_shown_and_cc_builds_it(gridsan):
    gridsan.write("HOST.C", FORMS["utf-16be"]((ROOT / "tests/end_to_end/overrun.c").read_text()))
    assert "clCreateBuffer(context" in gridsan.line("run HOST.C -- 5").stderr
    assert gridsan.line("cc -c HOST.C -MD").status == 0
    assert "HOST.C" in (gridsan.folder / "HOST.d").read_text()


def test_objective_c(gridsan):
    source = '#import <Foundation/Foundation.h>\nint main() { printf("%d", (int)@"é".length); }\n'
    gridsan.write("MAIN.M", FORMS["utf-16le"](source))
    assert gridsan.line("run MAIN.M").stdout == "1"


def test_check(gridsan):
    kernel = "// é\nkernel void k() {\n  if (get_local_id(0)) barrier(CLK_LOCAL_MEM_FENCE);\n}\n"
    gridsan.write("K.CL", FORMS["utf-16be"](kernel.replace("\n", "\r")))
    [finding] = gridsan.line("check K.CL --json report.json").findings
    assert (finding["kind"], finding["location"]["line"]) == ("barrier-divergence", 3)


def test_a_latin_1_literal_keeps_its_bytes(gridsan):
    gridsan.write("k.cl", FORMS["latin-1"]('kernel void k(global int* out) { *out = sizeof "é"; }'))
    assert gridsan.line("launch k.cl --threads 1 --arg out=1 --print out").stdout == "out = [2]\n"


def test_settings_in_utf_16(gridsan):
    gridsan.write("k.cl", "kernel void k(global int* out) { out[1] = 1; }")
    gridsan.write("known", FORMS["utf-16le"]("# é\nout-of-bounds\n"))
    gridsan.write("tiny.toml", FORMS["utf-16le"]('base = "generic-cl12"\n'))
    result = gridsan.line("launch k.cl --threads 1 --arg out=1 --suppressions known --device tiny.toml")
    assert (result.status, result.findings) == (0, [])


def test_the_caret_and_every_report_whatever_the_line_holds(gridsan):
    odd = b"\xff\x00\x1b \xef\xbf\xbe ]]> </script> <!-- &"
    start = "kernel void k(global int* out) {\n\t/* 世界 */\tout[1]++; // "
    gridsan.write("a&<b>.cl", start.encode() + odd + b"\n}")
    result = gridsan.line("launch 'a&<b>.cl' --threads 1 --arg out=1 --sarif sarif --junit xml --html html")
    assert "2 |     /* 世界 */  out[1]++;" in result.stderr and f"  | {' ' * 22}^^" in result.stderr
    assert json.loads((gridsan.folder / "sarif").read_text())["runs"][0]["results"]
    assert "世界" in ElementTree.parse(gridsan.folder / "xml").find(".//failure").text
    page = (gridsan.folder / "html").read_text()
    assert page.count("</script") == page.count("<script") and "\0" not in page


SIZES = "kernel void k(global int* out) { out[0] = get_global_size(0); out[1] = get_global_size(1); }"


@pytest.mark.parametrize("typed", ["64x16", "'64 X 16'", "64×16", "'64, 16'", "64, 16", "6.4e1,1.6E1"])
def test_sizes(gridsan, typed):
    gridsan.write("k.cl", SIZES)
    result = gridsan.line(f"launch --threads {typed} k.cl --arg out=2 --print out --print-limit 1e3")
    assert result.stdout == "out = [64, 16]\n"


@pytest.mark.parametrize("typed", ["1,000,000", "1,024", "N --sweep N=1..1,000"])
def test_a_comma_for_thousands_is_refused(gridsan, typed):
    gridsan.write("k.cl", SIZES)
    result = gridsan.line(f"launch k.cl --threads {typed} --arg out=2")
    assert result.status == 2 and "write thousands without one" in result.stderr


def test_a_locale_with_a_decimal_comma(gridsan):
    gridsan.write("definition",
                  'LC_NUMERIC\ndecimal_point ","\nthousands_sep "."\ngrouping 3\nEND LC_NUMERIC\n')
    gridsan.write("map",
                  "<code_set_name> ANSI_X3.4-1968\nCHARMAP\n<U002C> \\x2c\n<U002E> \\x2e\nEND CHARMAP\n")
    subprocess.run(["localedef", "-c", "--quiet", "-i", "./definition", "-f", "./map", "./comma"],
                   cwd=gridsan.folder, check=False)  # It complains of the categories that are left out.
    gridsan.write("main.cu", """#include <cstdio>
        #include <clocale>
        __global__ void k(float* out) { printf("%.1f", 1234.5f); out[1000] = 0; }
        int main() {
          setlocale(LC_NUMERIC, "");
          printf("%.1f ", 0.5);
          float* out;
          cudaMalloc(&out, 4000);
          k<<<1, 1>>>(out);
          cudaDeviceSynchronize();
        }""")
    locale = {"LOCPATH": os.fspath(gridsan.folder), "LC_NUMERIC": "comma", "LC_ALL": ""}
    result = gridsan.line("run main.cu --timeout 30.5", env=locale)
    assert result.stdout == "0,5 1234.5" and "`out[1000]`" in result.findings[0]["message"]
