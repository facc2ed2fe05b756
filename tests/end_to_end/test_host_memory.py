"""A program that writes more device memory than the machine has. `ulimit -m` stands for a small machine."""

import resource
import subprocess

PROGRAM = """#include <cstdio>
__global__ void touch(char *bytes) { bytes[(blockIdx.x * 256ul + threadIdx.x) * 4096] = 1; }
int main(int, char **argv) {
  constexpr size_t piece = 64 << 20, all = 32 * piece;
  char *bytes = nullptr;
  cudaError_t code = cudaSuccess;
  if (*argv[1] == 'p') {
    for (size_t done = 0; done < all && (code = cudaMalloc(&bytes, piece)) == cudaSuccess; done += piece)
      cudaMemset(bytes, 1, piece);
  } else {
    code = cudaMalloc(&bytes, all);
    if (*argv[1] == 'f') cudaMemset(bytes, 1, all);
    touch<<<*argv[1] == 'k' ? all / 256 / 4096 : 1, 256>>>(bytes);
  }
  puts(cudaGetErrorName(code));
}
"""


def test_each_way_to_run_out_is_told(gridsan):
    gridsan.write("app.cu", PROGRAM)
    assert gridsan("cc", "app.cu", "-o", "app").status == 0

    def run(way, mebibytes):
        def limit():
            resource.setrlimit(resource.RLIMIT_RSS, (mebibytes << 20, mebibytes << 20))
        return subprocess.run(["./app", way], cwd=gridsan.folder, capture_output=True, text=True,
                              preexec_fn=limit)

    pieces = run("pieces", 640)
    assert (pieces.returncode, pieces.stdout) == (0, "cudaErrorMemoryAllocation\n")
    little = run("little", 1536)
    assert (little.returncode, little.stdout) == (0, "cudaSuccess\n")
    for way, words in [("fill", "could not carry out `cudaMemset`"), ("kernel", "`touch` was not run")]:
        stopped = run(way, 1536)
        assert stopped.returncode == 3 and words in stopped.stderr and "too little memory" in stopped.stderr
