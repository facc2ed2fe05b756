// A fault inside a function of the device library is reported on the line that calls it.
// RUN: gridsan run %s
#include <cassert>
#include <cooperative_groups.h>
#include <cuda_fp16.h>
namespace cg = cooperative_groups;

__global__ void past_the_end(half *sums, float *out) {
    atomicAdd(&sums[2], half(1.0f)); // EXPECT: out-of-bounds
    sincosf(1, &out[0], &out[1]); // EXPECT: out-of-bounds
}

__global__ void unordered(float *out) {
    const auto tile = cg::tiled_partition<4>(cg::this_thread_block());
    if (threadIdx.x == 0) __stcg(out, 1); // EXPECT: data-race
    tile.sync();
    if (threadIdx.x == 4) atomicAdd(out, 1); // EXPECT: data-race
}

__global__ void from_a_lane_that_left(int *out) {
    if (threadIdx.x >= 4) return;
    const int next = __shfl_down_sync(0xffffffff, 1, 1); // EXPECT: subgroup-misuse
    if (next == 1) atomicAdd(out, 1);
}

__global__ void asserts(int zero) {
    assert(zero); // EXPECT: assertion
}

int main() {
    void *word;
    cudaMalloc(&word, 4);
    cudaMemset(word, 0, 4);
    past_the_end<<<1, 1>>>((half *)word, (float *)word);
    unordered<<<1, 8>>>((float *)word);
    from_a_lane_that_left<<<1, 32>>>((int *)word);
    asserts<<<1, 1>>>(0);
    cudaDeviceSynchronize();
}
