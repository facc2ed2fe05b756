"""Building CUDA programs: `run` with several files, `cc`, and build systems that take it for nvcc."""

import subprocess
from pathlib import Path

import pytest

MAIN = r"""
#include <cstdio>
#include <cstdlib>
#include "shared.h"
extern __device__ int offset;
__device__ int twice(int x);
static __device__ int own = 1;
static __global__ void fill(int *out) {
  out[threadIdx.x] = twice(threadIdx.x) + offset + own;
}
int main(int count, char **words) {
  int *out, results[4], hundred = 100;
  cudaMalloc(&out, sizeof results);
  cudaMemcpyToSymbol(own, &hundred, sizeof hundred);
  fill<<<1, count > 1 ? atoi(words[1]) : 4>>>(out);
  finish(out);
  cudaMemcpy(results, out, sizeof results, cudaMemcpyDeviceToHost);
  printf("%d %d of %d\n", results[0], results[3], devices());
}
"""

# Its static names are those of the other file.
OTHER = """
#include "shared.h"
__device__ int offset = 20;
__device__ int twice(int x) { return FACTOR * x; }
static __device__ int own = 3000;
static __global__ void fill(int *out) { out[0] += own; }
void finish(int *out) { fill<<<1, 1>>>(out); }
"""

HOST = """
#include <cuda_runtime.h>
int devices() { int count = 0; cudaGetDeviceCount(&count); return count; }
"""

PROJECT = """
cmake_minimum_required(VERSION 3.18)
project(example LANGUAGES CXX CUDA)
find_package(CUDAToolkit REQUIRED)
add_library(other STATIC other.cu)
target_compile_definitions(other PRIVATE FACTOR=2)
target_compile_options(other PRIVATE -lineinfo -Xcompiler=-Wall,-Wextra)
add_executable(app main.cu host.cpp)
target_link_libraries(app other CUDA::cudart)
set_target_properties(app other PROPERTIES CUDA_SEPARABLE_COMPILATION ON CUDA_STANDARD 17)
"""

RIGHT = "3120 126 of 1\n"
HAS_TOOLKIT = Path("/usr/local/cuda/include/cccl/cub").exists()


@pytest.fixture
def sources(gridsan):
    gridsan.write("main.cu", MAIN)
    gridsan.write("other.cu", OTHER)
    gridsan.write("host.cpp", HOST)
    gridsan.write("shared.h", "void finish(int *out);\nint devices();\n")


def shell(gridsan, *words):
    done = subprocess.run(words, cwd=gridsan.folder, text=True, capture_output=True, check=False)
    print(done.stdout, done.stderr, sep="\n")
    return done


def test_run_links_the_device_code_of_several_files(gridsan, sources):
    outcome = gridsan.line("run main.cu other.cu host.cpp -DFACTOR=2 -- 5")
    assert (outcome.stdout, outcome.kinds()) == (RIGHT, ["out-of-bounds"])
    assert " main.cu:9:20" in outcome.stderr


@pytest.mark.parametrize("headers", ["own", "toolkit"])
def test_a_file_may_hold_only_device_functions(gridsan, headers):
    if headers == "toolkit" and not HAS_TOOLKIT:
        pytest.skip("there is no CUDA toolkit")
    gridsan.write("twice.cu", "__device__ int twice(int x) { return 2 * x; }")
    gridsan.write("main.cu", """#include <cstdio>
__device__ int twice(int x);
__global__ void show() { printf("%d\\n", twice(21)); }
int main() { show<<<1, 1>>>(); cudaDeviceSynchronize(); }""")
    outcome = gridsan.line(f"run --cuda-headers {headers} main.cu twice.cu")
    assert (outcome.status, outcome.stdout) == (0, "42\n")


def test_what_cc_builds_checks_itself(gridsan, sources):
    gridsan.write("flags", '-D FACTOR=2 -Xcompiler "-Wall -fPIC",-Werror -ccbin g++ -Xptxas -v')
    flags = "-O3 -std=c++17 -lineinfo --use_fast_math --expt-relaxed-constexpr -I/usr/local/cuda/include"
    assert gridsan.line(f"cc {flags} -arch=sm_75 -dc other.cu -MD -MF other.d -optf flags").status == 0
    assert "shared.h" in (gridsan.folder / "other.d").read_text()
    assert gridsan.line("cc -lib other.o -o libother.a").status == 0
    built = gridsan.line(f"cc {flags} -gencode arch=compute_80,code=sm_80 -rdc=true main.cu host.cpp "
                         "-L. -lother -L/usr/local/cuda/lib64 -lcudart -o app")
    assert built.status == 0
    (gridsan.folder / "main.cu").unlink()

    clean = shell(gridsan, "./app")
    assert (clean.returncode, clean.stdout, clean.stderr) == (0, RIGHT, "")
    faulty = shell(gridsan, "./app", "5")
    assert (faulty.returncode, faulty.stdout) == (1, RIGHT)
    assert "error[out-of-bounds]" in faulty.stderr and "out[threadIdx.x] = twice" in faulty.stderr
    assert gridsan.line("run -- ./app 5").kinds() == ["out-of-bounds"]


def test_cmake_takes_cc_for_nvcc(gridsan, sources):
    gridsan.write("CMakeLists.txt", PROJECT)
    nvcc = gridsan.executable.parents[1] / "cuda/bin/nvcc"
    assert shell(gridsan, "cmake", "-GNinja", "-Bout", f"-DCMAKE_CUDA_COMPILER={nvcc}").returncode == 0
    assert shell(gridsan, "cmake", "--build", "out", "-j1").returncode == 0
    faulty = shell(gridsan, "out/app", "5")
    assert (faulty.returncode, faulty.stdout) == (1, RIGHT)
    assert "main.cu:9:20" in faulty.stderr


def test_a_function_that_is_defined_nowhere_is_named(gridsan):
    gridsan.write("k.cu", "__device__ int lost(int);\n__global__ void k(int *out) { *out = lost(1); }\n")
    outcome = gridsan.line("launch k.cu --groups 1 --group-size 1 --arg out=1")
    assert outcome.status == 3 and "lost(int)" in outcome.findings[0]["message"]


def test_the_architecture_is_the_devices(gridsan):
    gridsan.write("k.cu", "__global__ void k(int *out) { *out = __CUDA_ARCH__; }\n")
    outcome = gridsan.line("launch k.cu --device h100 --groups 1 --group-size 1 --arg out=1 --print out")
    assert outcome.stdout == "out = [900]\n"


def test_an_opencl_program_may_have_a_dormant_cuda_include(gridsan):
    gridsan.write("both.c", """#ifdef WITH_CUDA
        #include <cuda_runtime.h>
        #endif
        #include <CL/cl.h>
        int main(void) { cl_uint count; return clGetPlatformIDs(0, 0, &count); }""")
    assert gridsan.line("run both.c --device generic-cl12").status == 0


@pytest.mark.skipif(not HAS_TOOLKIT, reason="no CUDA toolkit is installed")
def test_a_header_that_only_the_toolkit_has_chooses_its_set(gridsan):
    gridsan.write("k.cu", "#include <cub/version.cuh>\n__global__ void k(int *out) { *out = 1; }\n")
    launch = "launch k.cu --groups 1 --group-size 1 --arg out=1 --print out"
    assert gridsan.line(launch, env={"GRIDSAN_CUDA_HEADERS": "auto"}).stdout == "out = [1]\n"
    refused = gridsan.line(launch, env={"GRIDSAN_CUDA_HEADERS": "own"})
    assert refused.status == 2 and "cub/version.cuh" in refused.stderr


@pytest.mark.parametrize("command, words", [
    ("cc", "needs a file"),
    ("cc lost.cu", "no file `lost.cu`"),
    ("cc k.cu -o", "`-o` needs a value"),
    ("cc --no-such-flag k.cu", "`--no-such-flag` is no option"),
    ("cc -ptx k.cu", "code for a GPU"),
    ("cc -c k.cu k.cu -o k.o", "several files"),
    ("cc -optf loop", "includes itself"),
    ("cc -c broken.cu", "broken.cu:1:"),
    ("cc -c nested.cu", "no dynamic parallelism"),
    ("cc -c reference.cu", "use a texture object"),
    ("cc k.cu -lcublasLt", "cublas is one of NVIDIA's compiled libraries"),
    ("run k.cu --cuda-headers theirs", "none of auto, own and toolkit"),
    ("run k.cu --device generic-cl30", "has no CUDA"),
    ("launch k.cu --threads 1", "a template needs its arguments"),
    ("launch k.cu --threads 1 --kernel 'lost<int>'", "undeclared identifier 'lost'"),
])
def test_bad_input_is_refused_with_its_cause(gridsan, command, words):
    gridsan.write("k.cu", "template <class T> __global__ void k(T *out) {}\n")
    gridsan.write("broken.cu", "__global__ int k() {}\n")
    gridsan.write("nested.cu", "__global__ void k() { k<<<1, 1>>>(); }\n")
    gridsan.write("reference.cu", "texture<float, 2> image;\n")
    gridsan.write("loop", "-optf loop")
    outcome = gridsan.line(command)
    assert outcome.status == 2 and words in outcome.stderr
