// Subscripting a ranged accessor already adds its offset. The kernel adds it again, so the second
// block is written beyond both the accessor's range and the buffer.
// RUN(bug): gridsan run %s
// RUN(fixed): gridsan run -DFIXED %s
// OUTPUT(fixed): 10 20 30 40 500 600 700 800
#include <cstdio>
#include <sycl/sycl.hpp>
#include <vector>

int main() {
  constexpr size_t block = 4;
  std::vector<int> values{1, 2, 3, 4, 5, 6, 7, 8};
  sycl::queue q;
  {
    sycl::buffer<int> buffer{values.data(), sycl::range<1>{values.size()}};
    int gain = 10;
    for (size_t start = 0; start < values.size(); start += block, gain *= 10) {
      q.submit([&](sycl::handler& h) {
        sycl::accessor window{buffer, h, sycl::range<1>{block}, sycl::id<1>{start}, sycl::read_write};
        h.parallel_for(sycl::range<1>{block}, [=](sycl::id<1> i) {
#ifdef FIXED
          window[i] *= gain;
#else
                    window[i + window.get_offset()] *= gain; // EXPECT(bug): out-of-bounds
#endif
        });
      });
    }
  }
  for (int v : values) std::printf("%d ", v);
  std::printf("\n");
}
