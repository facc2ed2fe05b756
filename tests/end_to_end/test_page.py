"""The `--html` page, as headless Chromium draws it. All the pages are loaded in one run, which is slow."""

import html
import json
import re
import shutil
import subprocess

import pytest
from conftest import ROOT, Gridsan

MARKUP = "</script><img src=x onerror=\"parent.broken=1\"><!--<script>{{data}}&amp;"

RACE = """\
kernel void race(global int *out) {
  local int tile[64];
  tile[get_local_id(0)] = 1;
  out[get_global_id(0)] = tile[63 - get_local_id(0)];  // %s \xff
}
""" % MARKUP

SYCL = """\
#include <sycl/sycl.hpp>
int main() {
  sycl::queue().parallel_for(sycl::nd_range<2>({2, 24}, {2, 8}), [](sycl::nd_item<2> item) {
    if (item.get_global_id(0) == 1 && item.get_global_id(1) == 21) return;
    sycl::group_barrier(item.get_group());
  }).wait();
}
"""

METAL = """\
kernel void saxpy(constant float& a, device const float* x, device float* y,
                  uint i [[thread_position_in_grid]]) {
  y[i] += a * x[i + 1];
}
"""

SUM = "examples/sum.cl --threads 1024 --group-size 256 --arg in=1000:1 --arg out=4 --arg tile=256"
SCALE = "examples/scale.cl --group-size 64 --arg n=100"
COMMANDS = {
    "divergence": f"launch {SUM} --arg n=1000",
    "race": "launch '<b>.cl' --threads 128 --group-size 64 --arg out=128",
    "overrun": f"launch {SCALE} --threads 1048576 --arg data=1048570:1",
    "short": f"launch {SCALE} --threads 64 --arg data=256:1",
    "sweep": f"launch {SCALE} --sweep N=1..130 --threads 'roundup(N,64)' --arg data=N:1",
    "devices": f"launch {SCALE} --threads 100 --arg data=100:1 --device all",
    "merged": "merge divergence.json",
    "measured": f"explain {SCALE} -DGUARD --threads 128 --arg data=128:1",
    "billion": "explain --api metal --device all --threads 1000000001 --group-size 64",
    "checked": "check examples/sum.cl",
    "sycl": "run app.cpp",
    "metal": "run examples/saxpy.m saxpy.metal",
}

# For each selector, the text of what it finds; then the same after a click on the first tile of the grid.
SELECTORS = [
    "header .badge", "summary", ".source .marked", ".source .remark", ".grid button", ".grid button.error",
    ".inside h3", ".lane.error", ".lane.idle", ".stands .where", ".stands .stopped", ".side", ".extent i",
    ".coverage .both", ".coverage .untouched", "#sweep h2", "#sweep .cells .failed", "#sweep .cells .passed",
    "#devices tr", "#kernels td", "#contest", "img", "b", "h3",
]
INSPECT = """
onload = () => {
  const pages = {};
  for (const frame of document.querySelectorAll('iframe')) {
    const page = frame.contentDocument;
    const look = () => Object.fromEntries(%s.map(selector =>
        [selector, [...page.querySelectorAll(selector)].map(node => node.textContent)]));
    const seen = pages[frame.name] = look();
    seen.background = frame.contentWindow.getComputedStyle(page.body).backgroundColor;
    seen.fits = page.documentElement.scrollWidth <= frame.clientWidth;
    seen.requests = frame.contentWindow.performance.getEntriesByType('resource').length;
    seen.broken = Boolean(window.broken);
    page.querySelector('.grid button')?.click();
    seen.clicked = look();
  }
  document.body.textContent = JSON.stringify(pages);
};
""" % json.dumps(SELECTORS)


def frame(name, page, style="width: 1000px"):
    return f'<iframe name="{name}" style="{style}" srcdoc="{html.escape(page.read_text())}"></iframe>'


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    gridsan = Gridsan(tmp_path_factory.mktemp("pages"))
    (gridsan.folder / "examples").symlink_to(ROOT / "examples")
    gridsan.write("<b>.cl", RACE.encode("latin-1"))
    gridsan.write("app.cpp", SYCL)
    gridsan.write("saxpy.metal", METAL)
    for name, command in COMMANDS.items():
        assert gridsan.line(f"{command} --html {name}.html").status in (0, 1)
        if name == "divergence":
            gridsan.report_path.rename(gridsan.folder / "divergence.json")
    return gridsan.folder


@pytest.fixture(scope="module")
def pages(folder):
    if not shutil.which("chromium"):
        pytest.skip("Chromium is not installed")
    frames = [frame(name, folder / f"{name}.html") for name in COMMANDS]
    frames.append(frame("dark", folder / "divergence.html", "width: 360px; color-scheme: dark"))
    (folder / "all.html").write_text(f"<meta charset=utf-8><script>{INSPECT}</script>{''.join(frames)}")
    dump = subprocess.run(
        ["env", "--unset=LD_PRELOAD",  # Chromium has an allocator of its own, and cannot run under ASan's.
         "chromium", "--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking",
         "--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={folder / 'profile'}", "--dump-dom",
         (folder / "all.html").as_uri()],
        capture_output=True, text=True, timeout=600, check=True).stdout
    return json.loads(html.unescape(re.search(r"<body>(.*)</body>", dump, re.DOTALL)[1]))


def test_each_page_is_small_and_names_no_other_file(folder):
    for name in COMMANDS:
        page = (folder / f"{name}.html").read_text()
        assert len(page) < 80_000
        assert not re.search(r"<link|<img|<script src|@import|url\(|https?:", page)


def test_each_page_is_drawn_offline_and_fits_its_window(pages):
    for name, page in pages.items():
        assert (bool(page["header .badge"]), page["requests"], page["fits"]) == (True, 0, True), name


def test_light_and_dark(pages):
    def brightness(page):
        return sum(map(int, re.findall(r"\d+", page["background"]))) / 3

    assert brightness(pages["divergence"]) > 200 and brightness(pages["dark"]) < 50


@pytest.mark.parametrize("name", ["divergence", "merged"])
def test_lanes_against_barriers_and_the_grid(pages, name):
    page = pages[name]
    assert page[".stands .where"] == [
        "5: if (i >= n) return;threads 232 to 255 turned off here, and left the kernel",
        "7: barrier(CLK_LOCAL_MEM_FENCE);threads 0 to 231 wait here"]
    assert [len(page[each]) for each in (".grid button", ".grid button.error", ".lane.error")] == [4, 1, 24]
    assert page[".inside h3"] == ["Inside work-group 3: 256 work-items"]
    assert page["clicked"][".inside h3"] == ["Inside work-group 0: 256 work-items"]
    assert page["clicked"][".lane.error"] == []


def test_the_two_accesses_of_a_race(pages):
    form = re.compile(r"thread (\d+) of group 0 (\w+) it(\d)")
    sides = [form.match(side).groups() for side in pages["race"][".side"]]
    assert sorted(side[1:] for side in sides) == [("reads", "4"), ("writes", "3")]
    assert sum(int(side[0]) for side in sides) == 63


def test_source_and_names_are_only_text(pages):
    page = pages["race"]
    assert any(f"{MARKUP} \xff" in line for line in page[".source .marked"])
    assert (page["broken"], page["img"]) == (False, [])
    assert not any(".cl" in text for text in page["b"])


def test_a_large_grid_is_folded_and_keeps_its_faulting_lanes(pages):
    page = pages["overrun"]
    assert [len(page[each]) for each in (".grid button", ".grid button.error", ".lane.error")] == [256, 1, 6]
    assert page[".inside h3"] == ["Inside work-group 16383: 64 work-items"]
    assert len(page[".extent i"]) == len(pages["short"][".extent i"]) == 2


def test_a_sweep_is_a_strip(pages):
    page = pages["sweep"]
    assert (len(page["#sweep .cells .failed"]), len(page["#sweep .cells .passed"])) == (128, 2)
    assert "not a multiple of 64" in page["#sweep h2"][0]


def test_the_device_table(pages):
    assert any(row.startswith("generic-cl1232refuses") for row in pages["devices"]["#devices tr"])
    assert any(row.startswith("apple-a10refuses") for row in pages["billion"]["#devices tr"])


def test_what_check_has_found(pages):
    page = pages["checked"]
    assert page["#kernels td"][:4] == ["sum", "examples/sum.cl", "1", "reproduced"]
    assert any("barrier-divergence" in title for title in page["summary"]) and page[".stands .where"]


def test_a_sycl_program_has_its_own_words_and_order_of_dimensions(pages):
    page = pages["sycl"]
    assert (page[".inside h3"], len(page[".lane.error"])) == (["Inside work-group (0, 2): 16 work-items"], 1)
    assert page["h3"][0] == "Where the lanes of work-group (0, 2) have stopped"
    assert page[".stands .where"][0].endswith("work-item 13 turned off here, and left the kernel")


def test_a_metal_program_shows_the_kernel_and_the_hosts_calls(pages):
    page = pages["metal"]
    assert page[".inside h3"] == ["Inside threadgroup 3: 232 threads"]
    assert any("dispatchThreads" in line for line in page[".source .marked"])


def test_what_explain_measures(pages):
    page = pages["measured"]
    assert (len(page[".coverage .both"]), len(page[".coverage .untouched"])) == (100, 28)
    assert [remark.strip() for remark in page[".source .remark"]] == [
        "^ the branch splits a sub-group in 1 of 4 runs"]


def test_a_billion_threads(pages):
    page = pages["billion"]
    assert len(page[".grid button"]) <= 256 and len(page[".lane.idle"]) == 31
    assert "The CPU loses" in page["#contest"][0]
