// What the programs in this folder share: the inputs, the clock and the right answers. Saxpy, reduce and
// matmul have the sizes and the kernels of ../workloads.cpp.
#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <numeric>
#include <string>
#include <vector>

namespace bench {

constexpr unsigned group_size = 256;
constexpr unsigned tile = 16;
constexpr unsigned inner = 128;  // Matmul's other two sides.

inline unsigned scaled(unsigned base, double scale, unsigned multiple) {
  return static_cast<unsigned>(std::ceil(base * scale / multiple)) * multiple;
}

/// Small whole numbers, so that sums of them are exact.
template <class T>
T* filled(T* values, unsigned count, unsigned limit = 8) {
  for (unsigned index = 0; index < count; ++index)
    values[index] = static_cast<T>((index * 2654435761U >> 12) % limit);
  return values;
}

inline double kernel_seconds = 0;

/// `work` launches, and waits.
template <class Work>
void timed(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  kernel_seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// `y` held the same as `x`.
inline bool is_saxpy(const float* x, const float* y, unsigned count, float a) {
  return std::equal(x, x + count, y, [a](float before, float after) { return after == a * before + before; });
}

inline bool has_sums(const float* in, const float* sums, unsigned groups) {
  for (unsigned group = 0; group < groups; ++group, in += group_size)
    if (sums[group] != std::accumulate(in, in + group_size, 0.0F)) return false;
  return true;
}

inline bool is_product(const float* a, const float* b, const float* c, unsigned rows) {
  std::vector<float> product(rows * inner);
  for (unsigned row = 0; row < rows; ++row)
    for (unsigned k = 0; k < inner; ++k)
      for (unsigned column = 0; column < inner; ++column)
        product[row * inner + column] += a[row * inner + k] * b[k * inner + column];
  return std::equal(product.begin(), product.end(), c);
}

using Workloads = std::map<std::string, bool (*)(double scale)>;

/// The arguments are a workload's name, or `all`, and a scale.
inline int run(int argc, char** argv, const Workloads& workloads) {
  int status = 2;
  for (const auto& [name, workload] : workloads) {
    if (argc != 3 || (name != argv[1] && std::string("all") != argv[1])) continue;
    const bool is_right = workload(std::strtod(argv[2], nullptr));
    std::printf("%s kernel_s=%.6f %s\n", name.c_str(), kernel_seconds, is_right ? "ok" : "MISMATCH");
    if (!is_right) return 1;
    status = 0;
  }
  if (status != 0) std::fprintf(stderr, "usage: %s NAME|all SCALE\n", argv[0]);
  return status;
}

}  // namespace bench
