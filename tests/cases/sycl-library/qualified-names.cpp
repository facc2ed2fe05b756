// Correct. Operators are found with no `using namespace sycl`, also where no operand is a vec.
// RUN: gridsan run %s --werror
// OUTPUT: 13 -10 -1
#include <cstdio>
#include <sycl/sycl.hpp>

int main() {
  sycl::queue queue;
  auto* const results = sycl::malloc_shared<int>(3, queue);
  queue.single_task([=] {
    sycl::int4 v(1, 2, 3, 4);
    v.lo() += v.hi();
    v.even() *= 3;
    ++v.swizzle<0, 3>();
    v += {1, 2, 3, 4};
    v.hi() -= {3, 4};
    v.lo() -= {1, 2};
    results[0] = v.x();
    results[1] = (-v.odd() + 1 - v.hi()).x() + (v.lo() - v.odd() - 3).x();
    results[2] = (v.hi() > v.lo()).y() - (!v.lo()).x() + (v.odd() < v.even()).x();
  });
  queue.wait();
  std::printf("%d %d %d\n", results[0], results[1], results[2]);
  sycl::free(results, queue);
}
