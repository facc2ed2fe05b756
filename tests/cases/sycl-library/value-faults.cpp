// One fault of vectors, spans or reductions in each kernel.
// RUN: gridsan run %s
#include <sycl/sycl.hpp>

int main() {
  sycl::queue queue{sycl::property::queue::in_order()};
  float* const out = sycl::malloc_shared<float>(16, queue);
  int* const counts = sycl::malloc_shared<int>(8, queue);
  int* const fresh = sycl::malloc_device<int>(1, queue);
  std::fill_n(counts, 8, 0);

  queue.single_task([=] {
    sycl::float2 pair;
    pair.x() = 1;
    out[0] = sycl::sqrt(pair * 2).x();
    out[1] = sycl::sqrt(pair * 2).y();  // EXPECT: uninitialized
  });
  queue.single_task(
      [=] { *reinterpret_cast<sycl::float4*>(out + 1) = sycl::float4(1); });  // EXPECT: misaligned-access
  queue.single_task([=] { sycl::float8(1).store(2, out); });                  // EXPECT: out-of-bounds
  queue.single_task(
      [=] { counts[1] = (sycl::int2(1) / sycl::int2(1, counts[0])).y(); });  // EXPECT: division-by-zero
  queue.parallel_for(2, [=](sycl::id<1> i) {
    reinterpret_cast<sycl::float4*>(out)->swizzle<0, 3>() = i[0];  // EXPECT: data-race
  });
  queue.parallel_for(5, [=](sycl::id<1> i) { sycl::span(out, 4)[i] = 0; });  // EXPECT: out-of-bounds
  queue.parallel_for(sycl::range(5), sycl::reduction(sycl::span<int, 4>(counts, 4), sycl::plus<>()),
                     [=](sycl::id<1> i, auto& bins) { ++bins[i]; });  // EXPECT: out-of-bounds
  queue.parallel_for(sycl::range(5), sycl::reduction(fresh, sycl::plus<>()),
                     [=](sycl::id<1>, auto& sum) { ++sum; });  // EXPECT: uninitialized
  queue.parallel_for(sycl::nd_range<1>(8, 4), sycl::reduction(counts, sycl::plus<>()),
                     [=](sycl::nd_item<1> it, auto& sum) {
                       if (it.get_group().leader()) out[0] = it.get_group(0);  // EXPECT: data-race
                       sum += 1;
                     });
  queue.parallel_for(sycl::nd_range<1>(8, 4), sycl::reduction(counts, sycl::plus<>()),
                     [=](sycl::nd_item<1> it, auto& sum) {
                       if (it.get_global_id(0) >= 6) return;
                       sycl::group_barrier(it.get_group());  // EXPECT: barrier-divergence
                       sum += 1;
                     });
  queue.wait();
}
