// The work-items that pad the last group return before the barrier. In SYCL every work-item of
// the group must reach it.
// RUN(bug): gridsan run %s
// RUN(fixed): gridsan run -DFIXED %s
// ALLOW(bug): data-race
// OUTPUT(fixed): 3 4 5 5 6 14 11 8 5 8
#include <cstdio>
#include <sycl/sycl.hpp>
#include <vector>

int main() {
  constexpr size_t n = 10, group = 8;
  std::vector<int> values{3, 1, 4, 1, 5, 9, 2, 6, 5, 3};
  sycl::queue q;
  sycl::buffer<int> buffer{values.data(), sycl::range<1>{n}};

  q.submit([&](sycl::handler& h) {
    sycl::accessor data{buffer, h, sycl::read_write};
    sycl::local_accessor<int, 1> tile{sycl::range<1>{group}, h};
    h.parallel_for(sycl::nd_range<1>{2 * group, group}, [=](sycl::nd_item<1> item) {
      const size_t i = item.get_global_id(0), l = item.get_local_id(0);
#ifndef FIXED
      if (i >= n) return;
#endif
      if (i < n) tile[l] = data[i];
      sycl::group_barrier(item.get_group());  // EXPECT(bug): barrier-divergence
      if (i < n && l > 0) data[i] += tile[l - 1];
    });
  });

  sycl::host_accessor result{buffer, sycl::read_only};
  for (size_t i = 0; i < n; ++i) std::printf("%d ", result[i]);
  std::printf("\n");
}
