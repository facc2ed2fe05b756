// Every work-group spins until all the others have checked in. Groups need not run at the same
// time, and no device holds this many at once.
// RUN(bug): gridsan run --timeout 20 %s
// RUN(fixed): gridsan run -DFIXED %s
// OUTPUT(fixed): centred: -3 -1 1 3
#include <cstdio>
#include <sycl/sycl.hpp>

using Counter = sycl::atomic_ref<int, sycl::memory_order::acq_rel, sycl::memory_scope::device,
                                 sycl::access::address_space::global_space>;

int main() {
  constexpr int groups = 16384, group = 4, n = groups * group;
  sycl::queue q{sycl::property::queue::in_order{}};
  int* x = sycl::malloc_shared<int>(n, q);
  int* state = sycl::malloc_shared<int>(2, q);
  for (int i = 0; i < n; ++i) x[i] = i % 4 * 2;
  state[0] = state[1] = 0;

  auto accumulate = [=](sycl::nd_item<1> item) {
    const int sum = sycl::reduce_over_group(item.get_group(), x[item.get_global_id(0)], sycl::plus<int>());
    if (item.get_group().leader()) Counter(state[0]).fetch_add(sum);
  };
  auto centre = [=](sycl::nd_item<1> item) { x[item.get_global_id(0)] -= Counter(state[0]).load() / n; };

  const sycl::nd_range<1> shape{n, group};
#ifdef FIXED
  q.parallel_for(shape, accumulate);
  q.parallel_for(shape, centre);
#else
  q.parallel_for(shape, [=](sycl::nd_item<1> item) {
    accumulate(item);
    if (item.get_group().leader()) {
      Counter arrived(state[1]);
      arrived.fetch_add(1);
      while (arrived.load() < groups) {
      }  // EXPECT(bug): hang
    }
    sycl::group_barrier(item.get_group());
    centre(item);
  });
#endif
  q.wait();
  std::printf("centred: %d %d %d %d\n", x[0], x[1], x[n - 2], x[n - 1]);
  sycl::free(x, q);
  sycl::free(state, q);
}
