// A default queue is out of order and USM pointers create no dependencies, so the second kernel
// may read the squares while the first is still writing them.
// RUN(bug): gridsan run %s
// RUN(ordered): gridsan run -DIN_ORDER %s
// RUN(fixed): gridsan run -DFIXED %s
// OUTPUT(fixed,ordered): 1 3 5 7 9 11 13
#include <cstdio>
#include <sycl/sycl.hpp>

int main() {
  constexpr size_t n = 8;
#ifdef IN_ORDER
  sycl::queue q{sycl::property::queue::in_order{}};
#else
  sycl::queue q;
#endif
  int* squares = sycl::malloc_device<int>(n, q);
  int* steps = sycl::malloc_shared<int>(n - 1, q);
  q.fill(squares, 0, n).wait();

  [[maybe_unused]] sycl::event squared = q.parallel_for(sycl::range<1>{n}, [=](sycl::id<1> i) {
    squares[i[0]] = int(i[0] * i[0]);  // EXPECT(bug): data-race
  });
  q.submit([&](sycl::handler& h) {
#ifdef FIXED
    h.depends_on(squared);
#endif
    h.parallel_for(sycl::range<1>{n - 1}, [=](sycl::id<1> i) {
      steps[i[0]] = squares[i[0] + 1] - squares[i[0]];  // EXPECT(bug): data-race
    });
  });
  q.wait();

  for (size_t i = 0; i < n - 1; ++i) std::printf("%d ", steps[i]);
  std::printf("\n");
  sycl::free(squares, q);
  sycl::free(steps, q);
}
