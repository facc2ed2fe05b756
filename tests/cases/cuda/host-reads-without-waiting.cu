// The host reads what a kernel or a copy writes, and has not waited. A GPU would give it the old values.
// RUN(early): gridsan run %s
// RUN(waits): gridsan run --werror -DWAIT %s
// OUTPUT: 5 5 3
#include <unistd.h>

#include <cstdio>

#ifdef WAIT
#define MAYBE_WAIT cudaStreamSynchronize(0)
#else
#define MAYBE_WAIT
#endif

__global__ void number(int *out) { out[threadIdx.x] = threadIdx.x; }

int main() {
    int *managed, *halves, *device, *pinned;
    cudaMallocManaged(&managed, 100 * sizeof(int));
    cudaMalloc(&device, 100 * sizeof(int));
    cudaMallocHost(&pinned, 100 * sizeof(int));
    number<<<1, 100>>>(managed);
    number<<<1, 100>>>(device);
    MAYBE_WAIT;
    const int from_kernel = managed[5]; // EXPECT-WARNING(early): data-race
    cudaMemcpyAsync(pinned, device, 100 * sizeof(int), cudaMemcpyDeviceToHost);
    MAYBE_WAIT;
    const int from_copy = pinned[5]; // EXPECT-WARNING(early): data-race

    // What the kernel leaves alone is the host's, even in a system call.
    cudaMallocManaged(&halves, 2000 * sizeof(int));
    number<<<1, 1024>>>(halves);
    int ends[2];
    const bool is_passed = pipe(ends) == 0 && write(ends[1], "\3\0\0", 4) == 4 && read(ends[0], halves + 1024, 4) == 4;
    printf("%d %d %d\n", from_kernel, from_copy, is_passed ? halves[1024] : -1);
}
