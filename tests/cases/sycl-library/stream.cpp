// Correct. Each work-item has its own line and manipulators, also across a barrier.
// RUN: gridsan run %s --werror
// OUTPUT: item {0} of {2} sums to 3, and 0xff
// OUTPUT: item {1} of {2} sums to 3, and 255
// OUTPUT: [-7 18446744073709551615 x true 0.1 1.5 (3, 4)]
// OUTPUT: [   +5 17 +3.14 +1.00e+03 0x1p-1]
// OUTPUT: [1, 2, 3 | 2, 1 | {4, 5}] never flushed
#include <sycl/sycl.hpp>

struct Point {
  int x, y;
};

const sycl::stream& operator<<(const sycl::stream& out, Point point) {
  return out << '(' << point.x << ", " << point.y << ')';
}

int main() {
  using namespace sycl;
  queue()
      .submit([&](handler& h) {
        stream out(1024, 256, h);
        h.parallel_for(nd_range<1>(2, 2), [=](nd_item<1> it) {
          const int self = it.get_local_id(0);
          if (self == 0) out << hex << showbase;
          out << dec << "item " << it.get_local_id() << " of " << it.get_local_range() << " sums to "
              << reduce_over_group(it.get_group(), self + 1, plus<>()) << ", and " << (self == 0 ? hex : dec);
          out << 255 << endl;
          if (self == 0) return;
          out << '[' << short(-7) << ' ' << ~0ULL << " x " << true << ' ' << 0.1f << ' ' << half(1.5) << ' '
              << Point{3, 4} << "]\n";
          out << '[' << showpos << setw(5) << 5 << ' ' << oct << 15U << dec << ' ' << fixed << setprecision(2)
              << 3.14159 << ' ' << scientific << 1e3 << ' ' << noshowpos << hexfloat << 0.5 << defaultfloat
              << "]\n"
              << flush;
          uchar3 v(1, 2, 3);
          out << '[' << v << " | " << v.swizzle<1, 0>() << " | " << id(4, 5) << "] never flushed";
        });
      })
      .wait();
}
