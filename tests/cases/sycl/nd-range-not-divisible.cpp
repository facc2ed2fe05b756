// The global size is the element count, which the work-group size does not divide. SYCL has no
// partial work-groups on any device, so the launch throws.
// RUN(bug): gridsan run %s
// RUN(fixed): gridsan run -DFIXED %s
// OUTPUT(bug): rejected with errc::nd_range
// OUTPUT(fixed): dot = 9900
#include <cstdio>
#include <sycl/sycl.hpp>

int main() {
  constexpr size_t n = 100, group = 16;
  sycl::queue q;
  int* a = sycl::malloc_shared<int>(n, q);
  int* b = sycl::malloc_shared<int>(n, q);
  int* dot = sycl::malloc_shared<int>(1, q);
  for (size_t i = 0; i < n; ++i) a[i] = int(i), b[i] = 2;
  *dot = 0;

#ifdef FIXED
  const sycl::nd_range<1> shape{(n + group - 1) / group * group, group};
#else
  const sycl::nd_range<1> shape{n, group};
#endif
  auto multiply = [=](sycl::nd_item<1> item, auto& sum) {
    const size_t i = item.get_global_id(0);
    if (i < n) sum += a[i] * b[i];
  };
  try {
    q.parallel_for(shape, sycl::reduction(dot, sycl::plus<int>()), multiply);  // EXPECT(bug): invalid-launch
    q.wait_and_throw();
    std::printf("dot = %d\n", *dot);
  } catch (const sycl::exception& e) {
    std::printf("rejected with %s\n", e.code() == sycl::errc::nd_range ? "errc::nd_range" : e.what());
  }
  for (int* p : {a, b, dot}) sycl::free(p, q);
}
