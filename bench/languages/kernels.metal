#include <metal_stdlib>
using namespace metal;

constant uint group_size = 256;
constant uint tile = 16;

kernel void saxpy(const device float* x, device float* y, constant uint& n, uint i [[thread_position_in_grid]]) {
  if (i < n) y[i] = 2.5f * x[i] + y[i];
}

kernel void reduce(const device float* in, device float* sums, constant uint& n, uint i [[thread_position_in_grid]],
                   uint l [[thread_position_in_threadgroup]], uint group [[threadgroup_position_in_grid]]) {
  threadgroup float partial[group_size];
  partial[l] = i < n ? in[i] : 0.0f;
  threadgroup_barrier(mem_flags::mem_threadgroup);
  for (uint stride = group_size / 2; stride > 0; stride /= 2) {
    if (l < stride) partial[l] += partial[l + stride];
    threadgroup_barrier(mem_flags::mem_threadgroup);
  }
  if (l == 0) sums[group] = partial[0];
}

kernel void matmul(const device float* a, const device float* b, device float* c, constant uint& n,
                   uint2 at [[thread_position_in_grid]], uint2 l [[thread_position_in_threadgroup]]) {
  threadgroup float tile_a[tile][tile], tile_b[tile][tile];
  float sum = 0.0f;
  for (uint t = 0; t < n; t += tile) {
    tile_a[l.y][l.x] = a[at.y * n + t + l.x];
    tile_b[l.y][l.x] = b[(t + l.y) * n + at.x];
    threadgroup_barrier(mem_flags::mem_threadgroup);
    for (uint j = 0; j < tile; ++j) sum += tile_a[l.y][j] * tile_b[j][l.x];
    threadgroup_barrier(mem_flags::mem_threadgroup);
  }
  c[at.y * n + at.x] = sum;
}

// Each SIMD-group takes one row of `n`.
kernel void softmax(device float* rows, constant uint& n, uint i [[thread_position_in_grid]],
                    uint lane [[thread_index_in_simdgroup]], uint lanes [[threads_per_simdgroup]]) {
  device float* const row = rows + i / lanes * n;
  float largest = -INFINITY, sum = 0.0f;
  for (uint j = lane; j < n; j += lanes) largest = max(largest, row[j]);
  largest = simd_max(largest);
  for (uint j = lane; j < n; j += lanes) sum += row[j] = exp(row[j] - largest);
  sum = simd_sum(sum);
  for (uint j = lane; j < n; j += lanes) row[j] /= sum;
}
