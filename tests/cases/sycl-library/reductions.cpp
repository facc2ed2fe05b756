// Correct. Reductions of each form, over ranges that whole groups do not fit.
// RUN: gridsan run %s --werror
// OUTPUT: sum 1496, product 1024, any 1, longest 98, empty 0
// OUTPUT: bins 344 333 333, peaks 999 997 998, pair 1000 2000
#include <cstdio>
#include <sycl/sycl.hpp>

struct Run {
  Run(int length) : length(length) {}
  int length;
  char tag = 'r';
};

int main() {
  using sycl::reduction;
  const sycl::property_list afresh{sycl::property::reduction::initialize_to_identity()};
  sycl::queue queue{sycl::property::queue::in_order()};
  sycl::buffer<long> sum(std::make_shared<long>(1001), 1);
  sycl::buffer<bool> any(1);
  auto* const product = sycl::malloc_shared<double>(1, queue);
  auto* const longest = new (sycl::malloc_shared<Run>(1, queue)) Run(3);
  auto* const pair = sycl::malloc_shared<sycl::int2>(1, queue);
  int* const ints = sycl::malloc_shared<int>(7, queue);
  std::fill_n(ints, 7, 0);
  ints[0] = ints[6] = 10;

  queue.submit([&](sycl::handler& h) {
    h.parallel_for(sycl::range(9, 11), reduction(sum, h, std::plus<>()),
                   reduction(product, 1, sycl::multiplies<double>(), afresh),
                   reduction(any, h, sycl::logical_or<>(), afresh),
                   reduction(longest, [](Run a, Run b) { return a.length < b.length ? b : a; }),
                   [](sycl::item<2> it, auto& sum, auto& product, auto& any, auto& longest) {
                     sum += it[1];
                     if (it.get_linear_id() < 10) product *= 2;
                     any.combine(it.get_id() == sycl::id(8, 10));
                     if (it[0] % 2 == 0) longest.combine(it.get_linear_id());
                   });
  });
  queue.parallel_for(
      sycl::nd_range<1>(1000, 50), reduction(sycl::span<int, 3>(ints, 3), sycl::plus<>()),
      reduction(sycl::span<int, 3>(ints + 3, 3), 0, [](int a, int b) { return a < b ? b : a; }),
      reduction(pair, sycl::plus<>(), afresh), [](sycl::nd_item<1> it, auto& bins, auto& peaks, auto& pair) {
        const int i = it.get_global_id(0);
        bins[i % 3]++;
        peaks[i % 3].combine(i);
        pair += sycl::int2(1, 2);
      });
  queue.parallel_for(sycl::range(0), reduction(ints + 6, sycl::bit_or<>(), afresh),
                     [](auto, auto& bits) { bits |= 1; });
  queue.wait();

  std::printf("sum %ld, product %g, any %d, longest %d, empty %d\n", sycl::host_accessor(sum)[0], *product,
              sycl::host_accessor(any)[0], longest->length, ints[6]);
  std::printf("bins %d %d %d, peaks %d %d %d, pair %d %d\n", ints[0], ints[1], ints[2], ints[3], ints[4],
              ints[5], pair->x(), pair->y());
}
