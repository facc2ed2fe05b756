// Correct, with no explicit barrier. Variables at work-group scope are shared, that code runs once
// for each group, and each parallel_for_work_item ends with an implicit barrier.
// RUN: gridsan run %s
// OUTPUT: mixed: 3 102 201 300 407 506 605 704
// OUTPUT: sums: 1006 1022
#include <cstdio>
#include <numeric>
#include <sycl/sycl.hpp>
#include <vector>

int main() {
  constexpr size_t groups = 2, group = 4;
  std::vector<int> values(groups * group), sums(groups, 1000);
  std::iota(values.begin(), values.end(), 0);
  {
    sycl::queue q;
    sycl::buffer<int> value_buffer{values.data(), sycl::range<1>{values.size()}};
    sycl::buffer<int> sum_buffer{sums.data(), sycl::range<1>{groups}};
    q.submit([&](sycl::handler& h) {
      sycl::accessor data{value_buffer, h, sycl::read_write};
      sycl::accessor totals{sum_buffer, h, sycl::read_write};
      h.parallel_for_work_group(sycl::range<1>{groups}, sycl::range<1>{group}, [=](sycl::group<1> g) {
        int tile[group];
        sycl::private_memory<int, 1> own{g};
        g.parallel_for_work_item([&](sycl::h_item<1> item) {
          tile[item.get_local_id(0)] = data[item.get_global_id(0)];
          own(item) = 100 * data[item.get_global_id(0)];
        });
        for (size_t k = 0; k < group; ++k) totals[g.get_group_id(0)] += tile[k];
        g.parallel_for_work_item([&](sycl::h_item<1> item) {
          data[item.get_global_id(0)] = own(item) + tile[group - 1 - item.get_local_id(0)];
        });
      });
    });
  }
  std::printf("mixed:");
  for (int v : values) std::printf(" %d", v);
  std::printf("\nsums: %d %d\n", sums[0], sums[1]);
}
