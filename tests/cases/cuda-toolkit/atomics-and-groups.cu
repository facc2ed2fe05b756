// The toolkit's libcu++ atomics, cooperative groups and 16-bit floats, which are all inline PTX. Their orders
// and scopes count: a lock that is relaxed, or that reaches only its block, protects nothing.
// RUN: gridsan run %s --cuda-headers toolkit
// OUTPUT: locked 16, relaxed 16, narrow 16
// OUTPUT: counted 256, bytes 128, most 63.5
// OUTPUT: grid 8128, tile 496
// OUTPUT: half 2.719 64, brain 7
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cstdio>
#include <cuda/atomic>

namespace cg = cooperative_groups;

template <cuda::thread_scope scope>
__device__ void lock(int &word, cuda::memory_order order) {
  while (cuda::atomic_ref<int, scope>(word).exchange(1, order) != 0) {
  }
}

template <cuda::thread_scope scope>
__device__ void unlock(int &word, cuda::memory_order order) {
  cuda::atomic_ref<int, scope>(word).store(0, order);
}

__managed__ int locks[3], totals[3];

__global__ void locked() {
  lock<cuda::thread_scope_device>(locks[0], cuda::memory_order_acquire);
  totals[0] += 1;
  unlock<cuda::thread_scope_device>(locks[0], cuda::memory_order_release);
}

__global__ void relaxed() {
  lock<cuda::thread_scope_device>(locks[1], cuda::memory_order_relaxed);
  totals[1] += 1;  // EXPECT: data-race
  unlock<cuda::thread_scope_device>(locks[1], cuda::memory_order_relaxed);
}

__global__ void narrow() {
  lock<cuda::thread_scope_block>(locks[2], cuda::memory_order_acquire);
  totals[2] += 1;  // EXPECT: data-race
  unlock<cuda::thread_scope_block>(locks[2], cuda::memory_order_release);
}

struct Counters {
  cuda::atomic<unsigned long long, cuda::thread_scope_system> counted;
  cuda::atomic<unsigned char, cuda::thread_scope_device> bytes;
  cuda::atomic<float, cuda::thread_scope_device> most;
};

__global__ void count(Counters *counters) {
  counters->counted += 2;
  counters->bytes.fetch_add(1, cuda::memory_order_relaxed);
  counters->most.fetch_max((blockIdx.x * blockDim.x + threadIdx.x) * 0.5f);
}

__device__ int ranks[128];

__global__ void cooperate() {
  const cg::grid_group grid = cg::this_grid();
  ranks[grid.thread_rank()] = grid.thread_rank();
  const auto tile = cg::tiled_partition<32>(cg::this_thread_block());
  const int in_tile = cg::reduce(tile, static_cast<int>(tile.thread_rank()), cg::plus<int>());
  grid.sync();
  if (grid.thread_rank() != 0) return;
  int sum = 0;
  for (int rank : ranks) sum += rank;
  printf("grid %d, tile %d\n", sum, in_tile);
}

__global__ void short_floats(float one) {
  __shared__ __half2 halves;
  if (threadIdx.x == 0) halves = __float2half2_rn(0);
  __syncthreads();
  atomicAdd(&halves, __floats2half2_rn(one, 2 * one));
  __syncthreads();
  if (threadIdx.x != 0) return;
  printf("half %.3f %g, brain %g\n", __half2float(hexp(__float2half(one))), __high2float(halves),
         __bfloat162float(__hfma(__nv_bfloat16(2 * one), __nv_bfloat16(3 * one), __nv_bfloat16(one))));
}

int main() {
  locked<<<max(1, 4), 4>>>();
  relaxed<<<4, 4>>>();
  narrow<<<4, 4>>>();
  cudaDeviceSynchronize();
  printf("locked %d, relaxed %d, narrow %d\n", totals[0], totals[1], totals[2]);

  Counters *counters;
  cudaMallocManaged(&counters, sizeof(Counters));
  new (counters) Counters{};
  count<<<2, 64>>>(counters);
  cudaDeviceSynchronize();
  printf("counted %llu, bytes %d, most %g\n", counters->counted.load(), counters->bytes.load(),
         counters->most.load());
  cudaFree(counters);

  cudaLaunchCooperativeKernel(reinterpret_cast<void *>(cooperate), 2, 64, nullptr);
  short_floats<<<1, 32>>>(1);
  cudaDeviceSynchronize();
}
