#include <sycl/sycl.hpp>

#include "harness.hpp"

namespace {

using namespace bench;

sycl::queue& queue() {
  static sycl::queue only{sycl::property::queue::in_order()};
  return only;
}

float* floats(unsigned count) { return filled(sycl::malloc_shared<float>(count, queue()), count); }

bool saxpy(double scale) {
  const unsigned n = scaled(300000, scale, group_size);
  const float* const x = floats(n);
  float* const y = floats(n);
  const auto kernel = [=](sycl::nd_item<1> item) {
    const unsigned i = item.get_global_id(0);
    if (i < n) y[i] = 2.5F * x[i] + y[i];
  };
  timed([&] { queue().parallel_for(sycl::nd_range<1>(n, group_size), kernel).wait(); });
  return is_saxpy(x, y, n, 2.5F);
}

bool reduce(double scale) {
  const unsigned n = scaled(65536, scale, group_size);
  const float* const in = floats(n);
  float* const sums = floats(n / group_size);
  const auto command = [&](sycl::handler& handler) {
    const sycl::local_accessor<float> partial(group_size, handler);
    handler.parallel_for(sycl::nd_range<1>(n, group_size), [=](sycl::nd_item<1> item) {
      const unsigned i = item.get_global_id(0);
      const unsigned l = item.get_local_id(0);
      partial[l] = i < n ? in[i] : 0.0F;
      sycl::group_barrier(item.get_group());
      for (unsigned stride = group_size / 2; stride > 0; stride /= 2) {
        if (l < stride) partial[l] += partial[l + stride];
        sycl::group_barrier(item.get_group());
      }
      if (l == 0) sums[item.get_group(0)] = partial[0];
    });
  };
  timed([&] { queue().submit(command).wait(); });
  return has_sums(in, sums, n / group_size);
}

bool matmul(double scale) {
  const unsigned rows = scaled(32, scale, tile);
  const float* const a = floats(rows * inner);
  const float* const b = floats(inner * inner);
  float* const c = floats(rows * inner);
  const auto command = [&](sycl::handler& handler) {
    const sycl::local_accessor<float, 2> tile_a({tile, tile}, handler);
    const sycl::local_accessor<float, 2> tile_b({tile, tile}, handler);
    handler.parallel_for(sycl::nd_range<2>({rows, inner}, {tile, tile}),
                         [=, n = inner](sycl::nd_item<2> item) {
                           const unsigned row = item.get_global_id(0);
                           const unsigned column = item.get_global_id(1);
                           const unsigned y = item.get_local_id(0);
                           const unsigned x = item.get_local_id(1);
                           float sum = 0.0F;
                           for (unsigned t = 0; t < n; t += tile) {
                             tile_a[y][x] = a[row * n + t + x];
                             tile_b[y][x] = b[(t + y) * n + column];
                             sycl::group_barrier(item.get_group());
                             for (unsigned j = 0; j < tile; ++j) sum += tile_a[y][j] * tile_b[j][x];
                             sycl::group_barrier(item.get_group());
                           }
                           c[row * n + column] = sum;
                         });
  };
  timed([&] { queue().submit(command).wait(); });
  return is_product(a, b, c, rows);
}

bool reduction(double scale) {
  const unsigned n = scaled(65536, scale, 1);
  const unsigned* const in = filled(sycl::malloc_shared<unsigned>(n, queue()), n);
  unsigned* const sum = filled(sycl::malloc_shared<unsigned>(1, queue()), 1, 1);
  const auto kernel = [=](sycl::id<1> i, auto& partial) { partial += in[i]; };
  timed(
      [&] { queue().parallel_for(sycl::range<1>(n), sycl::reduction(sum, sycl::plus<>()), kernel).wait(); });
  return *sum == std::accumulate(in, in + n, 0U);
}

}  // namespace

int main(int argc, char** argv) {
  return run(argc, argv,
             {{"saxpy", saxpy}, {"reduce", reduce}, {"matmul", matmul}, {"reduction", reduction}});
}
