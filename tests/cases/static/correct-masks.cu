// Each mask names the lanes that get to it, or lanes that have left.
// RUN: gridsan check %s --werror
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void last_warp(const float *in, float *out)
{
    float sum = in[threadIdx.x];
    if (threadIdx.x < 32) {
        for (int offset = 16; offset > 0; offset /= 2) sum += __shfl_down_sync(0xffffffff, sum, offset);
        if (threadIdx.x == 0) out[blockIdx.x] = sum;
    }
    __syncthreads();
}

__global__ void voted(const int *in, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned mask = __ballot_sync(0xffffffff, i < n);
    if (i < n) out[i] = __any_sync(mask, in[i]);
    __syncthreads();
}

__global__ void whoever_is_here(const int *in, int *out)
{
    for (int k = 0; k < in[threadIdx.x] % 8; ++k) __syncwarp(__activemask());
    __syncthreads();
    out[threadIdx.x] = 0;
}

__global__ void leavers(int *out, int n)
{
    if (threadIdx.x >= n) return;
    __syncwarp();
    out[threadIdx.x] = 0;
}

__global__ void row_to_a_warp(const int *lengths, int *out, int rows)
{
    for (int row = threadIdx.y; row < rows; row += blockDim.y)
        for (int k = 0; k < lengths[row]; ++k) __syncwarp();
    __syncthreads();
    out[threadIdx.y * blockDim.x + threadIdx.x] = 0;
}

__global__ void leader_decides(const int *in, int *out)
{
    if (__shfl_sync(0xffffffff, in[threadIdx.x], 0) > 3) __syncwarp();
    __syncthreads();
    out[threadIdx.x] = 0;
}

__global__ void tiles(const int *in, int *out)
{
    cg::thread_block block = cg::this_thread_block();
    cg::thread_block_tile<16> tile = cg::tiled_partition<16>(block);
    if (in[block.thread_rank() / 16]) tile.sync();
    block.sync();
    out[block.thread_rank()] = 0;
}
