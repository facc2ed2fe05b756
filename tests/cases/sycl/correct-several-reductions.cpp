// Correct. One kernel feeds three reductions: one adds to the value already there, one starts
// from the identity in memory that was never written, and one has its own type and operator.
// RUN: gridsan run %s
// OUTPUT: sum = 513536, peak = 1008, lowest = 0 at 763
#include <climits>
#include <cstdio>
#include <sycl/sycl.hpp>

struct Lowest {
  int value, index;
};
struct KeepLower {
  Lowest operator()(Lowest a, Lowest b) const { return a.value < b.value ? a : b; }
};

int main() {
  constexpr int n = 1009;
  sycl::queue q;
  int start = 5000;
  sycl::buffer<int> sum_buffer{&start, sycl::range<1>{1}};
  int* peak = sycl::malloc_device<int>(1, q);
  Lowest* lowest = sycl::malloc_shared<Lowest>(1, q);
  const Lowest none{INT_MAX, -1};
  *lowest = none;

  sycl::event done = q.submit([&](sycl::handler& h) {
    auto sum = sycl::reduction(sum_buffer, h, sycl::plus<>());
    auto most = sycl::reduction(peak, sycl::maximum<int>(),
                                sycl::property_list{sycl::property::reduction::initialize_to_identity{}});
    auto least = sycl::reduction(lowest, none, KeepLower{});
    h.parallel_for(sycl::range<1>{n}, sum, most, least, [=](sycl::id<1> id, auto& s, auto& m, auto& l) {
      const int i = int(id[0]), value = (37 * i + 21) % n;
      s += value;
      m.combine(value);
      l.combine(Lowest{value, i});
    });
  });

  int host_peak;
  q.memcpy(&host_peak, peak, sizeof(int), done).wait();
  sycl::host_accessor total{sum_buffer, sycl::read_only};
  std::printf("sum = %d, peak = %d, lowest = %d at %d\n", total[0], host_peak, lowest->value, lowest->index);
  sycl::free(peak, q);
  sycl::free(lowest, q);
}
