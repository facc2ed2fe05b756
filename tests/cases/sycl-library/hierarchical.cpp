// The scope of a work-group runs once, whatever it does, and its variables are shared.
// RUN(correct): gridsan run %s --werror
// RUN(faults): gridsan run -DFAULTS %s
// OUTPUT(correct): sums 120 376, tickets 2, lines 2, cells 70
// OUTPUT(correct): group 0;group 1;
#include <cassert>
#include <cstdio>
#include <sycl/sycl.hpp>

using sycl::h_item;
using sycl::range;
using Counter = sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device>;

int sum_of(sycl::group<1> group, int first) {
  int tile[16];
  group.parallel_for_work_item([&](h_item<1> it) { tile[it.get_local_id()] = first + it.get_local_id(0); });
  for (size_t stride = 8; stride > 0; stride /= 2)
    group.parallel_for_work_item(
        range(stride), [&](h_item<1> it) { tile[it.get_local_id()] += tile[it.get_local_id() + stride]; });
  return tile[0];
}

int main() {
  sycl::queue queue{sycl::property::queue::in_order()};
  int* const out = sycl::malloc_shared<int>(8, queue);
  std::fill_n(out, 8, 0);
  const auto run = [&](auto groups, auto size, auto kernel) {
    queue.submit([&](sycl::handler& h) { h.parallel_for_work_group(groups, size, kernel); });
  };

#ifndef FAULTS
  run(range(2), range(16), [=](sycl::group<1> group) {
    out[group[0]] += sum_of(group, 16 * group[0]);
    const int ticket = Counter(out[2])++;
    int agreeing = 0, scratch[4] = {};
    sycl::float2 pair(1, 2);
    for (int each = 0; each < 4; ++each) scratch[each] += each;
    int* const either = group[0] == 0 ? &scratch[3] : &out[7];
    *either += 3;
    pair.yx() = pair;
    sycl::private_memory<int> own(group);
    const auto remember = [&](h_item<1> it) { own(it) = it.get_global_id(0); };
    group.parallel_for_work_item(remember);
    group.parallel_for_work_item([&](h_item<1> it) {
      assert(own(it) == int(it.get_global()[0]) && pair.x() == 2 && ticket < 2);
      ++Counter(agreeing);
    });
    assert(agreeing == 16 && *either == (group[0] == 0 ? 6 : 3));
  });
  queue.submit([&](sycl::handler& h) {
    sycl::stream text(64, 64, h);
    h.parallel_for_work_group(range(1, 2), [=](sycl::group<2> group) {
      text << "group " << group[1] << ';';
      Counter(out[3]) += 1;
      group.parallel_for_work_item(range(5, 7), [&](h_item<2> it) {
        assert(it.get_physical_local_id() == it.get_logical_local_id() % it.get_physical_local_range());
        Counter(out[4]) += 1;
      });
    });
  });
#else
  run(range(1), range(16), [=](sycl::group<1> group) {
    int total = 0;
    group.parallel_for_work_item(
        [&](h_item<1> it) { total += it.get_local_id(0); });  // EXPECT(faults): data-race
    out[0] = total;
  });
  run(range(1), range(16), [=](sycl::group<1> group) {
    int tile[8];
    group.parallel_for_work_item(
        [&](h_item<1> it) { tile[it.get_local_id()] = 1; });  // EXPECT(faults): out-of-bounds
  });
  run(range(1), range(16), [=](sycl::group<1> group) {
    int tile[16];
    group.parallel_for_work_item(range(15), [&](h_item<1> it) { tile[it.get_local_id()] = 1; });
    out[0] = tile[0] + tile[15];  // EXPECT(faults): uninitialized
  });
  run(range(2), range(16), [=](sycl::group<1>) { ++out[0]; });  // EXPECT(faults): data-race
#endif
  queue.wait();
  std::printf("\nsums %d %d, tickets %d, lines %d, cells %d\n", out[0], out[1], out[2], out[3], out[4]);
}
