// SYCL's users read of work-items and work-groups, with the dimensions in their own order.
// RUN: gridsan run %s
#include <sycl/sycl.hpp>

int main() {
  sycl::queue queue;
  std::vector<int> values(24);
  sycl::buffer<int, 2> buffer(values.data(), {4, 6});
  queue.submit([&](sycl::handler& handler) {
    sycl::accessor out(buffer, handler, sycl::write_only, sycl::no_init);
    handler.parallel_for(sycl::range<2>(3, 6), [=](sycl::id<2> at) { out[at] = 1; });
  });
  int* const total = sycl::malloc_shared<int>(1, queue);
  queue.parallel_for(sycl::nd_range<2>({2, 1}, {2, 1}),
                     [=](sycl::nd_item<2> item) { *total = static_cast<int>(item.get_local_id(0)); });
  queue.wait();
}
