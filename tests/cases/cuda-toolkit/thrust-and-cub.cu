// Thrust's and CUB's algorithms are correct, and give right results. Each input spans several tiles and ends
// within one, so scans look back across blocks, and last tiles hold values that were never loaded.
// The device is newer than the one that the code is built for, and CUB must still find its tuning.
// RUN: gridsan run %s --cuda-headers toolkit --device h100
// OUTPUT: thrust: reduce 1, scan 1, wide scan 1, sort 1
// OUTPUT: device: reduce 1, scan 1
// OUTPUT: block: reduce 1, scan 1
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>

#include <algorithm>
#include <cstdio>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <numeric>
#include <vector>

constexpr int count = 30011, block_size = 96, block_count = 77;

template <class T>
T *raw(thrust::device_vector<T> &values) {
  return thrust::raw_pointer_cast(values.data());
}

template <class T>
std::vector<T> fetch(const T *values, int size) {
  std::vector<T> result(size);
  cudaMemcpy(result.data(), values, size * sizeof(T), cudaMemcpyDeviceToHost);
  return result;
}

template <class T>
bool scans(const std::vector<T> &input) {
  thrust::device_vector<T> values(input.begin(), input.end());
  thrust::inclusive_scan(values.begin(), values.end(), values.begin());
  std::vector<T> expected(count);
  std::inclusive_scan(input.begin(), input.end(), expected.begin());
  return fetch(raw(values), count) == expected;
}

void try_thrust(std::vector<int> input) {
  thrust::device_vector<int> values(input.begin(), input.end());
  const bool reduces = thrust::reduce(values.begin(), values.end()) == std::reduce(input.begin(), input.end());
  // A tile's status and its 64-bit sum are one 128-bit atomic.
  const bool scans_wide = scans(std::vector<long long>(input.begin(), input.end()));
  const bool scans_narrow = scans(input);
  thrust::sort(values.begin(), values.end());
  std::sort(input.begin(), input.end());
  printf("thrust: reduce %d, scan %d, wide scan %d, sort %d\n", reduces, scans_narrow, scans_wide,
         fetch(raw(values), count) == input);
}

template <class Algorithm>
void with_scratch(Algorithm algorithm) {
  void *scratch = nullptr;
  size_t bytes = 0;
  algorithm(scratch, bytes);
  cudaMalloc(&scratch, bytes);
  algorithm(scratch, bytes);
  cudaFree(scratch);
}

__global__ void in_one_block(const int *in, int *out) {
  using Reduce = cub::BlockReduce<int, block_size>;
  using Scan = cub::BlockScan<int, block_size>;
  __shared__ union {
    Reduce::TempStorage reduce;
    Scan::TempStorage scan;
  } storage;
  const int sum = Reduce(storage.reduce).Sum(in[threadIdx.x], block_count);
  if (threadIdx.x == 0) out[block_size] = sum;
  __syncthreads();
  Scan(storage.scan).ExclusiveSum(in[threadIdx.x], out[threadIdx.x]);
}

void try_cub(const std::vector<int> &input) {
  thrust::device_vector<int> in(input.begin(), input.end());
  int *out;
  cudaMalloc(&out, count * sizeof(int));
  std::vector<int> sums(count);
  std::exclusive_scan(input.begin(), input.end(), sums.begin(), 0);

  with_scratch([&](void *scratch, size_t &bytes) { cub::DeviceReduce::Sum(scratch, bytes, raw(in), out, count); });
  const bool reduces = fetch(out, 1)[0] == sums.back() + input.back();
  with_scratch(
      [&](void *scratch, size_t &bytes) { cub::DeviceScan::ExclusiveSum(scratch, bytes, raw(in), out, count); });
  printf("device: reduce %d, scan %d\n", reduces, fetch(out, count) == sums);

  cudaMemset(out, 0, count * sizeof(int));
  in_one_block<<<1, block_size>>>(raw(in), out);
  const std::vector<int> got = fetch(out, block_size + 1);
  printf("block: reduce %d, scan %d\n", got.back() == sums[block_count],
         std::equal(got.begin(), got.end() - 1, sums.begin()));
  cudaFree(out);
}

int main() {
  std::vector<int> input(count);
  for (int i = 0; i < count; ++i) input[i] = static_cast<int>(i * 2654435761u >> 16) - 30000;
  try_thrust(input);
  try_cub(input);
}
