// The old allocation is freed straight after submitting the kernel that copies out of it.
// sycl::free need not wait for queued work, even on an in-order queue.
// RUN(bug): gridsan run %s
// RUN(fixed): gridsan run -DFIXED %s
// EXPECT-ANYWHERE(bug): use-after-free
// ALLOW(bug): uninitialized
// OUTPUT(fixed): 7 7 7 7 -1 -1
#include <cstdio>
#include <sycl/sycl.hpp>

template <typename T>
struct DeviceArray {
  sycl::queue& q;
  T* data = nullptr;
  size_t size = 0;

  void grow(size_t wanted, T filler) {
    T* before = data;
    T* after = sycl::malloc_device<T>(wanted, q);
    const size_t kept = size;
    q.parallel_for(sycl::range<1>{wanted},
                   [=](sycl::id<1> i) { after[i[0]] = i[0] < kept ? before[i[0]] : filler; });
#ifdef FIXED
    q.wait();
#endif
    if (before) sycl::free(before, q);
    data = after;
    size = wanted;
  }
};

int main() {
  sycl::queue q{sycl::property::queue::in_order{}};
  DeviceArray<int> array{q};
  array.grow(4, 7);
  q.wait();
  array.grow(6, -1);

  int host[6];
  q.memcpy(host, array.data, sizeof host).wait();
  for (int v : host) std::printf("%d ", v);
  std::printf("\n");
  sycl::free(array.data, q);
}
