"""Installs gridsan in each way, and uses it as someone who is not root and cannot see the checkout."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from conftest import EXECUTABLE, ROOT

BUILD = EXECUTABLE.parents[1]
NOBODY = 65534
OVERRUNS = {
    "host.c": (Path(__file__).parent / "overrun.c").read_text(),
    "app.cu": """__global__ void fill(int* out) { out[threadIdx.x] = 1; }
        int main() { int* out; cudaMalloc(&out, 4); fill<<<1, 2>>>(out); cudaDeviceSynchronize(); }""",
    "app.cpp": """#include <sycl/sycl.hpp>
        int main() {
          sycl::queue q;
          int* out = sycl::malloc_device<int>(1, q);
          q.parallel_for(2, [=](sycl::id<1> i) { out[i] = 1; }).wait();
        }""",
    "main.m": (ROOT / "examples/saxpy.m").read_text(),
    "saxpy.metal": """#include <metal_math>
        #include <metal_stdlib>
        kernel void saxpy(constant float& a, device float* x, uint i [[thread_position_in_grid]]) {
          x[i + 1] = a;
        }""",
}
PROGRAMS = {"OpenCL": ["host.c"], "CUDA": ["app.cu"], "SYCL": ["app.cpp"], "Metal": ["main.m", "saxpy.metal"]}


def call(*command, **options):
    return subprocess.run([str(word) for word in command], capture_output=True, text=True, **options)


def checked(*command, **options):
    result = call(*command, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def home():
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o777)
        for name, text in OVERRUNS.items():
            Path(folder, name).write_text(text)
        yield Path(folder)


@pytest.fixture(scope="module")
def prefix(home):
    checked("cmake", "--install", BUILD, "--prefix", home / "first")
    return (home / "first").rename(home / "moved")


@pytest.fixture(scope="module")
def package(home):
    checked("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", home / "package")
    [file] = (home / "package").glob("gridsan_*.deb")
    return file


def publish_the_tree(repository):
    """Commits the files as they are now, so ROOT may have uncommitted changes, or be no repository."""
    git = ["git", f"--git-dir={repository}", f"--work-tree={ROOT}"]
    author = ["-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=false"]
    checked("git", "init", "--bare", repository)
    checked(*git, "add", "--all", cwd=ROOT)
    checked(*git, *author, "commit", "--no-verify", "--message", "The tree under test", cwd=ROOT)
    return repository.as_uri()


@pytest.fixture(scope="module")
def from_a_clone(home):
    if BUILD != (ROOT / "build").resolve():
        pytest.skip("only the default preset's build leaves in ccache what the clone compiles")
    clone = home / "clone"
    checked("git", "clone", publish_the_tree(home / "origin.git"), clone)
    checked(clone / "scripts/build")
    checked("cmake", "--install", clone / "build", "--prefix", home / "cloned")
    shutil.rmtree(clone)
    return home / "cloned"


@pytest.fixture(scope="module")
def from_the_package(home, package):
    checked("dpkg-deb", "--extract", package, home / "root")
    return home / "root/usr"


def as_a_user(home, *command):
    """Root hides the checkout in a mount namespace, where it may have one, and then gives up its rights."""
    command = ["env", f"HOME={home}", f"XDG_CACHE_HOME={home}/cache", *command]
    if os.geteuid() == 0:
        command = ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups", *command]
        if call("unshare", "--mount", "true").returncode == 0:
            hide = 'mount -t tmpfs none "$1" && mount -t tmpfs none "$2" && shift 2 && exec "$@"'
            command = ["unshare", "--mount", "sh", "-c", hide, "sh", BUILD, ROOT, *command]
    return call(*command, cwd=home)


@pytest.mark.parametrize("language", PROGRAMS)
@pytest.mark.parametrize("way", ["prefix", "from_the_package", "from_a_clone"])
def test_an_installation_checks_each_language(request, home, way, language):
    gridsan = request.getfixturevalue(way) / "bin/gridsan"
    cache = f"GRIDSAN_CACHE_DIR={home}/cache-{way}"  # A shared one could hide a missing header.
    result = as_a_user(home, cache, gridsan, "run", *PROGRAMS[language], "--", 5)
    assert result.returncode == 1 and "error[out-of-bounds]" in result.stderr, result.stderr


def test_no_link_leads_out_of_the_prefix(prefix):
    for path in prefix.rglob("*"):
        assert path.exists() and path.resolve().is_relative_to(prefix)


def test_nvcc_of_a_moved_prefix(home, prefix):
    assert as_a_user(home, prefix / "lib/gridsan/cuda/bin/nvcc", "app.cu", "-o", "app").returncode == 0
    assert "error[out-of-bounds]" in as_a_user(home, "./app").stderr


def test_the_package_declares_what_it_needs(package):
    needs = checked("dpkg-deb", "--field", package, "Depends")
    assert "clang-22" in needs and "libllvm22" in needs and "gridsan" not in needs


def test_the_cmake_package(home, prefix, tmp_path):
    shutil.copy(home / "app.cu", tmp_path)
    (tmp_path / "CMakeLists.txt").write_text("""cmake_minimum_required(VERSION 3.16)
        project(user NONE)
        enable_testing()
        find_package(gridsan 0.1 REQUIRED)
        gridsan_add_test(NAME overruns SOURCES app.cu)
        gridsan_add_test(NAME unchecked SOURCES app.cu OPTIONS --checks=-out-of-bounds)
        gridsan_add_test(NAME idle COMMAND true)""")
    checked("cmake", "-S", tmp_path, "-B", tmp_path / "build", f"-DCMAKE_PREFIX_PATH={prefix}")
    failed = call("ctest", cwd=tmp_path / "build").stdout.partition("tests FAILED")[2]
    assert "overruns" in failed and "idle" in failed and "unchecked" not in failed


def test_the_man_page_has_every_command(prefix):
    page = (prefix / "share/man/man1/gridsan.1").read_text()
    for command in ["run", "launch", "check", "explain", "cc", "devices", "merge"]:
        assert "Example" in page.partition(f".SS {command}\n")[2].partition(".SS ")[0], command


@pytest.mark.parametrize("line, offered", [
    ("la", "launch"), ("launch --group-s", "--group-size"), ("run --device apple-m2", "apple-m2-max")])
def test_completion(prefix, line, offered):
    script = f"""source {prefix}/share/bash-completion/completions/gridsan
        COMP_WORDS=({prefix}/bin/gridsan {line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
        _gridsan "${{COMP_WORDS[0]}}" "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"
        echo "${{COMPREPLY[@]}}" """
    assert checked("bash", "-c", script) == offered + "\n"
