// Nothing is wrong. Atomics, shuffles, votes and counting barriers give CUDA's results, and a lane may
// pass on a value that it never set.
// RUN: gridsan run %s
// OUTPUT: status=0
#include <cassert>
#include <cstdio>

constexpr unsigned all = 0xffffffff;

struct Totals {
    int sum, least, owner, winners;
    unsigned up, down, bits, toggled;
    unsigned long long wide;
    long long most;
    float single;
    double twice;
    unsigned short small;
};
__device__ Totals totals;

__global__ void update() {
    __shared__ int in_block;
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (threadIdx.x == 0) in_block = 100;
    __syncthreads();
    atomicSub_block(&in_block, 1);
    atomicAdd_system(&totals.sum, i);
    atomicMin(&totals.least, -i);
    atomicMax(&totals.most, (1ll << 40) - i);
    atomicInc(&totals.up, 9);
    atomicDec(&totals.down, 9);
    atomicOr(&totals.bits, 1u << i % 8);
    atomicXor(&totals.toggled, i + 1);
    atomicAdd(&totals.wide, 1ull << 32);
    atomicAdd(&totals.single, 0.5f);
    atomicAdd(&totals.twice, 0.25);
    atomicCAS(&totals.small, (unsigned short)0, (unsigned short)7);
    if (atomicCAS(&totals.owner, 0, i + 1) == 0) atomicAdd(&totals.winners, 1);
    __syncthreads();
    assert(in_block == 68);
}

__global__ void check_totals() {
    assert(totals.sum == 2016 && totals.least == -63 && totals.most == 1ll << 40);
    assert(totals.up == 4 && totals.down == 6 && totals.bits == 0xff && totals.toggled == 64);
    assert(totals.wide == 64ull << 32 && totals.twice == 16 && totals.small == 7 && totals.winners == 1);
    assert(atomicExch(&totals.single, 1.0f) == 32 && totals.single == 1);
}

__global__ void shuffles() {
    const int lane = threadIdx.x % 32;
    assert(__shfl_sync(all, lane, 37) == 5);
    assert(__shfl_sync(all, lane, -1, 8) == (lane | 7));
    assert(__shfl_up_sync(all, lane, 3, 16) == (lane % 16 < 3 ? lane : lane - 3));
    assert(__shfl_down_sync(all, lane + 0.5, 3) == (lane > 28 ? lane : lane + 3) + 0.5);
    assert(__shfl_xor_sync(all, (long long)lane << 40, 1) == (long long)(lane ^ 1) << 40);
    assert(__shfl_xor_sync(all, lane, 8, 8) == (lane & ~8));

    float only_in_first;
    if (lane == 0) only_in_first = 2.5f;
    assert(__shfl_sync(all, only_in_first, 0) == 2.5f);
}

__global__ void votes() {
    const int lane = threadIdx.x % 32;
    assert(__ballot_sync(all, lane & 2) == 0xcccccccc);
    assert(__any_sync(all, lane == 9) == 1);
    assert(__all_sync(all, lane) == 0);
    assert(__uni_sync(all, lane > 40) == 1);
    assert(__uni_sync(all, lane) == 0);
    assert(__match_any_sync(all, lane / 8) == 0xffu << (lane & ~7));
    int same;
    assert(__match_all_sync(all, 1.5f, &same) == all && same);
    assert(__match_all_sync(all, lane, &same) == 0 && !same);
    assert(__reduce_add_sync(all, lane) == 496);
    assert(__reduce_min_sync(all, 3 - lane) == -28);
    const unsigned parity = lane % 2 ? 0xaaaaaaaa : 0x55555555;
    assert(__reduce_or_sync(parity, 1u << lane) == parity);
    __syncwarp();
    if (lane < 3) assert(__activemask() == 7);
    assert(__syncthreads_count(lane < 5) == 10);
    assert(__syncthreads_or(threadIdx.x == 40));
    assert(!__syncthreads_and(threadIdx.x != 40));
#ifdef __clang__  // The toolkit has dropped these.
    if (lane >= 16) {
        assert(__ballot(lane % 2) == 0xaaaa0000);
        assert(__all(lane > 15));
        assert(__shfl_down(lane, 1) == min(lane + 1, 31));
    }
#endif
}

int main() {
    update<<<2, 32>>>();
    check_totals<<<1, 1>>>();
    shuffles<<<1, 64>>>();
    votes<<<1, 64>>>();
    printf("status=%d\n", cudaDeviceSynchronize());
}
