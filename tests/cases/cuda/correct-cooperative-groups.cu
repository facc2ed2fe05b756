// Nothing is wrong. Blocks, tiles, coalesced groups and the grid trade values and order memory.
// RUN: gridsan run %s
// OUTPUT: status=0
#include <cassert>
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cstdio>
namespace cg = cooperative_groups;

struct Padded {
    char tag;
    int value;
};

__device__ int from_next(cg::thread_group group, int *posted, int value) {
    const int rank = group.thread_rank();
    posted[rank] = value;
    group.sync();
    value = posted[(rank + 1) % group.size()];
    cg::sync(group);
    return value;
}

__global__ void tiles() {
    __shared__ int posted[64];
    const cg::thread_block block = cg::this_thread_block();
    const int t = block.thread_rank();
    assert(t == threadIdx.y * 16 + threadIdx.x && block.size() == 64);
    assert(from_next(block, posted, t) == (t + 1) % 64);

    const cg::thread_block_tile<8> tile = cg::tiled_partition<8>(block);
    const int first = t & ~7, rank = t % 8;
    assert(tile.meta_group_rank() == t / 8 && tile.meta_group_size() == 8);
    assert(from_next(tile, posted + first, t) == first + (t + 1) % 8);
    assert(from_next(cg::tiled_partition(block, 4), posted + (t & ~3), t) == (t & ~3) + (t + 1) % 4);
    assert(tile.shfl_down(t, 2) == (rank < 6 ? t + 2 : t));
    assert(tile.shfl(Padded{'a', t}, 3).value == first + 3);
    assert(tile.shfl(Padded{char(t), 0}, 1).tag == first + 1);
    assert(tile.ballot(rank < 2) == 3);
    assert(cg::reduce(tile, t, cg::plus<int>()) == 8 * first + 28);
    assert(cg::reduce(tile, float(t), cg::less<float>()) == first);
    assert(cg::exclusive_scan(tile, 2) == 2 * rank);

    __shared__ int copied[50];
    block.sync();
    cg::memcpy_async(block, copied, posted, sizeof copied);
    cg::wait(block);
    assert(copied[49 - t % 50] == 49 - t % 50);
}

__global__ void coalesced() {
    const int lane = threadIdx.x;
    if (lane % 3 != 1) return;
    const cg::coalesced_group active = cg::coalesced_threads();
    assert(active.size() == 11 && active.thread_rank() == lane / 3);
    assert(active.shfl(lane, 2) == 7);
    assert(active.shfl_up(lane, 1) == max(lane - 3, 1));
    assert(active.ballot(lane > 20) == 0x780);
    assert(cg::inclusive_scan(active, 1) == lane / 3 + 1);
    const cg::coalesced_group alike = cg::labeled_partition(active, lane % 2);
    assert(cg::reduce(alike, lane, cg::greater<int>()) == (lane % 2 ? 31 : 28));
    assert(cg::binary_partition(active, lane < 8).size() == (lane < 8 ? 3 : 8));
}

__global__ void wide_tiles() {
    __shared__ cg::block_tile_memory<128> scratch;
    const auto tile = cg::tiled_partition<64>(cg::this_thread_block(scratch));
    const int t = threadIdx.x, first = t & ~63;
    assert(cg::reduce(tile, t, cg::plus<int>()) == 64 * first + 2016);
    assert(cg::exclusive_scan(tile, 3) == 3 * (t - first));
    assert(tile.shfl(t, 40) == first + 40);
    assert(tile.any(t == 100) == (first == 64));
}

__device__ int ring[128];

__global__ void whole_grid() {
    const cg::grid_group grid = cg::this_grid();
    const int rank = grid.thread_rank();
    int value = rank;
    for (int turn = 0; turn < 40; turn++) value = from_next(grid, ring, value);
    assert(grid.size() == 128 && value == (rank + 40) % 128);
}

int main() {
    tiles<<<1, dim3(16, 4)>>>();
    coalesced<<<1, 32>>>();
    wide_tiles<<<2, 128>>>();
    const int launched = cudaLaunchCooperativeKernel((void *)whole_grid, 4, 32, nullptr);
    printf("status=%d\n", launched | cudaDeviceSynchronize());
}
