"""<gridsan/pool.h> in programs that gridsan has not built."""

import subprocess

import pytest

PROGRAM = """#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <gridsan/pool.h>
int main(void) {
  char zeros[8] = {0};
  cl_context context = clCreateContextFromType(NULL, CL_DEVICE_TYPE_ALL, NULL, NULL, NULL);
  cl_device_id device;
  cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, 64, NULL, NULL);
  GridsanPool pool = gridsan_pool_create_in_buffer(buffer, 0, 64, 0);
  gridsan_pool_alloc_at(pool, 0, 4);
  clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof device, &device, NULL);
  clEnqueueWriteBuffer(clCreateCommandQueueWithProperties(context, device, NULL, NULL), buffer, CL_TRUE, 0, 8,
                       zeros, 0, NULL, NULL);
  return 0;
}
"""

WITHOUT_GPU = """#include <gridsan/pool.h>
int main(void) {
  char arena[8] = {0};
  GridsanPool pool = gridsan_pool_create(arena, sizeof arena, GRIDSAN_POOL_KEEPS_CONTENTS);
  gridsan_pool_free(pool, arena);
  gridsan_pool_destroy(pool);
  return pool.number != 0 || dlerror() != NULL;
}
"""


def build(gridsan, source, *flags):
    headers = gridsan.executable.parents[1] / "include/public"
    gridsan.write("app.c", source)
    strict = ["-Wall", "-Wextra", "-Werror", "-pedantic"]
    subprocess.run(["clang-22", "-g", "-O2", *strict, f"-I{headers}", "-o", "app", *flags],
                   cwd=gridsan.folder, check=True)


@pytest.mark.parametrize("language", [["-std=c99"], ["-xc++", "-std=c++11"]])
def test_without_gridsan_the_calls_do_nothing(gridsan, language):
    build(gridsan, WITHOUT_GPU, *language, "app.c")
    alone = subprocess.run(["./app"], cwd=gridsan.folder, capture_output=True, text=True)
    assert (alone.returncode, alone.stdout, alone.stderr) == (0, "", "")


def test_an_existing_program_finds_gridsan_as_it_runs(gridsan):
    build(gridsan, PROGRAM, "app.c", "-lOpenCL")
    (finding,) = gridsan("run", "--", "./app").findings
    assert (finding["kind"], finding["location"]["line"]) == ("out-of-bounds", 12)
    assert [(place["line"], place["message"]) for place in finding["related"]] == [
        (10, "the block was handed out here")]


def test_a_short_launch_is_told_in_its_block(gridsan):
    gridsan.write("short.cu", """#include <gridsan/pool.h>
__global__ void fill(int *out, int n) { int i = blockIdx.x * 64 + threadIdx.x; if (i < n) out[i] = 1; }
int main() {
  int *arena, result[100];
  cudaMalloc(&arena, 4096);
  gridsan_pool_alloc(gridsan_pool_create(arena, 4096, 0), arena + 256, sizeof result);
  fill<<<100 / 64, 64>>>(arena + 256, 100);
  cudaMemcpy(result, arena + 256, sizeof result, cudaMemcpyDeviceToHost);
}
""")
    (finding,) = gridsan("run", "short.cu").findings
    assert finding["message"] == "the launch leaves `out` unwritten from `out[64]` on"
