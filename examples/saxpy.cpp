// y = 2x + y in SYCL. usage: saxpy [ELEMENTS]
#include <cstdio>
#include <cstdlib>
#include <sycl/sycl.hpp>
#include <vector>

int main(int argc, char** argv) {
  const int n = argc > 1 ? std::atoi(argv[1]) : 1000;
  const std::vector<float> ones(n, 1);
  sycl::buffer<float> x_buffer(ones.begin(), ones.end());
  sycl::buffer<float> y_buffer(ones.begin(), ones.end());

  sycl::queue queue;
  queue.submit([&](sycl::handler& handler) {
    const sycl::accessor x(x_buffer, handler, sycl::read_only);
    const sycl::accessor y(y_buffer, handler, sycl::read_write);
    handler.parallel_for(n, [=](sycl::id<1> i) { y[i] += 2 * x[i]; });
  });

  const sycl::host_accessor y(y_buffer);
  std::printf("y[%d] = %g\n", n - 1, y[n - 1]);
  return y[n - 1] == 3 ? 0 : 1;
}
