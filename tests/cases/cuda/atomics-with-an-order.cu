// nvcc's own atomics. A message passes between two blocks only with the orders and the scope that it needs.
// RUN(correct): gridsan run %s --werror -- 3
// RUN(toolkit): gridsan run %s --werror --cuda-headers toolkit -- 3
// RUN(relaxed): gridsan run %s -DRELAXED -- 3
// RUN(narrow): gridsan run %s -- 1
// OUTPUT(correct,toolkit): 42 64 -63 16
#include <cassert>
#include <cstdio>
#include <cstdlib>

#ifdef RELAXED
constexpr int release = __NV_ATOMIC_RELAXED;
#else
constexpr int release = __NV_ATOMIC_RELEASE;
#endif

struct Shared {
  int message, received, flag;
  unsigned long long count;
  long long least;
  float sum;
};

__global__ void pass(Shared* data, int scope) {
  if (blockIdx.x == 0) {
    data->message = 42;  // EXPECT(relaxed,narrow): data-race
    __nv_atomic_store_n(&data->flag, 1, release, scope);
  } else {
    while (__nv_atomic_load_n(&data->flag, __NV_ATOMIC_ACQUIRE, scope) == 0) {
    }
    data->received = data->message;
  }
}

__global__ void update(Shared* data) {
  unsigned long long seen = 0;
  while (!__nv_atomic_compare_exchange_n(&data->count, &seen, seen + 1, true, __NV_ATOMIC_RELAXED,
                                         __NV_ATOMIC_RELAXED)) {
  }
  __nv_atomic_min(&data->least, -static_cast<long long>(threadIdx.x), __NV_ATOMIC_RELAXED);
  __nv_atomic_fetch_add(&data->sum, 0.25f, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);

  __shared__ Shared* pointers[64];
  Shared* taken = nullptr;
  __nv_atomic_store(&pointers[threadIdx.x], &data, __NV_ATOMIC_RELAXED);
  __nv_atomic_exchange(&pointers[threadIdx.x], &taken, &taken, __NV_ATOMIC_RELAXED);
  __nv_atomic_thread_fence(__NV_ATOMIC_SEQ_CST);
  assert(taken == data && taken->received == 42 && pointers[threadIdx.x] == nullptr);
}

int main(int, char** argv) {
  Shared* data = nullptr;
  cudaMallocManaged(&data, sizeof *data);
  *data = {};
  pass<<<2, 1>>>(data, std::atoi(argv[1]));
  update<<<1, 64>>>(data);
  cudaDeviceSynchronize();
  std::printf("%d %llu %lld %g\n", data->received, data->count, data->least, data->sum);
  cudaFree(data);
}
