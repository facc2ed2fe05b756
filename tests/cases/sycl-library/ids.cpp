// Correct. Ids and ranges in up to three dimensions, whose last one varies fastest, and each form of kernel.
// RUN: gridsan run %s --werror
// OUTPUT: 24 24 48 5 7
#include <cassert>
#include <cstdio>
#include <sycl/sycl.hpp>

using sycl::id;
using sycl::range;

static_assert((range(2, 3) * 2 + 1).size() == 35 && id(1, 2, 3) + range(3, 2, 1) == id(4, 4, 4));
static_assert((id(5, 1) < 3) == id(0, 1) && 7 - id(2) == 5 && id(9) % 2 != 0 && -id(1) + 1 == 0);
static_assert(id(3) * 0.5 == 1.5 && 2.5F < id(3));
static_assert(sycl::nd_range<2>({4, 6}, {2, 3}).get_group_range() == range(2, 2));

constexpr sycl::specialization_id<int> gain(1);

void count(int& total) {
  ++sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device>(total);
}

struct Mutable {
  int* out;
  int calls = 4;
  void operator()() { *out = ++calls; }
};

int main() {
  sycl::queue queue;
  int* const seen = sycl::malloc_shared<int>(5, queue);
  std::fill_n(seen, 5, 0);

  queue.submit([&](sycl::handler& h) {
    h.parallel_for(range(2, 3, 4), id(10, 20, 30), [=](sycl::item<3> it) {
      const id<3> at = it.get_id() - it.get_offset();
      assert(it.get_range() == range(2, 3, 4) && it[2] >= 30 && it.get_id(0) < 12);
      assert(it.get_linear_id() == (at[0] * 3 + at[1]) * 4 + at[2]);
      count(seen[0]);
    });
  });
  queue.parallel_for(24, [=](int i) {
    if (i < 24) count(seen[1]);
  });
  queue.parallel_for(sycl::nd_range<2>({4, 24}, {4, 12}), [=](auto it) {
    const sycl::group<2> group = it.get_group();
    assert(it.get_global_id() == group.get_group_id() * it.get_local_range() + it.get_local_id());
    assert(it.get_global_linear_id() == it.get_global_id(0) * 24 + it.get_global_id(1));
    assert(it.get_local_linear_id() == it.get_local_id(0) * 12 + it.get_local_id(1));
    assert(it.get_group_linear_id() == group[1] && group.get_group_linear_range() == 2);
    assert(it.get_nd_range() == sycl::nd_range<2>({4, 24}, {4, 12}));

    const sycl::sub_group lanes = it.get_sub_group();
    assert(lanes.get_group_id() * 32 + lanes.get_local_id() == it.get_local_linear_id());
    assert(lanes.get_local_range() == (lanes.get_group_id() == 0 ? 32 : 16));
    assert(lanes.get_group_range() == 2 && lanes.get_max_local_range() == 32);
    if (group[1] == 1) count(seen[2]);
  });
  queue.single_task(Mutable{seen + 3});
  queue.submit([&](sycl::handler& h) {
    h.set_specialization_constant<gain>(7);
    h.parallel_for(range(1), [=](id<1> i, sycl::kernel_handler constants) {
      seen[i + 4] = constants.get_specialization_constant<gain>();
    });
  });
  queue.wait();
  std::printf("%d %d %d %d %d\n", seen[0], seen[1], seen[2], seen[3], seen[4]);
}
