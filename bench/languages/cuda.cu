#include "harness.hpp"

using namespace bench;

__global__ void saxpy(float a, const float* x, float* y, unsigned n) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] = a * x[i] + y[i];
}

__global__ void reduce(const float* in, float* sums, unsigned n) {
  __shared__ float partial[group_size];
  const unsigned l = threadIdx.x, i = blockIdx.x * blockDim.x + l;
  partial[l] = i < n ? in[i] : 0.0f;
  __syncthreads();
  for (unsigned stride = group_size / 2; stride > 0; stride /= 2) {
    if (l < stride) partial[l] += partial[l + stride];
    __syncthreads();
  }
  if (l == 0) sums[blockIdx.x] = partial[0];
}

__global__ void matmul(const float* a, const float* b, float* c, unsigned k, unsigned n) {
  __shared__ float tile_a[tile][tile], tile_b[tile][tile];
  const unsigned x = threadIdx.x, y = threadIdx.y;
  const unsigned column = blockIdx.x * blockDim.x + x, row = blockIdx.y * blockDim.y + y;
  float sum = 0.0f;
  for (unsigned t = 0; t < k; t += tile) {
    tile_a[y][x] = a[row * k + t + x];
    tile_b[y][x] = b[(t + y) * n + column];
    __syncthreads();
    for (unsigned j = 0; j < tile; ++j) sum += tile_a[y][j] * tile_b[j][x];
    __syncthreads();
  }
  c[row * n + column] = sum;
}

__global__ void shuffle_reduce(const float* in, float* sums) {
  float sum = in[blockIdx.x * blockDim.x + threadIdx.x];
  for (int distance = warpSize / 2; distance > 0; distance /= 2) sum += __shfl_down_sync(~0u, sum, distance);
  if (threadIdx.x % warpSize == 0) atomicAdd(&sums[blockIdx.x], sum);
}

/// The sum of the values up to and with this thread's.
__device__ unsigned scan_block(unsigned value) {
  __shared__ unsigned sums[group_size];
  for (unsigned distance = 1; distance < group_size; distance *= 2) {
    sums[threadIdx.x] = value;
    __syncthreads();
    if (threadIdx.x >= distance) value += sums[threadIdx.x - distance];
    __syncthreads();
  }
  return value;
}

/// A block's state is its own total, and later its total with all before it, above two bits that tell which.
__global__ void look_back_scan(unsigned* data, unsigned* states) {
  enum { has_own = 1, has_all = 2 };
  __shared__ unsigned before;
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned sum = scan_block(data[i]);
  if (threadIdx.x == group_size - 1) {
    atomicExch(&states[blockIdx.x], sum << 2 | has_own);
    unsigned total = 0;
    for (unsigned block = blockIdx.x, state = 0; block > 0 && !(state & has_all); --block) {
      while ((state = atomicOr(&states[block - 1], 0)) == 0) {
      }
      total += state >> 2;
    }
    atomicExch(&states[blockIdx.x], (total + sum) << 2 | has_all);
    before = total;
  }
  __syncthreads();
  data[i] = before + sum;
}

/// One pass of a merge sort: each key finds its place by a search of the other run.
__global__ void merge_runs(const unsigned* in, unsigned* out, unsigned run, unsigned n) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned key = in[i], own = i / run * run, other = own ^ run;
  unsigned low = min(other, n), high = min(other + run, n);
  while (low < high) {
    const unsigned middle = (low + high) / 2;
    if (in[middle] < key || (in[middle] == key && other < own))
      low = middle + 1;
    else
      high = middle;
  }
  out[min(own, other) + (i - own) + (low - min(other, n))] = key;
}

__global__ void nothing() {}

template <class T>
T* zeros(unsigned count) {
  T* values = nullptr;
  cudaMallocManaged(&values, count * sizeof(T));
  return filled(values, count, 1);
}

float* floats(unsigned count) { return filled(zeros<float>(count), count); }

bool run_saxpy(double scale) {
  const unsigned n = scaled(300000, scale, group_size);
  float *x = floats(n), *y = floats(n);
  timed([&] { saxpy<<<n / group_size, group_size>>>(2.5f, x, y, n), cudaDeviceSynchronize(); });
  return is_saxpy(x, y, n, 2.5f);
}

template <bool by_shuffles>
bool run_reduce(double scale) {
  const unsigned n = scaled(65536, scale, group_size), groups = n / group_size;
  float *in = floats(n), *sums = zeros<float>(groups);
  timed([&] {
    by_shuffles ? shuffle_reduce<<<groups, group_size>>>(in, sums)
                : reduce<<<groups, group_size>>>(in, sums, n);
    cudaDeviceSynchronize();
  });
  return has_sums(in, sums, groups);
}

bool run_matmul(double scale) {
  const unsigned rows = scaled(32, scale, tile);
  float *a = floats(rows * inner), *b = floats(inner * inner), *c = zeros<float>(rows * inner);
  timed([&] {
    matmul<<<dim3(inner / tile, rows / tile), dim3(tile, tile)>>>(a, b, c, inner, inner);
    cudaDeviceSynchronize();
  });
  return is_product(a, b, c, rows);
}

bool run_scan(double scale) {
  const unsigned n = scaled(16384, scale, group_size);
  unsigned *data = filled(zeros<unsigned>(n), n), *states = zeros<unsigned>(n / group_size);
  std::vector<unsigned> sums(n);
  std::partial_sum(data, data + n, sums.begin());
  timed([&] { look_back_scan<<<n / group_size, group_size>>>(data, states), cudaDeviceSynchronize(); });
  return std::equal(sums.begin(), sums.end(), data);
}

bool run_sort(double scale) {
  const unsigned n = scaled(4096, scale, group_size);
  unsigned *keys = filled(zeros<unsigned>(n), n, 1 << 20), *spare = zeros<unsigned>(n);
  std::vector<unsigned> sorted(keys, keys + n);
  std::sort(sorted.begin(), sorted.end());
  timed([&] {
    for (unsigned run = 1; run < n; run *= 2, std::swap(keys, spare))
      merge_runs<<<n / group_size, group_size>>>(keys, spare, run, n);
    cudaDeviceSynchronize();
  });
  return std::equal(sorted.begin(), sorted.end(), keys);
}

bool run_launches(double scale) {
  timed([&] {
    for (unsigned count = scaled(2000, scale, 1); count > 0; --count) nothing<<<1, 1>>>();
    cudaDeviceSynchronize();
  });
  return cudaGetLastError() == cudaSuccess;
}

int main(int argc, char** argv) {
  return run(argc, argv,
             {{"saxpy", run_saxpy},
              {"reduce", run_reduce<false>},
              {"matmul", run_matmul},
              {"shuffle-reduce", run_reduce<true>},
              {"look-back-scan", run_scan},
              {"merge-sort", run_sort},
              {"tiny-launches", run_launches}});
}
